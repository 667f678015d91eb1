use super::Account;
use crate::base::{Error, Result};
use crate::db::sql;
use crate::ops::{Actor, Context, Credential, PersonId, Platform, Role, Via, WorkspaceId};
use crate::phrase;

/// For work that no person started. It is done in the name of an owner, the founder while they are one, and so counts
/// against their cap on the server's key.
pub async fn unattended(platform: &Platform, workspace: &WorkspaceId) -> Result<Context> {
    let conn = &mut platform.db.read();
    let query = sql!(
        "SELECT person_id FROM members JOIN workspaces ON id = workspace_id WHERE id = $1 AND role = $2
         ORDER BY person_id <> founder, person_id LIMIT 1",
        workspace,
        Role::Owner
    );
    let owner: PersonId = query.value(conn).await?.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))?;
    let actor = Account::load(conn, &owner).await?.act(conn, workspace, Credential::Delegated).await?;
    Ok(platform.context(&Actor { via: Via::Server, ..actor }))
}
