//! An app's record: what it should be doing, and what it was last seen doing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString, VariantArray};

use super::chore::Chore;
use super::schedule::Upkeep;
use super::{AppSettings, Converge};
use crate::base::{AppAddressing, Config, Error, Id, Identified, Name, Phrase, Result, Timestamp};
use crate::db::{Conn, Flag, Json, sql, text_column};
use crate::jobs::Jobs;
use crate::ops::{Context, Delta, JobId, Platform, Target, WorkspaceId};
use crate::runners::{Blueprint, Home};
use crate::{phrase, queue};

/// Announced when any app's record changes.
pub const CHANGES_TOPIC: &str = "apps";

pub type AppId = Id<App>;

#[derive(Clone, Debug, FromRow)]
pub struct App {
    pub id: AppId,
    pub workspace_id: WorkspaceId,
    pub name: String,
    pub recipe: String,
    pub version: String,
    pub fingerprint: String,
    /// The fingerprint of the workspace's own recipe, if it has one for this app.
    pub offered: Option<String>,
    /// The first part of its host name.
    pub label: String,
    /// Its port, where apps have no host names.
    #[sqlx(try_from = "i64")]
    pub port: u16,
    pub machine: String,
    /// The Docker runner's name, unless it is on the built-in one.
    pub runner: Option<String>,
    pub audience: Audience,
    pub settings: Json<AppSettings>,
    /// Absent for a kept app.
    pub trial_ends_at: Option<Timestamp>,
    pub desired: Desired,
    pub state: AppState,
    #[sqlx(try_from = "Flag")]
    pub responding: bool,
    /// Once set, the app never starts without its data folder.
    #[sqlx(try_from = "Flag")]
    pub has_data: bool,
    /// Names the copy of its data that is live.
    pub data: String,
    /// The job that is working on it.
    pub job: Option<JobId>,
    /// Whether that is a backup, a restore or an update, whose place no other job may take.
    #[sqlx(try_from = "Flag")]
    pub has_chore: bool,
    pub upkeep: Json<Upkeep>,
    pub problem: Option<Json<Phrase>>,
    /// Failures in a row, for the back-off.
    pub failures: i64,
    /// When `state` was last set.
    pub changed_at: Timestamp,
}

impl Identified for App {
    const PREFIX: &str = "app";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Desired {
    Running,
    Stopped,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AppState {
    Starting,
    Running,
    /// Stopped for a moment by a backup, a restore or an update.
    Paused,
    Stopping,
    Stopped,
    Removing,
    Failed,
}

/// Who may open an app.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Audience {
    Members,
    /// Anyone who has the app's own login.
    Anyone,
}

text_column!(Desired, AppState, Audience);

impl Audience {
    pub fn label(self) -> Phrase {
        match self {
            Self::Members => phrase!(audience_members),
            Self::Anyone => phrase!(audience_anyone),
        }
    }
}

impl App {
    /// The workspace's app of that name, in any case, or with that id.
    pub(super) async fn named(cx: &mut Context, name: &str) -> Result<Self> {
        let query = sql!(
            "SELECT * FROM apps WHERE workspace_id = $1 AND (name_key = $2 OR id = $2) ORDER BY id = $2 DESC",
            &cx.actor.workspace,
            Name::key(name),
        );
        query
            .optional(&mut cx.conn)
            .await?
            .ok_or_else(|| Error::not_found(phrase!(error_no_app, name = name)).at("app"))
    }

    /// As [`Self::named`], refusing one that is on its way out.
    pub(super) async fn to_change(cx: &mut Context, name: &str) -> Result<Self> {
        match Self::named(cx, name).await? {
            app if app.desired == Desired::Removed => {
                Err(Error::conflict(phrase!(error_being_removed, name = app.name)))
            }
            app => Ok(app),
        }
    }

    /// The same, refusing one that has any job.
    pub(super) async fn idle(cx: &mut Context, name: &str) -> Result<Self> {
        let app = Self::to_change(cx, name).await?;
        if app.job.is_some() { Err(app.busy()) } else { Ok(app) }
    }

    /// The same, refusing one whose job may not be cut short.
    pub(super) async fn to_steer(cx: &mut Context, name: &str) -> Result<Self> {
        let app = Self::to_change(cx, name).await?;
        if app.has_chore { Err(app.busy()) } else { Ok(app) }
    }

    /// The same for a restore or an update, which may cut short only a start. That is when they are needed most.
    pub(super) async fn to_rescue(cx: &mut Context, name: &str) -> Result<Self> {
        let app = Self::to_steer(cx, name).await?;
        if app.job.is_some() && app.desired != Desired::Running { Err(app.busy()) } else { Ok(app) }
    }

    fn busy(&self) -> Error {
        Error::conflict(phrase!(error_app_busy, name = &self.name))
    }

    pub(super) async fn by_id(conn: &mut Conn, id: &AppId) -> Result<Option<Self>> {
        sql!("SELECT * FROM apps WHERE id = $1", id).optional(conn).await
    }

    pub(super) async fn blueprint(&self, conn: &mut Conn) -> Result<Blueprint> {
        let (Json(blueprint),) =
            sql!("SELECT blueprint FROM app_blueprints WHERE app_id = $1", &self.id).one(conn).await?;
        Ok(blueprint)
    }

    pub(super) async fn set_blueprint(&self, conn: &mut Conn, blueprint: &Blueprint) -> Result<()> {
        let query = sql!(
            "INSERT INTO app_blueprints (app_id, blueprint) VALUES ($1, $2) ON CONFLICT (app_id) DO UPDATE SET blueprint = $2",
            &self.id,
            Json(blueprint)
        );
        query.execute(conn).await.map(drop)
    }

    pub(super) fn is_update_ready(&self) -> bool {
        self.newest().is_some_and(|newest| *newest != self.fingerprint)
    }

    /// Why the catalog's present version did not take effect, if it was tried.
    pub(super) fn update_problem(&self) -> Option<Phrase> {
        let (tried, problem) = self.upkeep.failed_update.as_ref()?;
        (self.newest() == Some(tried) && self.is_update_ready()).then(|| problem.clone())
    }

    pub(super) fn newest(&self) -> Option<&String> {
        self.offered.as_ref().or(super::catalog::built_in_fingerprint(&self.recipe))
    }

    pub(super) fn home(&self, platform: &Platform) -> Home {
        Home::of(platform, self.id.as_str())
    }

    pub(super) fn delta(&self, title: Phrase) -> Delta {
        Delta::new(title).on(Target { id: self.id.to_string(), name: self.name.clone() })
    }

    pub(super) fn url(&self, config: &Config) -> String {
        let console = &config.public_url;
        let (host, port) = match config.app_addressing() {
            AppAddressing::Domain(domain) => (format!("{}.{domain}", self.label), console.port()),
            // We listen on these ports ourselves, with no TLS in front.
            AppAddressing::Ports => return format!("http://{}:{}/", console.host_str().unwrap_or_default(), self.port),
        };
        format!("{}://{host}{}/", console.scheme(), port.map(|port| format!(":{port}")).unwrap_or_default())
    }

    pub(super) fn jobs<'a>(&'a self, conn: &'a mut Conn) -> Jobs<'a> {
        Jobs { conn, workspace: &self.workspace_id }
    }

    pub(super) fn observe(&mut self, state: AppState, now: Timestamp) {
        (self.state, self.responding, self.changed_at) = (state, state == AppState::Running, now);
    }

    pub(super) fn fail(&mut self, problem: Phrase, now: Timestamp) {
        self.observe(AppState::Failed, now);
        self.problem = Some(Json(problem));
        self.failures += 1;
    }

    /// Sets what the app should be doing, and begins the job that gets it there.
    pub(super) async fn steer(
        &mut self,
        conn: &mut Conn,
        now: Timestamp,
        desired: Desired,
        title: &Phrase,
    ) -> Result<JobId> {
        let job = self.jobs(conn).begin(self.id.as_str(), title, now).await?;
        let state = match desired {
            Desired::Running => AppState::Starting,
            Desired::Stopped => AppState::Stopping,
            Desired::Removed => AppState::Removing,
        };
        self.observe(state, now);
        (self.desired, self.job, self.problem) = (desired, Some(job.clone()), None);
        self.save(conn).await?;
        queue::enqueue(conn, now, &Converge::new(self, job.clone(), None)).await?;
        Ok(job)
    }

    /// Begins a backup, a restore or an update. The app must have no job but a start.
    pub(super) async fn begin(&mut self, conn: &mut Conn, now: Timestamp, chore: Chore) -> Result<JobId> {
        let job = self.jobs(conn).begin(self.id.as_str(), &chore.title(&self.name), now).await?;
        (self.job, self.has_chore) = (Some(job.clone()), true);
        self.save(conn).await?;
        queue::enqueue(conn, now, &Converge::new(self, job.clone(), Some(chore))).await?;
        Ok(job)
    }

    /// The record must have been read in this same transaction.
    pub(super) async fn save(&self, conn: &mut Conn) -> Result<()> {
        sql!(
            "UPDATE apps SET audience = $2, trial_ends_at = $3, desired = $4, state = $5, responding = $6,
                 has_data = $7, job = $8, problem = $9, failures = $10, changed_at = $11, name = $12, name_key = $13,
                 version = $14, fingerprint = $15, settings = $16, data = $17, has_chore = $18, upkeep = $19,
                 troubled_after = $20
             WHERE id = $1",
            &self.id,
            self.audience,
            self.trial_ends_at,
            self.desired,
            self.state,
            Flag(self.responding),
            Flag(self.has_data),
            self.job.as_ref(),
            self.problem.as_ref(),
            self.failures,
            self.changed_at,
            &self.name,
            Name::key(&self.name),
            &self.version,
            &self.fingerprint,
            &self.settings,
            &self.data,
            Flag(self.has_chore),
            &self.upkeep,
            self.troubled_after(),
        )
        .execute(conn)
        .await?;
        self.announce(conn);
        Ok(())
    }

    pub(super) fn announce(&self, conn: &mut Conn) {
        conn.announce(self.workspace_id.as_str());
        conn.announce(CHANGES_TOPIC);
    }
}
