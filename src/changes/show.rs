use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{all_waiting, find, own, page};
use crate::base::{Phrase, Result, Timestamp};
use crate::ops::pending::{Pending, State};
use crate::ops::request::{CallOutcome, Request, RequestKind, SignOff};
use crate::ops::{
    Access, ChangeId, Context, Credentials, Delta, List, Operation, Permission, PlanNotes, Proposal, Read, Reviewers,
    Via,
};
use crate::{phrase, vault};

#[derive(Clone, Serialize, JsonSchema)]
pub struct ChangeView {
    pub id: ChangeId,
    pub kind: RequestKind,
    pub state: ChangeState,
    pub title: Phrase,
    pub requester: String,
    /// Whether you filed it.
    pub is_own: bool,
    /// Whether it waits, and you or a key of yours filed it.
    pub may_withdraw: bool,
    /// Whether it must be approved by someone other than who filed it.
    pub needs_second_admin: bool,
    pub via: Via,
    pub reason: Option<String>,
    pub calls: Vec<CallView>,
    pub plan: Option<PlanNotes>,
    /// Covers the calls as they are shown here. Approving needs it.
    pub digest: String,
    /// Whether the calls would now do something other than when they were filed.
    pub has_moved: bool,
    pub filed_at: Timestamp,
    pub expires_at: Timestamp,
    pub decision: Option<SignOff>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeState {
    Waiting,
    /// Approved, and some calls have no outcome yet.
    Applying,
    Approved,
    Rejected,
    Withdrawn,
    Expired,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct CallView {
    pub op: String,
    pub input: serde_json::Value,
    pub delta: Delta,
    /// What the approver needs for it.
    pub permission: Option<Permission>,
    /// Why it could not be applied as things are now.
    pub obstacle: Option<Phrase>,
    pub outcome: Option<CallOutcome>,
}

impl ChangeView {
    /// What the approver must tick, if any call cannot be undone.
    pub fn tick_box(&self) -> Option<Phrase> {
        let mut boxes =
            self.calls.iter().filter(|call| call.obstacle.is_none()).filter_map(|call| call.delta.tick_box.clone());
        let first = boxes.next()?;
        Some(if boxes.next().is_some() { phrase!(tick_several) } else { first })
    }

    /// A waiting request is previewed anew, so that it shows what approving it would do now.
    pub(super) async fn of(cx: &mut Context, stored: &Pending<Request>) -> Result<Self> {
        let (request, mut calls) = (&*stored.body, Vec::new());
        let deltas = match stored.state {
            State::Waiting => current(cx, request).await?,
            _ => request.calls.iter().map(|filed| Ok(filed.delta.clone())).collect(),
        };
        for (index, (filed, current)) in request.calls.iter().zip(deltas).enumerate() {
            calls.push(CallView {
                op: filed.op.clone(),
                input: filed.input.clone(),
                permission: match cx.platform.registry.find(&filed.op)?.access {
                    Access::Permission(permission) => Some(permission),
                    Access::Oneself | Access::ServerAdmin => None,
                },
                obstacle: current.clone().err(),
                delta: current.unwrap_or_else(|_| filed.delta.clone()),
                outcome: request.outcomes.get(index).cloned(),
            });
        }
        let mut needs_second_admin = false;
        for scrutiny in calls.iter().flat_map(|call| call.delta.scrutiny).filter(|_| stored.state == State::Waiting) {
            needs_second_admin |= scrutiny.needs_second(&Reviewers::of(&mut cx.conn, &cx.actor.workspace).await?);
        }
        let shown: Vec<_> = calls.iter().map(|call| (&call.op, &call.input, &call.delta, &call.obstacle)).collect();
        Ok(Self {
            id: stored.id.clone(),
            kind: request.kind,
            state: state(stored),
            title: request.title(),
            requester: request.requester.clone(),
            is_own: stored.list == cx.actor.identity(),
            may_withdraw: stored.state == State::Waiting && own(cx).await?.contains(&stored.list),
            needs_second_admin,
            via: request.via,
            reason: request.reason.clone(),
            digest: vault::digest(serde_json::to_vec(&(&stored.id, shown))?),
            has_moved: calls.iter().zip(&request.calls).any(|(call, filed)| call.delta != filed.delta),
            calls,
            plan: request.plan.clone(),
            filed_at: request.filed_at,
            expires_at: stored.expires_at,
            decision: request.decision.clone(),
        })
    }
}

/// Each call's delta as things are now, or why it has none.
async fn current(cx: &mut Context, request: &Request) -> Result<Vec<Result<Delta, Phrase>>> {
    let own_reason = std::mem::replace(&mut cx.reason, request.reason.clone());
    let proposed =
        Proposal::in_order(cx, request.calls.iter().map(|call| (call.op.clone(), call.input.clone())).collect()).await;
    cx.reason = own_reason;
    let target_id = |delta: &Delta| delta.target.as_ref().map(|target| target.id.clone());
    let compared = |(now, filed): (Result<Proposal>, &Proposal)| match now {
        Ok(now) if target_id(&now.delta) != target_id(&filed.delta) => Err(phrase!(error_target_replaced)),
        now => now.map(|now| now.delta).map_err(|error| error.phrase),
    };
    Ok(proposed?.into_iter().zip(&request.calls).map(compared).collect())
}

fn state(stored: &Pending<Request>) -> ChangeState {
    match stored.state {
        State::Waiting => ChangeState::Waiting,
        State::Confirmed if stored.body.outcomes.len() < stored.body.calls.len() => ChangeState::Applying,
        State::Confirmed | State::Used => ChangeState::Approved,
        State::Declined => ChangeState::Rejected,
        State::Withdrawn => ChangeState::Withdrawn,
        State::Expired => ChangeState::Expired,
    }
}

/// Shows a change request: each call with before and after, and once it is approved, its outcome.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowChange {
    /// Its id, which begins with `cr-`.
    pub change: ChangeId,
}

impl Operation for ShowChange {
    const NAME: &str = "change.show";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = ChangeView;
}

impl Read for ShowChange {
    async fn read(self, cx: &mut Context) -> Result<ChangeView> {
        let stored = find(cx, &self.change).await?;
        ChangeView::of(cx, &stored).await
    }
}

/// Lists change requests, newest first: your own and your keys', or with `changes.review`, everyone's.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListChanges {
    /// True for only those that wait, all in one page.
    pub waiting: Option<bool>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListChanges {
    const NAME: &str = "change.list";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = List<ChangeView>;
}

impl Read for ListChanges {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let stored = match self.waiting {
            Some(true) => List::whole(all_waiting(cx).await?),
            _ => page(cx, self.cursor.as_deref()).await?,
        };
        let mut items = Vec::new();
        for request in &stored.items {
            items.push(ChangeView::of(cx, request).await?);
        }
        Ok(List { items, next: stored.next })
    }
}

/// Counts the change requests that wait, of those that you can see.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CountChanges {}

#[derive(Serialize, JsonSchema)]
pub struct Count {
    pub waiting: usize,
}

impl Operation for CountChanges {
    const NAME: &str = "change.count";
    const ACCESS: Access = Access::Oneself;

    type Output = Count;
}

impl Read for CountChanges {
    async fn read(self, cx: &mut Context) -> Result<Count> {
        Ok(Count { waiting: all_waiting(cx).await?.len() })
    }
}
