//! Carries an agent's job on, as durable work, until it ends or waits for a person.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::run::{Flight, Run};
use super::{sampling, tools};
use crate::agent::{Agent, Answer, CallRef, Entry, Pause, Thread, Transcript, untrusted};
use crate::base::{Error, ErrorKind, Phrase, Result};
use crate::db::{Conn, sql};
use crate::gateway::{Mandate, Pass, Progress};
use crate::jobs::{DUE, JobState, Jobs};
use crate::models::{Model, Prompt, Reply};
use crate::ops::{Context, Errand, JobId, Platform, Proposer, ToolResult, WorkspaceId, generation, secrets};
use crate::people::unattended;
use crate::phrase;
use crate::plugins::{Setup, supervisor};
use crate::policy::Origin;
use crate::queue::{self, Lease, Task};
use crate::spend::Payer;

/// A waiting job is woken by any change in its workspace, and this often to see whether a call has expired.
const LOOK_AGAIN: Duration = Duration::from_secs(15 * 60);

/// Nobody is there to press Try again when a provider is busy.
const RETRY_MINUTES: [u64; 3] = [1, 5, 20];

#[derive(Serialize, Deserialize)]
pub struct Work {
    workspace: WorkspaceId,
    job: JobId,
    /// That of the workspace's local plugins.
    machine: Option<String>,
}

struct Working<'a> {
    /// For reading. Each write has a transaction of its own.
    cx: Context,
    lease: &'a Lease,
    run: Run,
}

impl Task for Work {
    const KIND: &str = "agent.work";

    type State = Platform;

    fn lane(&self) -> &str {
        self.job.as_str()
    }

    fn machine(&self) -> Option<&str> {
        self.machine.as_deref()
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let worked = async {
            let mut cx = unattended(&platform, &self.workspace).await?;
            let Some(run) = Run::load(&mut cx, &self.job).await? else { return Ok(()) };
            let mut working = Working { cx, lease: &lease, run };
            match working.carry_on().await {
                Err(error) if error.kind != ErrorKind::Internal => working.end(Err(error.phrase)).await,
                carried_on => carried_on,
            }
        };
        let worked = tokio::select! {
            worked = worked => worked,
            // Dropping the other branch hangs up on the model or the plugin.
            stopped = self.stopped(&platform) => stopped,
        };
        worked.or_else(|error| if error.kind == ErrorKind::Internal { Err(error) } else { Ok(()) })
    }
}

impl Work {
    pub(super) async fn enqueue(
        platform: &Platform,
        conn: &mut Conn,
        workspace: &WorkspaceId,
        job: &JobId,
    ) -> Result<()> {
        let machine = Setup::current(platform, conn, workspace).await?.machine.clone();
        queue::enqueue(conn, platform.clock.now(), &Self { workspace: workspace.clone(), job: job.clone(), machine })
            .await
    }

    async fn stopped(&self, platform: &Platform) -> Result<()> {
        let (mut changes, conn) = (platform.db.watch(self.job.as_str()), &mut platform.db.read());
        while (Jobs { conn, workspace: &self.workspace })
            .find(&self.job)
            .await?
            .is_some_and(|job| job.state.is_unfinished())
        {
            changes.changed_or_soon().await;
        }
        Ok(())
    }
}

impl Working<'_> {
    async fn carry_on(&mut self) -> Result<()> {
        // Read first, so that an answer which comes while this runs wakes the job again.
        let seen = generation::of(&mut self.cx.conn, &self.cx.actor.workspace).await?;
        loop {
            let (instructions, session) =
                (tools::instructions(self.pass().await?.agent()?.1), self.run.mandate.job.to_string());
            if (Agent { instructions: &instructions, limits: tools::LIMITS, session: &session }).run(self).await?
                == Pause::Undecided
            {
                return self.suspend(seen).await;
            }
            let answer = match self.run.transcript.0.last() {
                Some((_, Entry::Interrupted { reason, .. })) => return self.end(Err(reason.clone())).await,
                last => last.map(|(_, entry)| entry.words().to_owned()).unwrap_or_default(),
            };
            if self.run.later.is_empty() {
                return self.end(Ok(&answer)).await;
            }
            self.run.mandate.agent = self.run.later.remove(0);
            let text = format!("{}\n\nThe agent before you answered: {}", self.run.task, untrusted(&answer.into()));
            self.append(Entry::Task { text }).await?;
        }
    }

    async fn pass(&mut self) -> Result<Arc<Pass>> {
        self.run.mandate.pass(&self.cx.platform).await
    }

    /// The setup's tools, which it has only while its plugin is granted to read that.
    fn setup_tools(&self, pass: &Pass) -> Result<Proposer> {
        let (Run { mandate, task, .. }, is_granted) = (&self.run, pass.agent()?.0.plugin.grants.reads_setup());
        let (plugin, typed) =
            (is_granted.then(|| mandate.plugin.clone()), (mandate.origin == Origin::Person).then(|| task.clone()));
        Ok(Proposer::new(
            &self.cx.platform,
            pass.actor.clone(),
            Errand { job: Some(mandate.job.clone()), plugin, typed },
        ))
    }

    /// A transaction that exists only while the job has not been stopped.
    async fn begin(&mut self) -> Result<Context> {
        let mut cx = self.cx.platform.context(&self.cx.actor);
        cx.conn = self.lease.write(cx.actor.workspace.as_str()).await?;
        let is_unfinished =
            Jobs::of(&mut cx).find(&self.run.mandate.job).await?.is_some_and(|job| job.state.is_unfinished());
        if is_unfinished { Ok(cx) } else { Err(Error::conflict(phrase!(error_job_over))) }
    }

    async fn save(&mut self, state: JobState) -> Result<()> {
        let mut cx = self.begin().await?;
        self.run.save(&mut cx).await?;
        Jobs::of(&mut cx).mark(&self.run.mandate.job, state).await?;
        cx.conn.commit().await
    }

    async fn wait_for_model(&mut self, wait: Duration) -> Result<()> {
        let mut cx = self.begin().await?;
        let (now, job) = (cx.now(), &self.run.mandate.job);
        Jobs::of(&mut cx).step(job, phrase!(step_model_busy, wait = wait), now).await?;
        cx.conn.commit().await?;
        self.cx.platform.clock.sleep(wait).await;
        Ok(())
    }

    async fn suspend(&mut self, seen: Option<i64>) -> Result<()> {
        let (mut cx, job) = (self.begin().await?, &self.run.mandate.job);
        sql!("UPDATE runs SET wake_at = $1, generation = $2 WHERE job = $3", cx.now() + LOOK_AGAIN, seen, job)
            .execute(&mut cx.conn)
            .await?;
        Jobs::of(&mut cx).mark(job, JobState::Waiting).await?;
        cx.conn.announce(DUE);
        cx.conn.commit().await
    }

    async fn end(&mut self, ending: Result<&str, Phrase>) -> Result<()> {
        let mut cx = self.begin().await?;
        self.run.end(&mut cx, ending).await?;
        cx.conn.commit().await
    }
}

/// The model behind an alias, charged to the job and to its agent's plugin.
pub(super) async fn model(platform: &Platform, pass: &Pass, mandate: &Mandate, alias: &str) -> Result<Model> {
    let agent = Some((mandate.plugin.clone(), mandate.agent.clone(), pass.agent()?.0.plugin.monthly_usd));
    let payer =
        Payer { actor: pass.actor.clone(), job: mandate.job.clone(), is_attended: mandate.person.is_some(), agent };
    Model::of(&mut platform.context(&pass.actor), alias, payer).await
}

impl Thread for Working<'_> {
    fn transcript(&self) -> &Transcript {
        &self.run.transcript
    }

    async fn append(&mut self, entry: Entry) -> Result<()> {
        self.run.push(entry, self.cx.now());
        self.save(JobState::Running).await
    }

    async fn interrupt(&mut self, reason: Phrase, _: bool) -> Result<()> {
        self.append(Entry::Interrupted { text: String::new(), reason, can_retry: false }).await
    }

    async fn tools(&mut self) -> Result<Vec<Value>> {
        let pass = self.pass().await?;
        for installed in pass.granted_plugins()? {
            for server in installed.plugin.unlisted() {
                // One that cannot start has no tools to offer, and the others still do.
                supervisor::ready(&self.cx.platform, &installed.plugin, server).await.ok();
            }
        }
        let pass = self.pass().await?;
        Ok([
            tools::definitions(&pass.granted()?, &pass.agent()?.0.plugin.grants),
            self.setup_tools(&pass)?.definitions(false),
        ]
        .concat())
    }

    async fn reply(&mut self, prompt: Prompt) -> Result<Reply> {
        let mut waits = RETRY_MINUTES.into_iter().map(Duration::from_mins);
        loop {
            let (pass, mandate, platform) = (self.pass().await?, &self.run.mandate, &self.cx.platform);
            let alias = pass.agent()?.0.plugin.aliases().remove(&mandate.agent).unwrap_or_default();
            match (model(platform, &pass, mandate, &alias).await?.ask(prompt.clone(), &mut ()).await, waits.next()) {
                (Err(Error { kind: ErrorKind::Throttled(_), .. }), Some(wait)) => self.wait_for_model(wait).await?,
                (replied, _) => return replied,
            }
        }
    }

    /// That a call is under way is stored first, so one that a crash cut short is never made again.
    async fn answer(&mut self, call: CallRef, tool: &str, input: Value) -> Result<Option<Answer>> {
        let (arguments, pass) = (tools::arguments(input)?, self.pass().await?);
        if self.cx.platform.registry.find_tool(tool).is_ok_and(|entry| entry.is_of_setup())
            && let ToolResult::Found(found) = self.setup_tools(&pass)?.call(tool, arguments.clone().into()).await?
        {
            return pass.note_setup_read().await.map(|()| Some(Answer::Found(found)));
        }
        let hold = match self.run.flights.iter().find(|flight| flight.call == call).cloned() {
            Some(Flight { hold: Some(hold), .. }) if pass.is_unsent(&hold).await? => Some(hold),
            Some(_) => return Ok(Some(tools::failure(&phrase!(call_cut_short), &[]))),
            None => {
                self.run.flights.push(Flight { call, hold: None });
                self.save(JobState::Running).await.map(|()| None)?
            }
        };
        let (peer, questions) = sampling::peer();
        let progress = tokio::select! {
            progress = pass.call_as_agent(tool, arguments, hold.clone(), &peer) => progress?,
            never = sampling::serve(&self.cx.platform, &self.run.mandate, tool, questions) => match never {},
        };
        if hold.is_some() && !matches!(progress, Progress::Held(_)) {
            // The same call twice in one reply shares a hold, and the other one must now ask for itself.
            self.run.flights.retain(|flight| flight.call == call || flight.hold != hold);
        }
        match progress {
            Progress::Replied(reply) => Ok(Some(tools::answer(reply, &secrets::known(&mut self.cx).await?))),
            Progress::Failed(cause) => Ok(Some(tools::failure(&cause, &secrets::known(&mut self.cx).await?))),
            Progress::Held(id) if hold.as_ref() == Some(&id) => Ok(None),
            Progress::Held(id) => {
                self.run
                    .flights
                    .iter_mut()
                    .filter(|flight| flight.call == call)
                    .for_each(|flight| flight.hold = Some(id.clone()));
                self.save(JobState::Running).await.map(|()| None)
            }
        }
    }
}
