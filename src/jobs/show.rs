use schemars::JsonSchema;
use serde::Deserialize;

use super::{Job, JobKind, JobState, Jobs};
use crate::base::{Error, Result, Timestamp};
use crate::db::sql;
use crate::ops::{Access, Context, Credentials, JobId, List, Operation, Permission, Read};
use crate::phrase;

impl Job {
    fn seen_at(self, now: Timestamp) -> Self {
        if self.open_until.is_some_and(|end| end <= now) { Self { state: JobState::Done, ..self } } else { self }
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
        let found = Jobs::of(cx).find(&self.job).await?;
        let is_visible = |job: &Job| {
            job.kind != JobKind::Chat || job.starter.as_ref().is_some_and(|own| own.as_str() == cx.actor.identity())
        };
        Ok(found.filter(is_visible).ok_or_else(|| Error::not_found(phrase!(error_no_job)))?.seen_at(cx.now()))
    }
}

/// Lists the workspace's jobs, newest first. The assistant's are private, and are not listed.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListJobs {
    /// Only those of one thing, such as an agent by its full name.
    pub subject: Option<String>,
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
        let text = match self.subject {
            Some(_) => {
                "SELECT * FROM jobs WHERE workspace_id = $1 AND id < $2 AND kind <> 'chat' AND subject = $4 ORDER BY id DESC LIMIT $3"
            }
            None => {
                "SELECT * FROM jobs WHERE workspace_id = $1 AND id < $2 AND kind <> 'chat' ORDER BY id DESC LIMIT $3"
            }
        };
        let query = sql!(text, &cx.actor.workspace, self.cursor.as_deref().unwrap_or("z"), Self::Output::LIMIT);
        let query = self.subject.iter().fold(query, |query, subject| query.bind(subject));
        Ok(List::page(query.all(&mut cx.conn).await?, |job: &Job| job.id.to_string()).map(|job| job.seen_at(cx.now())))
    }
}
