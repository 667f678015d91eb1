//! A plugin's agents, and what starts them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Manifest, require, require_name};
use crate::base::{Phrase, Timestamp, closest};
use crate::models::Alias;
use crate::phrase;
use crate::plugins::next_after;
use crate::policy::{Selector, Selectors};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    #[serde(default)]
    pub description: String,
    pub prompt: String,
    /// A model alias. By default, `default`.
    pub model: Option<String>,
    /// What it may call: this plugin's tools by their own names, and functions under `grants.uses` by
    /// their full ones. By default, all of both.
    pub functions: Option<Vec<String>>,
    /// The team that answers for it.
    pub owner: Option<String>,
    pub risk: Option<Risk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    Low,
    Medium,
    High,
}

/// Agents in sequence.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Flow {
    pub agents: Vec<String>,
}

/// Starts an agent or a flow. It has one of `event`, `schedule` and `channel`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub starts: String,
    pub event: Option<String>,
    /// In cron's five fields, in UTC.
    pub schedule: Option<String>,
    /// Such as `#support`: a mention there starts it.
    pub channel: Option<String>,
}

impl Agent {
    pub fn alias(&self) -> &str {
        self.model.as_deref().unwrap_or(Alias::DEFAULT)
    }
}

impl Trigger {
    /// What comes with an event or a mention was written by someone else.
    pub fn brings_outside_input(&self) -> bool {
        self.schedule.is_none()
    }

    pub fn cause(&self) -> Phrase {
        match (&self.event, &self.channel) {
            (Some(event), _) => phrase!(trigger_event, event = event),
            (_, Some(channel)) => phrase!(trigger_channel, channel = channel),
            _ => phrase!(trigger_schedule, schedule = self.schedule.clone().unwrap_or_default()),
        }
    }
}

pub fn check_schedule(schedule: &str) -> Result<(), Phrase> {
    require(schedule.split_whitespace().count() == 5 && next_after(schedule, Timestamp(0)).is_some(), || {
        phrase!(error_schedule, schedule = format!("{schedule:.100}"))
    })
}

impl Manifest {
    /// The functions that an agent asks for, by their full names.
    pub fn functions_of(&self, agent: &Agent) -> Selectors {
        let in_full = |name: &String| match self.is_foreign(name) || name.starts_with(&format!("{}.", self.name)) {
            true => Selector::from(name.as_str()),
            false => format!("{}.{name}", self.name).as_str().into(),
        };
        agent.functions.as_ref().map_or("*".into(), |functions| functions.iter().map(in_full).collect())
    }

    /// The names of its agents and flows.
    pub fn startable(&self) -> impl Iterator<Item = &str> {
        self.agents.keys().chain(self.flows.keys()).map(String::as_str)
    }

    /// The triggers that start an agent, by itself or in a flow.
    pub fn triggers_of<'a>(&'a self, agent: &'a str) -> impl Iterator<Item = &'a Trigger> {
        let is_in = move |flow: &Flow| flow.agents.iter().any(|step| step == agent);
        self.triggers.values().filter(move |one| one.starts == agent || self.flows.get(&one.starts).is_some_and(is_in))
    }

    fn is_foreign(&self, function: &str) -> bool {
        self.grants.uses.iter().any(|used| Selector::from(used.as_str()).includes(function, Default::default()))
    }

    /// The tools of its own that its agents name one by one.
    pub(in crate::plugins) fn tools_of_agents(&self) -> impl Iterator<Item = &str> {
        let named = self.agents.values().flat_map(|agent| agent.functions.iter().flatten());
        let own = named.filter(|name| !name.contains(['*', '?']) && !self.is_foreign(name));
        own.map(|name| name.strip_prefix(&format!("{}.", self.name)).unwrap_or(name))
    }

    pub(super) fn check_agents(&self) -> Result<(), Phrase> {
        self.agents
            .keys()
            .chain(self.flows.keys())
            .chain(self.triggers.keys())
            .try_for_each(|name| require_name(name))?;
        for agent in self.agents.values() {
            require(Alias::is_name(agent.alias()), || phrase!(error_alias, name = format!("{:.100}", agent.alias())))?;
        }
        let agents = || self.agents.keys().map(String::as_str);
        for (name, flow) in &self.flows {
            require(!flow.agents.is_empty() && !self.agents.contains_key(name), || {
                phrase!(manifest_flow, name = name)
            })?;
            flow.agents
                .iter()
                .try_for_each(|step| require(self.agents.contains_key(step), || closest(step, agents())))?;
        }
        for (name, Trigger { starts, event, schedule, channel }) in &self.triggers {
            require([event, schedule, channel].into_iter().flatten().count() == 1, || {
                phrase!(manifest_trigger, name = name)
            })?;
            require(self.startable().any(|known| known == starts), || closest(starts, self.startable()))?;
            schedule.as_deref().map(check_schedule).transpose()?;
        }
        Ok(())
    }
}
