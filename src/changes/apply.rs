//! Runs an approved request's calls as the approver. A call and its outcome share a transaction, so
//! whatever crashes, each runs once.

use serde::{Deserialize, Serialize};

use crate::base::{ErrorKind, Result};
use crate::jobs::Jobs;
use crate::ops::pending::Pending;
use crate::ops::request::{CallOutcome, Request};
use crate::ops::{Actor, ChangeId, Context, JobId, Platform, Proposal, Via};
use crate::people::Account;
use crate::phrase;
use crate::queue::{Lease, Task};

#[derive(Serialize, Deserialize)]
pub struct ApplyChange {
    change: ChangeId,
    job: JobId,
    /// Who approved it and where. Their rights are read anew for each call.
    approver: Actor,
    ticked: bool,
}

impl Task for ApplyChange {
    const KIND: &str = "change.apply";

    type State = Platform;

    fn lane(&self) -> &str {
        self.change.as_str()
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        // The request is gone only if its team is.
        while let Some(stored) = Pending::find(&mut platform.context(&self.approver), &self.change).await? {
            let Some(call) = stored.body.calls.get(stored.body.outcomes.len()).cloned() else { break };
            let (mut cx, outcome) = match self.attempt(&platform, &lease, &stored.body, &call).await {
                Ok((cx, job)) => (cx, CallOutcome::Applied { job }),
                Err(error) if error.kind == ErrorKind::Internal => return Err(error),
                Err(error) => (
                    self.begin(&lease, platform.context(&self.approver)).await?,
                    CallOutcome::Refused { reason: error.phrase },
                ),
            };
            self.record(&mut cx, stored, call, outcome).await?;
            cx.conn.commit().await?;
        }
        Ok(())
    }
}

impl ApplyChange {
    pub(super) fn new(approver: &Actor, change: ChangeId, job: JobId, ticked: bool) -> Self {
        Self { change, job, approver: approver.clone(), ticked }
    }

    /// Answers the transaction that holds the applied call, not yet committed.
    async fn attempt(
        &self,
        platform: &Platform,
        lease: &Lease,
        request: &Request,
        call: &Proposal,
    ) -> Result<(Context, Option<JobId>)> {
        let conn = &mut platform.db.read();
        let account = Account::load(conn, &self.approver.person).await?;
        let approver = account.act(conn, &self.approver.workspace, self.approver.credential).await?;
        // That a model drew it up says more than where it was approved.
        let via = if matches!(request.via, Via::Assistant | Via::Mcp) { request.via } else { self.approver.via };
        let mut cx = platform.context(&Actor { via, ..approver });
        cx.reason.clone_from(&request.reason);
        cx.planned_in = request.plan.as_ref().map(|plan| plan.job.clone().unwrap_or(self.job.clone()));
        let staged = platform.registry.find(&call.op)?.stage(&mut cx, call.input.clone()).await?;
        let mut cx = self.begin(lease, cx).await?;
        let job = staged.carry_out(&mut cx, Some(&call.delta)).await?.job;
        Ok((cx, job))
    }

    async fn begin(&self, lease: &Lease, mut cx: Context) -> Result<Context> {
        cx.conn = lease.write(self.approver.workspace.as_str()).await?;
        (cx.ticked, cx.change) = (self.ticked, Some(self.change.clone()));
        Ok(cx)
    }

    async fn record(
        &self,
        cx: &mut Context,
        mut stored: Pending<Request>,
        call: Proposal,
        outcome: CallOutcome,
    ) -> Result<()> {
        stored.body.0.outcomes.push(outcome);
        stored.save_body(cx).await?;
        let (now, request) = (cx.now(), &stored.body);
        Jobs::of(cx).step(&self.job, call.delta.title, now).await?;
        if request.outcomes.len() == request.calls.len() {
            let refusal = request.outcomes.iter().find_map(|outcome| match outcome {
                CallOutcome::Refused { reason } => Some(phrase!(request_partly_refused, reason = reason.clone())),
                CallOutcome::Applied { .. } => None,
            });
            Jobs::of(cx).finish(&self.job, refusal.as_ref()).await?;
        }
        Ok(())
    }
}
