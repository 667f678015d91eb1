use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::VariantArray;

use super::{Account, ServerRunner, member};
use crate::base::{Error, Name, Phrase, Result};
use crate::db::{Conn, Json, sql};
use crate::ops::{
    Access, Context, Credentials, Delta, List, Nothing, Operation, Outcome, Permission, PersonId, Read, Role,
    WorkspaceId, Write,
};
use crate::phrase;

const MAX_PER_PERSON: usize = 100;

/// A workspace that a person is in.
#[derive(Clone, Debug, Serialize, JsonSchema, FromRow)]
pub struct Membership {
    pub id: WorkspaceId,
    /// A team's name. The personal workspace has none.
    pub name: Option<String>,
    pub role: Role,
}

/// The personal workspace, then the teams from the oldest on.
pub async fn memberships(conn: &mut Conn, person: &PersonId) -> Result<Vec<Membership>> {
    sql!(
        "SELECT id, name, role FROM members JOIN workspaces ON id = workspace_id
         WHERE person_id = $1 ORDER BY name IS NOT NULL, id",
        person,
    )
    .all(conn)
    .await
}

pub(super) async fn require_room(conn: &mut Conn, person: &PersonId) -> Result<()> {
    if memberships(conn, person).await?.len() >= MAX_PER_PERSON {
        return Err(Error::conflict(phrase!(error_too_many_workspaces, limit = MAX_PER_PERSON)));
    }
    Ok(())
}

/// Refuses a personal workspace, which never has other members.
pub async fn team_name(conn: &mut Conn, workspace: &WorkspaceId) -> Result<String> {
    name(conn, workspace).await?.ok_or_else(|| Error::conflict(phrase!(error_personal_workspace)))
}

async fn name(conn: &mut Conn, workspace: &WorkspaceId) -> Result<Option<String>> {
    Ok(sql!("SELECT name FROM workspaces WHERE id = $1", workspace).value(conn).await?.flatten())
}

/// A team if it has a name, else a personal workspace. Only a server admin's may use the server's runners at first.
pub(super) async fn create(conn: &mut Conn, id: &WorkspaceId, owner: &Account, name: Option<&Name>) -> Result<()> {
    sql!(
        "INSERT INTO workspaces (id, founder, name, runners) VALUES ($1, $2, $3, $4)",
        id,
        &owner.id,
        name.map(Name::as_str),
        Json(if owner.server_admin { ServerRunner::VARIANTS } else { &[] })
    )
    .execute(conn)
    .await?;
    member::store(conn, id, &owner.id, &Role::Owner.into()).await
}

/// Lists the workspaces that you are in.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListWorkspaces {}

impl Operation for ListWorkspaces {
    const NAME: &str = "workspace.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<Membership>;
}

impl Read for ListWorkspaces {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        memberships(&mut cx.conn, &cx.actor.person).await.map(List::whole)
    }
}

/// Shows which workspace you are acting in, and your permissions there.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowWorkspace {}

#[derive(Serialize, JsonSchema)]
pub struct Standing {
    pub id: WorkspaceId,
    pub name: Option<String>,
    pub permissions: BTreeSet<Permission>,
}

impl Operation for ShowWorkspace {
    const NAME: &str = "workspace.show";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Any;

    type Output = Standing;
}

impl Read for ShowWorkspace {
    async fn read(self, cx: &mut Context) -> Result<Standing> {
        let id = cx.actor.workspace.clone();
        Ok(Standing { name: name(&mut cx.conn, &id).await?, id, permissions: cx.actor.permissions.clone() })
    }
}

/// Creates a team, with you as its owner.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateWorkspace {
    pub name: String,
}

impl Operation for CreateWorkspace {
    const NAME: &str = "workspace.create";
    const ACCESS: Access = Access::Oneself;

    type Output = Membership;
}

impl Write for CreateWorkspace {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        require_room(&mut cx.conn, &cx.actor.person).await?;
        Ok(Delta::new(phrase!(change_create_team, name = Name::parse("name", &self.name)?.as_str())).personal())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Membership>> {
        let (id, name) = (WorkspaceId::generate(), Name::parse("name", &self.name)?);
        let owner = Account::load(&mut cx.conn, &cx.actor.person).await?;
        create(&mut cx.conn, &id, &owner, Some(&name)).await?;
        Ok(Outcome::done(Membership { id, name: Some(name.as_str().to_owned()), role: Role::Owner }))
    }
}

/// Renames the team.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RenameWorkspace {
    pub name: String,
}

impl Operation for RenameWorkspace {
    const NAME: &str = "workspace.rename";
    const ACCESS: Access = Access::Permission(Permission::SettingsWrite);

    type Output = Nothing;
}

impl Write for RenameWorkspace {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (before, after) = (team_name(&mut cx.conn, &cx.actor.workspace).await?, Name::parse("name", &self.name)?);
        Ok(Delta::new(phrase!(change_rename_team)).change(
            phrase!(field_name),
            Phrase::verbatim(&before),
            Phrase::verbatim(after.as_str()),
        ))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let name = Name::parse("name", &self.name)?;
        sql!("UPDATE workspaces SET name = $1 WHERE id = $2", name.as_str(), &cx.actor.workspace)
            .execute(&mut cx.conn)
            .await?;
        Ok(Outcome::done(Nothing {}))
    }
}
