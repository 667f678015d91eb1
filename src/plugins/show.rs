//! Plugins and their functions as people see them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ConnectionView, Grants, Hook, Installed, Offered, SecretView, SettingView, Setup, supervisor};
use crate::base::{Phrase, Result};
use crate::net::Host;
use crate::ops::{Access, Actor, Change, Context, List, Operation, Permission, Read};
use crate::policy::{Decision, Exceptions, Group, Plan, Traits};

const LOG_LINES: usize = 200;

#[derive(Clone, Serialize, JsonSchema)]
pub struct PluginSummary {
    pub name: String,
    pub version: String,
    pub description: String,
    pub source: String,
    pub functions: usize,
    /// Why a server could not be started.
    pub problem: Option<Phrase>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct PluginView {
    #[serde(flatten)]
    pub summary: PluginSummary,
    pub settings: Vec<SettingView>,
    pub secrets: Vec<SecretView>,
    pub connections: Vec<ConnectionView>,
    /// What it asks to be granted, and what it was.
    pub asked: Grants,
    pub grants: Grants,
    /// Whether it can be updated without naming a source.
    pub can_be_fetched: bool,
    pub hooks: Vec<Hook>,
    /// Each host that it reaches, and whether that was approved besides its manifest. Absent without `settings.read`.
    pub hosts: Option<BTreeMap<Host, bool>>,
    /// Each shared folder, and whether it may write there. Absent without `settings.read`.
    pub folders: Option<BTreeMap<PathBuf, bool>>,
    /// The servers whose functions show once they have been started.
    pub unlisted: BTreeSet<String>,
    pub has_local_server: bool,
    pub holds_data: bool,
    /// How its servers' definitions differ from those that were accepted.
    pub changes: Vec<Change>,
    pub changes_digest: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct FunctionView {
    /// Such as `desk.post`.
    pub name: String,
    /// What MCP clients call it.
    pub tool: String,
    pub description: String,
    pub group: Group,
    pub traits: Traits,
    /// For a call that no narrower rule picks out. Absent without `governance.read`.
    pub decision: Option<Decision>,
    pub exceptions: Exceptions,
}

impl PluginSummary {
    fn of(cx: &Context, Installed { plugin, functions, .. }: &Installed) -> Self {
        Self {
            name: plugin.name().to_owned(),
            version: plugin.manifest.version.clone(),
            description: plugin.manifest.description_in(cx.actor.language).to_owned(),
            source: plugin.provenance.source.clone(),
            functions: functions.len(),
            problem: supervisor::problem(&cx.platform, plugin),
        }
    }
}

impl FunctionView {
    pub(super) fn of(offered: &Offered, plan: &Plan, reader: &Actor) -> Self {
        let usual = Some(plan.usual(None)).filter(|_| reader.permissions.contains(&Permission::GovernanceRead));
        let (decision, exceptions) = usual.unzip();
        Self {
            name: offered.function.name.clone(),
            tool: offered.exposed_name.clone(),
            description: offered.description().to_owned(),
            group: plan.traits.group(),
            traits: plan.traits,
            decision: decision.cloned(),
            exceptions: exceptions.unwrap_or_default().into(),
        }
    }
}

/// Lists the installed plugins.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListPlugins {
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListPlugins {
    const NAME: &str = "plugin.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<PluginSummary>;
}

impl Read for ListPlugins {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let setup = Setup::of(cx).await?;
        let later = setup.plugins.iter().filter(|(name, _)| Some(*name) > self.cursor.as_ref());
        Ok(List::page(later.collect(), |(name, _)| (*name).clone()).map(|(_, one)| PluginSummary::of(cx, one)))
    }
}

/// Shows what a plugin needs and reaches.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowPlugin {
    pub plugin: String,
}

impl Operation for ShowPlugin {
    const NAME: &str = "plugin.show";
    const ACCESS: Access = Access::Oneself;

    type Output = PluginView;
}

impl Read for ShowPlugin {
    async fn read(self, cx: &mut Context) -> Result<PluginView> {
        let setup = Setup::of(cx).await?;
        let installed = setup.plugin(&self.plugin)?;
        let (plugin, may_read) = (&installed.plugin, cx.actor.permissions.contains(&Permission::SettingsRead));
        let hosts = plugin.hosts().into_iter().map(|host| (host.clone(), plugin.extra_hosts.contains(&host)));
        Ok(PluginView {
            summary: PluginSummary::of(cx, installed),
            settings: plugin.setting_views(&cx.actor),
            secrets: plugin.secret_views(&cx.actor),
            connections: plugin.connection_views(cx).await?,
            asked: plugin.manifest.asked(),
            grants: plugin.grants.clone(),
            can_be_fetched: plugin.provenance.locator.is_some(),
            hooks: plugin.manifest.hooks.clone(),
            hosts: may_read.then(|| hosts.collect()),
            folders: may_read.then(|| plugin.folders.clone()),
            unlisted: plugin.unlisted().map(str::to_owned).collect(),
            has_local_server: plugin.local_servers().next().is_some(),
            holds_data: plugin.holds_data(&cx.platform, &setup),
            changes: plugin.changed_definitions(),
            changes_digest: plugin.offer_digest()?,
        })
    }
}

/// Lists a plugin's functions, each with what it does and how its calls are decided.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFunctions {
    pub plugin: String,
}

impl Operation for ListFunctions {
    const NAME: &str = "function.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<FunctionView>;
}

impl Read for ListFunctions {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let setup = Setup::of(cx).await?;
        let functions = setup.plugin(&self.plugin)?.functions.values();
        Ok(List::whole(functions.map(|offered| FunctionView::of(offered, &setup.plan(offered), &cx.actor)).collect()))
    }
}

/// Shows the last lines that a plugin's local servers wrote, with its secrets masked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PluginLogs {
    pub plugin: String,
}

impl Operation for PluginLogs {
    const NAME: &str = "plugin.logs";
    /// A server may log anyone's arguments.
    const ACCESS: Access = Access::Permission(Permission::JobsRead);

    type Output = List<String>;
}

impl Read for PluginLogs {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let (setup, mut lines) = (Setup::of(cx).await?, Vec::new());
        for home in setup.plugin(&self.plugin)?.plugin.homes(&cx.platform).collect::<Vec<_>>() {
            let machine = setup.machine.as_ref().unwrap_or(&cx.platform.machine);
            lines.extend(home.log_tail_on(&cx.platform, machine, LOG_LINES).await?);
        }
        Ok(List::whole(lines))
    }
}
