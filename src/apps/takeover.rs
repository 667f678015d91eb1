//! What becomes of a lost replica's apps. Those that keep nothing on it move here; the others wait for it.

use super::AppState;
use super::app::App;
use crate::backups::{Choice, Place};
use crate::base::{Result, Timestamp};
use crate::db::{Conn, Json, sql};
use crate::ops::Platform;
use crate::replicas::{self, Replica};
use crate::runners::LOCAL;
use crate::{phrase, queue};

pub(super) async fn from_lost_replicas(platform: &Platform) -> Result<()> {
    for Replica { machine, .. } in Replica::lost(platform).await? {
        let query = sql!("SELECT * FROM apps WHERE machine = $1", &machine);
        for seen in query.all::<App>(&mut platform.db.read()).await? {
            let mut conn = platform.db.write(seen.workspace_id.as_str()).await?;
            let Some(app) = App::by_id(&mut conn, &seen.id).await?.filter(|app| app.machine == machine) else {
                continue;
            };
            if can_move(&mut conn, &app).await? {
                sql!("UPDATE apps SET machine = $1 WHERE id = $2", &platform.machine, &app.id)
                    .execute(&mut conn)
                    .await?;
                queue::hand_over(&mut conn, &machine, &platform.machine, Some(app.id.as_str())).await?;
                app.announce(&mut conn);
            } else {
                mark_stranded(&mut conn, app, platform.clock.now()).await?;
            }
            conn.commit().await?;
        }
    }
    Ok(())
}

async fn mark_stranded(conn: &mut Conn, app: App, now: Timestamp) -> Result<()> {
    let waiting = phrase!(step_await_replica);
    if let Some(id) = &app.job
        && app.jobs(conn).find(id).await?.is_some_and(|job| job.steps.iter().all(|step| step.what != waiting))
    {
        app.jobs(conn).step(id, waiting, now).await?;
    }
    if app.state == AppState::Running && app.responding {
        App { responding: false, problem: Some(Json(replicas::down().phrase)), ..app }.save(conn).await?;
    }
    Ok(())
}

async fn can_move(conn: &mut Conn, app: &App) -> Result<bool> {
    Ok(app.runner.as_ref().is_some_and(|runner| runner != LOCAL)
        && matches!(Choice::of(conn, &app.workspace_id).await?.place, Place::Connection(_))
        // A replica that is only cut off could still be writing the copy of a restore or an update.
        && !(app.has_chore && queue::is_begun(conn, app.id.as_str()).await?))
}
