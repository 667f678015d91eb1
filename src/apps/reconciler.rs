//! Watches this machine's apps, and closes the gap between what they should do and what they do.

use std::collections::HashMap;
use std::time::Duration;

use futures::future::join_all;

use super::AppState;
use super::app::{App, Desired};
use super::schedule::FailedCheck;
use crate::base::{Result, Timestamp};
use crate::db::{Conn, Json, sql};
use crate::ops::audit::Record;
use crate::ops::{Platform, Via};
use crate::people::{ServerRunner, ServerRunners};
use crate::phrase;
use crate::runners::{EXITS_TOPIC, LOCAL, Liveness};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const CHECK_HEALTH_EVERY: Duration = Duration::from_secs(15);
const MAX_BACK_OFF: Duration = Duration::from_secs(15 * 60);
/// An app that stays up this long has its earlier failures forgotten.
const STABLE_AFTER: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gap {
    TrialOver,
    /// A server admin has taken the runner away from its workspace.
    Forbidden,
    /// The server was restarted.
    NotStarted,
    Crashed(u64),
    RetryDue,
    Stable,
}

/// Runs until dropped.
pub async fn run(platform: Platform) {
    tokio::join!(close_gaps_forever(&platform), check_health_forever(&platform), super::schedule::run(&platform));
}

/// One pass. The server makes it before it answers, so that no app looks running when it is not.
pub async fn close_gaps(platform: &Platform) -> Result<()> {
    let query = sql!("SELECT id, runners FROM workspaces WHERE id IN (SELECT workspace_id FROM apps)");
    let open: HashMap<String, ServerRunners> = query.all(&mut platform.db.read()).await?.into_iter().collect();
    let gap = |app: &App| {
        let needed = app.server_runner().zip(open.get(app.workspace_id.as_str()));
        gap(platform, app, needed.is_some_and(|(runner, open)| !open.contains(&runner)))
    };
    for app in idle_apps(platform).await?.into_iter().filter(|app| gap(app).is_some()) {
        let Some((mut conn, app)) = reload(platform, &app).await? else { continue };
        if let Some(gap) = gap(&app) {
            close(&mut conn, app, gap, platform.clock.now()).await?;
            conn.commit().await?;
        }
    }
    Ok(())
}

async fn close_gaps_forever(platform: &Platform) {
    let mut exits = platform.db.watch(EXITS_TOPIC);
    loop {
        let next_look = platform.clock.sleep(LOOK_EVERY);
        close_gaps(platform).await.ok();
        tokio::select! {
            () = exits.changed() => {}
            () = next_look => {}
        }
    }
}

impl App {
    /// `None` if it is on a machine of the workspace's own.
    fn server_runner(&self) -> Option<ServerRunner> {
        match self.runner.as_deref() {
            None => Some(ServerRunner::BuiltIn),
            Some(name) => (name == LOCAL).then_some(ServerRunner::Docker),
        }
    }
}

fn gap(platform: &Platform, app: &App, is_forbidden: bool) -> Option<Gap> {
    let now = platform.clock.now();
    let unchanged_for = now.since(app.changed_at);
    if app.desired == Desired::Running && app.trial_ends_at.is_some_and(|end| end <= now) {
        return Some(Gap::TrialOver);
    }
    if app.desired == Desired::Running && is_forbidden {
        return Some(Gap::Forbidden);
    }
    match (app.state, app.home(platform).liveness(platform)) {
        (AppState::Failed, _) => (unchanged_for >= back_off(app.failures)).then_some(Gap::RetryDue),
        (AppState::Running, Liveness::Absent) => Some(Gap::NotStarted),
        (AppState::Running, Liveness::Exited(code)) => Some(Gap::Crashed(code)),
        (AppState::Running, Liveness::Alive) => {
            (app.failures > 0 && unchanged_for >= STABLE_AFTER).then_some(Gap::Stable)
        }
        _ => None,
    }
}

async fn close(conn: &mut Conn, mut app: App, gap: Gap, now: Timestamp) -> Result<()> {
    let name = app.name.clone();
    match gap {
        Gap::TrialOver | Gap::Forbidden => {
            let title = if gap == Gap::TrialOver {
                phrase!(change_end_trial, name = name)
            } else {
                phrase!(change_stop_forbidden, name = name)
            };
            let job = app.steer(conn, now, Desired::Stopped, &title).await?;
            let delta = app.delta(title).change(phrase!(field_state), phrase!(state_running), phrase!(state_stopped));
            Record::new(now, Via::Server, "app.stop", delta).with_job(Some(job)).append(conn, &app.workspace_id).await
        }
        Gap::NotStarted => app.steer(conn, now, Desired::Running, &phrase!(change_resume, name = name)).await.map(drop),
        Gap::RetryDue => {
            // No job has told of a crash. Any other problem is the failure of the job before.
            let crash = app.problem.as_ref().filter(|problem| problem.key() == "problem_exited");
            let title =
                crash.map_or(phrase!(change_try_again), |crash| phrase!(change_retry, problem = crash.0.clone()));
            app.steer(conn, now, app.desired, &title).await.map(drop)
        }
        Gap::Crashed(code) => {
            app.fail(phrase!(problem_exited, code = code), now);
            app.save(conn).await
        }
        Gap::Stable => App { failures: 0, ..app }.save(conn).await,
    }
}

/// One second after the first failure, then three times as long after each.
fn back_off(failures: i64) -> Duration {
    let exponent = u32::try_from(failures - 1).unwrap_or_default();
    Duration::from_secs(3_u64.saturating_pow(exponent)).min(MAX_BACK_OFF)
}

async fn check_health_forever(platform: &Platform) {
    super::uptime::count_outage(platform, CHECK_HEALTH_EVERY).await.ok();
    loop {
        let next_check = platform.clock.sleep(CHECK_HEALTH_EVERY);
        let apps = idle_apps(platform).await.unwrap_or_default();
        let checks = apps.iter().filter(|app| app.state == AppState::Running).map(|app| check_health(platform, app));
        let (_, _) = tokio::join!(join_all(checks), super::takeover::from_lost_replicas(platform));
        super::uptime::count(platform).await.ok();
        next_check.await;
    }
}

async fn check_health(platform: &Platform, app: &App) -> Result<()> {
    let problem = app.home(platform).failed_check(platform).await;
    let responding = problem.is_none();
    if responding != app.responding
        && let Some((mut conn, current)) = reload(platform, app).await?
        && current.changed_at == app.changed_at
    {
        let mut app = App { responding, problem: problem.clone().map(Json), ..current };
        if let Some(problem) = problem {
            app.upkeep.0.note_failed_check(FailedCheck { at: platform.clock.now(), problem });
        }
        app.save(&mut conn).await?;
        conn.commit().await?;
    }
    Ok(())
}

/// Those that no job is working on, and that are not at rest.
async fn idle_apps(platform: &Platform) -> Result<Vec<App>> {
    let query = sql!(
        "SELECT * FROM apps WHERE machine = $1 AND job IS NULL AND state <> $2",
        &platform.machine,
        AppState::Stopped
    );
    query.all(&mut platform.db.read()).await
}

/// The app inside a transaction, unless a job has taken it over meanwhile.
async fn reload(platform: &Platform, app: &App) -> Result<Option<(Conn, App)>> {
    let mut conn = platform.db.write(app.workspace_id.as_str()).await?;
    Ok(App::by_id(&mut conn, &app.id).await?.filter(|app| app.job.is_none()).map(|app| (conn, app)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_back_off_grows_up_to_its_cap() {
        assert_eq!([1, 2, 3, 4].map(|failures| back_off(failures).as_secs()), [1, 3, 9, 27]);
        assert_eq!(back_off(10_000), MAX_BACK_OFF);
    }
}
