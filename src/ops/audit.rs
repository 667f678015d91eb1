//! The append-only record of every change.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::FromRow;

use super::{ChangeId, Context, Delta, JobId, Via, WorkspaceId, generation};
use crate::base::{Id, Identified, Result, Timestamp};
use crate::db::{Conn, Json, sql};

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
}

impl Identified for Record {
    const PREFIX: &str = "audit";
}

impl Record {
    pub fn new(at: Timestamp, via: Via, op: &str, delta: Delta) -> Self {
        Self { id: Id::generate(), at, who: None, via, op: op.to_owned(), delta: Json(delta), job: None, change: None }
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

    pub async fn append(self, conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
        sql!(
            "INSERT INTO audit (workspace_id, id, at, who_key, who, via, op, delta, job, change)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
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
        )
        .execute(conn)
        .await?;
        generation::raise(conn, workspace).await
    }
}
