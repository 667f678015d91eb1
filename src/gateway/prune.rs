//! Deletes old calls, a few at a time so that live ones never wait long.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::CallId;
use super::allowance::Allowance;
use super::held::Held;
use crate::base::{Identified, Result, Timestamp};
use crate::db::sql;
use crate::jobs::JobKind;
use crate::ops::{Platform, WorkspaceId};
use crate::queue::{Lease, Task};

const EVERY: Duration = Duration::from_secs(3600);
const AT_ONCE: i64 = 200;
/// After each batch it rests this many times as long as that took, so that live calls have the database.
const REST: u32 = 6;

/// Deletes the calls of a workspace that is gone.
#[derive(Serialize, Deserialize)]
pub struct EraseCalls(pub WorkspaceId);

impl Task for EraseCalls {
    const KIND: &str = "calls.erase";

    type State = Platform;

    fn lane(&self) -> &str {
        self.0.as_str()
    }

    async fn run(self, platform: Platform, _: Lease) -> Result<()> {
        prune_before(&platform, &self.0, Timestamp(i64::MAX)).await
    }
}

pub async fn prune(platform: Platform) {
    loop {
        let next = platform.clock.sleep(EVERY);
        // A failure is logged, and the next round tries again.
        prune_all(&platform).await.ok();
        next.await;
    }
}

async fn prune_all(platform: &Platform) -> Result<()> {
    let cutoff = platform.clock.now() - crate::replicas::keep_calls(platform).await?;
    let workspaces: Vec<(WorkspaceId,)> =
        sql!("SELECT DISTINCT workspace_id FROM jobs WHERE kind <> $1 AND started_at < $2", JobKind::Work, cutoff)
            .all(&mut platform.db.read())
            .await?;
    for (workspace,) in workspaces {
        prune_before(platform, &workspace, cutoff).await?;
    }
    Ok(())
}

async fn prune_before(platform: &Platform, workspace: &WorkspaceId, cutoff: Timestamp) -> Result<()> {
    let mut started = Instant::now();
    while prune_some(platform, workspace, cutoff).await? {
        tokio::time::sleep(started.elapsed() * REST).await;
        started = Instant::now();
    }
    Ok(())
}

/// Answers whether there may be more.
async fn prune_some(platform: &Platform, workspace: &WorkspaceId, cutoff: Timestamp) -> Result<bool> {
    let mut conn = platform.db.write(workspace.as_str()).await?;
    let oldest: Vec<(CallId, Timestamp)> =
        sql!("SELECT id, at FROM calls WHERE workspace_id = $1 ORDER BY id LIMIT $2", workspace, AT_ONCE)
            .all(&mut conn)
            .await?;
    let last = oldest.into_iter().take_while(|(_, at)| *at < cutoff).last().map(|(id, _)| id);
    let deletions = match &last {
        Some(last) => vec![
            sql!("DELETE FROM calls WHERE workspace_id = $1 AND id <= $2", workspace, last),
            sql!("DELETE FROM call_results WHERE workspace_id = $1 AND id <= $2", workspace, last),
            sql!(
                "DELETE FROM pending WHERE workspace_id = $1 AND id <= $2 AND kind = $3",
                workspace,
                last,
                Held::PREFIX
            ),
        ],
        None => vec![
            sql!(
                "DELETE FROM jobs WHERE workspace_id = $1 AND (open_until < $2 OR (kind IN ($3, $4) AND started_at < $2
                     AND state NOT IN ('running', 'waiting')))",
                workspace,
                cutoff,
                JobKind::Agent,
                JobKind::Chat,
            ),
            sql!(
                "DELETE FROM pending WHERE workspace_id = $1 AND expires_at < $2 AND kind = $3",
                workspace,
                cutoff,
                Allowance::PREFIX
            ),
        ],
    };
    for deletion in deletions {
        deletion.execute(&mut conn).await?;
    }
    if last.is_none() {
        conn.announce(workspace.as_str());
    }
    conn.commit().await.map(|()| last.is_some())
}
