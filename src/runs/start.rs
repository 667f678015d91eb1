//! Starting an agent's job, and stopping one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::run::{ReplyTo, Run};
use super::work::Work;
use crate::agent::{Entry, Transcript};
use crate::base::{Error, ErrorKind, Name, Phrase, Result, closest, mask_text};
use crate::db::sql;
use crate::gateway::Mandate;
use crate::jobs::{JobKind, JobState, Jobs, NewJob, ShowJob};
use crate::ops::{
    Access, Context, Credentials, Delta, JobId, Named, Nothing, Operation, Outcome, Permission, Read, Write, secrets,
};
use crate::people::Bearer;
use crate::phrase;
use crate::plugins::{Plugin, Setup};
use crate::policy::Origin;
use crate::spend::{Consumer, Counted, Quota};

const MAX_UNFINISHED: usize = 200;
const MAX_TASK_CHARACTERS: usize = 100_000;

/// A job for an agent or a flow.
pub struct Commission<'a> {
    pub plugin: &'a Plugin,
    /// By the plugin's own name for it.
    pub starts: &'a str,
    pub origin: Origin,
    pub task: String,
    pub reply_to: Option<ReplyTo>,
}

impl Commission<'_> {
    /// In a transaction of the workspace.
    pub async fn start(self, cx: &mut Context) -> Result<JobId> {
        let (agents, quotas) = (self.agents(), Quota::all(cx).await?);
        let full_names: Vec<String> = agents.iter().map(|agent| format!("{}.{agent}", self.plugin.name())).collect();
        let (email, key) = (cx.actor.email.clone(), cx.actor.key.as_ref().map(|key| key.id.clone()));
        let consumer =
            Consumer { person: self.is_attended().then_some(&email), key: key.as_deref(), agents: &full_names };
        let holding = Quota::holding(&quotas, Counted::Jobs, consumer);
        if let Some(refusal) = Quota::refusal(cx, &holding).await?.or(crowding(cx).await?) {
            return Err(Error::conflict(refusal));
        }
        Quota::count(cx, &holding).await?;
        let job = self.run(cx).await?.mandate.job;
        Work::enqueue(&cx.platform, &mut cx.conn, &cx.actor.workspace, &job).await.map(|()| job)
    }

    /// The same for a trigger, where nobody is there to be told of a refusal: it becomes a job that has failed.
    pub async fn start_or_fail(self, cx: &mut Context) -> Result<JobId> {
        let again = Self { task: self.task.clone(), reply_to: self.reply_to.clone(), ..self };
        match again.start(cx).await {
            Err(error) if error.kind == ErrorKind::Conflict => {
                let run = self.run(cx).await?;
                run.end(cx, Err(error.phrase)).await.map(|()| run.mandate.job)
            }
            started => started,
        }
    }

    fn agents(&self) -> Vec<String> {
        self.plugin
            .manifest
            .flows
            .get(self.starts)
            .map_or_else(|| vec![self.starts.to_owned()], |flow| flow.agents.clone())
    }

    fn is_attended(&self) -> bool {
        matches!(self.origin, Origin::Person | Origin::ApiKey)
    }

    async fn run(self, cx: &mut Context) -> Result<Run> {
        let (name, now, mut agents) =
            (format!("{}.{}", self.plugin.name(), self.starts), cx.now(), self.agents().into_iter());
        let person = self.is_attended().then(|| cx.actor.person.clone());
        let new =
            NewJob { kind: JobKind::Agent, subject: &name, title: &Phrase::verbatim(&name), starter: person.clone() };
        let mandate = Mandate {
            job: Jobs::of(cx).add(new, now).await?,
            workspace: cx.actor.workspace.clone(),
            plugin: self.plugin.name().to_owned(),
            plugin_id: self.plugin.id.clone(),
            agent: agents.next().unwrap_or_default(),
            origin: self.origin,
            person,
            key: cx.actor.key.as_ref().map(|key| key.id.clone().into()),
        };
        let Self { task, reply_to, .. } = self;
        let (transcript, stamps, flights) = (Transcript::default(), Vec::new(), Vec::new());
        let mut run =
            Run { mandate, name, task: task.clone(), later: agents.collect(), reply_to, transcript, stamps, flights };
        run.push(Entry::Task { text: task }, now);
        run.save(cx).await.map(|()| run)
    }
}

async fn crowding(cx: &mut Context) -> Result<Option<Phrase>> {
    let query = sql!(
        "SELECT COUNT(*) FROM jobs WHERE workspace_id = $1 AND kind = $2 AND state IN ($3, $4)",
        &cx.actor.workspace,
        JobKind::Agent,
        JobState::Running,
        JobState::Waiting,
    );
    let unfinished: i64 = query.value(&mut cx.conn).await?.unwrap_or_default();
    Ok((usize::try_from(unfinished)? >= MAX_UNFINISHED).then(|| phrase!(error_too_many_jobs, limit = MAX_UNFINISHED)))
}

/// Starts a job for an agent or a flow.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunAgent {
    /// Such as `minutes.write-up`.
    pub agent: String,
    /// What it is to work on.
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Started {
    pub job: JobId,
}

impl RunAgent {
    /// One of a plugin that an API key may not use looks absent.
    async fn find(&self, cx: &mut Context) -> Result<(Plugin, String)> {
        let (setup, typed) = (Setup::of(cx).await?, Name::key(&self.agent));
        let only = match &cx.actor.key {
            Some(key) => Bearer::plugins_of(&mut cx.conn, &key.id).await?,
            None => None,
        };
        let plugins = setup
            .plugins
            .values()
            .map(|one| &one.plugin)
            .filter(|one| only.as_ref().is_none_or(|only| only.contains(one.name())));
        let all: Vec<_> = plugins
            .flat_map(|plugin| {
                plugin.manifest.startable().map(move |own| (format!("{}.{own}", plugin.name()), plugin, own))
            })
            .collect();
        let found = all.iter().find(|(name, ..)| *name == typed);
        let (_, plugin, own) = found
            .ok_or_else(|| Error::not_found(closest(&typed, all.iter().map(|(name, ..)| name.as_str()))).at("agent"))?;
        Ok(((*plugin).clone(), (*own).to_owned()))
    }
}

impl Operation for RunAgent {
    const NAME: &str = "agent.run";
    const ACCESS: Access = Access::Permission(Permission::JobsRun);
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = Started;
}

impl Write for RunAgent {
    type Prepared = ();

    /// The job is its own record.
    async fn preview(&self, _: &mut Context, (): &()) -> Result<Delta> {
        match self.text.trim().chars().count() {
            1..=MAX_TASK_CHARACTERS => Ok(Delta::private()),
            _ => Err(Error::invalid("text", phrase!(error_task, limit = MAX_TASK_CHARACTERS))),
        }
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Started>> {
        let ((plugin, starts), origin) =
            (self.find(cx).await?, if cx.actor.key.is_some() { Origin::ApiKey } else { Origin::Person });
        let task = mask_text(self.text.trim(), &secrets::known(cx).await?);
        let job = Commission { plugin: &plugin, starts: &starts, origin, task, reply_to: None }.start(cx).await?;
        Ok(Outcome::started(Started { job: job.clone() }, job))
    }
}

/// Stops an agent's job. Someone else's needs `calls.approve`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StopJob {
    pub job: JobId,
}

impl Operation for StopJob {
    const NAME: &str = "job.stop";
    const ACCESS: Access = Access::Permission(Permission::JobsRun);

    type Output = Nothing;
}

impl Write for StopJob {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let job = ShowJob { job: self.job.clone() }.read(cx).await?;
        if job.starter.as_ref() != Some(&cx.actor.person) {
            cx.actor.require(Access::Permission(Permission::CallsApprove))?;
        }
        match job.kind == JobKind::Agent && job.state.is_unfinished() {
            true => Ok(Delta::new(phrase!(change_job_stop, name = job.subject)).change(
                phrase!(field_job),
                Phrase::verbatim(job.id.as_str()),
                None,
            )),
            false => Err(Error::conflict(phrase!(error_job_over))),
        }
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let run = Run::load(cx, &self.job).await?.ok_or_else(|| Error::not_found(phrase!(error_no_job)))?;
        run.end(cx, Err(phrase!(job_stopped_by, who = cx.actor.signature()))).await.map(|()| Outcome::done(Nothing {}))
    }
}
