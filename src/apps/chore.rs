//! Backing up, restoring and updating.
//!
//! The live data is never written to or moved. A restore or an update unpacks a backup beside it and starts the app
//! on that copy, with no traffic let in. Only once the app answers does one transaction make that version and that
//! copy the live ones. Whatever fails or crashes before then, the record still names the old ones.

use serde::{Deserialize, Serialize};

use super::AppState;
use super::app::{App, Desired};
use super::converge::Run;
use super::surroundings::{Description, Release};
use crate::backups::{Backup, Choice, Reason, Repository, Shelf};
use crate::base::{Error, Phrase, Result};
use crate::phrase;
use crate::runners::{Deployment, Liveness};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chore {
    BackUp(Reason),
    /// `from` is the id of the app that was backed up.
    Restore {
        from: String,
        backup: Backup,
    },
    Update(Box<Release>),
}

impl Chore {
    pub(super) fn title(&self, name: &str) -> Phrase {
        match self {
            Self::BackUp(_) => phrase!(change_backup, name = name),
            Self::Restore { .. } => phrase!(change_restore, name = name),
            Self::Update(_) => phrase!(change_update, name = name),
        }
    }
}

impl Run<'_> {
    pub(super) async fn chore(&self, mut app: App, chore: &Chore) -> Result<()> {
        if !self.is_serving(&app) {
            app = self.mark_paused().await?;
        }
        let mut repository = None;
        let is_swapped = app.data == self.staged();
        let failure = if is_swapped { None } else { self.attempt(&app, chore, &mut repository).await.err() };

        // From here on, only the record says which version and which data are live.
        let app = self.begin().await?.1;
        let is_swapped = app.data == self.staged();
        // Making room comes first, since the app may need it to start. What is not deleted now goes with the app.
        if !matches!(chore, Chore::BackUp(_)) {
            self.delete_other_copy(&app).await.ok();
        }
        let resumed = self.resume().await;
        if let Some(repository) = repository {
            // After a failure, no backup is given up for one that was not made.
            repository.keep(failure.is_none().then_some(app.settings.backups_kept.into())).await.ok();
        }
        self.end(
            chore,
            failure.filter(|_| !is_swapped).map(|error| error.phrase),
            resumed.err().map(|error| error.phrase),
        )
        .await
    }

    async fn attempt(&self, app: &App, chore: &Chore, repository: &mut Option<Repository>) -> Result<()> {
        let conn = &mut self.platform.db.read();
        let mut live = app.deployment(self.platform, conn).await?;
        match chore {
            Chore::BackUp(reason) => self.back_up(app, &mut live, *reason, repository).await.map(drop),
            Chore::Restore { from, backup } => {
                self.step(phrase!(step_open_backup)).await?;
                let shelf = Shelf::at(self.platform, &app.workspace_id, backup.place.0.clone(), from).await?;
                let source = Repository::required(&shelf).await?;
                let Description { release, .. } = source.description(backup).await?;
                let next = self.fetch(app, &release, false).await?;
                if app.has_data && live.has_data().await? {
                    self.back_up(app, &mut live, Reason::BeforeRestore, repository).await?;
                }

                self.swap(next, &release, source, backup).await?;
                if release.fingerprint == app.fingerprint { Ok(()) } else { self.shun(&app.fingerprint).await }
            }
            Chore::Update(release) => {
                let next = self.fetch(app, release, true).await?;
                if let Some(name) = live.volume_dropped_by(&next).await? {
                    self.shun(&release.fingerprint).await?;
                    return Err(Error::conflict(phrase!(problem_volume_dropped, name = name)));
                }
                let (source, backup) = self.back_up(app, &mut live, Reason::BeforeUpdate, repository).await?;
                self.swap(next, release, source, &backup).await
            }
        }
    }

    async fn shun(&self, fingerprint: &str) -> Result<()> {
        self.change(|app| _ = app.upkeep.0.shunned.insert(fingerprint.to_owned())).await.map(drop)
    }

    /// While the app still runs.
    async fn fetch(&self, app: &App, release: &Release, afresh: bool) -> Result<Deployment> {
        let next = app.deployment_of(self.platform, &mut self.platform.db.read(), release.blueprint.clone()).await?;
        let mut next = Deployment { data: self.staged(), ..next };
        if !next.is_installed().await? {
            self.step(phrase!(step_fetch_version, version = &release.version)).await?;
            next.install(afresh).await?;
        }
        Ok(next)
    }

    /// Most is copied while the app runs, and it is stopped only for what has changed meanwhile. As a precaution,
    /// the backup leaves it stopped, so that nothing is written that neither copy has.
    async fn back_up(
        &self,
        app: &App,
        live: &mut Deployment,
        reason: Reason,
        opened: &mut Option<Repository>,
    ) -> Result<(Repository, Backup)> {
        self.require_data(app, live).await?;
        if app.runner.is_some() {
            // Volumes are read through one of its images.
            self.install(app, live).await?;
        }
        self.step(phrase!(step_back_up)).await?;
        let place = Choice::of(&mut self.platform.db.read(), &app.workspace_id).await?.place;
        let shelf = Shelf::at(self.platform, &app.workspace_id, place, app.id.as_str()).await?;
        let repository = opened.insert(Repository::for_writing(&shelf, &app.name).await?).clone();
        let description = serde_json::to_value(Description::of(app, live))?;
        let pass = |is_live: bool| {
            let (repository, description) = (repository.clone(), description.clone());
            live.read_data(move |contents| repository.write(contents, &description, is_live))
        };
        if self.is_serving(app)
            && let Err(error) = pass(true).await
            && repository.is_failing()
        {
            return Err(error);
        }
        // Stopping one that has no volume would only wipe what it holds.
        if reason.is_precaution() || live.keeps_data().await? {
            self.pause(live).await?;
        }
        let written = pass(false).await?;
        if !reason.is_precaution() {
            self.resume().await.ok();
        }
        self.step(phrase!(step_verify)).await?;
        let backup = repository.complete(written, reason, &app.version).await?;
        self.change(|app| (app.upkeep.0.backed_up_at, app.upkeep.0.backup_problem) = (Some(backup.made_at), None))
            .await?;
        Ok((repository, backup))
    }

    async fn swap(&self, next: Deployment, release: &Release, source: Repository, backup: &Backup) -> Result<()> {
        self.pause(&next).await?;
        self.step(phrase!(step_unpack)).await?;
        next.delete_data().await?;
        let id = backup.id.clone();
        next.write_data(backup.bytes, move |archive| source.unpack(&id, archive)).await?;
        self.step(phrase!(step_try_version, version = &release.version)).await?;
        if let Err(failure) = next.start().await {
            return self.shun(&release.fingerprint).await.and(Err(failure));
        }

        let (mut conn, mut app) = self.begin().await?;
        (app.version, app.fingerprint) = (release.version.clone(), release.fingerprint.clone());
        (app.data, app.has_data, app.problem, app.failures) = (next.data, true, None, 0);
        if app.desired == Desired::Running {
            app.observe(AppState::Running, self.platform.clock.now());
        }
        app.set_blueprint(&mut conn, &next.blueprint).await?;
        app.save(&mut conn).await?;
        conn.commit().await
    }

    /// The one that was replaced, or the one that did not take its place.
    async fn delete_other_copy(&self, app: &App) -> Result<()> {
        let live = app.deployment(self.platform, &mut self.platform.db.read()).await?;
        if !self.is_serving(app) {
            live.stop().await?;
        }
        let is_swapped = app.data == self.staged();
        // What was not all there has not been backed up.
        if !is_swapped || self.has_precaution(app).await? {
            Deployment { data: if is_swapped { self.task.data.clone() } else { self.staged() }, ..live.clone() }
                .delete_data()
                .await?;
        }
        live.drop_other_versions().await
    }

    async fn has_precaution(&self, app: &App) -> Result<bool> {
        let job = app.jobs(&mut self.platform.db.read()).find(&self.task.job).await?;
        Ok(job.is_some_and(|job| app.upkeep.backed_up_at >= Some(job.started_at)))
    }

    async fn pause(&self, any: &Deployment) -> Result<()> {
        if any.home.liveness(self.platform) == Liveness::Alive {
            self.step(phrase!(step_pause)).await?;
        }
        self.mark_paused().await?;
        any.stop().await
    }

    async fn mark_paused(&self) -> Result<App> {
        self.change(|app| {
            if app.desired == Desired::Running {
                app.observe(AppState::Paused, self.platform.clock.now());
            }
        })
        .await
    }

    /// Starts the live version on the live data, if it should run and does not.
    async fn resume(&self) -> Result<()> {
        let app = self.begin().await?.1;
        if app.desired != Desired::Running || self.is_serving(&app) {
            return Ok(());
        }
        self.start(&app, app.deployment(self.platform, &mut self.platform.db.read()).await?).await?;
        let now = self.platform.clock.now();
        self.change(|app| (app.observe(AppState::Running, now), app.problem = None).0).await.map(drop)
    }

    async fn end(&self, chore: &Chore, failure: Option<Phrase>, not_resumed: Option<Phrase>) -> Result<()> {
        let (mut conn, mut app) = self.begin().await?;
        let failure = match (chore, failure) {
            (Chore::BackUp(_), cause) => {
                app.upkeep.0.backup_problem.clone_from(&cause);
                cause
            }
            (Chore::Update(release), cause) => {
                let explained =
                    |cause: Phrase| phrase!(problem_update, new = &release.version, old = &app.version, cause = cause);
                let problem = cause.map(explained);
                app.upkeep.0.failed_update = problem.clone().map(|problem| (release.fingerprint.clone(), problem));
                problem
            }
            (Chore::Restore { .. }, cause) => cause.map(|cause| phrase!(problem_restore, cause = cause)),
        };
        app.jobs(&mut conn).finish(&self.task.job, failure.as_ref()).await?;
        not_resumed.into_iter().for_each(|problem| app.fail(problem, self.platform.clock.now()));
        App { job: None, has_chore: false, ..app }.save(&mut conn).await?;
        conn.commit().await
    }

    fn is_serving(&self, app: &App) -> bool {
        app.state == AppState::Running && app.home(self.platform).liveness(self.platform) == Liveness::Alive
    }

    /// Names the copy that this job makes.
    fn staged(&self) -> String {
        self.task.job.as_str().replace("job-", "data-")
    }
}
