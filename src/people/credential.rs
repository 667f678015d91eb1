//! Sessions, personal tokens and API keys: random strings, of which only the hash is stored.

use std::collections::BTreeSet;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use sqlx::FromRow;

use super::Account;
use crate::base::{Error, ErrorKind, Id, Identified, Name, Phrase, Result, Secret, Timestamp};
use crate::db::{Conn, Flag, Json, sql};
use crate::ops::{Actor, Credential, Delta, Permission, PersonId, Platform, Target, WorkspaceId};
use crate::phrase;
use crate::vault::{digest, random_secret};

pub const SESSION_LIFETIME: Duration = DAY.saturating_mul(30);
const DAY: Duration = Duration::from_secs(24 * 3600);
const MAX_DAYS: u32 = 3650;
const MAX_PER_PERSON: i64 = 200;

pub type CredentialId = Id<Bearer>;

/// A credential or one-time link on its one way out, to the person it was made for.
#[derive(JsonSchema)]
#[schemars(with = "String")]
pub struct NewToken(pub(super) Secret);

impl NewToken {
    pub fn reveal(self) -> String {
        self.0.expose().to_owned()
    }
}

impl From<Secret> for NewToken {
    fn from(secret: Secret) -> Self {
        Self(secret)
    }
}

impl Serialize for NewToken {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.expose())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Issued {
    pub id: CredentialId,
    /// Shown this once.
    pub token: NewToken,
}

/// A token or key as lists show it.
#[derive(Clone, Serialize, JsonSchema, FromRow)]
pub struct Listed {
    pub id: CredentialId,
    pub name: String,
    /// The email address of whoever made it.
    pub maker: String,
    #[sqlx(try_from = "Flag")]
    pub may_approve: bool,
    /// The most that an API key may do.
    pub permissions: Option<Json<BTreeSet<Permission>>>,
    /// The only plugins that an API key may use, if it is limited.
    pub plugins: Option<Json<BTreeSet<String>>>,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
}

macro_rules! select_listed {
    ($condition:literal) => {
        concat!(
            "SELECT credentials.id, credentials.name, email AS maker, key_permissions AS permissions,
                    key_plugins AS plugins, created_at, expires_at,
                    CAST(CASE kind WHEN 'approving_token' THEN 1 ELSE 0 END AS BIGINT) AS may_approve
             FROM credentials JOIN people ON people.id = person_id WHERE ",
            $condition,
            " ORDER BY credentials.id DESC"
        )
    };
}

pub(super) use select_listed;

impl Listed {
    pub(super) async fn revoke(&self, conn: &mut Conn) -> Result<()> {
        sql!("DELETE FROM credentials WHERE id = $1", &self.id).execute(conn).await.map(drop)
    }
}

/// Someone who showed a valid credential.
#[derive(Clone, Debug, FromRow)]
pub struct Bearer {
    #[sqlx(rename = "credential")]
    pub id: CredentialId,
    kind: Credential,
    credential_name: String,
    workspace_id: Option<WorkspaceId>,
    pub key_workspace: Option<WorkspaceId>,
    key_permissions: Option<Json<BTreeSet<Permission>>>,
    /// The only plugins that an API key may use, if it is limited.
    pub key_plugins: Option<Json<BTreeSet<String>>>,
    pub expires_at: Option<Timestamp>,
    #[sqlx(flatten)]
    pub account: Account,
}

impl Identified for Bearer {
    const PREFIX: &str = "key";
}

macro_rules! select_bearer {
    ($condition:literal) => {
        concat!(
            "SELECT credentials.id AS credential, credentials.name AS credential_name, kind, workspace_id,
                    key_workspace, key_permissions, key_plugins, expires_at, people.*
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

    pub async fn exists(conn: &mut Conn, id: &str) -> Result<bool> {
        sql!("SELECT id FROM credentials WHERE id = $1", id).exists(conn).await
    }

    /// The only plugins that an API key may use, if it is limited.
    pub async fn plugins_of(conn: &mut Conn, key: &str) -> Result<Option<BTreeSet<String>>> {
        let query = sql!("SELECT key_plugins FROM credentials WHERE id = $1 AND key_plugins IS NOT NULL", key);
        Ok(query.value::<Json<BTreeSet<String>>>(conn).await?.map(|only| only.0))
    }

    async fn find(platform: &Platform, query: &'static str, key: &str) -> Result<Self> {
        let bearer = sql!(query, platform.clock.now(), key).optional(&mut platform.db.read()).await?;
        bearer.ok_or_else(|| Error::new(ErrorKind::Unauthenticated, phrase!(error_unauthenticated)))
    }

    /// Acts in `workspace`, else in the key's, else in the one last switched to, else in the personal one.
    pub async fn act(&self, platform: &Platform, workspace: Option<&WorkspaceId>) -> Result<Actor> {
        let (conn, personal) = (&mut platform.db.read(), &self.account.personal_workspace);
        if let (Some(own), Some(Json(at_most))) = (&self.key_workspace, &self.key_permissions) {
            if workspace.is_some_and(|wanted| wanted != own) {
                return Err(Error::not_found(phrase!(error_no_workspace)));
            }
            let maker = self.account.act(conn, own, self.kind).await?;
            let key = Some(Target { id: self.id.to_string(), name: self.credential_name.clone() });
            return Ok(Actor { permissions: &maker.permissions & at_most, key, ..maker });
        }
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

/// A credential that is about to be made.
pub struct Grant {
    pub(super) kind: Credential,
    pub(super) name: String,
    pub(super) lifetime: Option<Duration>,
    /// Where a session opens.
    pub(super) workspace: Option<WorkspaceId>,
    pub(super) key: Option<(WorkspaceId, BTreeSet<Permission>)>,
    pub(super) plugins: Option<BTreeSet<String>>,
}

impl Grant {
    pub(super) fn new(kind: Credential, name: &str, expires_in_days: Option<u32>) -> Result<Self> {
        if expires_in_days.is_some_and(|days| !(1..=MAX_DAYS).contains(&days)) {
            return Err(Error::invalid("expires_in_days", phrase!(error_days, limit = u64::from(MAX_DAYS))));
        }
        let name = Name::parse("name", name)?.as_str().to_owned();
        Ok(Self {
            kind,
            name,
            lifetime: expires_in_days.map(|days| DAY * days),
            workspace: None,
            key: None,
            plugins: None,
        })
    }

    pub(super) async fn preview(&self, conn: &mut Conn, person: &PersonId, title: Phrase) -> Result<Delta> {
        let query = sql!("SELECT COUNT(*) FROM credentials WHERE person_id = $1 AND kind <> 'session'", person);
        if query.value::<i64>(conn).await? >= Some(MAX_PER_PERSON) {
            return Err(Error::conflict(phrase!(error_too_many_credentials, limit = MAX_PER_PERSON.unsigned_abs())));
        }
        Ok(Delta::new(title).change(
            phrase!(field_expires),
            None,
            self.lifetime.map_or(phrase!(never), |time| phrase!(in_time, time = time)),
        ))
    }

    pub(super) async fn issue(self, conn: &mut Conn, person: &PersonId, now: Timestamp) -> Result<Issued> {
        // The prefix lets us, and secret scanners, recognise one that was pasted where it should not be.
        let (id, token) = (CredentialId::generate(), format!("csign_{}", random_secret::<30>()?.expose()));
        let (key_workspace, key_permissions) = self.key.unzip();
        sql!(
            "INSERT INTO credentials
                 (id, digest, kind, name, person_id, workspace_id, key_workspace, key_permissions, key_plugins,
                  created_at, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
            &id,
            digest(&token),
            self.kind,
            self.name,
            person,
            self.workspace,
            key_workspace,
            key_permissions.map(Json),
            self.plugins.map(Json),
            now,
            self.lifetime.map(|lifetime| now + lifetime),
        )
        .execute(conn)
        .await?;
        Ok(Issued { id, token: NewToken(token.into()) })
    }
}

/// Opens in the person's first team, where a household's or company's apps are.
pub(super) async fn begin_session(conn: &mut Conn, person: &PersonId, now: Timestamp) -> Result<NewToken> {
    sql!("DELETE FROM credentials WHERE person_id = $1 AND kind = 'session' AND expires_at <= $2", person, now)
        .execute(conn)
        .await?;
    let team =
        super::workspace::memberships(conn, person).await?.into_iter().find(|membership| membership.name.is_some());
    let session = Grant {
        kind: Credential::Session,
        name: String::new(),
        lifetime: Some(SESSION_LIFETIME),
        workspace: team.map(|team| team.id),
        key: None,
        plugins: None,
    };
    Ok(session.issue(conn, person, now).await?.token)
}
