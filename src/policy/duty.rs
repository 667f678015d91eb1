use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Selectors, Traits};
use crate::base::Phrase;
use crate::phrase;

/// Two sets of functions that one agent should not hold together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Duty {
    pub one: Selectors,
    pub other: Selectors,
    pub mark: Mark,
    pub reason: String,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mark {
    /// The review warns.
    Flag,
    /// The install or grant is refused.
    Refuse,
}

impl Duty {
    /// Two different functions among `held` that make such a pair.
    pub fn pair_in<'a>(&self, held: &'a [(String, Traits)]) -> Option<[&'a str; 2]> {
        let within = |side: &Selectors| -> Vec<&str> {
            held.iter()
                .filter(|(name, traits)| side.includes(name, *traits))
                .take(2)
                .map(|(name, _)| name.as_str())
                .collect()
        };
        let others = within(&self.other);
        within(&self.one).into_iter().find_map(|one| Some([one, *others.iter().find(|other| **other != one)?]))
    }

    pub fn sentence(&self) -> Phrase {
        phrase!(
            duty_sentence,
            mark = self.mark.label(),
            one = self.one.label(),
            other = self.other.label(),
            reason = &self.reason
        )
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        (&self.one, &self.other) == (&other.one, &other.other) && self.mark >= other.mark
    }
}

impl Mark {
    pub fn label(self) -> Phrase {
        match self {
            Self::Flag => phrase!(mark_flag),
            Self::Refuse => phrase!(decision_refuse),
        }
    }
}
