//! What a plugin may do: the decision on each function, from the engine that decides live calls.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Combination, DutyPair};
use crate::base::{Error, Phrase, Result, closest};
use crate::ops::{Access, Context, Operation, Permission, Read};
use crate::phrase;
use crate::plugins::{Hook, Imported, Installed, Offered, Setup};
use crate::policy::{
    Comparison, Decision, Doubt, Effect, Engine, Exceptions, Function, Group, Policy, Rule, Switch, Traits,
};

const MAX_DESCRIPTION_CHARACTERS: usize = 300;

#[derive(Clone, Serialize, JsonSchema)]
pub struct MayDo {
    pub functions: Vec<ShownFunction>,
    /// Other plugins' functions that its agents ask for. Their switches are for those agents alone.
    pub granted: Vec<ShownFunction>,
    /// The switches on whole groups.
    pub groups: BTreeMap<Group, Effect>,
    /// The servers whose functions show once a runner lists them. Until then their calls ask.
    pub unlisted: Vec<String>,
    /// The plugin's own rules, if they are for functions that cannot be shown yet.
    pub suggested: Vec<Phrase>,
    pub hooks: Vec<Hook>,
    pub imported: Option<Imported>,
    pub has_agents: bool,
    /// No flag does not mean that an agent is safe.
    pub combinations: Vec<Combination>,
    pub duties: Vec<DutyPair>,
    /// Of the policy with the switches to the one without, if there are any.
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct ShownFunction {
    pub name: String,
    pub description: String,
    pub group: Group,
    pub traits: Traits,
    /// With no switch moved.
    pub default: Effect,
    /// Its own switch, if that was moved.
    pub switch: Option<Effect>,
    /// For a call that no narrower rule picks out.
    pub decision: Decision,
    pub exceptions: Exceptions,
    /// What the plugin suggests that a judge be asked. There is no judge yet, so a person is.
    pub question: Option<String>,
    pub is_new: bool,
    /// Whether this update took a looser choice back.
    pub was_reset: bool,
}

/// A plugin under a policy with some switches moved.
pub(super) struct Outlook<'a> {
    pub(super) setup: &'a Setup,
    pub(super) installed: &'a Installed,
    base: &'a Policy,
    pub(super) policy: Cow<'a, Policy>,
    pub(super) engine: Cow<'a, Engine>,
    /// Stands for all of its agents.
    agents: String,
    /// Other plugins' functions that it asks for.
    pub(super) foreign: Vec<Arc<Offered>>,
    groups: BTreeMap<Group, Effect>,
    /// Each function that is switched, and whether by a switch of its own.
    chosen: BTreeMap<String, (Effect, bool)>,
}

impl<'a> Outlook<'a> {
    /// A function's own switch comes before its group's.
    pub(super) fn of(
        setup: &'a Setup,
        installed: &'a Installed,
        base: &'a Policy,
        typed: &BTreeMap<String, Effect>,
        reason: &str,
    ) -> Result<Self> {
        let (name, asked) = (installed.plugin.name(), &installed.plugin.manifest.grants.uses);
        let (foreign, agents) = (setup.named_by(asked), installed.plugin.agents());
        let traits = |function: &Function| base.traits(function);
        let (mut groups, mut moved) = (BTreeMap::new(), BTreeMap::new());
        for (key, effect) in typed.iter().map(|(key, effect)| (key.trim(), *effect)) {
            let invalid = |problem| Error::invalid("policy", problem);
            if let Ok(group) = key.parse::<Group>() {
                if installed.plugin.unlisted().next().is_some() {
                    return Err(invalid(phrase!(error_group_unlisted, group = key)));
                }
                groups.insert(group, effect);
                continue;
            }
            let own = key.strip_prefix(name).and_then(|rest| rest.strip_prefix('.'));
            let offered = foreign.iter().find(|one| one.function.name == key).cloned();
            let offered = offered
                .or_else(|| installed.reading(own.unwrap_or(key), ""))
                .or_else(|| installed.tool(own.unwrap_or(key)).filter(|one| one.is_listed || own.is_some()));
            let known = installed.functions.values().chain(&foreign).map(|one| one.function.name.as_str());
            let offered = offered.ok_or_else(|| invalid(closest(key, known)))?;
            if traits(&offered.function).requires_approval {
                return Err(invalid(phrase!(error_no_switch, function = &offered.function.name)));
            }
            moved.insert(offered.function.name.clone(), (offered, effect, true));
        }
        let unswitched = LazyCell::new(|| setup.ruling.engine_for(base));
        for offered in installed
            .switchable()
            .take_while(|_| !groups.is_empty())
            .filter(|one| !traits(&one.function).requires_approval)
        {
            let traits = traits(&offered.function);
            // A group that it is not listed under, such as Sends out for a destructive one, can only tighten it.
            let is_stricter = |effect: Effect| effect > unswitched.plan(&offered.function).usual(None).0.effect;
            let by_trait = groups.iter().filter(|(group, effect)| {
                [Group::SendsOut, Group::PrivateData, Group::OutsideInput].contains(group)
                    && traits.is_in(**group)
                    && is_stricter(**effect)
            });
            if let Some(effect) =
                groups.get(&traits.group()).into_iter().chain(by_trait.map(|(_, effect)| effect)).max()
            {
                moved.entry(offered.function.name.clone()).or_insert_with(|| (Arc::clone(&offered), *effect, false));
            }
        }

        let switches = moved.values().map(|(offered, effect, _)| Switch {
            function: &offered.function,
            effect: *effect,
            agents: (offered.function.plugin() != name).then_some(agents.as_str()),
        });
        let mut policy = Cow::Borrowed(base);
        if !moved.is_empty() {
            policy.to_mut().switch(&switches.collect::<Vec<_>>(), reason);
        }
        let engine = setup.ruling.engine_for(&policy);
        let chosen = moved.into_iter().map(|(name, (_, effect, is_own))| (name, (effect, is_own))).collect();
        Ok(Self { setup, installed, base, engine, policy, agents, foreign, groups, chosen })
    }

    /// The functions that are switched.
    pub(super) fn switched(&self) -> impl Iterator<Item = &String> {
        self.chosen.keys()
    }

    /// Those that must ask until the switches are applied, or they would be looser than was chosen.
    pub(super) fn tightened(&self) -> BTreeSet<String> {
        self.chosen.iter().filter(|(_, (effect, _))| *effect > Effect::Allow).map(|(name, _)| name.clone()).collect()
    }

    /// The function as it is once the switches are applied, for this plugin and its agents.
    pub(super) fn settled(&self, function: &Function) -> Function {
        let is_pending =
            self.installed.plugin.awaited.contains(&function.name) && !self.chosen.contains_key(&function.name);
        let others = function
            .doubt
            .filter(|doubt| *doubt == Doubt::Changed || function.plugin() != self.installed.plugin.name());
        Function { doubt: others.or(is_pending.then_some(Doubt::SwitchPending)), ..function.clone() }
    }

    pub(super) fn may_do(&self, was_reset: &BTreeSet<String>) -> MayDo {
        let (plugin, before) = (&self.installed.plugin, LazyCell::new(|| self.setup.ruling.engine_for(self.base)));
        let shown = |offered: &Arc<Offered>, agents: Option<&str>| {
            let (function, chosen) = (self.settled(&offered.function), self.chosen.get(&offered.function.name));
            let plan = self.engine.plan(&function);
            let (decision, exceptions) = plan.usual(agents);
            let mut suggestions = function.suggested.iter().zip(&plugin.manifest.policy).filter(|_| agents.is_none());
            let question =
                suggestions.find(|(rule, one)| one.question.is_some() && rule.covers(&function.name, plan.traits));
            ShownFunction {
                description: format!("{:.MAX_DESCRIPTION_CHARACTERS$}", offered.description()),
                group: plan.traits.group(),
                traits: plan.traits,
                default: chosen.map_or(decision.effect, |_| before.plan(&offered.function).usual(agents).0.effect),
                switch: chosen.filter(|(_, is_own)| *is_own).map(|(effect, _)| *effect),
                decision: decision.clone(),
                exceptions: exceptions.into(),
                question: question.and_then(|(_, one)| one.question.clone()),
                is_new: agents.is_none() && plugin.new_tools.contains(function.tool()),
                was_reset: was_reset.contains(&function.name),
                name: function.name,
            }
        };
        // Most plugins have no resources or prompts, so those show only where something restricts or switches them.
        let is_notable =
            |one: &ShownFunction| one.decision.effect != Effect::Allow || self.chosen.contains_key(&one.name);
        let readings = self.installed.readings().map(|offered| shown(&offered, None)).filter(is_notable);
        MayDo {
            functions: self.installed.functions.values().map(|offered| shown(offered, None)).chain(readings).collect(),
            granted: self.foreign.iter().map(|offered| shown(offered, Some(&self.agents))).collect(),
            groups: self.groups.clone(),
            unlisted: plugin.unlisted().map(str::to_owned).collect(),
            suggested: self
                .installed
                .suggested
                .iter()
                .filter(|_| plugin.unlisted().next().is_some())
                .map(Rule::sentence)
                .collect(),
            hooks: plugin.manifest.hooks.clone(),
            imported: plugin.manifest.imported.clone(),
            has_agents: !plugin.manifest.agents.is_empty(),
            combinations: self.combinations(),
            duties: self.duties(),
            comparison: (!self.chosen.is_empty())
                .then(|| self.setup.compare(self.base, &self.policy, Some(self.installed))),
        }
    }
}

/// Shows what an installed plugin may do, and how that would be with some switches moved.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewPlugin {
    pub plugin: String,
    /// Switches, by function or by group.
    #[serde(default)]
    pub policy: BTreeMap<String, Effect>,
    /// Switches to Ask each sending function of these agents that is allowed.
    #[serde(default)]
    pub close: Vec<String>,
}

impl Operation for ReviewPlugin {
    const NAME: &str = "plugin.review";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = MayDo;
}

impl Read for ReviewPlugin {
    async fn read(mut self, cx: &mut Context) -> Result<MayDo> {
        let (setup, reason) = (Setup::of(cx).await?, phrase!(reason_your_switch).say(cx.actor.language));
        let (installed, policy) = (setup.plugin(&self.plugin)?, &setup.ruling.policy);
        if !self.close.is_empty() {
            Outlook::of(&setup, installed, policy, &self.policy, "")?.close(&self.close, &mut self.policy);
        }
        Ok(Outlook::of(&setup, installed, policy, &self.policy, &reason)?.may_do(&BTreeSet::new()))
    }
}
