//! The files under `evals/`: a prompt, what a model did with it, and what must happen.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::Manifest;
use super::package::{in_file, text_of};
use crate::base::{Result, closest, yaml};
use crate::mcp::Object;
use crate::ops::Permission;
use crate::phrase;
use crate::policy::Origin;
use crate::runners::Files;

const MAX_EVALS: usize = 50;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eval {
    pub agent: String,
    pub prompt: String,
    pub turns: Vec<RecordedTurn>,
    #[serde(default)]
    pub expect: Expected,
    /// The rest is for a plugin that reads the setup. In the drawer it has the assistant's prompt and tools too.
    #[serde(default)]
    pub in_drawer: bool,
    /// By default, a person.
    pub started_by: Option<Origin>,
    /// The hub's plugins that the workspace has.
    #[serde(default)]
    pub installed: Vec<String>,
    /// The permissions that the person does not have.
    #[serde(default)]
    pub lacks: BTreeSet<Permission>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecordedTurn {
    pub say: String,
    pub calls: Vec<RecordedCall>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedCall {
    pub function: String,
    #[serde(default)]
    pub arguments: Object,
    /// What it answers, in place of being called. Only the plugin's own local servers can really be called.
    pub result: Option<String>,
}

/// Besides this, no call may fail or be refused unless it is named under `failed` or `may_fail`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expected {
    pub called: Vec<String>,
    pub not_called: Vec<String>,
    pub failed: Vec<String>,
    /// Which may fail or not, or be left uncalled.
    pub may_fail: Vec<String>,
    pub results_contain: Vec<String>,
    pub answer_contains: Vec<String>,
}

impl Eval {
    /// By their paths.
    pub(super) fn all_in(files: &Files, manifest: &Manifest) -> Result<BTreeMap<String, Self>> {
        let is_one =
            |path: &str| path.starts_with("evals/") && [".yaml", ".yml"].iter().any(|ending| path.ends_with(ending));
        // An imported plugin's folder of that name is in some other format.
        let paths: Vec<_> = files.iter().filter(|(path, _)| is_one(path) && !manifest.agents.is_empty()).collect();
        if paths.len() > MAX_EVALS {
            return Err(in_file("evals", phrase!(manifest_too_many, what = "evals", limit = MAX_EVALS)));
        }
        let read = |(path, bytes): (&String, &Vec<u8>)| {
            let eval: Self = yaml(text_of(path, bytes)?).map_err(|problem| in_file(path, problem))?;
            match manifest.agents.contains_key(&eval.agent) {
                true => Ok((path.clone(), eval)),
                false => Err(in_file(path, closest(&eval.agent, manifest.agents.keys().map(String::as_str)))),
            }
        };
        paths.into_iter().map(read).collect()
    }
}
