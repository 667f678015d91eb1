//! What one agent holds together.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::may_do::Outlook;
use crate::base::{Error, Phrase, Result};
use crate::phrase;
use crate::plugins::{Agent, Installed, Offered, Setup};
use crate::policy::{Effect, Mark, Traits};

/// An agent that can be told by an outsider to send private data out, with nobody being asked.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Combination {
    pub agent: String,
    /// The functions and grants behind each of the first two.
    pub private_data: Vec<Phrase>,
    pub outside_input: Vec<Phrase>,
    /// Its sending functions that are allowed. Switching these to Ask closes it.
    pub senders: Vec<String>,
}

/// Two functions that a duty rule keeps apart, and an agent that would hold both.
#[derive(Clone, Serialize, JsonSchema)]
pub struct DutyPair {
    /// Of the rule, counted from 1.
    pub number: usize,
    pub mark: Mark,
    pub text: Phrase,
}

/// What an installed plugin's own agents hold under the policy in force. A rule or a function may be younger than the install.
pub fn held_together(setup: &Setup, installed: &Installed) -> Result<(Vec<Combination>, Vec<DutyPair>)> {
    if installed.plugin.manifest.agents.is_empty() {
        return Ok(Default::default());
    }
    let outlook = Outlook::of(setup, installed, &setup.ruling.policy, &BTreeMap::new(), "")?;
    Ok((outlook.combinations(), outlook.duties_among([installed])))
}

impl Outlook<'_> {
    pub(super) fn combinations(&self) -> Vec<Combination> {
        let plugin = &self.installed.plugin;
        let combination = |(name, agent): (&String, &Agent)| {
            let id = format!("agent:{}.{name}", plugin.name());
            let held = self.held(self.installed, agent);
            let plans: Vec<_> =
                held.iter().map(|one| (&one.function.name, self.engine.plan(&self.settled(&one.function)))).collect();
            let with = |has: fn(Traits) -> bool| {
                plans.iter().filter(move |(_, plan)| has(plan.traits)).map(|(function, _)| Phrase::verbatim(function))
            };
            let read = |read: &String| phrase!(combination_read, name = read);
            // What another agent wrote may be an outsider's words.
            let (reads, written) = (
                plugin.grants.reads.iter().map(read),
                plugin.grants.reads.iter().filter(|one| one.contains(':')).map(read),
            );
            let starts =
                plugin.manifest.triggers_of(name).filter(|one| one.brings_outside_input()).map(|one| one.cause());
            let senders =
                plans.iter().filter(|(_, plan)| plan.traits.sends_out && plan.loosest(Some(&id)) == Effect::Allow);
            let combination = Combination {
                agent: name.clone(),
                private_data: with(|traits| traits.private_data).chain(reads).collect(),
                outside_input: with(|traits| traits.outside_input).chain(starts).chain(written).collect(),
                senders: senders.map(|(function, _)| (*function).clone()).collect(),
            };
            let Combination { private_data, outside_input, senders, .. } = &combination;
            (!private_data.is_empty() && !outside_input.is_empty() && !senders.is_empty()).then_some(combination)
        };
        plugin.manifest.agents.iter().filter_map(combination).collect()
    }

    /// Adds the switches that close the combinations of these agents.
    pub(super) fn close(&self, agents: &[String], switches: &mut BTreeMap<String, Effect>) {
        let closed = self.combinations().into_iter().filter(|combination| agents.contains(&combination.agent));
        switches.extend(closed.flat_map(|combination| combination.senders).map(|sender| (sender, Effect::Ask)));
    }

    /// Its own agents' pairs, and those that its functions would complete for other plugins' agents.
    pub(super) fn duties(&self) -> Vec<DutyPair> {
        let own = self.installed.plugin.name();
        let others = self.setup.plugins.values().map(Arc::as_ref).filter(|other| other.plugin.name() != own);
        self.duties_among([self.installed].into_iter().chain(others))
    }

    fn duties_among<'i>(&self, plugins: impl IntoIterator<Item = &'i Installed>) -> Vec<DutyPair> {
        let (own, mut pairs) = (self.installed.plugin.name(), Vec::new());
        for installed in plugins.into_iter().take_while(|_| !self.policy.duties.is_empty()) {
            for (name, agent) in &installed.plugin.manifest.agents {
                let held = self.held(installed, agent);
                let is_concerned =
                    installed.plugin.name() == own || held.iter().any(|one| one.function.plugin() == own);
                let held: Vec<_> =
                    held.iter().map(|one| (one.function.name.clone(), self.policy.traits(&one.function))).collect();
                for (duty, number) in self.policy.duties.iter().zip(1..).filter(|_| is_concerned) {
                    pairs.extend(duty.pair_in(&held).map(|[one, other]| DutyPair {
                        number,
                        mark: duty.mark,
                        text: phrase!(
                            duty_held,
                            agent = format!("{}.{name}", installed.plugin.name()),
                            one = one,
                            other = other,
                            number = number,
                            reason = &duty.reason
                        ),
                    }));
                }
            }
        }
        pairs
    }

    /// Answers the pairs that only warn.
    pub(super) fn require_duties_kept(&self) -> Result<Vec<DutyPair>> {
        let pairs = self.duties();
        match pairs.iter().find(|pair| pair.mark == Mark::Refuse) {
            Some(refused) => Err(Error::conflict(phrase!(error_duty, pair = refused.text.clone()))),
            None => Ok(pairs),
        }
    }

    /// The functions that an agent of `owner` could call, with this plugin in place of any of its name.
    fn held(&self, owner: &Installed, agent: &Agent) -> Vec<Arc<Offered>> {
        let (own, uses) = (self.installed.plugin.name(), &owner.plugin.grants.uses);
        let elsewhere = self.setup.named_by(uses).into_iter().filter(|one| one.function.plugin() != own);
        let here = self.installed.named_by(uses.iter().map(String::as_str));
        let named = agent.functions.iter().flatten().filter(|name| !name.contains(['*', '?', '.']));
        let unlisted = named.filter_map(|name| owner.tool(name)).filter(|one| !one.is_listed);
        let wanted = owner.plugin.manifest.functions_of(agent);
        let all = owner.functions.values().cloned().chain(unlisted).chain(elsewhere).chain(here);
        all.filter(|one| wanted.includes(&one.function.name, Traits::default())).collect()
    }
}
