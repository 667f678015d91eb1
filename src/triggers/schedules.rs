//! A schedule's next time is stored, and moved on in the transaction that starts its job. So it fires once, whatever
//! restarts or the clock do, and one that was missed fires once when the server is back.

use std::time::Duration;

use sqlx::FromRow;

use crate::base::{Result, Timestamp};
use crate::db::sql;
use crate::jobs::Jobs;
use crate::ops::{JobId, Platform, WorkspaceId};
use crate::people::unattended;
use crate::plugins::{PluginId, Setup, next_after};
use crate::policy::Origin;
use crate::runs::Commission;

/// If the clock has gone back further than this, it was wrong before, and what was worked out then is forgotten.
const LARGEST_CORRECTION: Duration = Duration::from_secs(2 * 24 * 3600);

#[derive(FromRow)]
struct Due {
    workspace_id: WorkspaceId,
    plugin_id: PluginId,
    name: String,
    schedule: String,
    /// Zero until it has been worked out.
    due_at: Timestamp,
    /// The last that it started.
    job: Option<JobId>,
}

pub(super) async fn fire_due(platform: &Platform) -> Result<()> {
    let now = platform.clock.now();
    let query = sql!("SELECT * FROM schedules WHERE due_at <= $1 OR planned_at > $2", now, now + LARGEST_CORRECTION);
    for due in query.all::<Due>(&mut platform.db.read()).await? {
        // One that fails must not hold up the others.
        due.fire(platform, now).await.ok();
    }
    Ok(())
}

impl Due {
    async fn fire(self, platform: &Platform, now: Timestamp) -> Result<()> {
        let mut cx = unattended(platform, &self.workspace_id).await?;
        cx.conn = platform.db.write(self.workspace_id.as_str()).await?;
        let moved = sql!(
            "UPDATE schedules SET due_at = $1, planned_at = $2 WHERE plugin_id = $3 AND name = $4 AND schedule = $5 AND due_at = $6",
            next_after(&self.schedule, now).unwrap_or(Timestamp(i64::MAX)),
            now,
            &self.plugin_id,
            &self.name,
            &self.schedule,
            self.due_at,
        );
        let is_due = moved.execute(&mut cx.conn).await? > 0 && self.due_at != Timestamp(0) && self.due_at <= now;
        let is_busy = match &self.job {
            Some(job) => Jobs::of(&mut cx).find(job).await?.is_some_and(|job| job.state.is_unfinished()),
            None => false,
        };
        let setup = Setup::of(&mut cx).await?;
        let plugin =
            setup.plugins.values().map(|installed| &installed.plugin).find(|plugin| plugin.id == self.plugin_id);
        if let Some((plugin, trigger)) = plugin
            .and_then(|plugin| Some((plugin, plugin.manifest.triggers.get(&self.name)?)))
            .filter(|_| is_due && !is_busy)
        {
            let task = format!("It is {now}. Your schedule has started you: do your usual work.");
            let job = Commission { plugin, starts: &trigger.starts, origin: Origin::Schedule, task, reply_to: None }
                .start_or_fail(&mut cx)
                .await?;
            sql!("UPDATE schedules SET job = $1 WHERE plugin_id = $2 AND name = $3", job, &self.plugin_id, &self.name)
                .execute(&mut cx.conn)
                .await?;
        }
        cx.conn.announce(self.workspace_id.as_str());
        cx.conn.commit().await
    }
}
