use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Plugin, PluginId, Setup, plugin, supervisor};
use crate::base::{Phrase, Result};
use crate::db::sql;
use crate::ops::{
    Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Platform, Reach, Scrutiny, WorkspaceId,
    Write, secrets,
};
use crate::phrase;
use crate::queue::{self, Lease, Task};

/// Removes a plugin with its secrets and what it has saved. The workspace's rules for it stay.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemovePlugin {
    pub plugin: String,
}

impl Operation for RemovePlugin {
    const NAME: &str = "plugin.remove";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

impl Write for RemovePlugin {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let setup = Setup::of(cx).await?;
        let plugin = &setup.plugin(&self.plugin)?.plugin;
        Ok(Delta::new(phrase!(change_plugin_remove, name = plugin.name()))
            .on(plugin.target())
            .change(phrase!(field_version), Phrase::verbatim(&plugin.manifest.version), None)
            .irreversible(plugin.holds_data(&cx.platform, &setup).then(|| phrase!(tick_remove_plugin)))
            // Its hooks go with it, and they could only have made decisions stricter.
            .under((!plugin.manifest.hooks.is_empty()).then_some(Scrutiny::Policy)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let setup = Setup::of(cx).await?;
        let installed = setup.plugin(&self.plugin)?;
        installed.restraints().put(cx).await?;
        installed.plugin.erase(cx, &setup).await.map(|()| Outcome::done(Nothing {}))
    }
}

impl Plugin {
    /// On another replica, it may.
    pub(super) fn holds_data(&self, platform: &Platform, setup: &Setup) -> bool {
        self.homes(platform).any(|home| setup.elsewhere(platform).is_some() || home.holds_files())
    }

    async fn erase(&self, cx: &mut Context, setup: &Setup) -> Result<()> {
        sql!("DELETE FROM plugins WHERE id = $1", &self.id).execute(&mut cx.conn).await?;
        for name in &self.secrets {
            secrets::delete(&mut cx.conn, &self.workspace, &self.secret_name(name)).await?;
        }
        let (now, servers) = (cx.now(), self.servers_with_homes().map(str::to_owned).collect());
        queue::enqueue(
            &mut cx.conn,
            now,
            &ErasePlugin { plugin: self.id.clone(), servers, machine: setup.machine.clone() },
        )
        .await
    }
}

/// For a workspace that is about to be deleted.
pub async fn erase_all(cx: &mut Context, workspace: &WorkspaceId) -> Result<()> {
    let setup = Setup::current(&cx.platform, &mut cx.conn, workspace).await?;
    for installed in setup.plugins.values() {
        installed.plugin.erase(cx, &setup).await?;
    }
    Ok(())
}

/// Stops a removed plugin's servers and deletes their folders.
#[derive(Serialize, Deserialize)]
pub struct ErasePlugin {
    plugin: PluginId,
    servers: Vec<String>,
    machine: Option<String>,
}

impl Task for ErasePlugin {
    const KIND: &str = "plugin.erase";

    type State = Platform;

    fn lane(&self) -> &str {
        self.plugin.as_str()
    }

    fn machine(&self) -> Option<&str> {
        self.machine.as_deref()
    }

    async fn run(self, platform: Platform, _: Lease) -> Result<()> {
        supervisor::stop(&platform, Some(&self.plugin)).await;
        for home in self.servers.iter().map(|server| plugin::home(&platform, &self.plugin, server)) {
            home.vacated().await?;
            home.erase().await?;
        }
        Ok(())
    }
}
