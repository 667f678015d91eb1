//! A job's calls, each with its decision and how it ended.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::held::Held;
use super::record::Ending;
use super::{CallId, HeldState, Outcome, Recorded, Verdict};
use crate::base::{Result, Timestamp};
use crate::db::sql;
use crate::jobs::ShowJob;
use crate::mcp::Object;
use crate::ops::pending::Pending;
use crate::ops::request::SignOff;
use crate::ops::{Access, Context, JobId, List, Operation, Permission, Read};
use crate::policy::Effect;

#[derive(Clone, Serialize, JsonSchema)]
pub struct TracedCall {
    pub id: CallId,
    pub at: Timestamp,
    pub function: String,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What became of it, if it was held.
    pub hold: Option<HeldState>,
    pub answer: Option<SignOff>,
    /// Absent if it never left, is under way, or the server stopped before it ended.
    pub outcome: Option<Outcome>,
    pub millis: Option<i64>,
    /// Only for who started the job, or holds `jobs.read`.
    pub content: Option<CallRecord>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct CallRecord {
    pub arguments: Object,
    /// As JSON text, cut off after 64 KiB.
    pub result: Option<String>,
}

/// Lists a job's calls, newest first. Those of other people's jobs need `governance.read`, and what they
/// read and wrote needs `jobs.read`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowTrace {
    pub job: JobId,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ShowTrace {
    const NAME: &str = "job.trace";
    const ACCESS: Access = Access::Oneself;

    type Output = List<TracedCall>;
}

impl Read for ShowTrace {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let is_own = ShowJob { job: self.job.clone() }.read(cx).await?.starter.as_ref() == Some(&cx.actor.person);
        let may_read_content = is_own || cx.actor.permissions.contains(&Permission::JobsRead);
        if !may_read_content {
            cx.actor.require(Access::Permission(Permission::GovernanceRead))?;
        }
        let query = sql!(
            "SELECT * FROM calls WHERE job = $1 AND id < $2 ORDER BY id DESC LIMIT $3",
            &self.job,
            self.cursor.as_deref().unwrap_or("z"),
            Self::Output::LIMIT,
        );
        let records = List::page(query.all(&mut cx.conn).await?, |record: &Recorded| record.id.to_string());
        let query = sql!(
            "SELECT call_results.* FROM calls JOIN call_results USING (workspace_id, id)
             WHERE job = $1 AND id >= $2 AND id <= $3",
            &self.job,
            records.items.last().map(|record| &record.id),
            records.items.first().map(|record| &record.id),
        );
        let (endings, mut items): (Vec<Ending>, _) = (query.all(&mut cx.conn).await?, Vec::new());
        for record in records.items {
            let hold = match record.verdict.decision.effect {
                Effect::Ask => Pending::<Held>::find(cx, &record.id).await?,
                Effect::Allow | Effect::Refuse => None,
            };
            let (ending, vault) = (endings.iter().find(|ending| ending.id == record.id), &cx.platform.vault);
            let content = match may_read_content {
                true => Some(CallRecord {
                    arguments: record.facts(vault)?.arguments.into_owned(),
                    result: ending.map(|ending| ending.result(vault)).transpose()?,
                }),
                false => None,
            };
            items.push(TracedCall {
                id: record.id,
                at: record.at,
                function: record.function,
                verdict: record.verdict.0,
                hold: hold.as_ref().map(|hold| HeldState::of(hold, cx.now())),
                outcome: ending.map(|ending| ending.outcome).or(hold.as_ref().and_then(unsent)),
                answer: hold.and_then(|hold| hold.body.0.answer),
                millis: ending.map(|ending| ending.millis),
                content,
            });
        }
        Ok(List { items, next: records.next })
    }
}

/// An approval that was given back leaves no ending, since the call may yet be made.
fn unsent(hold: &Pending<Held>) -> Option<Outcome> {
    hold.setback().map(|_| Outcome::NotSent)
}
