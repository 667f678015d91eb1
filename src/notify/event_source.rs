use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::Phrase;
use crate::ops::Named;
use crate::phrase;

/// Someone who may send events.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct EventSource {
    pub name: String,
    /// The only types that it may send. Without any, all.
    pub events: Vec<String>,
    /// Where it posts them.
    pub url: String,
}

impl EventSource {
    /// With which it signs.
    pub const SECRET: &str = "secret";
}

impl Named for EventSource {
    const KIND: &str = "event_source";

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        let events =
            if self.events.is_empty() { phrase!(all_events) } else { Phrase::verbatim(&self.events.join(", ")) };
        vec![(phrase!(field_events), Some(events))]
    }
}
