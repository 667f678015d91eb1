//! What the policy knows of one call.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::{Display, EnumString, VariantArray};

use super::Traits;
use crate::base::{Phrase, Timestamp};
use crate::phrase;

/// The functions that a job has called so far, with what each was then known to do.
pub type History = BTreeMap<String, Traits>;

#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub arguments: &'a Map<String, Value>,
    pub caller: &'a Caller,
    pub origin: Origin,
    pub job: &'a str,
    pub history: &'a History,
    pub at: Timestamp,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Caller {
    pub kind: CallerKind,
    /// A key's id, or `agent:` and an agent's full name.
    pub id: String,
    /// Chosen by whoever made the key, so no ground for trust.
    pub name: String,
    /// The email address of who made the key or started the job. Empty if nobody did.
    pub person: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CallerKind {
    Key,
    Agent,
}

/// What started a job.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Origin {
    Person,
    ApiKey,
    Schedule,
    Event,
    Mention,
}

impl std::fmt::Display for Caller {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.person.is_empty() { write!(f, "{}", self.name) } else { write!(f, "{} ({})", self.name, self.person) }
    }
}

impl Origin {
    pub fn label(self) -> Phrase {
        match self {
            Self::Person => phrase!(origin_person),
            Self::ApiKey => phrase!(origin_api_key),
            Self::Schedule => phrase!(origin_schedule),
            Self::Event => phrase!(origin_event),
            Self::Mention => phrase!(origin_mention),
        }
    }
}
