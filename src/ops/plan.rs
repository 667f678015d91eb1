//! Several calls as one change request.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::{self, Request};
use super::{Actor, ChangeId, Context, Credential, JobId, Operation, Proposal, Role};
use crate::base::{Phrase, Result, refusable};

/// An operation that makes a plan. The runner files that, and nothing else changes.
pub trait Propose: Operation<Output = Filed> {
    fn plan(self, cx: &mut Context) -> impl Future<Output = Result<Plan>> + Send;
}

pub struct Plan {
    pub summary: String,
    pub calls: Vec<Proposal>,
    pub notes: PlanNotes,
    /// For the requester alone.
    pub aside: Option<Phrase>,
}

/// What a plan shows besides its calls.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct PlanNotes {
    /// The assistant's job that made it.
    pub job: Option<JobId>,
    /// What it leaves for a person to do.
    pub remarks: Vec<Phrase>,
    /// Calls that its rule was tried on.
    pub examples: Vec<Sample>,
    /// An input of `policy.replay`, which each reader runs as themself.
    pub replay: Option<Value>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Sample {
    pub function: String,
    pub arguments: serde_json::Map<String, Value>,
    pub matches: bool,
}

/// A plan that waits. It holds no value, since a model reads it.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Filed {
    pub change: ChangeId,
    /// Where a person approves it.
    pub page: String,
    pub steps: Vec<Phrase>,
    pub remarks: Vec<Phrase>,
}

impl Plan {
    pub(super) async fn file(self, cx: &mut Context) -> Result<Filed> {
        let steps = self.calls.iter().map(|call| call.delta.title.clone()).collect();
        let remarks = self.notes.remarks.iter().cloned().chain(self.aside).collect();
        let mut cx = cx.platform.context(&cx.actor);
        (cx.conn, cx.reason) = (cx.platform.db.write(cx.actor.workspace.as_str()).await?, Some(self.summary));
        let change = Request::file(&mut cx, self.calls, Some(self.notes)).await?;
        cx.conn.commit().await?;
        Ok(Filed { page: request::PATH.replace("{name}", change.as_str()), change, steps, remarks })
    }
}

impl Proposal {
    /// What each operation would change with its input once those before it are applied, or why it could not. They
    /// are tried with every permission, so that all who read a request see the same. Nothing of that is kept.
    pub(crate) async fn in_order(cx: &mut Context, calls: Vec<(String, Value)>) -> Result<Vec<Result<Self>>> {
        let all = Actor { permissions: Role::Owner.permissions(), credential: Credential::Session, ..cx.actor.clone() };
        let own = std::mem::replace(&mut cx.actor, all);
        let proposals = try_out(cx, calls).await;
        cx.actor = own;
        proposals
    }
}

async fn try_out(cx: &mut Context, calls: Vec<(String, Value)>) -> Result<Vec<Result<Proposal>>> {
    let (platform, mut staged) = (cx.platform.clone(), Vec::new());
    for (op, input) in calls {
        staged.push(refusable(platform.registry.find(&op)?.stage(cx, input).await)?);
    }
    let (last, mut proposals) = (staged.len().saturating_sub(1), Vec::new());
    let start = ChangeId::generate();
    let draft = if last > 0 { Some(cx.conn.draft(cx.actor.workspace.as_str()).await?) } else { None };
    for (number, one) in staged.into_iter().enumerate() {
        let proposed = async {
            let one = one?;
            let mut proposal = one.propose(cx).await?;
            // What an earlier call makes gets another id each time, so only its name counts.
            if let Some(target) =
                proposal.delta.target.as_mut().filter(|target| number > 0 && start.is_older_than(&target.id))
            {
                target.id.clear();
            }
            if number < last {
                one.try_out(cx).await?;
            }
            Ok(proposal)
        };
        proposals.push(refusable(proposed.await)?);
    }
    if let Some(draft) = draft {
        cx.conn.discard(draft).await?;
    }
    Ok(proposals)
}
