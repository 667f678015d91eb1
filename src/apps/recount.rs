//! A server that was itself restored knows only the backups that had been made when it was saved.

use serde::{Deserialize, Serialize};

use super::AppId;
use super::app::App;
use crate::backups::{Backup, Place, Repository, Shelf};
use crate::base::{Error, ErrorKind, Result};
use crate::db::sql;
use crate::ops::{Platform, WorkspaceId};
use crate::queue::{self, Lease, Task};

/// For about an hour, during which the other apps wait.
const MAX_TRIES: i64 = 20;

#[derive(Serialize, Deserialize)]
pub struct Recount {
    workspace: WorkspaceId,
    app: AppId,
    machine: String,
}

impl Recount {
    /// For every app, once its server runs.
    pub async fn enqueue_all(platform: &Platform) -> Result<()> {
        let mut conn = platform.db.write(Self::KIND).await?;
        for (workspace, app, machine) in sql!("SELECT workspace_id, id, machine FROM apps").all(&mut conn).await? {
            queue::enqueue(&mut conn, platform.clock.now(), &Self { workspace, app, machine }).await?;
        }
        conn.commit().await
    }
}

impl Task for Recount {
    const KIND: &str = "backup.recount";

    type State = Platform;

    /// Opening a repository takes much memory, so they take turns.
    fn lane(&self) -> &str {
        &self.machine
    }

    fn machine(&self) -> Option<&str> {
        Some(&self.machine)
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        if !ask_repositories(&platform, &self.workspace, self.app.as_str()).await? && lease.tries() < MAX_TRIES {
            return Err(Error::internal("a place of backups cannot be reached"));
        }
        let mut conn = lease.write(self.workspace.as_str()).await?;
        let newest =
            Backup::of_app(&mut conn, &self.workspace, self.app.as_str()).await?.first().map(|one| one.made_at);
        if let Some(mut app) = App::by_id(&mut conn, &self.app).await? {
            app.upkeep.0.backed_up_at = app.upkeep.backed_up_at.max(newest);
            app.save(&mut conn).await?;
        }
        conn.commit().await
    }
}

/// Brings the record of an app's backups up to date, and answers whether each place could be reached. Where one cannot
/// be asked, a restore will say why.
pub(super) async fn ask_repositories(platform: &Platform, workspace: &WorkspaceId, app: &str) -> Result<bool> {
    let mut are_reached = true;
    for place in Place::used(&mut platform.db.read(), workspace, Some(app)).await? {
        let asked =
            async { Repository::required(&Shelf::at(platform, workspace, place, app).await?).await?.refresh().await };
        are_reached &= !asked.await.is_err_and(|error| error.kind == ErrorKind::Upstream);
    }
    Ok(are_reached)
}
