//! The append-only record of every change.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use super::{Access, Context, Delta, JobId, List, Operation, Permission, Read, Via, WorkspaceId};
use crate::base::{Id, Identified, Result, Timestamp};
use crate::db::{Conn, Json, sql};

#[derive(Serialize, JsonSchema, FromRow)]
pub struct Record {
    pub id: Id<Record>,
    pub at: Timestamp,
    /// The person's email address; absent for the server and its command line.
    pub who: Option<String>,
    pub via: Via,
    pub op: String,
    pub delta: Json<Delta>,
    pub job: Option<JobId>,
}

impl Identified for Record {
    const PREFIX: &str = "audit";
}

impl Record {
    pub fn new(at: Timestamp, via: Via, op: &str, delta: Delta) -> Self {
        Self { id: Id::generate(), at, who: None, via, op: op.to_owned(), delta: Json(delta), job: None }
    }

    pub fn by(self, email: &str) -> Self {
        Self { who: Some(email.to_owned()), ..self }
    }

    pub fn with_job(self, job: Option<JobId>) -> Self {
        Self { job, ..self }
    }

    pub async fn append(self, conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
        sql!(
            "INSERT INTO audit (workspace_id, id, at, who, via, op, delta, job) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            workspace,
            self.id,
            self.at,
            self.who,
            self.via,
            self.op,
            self.delta,
            self.job,
        )
        .execute(conn)
        .await?;
        conn.announce(workspace.as_str());
        Ok(())
    }
}

/// Lists the workspace's changes, newest first.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAudit {
    /// Only those that came this way.
    pub via: Option<Via>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListAudit {
    const NAME: &str = "audit.list";
    const ACCESS: Access = Access::Permission(Permission::AuditRead);

    type Output = List<Record>;
}

impl Read for ListAudit {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let query = sql!(
            "SELECT * FROM audit WHERE workspace_id = $1 AND id < $2 AND via = COALESCE($4, via) ORDER BY id DESC LIMIT $3",
            &cx.actor.workspace,
            self.cursor.as_deref().unwrap_or("z"),
            Self::Output::LIMIT,
            self.via,
        );
        Ok(List::page(query.all(&mut cx.conn).await?, |record: &Record| record.id.to_string()))
    }
}
