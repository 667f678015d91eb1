//! Giving a plugin one of the workspace's connections, and taking it away.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reach::with_hosts;
use super::{Plugin, Setup};
use crate::base::{Error, Phrase, Result, closest};
use crate::connections::Connection;
use crate::ops::{Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Reach, Write};
use crate::phrase;

/// Gives a plugin a connection that it asks for, with its password. A new host waits for a second admin.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConnectPlugin {
    pub plugin: String,
    /// What the plugin calls it.
    pub name: String,
    pub connection: String,
}

impl Plugin {
    pub async fn with_connection(mut self, cx: &mut Context, name: &str, connection: &str) -> Result<Self> {
        let slots = &self.manifest.connections;
        let kind =
            slots.get(name).ok_or_else(|| Error::not_found(closest(name, slots.keys().map(String::as_str))))?.kind;
        let given = Some(Connection::named(cx, connection).await?).filter(|given| given.kind() == kind);
        self.connections.insert(
            name.to_owned(),
            given.ok_or_else(|| Error::invalid("connection", phrase!(error_connection_kind, name = connection)))?,
        );
        Ok(self)
    }
}

impl Operation for ConnectPlugin {
    const NAME: &str = "plugin.connect";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

impl Write for ConnectPlugin {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let before = Plugin::named(cx, &self.plugin).await?;
        let after = before.clone().with_connection(cx, &self.name, &self.connection).await?;
        let given =
            |plugin: &Plugin| plugin.connections.get(&self.name).map(|connection| Phrase::verbatim(&connection.name));
        let delta = Delta::new(phrase!(change_plugin_connect, name = before.name())).on(before.target());
        Ok(with_hosts(delta.change(Phrase::verbatim(&self.name), given(&before), given(&after)), &before, &after))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        Plugin::named(cx, &self.plugin)
            .await?
            .with_connection(cx, &self.name, &self.connection)
            .await?
            .relaunch(cx)
            .await
    }
}

/// In every plugin that has it. With no successor, they lose it.
pub async fn replace_connection(
    cx: &mut Context,
    connection: &Connection,
    successor: Option<&Connection>,
) -> Result<()> {
    for installed in Setup::of(cx).await?.plugins.values() {
        if installed.plugin.connections.values().any(|given| given == connection) {
            let mut plugin = installed.plugin.clone();
            let slots: Vec<_> = plugin.connections.extract_if(.., |_, given| given == connection).collect();
            plugin.connections.extend(slots.into_iter().filter_map(|(slot, _)| Some((slot, successor?.clone()))));
            // A manifest can build a host from the user's name, and a new host needs approval.
            if successor.is_some() && plugin.hosts() != installed.plugin.hosts() {
                return Err(Error::invalid("user", phrase!(error_user_in_host, name = plugin.name())));
            }
            plugin.relaunch(cx).await?;
        }
    }
    Ok(())
}
