//! How an app runs, as its recipe says and as each app keeps it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Program, Runtime};
use crate::base::{Error, Phrase, Result};
use crate::compose::{Compose, Variables};
use crate::ops::{Platform, WorkspaceId};
use crate::phrase;

const PERMIT: &str = "host permit";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blueprint {
    Program(Program),
    Containers(Containers),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Containers {
    /// The one that people open.
    pub service: String,
    pub port: u16,
    /// Without one, any answer at `/` but a server error means that it is ready.
    pub health: Option<String>,
    pub user: Option<String>,
    /// A server admin's leave for what this very file asks of the host.
    pub permit: Option<String>,
    #[serde(default)]
    pub compose: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, String>,
    /// Where the image of the service that people open is built from.
    pub build: Option<Build>,
    /// What each service's image turned out to be when it was fetched.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pins: BTreeMap<String, Pin>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub repository: url::Url,
    pub commit: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    /// By its digest.
    pub image: String,
    /// The paths at which the image says that it keeps data.
    pub volumes: Vec<String>,
}

/// What a runner must have for a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Python,
    Node,
    Conda,
    Docker,
}

impl Build {
    /// Of the repository's files.
    pub const MAX_BYTES: usize = 128 << 20;

    pub fn is_pinned(&self) -> bool {
        let is_commit = self.commit.len() >= 40 && self.commit.bytes().all(|c| c.is_ascii_hexdigit());
        is_commit && crate::net::web_address(self.repository.as_str()).is_some()
    }
}

impl Blueprint {
    pub fn need(&self) -> Need {
        match self {
            Self::Program(program) => program.runtime.into(),
            Self::Containers(_) => Need::Docker,
        }
    }

    /// The user for whom a password is generated, if the app has a login of its own.
    pub fn user(&self) -> Option<&String> {
        match self {
            Self::Program(Program { user, .. }) | Self::Containers(Containers { user, .. }) => user.as_ref(),
        }
    }
}

impl From<Runtime> for Need {
    fn from(runtime: Runtime) -> Self {
        match runtime {
            Runtime::Python => Self::Python,
            Runtime::Node => Self::Node,
            Runtime::Conda => Self::Conda,
        }
    }
}

impl Containers {
    /// With stand-ins for what only an app has.
    pub fn sample(&self) -> Result<Compose> {
        Compose::read(&self.compose, &Variables::sample(self.variables.clone())?).map_err(invalid)
    }

    pub fn grant_host(&mut self, platform: &Platform, workspace: &WorkspaceId) -> Result<()> {
        let permit = platform.vault.sign(PERMIT, &self.permitted(workspace))?;
        self.permit = Some(permit);
        Ok(())
    }

    /// All that decides which code gets the host, and what of the host people then reach.
    fn permitted<'a>(&'a self, workspace: &'a WorkspaceId) -> impl Serialize {
        (workspace, &self.compose, &self.variables, &self.build, &self.service, self.port)
    }

    /// Refuses what the file asks of the host, unless it was permitted.
    pub fn check_host(&self, compose: &Compose, platform: &Platform, workspace: &WorkspaceId) -> Result<()> {
        let is_valid = |permit: &String| platform.vault.verify(PERMIT, &self.permitted(workspace), permit);
        match compose.host_access().as_slice() {
            asked if asked.is_empty() || self.permit.as_ref().is_some_and(is_valid) => Ok(()),
            asked => Err(invalid(phrase!(compose_asks_for_host, what = asked.join("; ")))),
        }
    }

    /// Refuses one that could not be started as it is.
    pub fn check(&self, compose: &Compose, platform: &Platform, workspace: &WorkspaceId) -> Result<()> {
        self.check_host(compose, platform, workspace)?;
        match Vec::from_iter(compose.missing.iter().map(String::as_str)).join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(Error::conflict(phrase!(compose_missing, names = names))),
        }
    }
}

fn invalid(problem: Phrase) -> Error {
    Error::invalid("file", problem)
}
