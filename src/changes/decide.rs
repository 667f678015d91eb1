//! Approving, rejecting and withdrawing.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ApplyChange, ChangeView, find, own};
use crate::base::{Error, Phrase, Result, note};
use crate::jobs::Jobs;
use crate::ops::pending::{Pending, State};
use crate::ops::request::{Request, SignOff};
use crate::ops::{
    Access, ChangeId, Context, Credentials, Delta, JobId, Nothing, Operation, Outcome, Permission, Write,
};
use crate::{phrase, queue};

/// Approves a change request as it was shown. Its calls then run in order, each as you and once. If one
/// of them cannot be undone, `ticked` must be true.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApproveChange {
    pub change: ChangeId,
    /// From `change.show`.
    pub digest: String,
}

impl Operation for ApproveChange {
    const NAME: &str = "change.approve";
    const ACCESS: Access = Access::Permission(Permission::ChangesReview);
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Write for ApproveChange {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let stored = waiting(cx, &self.change).await?;
        let current = ChangeView::of(cx, &stored).await?;
        if current.digest != self.digest.trim() {
            return Err(Error::conflict(phrase!(error_change_moved)));
        }
        if current.is_own && current.needs_second_admin {
            return Err(Error::forbidden(phrase!(error_own_request)));
        }
        let (tick_box, mark) = (current.tick_box(), current.is_own.then(|| Phrase::yes_or_no(true)));
        let delta = Delta::new(phrase!(change_approve, title = current.title)).irreversible(tick_box);
        Ok(delta.change(phrase!(self_approved), None, mark))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let (mut stored, now) = (waiting(cx, &self.change).await?, cx.now());
        let approved = ChangeView::of(cx, &stored).await?;
        for (call, shown) in stored.body.0.calls.iter_mut().zip(approved.calls) {
            call.delta = shown.delta;
        }
        let job = Jobs::of(cx).begin(self.change.as_str(), &approved.title, now).await?;
        decide(cx, stored, State::Confirmed, None, Some(&job)).await?;
        let task = ApplyChange::new(&cx.actor, self.change, job.clone(), cx.ticked);
        queue::enqueue(&mut cx.conn, now, &task).await?;
        Ok(Outcome::started(Nothing {}, job))
    }
}

/// Rejects a change request. Nothing changes, and the requester can read your note.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RejectChange {
    pub change: ChangeId,
    pub note: Option<String>,
}

impl Operation for RejectChange {
    const NAME: &str = "change.reject";
    const ACCESS: Access = Access::Permission(Permission::ChangesReview);

    type Output = Nothing;
}

impl Write for RejectChange {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        Ok(Delta::new(phrase!(change_reject, title = waiting(cx, &self.change).await?.body.title())))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let stored = waiting(cx, &self.change).await?;
        decide(cx, stored, State::Declined, note("note", self.note.as_deref())?, None).await
    }
}

/// Takes back a change request that you or a key of yours filed.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WithdrawChange {
    pub change: ChangeId,
}

impl Operation for WithdrawChange {
    const NAME: &str = "change.withdraw";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = Nothing;
}

impl Write for WithdrawChange {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let stored = waiting(cx, &self.change).await?;
        if !own(cx).await?.contains(&stored.list) {
            return Err(Error::forbidden(phrase!(error_not_requester)));
        }
        Ok(Delta::new(phrase!(change_withdraw, title = stored.body.title())))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let stored = waiting(cx, &self.change).await?;
        decide(cx, stored, State::Withdrawn, None, None).await
    }
}

async fn waiting(cx: &mut Context, id: &ChangeId) -> Result<Pending<Request>> {
    let stored = find(cx, id).await?;
    stored.require_waiting().map(|()| stored)
}

async fn decide(
    cx: &mut Context,
    mut stored: Pending<Request>,
    state: State,
    note: Option<String>,
    job: Option<&JobId>,
) -> Result<Outcome<Nothing>> {
    stored.decide(cx, state, job).await?;
    let self_approved = state == State::Confirmed && stored.list == cx.actor.identity();
    stored.body.0.decision = Some(SignOff { who: cx.actor.signature(), at: cx.now(), note, self_approved });
    stored.save_body(cx).await?;
    cx.change = Some(stored.id);
    Ok(Outcome::done(Nothing {}))
}
