use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::agent::Entry;
use crate::base::{Error, Result, Timestamp, refusable};
use crate::jobs::{JobState, ShowJob};
use crate::ops::{Access, Context, Credentials, JobId, Operation, Permission, Read};
use crate::people::Account;
use crate::phrase;
use crate::policy::Origin;

/// Shows what an agent was told in a job and what it said. Only who started it, or holds `jobs.read`, gets the words.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowRun {
    pub job: JobId,
}

#[derive(Serialize, JsonSchema)]
pub struct RunView {
    pub origin: Origin,
    /// The email address of the person who started it, or who made the key that did.
    pub starter: Option<String>,
    /// Once the job is done.
    pub answer: Option<String>,
    /// Oldest first.
    pub said: Option<Vec<Said>>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Said {
    pub at: Timestamp,
    /// Absent for the task itself.
    pub agent: Option<String>,
    pub text: String,
}

impl Operation for ShowRun {
    const NAME: &str = "job.result";
    const ACCESS: Access = ShowJob::ACCESS;
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = RunView;
}

impl Read for ShowRun {
    async fn read(self, cx: &mut Context) -> Result<RunView> {
        let job = ShowJob { job: self.job.clone() }.read(cx).await?;
        let run = Run::load(cx, &self.job).await?.ok_or_else(|| Error::not_found(phrase!(error_no_job)))?;
        let (mandate, actor) = (&run.mandate, &cx.actor);
        // A key sees its own jobs, and not all that its maker started.
        let is_own = mandate.key.as_ref().map(|key| key.as_str()) == Some(actor.identity())
            || mandate.person.as_ref().is_some_and(|person| person.as_str() == actor.identity());
        let said = run.transcript.0.iter().zip(run.stamps).filter_map(|((position, entry), (at, agent))| match entry {
            Entry::Task { text } if *position == 0 => Some(Said { at, agent: None, text: text.clone() }),
            Entry::Reply { reply, .. } if !reply.text.trim().is_empty() => {
                Some(Said { at, agent: Some(agent), text: reply.text.clone() })
            }
            _ => None,
        });
        let said = (is_own || actor.permissions.contains(&Permission::JobsRead)).then(|| said.collect::<Vec<_>>());
        let answer = said
            .as_ref()
            .and_then(|said| said.last())
            .filter(|_| job.state == JobState::Done)
            .map(|last| last.text.clone());
        let starter = match &mandate.person {
            Some(person) => refusable(Account::load(&mut cx.conn, person).await)?.ok().map(|account| account.email),
            None => None,
        };
        Ok(RunView { origin: mandate.origin, starter, answer, said })
    }
}
