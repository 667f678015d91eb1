//! An app's one job: it takes the app to the state it should be in, or does a chore and then that.

use serde::{Deserialize, Serialize};

use super::app::{App, Desired};
use super::chore::Chore;
use super::{AppId, AppState};
use crate::backups::{Place, Shelf};
use crate::base::{Error, ErrorKind, Phrase, Result};
use crate::db::{Conn, sql};
use crate::ops::{JobId, Platform, WorkspaceId};
use crate::phrase;
use crate::queue::{Lease, Task};
use crate::runners::{Deployment, Liveness};

/// Each step checks what is there, so it can be repeated.
#[derive(Serialize, Deserialize)]
pub struct Converge {
    app: AppId,
    workspace: WorkspaceId,
    machine: String,
    pub(super) job: JobId,
    chore: Option<Chore>,
    /// The copy of its data that was live when the job began.
    pub(super) data: String,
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
        if let Some(chore) = &self.chore {
            return run.chore(app, chore).await;
        }
        tokio::select! {
            result = run.work(&app) => run.finish(result.err().map(|error| error.phrase)).await,
            // Removing an app must not wait for its download to finish.
            superseded = self.superseded(&platform) => superseded,
        }
    }
}

impl Converge {
    pub(super) fn new(app: &App, job: JobId, chore: Option<Chore>) -> Self {
        let App { id, workspace_id, machine, data, .. } = app.clone();
        Self { app: id, workspace: workspace_id, machine, job, chore, data }
    }

    /// Refuses to delete the backups of an app of this id while another is being made of them.
    pub(super) async fn require_unread(conn: &mut Conn, app: &str) -> Result<()> {
        let query = sql!(
            "SELECT id FROM tasks WHERE kind = $1 AND payload LIKE $2 AND lane <> $3",
            Self::KIND,
            format!(r#"%"from":"{app}"%"#),
            app
        );
        if query.exists(conn).await? { Err(Error::conflict(phrase!(error_being_restored))) } else { Ok(()) }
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

pub(super) struct Run<'a> {
    pub(super) task: &'a Converge,
    pub(super) platform: &'a Platform,
    lease: &'a Lease,
}

impl Run<'_> {
    async fn work(&self, app: &App) -> Result<()> {
        let deployment = app.deployment(self.platform, &mut self.platform.db.read()).await?;
        if deployment.home.liveness(self.platform) == Liveness::Alive {
            self.step(phrase!(step_stop)).await?;
        }
        match app.desired {
            Desired::Stopped => deployment.stop().await,
            Desired::Running => self.start(app, deployment).await,
            Desired::Removed => self.erase(app, &deployment).await,
        }
    }

    pub(super) async fn start(&self, app: &App, mut deployment: Deployment) -> Result<()> {
        deployment.stop().await?;
        self.require_data(app, &deployment).await?;
        self.install(app, &mut deployment).await?;
        if !app.has_data {
            if !deployment.has_data().await? {
                self.step(phrase!(step_set_up)).await?;
                deployment.set_up().await?;
            }
            self.change(|app| app.has_data = true).await?;
        }
        self.step(phrase!(step_start)).await?;
        deployment.start().await
    }

    pub(super) async fn require_data(&self, app: &App, deployment: &Deployment) -> Result<()> {
        match app.has_data && !deployment.has_data().await? {
            true => Err(Error::conflict(phrase!(problem_data_missing))),
            false => Ok(()),
        }
    }

    /// The live version, if its code is not there.
    pub(super) async fn install(&self, app: &App, deployment: &mut Deployment) -> Result<()> {
        if deployment.is_installed().await? {
            return Ok(());
        }
        self.step(phrase!(step_install)).await?;
        deployment.install(false).await?;
        let (mut conn, _) = self.begin().await?;
        app.set_blueprint(&mut conn, &deployment.blueprint).await?;
        conn.commit().await?;
        deployment.drop_other_versions().await
    }

    async fn erase(&self, app: &App, deployment: &Deployment) -> Result<()> {
        let stopped = deployment.stop().await;
        self.step(phrase!(step_delete)).await?;
        match async { stopped.and(Ok(deployment))?.erase_volumes().await }.await {
            // A machine that is gone for good must not keep its apps from being removed.
            Err(error) if error.kind == ErrorKind::Upstream => self.step(phrase!(step_left_over)).await?,
            erased => erased?,
        }
        deployment.home.erase().await?;
        for place in Place::used(&mut self.platform.db.read(), &app.workspace_id, Some(app.id.as_str())).await? {
            if place.folder(self.platform).is_some()
                && let Ok(shelf) = Shelf::at(self.platform, &app.workspace_id, place, app.id.as_str()).await
            {
                shelf.erase().await?;
                shelf.record(&[]).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn step(&self, what: Phrase) -> Result<()> {
        let (mut conn, app) = self.begin().await?;
        app.jobs(&mut conn).step(&self.task.job, what, self.platform.clock.now()).await?;
        conn.commit().await
    }

    /// Answers the record as it then is.
    pub(super) async fn change(&self, change: impl FnOnce(&mut App)) -> Result<App> {
        let (mut conn, mut app) = self.begin().await?;
        change(&mut app);
        app.save(&mut conn).await?;
        conn.commit().await.map(|()| app)
    }

    async fn finish(&self, failure: Option<Phrase>) -> Result<()> {
        let (mut conn, mut app) = self.begin().await?;
        let now = self.platform.clock.now();
        app.jobs(&mut conn).finish(&self.task.job, failure.as_ref()).await?;
        app.job = None;
        match (failure, app.desired) {
            (Some(problem), _) => app.fail(problem, now),
            (None, Desired::Running) => app.observe(AppState::Running, now),
            (None, Desired::Stopped) => app.observe(AppState::Stopped, now),
            (None, Desired::Removed) => {
                app.delete_secrets(&mut conn).await?;
                sql!("DELETE FROM apps WHERE id = $1", &app.id).execute(&mut conn).await?;
                app.announce(&mut conn);
                return conn.commit().await;
            }
        }
        app.save(&mut conn).await?;
        conn.commit().await
    }

    /// It fails once another job has taken this one's place, which then ends at its next try.
    pub(super) async fn begin(&self) -> Result<(Conn, App)> {
        let mut conn = self.lease.write(self.task.workspace.as_str()).await?;
        let app = self.task.current(&mut conn).await?;
        app.map(|app| (conn, app)).ok_or_else(|| Error::conflict(phrase!(job_superseded)))
    }
}
