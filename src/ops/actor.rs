use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Permission, Target};
use crate::base::{Error, Id, Identified, Language, Result};
use crate::db::text_column;
use crate::phrase;

pub enum Person {}
pub enum Workspace {}
pub enum Job {}

pub type PersonId = Id<Person>;
pub type WorkspaceId = Id<Workspace>;
pub type JobId = Id<Job>;

impl Identified for Person {
    const PREFIX: &str = "person";
}

impl Identified for Workspace {
    const PREFIX: &str = "ws";
}

impl Identified for Job {
    const PREFIX: &str = "job";
}

/// Who is acting, where, and with which rights at this moment. It is loaded anew for each request.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub person: PersonId,
    pub email: String,
    pub language: Language,
    pub personal_workspace: WorkspaceId,
    pub workspace: WorkspaceId,
    pub permissions: BTreeSet<Permission>,
    /// Never true for the assistant or an API key.
    pub is_server_admin: bool,
    pub credential: Credential,
    /// The API key in use, whose maker `person` then is.
    pub key: Option<Target>,
    pub via: Via,
}

/// What proves that the actor is the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Credential {
    Session,
    Token,
    ApprovingToken,
    ApiKey,
    /// The assistant, working for the person.
    Delegated,
}

/// The interface through which a change came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Via {
    Console,
    Api,
    Assistant,
    Mcp,
    /// `countersign admin`, on the server's command line.
    Shell,
    /// The server by itself, as when a trial ends.
    Server,
}

text_column!(Credential, Via);

/// Who may run an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Whoever holds this permission in the workspace.
    Permission(Permission),
    /// Anyone, on what is their own or open to all members.
    Oneself,
    ServerAdmin,
}

/// With which credentials an operation may be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "snake_case")]
pub enum Credentials {
    /// API keys too.
    Any,
    Person,
    /// Only one that stands for the person's click. This guards approving, and every way to get
    /// another credential that could approve.
    Consent,
}

impl Actor {
    pub fn require(&self, access: Access) -> Result<()> {
        match access {
            Access::Permission(permission) if !self.permissions.contains(&permission) => {
                Err(Error::forbidden(phrase!(error_permission, permission = permission.to_string())))
            }
            Access::ServerAdmin if !self.is_server_admin => Err(Error::forbidden(phrase!(error_server_admin))),
            _ => Ok(()),
        }
    }

    /// Nobody hands out a permission they lack.
    pub fn require_all(&self, permissions: &BTreeSet<Permission>) -> Result<()> {
        permissions.iter().try_for_each(|permission| self.require(Access::Permission(*permission)))
    }

    pub fn authorise(&self, access: Access, credentials: Credentials) -> Result<()> {
        match (credentials, self.credential) {
            (Credentials::Person | Credentials::Consent, Credential::ApiKey) => {
                Err(Error::forbidden(phrase!(error_not_for_keys)))
            }
            (Credentials::Consent, Credential::Token | Credential::Delegated) => {
                Err(Error::forbidden(phrase!(error_consent)))
            }
            _ => self.require(access),
        }
    }

    /// An agent's changes only become requests.
    pub fn is_agent(&self) -> bool {
        self.credential == Credential::ApiKey || self.via == Via::Mcp
    }

    /// The id of the API key, which counts as no person, or else of the person.
    pub fn identity(&self) -> &str {
        self.key.as_ref().map_or(self.person.as_str(), |key| &key.id)
    }

    /// How the audit trail and change requests name the actor.
    pub fn signature(&self) -> String {
        self.key.as_ref().map_or(self.email.clone(), |key| format!("{} ({})", key.name, self.email))
    }
}
