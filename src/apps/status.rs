//! What can be read about apps.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::{App, Desired};
use super::{AppId, AppSettings, AppState, Audience, uptime};
use crate::base::{Name, Phrase, Result, Timestamp};
use crate::db::sql;
use crate::jobs::Job;
use crate::ops::{Access, Command, Context, JobId, List, Operation, Permission, Platform, Reach, Read};
use crate::phrase;

const TRIAL_WARNING: Duration = Duration::from_secs(10 * 60);
const DIAGNOSIS_LINES: usize = 60;
const DIAGNOSIS_LINE_CHARACTERS: usize = 400;
const LOG_LINES: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AppStatus {
    pub id: AppId,
    pub name: String,
    pub recipe: String,
    pub version: String,
    pub state: AppState,
    pub responding: bool,
    pub url: String,
    pub audience: Audience,
    pub kept: bool,
    /// Of a trial that is started.
    pub trial_seconds_left: Option<u64>,
    /// Whether the catalog has another version.
    pub update_ready: bool,
    /// Why the last update did not take effect.
    pub update_problem: Option<Phrase>,
    pub last_backup: Option<Timestamp>,
    /// Whether it is kept, and has data that no recent backup holds.
    pub backup_overdue: bool,
    /// Why the last backup failed.
    pub backup_problem: Option<Phrase>,
    /// The Docker runner, unless it is on the built-in one.
    pub runner: Option<String>,
    pub settings: AppSettings,
    /// Of its status page, if it has one.
    pub status_url: Option<String>,
    /// Why it failed.
    pub problem: Option<Phrase>,
    /// The job that is working on it.
    pub job: Option<JobId>,
    pub changed_at: Timestamp,
}

impl AppStatus {
    pub(super) fn new(app: App, platform: &Platform) -> Self {
        let trial_ends_at = app.trial_ends_at.filter(|_| app.desired == Desired::Running);
        Self {
            url: app.url(&platform.config),
            kept: app.trial_ends_at.is_none(),
            trial_seconds_left: trial_ends_at.map(|end| end.since(platform.clock.now()).as_secs()),
            update_ready: app.is_update_ready(),
            update_problem: app.update_problem(),
            last_backup: app.upkeep.backed_up_at,
            backup_overdue: app.backup_overdue_after().is_some_and(|due| platform.clock.now() > due),
            backup_problem: app.upkeep.0.backup_problem,
            status_url: app
                .settings
                .status_page
                .then(|| platform.config.console_url(&uptime::PATH.replace("{name}", &app.label))),
            runner: app.runner,
            settings: app.settings.0,
            problem: app.problem.map(|problem| problem.0),
            id: app.id,
            name: app.name,
            recipe: app.recipe,
            version: app.version,
            state: app.state,
            responding: app.responding,
            audience: app.audience,
            job: app.job,
            changed_at: app.changed_at,
        }
    }

    pub fn trial_left(&self) -> Option<Duration> {
        self.trial_seconds_left.map(Duration::from_secs)
    }

    pub fn trial_ends_soon(&self) -> bool {
        self.trial_left().is_some_and(|left| left <= TRIAL_WARNING)
    }
}

/// How a workspace's apps are doing, without reading those that are well.
pub struct Survey {
    pub troubled: Vec<AppStatus>,
    pub has_apps: bool,
    pub has_backups: bool,
}

impl Survey {
    pub async fn of(cx: &mut Context) -> Result<Self> {
        let (workspace, now) = (&cx.actor.workspace, cx.now());
        let troubled = sql!(
            "SELECT * FROM apps WHERE workspace_id = $1 AND troubled_after < $2 ORDER BY name_key",
            workspace,
            now
        );
        let troubled = troubled.all(&mut cx.conn).await?.into_iter().map(|app| AppStatus::new(app, &cx.platform));
        let any = sql!("SELECT id FROM apps WHERE workspace_id = $1 LIMIT 1", workspace);
        let backed_up = sql!(
            "SELECT app_id FROM backups JOIN apps ON apps.id = app_id WHERE backups.workspace_id = $1 LIMIT 1",
            workspace
        );
        Ok(Self {
            troubled: troubled.collect(),
            has_apps: any.exists(&mut cx.conn).await?,
            has_backups: backed_up.exists(&mut cx.conn).await?,
        })
    }
}

/// Lists the workspace's apps with their state.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListApps {
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListApps {
    const NAME: &str = "app.list";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const REACH: Reach<Self> = Reach::lookup(Command { name: "status", fields: &[], label: || phrase!(tool_app_list) });

    type Output = List<AppStatus>;
}

impl Read for ListApps {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let query = sql!(
            "SELECT * FROM apps WHERE workspace_id = $1 AND name_key > $2 ORDER BY name_key LIMIT $3",
            &cx.actor.workspace,
            self.cursor.unwrap_or_default(),
            Self::Output::LIMIT,
        );
        let apps = List::page(query.all(&mut cx.conn).await?, |app: &App| Name::key(&app.name));
        Ok(apps.map(|app| AppStatus::new(app, &cx.platform)))
    }
}

/// Tells whether one app is running and responding, its address, and how much trial time is left.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowApp {
    /// The app's name.
    pub app: String,
}

impl Operation for ShowApp {
    const NAME: &str = "app.status";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "status", fields: &["app"], label: || phrase!(tool_app_status) });

    type Output = AppStatus;
}

impl Read for ShowApp {
    async fn read(self, cx: &mut Context) -> Result<AppStatus> {
        Ok(AppStatus::new(App::named(cx, &self.app).await?, &cx.platform))
    }
}

/// Reads an app's state, its recent jobs, failed checks and last log lines, to explain a problem.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DiagnoseApp {
    /// The app's name.
    pub app: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub app: AppStatus,
    /// Newest first.
    pub jobs: Vec<Job>,
    /// Oldest first.
    pub failed_checks: Vec<super::schedule::FailedCheck>,
    pub log: Vec<String>,
}

impl Operation for DiagnoseApp {
    const NAME: &str = "app.diagnose";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "explain", fields: &["app"], label: || phrase!(tool_app_diagnose) });

    type Output = Diagnosis;
}

impl Read for DiagnoseApp {
    async fn read(self, cx: &mut Context) -> Result<Diagnosis> {
        let app = App::named(cx, &self.app).await?;
        let jobs = app.jobs(&mut cx.conn).recent(app.id.as_str()).await?;
        let log = masked_log(cx, &app, DIAGNOSIS_LINES).await?;
        let log = log.iter().map(|line| format!("{line:.DIAGNOSIS_LINE_CHARACTERS$}")).collect();
        Ok(Diagnosis {
            failed_checks: app.upkeep.failed_checks.clone(),
            app: AppStatus::new(app, &cx.platform),
            jobs,
            log,
        })
    }
}

/// Reads the last 200 lines that an app wrote.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowLogs {
    /// The app's name.
    pub app: String,
}

impl Operation for ShowLogs {
    const NAME: &str = "app.logs";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);

    type Output = List<String>;
}

impl Read for ShowLogs {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let app = App::named(cx, &self.app).await?;
        masked_log(cx, &app, LOG_LINES).await.map(List::whole)
    }
}

async fn masked_log(cx: &mut Context, app: &App, count: usize) -> Result<Vec<String>> {
    let text = app.home(&cx.platform).log_tail_on(&cx.platform, &app.machine, count).await?.join("\n");
    let known = crate::ops::secrets::known(cx).await?;
    Ok(crate::base::mask_text(&text, &known).lines().map(str::to_owned).collect())
}
