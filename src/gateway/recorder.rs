//! The one writer of ordinary calls. Those that arrive while it commits share its next commit.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};

use super::Pass;
use super::open_job::OpenJob;
use super::record::{Ending, ROWS_AT_ONCE, Recorded};
use crate::base::{Error, Result};
use crate::ops::{JobId, Platform};

/// Nobody waits for how a call ended to be written, so many can share a commit.
const ENDINGS_WAIT: Duration = Duration::from_millis(25);
/// No change to a workspace needs to wait for these writes, which check for themselves.
const SCOPE: &str = "calls";

#[derive(Default)]
struct Recorder {
    calls: Mutex<Vec<Waiting>>,
    has_calls: Notify,
    /// By workspace.
    endings: Mutex<HashMap<String, Endings>>,
    has_endings: Notify,
}

#[derive(Default)]
struct Endings {
    endings: Vec<Ending>,
    jobs: BTreeSet<String>,
}

struct Waiting {
    pass: Arc<Pass>,
    job: Arc<OpenJob>,
    call: Recorded,
    /// Told whether it was recorded, and dropped if the commit fails.
    recorded: oneshot::Sender<bool>,
}

/// Answers false, and records nothing, if the key, the workspace or the job is no longer as it was decided on.
pub(super) async fn record(pass: &Arc<Pass>, job: Arc<OpenJob>, call: Recorded) -> Result<bool> {
    let (recorder, (recorded, answer)) = (pass.platform.shared::<Recorder>(), oneshot::channel());
    recorder.calls.lock().push(Waiting { pass: Arc::clone(pass), job, call, recorded });
    recorder.has_calls.notify_one();
    answer.await.map_err(|_| Error::internal("a call could not be recorded"))
}

pub(super) fn record_ending(pass: &Pass, job: &JobId, ending: Ending) {
    let recorder = pass.platform.shared::<Recorder>();
    let mut all = recorder.endings.lock();
    let Endings { endings, jobs } = all.entry(pass.actor.workspace.to_string()).or_default();
    endings.push(ending);
    jobs.insert(job.to_string());
    recorder.has_endings.notify_one();
}

/// A failure is logged where it happens, and refuses only the calls that it was for.
pub async fn record_calls(platform: Platform) {
    let recorder = platform.shared::<Recorder>();
    let calls = async {
        loop {
            recorder.has_calls.notified().await;
            let waiting = std::mem::take(&mut *recorder.calls.lock());
            write(&platform, waiting).await.ok();
        }
    };
    let endings = async {
        loop {
            recorder.has_endings.notified().await;
            tokio::time::sleep(ENDINGS_WAIT).await;
            flush(&platform).await.ok();
        }
    };
    tokio::join!(calls, endings);
}

/// Writes the endings that wait.
pub async fn flush(platform: &Platform) -> Result<()> {
    let all = std::mem::take(&mut *platform.shared::<Recorder>().endings.lock());
    for (workspace, Endings { endings, jobs }) in all {
        let mut conn = platform.db.write_in_background().await?;
        Ending::insert(&mut conn, &workspace.into(), &endings).await?;
        jobs.iter().for_each(|job| conn.announce(job));
        conn.commit().await?;
    }
    Ok(())
}

async fn write(platform: &Platform, mut waiting: Vec<Waiting>) -> Result<()> {
    waiting.sort_by(|one, other| one.basis().cmp(&other.basis()));
    let alike = waiting.chunk_by(|one, other| one.basis() == other.basis());
    let statements: Vec<&[Waiting]> = alike.flat_map(|calls| calls.chunks(ROWS_AT_ONCE)).collect();
    // A statement alone is its own transaction, which saves two round trips.
    let mut conn = if statements.len() > 1 { platform.db.write(SCOPE).await? } else { platform.db.read() };
    let mut answers = Vec::new();
    for calls in statements {
        let Some(Waiting { pass, job, .. }) = calls.first() else { continue };
        let records: Vec<&Recorded> = calls.iter().map(|one| &one.call).collect();
        answers.extend(std::iter::repeat_n(Recorded::insert(&mut conn, pass, job, &records).await?, calls.len()));
        conn.announce(job.id.as_str());
    }
    conn.commit().await?;
    for (one, is_recorded) in waiting.into_iter().zip(answers) {
        one.recorded.send(is_recorded).ok();
    }
    Ok(())
}

impl Waiting {
    /// What its decision rested on.
    fn basis(&self) -> (&str, i64, i64) {
        (self.job.id.as_str(), self.job.revision, self.pass.setup.generation)
    }
}
