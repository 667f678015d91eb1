//! A key's calls are one job until it has been quiet for an hour. The job belongs to the key and not to
//! a connection, so reconnecting does not shed what it has called.

use std::time::Duration;

use sqlx::FromRow;

use crate::base::{Result, Timestamp};
use crate::db::{Json, sql};
use crate::jobs::JobState;
use crate::ops::{Context, JobId};
use crate::phrase;
use crate::policy::{Caller, History, Traits};

const QUIET_LIMIT: Duration = Duration::from_secs(3600);
/// The end is moved in steps, so that most calls need not write it.
const STEP: Duration = Duration::from_secs(60);

#[derive(Clone, FromRow)]
pub(super) struct KeyJob {
    pub(super) id: JobId,
    pub(super) history: Json<History>,
    pub(super) revision: i64,
    open_until: Timestamp,
}

impl KeyJob {
    /// The caller's open job, or a new one, kept open for another hour.
    pub(super) async fn open(cx: &mut Context, caller: &Caller) -> Result<Self> {
        let (now, open_until) = (cx.now(), cx.now() + QUIET_LIMIT + STEP);
        let query = sql!(
            "SELECT * FROM jobs WHERE workspace_id = $1 AND subject = $2 ORDER BY id DESC LIMIT 1",
            &cx.actor.workspace,
            &caller.id,
        );
        if let Some(job) = query.optional::<Self>(&mut cx.conn).await?.filter(|job| job.open_until > now) {
            sql!("UPDATE jobs SET open_until = $1 WHERE id = $2", open_until, &job.id).execute(&mut cx.conn).await?;
            return Ok(Self { open_until, ..job });
        }
        let id = JobId::generate();
        sql!(
            "INSERT INTO jobs (id, workspace_id, subject, title, state, steps, started_at, starter, history, open_until)
             VALUES ($1, $2, $3, $4, $5, '[]', $6, $7, '{}', $8)",
            &id,
            &cx.actor.workspace,
            &caller.id,
            Json(phrase!(job_of_key, name = &caller.name)),
            JobState::Running,
            now,
            &cx.actor.person,
            open_until,
        )
        .execute(&mut cx.conn)
        .await?;
        cx.conn.announce(cx.actor.workspace.as_str());
        Ok(Self { id, history: Json(History::new()), revision: 0, open_until })
    }

    pub(super) fn needs_no_extension(&self, now: Timestamp) -> bool {
        self.open_until >= now + QUIET_LIMIT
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
