//! What a plugin may reach besides its own folder: hosts, and folders of the server.

use std::collections::BTreeSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Plugin;
use crate::base::{Error, Phrase, Result};
use crate::net::Host;
use crate::ops::{
    Access, Context, Credentials, Delta, Nothing, Operation, Outcome, Permission, Platform, Prepare, Reach, Scrutiny,
    Write,
};
use crate::phrase;

pub(super) const MAX_BLOCKED: usize = 20;
const MAX_EXTRA_HOSTS: usize = 100;
const MAX_FOLDERS: usize = 20;
/// A sandbox has its own of these.
const SYSTEM_FOLDERS: [&str; 12] =
    ["/app", "/bin", "/data", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run", "/sbin", "/sys", "/usr"];

pub(super) async fn note_blocked(platform: &Platform, started: &Plugin, host: Host) -> Result<()> {
    let mut conn = platform.db.write(started.workspace.as_str()).await?;
    if let Some(mut plugin) = Plugin::load(&mut conn, &started.workspace, &started.id).await?
        && plugin.blocked.len() < MAX_BLOCKED
        && !plugin.hosts().iter().any(|approved| approved.includes(&host))
        && plugin.blocked.insert(host)
    {
        plugin.save(&mut conn).await?;
    }
    conn.commit().await
}

/// Adds the change of hosts to a delta. A new one needs a second admin.
pub fn with_hosts(delta: Delta, before: &Plugin, after: &Plugin) -> Delta {
    let (before, after) = (before.hosts(), after.hosts());
    let is_wider = after.iter().any(|host| !before.iter().any(|approved| approved.includes(host)));
    let delta = delta.change(phrase!(reaches), host_list(&before), host_list(&after));
    if is_wider { delta.under(Scrutiny::Configuration) } else { delta }
}

pub fn host_list<'a>(hosts: impl IntoIterator<Item = &'a Host>) -> Option<Phrase> {
    let names: Vec<String> = hosts.into_iter().map(Host::to_string).collect();
    (!names.is_empty()).then(|| Phrase::verbatim(&names.join(", ")))
}

impl Plugin {
    pub fn set_extra_hosts(&mut self, hosts: BTreeSet<Host>) -> Result<()> {
        if hosts.len() > MAX_EXTRA_HOSTS {
            return Err(Error::invalid("host", phrase!(manifest_too_many, what = "hosts", limit = MAX_EXTRA_HOSTS)));
        }
        self.blocked.retain(|blocked| !hosts.iter().any(|host| host.includes(blocked)));
        self.extra_hosts = hosts;
        Ok(())
    }
}

/// Lets a plugin reach one more host. That waits for a second admin.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApproveHost {
    pub plugin: String,
    /// Such as `api.example.com`, `db.example.com:5432` or `*.example.com`.
    pub host: Host,
}

impl ApproveHost {
    fn applied_to(&self, mut plugin: Plugin) -> Result<Plugin> {
        plugin.set_extra_hosts(&plugin.extra_hosts | &[self.host.clone()].into()).map(|()| plugin)
    }
}

impl Operation for ApproveHost {
    const NAME: &str = "plugin.host.approve";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

impl Write for ApproveHost {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let plugin = Plugin::named(cx, &self.plugin).await?;
        let title = phrase!(change_host_approve, name = plugin.name(), host = self.host.to_string());
        Ok(with_hosts(Delta::new(title).on(plugin.target()), &plugin, &self.applied_to(plugin.clone())?))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        self.applied_to(Plugin::named(cx, &self.plugin).await?)?.relaunch(cx).await
    }
}

/// Takes back a host that was approved besides the manifest's, or dismisses a blocked attempt on it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeHost {
    pub plugin: String,
    pub host: Host,
}

impl RevokeHost {
    fn applied_to(&self, mut plugin: Plugin) -> Result<Plugin> {
        let was_there = plugin.blocked.remove(&self.host) | plugin.extra_hosts.remove(&self.host);
        was_there.then_some(plugin).ok_or_else(|| Error::not_found(phrase!(unknown_name, name = self.host.to_string())))
    }
}

impl Operation for RevokeHost {
    const NAME: &str = "plugin.host.revoke";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Nothing;
}

impl Write for RevokeHost {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let plugin = Plugin::named(cx, &self.plugin).await?;
        let title = phrase!(change_host_revoke, name = plugin.name(), host = self.host.to_string());
        Ok(with_hosts(Delta::new(title).on(plugin.target()), &plugin, &self.applied_to(plugin.clone())?))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        self.applied_to(Plugin::named(cx, &self.plugin).await?)?.relaunch(cx).await
    }
}

/// Shows a folder of the server to a plugin, at the same path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShareFolder {
    pub plugin: String,
    pub folder: String,
    /// By default it may only read.
    pub writable: Option<bool>,
}

impl Operation for ShareFolder {
    const NAME: &str = "plugin.folder.share";
    const ACCESS: Access = Access::ServerAdmin;
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Prepare<ShareFolder> for PathBuf {
    async fn prepare(share: &ShareFolder, cx: &mut Context) -> Result<Self> {
        cx.actor.require(Access::Permission(Permission::PluginsWrite))?;
        let (typed, data) = (share.folder.trim(), &cx.platform.config.data);
        let folder = tokio::fs::canonicalize(typed).await.ok().filter(|path| typed.starts_with('/') && path.is_dir());
        let folder = folder.ok_or_else(|| Error::invalid("folder", phrase!(error_no_folder)))?;
        let is_system = folder.as_os_str() == "/tmp" || SYSTEM_FOLDERS.iter().any(|system| folder.starts_with(system));
        if is_system || folder.starts_with(data) || data.starts_with(&folder) || folder.to_str().is_none() {
            return Err(Error::invalid("folder", phrase!(error_folder_reserved)));
        }
        Ok(folder)
    }
}

impl Write for ShareFolder {
    type Prepared = PathBuf;

    async fn preview(&self, cx: &mut Context, folder: &PathBuf) -> Result<Delta> {
        let plugin = Plugin::named(cx, &self.plugin).await?;
        if plugin.folders.len() >= MAX_FOLDERS {
            return Err(Error::invalid("folder", phrase!(manifest_too_many, what = "folders", limit = MAX_FOLDERS)));
        }
        // It could put a link in the inner one's place, and so be shown any folder at its next start.
        if plugin
            .folders
            .keys()
            .any(|other| other != folder && (folder.starts_with(other) || other.starts_with(folder)))
        {
            return Err(Error::invalid("folder", phrase!(error_folder_nested)));
        }
        let title = phrase!(change_folder_share, name = plugin.name(), folder = folder.display().to_string());
        let writable = Phrase::yes_or_no(self.writable == Some(true));
        Ok(Delta::new(title).on(plugin.target()).change(phrase!(field_writable), None, writable))
    }

    async fn apply(self, cx: &mut Context, folder: PathBuf) -> Result<Outcome<Nothing>> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        plugin.folders.insert(folder, self.writable == Some(true));
        plugin.relaunch(cx).await
    }
}

/// Hides a shared folder from a plugin again.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnshareFolder {
    pub plugin: String,
    pub folder: PathBuf,
}

impl Operation for UnshareFolder {
    const NAME: &str = "plugin.folder.unshare";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Nothing;
}

impl Write for UnshareFolder {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (plugin, folder) = (Plugin::named(cx, &self.plugin).await?, self.folder.display().to_string());
        if !plugin.folders.contains_key(&self.folder) {
            return Err(Error::not_found(phrase!(unknown_name, name = folder)));
        }
        Ok(Delta::new(phrase!(change_folder_unshare, name = plugin.name(), folder = folder)).on(plugin.target()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        plugin.folders.remove(&self.folder);
        plugin.relaunch(cx).await
    }
}
