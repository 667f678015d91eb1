use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString, VariantArray};

use super::password::PasswordHash;
use super::workspace;
use crate::base::{Error, ErrorKind, Language, Phrase, Result};
use crate::db::{Conn, Flag, sql, text_column};
use crate::ops::{Access, Actor, Context, Credential, Operation, PersonId, Read, Rights, Via, WorkspaceId};
use crate::phrase;

/// The transaction scope for changes to who has an account.
pub const ACCOUNTS: &str = "accounts";

#[derive(Clone, Debug, Serialize, JsonSchema, FromRow)]
pub struct Account {
    pub id: PersonId,
    pub email: String,
    pub name: String,
    #[sqlx(try_from = "Flag")]
    pub server_admin: bool,
    pub language: Language,
    pub view: View,
    pub familiarity: Familiarity,
    pub personal_workspace: WorkspaceId,
}

/// How much of the dashboard a person sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum View {
    Simple,
    Detailed,
}

/// How familiar a person is with technology, which sets how the assistant talks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Familiarity {
    NotAtAll,
    #[default]
    ALittle,
    ALot,
}

text_column!(View, Familiarity);

impl Familiarity {
    pub fn label(self) -> Phrase {
        match self {
            Self::NotAtAll => phrase!(familiarity_not_at_all),
            Self::ALittle => phrase!(familiarity_a_little),
            Self::ALot => phrase!(familiarity_a_lot),
        }
    }
}

impl View {
    pub fn label(self) -> Phrase {
        match self {
            Self::Simple => phrase!(view_simple),
            Self::Detailed => phrase!(view_detailed),
        }
    }
}

impl Account {
    pub(super) fn new(email: String, name: &str, language: Language, view: View) -> Self {
        let (id, personal_workspace) = (PersonId::generate(), WorkspaceId::generate());
        Self {
            id,
            email,
            name: name.to_owned(),
            server_admin: false,
            language,
            view,
            familiarity: Familiarity::default(),
            personal_workspace,
        }
    }

    /// Stores the account with its personal workspace.
    pub(super) async fn create(&self, conn: &mut Conn, password: PasswordHash) -> Result<()> {
        if Self::by_email(conn, &self.email).await?.is_some() {
            return Err(Error::conflict(phrase!(error_email_taken, email = &self.email)).at("email"));
        }
        sql!(
            "INSERT INTO people
                 (id, email, name, password_hash, server_admin, language, view, familiarity, personal_workspace)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            &self.id,
            &self.email,
            &self.name,
            password.0,
            Flag(self.server_admin),
            self.language,
            self.view,
            self.familiarity,
            &self.personal_workspace,
        )
        .execute(conn)
        .await?;
        workspace::create(conn, &self.personal_workspace, self, None).await
    }

    pub(super) async fn by_email(conn: &mut Conn, email: &str) -> Result<Option<Self>> {
        sql!("SELECT * FROM people WHERE email = $1", email).optional(conn).await
    }

    pub async fn load(conn: &mut Conn, id: &PersonId) -> Result<Self> {
        let account = sql!("SELECT * FROM people WHERE id = $1", id).optional(conn).await?;
        account.ok_or_else(|| Error::new(ErrorKind::Unauthenticated, phrase!(error_account_gone)))
    }

    /// This person in `workspace`. One they are not in looks absent.
    pub async fn act(&self, conn: &mut Conn, workspace: &WorkspaceId, credential: Credential) -> Result<Actor> {
        let rights = Rights::of(conn, workspace, &self.id).await?;
        Ok(Actor {
            person: self.id.clone(),
            email: self.email.clone(),
            language: self.language,
            personal_workspace: self.personal_workspace.clone(),
            workspace: workspace.clone(),
            permissions: rights.permissions(),
            is_server_admin: self.server_admin && !matches!(credential, Credential::ApiKey | Credential::Delegated),
            credential,
            key: None,
            via: match credential {
                Credential::Session => Via::Console,
                Credential::Token | Credential::ApprovingToken | Credential::ApiKey => Via::Api,
                Credential::Delegated => Via::Assistant,
            },
        })
    }
}

/// Shows your own account.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowAccount {}

impl Operation for ShowAccount {
    const NAME: &str = "account.show";
    const ACCESS: Access = Access::Oneself;

    type Output = Account;
}

impl Read for ShowAccount {
    async fn read(self, cx: &mut Context) -> Result<Account> {
        Account::load(&mut cx.conn, &cx.actor.person).await
    }
}
