use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use crate::base::{Error, Name, Result};
use crate::db::{Conn, sql};
use crate::ops::{Access, Context, Delta, List, Operation, Outcome, PersonId, Read, Role, WorkspaceId, Write};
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
pub(super) async fn memberships(conn: &mut Conn, person: &PersonId) -> Result<Vec<Membership>> {
    sql!(
        "SELECT id, name, role FROM members JOIN workspaces ON id = workspace_id
         WHERE person_id = $1 ORDER BY name IS NOT NULL, id",
        person,
    )
    .all(conn)
    .await
}

pub(super) async fn role(conn: &mut Conn, person: &PersonId, workspace: &WorkspaceId) -> Result<Role> {
    let role = sql!("SELECT role FROM members WHERE workspace_id = $1 AND person_id = $2", workspace, person)
        .value(conn)
        .await?;
    role.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))
}

/// A team if it has a name, else a personal workspace.
pub(super) async fn create(conn: &mut Conn, id: &WorkspaceId, owner: &PersonId, name: Option<&Name>) -> Result<()> {
    sql!("INSERT INTO workspaces (id, name) VALUES ($1, $2)", id, name.map(Name::as_str)).execute(conn).await?;
    sql!("INSERT INTO members (workspace_id, person_id, role) VALUES ($1, $2, $3)", id, owner, Role::Owner)
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn has_server_admin_owner(conn: &mut Conn, workspace: &WorkspaceId) -> Result<bool> {
    sql!(
        "SELECT id FROM members JOIN people ON id = person_id WHERE workspace_id = $1 AND role = $2 AND server_admin = 1",
        workspace,
        Role::Owner,
    )
    .exists(conn)
    .await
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
        if memberships(&mut cx.conn, &cx.actor.person).await?.len() >= MAX_PER_PERSON {
            return Err(Error::conflict(phrase!(error_too_many_workspaces, limit = MAX_PER_PERSON)));
        }
        Ok(Delta::new(phrase!(change_create_team, name = Name::parse("name", &self.name)?.as_str())).personal())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Membership>> {
        let name = Name::parse("name", &self.name)?;
        let id = WorkspaceId::generate();
        create(&mut cx.conn, &id, &cx.actor.person, Some(&name)).await?;
        Ok(Outcome::done(Membership { id, name: Some(name.as_str().to_owned()), role: Role::Owner }))
    }
}
