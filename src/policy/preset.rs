use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Effect, Origin, Rule};
use crate::base::{Language, Phrase};
use crate::phrase;

/// A rule that many workspaces want.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Preset {
    AskDestructive,
    AskSendingOut,
    AskSendingAfterPrivateData,
    AskUnattendedChanges,
    RefuseUnknown,
}

impl Preset {
    pub fn label(self) -> Phrase {
        match self {
            Self::AskDestructive => phrase!(preset_ask_destructive),
            Self::AskSendingOut => phrase!(preset_ask_sending_out),
            Self::AskSendingAfterPrivateData => phrase!(preset_ask_sending_after_private_data),
            Self::AskUnattendedChanges => phrase!(preset_ask_unattended_changes),
            Self::RefuseUnknown => phrase!(preset_refuse_unknown),
        }
    }

    pub fn rule(self, language: Language) -> Rule {
        let rule = |functions: &str, effect| Rule {
            preset: Some(self),
            ..Rule::new(functions.into(), effect, self.label().say(language))
        };
        match self {
            Self::AskDestructive => rule("destructive", Effect::Ask),
            Self::AskSendingOut => rule("sends_out", Effect::Ask),
            Self::AskSendingAfterPrivateData => {
                Rule { after: Some("private_data".into()), ..rule("sends_out", Effect::Ask) }
            }
            Self::AskUnattendedChanges => Rule {
                origin: vec![Origin::Schedule, Origin::Event, Origin::Mention],
                ..rule("write, destructive, unknown, sends_out", Effect::Ask)
            },
            Self::RefuseUnknown => rule("unknown", Effect::Refuse),
        }
    }
}
