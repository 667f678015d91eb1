//! Installing a plugin, and starting its servers for the first time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reach::host_list;
use super::{Package, Plugin, PluginId, Setup, Upload, source, supervisor};
use crate::base::{Error, ErrorKind, Phrase, Result};
use crate::jobs::Jobs;
use crate::ops::{
    Access, Context, Delta, JobId, Nothing, Operation, Outcome, Permission, Platform, Prepare, Reach, Scrutiny,
    WorkspaceId, Write,
};
use crate::queue::{self, Lease, Task};
use crate::{phrase, runners};

const MAX_PER_WORKSPACE: usize = 500;

/// Installs a plugin. If it reaches a host that no installed plugin does, that waits for approval.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InstallPlugin {
    /// `hub:NAME`, the URL of an MCP server, or on the command line a folder.
    pub source: String,
    /// For the plugin of a URL, instead of its host's.
    #[serde(skip_serializing)]
    pub name: Option<String>,
    /// A folder's files.
    #[serde(skip_serializing)]
    pub files: Option<Upload>,
    /// Installs just the content with this hash, which was fetched before.
    pub digest: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct InstalledAs {
    pub name: String,
}

impl Operation for InstallPlugin {
    const NAME: &str = "plugin.install";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = InstalledAs;
}

impl Prepare<InstallPlugin> for Package {
    async fn prepare(install: &InstallPlugin, cx: &mut Context) -> Result<Self> {
        let package = match &install.digest {
            Some(digest) => Self::load(&mut cx.conn, &cx.actor.workspace, digest.trim()).await?,
            None => source::fetch(cx, &install.source, install.files.clone(), install.name.as_deref()).await?,
        };
        for server in package.manifest.servers.iter().filter(|server| server.is_local()) {
            if let Some(obstacle) = runners::obstacle(cx, server.runtime()).await? {
                return Err(Error::conflict(obstacle));
            }
        }
        Ok(package)
    }
}

impl Write for InstallPlugin {
    type Prepared = Package;

    fn pin(&mut self, package: &Package) {
        (self.source, self.digest) = (package.source.clone(), Some(package.digest.clone()));
    }

    async fn preview(&self, cx: &mut Context, package: &Package) -> Result<Delta> {
        let (setup, plugin) = (Setup::of(cx).await?, Plugin::new(&cx.actor.workspace, package, cx.now()));
        if setup.plugins.contains_key(plugin.name()) {
            return Err(Error::conflict(phrase!(error_plugin_installed, name = plugin.name())).at("source"));
        }
        if setup.plugins.len() >= MAX_PER_WORKSPACE {
            return Err(Error::conflict(phrase!(manifest_too_many, what = "plugins", limit = MAX_PER_WORKSPACE)));
        }
        let permitted: Vec<_> = setup.plugins.values().flat_map(|installed| installed.plugin.hosts()).collect();
        let hosts = plugin.hosts();
        let has_new_host = hosts.iter().any(|host| !permitted.contains(host));
        Ok(Delta::new(phrase!(change_plugin_install, name = plugin.name()))
            .change(phrase!(field_source), None, Phrase::verbatim(&plugin.source))
            .change(phrase!(field_version), None, Phrase::verbatim(&plugin.manifest.version))
            .change(phrase!(reaches), None, host_list(&hosts))
            .under(has_new_host.then_some(Scrutiny::NewHosts)))
    }

    async fn apply(self, cx: &mut Context, package: Package) -> Result<Outcome<InstalledAs>> {
        let (now, plugin) = (cx.now(), Plugin::new(&cx.actor.workspace, &package, cx.now()));
        plugin.save(&mut cx.conn).await?;
        let title = phrase!(change_plugin_install, name = plugin.name());
        let job = match plugin.local_servers().chain(plugin.unlisted()).next() {
            Some(_) => Some(Jobs::of(cx).begin(plugin.id.as_str(), &title, now).await?),
            None => None,
        };
        if job.is_some() {
            queue::enqueue(&mut cx.conn, now, &StartServers::of(&plugin, job.clone())).await?;
        }
        Ok(Outcome { output: InstalledAs { name: plugin.name().to_owned() }, job })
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
    /// Saves a change that its servers must be started anew for.
    pub(super) async fn relaunch(mut self, cx: &mut Context) -> Result<Outcome<Nothing>> {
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
        if plugin.missing_settings().chain(plugin.missing_secrets()).next().is_some() {
            supervisor::stop(platform, Some(&plugin.id)).await;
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
