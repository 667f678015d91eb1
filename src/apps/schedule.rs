//! Backups and updates that nobody asks for. They run one at a time, so that a machine's apps never pause together.

use std::collections::HashMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::App;
use super::chore::Chore;
use super::{AppState, CHANGES_TOPIC, Frequency};
use crate::backups::Reason;
use crate::base::{Phrase, Result, Timestamp};
use crate::db::sql;
use crate::ops::audit::Record;
use crate::ops::{Platform, Via};

const LOOK_EVERY: Duration = Duration::from_secs(60);
/// After midnight UTC.
const NIGHT: Duration = Duration::from_hours(3);
/// One that hangs must not keep the others from their backups.
const WAIT_FOR_ANOTHER: Duration = Duration::from_mins(30);
const FAILED_CHECKS_KEPT: usize = 5;
const RETRY_AFTER: Duration = Duration::from_hours(2);
/// How long a backup counts as recent once the next is due, and where none is ever due.
const GRACE: Duration = Duration::from_hours(2 * 24);
const GRACE_WITHOUT_SCHEDULE: Duration = Duration::from_hours(14 * 24);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Upkeep {
    pub backed_up_at: Option<Timestamp>,
    /// Why the last backup failed, if it did.
    pub backup_problem: Option<Phrase>,
    /// The fingerprint of the last version that did not take effect, and why.
    pub(super) failed_update: Option<(String, Phrase)>,
    /// The fingerprints of versions that did not work or were restored away, and are not installed unasked.
    pub(super) shunned: std::collections::BTreeSet<String>,
    /// The last few times that it stopped answering, oldest first.
    pub(super) failed_checks: Vec<FailedCheck>,
    created_at: Option<Timestamp>,
    pub(super) backup_tried_at: Option<Timestamp>,
    pub(super) update_tried_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct FailedCheck {
    pub at: Timestamp,
    pub problem: Phrase,
}

impl Upkeep {
    pub(super) fn note_failed_check(&mut self, check: FailedCheck) {
        self.failed_checks.push(check);
        self.failed_checks.drain(..self.failed_checks.len().saturating_sub(FAILED_CHECKS_KEPT));
    }

    pub(super) fn since(now: Timestamp) -> Self {
        Self { created_at: Some(now), backup_tried_at: Some(now), update_tried_at: Some(now), ..Self::default() }
    }
}

impl App {
    /// From when it has data that no recent backup holds, if it is kept and nothing changes until then.
    pub(super) fn backup_overdue_after(&self) -> Option<Timestamp> {
        let Upkeep { backed_up_at, created_at, .. } = &*self.upkeep;
        let due = match self.settings.backups.period() {
            Some(period) => backed_up_at.or(*created_at)? + period + GRACE,
            None => backed_up_at.map_or(Timestamp(0), |last| last + GRACE_WITHOUT_SCHEDULE),
        };
        (self.trial_ends_at.is_none() && self.has_data && !self.is_stopped_since_backup()).then_some(due)
    }

    /// From when someone may have to look at it.
    pub(super) fn troubled_after(&self) -> Option<Timestamp> {
        let Upkeep { backup_problem, failed_update, .. } = &*self.upkeep;
        let has_failed = self.problem.is_some() || backup_problem.is_some() || failed_update.is_some();
        has_failed.then_some(Timestamp(0)).or(self.backup_overdue_after())
    }

    fn is_stopped_since_backup(&self) -> bool {
        self.state == AppState::Stopped && self.upkeep.backed_up_at >= Some(self.changed_at)
    }
}

enum Due {
    Backup,
    Update,
}

/// Runs until dropped.
pub(super) async fn run(platform: &Platform) {
    let (mut changes, mut seen) = (platform.db.watch(CHANGES_TOPIC), HashMap::new());
    loop {
        let next_look = platform.clock.sleep(LOOK_EVERY);
        let is_busy = begin_next(platform, &mut seen).await.unwrap_or_default();
        tokio::select! {
            () = changes.changed(), if is_busy => {}
            () = next_look => {}
        }
    }
}

/// Answers whether a chore is under way. `seen` has when each was first seen.
async fn begin_next(platform: &Platform, seen: &mut HashMap<String, Timestamp>) -> Result<bool> {
    let query =
        sql!("SELECT * FROM apps WHERE machine = $1 AND trial_ends_at IS NULL AND has_data = 1", &platform.machine);
    let (apps, now): (Vec<App>, _) = (query.all(&mut platform.db.read()).await?, platform.clock.now());
    let chores = apps.iter().filter(|app| app.has_chore).filter_map(|app| app.job.as_ref());
    *seen = chores.map(|job| (job.to_string(), seen.get(job.as_str()).copied().unwrap_or(now))).collect();
    if seen.values().any(|first| now.since(*first) < WAIT_FOR_ANOTHER) {
        return Ok(true);
    }
    let Some(next) = apps.iter().find(|app| due(app, now).is_some()) else { return Ok(false) };
    let mut conn = platform.db.write(next.workspace_id.as_str()).await?;
    let Some(mut app) = App::by_id(&mut conn, &next.id).await? else { return Ok(true) };
    match due(&app, now) {
        Some(Due::Backup) => {
            app.upkeep.0.backup_tried_at = Some(now);
            app.begin(&mut conn, now, Chore::BackUp(Reason::Scheduled)).await?;
        }
        Some(Due::Update) => {
            app.upkeep.0.update_tried_at = Some(now);
            app.save(&mut conn).await?;
            if let Ok(recipe) = app.newer_recipe(&mut conn).await {
                let chore = Chore::Update(Box::new((&recipe).into()));
                let (before, after) = (Phrase::verbatim(&app.version), Phrase::verbatim(&recipe.version));
                let delta = app.delta(chore.title(&app.name)).change(crate::phrase!(field_version), before, after);
                let job = app.begin(&mut conn, now, chore).await?;
                Record::new(now, Via::Server, "app.update", delta)
                    .with_job(Some(job))
                    .append(&mut conn, &app.workspace_id)
                    .await?;
            }
        }
        None => {}
    }
    conn.commit().await.map(|()| true)
}

fn due(app: &App, now: Timestamp) -> Option<Due> {
    let Upkeep { backup_problem, backup_tried_at, update_tried_at, .. } = &*app.upkeep;
    // Backups of an app that keeps failing would push out those from when it worked.
    let has_news = matches!(app.state, AppState::Running | AppState::Stopped) && !app.is_stopped_since_backup();
    let is_retry = backup_problem.is_some() && backup_tried_at.is_some_and(|tried| now.since(tried) >= RETRY_AFTER);
    let is_backup_due = has_begun(app.settings.backups, *backup_tried_at, now)
        || (is_retry && app.settings.backups != Frequency::Never);
    let is_update_due = app.settings.auto_update
        && app.is_update_ready()
        && app.newest().is_some_and(|newest| !app.upkeep.shunned.contains(newest))
        && has_begun(Frequency::Daily, *update_tried_at, now);
    match app.job {
        None if has_news && is_backup_due => Some(Due::Backup),
        None if app.state == AppState::Running && is_update_due => Some(Due::Update),
        _ => None,
    }
}

/// Whether a new period has begun since the last try, and that was not just now.
fn has_begun(frequency: Frequency, tried: Option<Timestamp>, now: Timestamp) -> bool {
    frequency.period().zip(tried).is_some_and(|(period, tried)| {
        let number = |time: Timestamp| (time - NIGHT).since(Timestamp(0)).as_secs() / period.as_secs();
        number(now) > number(tried) && now.since(tried) >= period.min(Duration::from_hours(24)) / 8
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_daily_backup_comes_once_each_night(start in 1_800_000_000_000_i64..1_900_000_000_000) {
            let (mut tried, mut hours) = (Timestamp(start), Vec::new());
            for now in (1..=24 * 10).map(|hour| Timestamp(start) + Duration::from_hours(hour)) {
                if has_begun(Frequency::Daily, Some(tried), now) {
                    hours.push(now.0 / 3_600_000 % 24);
                    tried = now;
                }
            }
            prop_assert!(hours.len() == 10 && hours[1..].iter().all(|hour| *hour == 3), "{hours:?}");
        }
    }
}
