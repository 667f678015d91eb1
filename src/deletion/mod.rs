//! Deleting a team, an account or a connection. It lives above apps, since it must not strand any.

mod connection;

pub use connection::RemoveConnection;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::{Error, Result, Secret};
use crate::db::{Conn, sql};
use crate::ops::audit::Record;
use crate::ops::request::Request;
use crate::ops::{
    Access, Context, Credentials, Delta, Nothing, Operation, Outcome, Permission, Prepare, Role, WorkspaceId, Write,
};
use crate::people::{self, Reauthenticated};
use crate::{phrase, plugins};

/// Deletes the team with its conversations, plugins, keys and audit trail. Its apps must be removed first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteTeam {}

impl Operation for DeleteTeam {
    const NAME: &str = "workspace.delete";
    const ACCESS: Access = Access::Permission(Permission::WorkspaceDelete);
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Write for DeleteTeam {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let name = people::team_name(&mut cx.conn, &cx.actor.workspace).await?;
        if let Some(app) = any_app(&mut cx.conn, &cx.actor.workspace).await? {
            return Err(Error::conflict(phrase!(error_team_has_apps, name = app)));
        }
        Ok(Delta::new(phrase!(change_delete_team, name = name)).irreversible(phrase!(tick_delete_team)).personal())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        delete_workspace(cx, &cx.actor.workspace.clone()).await
    }
}

/// Deletes your account with its conversations, tokens and personal workspace.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteAccount {
    pub password: Secret,
}

impl Operation for DeleteAccount {
    const NAME: &str = "account.delete";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Prepare<DeleteAccount> for Reauthenticated {
    async fn prepare(delete: &DeleteAccount, cx: &mut Context) -> Result<Self> {
        Self::by(cx, "password", &delete.password).await
    }
}

impl Write for DeleteAccount {
    type Prepared = Reauthenticated;

    async fn preview(&self, cx: &mut Context, _: &Reauthenticated) -> Result<Delta> {
        let Context { actor, conn, .. } = cx;
        for membership in people::memberships(conn, &actor.person).await? {
            // Or two owners could each leave the team to the other.
            conn.include(membership.id.as_str()).await?;
            if let Some(team) = membership.name.filter(|_| membership.role == Role::Owner)
                && !people::has_other_owner(conn, &membership.id, &actor.person).await?
            {
                return Err(Error::conflict(phrase!(error_sole_owner, team = team)));
            }
        }
        if let Some(app) = any_app(conn, &actor.personal_workspace).await? {
            return Err(Error::conflict(phrase!(error_account_has_apps, name = app)));
        }
        conn.include(people::ACCOUNTS).await?;
        let others_admin: Option<Option<i64>> =
            sql!("SELECT MAX(server_admin) FROM people WHERE id <> $1", &actor.person).value(conn).await?;
        if actor.is_server_admin && others_admin.flatten() == Some(0) {
            return Err(Error::conflict(phrase!(error_last_server_admin)));
        }
        Ok(Delta::private().irreversible(phrase!(tick_delete_account)))
    }

    async fn apply(self, cx: &mut Context, _: Reauthenticated) -> Result<Outcome<Nothing>> {
        let teams = people::memberships(&mut cx.conn, &cx.actor.person).await?;
        sql!("DELETE FROM people WHERE id = $1", &cx.actor.person).execute(&mut cx.conn).await?;
        for team in teams {
            Request::withdraw_orphaned(&mut cx.conn, &team.id).await?;
            let delta = Delta::new(phrase!(change_delete_account)).change(phrase!(field_role), team.role.label(), None);
            Record::of(cx, Self::NAME, delta).append(&mut cx.conn, &team.id).await?;
        }
        delete_workspace(cx, &cx.actor.personal_workspace.clone()).await
    }
}

/// Even a stopped app counts, since its data would be left with nobody to remove it.
async fn any_app(conn: &mut Conn, workspace: &WorkspaceId) -> Result<Option<String>> {
    sql!("SELECT name FROM apps WHERE workspace_id = $1 ORDER BY name_key LIMIT 1", workspace).value(conn).await
}

/// Foreign keys take everything in it along, but for its calls.
async fn delete_workspace(cx: &mut Context, workspace: &WorkspaceId) -> Result<Outcome<Nothing>> {
    plugins::erase_all(cx, workspace).await?;
    crate::runners::Engine::forget(&cx.platform, workspace, None).await;
    sql!("DELETE FROM workspaces WHERE id = $1", workspace).execute(&mut cx.conn).await?;
    let now = cx.now();
    crate::queue::enqueue(&mut cx.conn, now, &crate::gateway::EraseCalls(workspace.clone())).await?;
    cx.conn.announce(workspace.as_str());
    Ok(Outcome::done(Nothing {}))
}
