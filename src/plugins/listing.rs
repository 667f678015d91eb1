//! `tools.listing.json`: the tools that each server listed, just as it listed them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Manifest;
use crate::base::{Phrase, closest};
use crate::mcp::Object;
use crate::phrase;
use crate::policy::{FunctionType, Traits};

const MAX_FUNCTIONS: usize = 4000;
const MAX_BYTES: usize = 6 << 20;
/// Well within what can still be read back once it is stored inside a plugin.
const MAX_DEPTH: usize = 64;
const MAX_NAME_CHARACTERS: usize = 128;
/// With what MCP says they are when absent.
const HINTS: [(&str, bool); 4] =
    [("readOnlyHint", false), ("destructiveHint", true), ("idempotentHint", false), ("openWorldHint", true)];
/// Claude Code's mark for a tool that must always ask.
const ALWAYS_ASKS: &str = "/_meta/anthropic~1requiresUserInteraction";

/// By the server's name. A server that is absent has not been listed yet. Definitions are shared, since a review
/// copies a plugin several times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Listing(pub BTreeMap<String, Vec<Arc<Value>>>);

impl Listing {
    pub const FILE: &str = "tools.listing.json";

    /// Each tool's server, name and definition.
    pub fn tools(&self) -> impl Iterator<Item = (&str, &str, &Arc<Value>)> {
        self.0.iter().flat_map(|(server, tools)| tools.iter().map(move |tool| (server.as_str(), name(tool), tool)))
    }

    pub(super) fn add(&mut self, server: &str, tools: Vec<Value>) {
        self.0.insert(server.to_owned(), tools.into_iter().map(Arc::new).collect());
    }

    pub(super) fn check(&self, manifest: &Manifest) -> Result<(), Phrase> {
        if let Some(unknown) = self.0.keys().find(|server| manifest.server(server).is_none()) {
            return Err(closest(unknown, manifest.servers.iter().map(|server| server.name.as_str())));
        }
        if self.tools().count() > MAX_FUNCTIONS || serde_json::to_vec(self).unwrap_or_default().len() > MAX_BYTES {
            return Err(phrase!(listing_too_large, count = MAX_FUNCTIONS, bytes = MAX_BYTES));
        }
        let mut servers = BTreeMap::new();
        for (server, name, tool) in self.tools() {
            // A rule could not tell such a name from a pattern or a list.
            let is_plain = name == name.trim() && !name.contains(|c: char| c.is_control() || "*?,".contains(c));
            if !is_plain
                || depth(tool) > MAX_DEPTH
                || !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count())
                || !tool.get("inputSchema").is_some_and(Value::is_object)
            {
                return Err(phrase!(listing_tool, server = server, tool = format!("{name:.100}")));
            }
            if let Some(other) = servers.insert(name, server) {
                return Err(phrase!(listing_tool_twice, tool = name, one = other, other = server));
            }
        }
        Ok(())
    }

    /// A misspelt name in the manifest would silently leave a tool without what was declared for it.
    pub(super) fn check_named_in(&self, manifest: &Manifest) -> Result<(), Phrase> {
        let names = || self.tools().map(|(_, name, _)| name);
        let known: BTreeSet<&str> = names().collect();
        let named = manifest.functions.keys().chain(manifest.hooks.iter().map(|hook| &hook.tool)).map(String::as_str);
        match named.chain(manifest.tools_of_agents()).find(|named| !known.contains(named)) {
            Some(unknown) if self.0.len() == manifest.servers.len() => Err(closest(unknown, names())),
            _ => Ok(()),
        }
    }

    /// The tools that are new, gone or described differently in `other`, with both definitions.
    pub fn differences<'a>(&'a self, other: &'a Self) -> BTreeMap<&'a str, [Option<&'a Value>; 2]> {
        let mut both = BTreeMap::<_, [Option<&Value>; 2]>::new();
        for (_, name, tool) in self.tools().filter(|(server, ..)| other.0.contains_key(*server)) {
            both.entry(name).or_default()[0] = Some(tool);
        }
        for (_, name, tool) in other.tools() {
            both.entry(name).or_default()[1] = Some(tool);
        }
        both.retain(|_, [before, after]| before.map(essence) != after.map(essence));
        both
    }
}

/// What a definition tells a model or the policy. A hint that is absent equals one that says the usual.
pub(super) fn essence(tool: &Value) -> Object {
    let hints: Object =
        HINTS.iter().map(|(name, usual)| ((*name).to_owned(), hint(tool, name).unwrap_or(*usual).into())).collect();
    let parts = ["title", "description", "inputSchema", "outputSchema"].map(|part| (part, tool.get(part).cloned()));
    let marks = [("annotations", Some(json!(hints))), ("_meta", tool.pointer(ALWAYS_ASKS).cloned())];
    let present = parts.into_iter().chain(marks).filter_map(|(part, value)| Some((part.to_owned(), value?)));
    present.filter(|(_, value)| !value.is_null()).collect()
}

pub(super) fn annotated(tool: &Value) -> Traits {
    let given = HINTS.map(|(name, _)| hint(tool, name));
    let [reads, destroys, _, is_open] = HINTS.map(|(name, usual)| hint(tool, name).unwrap_or(usual));
    let kind = match (reads, destroys) {
        _ if given.iter().all(Option::is_none) => FunctionType::Unknown,
        (true, _) => FunctionType::Read,
        (false, true) => FunctionType::Destructive,
        (false, false) => FunctionType::Write,
    };
    Traits {
        kind,
        sends_out: is_open,
        outside_input: is_open,
        private_data: reads && !is_open,
        requires_approval: tool.pointer(ALWAYS_ASKS).is_some_and(|mark| mark == true),
    }
}

fn depth(value: &Value) -> usize {
    let inner = value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(Object::values));
    inner.map(depth).max().map_or(0, |deepest| deepest + 1)
}

fn hint(tool: &Value, name: &str) -> Option<bool> {
    tool.get("annotations")?.get(name)?.as_bool()
}

fn name(tool: &Value) -> &str {
    tool.get("name").and_then(Value::as_str).unwrap_or_default()
}
