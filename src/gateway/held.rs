//! A call that waits for a person. It shares its id with its record, which has the arguments.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::{Id, Identified, Phrase};
use crate::ops::pending::{Body, Pending, State};
use crate::ops::request::SignOff;
use crate::ops::{Actor, Permission, PersonId};
use crate::phrase;

/// Where a held call's id leads in the console.
pub const PATH: &str = "/dashboard/approvals/calls/{name}";

pub type CallId = Id<Held>;

#[derive(Serialize, Deserialize)]
pub struct Held {
    /// Of the function, its plugin's version and its definition.
    pub(super) function_mark: String,
    /// Of those, the arguments, and who may answer. An approval is for this and nothing else.
    pub(super) mark: String,
    pub(super) needs_approver: bool,
    /// Who made the key or started the job, if anyone did.
    pub(super) person: Option<PersonId>,
    pub(super) answer: Option<SignOff>,
    /// How often its approval was used on a call that did not get done.
    pub(super) rounds: u8,
    /// Why it did not reach its plugin the last time that its approval was used.
    pub(super) setback: Option<Phrase>,
}

impl Held {
    /// An agent's job waits for longer than a client would come back.
    pub(super) const LIFETIME_FOR_AGENTS: Duration = Duration::from_secs(3 * 24 * 3600);

    /// What the caller is told of an answer that was no.
    pub(super) fn denial(&self) -> Option<Phrase> {
        let SignOff { who, note, .. } = self.answer.as_ref()?;
        Some(
            note.as_ref().map_or(phrase!(reason_denied, who = who), |note| {
                phrase!(reason_denied_because, who = who, note = note)
            }),
        )
    }
}

impl Pending<Held> {
    /// Why it has not reached its plugin although it was approved.
    pub(super) fn setback(&self) -> Option<&Phrase> {
        self.body.setback.as_ref().filter(|_| self.state != State::Used)
    }
}

impl Identified for Held {
    const PREFIX: &str = "call";
}

impl Body for Held {
    const LIFETIME: Duration = Duration::from_hours(1);
    const IS_PERSONAL: bool = false;
}

/// Whether the actor may see and answer the calls of this person's keys and jobs.
pub(super) fn oversees(actor: &Actor, person: Option<&PersonId>) -> bool {
    person == Some(&actor.person) || actor.permissions.contains(&Permission::CallsApprove)
}
