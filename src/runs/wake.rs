use super::Work;
use crate::base::Result;
use crate::db::sql;
use crate::ops::{JobId, Platform, WorkspaceId};

/// Hands back to the queue each waiting job whose workspace has changed, or whose time has come.
pub async fn wake_waiting(platform: &Platform) -> Result<()> {
    let now = platform.clock.now();
    let query = sql!(
        "SELECT workspace_id, job FROM runs JOIN workspaces ON workspaces.id = workspace_id
         WHERE wake_at IS NOT NULL AND (wake_at <= $1 OR runs.generation <> workspaces.generation) ORDER BY workspace_id",
        now,
    );
    let due: Vec<(WorkspaceId, JobId)> = query.all(&mut platform.db.read()).await?;
    for jobs in due.chunk_by(|one, next| one.0 == next.0) {
        let Some((workspace, _)) = jobs.first() else { continue };
        let mut conn = platform.db.write(workspace.as_str()).await?;
        for (_, job) in jobs {
            if sql!("UPDATE runs SET wake_at = NULL WHERE job = $1 AND wake_at IS NOT NULL", job)
                .execute(&mut conn)
                .await?
                > 0
            {
                Work::enqueue(platform, &mut conn, workspace, job).await?;
            }
        }
        conn.commit().await?;
    }
    Ok(())
}
