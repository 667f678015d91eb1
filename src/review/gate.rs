//! The quality gate: an update that has evals goes live only once they have passed.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::may_do::Outlook;
use crate::base::{ErrorKind, Language, Phrase, Result};
use crate::jobs::{Job, Jobs};
use crate::ops::audit::Record;
use crate::ops::{Context, Delta, JobId, Platform, Via, WorkspaceId};
use crate::people::unattended;
use crate::phrase;
use crate::plugins::{Gate, Grants, Installed, Package, Plugin, Reset, Setup};
use crate::queue::{self, Lease, Task};
use crate::runs::Rehearsal;

/// How long the steps that follow an update wait for its evals. After that they remain.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Serialize, Deserialize)]
pub struct RunGate {
    workspace: WorkspaceId,
    job: JobId,
    digest: String,
    /// What the update grants besides what the installed version has.
    accepted: Grants,
    awaited: BTreeSet<String>,
    language: Language,
}

impl RunGate {
    pub(super) async fn begin(cx: &mut Context, candidate: &Candidate, awaited: BTreeSet<String>) -> Result<JobId> {
        let (new, now) = (&candidate.installed.plugin, cx.now());
        let (mut live, version) = (candidate.setup.plugin(new.name())?.plugin.clone(), new.manifest.version.clone());
        let job = Jobs::of(cx)
            .begin(&format!("gate/{}", new.id), &phrase!(job_gate, name = new.name(), version = &version), now)
            .await?;
        let accepted = new.grants.combined(&live.grants, |will, has| will && !has);
        live.gate = Some(Gate { version, job: job.clone(), failure: None });
        live.save(&mut cx.conn).await?;
        let (workspace, language) = (cx.actor.workspace.clone(), cx.actor.language);
        let task = Self { workspace, job: job.clone(), digest: new.digest.clone(), accepted, awaited, language };
        queue::enqueue(&mut cx.conn, now, &task).await.map(|()| job)
    }

    /// The job as it stands once it has ended, or once waiting for it has taken too long.
    pub(super) async fn outcome(cx: &mut Context, job: &JobId) -> Result<Option<Job>> {
        let (platform, mut changes) = (cx.platform.clone(), cx.platform.db.watch(cx.actor.workspace.as_str()));
        let ended = async {
            while Jobs::of(cx).find(job).await?.is_some_and(|job| job.state.is_unfinished()) {
                changes.changed_or_soon().await;
            }
            Result::<()>::Ok(())
        };
        platform.clock.timeout(PATIENCE, ended).await.transpose()?;
        Jobs::of(cx).find(job).await
    }

    async fn first_failure(&self, platform: &Platform, lease: &Lease, package: &Package) -> Result<Option<Phrase>> {
        // Named after the job, so that another try clears away what a crash left.
        let mut rehearsal = Rehearsal::new(platform, self.job.to_string().into(), package)?;
        let step = async |what: Phrase| {
            let mut conn = lease.write(self.workspace.as_str()).await?;
            Jobs { conn: &mut conn, workspace: &self.workspace }.step(&self.job, what, platform.clock.now()).await?;
            conn.commit().await
        };
        for (path, eval) in &package.evals {
            step(phrase!(step_eval, file = path)).await?;
            let performance = rehearsal.run(eval).await?;
            if !performance.calls.is_empty() {
                step(phrase!(error_in_file, file = path, problem = Phrase::first_few(performance.calls))).await?;
            }
            if let Some(problem) = performance.failure {
                return Ok(Some(phrase!(error_in_file, file = path, problem = problem)));
            }
        }
        Ok(None)
    }

    fn updated(&self, live: &Installed, setup: &Setup, package: &Package) -> (Plugin, Reset) {
        let mut plugin = live.updated(package);
        plugin.grants = plugin.grants.combined(&self.accepted, |had, accepted| had || accepted);
        plugin.awaited.extend(self.awaited.clone());
        let reset = plugin.reset_by_listing(setup, self.language);
        (plugin, reset)
    }

    async fn decide(self, platform: &Platform, lease: &Lease) -> Result<()> {
        let mut cx = unattended(platform, &self.workspace).await?;
        let package = Package::load(&mut cx.conn, &self.workspace, &self.digest).await?;
        let failure = match self.first_failure(platform, lease, &package).await {
            Err(error) if error.kind != ErrorKind::Internal => Some(error.phrase),
            failure => failure?,
        };

        cx.conn = lease.write(self.workspace.as_str()).await?;
        let setup = Setup::of(&mut cx).await?;
        let is_ours = |gate: &Gate| gate.job == self.job && gate.failure.is_none();
        let live =
            setup.plugins.get(&package.manifest.name).filter(|live| live.plugin.gate.as_ref().is_some_and(is_ours));
        let (name, version) = (&package.manifest.name, &package.manifest.version);
        let passed = live.map(|live| self.updated(live, &setup, &package));
        // The grants or the duty rules may have changed while the evals ran.
        let failure = match (failure, &passed) {
            (None, Some((plugin, reset))) => {
                let installed = Installed::new(plugin.clone(), 0);
                Outlook::of(&setup, &installed, &reset.policy, &BTreeMap::new(), "")?
                    .require_duties_kept()
                    .err()
                    .map(|error| error.phrase)
            }
            (failure, _) => failure,
        };
        let title = match (live.zip(passed), &failure) {
            (None, _) => {
                if Jobs::of(&mut cx).find(&self.job).await?.is_some_and(|job| job.state.is_unfinished()) {
                    Jobs::of(&mut cx).finish(&self.job, Some(&phrase!(job_superseded))).await?;
                }
                return cx.conn.commit().await;
            }
            (Some((live, _)), Some(failure)) => {
                let mut stopped = live.plugin.clone();
                stopped.gate.iter_mut().for_each(|gate| gate.failure = Some(failure.clone()));
                stopped.save(&mut cx.conn).await?;
                phrase!(change_gate_stopped, name = name, version = version)
            }
            (Some((_, (plugin, reset))), None) => {
                super::install::go_live(&mut cx, &setup, &plugin, &reset).await?;
                phrase!(change_gate_passed, name = name, version = version)
            }
        };
        Jobs::of(&mut cx).finish(&self.job, failure.as_ref()).await?;
        Record::new(cx.now(), Via::Server, "plugin.gate", Delta::new(title))
            .with_job(Some(self.job))
            .append(&mut cx.conn, &self.workspace)
            .await?;
        cx.conn.commit().await
    }
}

impl Task for RunGate {
    const KIND: &str = "plugin.gate";

    type State = Platform;

    fn lane(&self) -> &str {
        self.job.as_str()
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        // Anything but our own failure means that the workspace is gone.
        self.decide(&platform, &lease)
            .await
            .or_else(|error| if error.kind == ErrorKind::Internal { Err(error) } else { Ok(()) })
    }
}
