//! The append-only record of every change.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::FromRow;

use super::{Change, ChangeId, Context, Delta, JobId, Via, WorkspaceId, generation};
use crate::base::{Id, Identified, Result, Timestamp};
use crate::db::{Conn, Json, sql};

/// What a list shows of one record. A new policy can change a thousand rules.
const CHANGES_LISTED: usize = 20;

#[derive(Serialize, JsonSchema, FromRow)]
pub struct Record {
    pub id: Id<Record>,
    pub at: Timestamp,
    /// The person's email address, after the key's name if one was used; absent for the server and its command line.
    pub who: Option<String>,
    pub via: Via,
    pub op: String,
    pub delta: Json<Delta>,
    pub job: Option<JobId>,
    pub change: Option<ChangeId>,
    /// How many of its changes are left out. An export has them all.
    #[sqlx(try_from = "i64")]
    pub more_changes: usize,
}

impl Identified for Record {
    const PREFIX: &str = "audit";
}

impl Record {
    pub fn new(at: Timestamp, via: Via, op: &str, delta: Delta) -> Self {
        let (id, op, delta) = (Id::generate(), op.to_owned(), Json(delta));
        Self { id, at, who: None, via, op, delta, job: None, change: None, more_changes: 0 }
    }

    /// Of something that the context's actor did.
    pub fn of(cx: &Context, op: &str, delta: Delta) -> Self {
        Self { change: cx.change.clone(), ..Self::new(cx.now(), cx.actor.via, op, delta).by(&cx.actor.signature()) }
    }

    pub fn by(self, email: &str) -> Self {
        Self { who: Some(email.to_owned()), ..self }
    }

    pub fn with_job(self, job: Option<JobId>) -> Self {
        Self { job, ..self }
    }

    /// Adds the changes that a list leaves out.
    pub async fn complete(&mut self, conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
        if std::mem::take(&mut self.more_changes) > 0 {
            let query = sql!("SELECT rest FROM audit WHERE workspace_id = $1 AND id = $2", workspace, &self.id);
            let (Json::<Vec<Change>>(rest),) = query.one(conn).await?;
            self.delta.0.changes.extend(rest);
        }
        Ok(())
    }

    pub async fn append(mut self, conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
        let changes = &mut self.delta.0.changes;
        let rest = changes.split_off(changes.len().min(CHANGES_LISTED));
        sql!(
            "INSERT INTO audit (workspace_id, id, at, who_key, who, via, op, delta, job, change, more_changes, rest)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
            workspace,
            self.id,
            self.at,
            self.who.as_deref().unwrap_or_default().to_lowercase(),
            self.who,
            self.via,
            self.op,
            self.delta,
            self.job,
            self.change,
            i64::try_from(rest.len())?,
            (!rest.is_empty()).then_some(Json(rest)),
        )
        .execute(conn)
        .await?;
        generation::raise(conn, workspace).await
    }
}
