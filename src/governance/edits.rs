//! The ways to change the policy. A stricter change applies at once. A looser one needs a `reason`, and
//! with four eyes on it waits for a second admin.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::{Edit, require_base};
use crate::base::{Error, Result};
use crate::ops::Context;
use crate::phrase;
use crate::plugins::Setup;
use crate::policy::{Duty, Mode, Policy, Preset, Rule, Traits, Version};

macro_rules! edits_policy {
    ($($operation:ty: $name:literal),+ $(,)?) => {$(
        impl $crate::ops::Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: $crate::ops::Access = $crate::ops::Access::Permission($crate::ops::Permission::GovernanceWrite);
            const REACH: $crate::ops::Reach<Self> = $crate::ops::Reach::request();

            type Output = $crate::governance::Saved;
        }
    )+};
}

pub(crate) use edits_policy;

edits_policy! {
    SetPolicy: "policy.set",
    SaveRule: "policy.rule.save",
    RemoveRule: "policy.rule.remove",
    MoveRule: "policy.rule.move",
    SetMode: "policy.rule.mode",
    AddPreset: "policy.preset.add",
    RestorePolicy: "policy.restore",
    LabelFunction: "function.label",
    AddDuty: "policy.duty.add",
    RemoveDuty: "policy.duty.remove",
}

/// Replaces the rules. A looser policy needs a `reason`, and with four eyes on a second admin.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPolicy {
    /// The first that matches decides.
    pub rules: Vec<Rule>,
    /// Replaces the labels too.
    pub labels: Option<BTreeMap<String, Traits>>,
    /// Replaces the duty rules too.
    pub duties: Option<Vec<Duty>>,
    /// The version that you edited. If there is a newer one, nothing changes.
    pub base: Option<i64>,
}

impl Edit for SetPolicy {
    async fn edit(&self, _: &mut Context, setup: &Setup, policy: &mut Policy) -> Result<()> {
        require_base(self.base, setup)?;
        policy.rules.clone_from(&self.rules);
        self.labels.iter().for_each(|labels| policy.labels.clone_from(labels));
        self.duties.iter().for_each(|duties| policy.duties.clone_from(duties));
        Ok(())
    }
}

/// Adds a rule before all others, or replaces one.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveRule {
    pub rule: Rule,
    /// Of the rule to replace, counted from 1.
    pub number: Option<usize>,
    /// The version that the number is from.
    pub base: Option<i64>,
}

impl Edit for SaveRule {
    async fn edit(&self, _: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        match self.number {
            Some(number) => {
                let old = numbered(policy, number)?;
                // A switch's names are not checked, so one with other names is an ordinary rule.
                *old = Rule { switch: self.rule.switch && old.functions == self.rule.functions, ..self.rule.clone() };
            }
            None => policy.rules.insert(0, self.rule.clone()),
        }
        Ok(())
    }

    fn base(&mut self) -> Option<&mut Option<i64>> {
        self.number.map(|_| &mut self.base)
    }
}

/// Removes a rule.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveRule {
    /// Counted from 1.
    pub number: usize,
    /// The version that the number is from.
    pub base: Option<i64>,
}

impl Edit for RemoveRule {
    async fn edit(&self, _: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        numbered(policy, self.number)?;
        policy.rules.remove(self.number - 1);
        Ok(())
    }

    fn base(&mut self) -> Option<&mut Option<i64>> {
        Some(&mut self.base)
    }
}

/// Gives a rule another place in the order.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveRule {
    /// Counted from 1.
    pub number: usize,
    /// Its new number.
    pub to: usize,
    /// The version that the numbers are from.
    pub base: Option<i64>,
}

impl Edit for MoveRule {
    async fn edit(&self, _: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        [self.number, self.to].into_iter().try_for_each(|number| numbered(policy, number).map(drop))?;
        let rule = policy.rules.remove(self.number - 1);
        policy.rules.insert(self.to - 1, rule);
        Ok(())
    }

    fn base(&mut self) -> Option<&mut Option<i64>> {
        Some(&mut self.base)
    }
}

/// Turns a shadow rule on, or puts a rule into shadow.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetMode {
    /// Counted from 1.
    pub number: usize,
    pub mode: Mode,
    /// The version that the number is from.
    pub base: Option<i64>,
}

impl Edit for SetMode {
    async fn edit(&self, _: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        numbered(policy, self.number).map(|rule| rule.mode = self.mode)
    }

    fn base(&mut self) -> Option<&mut Option<i64>> {
        Some(&mut self.base)
    }
}

/// Adds a ready-made rule, before the first that is looser.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddPreset {
    pub preset: Preset,
}

impl Edit for AddPreset {
    async fn edit(&self, cx: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        policy.rules.retain(|rule| rule.preset != Some(self.preset));
        let rule = self.preset.rule(cx.actor.language);
        // As late as it can be, since asking before a rule that refuses would loosen that one.
        let position = policy.rules.iter().position(|other| other.effect < rule.effect).unwrap_or(policy.rules.len());
        policy.rules.insert(position, rule);
        Ok(())
    }
}

/// Makes an earlier version of the policy the newest.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RestorePolicy {
    pub version: i64,
}

impl Edit for RestorePolicy {
    async fn edit(&self, cx: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        let earlier = Version::policy(&mut cx.conn, &cx.actor.workspace, self.version).await?;
        *policy = earlier.ok_or_else(|| Error::not_found(phrase!(error_no_version)))?;
        Ok(())
    }
}

/// Says what a function does, in place of what its plugin declares.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LabelFunction {
    /// Such as `desk.post`.
    pub function: String,
    /// Leave it out to go back to what the plugin declares.
    pub label: Option<Traits>,
}

impl Edit for LabelFunction {
    async fn edit(&self, _: &mut Context, setup: &Setup, policy: &mut Policy) -> Result<()> {
        if policy.labels.remove(self.function.trim()).is_none() || self.label.is_some() {
            let name = &setup.function(&self.function)?.function.name;
            policy.labels.extend(self.label.map(|label| (name.clone(), label)));
        }
        Ok(())
    }
}

/// Names two sets of functions that one agent should not hold together.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddDuty {
    pub duty: Duty,
}

impl Edit for AddDuty {
    async fn edit(&self, _: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        policy.duties.push(self.duty.clone());
        Ok(())
    }
}

/// Removes a duty rule.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveDuty {
    /// Counted from 1.
    pub number: usize,
    /// The version that the number is from.
    pub base: Option<i64>,
}

impl Edit for RemoveDuty {
    async fn edit(&self, _: &mut Context, _: &Setup, policy: &mut Policy) -> Result<()> {
        let position = self.number.checked_sub(1).filter(|position| *position < policy.duties.len());
        policy.duties.remove(position.ok_or_else(|| Error::not_found(phrase!(error_no_rule, number = self.number)))?);
        Ok(())
    }

    fn base(&mut self) -> Option<&mut Option<i64>> {
        Some(&mut self.base)
    }
}

pub(super) fn numbered(policy: &mut Policy, number: usize) -> Result<&mut Rule> {
    let rule = number.checked_sub(1).and_then(|position| policy.rules.get_mut(position));
    rule.ok_or_else(|| Error::not_found(phrase!(error_no_rule, number = number)))
}
