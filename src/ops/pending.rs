//! Something that waits for a person's decision: stored, expiring, and decided once.

use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString};

use super::{Context, JobId, List};
use crate::base::{Error, Id, Identified, Result, Timestamp};
use crate::db::{Json, Sql, sql, text_column};
use crate::phrase;

/// What is to be decided.
pub trait Body: Identified + Serialize + DeserializeOwned + Send + Sync {
    const LIFETIME: Duration;
    /// Whether only the person who caused it may decide it. It then ends with their membership.
    const IS_PERSONAL: bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    Waiting,
    Confirmed,
    Declined,
    Withdrawn,
    Expired,
    /// Confirmed, and what it allowed has been done.
    Used,
}

text_column!(State);

#[derive(FromRow)]
pub struct Pending<B> {
    pub id: Id<B>,
    pub list: String,
    pub body: Json<B>,
    pub state: State,
    pub expires_at: Timestamp,
    /// The job that confirming it started.
    pub job: Option<JobId>,
}

impl<B: Body> Pending<B> {
    pub async fn store(cx: &mut Context, list: &str, body: &B) -> Result<Id<B>> {
        Self::store_for(cx, list, body, B::LIFETIME).await
    }

    pub async fn store_for(cx: &mut Context, list: &str, body: &B, lifetime: Duration) -> Result<Id<B>> {
        let id = Id::generate();
        sql!(
            "INSERT INTO pending (id, workspace_id, kind, list, addressee, body, state, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            &id,
            &cx.actor.workspace,
            B::PREFIX,
            list,
            B::IS_PERSONAL.then_some(&cx.actor.person),
            Json(body),
            State::Waiting,
            cx.now() + lifetime,
        )
        .execute(&mut cx.conn)
        .await?;
        Ok(id)
    }

    pub async fn find(cx: &mut Context, id: &Id<B>) -> Result<Option<Self>> {
        let query = sql!(
            "SELECT * FROM pending WHERE workspace_id = $1 AND kind = $2 AND id = $3",
            &cx.actor.workspace,
            B::PREFIX,
            id
        );
        Ok(Self::load(cx, query).await?.pop())
    }

    /// A page of one list or of all, newest first.
    pub async fn page(cx: &mut Context, list: Option<&str>, cursor: Option<&str>) -> Result<List<Self>> {
        let query = sql!(
            "SELECT * FROM pending WHERE workspace_id = $1 AND kind = $2 AND list = COALESCE($3, list) AND id < $4
             ORDER BY id DESC LIMIT $5",
            &cx.actor.workspace,
            B::PREFIX,
            list,
            cursor.unwrap_or("z"),
            List::<Self>::LIMIT,
        );
        Ok(List::page(Self::load(cx, query).await?, |pending| pending.id.to_string()))
    }

    /// All that wait, in one list or in all, newest first.
    pub async fn waiting(cx: &mut Context, list: Option<&str>) -> Result<Vec<Self>> {
        let query = sql!(
            "SELECT * FROM pending
             WHERE workspace_id = $1 AND kind = $2 AND state = $3 AND expires_at > $4 AND list = COALESCE($5, list)
             ORDER BY id DESC",
            &cx.actor.workspace,
            B::PREFIX,
            State::Waiting,
            cx.now(),
            list,
        );
        Self::load(cx, query).await
    }

    /// Those of a list that have not expired, and are not withdrawn or used.
    pub async fn current(cx: &mut Context, list: &str) -> Result<Vec<Self>> {
        let query = sql!(
            "SELECT * FROM pending
             WHERE workspace_id = $1 AND kind = $2 AND state IN ($3, $4, $5) AND expires_at > $6 AND list = $7",
            &cx.actor.workspace,
            B::PREFIX,
            State::Waiting,
            State::Confirmed,
            State::Declined,
            cx.now(),
            list,
        );
        query.all(&mut cx.conn).await
    }

    /// What follows a decision. Only inside the transaction that read it.
    pub async fn move_on(&self, cx: &mut Context, state: State, expires_at: Timestamp) -> Result<()> {
        sql!("UPDATE pending SET state = $1, expires_at = $2 WHERE id = $3", state, expires_at, &self.id)
            .execute(&mut cx.conn)
            .await?;
        cx.conn.announce(cx.actor.workspace.as_str());
        Ok(())
    }

    pub async fn delete_list(cx: &mut Context, list: &str) -> Result<()> {
        sql!("DELETE FROM pending WHERE workspace_id = $1 AND list = $2", &cx.actor.workspace, list)
            .execute(&mut cx.conn)
            .await?;
        Ok(())
    }

    pub async fn save_body(&self, cx: &mut Context) -> Result<()> {
        sql!("UPDATE pending SET body = $1 WHERE id = $2", &self.body, &self.id).execute(&mut cx.conn).await?;
        cx.conn.announce(cx.actor.workspace.as_str());
        Ok(())
    }

    /// The last 200 of a list, oldest first.
    pub async fn in_list(cx: &mut Context, list: &str) -> Result<Vec<Self>> {
        let query = sql!(
            "SELECT * FROM pending WHERE workspace_id = $1 AND list = $2 ORDER BY id DESC LIMIT 200",
            &cx.actor.workspace,
            list,
        );
        Ok(Self::load(cx, query).await?.into_iter().rev().collect())
    }

    pub fn require_waiting(&self) -> Result<()> {
        match self.state {
            State::Waiting => Ok(()),
            State::Expired => Err(Error::conflict(phrase!(error_expired))),
            State::Confirmed | State::Declined | State::Withdrawn | State::Used => {
                Err(Error::conflict(phrase!(error_decided)))
            }
        }
    }

    /// Of all who try, one succeeds. The others' transactions fail, with whatever they did in them.
    pub async fn decide(&self, cx: &mut Context, state: State, job: Option<&JobId>) -> Result<()> {
        self.require_waiting()?;
        let query = sql!(
            "UPDATE pending SET state = $1, job = $2 WHERE id = $3 AND state = $4",
            state,
            job,
            &self.id,
            State::Waiting
        );
        match query.execute(&mut cx.conn).await? {
            0 => Err(Error::conflict(phrase!(error_decided))),
            _ => Ok(()),
        }
    }

    async fn load(cx: &mut Context, query: Sql) -> Result<Vec<Self>> {
        let mut found: Vec<Self> = query.all(&mut cx.conn).await?;
        for pending in
            found.iter_mut().filter(|pending| pending.state == State::Waiting && pending.expires_at <= cx.now())
        {
            pending.state = State::Expired;
        }
        Ok(found)
    }
}
