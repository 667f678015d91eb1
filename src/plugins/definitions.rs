//! Tools that a server describes differently from what was accepted. They ask until someone accepts that.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::listing::essence;
use super::{Listing, Plugin, Setup};
use crate::base::{Error, Language, Phrase, Result};
use crate::ops::audit::Record;
use crate::ops::{
    Access, Change, Context, Delta, Nothing, Operation, Outcome, Permission, Platform, Reach, Scrutiny, Via, Write,
};
use crate::{phrase, vault};

/// Takes a server's first list as its listing, and notes how a later one differs.
pub(super) async fn observe(platform: &Platform, started: &Plugin, server: &str, tools: Vec<Value>) -> Result<()> {
    let mut conn = platform.db.write(started.workspace.as_str()).await?;
    let plugin = Plugin::load(&mut conn, &started.workspace, &started.id).await?;
    let Some(mut plugin) = plugin.filter(|plugin| plugin.digest == started.digest) else { return Ok(()) };
    let (mut listed, mut whole) = (Listing::default(), plugin.listing.clone());
    listed.add(server, tools);
    whole.0.extend(listed.0.clone());
    whole.check(&plugin.manifest).map_err(Error::conflict)?;

    let is_first = plugin.uncompared.remove(server);
    if is_first {
        let (setup, now) = (Setup::current(platform, &mut conn, &plugin.workspace).await?, platform.clock.now());
        plugin.new_tools.extend(
            listed.tools().map(|(_, tool, _)| tool.to_owned()).filter(|tool| !plugin.compared.contains_key(tool)),
        );
        let reset = plugin.reset(&setup, &listed, Language::default());
        reset.store(&mut conn, &setup, &plugin, now).await?;
    }
    let before = plugin.offered.clone();
    plugin.offered.0.remove(server);
    let title = if !plugin.listing.0.contains_key(server) {
        (plugin.listing, plugin.is_unreviewed) = (whole, true);
        Some(phrase!(change_plugin_listed, name = plugin.name()))
    } else {
        if !plugin.listing.differences(&listed).is_empty() {
            plugin.offered.0.extend(listed.0);
        }
        if plugin.offered == before && !is_first {
            return Ok(());
        }
        // A server that keeps changing must not fill the audit trail.
        (before.0.is_empty() && !plugin.offered.0.is_empty())
            .then(|| phrase!(change_plugin_drifted, name = plugin.name()))
    };
    plugin.save(&mut conn).await?;
    if let Some(delta) = title.map(|title| Delta::new(title).on(plugin.target())) {
        Record::new(platform.clock.now(), Via::Server, "plugin.list_tools", delta)
            .append(&mut conn, &plugin.workspace)
            .await?;
    }
    conn.commit().await
}

/// With each argument as a part of its own, so that a new one stands out.
fn parts(definition: &Value) -> BTreeMap<String, Value> {
    let mut parts =
        BTreeMap::from_iter(essence(definition).into_iter().map(|(name, part)| (name.to_string(), part.clone())));
    let arguments = parts.get_mut("inputSchema").and_then(|schema| schema.get_mut("properties")?.as_object_mut());
    let arguments = arguments.map(std::mem::take).into_iter().flatten();
    parts.extend(arguments.map(|(name, schema)| (format!("args.{name}"), schema)));
    parts
}

impl Plugin {
    /// Each part of a definition that its server now gives differently.
    pub fn changed_definitions(&self) -> Vec<Change> {
        let shown = |value: &Value| Phrase::verbatim(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let mut changes = Vec::new();
        for (tool, definitions) in self.listing.differences(&self.offered) {
            let [before, after] = definitions.map(|definition| definition.map(parts).unwrap_or_default());
            let parts = before.keys().chain(after.keys().filter(|part| !before.contains_key(*part)));
            changes.extend(parts.filter(|part| before.get(*part) != after.get(*part)).map(|part| Change {
                field: Phrase::verbatim(&format!("{}.{tool}: {part}", self.name())),
                before: before.get(part).map(shown),
                after: after.get(part).map(shown),
            }));
        }
        changes
    }

    pub(super) fn offer_digest(&self) -> Result<String> {
        Ok(vault::digest(serde_json::to_vec(&self.changed_definitions())?))
    }
}

/// Accepts the definitions that a plugin's servers now give, as `plugin.show` showed them.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AcceptDefinitions {
    pub plugin: String,
    /// The `changes_digest` of `plugin.show`.
    pub digest: String,
}

impl Operation for AcceptDefinitions {
    const NAME: &str = "plugin.accept";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

impl Write for AcceptDefinitions {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let plugin = Plugin::named(cx, &self.plugin).await?;
        if plugin.offered.0.is_empty() || plugin.offer_digest()? != self.digest.trim() {
            return Err(Error::conflict(phrase!(error_stale)));
        }
        let mut delta = Delta::new(phrase!(change_plugin_accept, name = plugin.name())).on(plugin.target());
        delta.changes = plugin.changed_definitions();
        Ok(delta.under(Scrutiny::Policy))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        plugin.listing.0.append(&mut plugin.offered.0);
        plugin.listing.check(&plugin.manifest).map_err(Error::conflict)?;
        plugin.save(&mut cx.conn).await.map(|()| Outcome::done(Nothing {}))
    }
}
