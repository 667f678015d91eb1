//! Which workspaces may run apps on the server's own machine. That is the server admin's to say.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use crate::base::{Error, Phrase, Result};
use crate::db::{Conn, Flag, sql};
use crate::ops::audit::Record;
use crate::ops::{Access, Context, Delta, List, Nothing, Operation, Outcome, Read, WorkspaceId, Write};
use crate::phrase;

pub async fn may_run_apps(conn: &mut Conn, workspace: &WorkspaceId) -> Result<bool> {
    sql!("SELECT id FROM workspaces WHERE id = $1 AND may_run_apps = 1", workspace).exists(conn).await
}

#[derive(Serialize, JsonSchema, FromRow)]
pub struct WorkspaceOnServer {
    pub id: WorkspaceId,
    /// A personal workspace has none.
    pub name: Option<String>,
    /// The email address of one of its owners.
    pub owner: String,
    #[sqlx(try_from = "Flag")]
    pub may_run_apps: bool,
}

macro_rules! select_workspaces {
    ($rest:literal) => {
        concat!(
            "SELECT *, (SELECT MIN(email) FROM members JOIN people ON people.id = person_id
                        WHERE workspace_id = workspaces.id AND role = 'owner') AS owner
             FROM workspaces WHERE ",
            $rest
        )
    };
}

/// Lists every workspace on the server, and nothing of what is in them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAllWorkspaces {
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListAllWorkspaces {
    const NAME: &str = "server.workspace.list";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = List<WorkspaceOnServer>;
}

impl Read for ListAllWorkspaces {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let query = sql!(
            select_workspaces!("id > $1 ORDER BY id LIMIT $2"),
            self.cursor.unwrap_or_default(),
            Self::Output::LIMIT
        );
        Ok(List::page(query.all(&mut cx.conn).await?, |workspace: &WorkspaceOnServer| workspace.id.to_string()))
    }
}

/// Lets a workspace run apps on this machine, or takes that back, which stops its apps and keeps their data.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AllowRunner {
    pub workspace: WorkspaceId,
    pub allowed: bool,
}

impl AllowRunner {
    async fn delta(&self, conn: &mut Conn) -> Result<Delta> {
        let found: Option<WorkspaceOnServer> =
            sql!(select_workspaces!("id = $1"), &self.workspace).optional(conn).await?;
        let found = found.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))?;
        let delta = Delta::new(phrase!(change_runner_access, name = found.name.unwrap_or(found.owner)));
        Ok(delta.change(
            phrase!(field_may_run_apps),
            Phrase::yes_or_no(found.may_run_apps),
            Phrase::yes_or_no(self.allowed),
        ))
    }
}

impl Operation for AllowRunner {
    const NAME: &str = "server.runner.allow";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = Nothing;
}

impl Write for AllowRunner {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        self.delta(&mut cx.conn).await.map(Delta::personal)
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        // The workspace concerned is told too.
        if self.workspace != cx.actor.personal_workspace {
            let delta = self.delta(&mut cx.conn).await?;
            Record::of(cx, Self::NAME, delta).append(&mut cx.conn, &self.workspace).await?;
        }
        sql!("UPDATE workspaces SET may_run_apps = $1 WHERE id = $2", Flag(self.allowed), self.workspace)
            .execute(&mut cx.conn)
            .await?;
        Ok(Outcome::done(Nothing {}))
    }
}
