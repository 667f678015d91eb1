//! Which changes one person cannot make alone.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Access, Actor, Credentials, Permission, Rights, WorkspaceId};
use crate::base::Result;
use crate::db::{Conn, Flag, sql};

/// What a change loosens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scrutiny {
    /// The tool policy. It needs a reason, and with four eyes on a second admin.
    Policy,
    /// Who may review. With four eyes on it needs a second admin.
    Reviewers,
    /// A new plugin reaches hosts that none has before. That is always approved apart from the install.
    NewHosts,
    /// A plugin's configuration. It needs a second admin even with four eyes off.
    Configuration,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Reviewers {
    pub four_eyes: bool,
    /// How many members hold `changes.review`.
    pub count: usize,
    /// Once true it stays so, or removing the other reviewer would be a way round them.
    pub ever_had_second: bool,
}

impl Scrutiny {
    pub(super) fn needs_reason(self) -> bool {
        self == Self::Policy
    }

    pub(super) fn waits(self, reviewers: &Reviewers, actor: &Actor) -> bool {
        match self {
            // An agent that finds a person's token must not be able to loosen its own rules with it.
            Self::Policy => reviewers.four_eyes || actor.authorise(Access::Oneself, Credentials::Consent).is_err(),
            Self::Reviewers => self.needs_second(reviewers),
            Self::NewHosts | Self::Configuration => true,
        }
    }

    pub fn needs_second(self, reviewers: &Reviewers) -> bool {
        match self {
            Self::Policy | Self::NewHosts => reviewers.four_eyes,
            // The last reviewer must be able to appoint another.
            Self::Reviewers => reviewers.four_eyes && reviewers.count > 1,
            Self::Configuration => reviewers.ever_had_second,
        }
    }
}

impl Reviewers {
    pub async fn of(conn: &mut Conn, workspace: &WorkspaceId) -> Result<Self> {
        let (Flag(four_eyes), Flag(ever_had_second)) =
            sql!("SELECT four_eyes, had_second_reviewer FROM workspaces WHERE id = $1", workspace).one(conn).await?;
        let query = sql!(
            "SELECT role, added, withheld, COUNT(*) FROM members WHERE workspace_id = $1 GROUP BY role, added, withheld",
            workspace
        );
        let reviewing = |(role, added, withheld, count): (_, _, _, i64)| {
            Rights { role, added, withheld }.permissions().contains(&Permission::ChangesReview).then_some(count)
        };
        let count = query.all(conn).await?.into_iter().filter_map(reviewing).sum::<i64>().try_into()?;
        Ok(Self { four_eyes, count, ever_had_second })
    }

    /// Whether four eyes are on with nobody to give the second pair. The members are counted only if they are on.
    pub async fn are_too_few(conn: &mut Conn, workspace: &WorkspaceId) -> Result<bool> {
        let are_on = sql!("SELECT id FROM workspaces WHERE id = $1 AND four_eyes = 1", workspace).exists(conn).await?;
        Ok(are_on && Self::of(conn, workspace).await?.count < 2)
    }

    /// Call it after anyone's rights have changed.
    pub async fn remember_second(conn: &mut Conn, workspace: &WorkspaceId) -> Result<()> {
        if Self::of(conn, workspace).await?.count > 1 {
            sql!("UPDATE workspaces SET had_second_reviewer = 1 WHERE id = $1", workspace).execute(conn).await?;
        }
        Ok(())
    }
}
