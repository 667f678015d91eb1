//! A number that every change to a workspace raises. While it stays the same, whatever a server
//! remembers of that workspace still holds.

use super::WorkspaceId;
use crate::base::Result;
use crate::db::{Conn, sql};

/// `None` once the workspace is gone.
pub async fn of(conn: &mut Conn, workspace: &WorkspaceId) -> Result<Option<i64>> {
    sql!("SELECT generation FROM workspaces WHERE id = $1", workspace).value(conn).await
}

pub async fn raise(conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
    sql!("UPDATE workspaces SET generation = generation + 1 WHERE id = $1", workspace).execute(conn).await?;
    conn.announce(workspace.as_str());
    Ok(())
}
