//! Long work as people see it: its steps and how it ended.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString};

use crate::base::{Error, Phrase, Result, Timestamp};
use crate::db::{Conn, Json, sql, text_column};
use crate::ops::{Access, Context, Credentials, JobId, List, Operation, Permission, PersonId, Read, WorkspaceId};
use crate::phrase;

/// Bounds what an app that crashes forever leaves behind.
const KEPT_PER_SUBJECT: i64 = 200;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, FromRow)]
pub struct Job {
    pub id: JobId,
    /// The id of what it works on.
    pub subject: String,
    pub title: Json<Phrase>,
    pub state: JobState,
    pub steps: Json<Vec<Step>>,
    pub failure: Option<Json<Phrase>>,
    pub started_at: Timestamp,
    /// Who started it or made its key, if it is one that calls functions.
    pub starter: Option<PersonId>,
    /// When it ends, unless another call comes.
    pub open_until: Option<Timestamp>,
}

impl Job {
    fn seen_at(self, now: Timestamp) -> Self {
        if self.open_until.is_some_and(|end| end <= now) { Self { state: JobState::Done, ..self } } else { self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub at: Timestamp,
    pub what: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum JobState {
    Running,
    Done,
    Failed,
    /// A later job on the same subject took its place.
    Superseded,
}

text_column!(JobState);

/// A workspace's jobs, seen through one connection.
pub struct Jobs<'a> {
    pub conn: &'a mut Conn,
    pub workspace: &'a WorkspaceId,
}

impl<'a> Jobs<'a> {
    pub fn of(cx: &'a mut Context) -> Self {
        Self { conn: &mut cx.conn, workspace: &cx.actor.workspace }
    }

    /// Begins a job on `subject`, in place of any that is still running on it.
    pub async fn begin(self, subject: &str, title: &Phrase, now: Timestamp) -> Result<JobId> {
        let Self { conn, workspace } = self;
        let id = JobId::generate();
        sql!(
            "UPDATE jobs SET state = $3 WHERE workspace_id = $1 AND subject = $2 AND state = $4",
            workspace,
            subject,
            JobState::Superseded,
            JobState::Running,
        )
        .execute(conn)
        .await?;
        sql!(
            "INSERT INTO jobs (id, workspace_id, subject, title, state, steps, started_at)
             VALUES ($1, $2, $3, $4, $5, '[]', $6)",
            &id,
            workspace,
            subject,
            Json(title),
            JobState::Running,
            now,
        )
        .execute(conn)
        .await?;
        sql!(
            "DELETE FROM jobs WHERE workspace_id = $1 AND subject = $2 AND id <=
                 (SELECT id FROM jobs WHERE workspace_id = $1 AND subject = $2 ORDER BY id DESC LIMIT 1 OFFSET $3)",
            workspace,
            subject,
            KEPT_PER_SUBJECT,
        )
        .execute(conn)
        .await?;
        conn.announce(workspace.as_str());
        Ok(id)
    }

    pub async fn find(&mut self, id: &JobId) -> Result<Option<Job>> {
        sql!("SELECT * FROM jobs WHERE workspace_id = $1 AND id = $2", self.workspace, id).optional(self.conn).await
    }

    /// The last five, newest first.
    pub async fn recent(self, subject: &str) -> Result<Vec<Job>> {
        sql!(
            "SELECT * FROM jobs WHERE workspace_id = $1 AND subject = $2 ORDER BY id DESC LIMIT 5",
            self.workspace,
            subject
        )
        .all(self.conn)
        .await
    }

    /// Adds a step. If the job had reached it before a restart, it goes back to there.
    pub async fn step(mut self, id: &JobId, what: Phrase, at: Timestamp) -> Result<()> {
        let before = self.find(id).await?.into_iter().flat_map(|job| job.steps.0);
        let mut steps: Vec<Step> = before.take_while(|step| step.what != what).collect();
        steps.push(Step { at, what });
        sql!("UPDATE jobs SET steps = $1 WHERE workspace_id = $2 AND id = $3", Json(steps), self.workspace, id)
            .execute(self.conn)
            .await?;
        self.conn.announce(self.workspace.as_str());
        Ok(())
    }

    pub async fn finish(self, id: &JobId, failure: Option<&Phrase>) -> Result<()> {
        let state = if failure.is_some() { JobState::Failed } else { JobState::Done };
        sql!(
            "UPDATE jobs SET state = $1, failure = $2 WHERE workspace_id = $3 AND id = $4",
            state,
            failure.map(Json),
            self.workspace,
            id
        )
        .execute(self.conn)
        .await?;
        self.conn.announce(self.workspace.as_str());
        Ok(())
    }
}

/// Shows a job's progress and how it ended.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowJob {
    pub job: JobId,
}

impl Operation for ShowJob {
    const NAME: &str = "job.show";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = Job;
}

impl Read for ShowJob {
    async fn read(self, cx: &mut Context) -> Result<Job> {
        let job = Jobs::of(cx).find(&self.job).await?.ok_or_else(|| Error::not_found(phrase!(error_no_job)))?;
        Ok(job.seen_at(cx.now()))
    }
}

/// Lists the workspace's jobs, newest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListJobs {
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListJobs {
    const NAME: &str = "job.list";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);

    type Output = List<Job>;
}

impl Read for ListJobs {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let query = sql!(
            "SELECT * FROM jobs WHERE workspace_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3",
            &cx.actor.workspace,
            self.cursor.as_deref().unwrap_or("z"),
            Self::Output::LIMIT,
        );
        Ok(List::page(query.all(&mut cx.conn).await?, |job: &Job| job.id.to_string()).map(|job| job.seen_at(cx.now())))
    }
}
