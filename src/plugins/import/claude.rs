//! A Claude Code plugin: its servers and agents become ours, and its hooks and commands are listed.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use super::variables::Input;
use super::{MCP_FILES, Place, mcp_json, typed};
use crate::base::Result;
use crate::phrase;
use crate::plugins::manifest::{ImportedHook, MAX_DESCRIPTION_CHARACTERS};
use crate::plugins::values::text;
use crate::plugins::{Agent, tidy_name};

pub(super) const FILE: &str = ".claude-plugin/plugin.json";
const HOOKS_FILE: &str = "hooks/hooks.json";

/// Each part is a path, an object in its place, or a list of those.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Described {
    name: String,
    version: Value,
    description: String,
    homepage: Option<String>,
    user_config: BTreeMap<String, UserConfig>,
    mcp_servers: Value,
    agents: Value,
    commands: Value,
    hooks: Value,
    skills: Value,
}

#[derive(Deserialize)]
struct UserConfig {
    #[serde(default, rename = "type")]
    format: String,
    #[serde(flatten)]
    input: Input,
}

/// Such a plugin needs no manifest.
pub(super) fn has_parts(place: Place) -> bool {
    ["agents", "commands"].iter().any(|folder| place.files_at(folder).iter().any(|path| path.ends_with(".md")))
        || place.has(HOOKS_FILE)
}

pub(super) fn read(draft: &mut Draft, json: Value) -> Result<()> {
    let described: Described = if json.is_null() { Described::default() } else { typed(FILE, json)? };
    let place = draft.place;
    let inputs = described.user_config.into_iter();
    draft.declared.extend(inputs.map(|(name, UserConfig { format, input })| (name, Input { format, ..input })));
    for (file, servers) in parts(place, MCP_FILES[0], described.mcp_servers)? {
        mcp_json::read(draft, &file, servers, None)?;
    }
    (draft.manifest.name, draft.manifest.version) = (described.name, text(&described.version));
    (draft.manifest.description, draft.manifest.homepage) = (described.description, described.homepage);

    for path in documents(place, "agents", &described.agents) {
        let (fields, prompt) = front_matter(place.text(path)?.unwrap_or_default());
        let name = tidy_name(fields.get("name").map_or(stem(path), String::as_str));
        let agent = agent(&fields, prompt, !draft.manifest.servers.is_empty());
        draft.manifest.agents.extend((!name.is_empty() && !fields.is_empty()).then_some((name, agent)));
    }
    let hooks: Vec<_> =
        parts(place, HOOKS_FILE, described.hooks)?.iter().flat_map(|(_, hooks)| hooks_in(hooks)).collect();
    let commands: Vec<_> =
        documents(place, "commands", &described.commands).into_iter().map(|path| format!("/{}", stem(path))).collect();
    if !hooks.is_empty() || !commands.is_empty() {
        let imported = draft.manifest.imported.get_or_insert_default();
        imported.hooks.extend(hooks);
        imported.commands = commands;
    }
    if documents(place, "skills", &described.skills).iter().any(|path| path.ends_with("SKILL.md")) {
        draft.note(phrase!(import_skills));
    }
    Ok(())
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The usual file and those that are named, each once and with where it is from.
fn parts(place: Place, usual: &str, named: Value) -> Result<Vec<(String, Value)>> {
    let mut parts = Vec::new();
    for part in [&usual.into()].into_iter().chain(items(&named)) {
        let found = match part {
            Value::String(path) => place.json(path)?.map(|json| (path.trim_start_matches("./").to_owned(), json)),
            inline => inline.is_object().then(|| (FILE.to_owned(), inline.clone())),
        };
        parts.extend(found.filter(|found| !parts.contains(found)));
    }
    Ok(parts)
}

/// The Markdown files in the usual folder, and at the paths that are named.
fn documents<'a>(place: Place<'a>, usual: &str, named: &Value) -> BTreeSet<&'a str> {
    let paths = [usual].into_iter().chain(items(named).iter().filter_map(Value::as_str));
    paths.flat_map(|path| place.files_at(path)).filter(|path| path.ends_with(".md") && stem(path) != "README").collect()
}

fn stem(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default().trim_end_matches(".md")
}

/// Read line by line, since much of it is no valid YAML and Claude Code takes it all the same.
fn front_matter(document: &str) -> (BTreeMap<&str, String>, &str) {
    let parts = document.trim_start().strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let (head, body) = parts.unwrap_or(("", document));
    let mut fields: Vec<(&str, String)> = Vec::new();
    for line in head.lines() {
        let field =
            line.split_once(':').filter(|(name, _)| name.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c)));
        match (field, fields.last_mut()) {
            (Some((name, value)), _) => {
                fields.push((name, value.trim().trim_start_matches(['|', '>', '-']).to_owned()))
            }
            (None, Some((_, value))) => value.extend([" ", line.trim()]),
            (None, None) => {}
        }
    }
    let unquoted = fields.into_iter().map(|(name, value)| (name, value.trim().trim_matches(['"', '\'']).to_owned()));
    // An example in a description can look like a field, and the first is the real one.
    (unquoted.rev().collect(), body.trim())
}

fn agent(fields: &BTreeMap<&str, String>, prompt: &str, has_servers: bool) -> Agent {
    // Claude Code's own tools, such as `Bash`, do not exist here.
    let tools = |list: &String| -> Vec<String> {
        let names = list.split(|c: char| c.is_whitespace() || ",[]\"'".contains(c)).filter(|_| has_servers);
        let own = names.filter_map(|name| name.strip_prefix("mcp__").or((name == "*").then_some(name)));
        own.map(|name| name.split_once("__").map_or("*", |(_, tool)| tool).to_owned()).collect()
    };
    // We cannot say "all but these", and fewer is the safe side.
    let is_narrowed = fields.get("disallowedTools").is_some_and(|list| !tools(list).is_empty());
    let model = fields.get("model").and_then(|model| match model {
        _ if model.contains("haiku") => Some("fast"),
        _ => model.contains("opus").then_some("strong"),
    });
    Agent {
        description: fields
            .get("description")
            .map(|text| format!("{text:.MAX_DESCRIPTION_CHARACTERS$}"))
            .unwrap_or_default(),
        prompt: prompt.to_owned(),
        model: model.map(str::to_owned),
        functions: if is_narrowed { Some(Vec::new()) } else { fields.get("tools").map(tools) },
        ..Agent::default()
    }
}

fn hooks_in(json: &Value) -> Vec<ImportedHook> {
    let events = json.get("hooks").unwrap_or(json).as_object().into_iter().flatten();
    let groups = events.flat_map(|(event, groups)| {
        items(groups).iter().map(move |group| (event, group.get("hooks").unwrap_or(group)))
    });
    let all = groups.flat_map(|(event, hooks)| items(hooks).iter().map(move |hook| (event, hook)));
    let hook = |(event, hook): (&String, &Value)| {
        let action = ["command", "prompt", "url"].iter().find_map(|key| hook.get(key))?;
        let words: Vec<String> =
            [action].into_iter().chain(hook.get("args").into_iter().flat_map(items)).map(text).collect();
        Some(ImportedHook { event: event.clone(), command: words.join(" ") })
    };
    all.filter_map(hook).collect()
}
