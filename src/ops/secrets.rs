//! A workspace's secrets, each encrypted and bound to its workspace and name.

use serde_json::Value;

use super::{Context, Platform, WorkspaceId};
use crate::base::{Error, Result, Secret, mask_value};
use crate::db::{Conn, sql};

pub async fn put(cx: &mut Context, name: &str, secret: &Secret) -> Result<()> {
    let sealed = cx.platform.vault.seal(&binding(&cx.actor.workspace, name), secret)?;
    sql!(
        "INSERT INTO secrets (workspace_id, name, sealed) VALUES ($1, $2, $3)
         ON CONFLICT (workspace_id, name) DO UPDATE SET sealed = excluded.sealed",
        &cx.actor.workspace,
        name,
        sealed,
    )
    .execute(&mut cx.conn)
    .await?;
    Ok(())
}

pub async fn get(platform: &Platform, conn: &mut Conn, workspace: &WorkspaceId, name: &str) -> Result<Option<Secret>> {
    let sealed: Option<Vec<u8>> =
        sql!("SELECT sealed FROM secrets WHERE workspace_id = $1 AND name = $2", workspace, name).value(conn).await?;
    sealed.map(|sealed| open(platform, workspace, name, &sealed)).transpose()
}

pub async fn delete(conn: &mut Conn, workspace: &WorkspaceId, name: &str) -> Result<()> {
    sql!("DELETE FROM secrets WHERE workspace_id = $1 AND name = $2", workspace, name).execute(conn).await?;
    Ok(())
}

/// Hides the workspace's secrets and the server's key wherever they occur in `value`.
pub async fn mask(cx: &mut Context, value: &mut Value) -> Result<()> {
    mask_value(value, &known(cx).await?);
    Ok(())
}

/// The values of the workspace's secrets, and the server's key.
pub async fn known(cx: &mut Context) -> Result<Vec<Secret>> {
    let workspace = &cx.actor.workspace;
    let rows: Vec<(String, Vec<u8>)> =
        sql!("SELECT name, sealed FROM secrets WHERE workspace_id = $1", workspace).all(&mut cx.conn).await?;
    let stored = rows.iter().map(|(name, sealed)| open(&cx.platform, workspace, name, sealed));
    stored.chain(cx.platform.config.model.key.clone().map(Ok)).collect()
}

fn open(platform: &Platform, workspace: &WorkspaceId, name: &str, sealed: &[u8]) -> Result<Secret> {
    let binding = binding(workspace, name);
    platform.vault.open(&binding, sealed).ok_or_else(|| Error::internal(format_args!("cannot decrypt {binding}")))
}

fn binding(workspace: &WorkspaceId, name: &str) -> String {
    format!("{workspace}/{name}")
}
