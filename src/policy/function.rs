//! What the policy knows of a function.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::Rule;
use crate::base::Phrase;
use crate::phrase;

#[derive(Clone, Debug)]
pub struct Function {
    /// Such as `desk.post`.
    pub name: String,
    /// By its manifest, else by its MCP annotations.
    pub declared: Traits,
    pub doubt: Option<Doubt>,
    /// Its plugin's suggested policy.
    pub suggested: Arc<[Rule]>,
}

/// Why a function asks for now, whatever would allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// Its server now describes it differently from what was accepted.
    Changed,
    SwitchPending,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    #[serde(rename = "type")]
    pub kind: FunctionType,
    pub sends_out: bool,
    pub private_data: bool,
    pub outside_input: bool,
    pub requires_approval: bool,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FunctionType {
    Read,
    Write,
    Destructive,
    #[default]
    Unknown,
}

/// What a rule can name instead of functions.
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
pub enum Group {
    Read,
    Write,
    #[strum(to_string = "sends_out", serialize = "sends-out")]
    SendsOut,
    Destructive,
    Unknown,
    PrivateData,
    OutsideInput,
}

/// The parts of a function's full name. A tool's own name may hold dots, and one with none names no plugin.
pub fn plugin_and_tool(name: &str) -> (&str, &str) {
    name.split_once('.').unwrap_or(("", name))
}

impl Function {
    pub fn plugin(&self) -> &str {
        plugin_and_tool(&self.name).0
    }

    /// A label takes the place of what it declares, but cannot take `requires_approval` away.
    pub(super) fn labelled(&self, label: Option<&Traits>) -> Traits {
        label.map_or(self.declared, |label| Traits {
            requires_approval: label.requires_approval || self.declared.requires_approval,
            ..*label
        })
    }

    pub fn tool(&self) -> &str {
        plugin_and_tool(&self.name).1
    }
}

impl Traits {
    /// The one group that it is listed under: the most consequential that it is in.
    pub fn group(self) -> Group {
        match self.kind {
            FunctionType::Read | FunctionType::Write if self.sends_out => Group::SendsOut,
            kind => kind.into(),
        }
    }

    /// Whether it has gone from Read to Write, from Write to Destructive, or newly sends out.
    pub fn outweighs(self, before: Self) -> bool {
        self.weight() > before.weight() || (self.sends_out && !before.sends_out)
    }

    /// What neither outweighs.
    pub fn heavier(self, other: Self) -> Self {
        let sends_out = self.sends_out || other.sends_out;
        Self { sends_out, ..if other.weight() > self.weight() { other } else { self } }
    }

    fn weight(self) -> u8 {
        match self.kind {
            FunctionType::Read => 0,
            FunctionType::Write => 1,
            FunctionType::Destructive | FunctionType::Unknown => 2,
        }
    }

    pub fn is_in(self, group: Group) -> bool {
        match group {
            Group::SendsOut => self.sends_out,
            Group::PrivateData => self.private_data,
            Group::OutsideInput => self.outside_input,
            _ => group == self.kind.into(),
        }
    }

    /// Every group that it is in, in words.
    pub fn label(self) -> Phrase {
        let groups = Group::VARIANTS.iter().filter(|group| self.is_in(**group)).map(|group| group.label());
        Phrase::list(groups.chain(self.requires_approval.then(|| phrase!(always_asks))))
    }
}

impl From<FunctionType> for Group {
    fn from(kind: FunctionType) -> Self {
        match kind {
            FunctionType::Read => Self::Read,
            FunctionType::Write => Self::Write,
            FunctionType::Destructive => Self::Destructive,
            FunctionType::Unknown => Self::Unknown,
        }
    }
}

impl Group {
    /// A function is in exactly one such group.
    pub(super) fn is_type(self) -> bool {
        matches!(self, Self::Read | Self::Write | Self::Destructive | Self::Unknown)
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Read => phrase!(group_read),
            Self::Write => phrase!(group_write),
            Self::SendsOut => phrase!(group_sends_out),
            Self::Destructive => phrase!(group_destructive),
            Self::Unknown => phrase!(group_unknown),
            Self::PrivateData => phrase!(group_private_data),
            Self::OutsideInput => phrase!(group_outside_input),
        }
    }
}
