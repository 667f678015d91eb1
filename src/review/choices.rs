//! What a person chooses when installing.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::{Error, Result, Secret, closest};
use crate::plugins::{Grants, Upload};
use crate::policy::Effect;

/// A request that waits stores only what the install itself needs, and so no secret and no setting.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// `hub:NAME`, a git URL, the URL of an MCP server, a `server.json` or an archive; on the command line also
    /// a folder or a file.
    pub source: String,
    /// Which of a marketplace's plugins or a file's servers; or what to call a plugin that has no name.
    #[serde(skip_serializing)]
    pub name: Option<String>,
    /// A folder's files.
    #[serde(skip_serializing)]
    pub files: Option<Upload>,
    /// The text of an `.mcp.json` or a `server.json`, as the source.
    #[serde(skip_serializing)]
    pub text: Option<String>,
    /// From `plugin.inspect`: takes just the content that was reviewed, whatever has become of its source.
    pub digest: Option<String>,
    /// For an update: the installed plugin. Without a source, it is fetched from where it came from.
    pub plugin: Option<String>,
    /// Switches, by function or by group: read, write, sends_out, destructive, unknown. They need a `reason`.
    pub policy: BTreeMap<String, Effect>,
    /// Switches to Ask each sending function of these agents that is allowed.
    #[serde(skip_serializing)]
    pub close: Vec<String>,
    #[serde(skip_serializing)]
    pub settings: BTreeMap<String, Value>,
    #[serde(skip_serializing)]
    pub secrets: BTreeMap<String, Secret>,
    /// Which of the workspace's connections to give it, for each that it asks for.
    #[serde(skip_serializing)]
    pub connections: BTreeMap<String, String>,
    /// A model for each alias that is missing.
    #[serde(skip_serializing)]
    pub aliases: BTreeMap<String, String>,
    /// What `plugin config export` wrote. On the command line, the file's path.
    #[serde(skip_serializing)]
    pub config: Option<String>,
    /// Which of the other plugins' functions that it asks for its agents may call.
    pub accept_uses: Accepted,
    /// Which of the records that it asks for it may fill.
    pub accept_provides: Accepted,
    /// Which of the things that it asks to read it may, such as `setup`.
    pub accept_reads: Accepted,
    /// Lets it make model calls in the name of the job that called it.
    pub accept_model: bool,
    /// Grants an imported plugin's hooks and commands.
    pub accept_hooks: bool,
}

/// Some of what a plugin asks for by name; `*` or true is all of it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Given")]
pub struct Accepted(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "true, or a list of names")]
enum Given {
    All(bool),
    One(String),
    Some(Vec<String>),
}

impl Choices {
    pub(super) fn accepted(&self, asked: &Grants) -> Result<Grants> {
        let Self { accept_uses, accept_provides, accept_reads, accept_model, accept_hooks, .. } = self;
        pick(asked, [accept_uses, accept_provides, accept_reads], *accept_model, *accept_hooks)
    }
}

/// What is named must be among what there is to pick from.
pub(super) fn pick(from: &Grants, [uses, provides, reads]: [&Accepted; 3], model: bool, hooks: bool) -> Result<Grants> {
    let among = |Accepted(names): &Accepted, all: &BTreeSet<String>| match names
        .iter()
        .find(|name| *name != Accepted::ALL && !all.contains(*name))
    {
        Some(unknown) => Err(Error::invalid("", closest(unknown, all.iter().map(String::as_str)))),
        None => Ok(all
            .iter()
            .filter(|one| names.iter().any(|name| name == *one || name == Accepted::ALL))
            .cloned()
            .collect()),
    };
    Ok(Grants {
        uses: among(uses, &from.uses)?,
        provides: among(provides, &from.provides)?,
        reads: among(reads, &from.reads)?,
        model: model && from.model,
        hooks: hooks && from.hooks,
    })
}

impl Accepted {
    pub const ALL: &str = "*";

    pub fn all() -> Self {
        Self(vec![Self::ALL.to_owned()])
    }
}

impl From<Given> for Accepted {
    fn from(given: Given) -> Self {
        let names = match given {
            Given::All(all) => vec![all.to_string()],
            Given::One(name) => vec![name],
            Given::Some(names) => names,
        };
        // A ticked box sends `on`.
        let word = |name: String| match name.as_str() {
            "true" | "on" => Some(Self::ALL.to_owned()),
            "false" => None,
            _ => Some(name),
        };
        Self(names.into_iter().filter_map(word).collect())
    }
}

impl JsonSchema for Accepted {
    fn schema_name() -> Cow<'static, str> {
        "Accepted".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["array", "boolean"], "items": { "type": "string" } })
    }
}
