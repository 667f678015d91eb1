//! What a plugin asks to be allowed besides its own functions.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{require, require_name};
use crate::base::Phrase;
use crate::phrase;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grants {
    /// Other plugins' functions that its agents may call, such as `mail.send` or `git.*`.
    pub uses: BTreeSet<String>,
    /// The records that it fills.
    pub provides: BTreeSet<String>,
    /// `setup`, `records:NAME`, or `results:PLUGIN`.
    pub reads: BTreeSet<String>,
    /// Model calls in the name of the job that called it.
    pub model: bool,
    /// The hooks and commands of an imported plugin.
    pub hooks: bool,
}

/// What came with a plugin that was written for another program.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Imported {
    pub hooks: Vec<ImportedHook>,
    pub commands: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportedHook {
    pub event: String,
    pub command: String,
}

impl Grants {
    /// Among `reads`: the workspace's setup, as the job's person may see it.
    pub const SETUP: &str = "setup";

    pub fn reads_setup(&self) -> bool {
        self.reads.contains(Self::SETUP)
    }

    /// Combines two sets of grants, kind by kind.
    pub fn combined(&self, other: &Self, keeps: fn(bool, bool) -> bool) -> Self {
        let set = |one: &BTreeSet<String>, other: &BTreeSet<String>| {
            one.union(other).filter(|name| keeps(one.contains(*name), other.contains(*name))).cloned().collect()
        };
        Self {
            uses: set(&self.uses, &other.uses),
            provides: set(&self.provides, &other.provides),
            reads: set(&self.reads, &other.reads),
            model: keeps(self.model, other.model),
            hooks: keeps(self.hooks, other.hooks),
        }
    }

    /// Each kind by its name, with what it is for in words, and what it names. Those that are empty have nothing.
    pub fn kinds(&self) -> [(&'static str, Phrase, Option<Phrase>); 5] {
        let list = |names: &BTreeSet<String>| {
            (!names.is_empty()).then(|| Phrase::list(names.iter().map(|name| Phrase::verbatim(name))))
        };
        let flag = |is_set: bool| is_set.then(|| Phrase::yes_or_no(true));
        [
            ("uses", phrase!(grant_uses), list(&self.uses)),
            ("provides", phrase!(grant_provides), list(&self.provides)),
            ("reads", phrase!(grant_reads), list(&self.reads)),
            ("model", phrase!(grant_model), flag(self.model)),
            ("hooks", phrase!(grant_hooks), flag(self.hooks)),
        ]
    }

    pub(super) fn check(&self, own_name: &str) -> Result<(), Phrase> {
        for used in &self.uses {
            let is_named = |(plugin, tool): (&str, &str)| {
                require_name(plugin).is_ok() && plugin != own_name && !tool.is_empty() && !tool.contains(',')
            };
            require(used.len() < 200 && used.split_once('.').is_some_and(is_named), || {
                phrase!(manifest_uses, name = used)
            })?;
        }
        self.provides.iter().try_for_each(|records| require_name(records))?;
        self.reads.iter().try_for_each(|read| match read.split_once(':') {
            Some(("records" | "results", name)) => require_name(name),
            _ => require(read == Self::SETUP, || phrase!(manifest_reads, name = read)),
        })
    }
}
