//! Every version of a workspace's policy is kept, and the newest is in force.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::FromRow;

use super::Policy;
use crate::base::{Result, Timestamp};
use crate::db::{Conn, Json, sql};
use crate::ops::{Context, List, WorkspaceId, generation};

#[derive(Clone, Serialize, JsonSchema, FromRow)]
pub struct Version {
    /// Counted from 1.
    pub version: i64,
    pub who: String,
    pub at: Timestamp,
    pub reason: Option<String>,
}

pub struct Author<'a> {
    pub who: &'a str,
    pub at: Timestamp,
    pub reason: Option<&'a str>,
}

impl Version {
    /// Zero before the first.
    pub async fn latest(conn: &mut Conn, workspace: &WorkspaceId) -> Result<i64> {
        let query =
            sql!("SELECT version FROM policies WHERE workspace_id = $1 ORDER BY version DESC LIMIT 1", workspace);
        Ok(query.value(conn).await?.unwrap_or(0))
    }

    pub async fn policy(conn: &mut Conn, workspace: &WorkspaceId, version: i64) -> Result<Option<Policy>> {
        let query = sql!("SELECT policy FROM policies WHERE workspace_id = $1 AND version = $2", workspace, version);
        let stored: Option<Json<Policy>> = query.value(conn).await?;
        Ok(stored.map(|stored| stored.0).or((version == 0).then(Policy::default)))
    }

    pub async fn page(cx: &mut Context, before: Option<i64>) -> Result<List<Self>> {
        let query = sql!(
            "SELECT version, who, at, reason FROM policies WHERE workspace_id = $1 AND version < $2
             ORDER BY version DESC LIMIT $3",
            &cx.actor.workspace,
            before.unwrap_or(i64::MAX),
            List::<Self>::LIMIT,
        );
        Ok(List::page(query.all(&mut cx.conn).await?, |one: &Self| one.version.to_string()))
    }

    /// Makes `policy` the one in force, and answers its version.
    pub async fn store(conn: &mut Conn, workspace: &WorkspaceId, policy: &Policy, by: Author<'_>) -> Result<i64> {
        let version = Self::latest(conn, workspace).await? + 1;
        sql!(
            "INSERT INTO policies (workspace_id, version, policy, who, at, reason) VALUES ($1, $2, $3, $4, $5, $6)",
            workspace,
            version,
            Json(policy),
            by.who,
            by.at,
            by.reason,
        )
        .execute(conn)
        .await?;
        generation::raise(conn, workspace).await.map(|()| version)
    }
}
