//! Which workspaces may use which of the runners on the server's own machine. That is the server admin's to say.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, VariantArray};

use crate::base::{Error, Phrase, Result};
use crate::db::{Conn, Json, sql};
use crate::ops::audit::Record;
use crate::ops::{Access, Context, Delta, List, Nothing, Operation, Outcome, Read, WorkspaceId, Write};
use crate::phrase;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ServerRunner {
    /// Confined processes, for apps and local plugins.
    BuiltIn,
    /// The Docker engine on this machine.
    Docker,
}

pub type ServerRunners = Json<BTreeSet<ServerRunner>>;

impl ServerRunner {
    pub async fn is_open_to(self, conn: &mut Conn, workspace: &WorkspaceId) -> Result<bool> {
        let open = sql!("SELECT runners FROM workspaces WHERE id = $1", workspace).value::<ServerRunners>(conn).await?;
        Ok(open.is_some_and(|open| open.contains(&self)))
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::BuiltIn => phrase!(runner_panel),
            Self::Docker => phrase!(runner_local_docker),
        }
    }
}

#[derive(Serialize, JsonSchema, FromRow)]
pub struct WorkspaceOnServer {
    pub id: WorkspaceId,
    /// A personal workspace has none.
    pub name: Option<String>,
    /// The email address of one of its owners.
    pub owner: String,
    /// Those that it may use.
    pub runners: ServerRunners,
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

/// Lets a workspace use a runner on this machine, or takes that back, which stops its apps there and keeps their data.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AllowRunner {
    pub workspace: WorkspaceId,
    pub runner: ServerRunner,
    pub allowed: bool,
}

impl AllowRunner {
    /// With the runners that the workspace may use afterwards.
    async fn delta(&self, conn: &mut Conn) -> Result<(Delta, ServerRunners)> {
        let found = sql!(select_workspaces!("id = $1"), &self.workspace).optional(conn).await?;
        let WorkspaceOnServer { name, owner, mut runners, .. } =
            found.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))?;
        let was_allowed = runners.0.remove(&self.runner);
        runners.0.extend(self.allowed.then_some(self.runner));
        let delta = Delta::new(phrase!(change_runner_access, name = name.unwrap_or(owner)));
        let [before, after] = [was_allowed, self.allowed].map(Phrase::yes_or_no);
        Ok((delta.change(self.runner.label(), before, after), runners))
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
        self.delta(&mut cx.conn).await.map(|(delta, _)| delta.personal())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        cx.conn.include(self.workspace.as_str()).await?;
        let (delta, runners) = self.delta(&mut cx.conn).await?;
        // The workspace concerned is told too.
        if self.workspace != cx.actor.personal_workspace {
            Record::of(cx, Self::NAME, delta).append(&mut cx.conn, &self.workspace).await?;
        }
        sql!("UPDATE workspaces SET runners = $1 WHERE id = $2", runners, self.workspace).execute(&mut cx.conn).await?;
        Ok(Outcome::done(Nothing {}))
    }
}
