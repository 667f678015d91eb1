use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Scrutiny;
use crate::base::Phrase;

/// What a write changes, as data. Cards and the audit trail are drawn from it, never from the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Delta {
    /// Such as "Restart Radicale".
    pub title: Phrase,
    pub target: Option<Target>,
    /// What will happen, in a sentence or two.
    pub effect: Option<Phrase>,
    pub changes: Vec<Change>,
    /// The label of the button that does it.
    pub button: Option<Phrase>,
    /// What the person must tick, if this cannot be undone.
    pub tick_box: Option<Phrase>,
    /// Present if it loosens something.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scrutiny: Option<Scrutiny>,
    #[serde(skip)]
    pub(super) trail: Trail,
}

/// Whose audit trail records a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Trail {
    #[default]
    Workspace,
    Personal,
    None,
}

/// The very thing that changes, which another of the same name is not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub field: Phrase,
    pub before: Option<Phrase>,
    pub after: Option<Phrase>,
}

impl Delta {
    pub fn new(title: Phrase) -> Self {
        Self {
            title,
            target: None,
            effect: None,
            changes: Vec::new(),
            button: None,
            tick_box: None,
            scrutiny: None,
            trail: Trail::Workspace,
        }
    }

    /// For what stays out of every audit trail: a person's conversations, and the end of their account.
    pub fn private() -> Self {
        Self { trail: Trail::None, ..Self::new(Phrase::verbatim("")) }
    }

    /// For a change to the person's own account, which is no business of the team they are in.
    pub fn personal(self) -> Self {
        Self { trail: Trail::Personal, ..self }
    }

    /// A target that was shown without an id did not exist then.
    pub(super) fn is_as(&self, shown: &Self) -> bool {
        match (&self.target, &shown.target) {
            (Some(now), Some(then)) if then.id.is_empty() && now.name == then.name => {
                self.clone().on(then.clone()) == *shown
            }
            _ => self == shown,
        }
    }

    pub fn on(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn asking(self, effect: Phrase, button: Phrase) -> Self {
        Self { effect: Some(effect), button: Some(button), ..self }
    }

    pub fn irreversible(self, tick_box: impl Into<Option<Phrase>>) -> Self {
        Self { tick_box: tick_box.into(), ..self }
    }

    pub fn under(self, scrutiny: impl Into<Option<Scrutiny>>) -> Self {
        Self { scrutiny: scrutiny.into(), ..self }
    }

    /// Adds a field, unless it stays the same.
    pub fn change(
        mut self,
        field: Phrase,
        before: impl Into<Option<Phrase>>,
        after: impl Into<Option<Phrase>>,
    ) -> Self {
        let (before, after) = (before.into(), after.into());
        if before != after {
            self.changes.push(Change { field, before, after });
        }
        self
    }
}
