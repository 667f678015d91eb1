//! A change request: calls that wait for someone who may review them.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::audit::Record;
use super::outbox::{Event, EventKind};
use super::pending::{Body, Pending, State};
use super::{Context, Delta, JobId, PlanNotes, Proposal, Scrutiny, Via, WorkspaceId};
use crate::base::{Error, Id, Identified, Phrase, Result, Timestamp};
use crate::db::{Conn, sql};
use crate::phrase;

/// Where a request's id leads in the console.
pub const PATH: &str = "/dashboard/approvals/{name}";
const MAX_WAITING_PER_REQUESTER: usize = 20;

pub type ChangeId = Id<Request>;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub kind: RequestKind,
    pub requester: String,
    pub via: Via,
    pub reason: Option<String>,
    pub filed_at: Timestamp,
    /// As they were filed; once it is approved, as they were approved.
    pub calls: Vec<Proposal>,
    pub plan: Option<PlanNotes>,
    pub decision: Option<SignOff>,
    /// One for each call that has been applied so far.
    pub outcomes: Vec<CallOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequestKind {
    /// An agent wants to change an app.
    AppChange,
    /// A person wants to loosen something.
    Loosening,
    /// An install waits for its hosts to be approved.
    Install,
    /// Setup that the assistant has planned.
    AssistantPlan,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SignOff {
    pub who: String,
    pub at: Timestamp,
    pub note: Option<String>,
    /// Whether the requester approved it themself.
    pub self_approved: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum CallOutcome {
    Applied { job: Option<JobId> },
    Refused { reason: Phrase },
}

impl Identified for Request {
    const PREFIX: &str = "cr";
}

impl Body for Request {
    const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
    const IS_PERSONAL: bool = false;
}

impl Request {
    /// Whoever asks again for what they are already waiting for gets the same request.
    pub(super) async fn file(cx: &mut Context, calls: Vec<Proposal>, plan: Option<PlanNotes>) -> Result<ChangeId> {
        let requester = cx.actor.identity().to_owned();
        let waiting = Pending::<Self>::waiting(cx, Some(&requester)).await?;
        let is_same = |other: &Self| {
            other.calls.len() == calls.len()
                && other.calls.iter().zip(&calls).all(|(one, other)| one.is_same_change(other))
        };
        let count = waiting.len();
        if let Some(mut same) =
            waiting.into_iter().find(|request| is_same(&request.body) && request.body.plan.is_some() == plan.is_some())
        {
            // A reason that was forgotten can be given later. One that a reviewer may have read stays.
            if same.body.reason.is_none() && cx.reason.is_some() {
                same.body.0.reason.clone_from(&cx.reason);
                same.save_body(cx).await?;
            }
            return Ok(same.id);
        }
        if count >= MAX_WAITING_PER_REQUESTER {
            return Err(Error::conflict(phrase!(error_too_many_requests, limit = MAX_WAITING_PER_REQUESTER)));
        }
        let request = Self {
            kind: match calls.first().and_then(|call| call.delta.scrutiny) {
                _ if plan.is_some() => RequestKind::AssistantPlan,
                None => RequestKind::AppChange,
                Some(Scrutiny::NewHosts) => RequestKind::Install,
                Some(_) => RequestKind::Loosening,
            },
            requester: cx.actor.signature(),
            via: if plan.is_some() { Via::Assistant } else { cx.actor.via },
            reason: cx.reason.clone(),
            filed_at: cx.now(),
            calls,
            plan,
            decision: None,
            outcomes: Vec::new(),
        };
        let id = Pending::store(cx, &requester, &request).await?;
        cx.change = Some(id.clone());
        let record = Record::of(cx, "change.file", Delta::new(phrase!(change_file_request, title = request.title())));
        record.append(&mut cx.conn, &cx.actor.workspace).await?;
        let text = phrase!(notice_change, title = request.title(), who = &request.requester);
        Event::post(cx, EventKind::Approval, text, PATH.replace("{name}", id.as_str())).await.map(|()| id)
    }

    /// Withdraws the waiting requests and calls of keys that were revoked and of people who are gone. An agent's job
    /// withdraws its own.
    pub async fn withdraw_orphaned(conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
        let query = sql!(
            "UPDATE pending SET state = $1 WHERE workspace_id = $2 AND addressee IS NULL AND state = $3 AND list NOT IN
                 (SELECT id FROM credentials WHERE key_workspace = $2
                  UNION SELECT person_id FROM members WHERE workspace_id = $2)
                 AND list NOT LIKE 'job-%'",
            State::Withdrawn,
            workspace,
            State::Waiting,
        );
        query.execute(conn).await.map(drop)
    }

    pub fn title(&self) -> Phrase {
        match self.calls.as_slice() {
            [only] => only.delta.title.clone(),
            calls => phrase!(request_of_several, count = calls.len()),
        }
    }
}
