//! Long work as people see it: its steps and how it ended.

mod show;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use show::{ListJobs, ShowJob};
use sqlx::FromRow;
use strum::{Display, EnumString};

use crate::base::{Cost, Phrase, Result, Timestamp};
use crate::db::{Conn, Json, sql, text_column};
use crate::ops::{Context, JobId, PersonId, WorkspaceId};
use crate::vault::Vault;

/// Where a job's id leads in the console.
pub const PATH: &str = "/dashboard/jobs/{name}";
/// Announced when a job that waits, or a schedule, may have become due.
pub const DUE: &str = "due";
/// Bounds what an app that crashes forever leaves behind.
const KEPT_PER_SUBJECT: i64 = 200;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, FromRow)]
pub struct Job {
    pub id: JobId,
    pub kind: JobKind,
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
    /// Of its model calls.
    pub tokens: i64,
    #[sqlx(rename = "cost", try_from = "i64")]
    pub cost_usd: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum JobKind {
    /// On an app, a plugin or a request.
    Work,
    /// The calls of an API key.
    Key,
    Agent,
    /// A turn of the assistant, which only its person sees.
    Chat,
}

pub struct NewJob<'a> {
    pub kind: JobKind,
    pub subject: &'a str,
    pub title: &'a Phrase,
    pub starter: Option<PersonId>,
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
    /// For a person to answer one of its calls.
    Waiting,
    Done,
    Failed,
    /// A later job on the same subject took its place.
    Superseded,
}

text_column!(JobKind, JobState);

impl JobState {
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Running | Self::Waiting)
    }
}

/// A workspace's jobs, seen through one connection.
pub struct Jobs<'a> {
    pub conn: &'a mut Conn,
    pub workspace: &'a WorkspaceId,
}

impl<'a> Jobs<'a> {
    pub fn of(cx: &'a mut Context) -> Self {
        Self { conn: &mut cx.conn, workspace: &cx.actor.workspace }
    }

    pub async fn add(self, NewJob { kind, subject, title, starter }: NewJob<'_>, now: Timestamp) -> Result<JobId> {
        let id = JobId::generate();
        let query = sql!(
            "INSERT INTO jobs (id, workspace_id, kind, subject, title, state, starter, started_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            &id,
            self.workspace,
            kind,
            subject,
            Json(title),
            JobState::Running,
            starter,
            now,
        );
        if kind != JobKind::Chat {
            self.conn.announce(self.workspace.as_str());
        }
        query.execute(self.conn).await.map(|_| id)
    }

    /// Begins work on `subject`, in place of any that is still running on it.
    pub async fn begin(self, subject: &str, title: &Phrase, now: Timestamp) -> Result<JobId> {
        self.replace(NewJob { kind: JobKind::Work, subject, title, starter: None }, now).await
    }

    pub async fn replace(self, new: NewJob<'_>, now: Timestamp) -> Result<JobId> {
        let (Self { conn, workspace }, subject) = (self, new.subject);
        sql!(
            "UPDATE jobs SET state = $3 WHERE workspace_id = $1 AND subject = $2 AND state = $4",
            workspace,
            subject,
            JobState::Superseded,
            JobState::Running,
        )
        .execute(conn)
        .await?;
        let id = Jobs { conn, workspace }.add(new, now).await?;
        sql!(
            "DELETE FROM jobs WHERE workspace_id = $1 AND subject = $2 AND id <=
                 (SELECT id FROM jobs WHERE workspace_id = $1 AND subject = $2 ORDER BY id DESC LIMIT 1 OFFSET $3)",
            workspace,
            subject,
            KEPT_PER_SUBJECT,
        )
        .execute(conn)
        .await?;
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

    /// Between running and waiting.
    pub async fn mark(self, id: &JobId, state: JobState) -> Result<()> {
        let query = sql!("UPDATE jobs SET state = $1 WHERE id = $2 AND state <> $1", state, id);
        if query.execute(self.conn).await? > 0 {
            self.conn.announce(self.workspace.as_str());
        }
        Ok(())
    }

    /// For other plugins that are granted this one's results.
    pub async fn keep_answer(self, vault: &Vault, id: &JobId, answer: &str) -> Result<()> {
        let sealed = vault.seal_bytes(&format!("{id}/answer"), &serde_json::to_vec(answer)?)?;
        sql!("INSERT INTO job_answers (job, sealed) VALUES ($1, $2)", id, sealed).execute(self.conn).await.map(drop)
    }

    /// Of the last ten jobs of a plugin's agents that have one, newest first.
    pub async fn latest_answers(self, vault: &Vault, plugin: &str) -> Result<Vec<(Job, String)>> {
        #[derive(FromRow)]
        struct Answered {
            #[sqlx(flatten)]
            job: Job,
            sealed: Vec<u8>,
        }
        let query = sql!(
            "SELECT * FROM jobs JOIN job_answers ON job = id WHERE workspace_id = $1 AND subject LIKE $2 ORDER BY id DESC LIMIT 10",
            self.workspace,
            format!("{plugin}.%"),
        );
        let opened = |Answered { job, sealed }| {
            vault.open_json(&format!("{}/answer", job.id), &sealed).map(|answer| (job, answer))
        };
        query.all(self.conn).await?.into_iter().map(opened).collect()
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
