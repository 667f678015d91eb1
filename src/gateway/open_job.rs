//! The job that a call belongs to, with what it has called so far.
//!
//! A key's calls are one job until it has been quiet for an hour. The job belongs to the key and not to
//! a connection, so reconnecting does not shed what it has called.

use std::time::Duration;

use sqlx::FromRow;

use super::Pass;
use crate::base::{Result, Timestamp};
use crate::db::{Json, sql};
use crate::jobs::{JobKind, Jobs, NewJob};
use crate::ops::{Context, JobId};
use crate::phrase;
use crate::policy::{History, Traits};

const QUIET_LIMIT: Duration = Duration::from_secs(3600);
/// The end is moved in steps, so that most calls need not write it.
const STEP: Duration = Duration::from_secs(60);

#[derive(Clone, FromRow)]
pub(super) struct OpenJob {
    pub(super) id: JobId,
    pub(super) history: Json<History>,
    pub(super) revision: i64,
    /// Only a key's job has one.
    open_until: Option<Timestamp>,
}

impl OpenJob {
    /// An agent's own job; or a key's open one or a new one, kept open for another hour.
    pub(super) async fn of(cx: &mut Context, Pass { caller, mandate, .. }: &Pass) -> Result<Self> {
        if let Some(mandate) = mandate {
            return sql!("SELECT * FROM jobs WHERE id = $1", &mandate.job).one(&mut cx.conn).await;
        }
        let (now, open_until) = (cx.now(), Some(cx.now() + QUIET_LIMIT + STEP));
        let query = sql!(
            "SELECT * FROM jobs WHERE workspace_id = $1 AND subject = $2 ORDER BY id DESC LIMIT 1",
            &cx.actor.workspace,
            &caller.id
        );
        let job = match query.optional::<Self>(&mut cx.conn).await?.filter(|job| job.open_until > Some(now)) {
            Some(job) => job,
            None => {
                let (title, starter) = (phrase!(job_of_key, name = &caller.name), Some(cx.actor.person.clone()));
                let id = Jobs::of(cx)
                    .add(NewJob { kind: JobKind::Key, subject: &caller.id, title: &title, starter }, now)
                    .await?;
                Self { id, history: Json(History::new()), revision: 0, open_until }
            }
        };
        sql!("UPDATE jobs SET open_until = $1 WHERE id = $2", open_until, &job.id).execute(&mut cx.conn).await?;
        Ok(Self { open_until, ..job })
    }

    pub(super) fn needs_no_extension(&self, now: Timestamp) -> bool {
        self.open_until >= Some(now + QUIET_LIMIT)
    }

    pub(super) fn has_called(&self, function: &str, traits: Traits) -> bool {
        self.history.get(function) == Some(&traits)
    }

    pub(super) async fn note_called(&mut self, cx: &mut Context, function: &str, traits: Traits) -> Result<()> {
        if self.history.0.insert(function.to_owned(), traits) != Some(traits) {
            self.revision += 1;
            sql!("UPDATE jobs SET history = $1, revision = $2 WHERE id = $3", &self.history, self.revision, &self.id)
                .execute(&mut cx.conn)
                .await?;
        }
        Ok(())
    }
}
