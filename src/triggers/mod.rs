//! What starts agents' jobs without a person: schedules, signed events, and mentions in a chat.

mod events;
mod mentions;
mod schedules;

use std::time::Duration;

pub use events::{AddEventSource, EVENTS_PATH, ListEventSources, RemoveEventSource, Signed, receive_event};
pub use mentions::{SLACK_PATH, receive_from_slack};

use serde_json::Value;

use crate::agent::untrusted;
use crate::base::{Error, ErrorKind, Result};
use crate::db::sql;
use crate::jobs::DUE;
use crate::notify::signature::TOLERANCE;
use crate::ops::{Context, JobId, Platform, WorkspaceId, secrets};
use crate::people::unattended;
use crate::plugins::{Setup, Trigger};
use crate::policy::Origin;
use crate::runs::{Commission, ReplyTo, wake_waiting};
use crate::{phrase, vault};

const TICK: Duration = Duration::from_secs(5);
/// Senders try again for days, with the same id and a fresh signature.
const IDS_KEPT: Duration = Duration::from_secs(7 * 24 * 3600);
const _: () = assert!(IDS_KEPT.as_secs() > 2 * TOLERANCE.as_secs());

/// Fires the schedules that are due, and wakes the jobs that waited. A failure is logged, and the next round tries again.
pub async fn keep_time(platform: Platform) {
    let mut due = platform.db.watch(DUE);
    loop {
        let tick = platform.clock.sleep(TICK);
        schedules::fire_due(&platform).await.ok();
        wake_waiting(&platform).await.ok();
        tokio::select! { () = tick => {}, () = due.changed() => {} }
    }
}

/// The same for an unknown workspace, an unknown sender and a wrong signature.
fn unsigned() -> Error {
    Error::new(ErrorKind::Unauthenticated, phrase!(error_signature))
}

async fn context(platform: &Platform, workspace: &str) -> Result<Context> {
    let found = unattended(platform, &WorkspaceId::from(workspace.replace('\0', ""))).await;
    found.map_err(|error| if error.kind == ErrorKind::NotFound { unsigned() } else { error })
}

/// Something from outside whose signature was right.
struct Arrival<'a> {
    /// Of its sender and of itself.
    id: (&'a str, &'a str),
    origin: Origin,
    /// What the agent is told before the content.
    lead: String,
    content: Value,
    reply_to: Option<ReplyTo>,
}

impl Arrival<'_> {
    /// Starts a job for each trigger that it `fits`. `None` if it has come before.
    async fn start(mut self, mut cx: Context, fits: impl Fn(&Trigger) -> bool) -> Result<Option<Vec<JobId>>> {
        let (workspace, now, id) = (cx.actor.workspace.clone(), cx.now(), vault::digest(serde_json::to_vec(&self.id)?));
        cx.conn = cx.platform.db.write(workspace.as_str()).await?;
        sql!("DELETE FROM arrivals WHERE workspace_id = $1 AND at < $2", &workspace, now - IDS_KEPT)
            .execute(&mut cx.conn)
            .await?;
        let query = sql!(
            "INSERT INTO arrivals (workspace_id, id, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            &workspace,
            id,
            now
        );
        if query.execute(&mut cx.conn).await? == 0 {
            return Ok(None);
        }
        secrets::mask(&mut cx, &mut self.content).await?;
        let (task, mut jobs) = (format!("{}: {}", self.lead, untrusted(&self.content)), Vec::new());
        for plugin in Setup::of(&mut cx).await?.plugins.values().map(|installed| &installed.plugin) {
            for Trigger { starts, .. } in plugin.manifest.triggers.values().filter(|trigger| fits(trigger)) {
                let (task, reply_to) = (task.clone(), self.reply_to.clone());
                jobs.push(
                    Commission { plugin, starts, origin: self.origin, task, reply_to }.start_or_fail(&mut cx).await?,
                );
            }
        }
        cx.conn.commit().await.map(|()| Some(jobs))
    }
}
