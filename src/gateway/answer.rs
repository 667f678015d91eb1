//! Seeing, approving and denying held calls.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::allowance::Allowance;
use super::held::Held;
use super::held::oversees;
use super::{CallId, Recorded};
use crate::base::{Error, Phrase, Result, Timestamp, note};
use crate::changes::Count;
use crate::jobs::DUE;
use crate::mcp::Object;
use crate::ops::pending::{Body, Pending, State};
use crate::ops::request::SignOff;
use crate::ops::{
    Access, Actor, Context, Credentials, Delta, JobId, List, Nothing, Operation, Outcome, Permission, Read, Write,
};
use crate::phrase;
use crate::policy::Caller;

/// How long the same call gets the same denial, before it may ask again.
const DENIAL_LASTS: Duration = Duration::from_secs(5 * 60);

#[derive(Clone, Serialize, JsonSchema)]
pub struct HeldCall {
    pub id: CallId,
    pub state: HeldState,
    pub function: String,
    pub arguments: Object,
    pub caller: Caller,
    pub job: JobId,
    /// Why it asks.
    pub reason: Phrase,
    /// Whether answering needs `calls.approve`. If not, whoever made the key may answer too.
    pub needs_approver: bool,
    pub at: Timestamp,
    pub expires_at: Timestamp,
    pub answer: Option<SignOff>,
    /// Why it has not reached its plugin although it was approved.
    pub setback: Option<Phrase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HeldState {
    Waiting,
    /// It runs when the caller comes back.
    Approved,
    Used,
    Denied,
    /// Its key was revoked, or the policy decided it anew.
    Withdrawn,
    Expired,
}

impl HeldState {
    pub(super) fn of(hold: &Pending<Held>, now: Timestamp) -> Self {
        match hold.state {
            State::Waiting => Self::Waiting,
            State::Confirmed if hold.expires_at > now => Self::Approved,
            State::Confirmed | State::Expired => Self::Expired,
            State::Used => Self::Used,
            State::Declined => Self::Denied,
            State::Withdrawn => Self::Withdrawn,
        }
    }
}

impl HeldCall {
    async fn of(cx: &mut Context, hold: &Pending<Held>) -> Result<Self> {
        let record = Recorded::find(&mut cx.conn, &cx.actor.workspace, &hold.id).await?.ok_or_else(absent)?;
        let facts = record.facts(&cx.platform.vault)?;
        Ok(Self {
            id: record.id,
            state: HeldState::of(hold, cx.now()),
            function: record.function,
            arguments: facts.arguments.into_owned(),
            caller: facts.caller.into_owned(),
            job: record.job,
            reason: record.verdict.0.decision.reason,
            needs_approver: hold.body.needs_approver,
            at: record.at,
            expires_at: hold.expires_at,
            answer: hold.body.answer.clone(),
            setback: hold.setback().cloned(),
        })
    }
}

/// Lists the held calls that you may see: your own keys' and jobs', and with `calls.approve` everyone's.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListCalls {
    /// True for all of them, newest first. By default those that wait, oldest first.
    pub all: Option<bool>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListCalls {
    const NAME: &str = "call.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<HeldCall>;
}

impl Read for ListCalls {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let holds = match self.all {
            Some(true) => Pending::page(cx, None, self.cursor.as_deref()).await?,
            _ => {
                let mut waiting = waiting(cx).await?;
                // So that a new call does not push another under a finger that is about to click.
                waiting.reverse();
                waiting.retain(|hold| self.cursor.as_deref().is_none_or(|cursor| hold.id.as_str() > cursor));
                List::page(waiting, |hold| hold.id.to_string())
            }
        };
        let mut items = Vec::new();
        for hold in &holds.items {
            if is_visible(hold, &cx.actor) {
                items.push(HeldCall::of(cx, hold).await?);
            }
        }
        Ok(List { items, next: holds.next })
    }
}

/// Counts the held calls that wait, of those that you can see.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CountCalls {}

impl Operation for CountCalls {
    const NAME: &str = "call.count";
    const ACCESS: Access = Access::Oneself;

    type Output = Count;
}

impl Read for CountCalls {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Ok(Self::Output { waiting: waiting(cx).await?.len() })
    }
}

/// Shows a held call with its arguments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowCall {
    /// Its id, which begins with `call-`.
    pub call: CallId,
}

impl Operation for ShowCall {
    const NAME: &str = "call.show";
    const ACCESS: Access = Access::Oneself;

    type Output = HeldCall;
}

impl Read for ShowCall {
    async fn read(self, cx: &mut Context) -> Result<HeldCall> {
        let hold = find(cx, &self.call).await?;
        HeldCall::of(cx, &hold).await
    }
}

/// Approves a held call. It runs once, for that caller and with those arguments, unless the policy refuses it by then.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApproveCall {
    pub call: CallId,
    /// Also lets that caller use the function for an hour. Only where no rule asks.
    pub for_an_hour: Option<bool>,
}

impl Operation for ApproveCall {
    const NAME: &str = "call.approve";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Write for ApproveCall {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let call = ShowCall { call: self.call.clone() }.read(cx).await?;
        if call.needs_approver {
            cx.actor.require(Access::Permission(Permission::CallsApprove))?;
        }
        let title = match self.for_an_hour {
            Some(true) if call.needs_approver => return Err(Error::conflict(phrase!(error_allowance))),
            Some(true) => phrase!(change_call_allow, function = &call.function),
            _ => phrase!(change_call_approve, function = &call.function),
        };
        Ok(about(title, &call))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let hold = find(cx, &self.call).await?;
        if self.for_an_hour == Some(true) {
            let HeldCall { function, caller, .. } = HeldCall::of(cx, &hold).await?;
            let allowance = Allowance {
                function,
                function_mark: hold.body.function_mark.clone(),
                caller: caller.to_string(),
                person: hold.body.person.clone(),
                who: cx.actor.signature(),
            };
            Pending::store(cx, &hold.list, &allowance).await?;
        }
        answer(cx, hold, State::Confirmed, None, Held::LIFETIME).await
    }
}

/// Denies a held call. The caller is told your reason.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DenyCall {
    pub call: CallId,
    pub reason: Option<String>,
}

impl Operation for DenyCall {
    const NAME: &str = "call.deny";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for DenyCall {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let call = ShowCall { call: self.call.clone() }.read(cx).await?;
        Ok(about(phrase!(change_call_deny, function = &call.function), &call))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let hold = find(cx, &self.call).await?;
        answer(cx, hold, State::Declined, note("reason", self.reason.as_deref())?, DENIAL_LASTS).await
    }
}

/// The arguments stay out of the audit trail.
fn about(title: Phrase, call: &HeldCall) -> Delta {
    let caller = Phrase::verbatim(&call.caller.to_string());
    let delta = Delta::new(title).change(phrase!(field_caller), None, caller);
    delta.change(phrase!(field_job), None, Phrase::verbatim(call.job.as_str()))
}

async fn answer(
    cx: &mut Context,
    mut hold: Pending<Held>,
    state: State,
    note: Option<String>,
    lasts: Duration,
) -> Result<Outcome<Nothing>> {
    hold.require_waiting()?;
    let self_approved = state == State::Confirmed && hold.body.person.as_ref() == Some(&cx.actor.person);
    hold.body.0.answer = Some(SignOff { who: cx.actor.signature(), at: cx.now(), note, self_approved });
    hold.save_body(cx).await?;
    cx.conn.announce(DUE);
    hold.move_on(cx, state, cx.now() + lasts).await.map(|()| Outcome::done(Nothing {}))
}

async fn waiting(cx: &mut Context) -> Result<Vec<Pending<Held>>> {
    let mut holds = Pending::waiting(cx, None).await?;
    holds.retain(|hold| is_visible(hold, &cx.actor));
    Ok(holds)
}

async fn find(cx: &mut Context, id: &CallId) -> Result<Pending<Held>> {
    Pending::find(cx, id).await?.filter(|hold| is_visible(hold, &cx.actor)).ok_or_else(absent)
}

fn is_visible(hold: &Pending<Held>, actor: &Actor) -> bool {
    oversees(actor, hold.body.person.as_ref())
}

fn absent() -> Error {
    Error::not_found(phrase!(error_no_call))
}
