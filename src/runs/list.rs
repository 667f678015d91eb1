use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Phrase, Result, Timestamp};
use crate::db::sql;
use crate::ops::{Access, Context, List, Operation, Read};
use crate::plugins::{OFF, Plugin, PluginId, Risk, Setup, Trigger};

/// Lists the agents and flows of the installed plugins.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAgents {
    /// Only the one of this full name.
    pub agent: Option<String>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct AgentView {
    /// Such as `minutes.write-up`.
    pub name: String,
    pub plugin: String,
    pub description: String,
    /// Of a flow, in order.
    pub agents: Vec<String>,
    pub model: Option<String>,
    pub owner: Option<String>,
    pub risk: Option<Risk>,
    pub triggers: Vec<TriggerView>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct TriggerView {
    pub cause: Phrase,
    /// When a schedule is next due.
    pub next: Option<Timestamp>,
}

impl Operation for ListAgents {
    const NAME: &str = "agent.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<AgentView>;
}

impl Read for ListAgents {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let setup = Setup::of(cx).await?;
        let query = sql!(
            "SELECT plugin_id, name, due_at FROM schedules WHERE workspace_id = $1 AND due_at > 0",
            &cx.actor.workspace
        );
        let due: Vec<(PluginId, String, Timestamp)> = query.all(&mut cx.conn).await?;
        let plugins = setup.plugins.values().map(|installed| &installed.plugin);
        let all = plugins.flat_map(|plugin| {
            plugin.manifest.startable().map(move |own| (format!("{}.{own}", plugin.name()), (plugin, own)))
        });
        let wanted = all.filter(|(name, _)| {
            Some(name) > self.cursor.as_ref() && self.agent.as_ref().is_none_or(|only| only == name)
        });
        let page = List::page(wanted.collect::<BTreeMap<_, _>>().into_iter().collect(), |(name, _)| name.clone());
        Ok(page.map(|(name, (plugin, own))| view(name, plugin, own, &due, cx)))
    }
}

fn view(name: String, plugin: &Plugin, own: &str, due: &[(PluginId, String, Timestamp)], cx: &Context) -> AgentView {
    let (manifest, schedules) = (&plugin.manifest, plugin.all_schedules());
    let agent = manifest.agents.get(own);
    let triggers = manifest
        .triggers
        .iter()
        .filter(|(name, trigger)| trigger.starts == own && schedules.get(*name).is_none_or(|schedule| schedule != OFF));
    let trigger = |(name, trigger): (&String, &Trigger)| TriggerView {
        cause: Trigger { schedule: schedules.get(name).cloned(), ..trigger.clone() }.cause(),
        next: due.iter().find(|(id, trigger, _)| *id == plugin.id && trigger == name).map(|(.., at)| *at),
    };
    let description = agent.map(|agent| agent.description.as_str()).filter(|text| !text.is_empty());
    AgentView {
        name,
        plugin: plugin.name().to_owned(),
        description: description.unwrap_or(manifest.description_in(cx.actor.language)).to_owned(),
        agents: manifest.flows.get(own).map(|flow| flow.agents.clone()).unwrap_or_default(),
        model: plugin.aliases().remove(own),
        owner: plugin.owner_of(own).map(str::to_owned),
        risk: agent.and_then(|agent| agent.risk),
        triggers: triggers.map(trigger).collect(),
    }
}
