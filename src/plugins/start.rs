//! Putting a version of a plugin in place, and starting its servers.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Installed, Package, Plugin, PluginId, supervisor};
use crate::base::{ErrorKind, Phrase, Result};
use crate::jobs::Jobs;
use crate::ops::{Context, JobId, Nothing, Outcome, Platform, WorkspaceId, secrets};
use crate::queue::{self, Lease, Task};
use crate::{phrase, runners};

impl Installed {
    /// This plugin with another package. It keeps what the new version still has a place for. What was given
    /// in trust to one source does not pass to another.
    pub fn updated(&self, package: &Package) -> Plugin {
        let (old, manifest) = (&self.plugin, &package.manifest);
        let mut new = Plugin {
            id: old.id.clone(),
            launch: old.launch + 1,
            awaited: old.awaited.clone(),
            monthly_usd: old.monthly_usd,
            models: old.models.clone(),
            schedules: old.schedules.clone(),
            uncompared: manifest.servers.iter().map(|server| server.name.clone()).collect(),
            ..Plugin::new(&old.workspace, package, old.installed_at)
        };
        let declared = self
            .functions
            .iter()
            .filter(|(_, one)| one.is_listed)
            .map(|(tool, one)| (tool.clone(), one.function.declared));
        // Those of a version that was never listed are still to be compared.
        new.compared = old.compared.clone().into_iter().filter(|_| !old.uncompared.is_empty()).collect();
        for (tool, declared) in declared {
            new.compared.entry(tool).and_modify(|bar| *bar = bar.heavier(declared)).or_insert(declared);
        }
        new.new_tools = package
            .listing
            .tools()
            .map(|(_, tool, _)| tool.to_owned())
            .filter(|tool| !new.compared.contains_key(tool))
            .collect();
        new.former_servers = old
            .servers_with_homes()
            .filter(|old| new.local_servers().all(|new| new != *old))
            .map(str::to_owned)
            .collect();
        for (name, value) in &old.settings {
            let accepted = manifest.settings.get(name).and_then(|setting| setting.accept(name, value.clone()).ok()?);
            new.settings.extend(accepted.map(|value| (name.clone(), value)));
        }
        if old.provenance.source == new.provenance.source {
            new.secrets = old.secrets.iter().filter(|name| manifest.secrets.contains_key(*name)).cloned().collect();
            new.connections = old.connections.clone();
            new.connections.retain(|name, _| manifest.connections.contains_key(name));
            new.grants = old.grants.combined(&manifest.asked(), |had, asked| had && asked);
            (new.extra_hosts, new.folders) = (old.extra_hosts.clone(), old.folders.clone());
        }
        new
    }
}

/// Starts a plugin's servers as it is now configured, so that the first call need not wait.
#[derive(Serialize, Deserialize)]
pub struct StartServers {
    workspace: WorkspaceId,
    plugin: PluginId,
    job: Option<JobId>,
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
        self.save(&mut cx.conn).await?;
        let now = cx.now();
        let job = match self.local_servers().chain(self.unlisted()).next() {
            Some(_) => Some(Jobs::of(cx).begin(self.id.as_str(), &title, now).await?),
            None => None,
        };
        if job.is_some() || previous.is_some_and(|previous| previous.local_servers().next().is_some()) {
            queue::enqueue(&mut cx.conn, now, &StartServers::of(self, job.clone())).await?;
        }
        Ok(job)
    }

    /// Saves a change that its servers must be started anew for.
    pub async fn relaunch(mut self, cx: &mut Context) -> Result<Outcome<Nothing>> {
        self.launch += 1;
        self.save(&mut cx.conn).await?;
        let now = cx.now();
        queue::enqueue(&mut cx.conn, now, &StartServers::of(&self, None)).await?;
        Ok(Outcome::done(Nothing {}))
    }
}

impl StartServers {
    fn of(plugin: &Plugin, job: Option<JobId>) -> Self {
        Self { workspace: plugin.workspace.clone(), plugin: plugin.id.clone(), job }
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

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let failure = self.start_all(&platform, &lease).await.err().filter(|error| error.kind != ErrorKind::NotFound);
        let Some(job) = &self.job else { return Ok(()) };
        let failure = failure.map(|error| phrase!(problem_plugin_start, cause = error.phrase));
        let mut conn = lease.write(self.workspace.as_str()).await?;
        Jobs { conn: &mut conn, workspace: &self.workspace }.finish(job, failure.as_ref()).await?;
        conn.commit().await
    }
}
