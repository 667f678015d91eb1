//! Browser sessions and personal tokens: random strings, of which only the hash is stored.

use std::time::Duration;

use sqlx::FromRow;

use super::Account;
use crate::base::{Error, ErrorKind, Id, Identified, Result, Secret, Timestamp};
use crate::db::{Conn, sql};
use crate::ops::{Actor, Credential, PersonId, Platform, WorkspaceId};
use crate::phrase;
use crate::vault::{digest, random_secret};

pub const SESSION_LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

pub type CredentialId = Id<Bearer>;

/// A credential on its one way out, to the person it was made for.
pub struct NewToken(Secret);

impl NewToken {
    pub fn reveal(self) -> String {
        self.0.expose().to_owned()
    }
}

/// Someone who showed a valid credential.
#[derive(Clone, Debug, FromRow)]
pub struct Bearer {
    #[sqlx(rename = "credential")]
    pub id: CredentialId,
    kind: Credential,
    workspace_id: Option<WorkspaceId>,
    #[sqlx(flatten)]
    pub account: Account,
}

impl Identified for Bearer {
    const PREFIX: &str = "credential";
}

macro_rules! select_bearer {
    ($condition:literal) => {
        concat!(
            "SELECT credentials.id AS credential, kind, workspace_id, people.*
             FROM credentials JOIN people ON people.id = person_id
             WHERE (expires_at IS NULL OR expires_at > $1) AND ",
            $condition
        )
    };
}

impl Bearer {
    pub async fn of_session(platform: &Platform, cookie: &str) -> Result<Self> {
        Self::find(platform, select_bearer!("digest = $2 AND kind = 'session'"), &digest(cookie)).await
    }

    pub async fn of_token(platform: &Platform, token: &str) -> Result<Self> {
        Self::find(platform, select_bearer!("digest = $2 AND kind <> 'session'"), &digest(token.trim())).await
    }

    /// Checks again a credential that was shown earlier, as a long stream must.
    pub async fn of_id(platform: &Platform, id: &CredentialId) -> Result<Self> {
        Self::find(platform, select_bearer!("credentials.id = $2"), id.as_str()).await
    }

    async fn find(platform: &Platform, query: &'static str, key: &str) -> Result<Self> {
        let bearer = sql!(query, platform.clock.now(), key).optional(&mut platform.db.read()).await?;
        bearer.ok_or_else(|| Error::new(ErrorKind::Unauthenticated, phrase!(error_unauthenticated)))
    }

    /// Acts in `workspace`, else in the one last switched to, else in the personal one.
    pub async fn act(&self, platform: &Platform, workspace: Option<&WorkspaceId>) -> Result<Actor> {
        let conn = &mut platform.db.read();
        let personal = &self.account.personal_workspace;
        match self.account.act(conn, workspace.or(self.workspace_id.as_ref()).unwrap_or(personal), self.kind).await {
            Err(error) if error.kind == ErrorKind::NotFound && workspace.is_none() => {
                self.account.act(conn, personal, self.kind).await
            }
            actor => actor,
        }
    }

    pub async fn switch_to(&self, platform: &Platform, workspace: &WorkspaceId) -> Result<()> {
        let actor = self.act(platform, Some(workspace)).await?;
        sql!("UPDATE credentials SET workspace_id = $1 WHERE id = $2", actor.workspace, &self.id)
            .execute(&mut platform.db.read())
            .await?;
        Ok(())
    }

    pub async fn sign_out(self, platform: &Platform) -> Result<()> {
        sql!("DELETE FROM credentials WHERE id = $1", self.id).execute(&mut platform.db.read()).await?;
        platform.db.announce(self.account.id.as_str());
        Ok(())
    }
}

/// Opens in the person's first team, where a household's or company's apps are.
pub(super) async fn begin_session(conn: &mut Conn, person: &PersonId, now: Timestamp) -> Result<NewToken> {
    sql!("DELETE FROM credentials WHERE person_id = $1 AND expires_at <= $2", person, now).execute(conn).await?;
    let team =
        super::workspace::memberships(conn, person).await?.into_iter().find(|membership| membership.name.is_some());
    issue(conn, person, Credential::Session, team.map(|team| team.id), Some(now + SESSION_LIFETIME)).await
}

pub(super) async fn end_sessions(conn: &mut Conn, person: &PersonId) -> Result<()> {
    sql!("DELETE FROM credentials WHERE person_id = $1 AND kind = $2", person, Credential::Session)
        .execute(conn)
        .await?;
    conn.announce(person.as_str());
    Ok(())
}

pub(super) async fn issue(
    conn: &mut Conn,
    person: &PersonId,
    kind: Credential,
    workspace: Option<WorkspaceId>,
    expires_at: Option<Timestamp>,
) -> Result<NewToken> {
    // The prefix lets us, and secret scanners, recognise one that was pasted where it should not be.
    let token = format!("csign_{}", random_secret::<30>()?.expose());
    sql!(
        "INSERT INTO credentials (id, digest, kind, person_id, workspace_id, expires_at) VALUES ($1, $2, $3, $4, $5, $6)",
        CredentialId::generate(),
        digest(&token),
        kind,
        person,
        workspace,
        expires_at,
    )
    .execute(conn)
    .await?;
    Ok(NewToken(token.into()))
}
