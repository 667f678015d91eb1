//! Asking for a backup, and going back to one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::{App, Desired};
use super::chore::Chore;
use super::create::{self, NewApp};
use super::surroundings::Description;
use super::{AppStatus, Audience};
use crate::backups::{Backup, Reason, Repository, Shelf};
use crate::base::{Error, Phrase, Result};
use crate::ops::{Access, Command, Context, Delta, List, Operation, Outcome, Permission, Prepare, Reach, Read, Write};
use crate::phrase;

/// Backs an app up now.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BackUpApp {
    pub app: String,
}

impl Operation for BackUpApp {
    const NAME: &str = "app.backup";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "backup", fields: &["app"], label: || phrase!(tool_app_backup) });

    type Output = AppStatus;
}

impl Write for BackUpApp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = App::idle(cx, &self.app).await?.with_data()?;
        Ok(app.delta(phrase!(change_backup, name = &app.name)).asking(phrase!(effect_backup), phrase!(button_backup)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        App::named(cx, &self.app).await?.started_on(cx, Chore::BackUp(Reason::Asked)).await
    }
}

impl App {
    pub(super) fn with_data(self) -> Result<Self> {
        if self.has_data { Ok(self) } else { Err(Error::conflict(phrase!(error_never_ran, name = self.name))) }
    }

    pub(super) async fn started_on(mut self, cx: &mut Context, chore: Chore) -> Result<Outcome<AppStatus>> {
        let now = cx.now();
        let job = self.begin(&mut cx.conn, now, chore).await?;
        Ok(Outcome::started(AppStatus::new(self, &cx.platform), job))
    }
}

/// Lists an app's backups, newest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListBackups {
    pub app: String,
}

impl Operation for ListBackups {
    const NAME: &str = "backup.list";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "backups", fields: &["app"], label: || phrase!(tool_backup_list) });

    type Output = List<Backup>;
}

impl Read for ListBackups {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let app = App::named(cx, &self.app).await?;
        Backup::of_app(&mut cx.conn, &app.workspace_id, app.id.as_str()).await.map(List::whole)
    }
}

/// Puts an app back as it was at a backup. The person must tick a box to agree.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RestoreApp {
    pub app: String,
    /// Its `id`. By default, the latest.
    pub backup: Option<String>,
}

impl Operation for RestoreApp {
    const NAME: &str = "app.restore";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "restore", fields: &["app"], label: || phrase!(tool_app_restore) });

    type Output = AppStatus;
}

impl Prepare<RestoreApp> for Backup {
    async fn prepare(restore: &RestoreApp, cx: &mut Context) -> Result<Self> {
        let app = App::to_rescue(cx, &restore.app).await?;
        app.require_runner(cx).await?;
        chosen(cx, app.id.as_str(), restore.backup.as_deref()).await
    }
}

impl Write for RestoreApp {
    type Prepared = Backup;

    fn pin(&mut self, backup: &Backup) {
        self.backup = Some(backup.id.clone());
    }

    async fn preview(&self, cx: &mut Context, backup: &Backup) -> Result<Delta> {
        let app = App::to_rescue(cx, &self.app).await?;
        let delta = app
            .delta(phrase!(change_restore, name = &app.name))
            .asking(phrase!(effect_restore), phrase!(button_restore));
        Ok(delta
            .change(phrase!(field_backup), None, backup.label())
            .change(phrase!(field_version), Phrase::verbatim(&app.version), Phrase::verbatim(&backup.version))
            .irreversible(phrase!(tick_restore)))
    }

    async fn apply(self, cx: &mut Context, backup: Backup) -> Result<Outcome<AppStatus>> {
        let app = App::named(cx, &self.app).await?;
        let from = app.id.to_string();
        app.started_on(cx, Chore::Restore { from, backup }).await
    }
}

/// The one that is named, or else the latest that nobody has restored away. Our rows may be older than the
/// repository, so that is asked for the latest.
async fn chosen(cx: &mut Context, app: &str, wanted: Option<&str>) -> Result<Backup> {
    let workspace = cx.actor.workspace.clone();
    let is_wanted =
        |backup: &Backup| wanted.map_or(backup.reason != Reason::BeforeRestore, |id| id.trim() == backup.id);
    let find = |known: Vec<Backup>| known.into_iter().find(is_wanted);
    let known = find(Backup::of_app(&mut cx.conn, &workspace, app).await?);
    if !cx.conn.is_transaction() && (wanted.is_none() || known.is_none()) {
        super::recount::ask_repositories(&cx.platform, &workspace, app).await?;
    }
    let absent = wanted.map_or(phrase!(error_no_backup_yet), |_| phrase!(error_no_backup));
    find(Backup::of_app(&mut cx.conn, &workspace, app).await?).ok_or_else(|| Error::not_found(absent).at("backup"))
}

/// Makes a new app of a backup, and leaves the app that it is of as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RestoreAsNew {
    /// The app's name; or, for one that is gone, the `app` of its leftover.
    pub app: String,
    /// Its `id`. By default, the latest.
    pub backup: Option<String>,
    /// By default, the app's own, numbered if need be.
    pub name: Option<String>,
}

pub struct Revival {
    from: String,
    backup: Backup,
    description: Description,
    runner: Option<String>,
}

impl Operation for RestoreAsNew {
    const NAME: &str = "app.restore-new";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = AppStatus;
}

impl Prepare<RestoreAsNew> for Revival {
    async fn prepare(restore: &RestoreAsNew, cx: &mut Context) -> Result<Self> {
        let (from, runner) = match App::named(cx, &restore.app).await {
            Ok(app) => (app.id.to_string(), app.runner),
            Err(absent) => (super::leftovers::recall(cx, &restore.app).await?.ok_or(absent)?, None),
        };
        let backup = chosen(cx, &from, restore.backup.as_deref()).await?;
        let shelf = Shelf::at(&cx.platform, &cx.actor.workspace, backup.place.0.clone(), &from).await?;
        let description: Description = Repository::required(&shelf).await?.description(&backup).await?;
        let runner = create::runner_for(cx, &description.release.blueprint, runner.as_deref()).await?;
        Ok(Self { from, backup, description, runner })
    }
}

impl Write for RestoreAsNew {
    type Prepared = Revival;

    async fn preview(&self, cx: &mut Context, Revival { backup, description, .. }: &Revival) -> Result<Delta> {
        let name = create::free_name(cx, &description.name, self.name.as_deref()).await?;
        let delta = Delta::new(phrase!(change_restore_new, name = &description.name, new = name.as_str()));
        Ok(delta.change(phrase!(field_backup), None, backup.label()))
    }

    async fn apply(
        self,
        cx: &mut Context,
        Revival { from, backup, description, runner }: Revival,
    ) -> Result<Outcome<AppStatus>> {
        let name = create::free_name(cx, &description.name, self.name.as_deref()).await?;
        let app = NewApp { name, description, runner, audience: Audience::Members }.create(cx).await?;
        // Should the restore fail, it must not start empty.
        App { desired: Desired::Running, has_data: true, ..app }.started_on(cx, Chore::Restore { from, backup }).await
    }
}
