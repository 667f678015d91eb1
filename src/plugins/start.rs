//! Putting a version of a plugin in place, and starting its servers.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Plugin, PluginId, Setup, supervisor};
use crate::base::{ErrorKind, Phrase, Result};
use crate::db::sql;
use crate::jobs::Jobs;
use crate::ops::{Context, JobId, Nothing, Outcome, Platform, WorkspaceId, secrets};
use crate::queue::{self, Lease, Task};
use crate::{phrase, runners};

/// Starts a plugin's servers as it is now configured, so that the first call need not wait.
#[derive(Serialize, Deserialize)]
pub struct StartServers {
    workspace: WorkspaceId,
    plugin: PluginId,
    job: Option<JobId>,
    machine: Option<String>,
}

impl Plugin {
    /// Why its local servers could not run here.
    pub async fn obstacle(&self, cx: &mut Context) -> Result<Option<Phrase>> {
        for server in self.manifest.servers.iter().filter(|server| server.is_local()) {
            let program =
                server.command.first().filter(|program| server.runtime().is_none() && !program.contains(['/', '{']));
            let missing = program
                .filter(|program| ["/usr/bin", "/bin"].iter().all(|folder| !Path::new(folder).join(program).exists()));
            let obstacle = runners::obstacle(cx, server.runtime()).await?;
            if let Some(obstacle) = obstacle.or(missing.map(|program| phrase!(error_no_program, program = program))) {
                return Ok(Some(obstacle));
            }
        }
        Ok(None)
    }

    /// Stores it, instead of the `previous` version if there is one. Answers the job that starts it, if it needs one.
    pub async fn take_place(&self, cx: &mut Context, previous: Option<&Self>, title: Phrase) -> Result<Option<JobId>> {
        for name in previous.iter().flat_map(|previous| previous.secrets.difference(&self.secrets)) {
            secrets::delete(&mut cx.conn, &self.workspace, &self.secret_name(name)).await?;
        }
        let machine = Setup::of(cx).await?.machine.clone().unwrap_or(cx.platform.machine.clone());
        self.save(&mut cx.conn).await?;
        if self.servers_with_homes().next().is_some() {
            sql!("UPDATE plugins SET machine = $1 WHERE id = $2", machine, &self.id).execute(&mut cx.conn).await?;
        }
        let now = cx.now();
        let job = match self.local_servers().chain(self.unlisted()).next() {
            Some(_) => Some(Jobs::of(cx).begin(self.id.as_str(), &title, now).await?),
            None => None,
        };
        if job.is_some() || previous.is_some_and(|previous| previous.local_servers().next().is_some()) {
            StartServers::enqueue(cx, self, job.clone()).await?;
        }
        Ok(job)
    }

    /// Saves a change that its servers must be started anew for.
    pub async fn relaunch(mut self, cx: &mut Context) -> Result<Outcome<Nothing>> {
        self.launch += 1;
        self.save(&mut cx.conn).await?;
        StartServers::enqueue(cx, &self, None).await?;
        Ok(Outcome::done(Nothing {}))
    }
}

impl StartServers {
    async fn enqueue(cx: &mut Context, plugin: &Plugin, job: Option<JobId>) -> Result<()> {
        let (now, machine) = (cx.now(), Setup::of(cx).await?.machine.clone());
        let task = Self { workspace: plugin.workspace.clone(), plugin: plugin.id.clone(), job, machine };
        queue::enqueue(&mut cx.conn, now, &task).await
    }

    async fn start_all(&self, platform: &Platform, lease: &Lease) -> Result<()> {
        let Some(plugin) = Plugin::load(&mut platform.db.read(), &self.workspace, &self.plugin).await? else {
            return Ok(());
        };
        supervisor::stop_outdated(platform, &plugin);
        if plugin.missing().next().is_some() {
            return Ok(());
        }
        let mut started = Ok(());
        for server in &plugin.manifest.servers {
            if let Some(job) = &self.job {
                let mut conn = lease.write(self.workspace.as_str()).await?;
                let step = phrase!(step_plugin_server, server = &server.name);
                Jobs { conn: &mut conn, workspace: &self.workspace }.step(job, step, platform.clock.now()).await?;
                conn.commit().await?;
            }
            started = started.and(supervisor::ready(platform, &plugin, &server.name).await.map(drop));
        }
        started
    }
}

impl Task for StartServers {
    const KIND: &str = "plugin.start";

    type State = Platform;

    fn lane(&self) -> &str {
        self.plugin.as_str()
    }

    fn machine(&self) -> Option<&str> {
        self.machine.as_deref()
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let failure = self.start_all(&platform, &lease).await.err().filter(|error| error.kind != ErrorKind::NotFound);
        let Some(job) = &self.job else { return Ok(()) };
        let failure = failure.map(|error| phrase!(problem_plugin_start, cause = error.phrase));
        let mut conn = lease.write(self.workspace.as_str()).await?;
        Jobs { conn: &mut conn, workspace: &self.workspace }.finish(job, failure.as_ref()).await?;
        conn.commit().await
    }
}
