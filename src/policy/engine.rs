//! Deciding. A rule is compiled when it first covers a function, and the rules are narrowed once for each function.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::condition::{Condition, Flaw, Scope};
use super::selectors::begin_differently;
use super::{Call, Doubt, Effect, Function, FunctionType, Mode, Policy, Rule, Traits};
use crate::base::Phrase;
use crate::phrase;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub effect: Effect,
    pub reason: Phrase,
    pub basis: Basis,
}

/// What a decision rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The workspace's rule of this number, counted from 1.
    Rule(usize),
    /// The plugin's suggested policy.
    Suggested,
    /// What the function says of itself.
    Declared,
    RequiresApproval,
    /// Its definition is not the one that was accepted.
    Changed,
    /// A switch was chosen for it and has not been applied yet.
    SwitchPending,
    Hook,
    /// The agent was not granted it.
    Grant,
    Quota,
}

/// What narrower rules decide, for people to read. A thousand rules can cover each of thousands of functions.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Exceptions {
    /// Up to five, the loosest first.
    pub loosest: Vec<Decision>,
    /// How many are left out.
    pub more: usize,
}

impl From<Vec<&Decision>> for Exceptions {
    fn from(mut all: Vec<&Decision>) -> Self {
        const SHOWN: usize = 5;
        all.sort_by_key(|decision| decision.effect);
        Self { more: all.len().saturating_sub(SHOWN), loosest: all.into_iter().take(SHOWN).cloned().collect() }
    }
}

#[derive(Clone)]
pub struct Engine {
    rules: Vec<(Rule, OnceLock<Arc<Compiled>>)>,
    /// Their positions, by the plugins that they name. Those that may be for any are under the empty name.
    by_plugin: HashMap<Arc<str>, Vec<usize>>,
    labels: BTreeMap<String, Traits>,
}

/// All that can decide a call of one function.
pub struct Plan {
    function: String,
    /// With the workspace's label applied.
    pub traits: Traits,
    pub(super) rules: Vec<Arc<Compiled>>,
    pub(super) fallback: Decision,
    /// What the function gets instead of anything looser.
    pub(super) floor: Option<Decision>,
}

pub(super) struct Compiled {
    pub(super) rule: Rule,
    /// In the workspace's rules, or in the suggested ones.
    pub(super) position: usize,
    pub(super) decision: Decision,
    caller: Option<WildMatch>,
    condition: Option<Result<Arc<Condition>, Flaw>>,
}

impl Decision {
    pub fn switch_pending() -> Self {
        Self { effect: Effect::Ask, reason: phrase!(reason_switch_pending), basis: Basis::SwitchPending }
    }

    /// Whether only someone with `calls.approve` may answer it.
    pub fn needs_approver(&self) -> bool {
        self.effect == Effect::Ask && self.basis != Basis::Declared
    }

    /// Orders decisions from loose to strict.
    pub fn strictness(&self) -> (Effect, bool) {
        (self.effect, self.needs_approver())
    }
}

impl Rule {
    /// That of its decision, as a rule of the workspace.
    pub(super) fn strictness(&self) -> (Effect, bool) {
        (self.effect, self.effect == Effect::Ask)
    }
}

impl Engine {
    pub fn new(policy: &Policy) -> Self {
        let mut by_plugin = HashMap::<_, Vec<_>>::with_capacity(policy.rules.len());
        for (position, rule) in policy.rules.iter().enumerate() {
            for plugin in rule.functions.plugins() {
                by_plugin.entry(Arc::clone(plugin)).or_default().push(position);
            }
        }
        let rules = policy.rules.iter().map(|rule| (rule.clone(), OnceLock::new())).collect();
        Self { rules, by_plugin, labels: policy.labels.clone() }
    }

    /// Parses the conditions now, which takes a second or two for a thousand new ones, so that no call waits for that.
    pub fn warm_up(&self) {
        self.rules.iter().flat_map(|(rule, _)| &rule.condition).for_each(|text| drop(Condition::parse(text)));
    }

    pub fn plan(&self, function: &Function) -> Plan {
        let label = self.labels.get(&function.name);
        let traits = function.labelled(label);
        let candidates = [function.plugin(), ""].into_iter().filter_map(|plugin| self.by_plugin.get(plugin)).flatten();
        let compiled = |&position: &usize| {
            let (rule, compiled) = self.rules.get(position).filter(|(rule, _)| rule.covers(&function.name, traits))?;
            let compile = || Compiled::new(rule, position, Basis::Rule(position + 1), Phrase::verbatim(&rule.reason));
            Some(Arc::clone(compiled.get_or_init(compile)))
        };
        let mut own: Vec<_> = candidates.filter_map(compiled).collect();
        own.sort_by_key(|compiled| compiled.position);
        let suggested =
            function.suggested.iter().enumerate().filter(|(_, rule)| rule.covers(&function.name, traits)).map(
                |(position, rule)| {
                    let reason = phrase!(reason_suggested, plugin = function.plugin(), reason = &rule.reason);
                    Compiled::new(rule, position, Basis::Suggested, reason)
                },
            );
        let ask = |basis, reason| Decision { effect: Effect::Ask, reason, basis };
        let floor = match function.doubt {
            Some(Doubt::Changed) => Some(ask(Basis::Changed, phrase!(reason_changed))),
            _ if traits.requires_approval => Some(ask(Basis::RequiresApproval, phrase!(reason_requires_approval))),
            Some(Doubt::SwitchPending) => Some(Decision::switch_pending()),
            None => None,
        };
        Plan {
            function: function.name.clone(),
            traits,
            rules: own.into_iter().chain(suggested).collect(),
            fallback: declared(traits, label.is_some()),
            floor,
        }
    }
}

impl Plan {
    /// The decision, and that of a shadow rule which would have come first.
    pub fn decide(&self, call: Call) -> (&Decision, Option<&Decision>) {
        let scope = &mut Scope::new(&self.function, self.traits, call);
        let (position, decision) = self.in_force(call, scope);
        (decision, self.first(Mode::Shadow, position, call, scope).map(|(_, shadow)| shadow))
    }

    /// The decisions of two plans for one function with one label. What they share is evaluated once.
    pub fn decide_both<'a>(plans: &'a [Self; 2], call: Call) -> [&'a Decision; 2] {
        let scope = &mut Scope::new(&plans[0].function, plans[0].traits, call);
        plans.each_ref().map(|plan| plan.in_force(call, scope).1)
    }

    fn in_force<'a: 's, 's>(&'a self, call: Call, scope: &mut Scope<'s>) -> (usize, &'a Decision) {
        self.first(Mode::On, usize::MAX, call, scope).unwrap_or((usize::MAX, self.floored(&self.fallback)))
    }

    /// The position and decision of the first rule in this mode that matches.
    fn first<'a: 's, 's>(
        &'a self,
        mode: Mode,
        before: usize,
        call: Call,
        scope: &mut Scope<'s>,
    ) -> Option<(usize, &'a Decision)> {
        scope.begin_decision();
        let mut rules = self.rules.iter().take(before).enumerate();
        let (position, compiled) = rules.find(|(_, one)| one.rule.mode == mode && one.matches(call, scope))?;
        Some((position, self.floored(&compiled.decision)))
    }

    /// The decision for a call that no narrower rule picks out, and those narrower rules that come first.
    /// With `agent`, that is for the agents with this id or pattern.
    pub fn usual(&self, agent: Option<&str>) -> (&Decision, Vec<&Decision>) {
        let mut exceptions = Vec::new();
        for (compiled, is_certain) in self.possible(agent) {
            if is_certain {
                return (self.floored(&compiled.decision), exceptions);
            }
            exceptions.push(self.floored(&compiled.decision));
        }
        (self.floored(&self.fallback), exceptions)
    }

    /// The loosest that any such call could get.
    pub fn loosest(&self, agent: Option<&str>) -> Effect {
        let (usual, exceptions) = self.usual(agent);
        exceptions.into_iter().fold(usual.effect, |loosest, exception| loosest.min(exception.effect))
    }

    /// The rules that are on and can match, each with whether it always does.
    pub(super) fn possible(&self, agent: Option<&str>) -> impl Iterator<Item = (&Compiled, bool)> {
        self.rules.iter().filter(|compiled| compiled.rule.mode == Mode::On).filter_map(move |compiled| {
            let Rule { caller, origin, after, condition, .. } = &compiled.rule;
            let is_for_caller =
                compiled.caller.as_ref().is_none_or(|own| agent.is_some_and(|agent| own.matches(agent)));
            // One that names a person can be for an agent that they start.
            let is_for_others = agent.zip(caller.as_deref()).is_some_and(|(agent, caller)| {
                !caller.contains('@') && begin_differently(agent.chars(), caller.chars())
            });
            (!is_for_others)
                .then(|| (&**compiled, is_for_caller && origin.is_empty() && after.is_none() && condition.is_none()))
        })
    }

    pub(super) fn floored<'a>(&'a self, decision: &'a Decision) -> &'a Decision {
        self.floor.as_ref().filter(|floor| floor.strictness() > decision.strictness()).unwrap_or(decision)
    }
}

impl Compiled {
    fn new(rule: &Rule, position: usize, basis: Basis, reason: Phrase) -> Arc<Self> {
        Arc::new(Self {
            rule: rule.clone(),
            position,
            decision: Decision { effect: rule.effect, reason, basis },
            caller: rule.caller.as_deref().map(WildMatch::new),
            condition: rule.condition.as_deref().map(Condition::parse),
        })
    }

    fn matches<'s>(&'s self, call: Call, scope: &mut Scope<'s>) -> bool {
        let Rule { origin, after, effect, .. } = &self.rule;
        let is_caller = |caller: &WildMatch| caller.matches(&call.caller.id) || caller.matches(&call.caller.person);
        self.caller.as_ref().is_none_or(is_caller)
            && (origin.is_empty() || origin.contains(&call.origin))
            && after.as_ref().is_none_or(|after| call.history.iter().any(|(name, was)| after.includes(name, *was)))
            && self.condition.as_ref().is_none_or(|condition| {
                // An error never widens access.
                let answer = condition.as_ref().ok().and_then(|condition| scope.evaluate(condition));
                answer.unwrap_or(*effect != Effect::Allow)
            })
    }
}

fn declared(traits: Traits, is_labelled: bool) -> Decision {
    let (effect, reason) = match (traits.kind, traits.sends_out) {
        (FunctionType::Unknown, _) => (Effect::Ask, phrase!(reason_unknown)),
        (FunctionType::Destructive, _) => (Effect::Ask, phrase!(reason_destructive)),
        (_, true) => (Effect::Ask, phrase!(reason_sends_out)),
        (FunctionType::Write, false) => (Effect::Ask, phrase!(reason_writes)),
        (FunctionType::Read, false) => (Effect::Allow, phrase!(reason_read_only)),
    };
    let reason = if is_labelled { phrase!(reason_labelled, label = traits.label()) } else { reason };
    Decision { effect, reason, basis: Basis::Declared }
}
