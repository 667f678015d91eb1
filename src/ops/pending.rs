//! Something that waits for a person's decision: stored, expiring, and decided once.

use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString};

use super::{Context, JobId};
use crate::base::{Error, Id, Identified, Result, Timestamp};
use crate::db::{Json, Sql, sql, text_column};
use crate::phrase;

/// What is to be decided.
pub trait Body: Identified + Serialize + DeserializeOwned + Send + Sync {
    const LIFETIME: Duration;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    Waiting,
    Confirmed,
    Declined,
    Expired,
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
    pub async fn store(cx: &mut Context, list: &str, body: &B) -> Result<()> {
        sql!(
            "INSERT INTO pending (id, workspace_id, list, body, state, expires_at) VALUES ($1, $2, $3, $4, $5, $6)",
            Id::<B>::generate(),
            &cx.actor.workspace,
            list,
            Json(body),
            State::Waiting,
            cx.now() + B::LIFETIME,
        )
        .execute(&mut cx.conn)
        .await?;
        Ok(())
    }

    pub async fn find(cx: &mut Context, id: &Id<B>) -> Result<Option<Self>> {
        if !id.as_str().starts_with(B::PREFIX) {
            return Ok(None);
        }
        let query = sql!("SELECT * FROM pending WHERE workspace_id = $1 AND id = $2", &cx.actor.workspace, id);
        Ok(Self::load(cx, query).await?.pop())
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
            State::Confirmed | State::Declined => Err(Error::conflict(phrase!(error_decided))),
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
