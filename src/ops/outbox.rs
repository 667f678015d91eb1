//! What happens in a workspace that someone may want to be told of. It is stored with its cause, and
//! `notify` takes it from there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Context, WorkspaceId};
use crate::base::{Id, Identified, Phrase, Result, Timestamp};
use crate::phrase;
use crate::queue;

#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    pub id: Id<Event>,
    pub workspace: WorkspaceId,
    pub at: Timestamp,
    /// A test has none.
    pub kind: Option<EventKind>,
    /// It holds nothing that a job read or wrote.
    pub text: Phrase,
    /// Of its page in the console.
    pub path: String,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EventKind {
    /// A call or a change waits for a person.
    Approval,
    /// A budget is 80% spent, or all.
    Budget,
    Finding,
    JobFailed,
    JobDone,
}

impl Identified for Event {
    const PREFIX: &str = "event";
}

impl EventKind {
    pub fn label(self) -> Phrase {
        match self {
            Self::Approval => phrase!(event_approval),
            Self::Budget => phrase!(event_budget),
            Self::Finding => phrase!(event_finding),
            Self::JobFailed => phrase!(event_job_failed),
            Self::JobDone => phrase!(event_job_done),
        }
    }
}

impl Event {
    pub fn new(cx: &Context, kind: Option<EventKind>, text: Phrase, path: String) -> Self {
        Self { id: Id::generate(), workspace: cx.actor.workspace.clone(), at: cx.now(), kind, text, path }
    }

    pub async fn post(cx: &mut Context, kind: EventKind, text: Phrase, path: String) -> Result<()> {
        let event = Self::new(cx, Some(kind), text, path);
        queue::enqueue(&mut cx.conn, event.at, &event).await
    }
}
