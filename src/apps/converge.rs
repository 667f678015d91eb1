//! The job that takes an app to the state it should be in.

use serde::{Deserialize, Serialize};

use super::app::{App, Desired};
use super::{AppId, AppState};
use crate::base::{Error, Phrase, Result};
use crate::db::{Conn, sql};
use crate::ops::{JobId, Platform, WorkspaceId, secrets};
use crate::phrase;
use crate::queue::{Lease, Task};
use crate::runners::{Instance, Liveness};

/// Stops whatever runs, then starts or deletes. Each step checks what is there, so it can be repeated.
#[derive(Serialize, Deserialize)]
pub struct Converge {
    app: AppId,
    workspace: WorkspaceId,
    machine: String,
    job: JobId,
}

impl Task for Converge {
    const KIND: &str = "app.converge";

    type State = Platform;

    fn lane(&self) -> &str {
        self.app.as_str()
    }

    fn machine(&self) -> Option<&str> {
        Some(&self.machine)
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let Some(app) = self.current(&mut platform.db.read()).await? else { return Ok(()) };
        let run = Run { task: &self, platform: &platform, lease: &lease };
        tokio::select! {
            result = run.work(&app) => run.finish(result.err().map(|error| error.phrase)).await,
            // Removing an app must not wait for its download to finish.
            superseded = self.superseded(&platform) => superseded,
        }
    }
}

impl Converge {
    pub(super) fn new(app: &App, job: JobId) -> Self {
        Self { app: app.id.clone(), workspace: app.workspace_id.clone(), machine: app.machine.clone(), job }
    }

    /// The app, as long as this is still its job.
    async fn current(&self, conn: &mut Conn) -> Result<Option<App>> {
        Ok(App::by_id(conn, &self.app).await?.filter(|app| app.job.as_ref() == Some(&self.job)))
    }

    async fn superseded(&self, platform: &Platform) -> Result<()> {
        let mut changes = platform.db.watch(self.workspace.as_str());
        while self.current(&mut platform.db.read()).await?.is_some() {
            changes.changed_or_soon().await;
        }
        Ok(())
    }
}

struct Run<'a> {
    task: &'a Converge,
    platform: &'a Platform,
    lease: &'a Lease,
}

impl Run<'_> {
    async fn work(&self, app: &App) -> Result<()> {
        let home = app.home(self.platform);
        if home.liveness(self.platform) == Liveness::Alive {
            self.step(phrase!(step_stop)).await?;
        }
        home.stop(self.platform).await?;
        match app.desired {
            Desired::Stopped => Ok(()),
            Desired::Running => self.start(app).await,
            Desired::Removed => {
                self.step(phrase!(step_delete)).await?;
                home.erase().await
            }
        }
    }

    async fn start(&self, app: &App) -> Result<()> {
        let (home, conn) = (app.home(self.platform), &mut self.platform.db.read());
        if app.has_data && !home.has_data() {
            return Err(Error::conflict(phrase!(problem_data_missing)));
        }
        let program = app.program(conn).await?;
        let login = app.login(self.platform, conn, &program).await?;
        let instance = Instance::new(self.platform, home.clone(), program, login).await?;
        if !instance.is_installed() {
            self.step(phrase!(step_install)).await?;
            instance.install().await?;
        }
        if !home.has_data() {
            self.step(phrase!(step_set_up)).await?;
            instance.set_up().await?;
        }
        if !app.has_data
            && let Some((mut conn, app)) = self.begin().await?
        {
            App { has_data: true, ..app }.save(&mut conn).await?;
            conn.commit().await?;
        }
        self.step(phrase!(step_start)).await?;
        instance.start().await
    }

    async fn step(&self, what: Phrase) -> Result<()> {
        let Some((mut conn, app)) = self.begin().await? else { return Ok(()) };
        app.jobs(&mut conn).step(&self.task.job, what, self.platform.clock.now()).await?;
        conn.commit().await
    }

    async fn finish(&self, failure: Option<Phrase>) -> Result<()> {
        let Some((mut conn, mut app)) = self.begin().await? else { return Ok(()) };
        let now = self.platform.clock.now();
        app.jobs(&mut conn).finish(&self.task.job, failure.as_ref()).await?;
        app.job = None;
        match (failure, app.desired) {
            (Some(problem), _) => app.fail(problem, now),
            (None, Desired::Running) => app.observe(AppState::Running, now),
            (None, Desired::Stopped) => app.observe(AppState::Stopped, now),
            (None, Desired::Removed) => {
                secrets::delete(&mut conn, &app.workspace_id, &app.password_name()).await?;
                sql!("DELETE FROM apps WHERE id = $1", &app.id).execute(&mut conn).await?;
                app.announce(&mut conn);
                return conn.commit().await;
            }
        }
        app.save(&mut conn).await?;
        conn.commit().await
    }

    async fn begin(&self) -> Result<Option<(Conn, App)>> {
        let mut conn = self.lease.write(self.task.workspace.as_str()).await?;
        Ok(self.task.current(&mut conn).await?.map(|app| (conn, app)))
    }
}
