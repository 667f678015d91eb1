use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::Permission;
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
#[derive(Clone, Debug)]
pub struct Actor {
    pub person: PersonId,
    pub email: String,
    pub language: Language,
    pub personal_workspace: WorkspaceId,
    pub workspace: WorkspaceId,
    pub permissions: BTreeSet<Permission>,
    pub credential: Credential,
    pub via: Via,
}

/// What proves that the actor is the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Credential {
    Session,
    ApprovingToken,
    /// The assistant, working for the person.
    Delegated,
}

/// The interface through which a change came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Via {
    Console,
    Api,
    Assistant,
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
    /// Any person, on what is their own.
    Oneself,
    /// The same, with a credential that stands for their click.
    Consent,
}

impl Actor {
    pub fn require(&self, access: Access) -> Result<()> {
        match access {
            Access::Permission(permission) if !self.permissions.contains(&permission) => {
                Err(Error::forbidden(phrase!(error_permission, permission = permission.to_string())))
            }
            Access::Consent if self.credential == Credential::Delegated => {
                Err(Error::forbidden(phrase!(error_consent)))
            }
            _ => Ok(()),
        }
    }
}
