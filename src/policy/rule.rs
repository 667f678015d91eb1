//! A policy as people write it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Duty, Function, Origin, Preset, Selector, Selectors, Traits};
use crate::base::Phrase;
use crate::db::text_column;
use crate::phrase;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// The first that matches decides.
    pub rules: Vec<Rule>,
    /// What functions do, by their names, in place of what they declare.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, Traits>,
    /// Pairs of functions that one agent should not hold together.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub duties: Vec<Duty>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Names such as `desk.post`, patterns such as `desk.*`, or groups: read, write, sends_out, destructive, unknown.
    pub functions: Selectors,
    /// Only for this caller: a key's id, a person's email address, or `agent:plugin.agent`. `*` stands for any text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caller: Option<String>,
    /// Only in jobs that one of these started.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub origin: Vec<Origin>,
    /// Only once the job has called one of these. The groups private_data and outside_input work here too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Selectors>,
    /// Only if this CEL expression is true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    pub effect: Effect,
    /// What the caller is told.
    pub reason: String,
    #[serde(default)]
    pub mode: Mode,
    /// The preset that it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// Whether it holds function switches, which a later switch of the same function replaces.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub switch: bool,
}

/// From loose to strict.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Effect {
    Allow,
    Ask,
    Refuse,
}

text_column!(Effect);

/// A rule in shadow decides nothing; what it would have decided is recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    #[default]
    On,
    Shadow,
}

impl Policy {
    pub fn traits(&self, function: &Function) -> Traits {
        function.labelled(self.labels.get(&function.name))
    }
}

impl Rule {
    pub fn new(functions: Selectors, effect: Effect, reason: String) -> Self {
        Self {
            functions,
            caller: None,
            origin: Vec::new(),
            after: None,
            condition: None,
            effect,
            reason,
            mode: Mode::On,
            preset: None,
            switch: false,
        }
    }

    /// Allowing a group allows only what is listed under it, so `read` never lets data out.
    pub fn covers(&self, function: &str, traits: Traits) -> bool {
        self.functions.names(function)
            || self.functions.wide().any(|selector| match selector {
                Selector::Group(group) if self.effect == Effect::Allow => traits.group() == *group,
                _ => selector.includes(function, traits),
            })
    }

    /// Whether it matches every call of the functions that it covers.
    pub fn is_unconditional(&self) -> bool {
        self.caller.is_none() && self.origin.is_empty() && self.after.is_none() && self.condition.is_none()
    }

    /// Which calls it is for, in words.
    pub fn scope(&self) -> Phrase {
        let origins = Phrase::list(self.origin.iter().map(|origin| origin.label()));
        let clauses = [
            Some(self.functions.label()),
            self.caller.as_ref().map(|caller| phrase!(rule_caller, caller = caller)),
            (!self.origin.is_empty()).then(|| phrase!(rule_origin, origins = origins)),
            self.after.as_ref().map(|after| phrase!(rule_after, functions = after.label())),
        ];
        Phrase::list(clauses.into_iter().flatten())
    }

    /// All of it, in words.
    pub fn sentence(&self) -> Phrase {
        let clauses = [
            Some(phrase!(rule_sentence, effect = self.effect.label(), scope = self.scope())),
            self.condition.as_ref().map(|condition| phrase!(rule_condition, condition = condition)),
            Some(phrase!(rule_reason, reason = &self.reason)),
            (self.mode == Mode::Shadow).then(|| phrase!(rule_in_shadow)),
        ];
        Phrase::list(clauses.into_iter().flatten())
    }
}

impl Effect {
    pub fn label(self) -> Phrase {
        match self {
            Self::Allow => phrase!(decision_allow),
            Self::Ask => phrase!(decision_ask),
            Self::Refuse => phrase!(decision_refuse),
        }
    }
}
