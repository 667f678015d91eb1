//! All that is known of an agent's job, stored encrypted as one.

use serde::{Deserialize, Serialize};

use crate::agent::{CallRef, Entry, Transcript};
use crate::base::{Phrase, Result, Timestamp};
use crate::db::sql;
use crate::gateway::{CallId, Mandate};
use crate::jobs::{self, Jobs};
use crate::notify::Deliver;
use crate::ops::outbox::{Event, EventKind};
use crate::ops::{Context, JobId};
use crate::phrase;

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    /// Its agent is the one at work now.
    pub(super) mandate: Mandate,
    /// The full name of the agent or flow that was started.
    pub(super) name: String,
    /// What the first agent is told. Each later one is told it too.
    pub(super) task: String,
    /// The agents of a flow that are still to come.
    pub(super) later: Vec<String>,
    pub(super) reply_to: Option<ReplyTo>,
    pub(super) transcript: Transcript,
    /// For each entry, when it was made and by which agent.
    pub(super) stamps: Vec<(Timestamp, String)>,
    /// The calls that have been handed to the gateway and have no answer yet.
    pub(super) flights: Vec<Flight>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReplyTo {
    pub channel: String,
    pub thread: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Flight {
    pub(super) call: CallRef,
    pub(super) hold: Option<CallId>,
}

impl Run {
    pub(super) async fn load(cx: &mut Context, job: &JobId) -> Result<Option<Self>> {
        let query = sql!("SELECT sealed FROM runs WHERE workspace_id = $1 AND job = $2", &cx.actor.workspace, job);
        let sealed: Option<Vec<u8>> = query.value(&mut cx.conn).await?;
        sealed.map(|sealed| cx.platform.vault.open_json(job.as_str(), &sealed)).transpose()
    }

    pub(super) async fn save(&self, cx: &mut Context) -> Result<()> {
        let job = &self.mandate.job;
        let sealed = cx.platform.vault.seal_bytes(job.as_str(), &serde_json::to_vec(self)?)?;
        cx.conn.announce(job.as_str());
        let query = sql!(
            "INSERT INTO runs (job, workspace_id, sealed) VALUES ($1, $2, $3) ON CONFLICT (job) DO UPDATE SET sealed = $3",
            job,
            &cx.actor.workspace,
            sealed,
        );
        query.execute(&mut cx.conn).await.map(drop)
    }

    pub(super) fn push(&mut self, entry: Entry, now: Timestamp) {
        if let Entry::Result { call, .. } = entry {
            self.flights.retain(|flight| flight.call.index != call);
        }
        self.transcript.0.push((self.transcript.next_position(), entry));
        self.stamps.push((now, self.mandate.agent.clone()));
    }

    /// With its answer, or why it has none. In a transaction of the workspace.
    pub(super) async fn end(&self, cx: &mut Context, ending: Result<&str, Phrase>) -> Result<()> {
        let (job, platform) = (&self.mandate.job, cx.platform.clone());
        Jobs::of(cx).finish(job, ending.as_ref().err()).await?;
        self.mandate.withdraw_holds(cx).await?;
        sql!("UPDATE runs SET wake_at = NULL WHERE job = $1", job).execute(&mut cx.conn).await?;
        let (kind, text) = match &ending {
            Ok(answer) => {
                Jobs::of(cx).keep_answer(&platform.vault, job, answer).await?;
                (EventKind::JobDone, phrase!(notice_job_done, name = &self.name))
            }
            Err(cause) => (EventKind::JobFailed, phrase!(notice_job_failed, name = &self.name, cause = cause.clone())),
        };
        if let Some(ReplyTo { channel, thread }) = &self.reply_to {
            // The cause can tell of someone's spending, and anyone may be in the channel.
            let failed = phrase!(reply_job_failed, job = job.as_str()).say(cx.actor.language);
            Deliver::reply(cx, channel, thread, ending.unwrap_or(&failed)).await?;
        }
        cx.conn.announce(job.as_str());
        Event::post(cx, kind, text, jobs::PATH.replace("{name}", job.as_str())).await
    }
}
