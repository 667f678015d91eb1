use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How to install, start and check a program. `docs/recipes.md` lists the placeholders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub runtime: Runtime,
    /// The files that lock its dependencies, by name.
    #[serde(default)]
    pub lock: BTreeMap<String, String>,
    /// As `start`, run once to fill a new data folder.
    pub setup: Option<Vec<String>>,
    /// Arguments for the interpreter, or with `conda` the whole command.
    pub start: Vec<String>,
    /// For a program that cannot be told which to listen on.
    pub port: Option<u16>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// Written to `{config}` at each start.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// A path that answers once the program is ready. Log lines that name it are dropped.
    pub health: String,
    /// The user for whom a password is generated, if the program has a login of its own.
    pub user: Option<String>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Runtime {
    #[default]
    Python,
    Node,
    /// Programs from conda-forge, which bring whatever runs them.
    Conda,
}
