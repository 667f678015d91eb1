//! Reading what was written for other programs as a plugin of ours. Each format ends in a `plugin.toml`,
//! so that the rest of the product knows only one.

mod claude;
mod draft;
mod marketplace;
mod mcp_json;
mod program;
mod server_json;
mod variables;

pub(super) use marketplace::entries as marketplace_entries;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub(super) use variables::is_a_secret;

use super::package::{in_file, text_of};
use super::source::{Repository, Tree, resolve};
use super::{Manifest, Package, Provenance, tidy_name};
use crate::base::{Error, Phrase, Result};
use crate::phrase;
use crate::runners::Files;
use draft::Draft;

const MCP_FILES: [&str; 4] = [".mcp.json", "mcp.json", ".vscode/mcp.json", ".cursor/mcp.json"];
const MAX_FILE_BYTES: usize = 4 << 20;

pub(super) enum Found {
    Package(Box<Package>),
    /// A marketplace's entry that is kept in another repository, and its name.
    Elsewhere(Repository, String),
}

/// A folder that may hold a plugin.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) tree: &'a Tree,
    pub(super) folder: &'a str,
}

/// `name` picks one of several, or else names the plugin. `label` names one that has no other name.
pub(super) fn find(place: Place, name: Option<&str>, label: &str, provenance: Provenance) -> Result<Found> {
    let name = name.map(tidy_name);
    let (name, mut draft) = (name.as_deref(), Draft::new(place, provenance));
    if place.has(Manifest::FILE) {
        return draft.unchanged();
    }
    if let Some(text) = place.text(Tree::ONLY_FILE)? {
        return by_content(draft, text, name, label);
    }
    let (plugin, market) = (place.json(claude::FILE)?, place.json(marketplace::FILE)?);
    let own_name = plugin.as_ref().and_then(|plugin| plugin.get("name")?.as_str()).map(tidy_name);
    if let Some(market) =
        market.filter(|_| plugin.is_none() || name.is_some_and(|name| Some(name) != own_name.as_deref()))
    {
        return marketplace::pick(draft, market, name);
    }
    let registered = place.json(server_json::FILE)?.filter(server_json::is_one);
    if plugin.is_some() || (registered.is_none() && claude::has_parts(place)) {
        claude::read(&mut draft, plugin.unwrap_or_default())?;
    } else if let Some(json) = registered {
        server_json::read(&mut draft, json, name)?;
    } else {
        let file = MCP_FILES.into_iter().find(|file| place.has(file)).ok_or_else(nothing)?;
        mcp_json::read(&mut draft, file, place.json(file)?.unwrap_or_default(), name)?;
    }
    draft.finish(name, label)
}

fn by_content(mut draft: Draft, text: &str, name: Option<&str>, label: &str) -> Result<Found> {
    // As it is copied from a README.
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.strip_suffix("```"));
    let text = fenced.unwrap_or(text);
    if !text.trim_start().starts_with(['{', '/']) {
        text.contains('=').then_some(()).ok_or_else(nothing)?;
        let files = Files::from([(Manifest::FILE.to_owned(), text.into())]);
        return Ok(Found::Package(Package::open(draft.provenance, files)?.into()));
    }
    let json = parse("JSON", text)?;
    if json.get("plugins").is_some_and(Value::is_array) {
        return marketplace::pick(draft, json, name);
    } else if server_json::is_one(&json) {
        server_json::read(&mut draft, json, name)?;
    } else if json.get("name").is_some_and(Value::is_string) {
        claude::read(&mut draft, json)?;
    } else {
        mcp_json::read(&mut draft, MCP_FILES[0], json, name)?;
    }
    draft.finish(name, label)
}

impl<'a> Place<'a> {
    fn has(self, path: &str) -> bool {
        self.bytes(path).is_some()
    }

    fn bytes(self, path: &str) -> Option<&'a [u8]> {
        self.tree.file(&resolve(self.folder, path)?)
    }

    fn text(self, path: &str) -> Result<Option<&'a str>> {
        match self.bytes(path) {
            Some(bytes) if bytes.len() > MAX_FILE_BYTES => {
                Err(in_file(path, phrase!(error_too_large, limit = MAX_FILE_BYTES)))
            }
            bytes => bytes.map(|bytes| text_of(path, bytes)).transpose(),
        }
    }

    fn json(self, path: &str) -> Result<Option<Value>> {
        self.text(path)?.map(|text| parse(path, text)).transpose()
    }

    /// The file at `path`, or those below it, by their paths from this folder.
    fn files_at(self, path: &str) -> Vec<&'a str> {
        let Some(top) = resolve(self.folder, path) else { return Vec::new() };
        let own = self.tree.paths_at(&top).into_iter().filter_map(|path| path.strip_prefix(self.folder));
        own.map(|path| path.trim_start_matches('/')).collect()
    }
}

/// Editors allow comments and trailing commas in these files.
fn parse(file: &str, text: &str) -> Result<Value> {
    let mut json = jsonc_parser::parse_to_serde_value(text, &jsonc_parser::ParseOptions::default())
        .map_err(|error| in_file(file, Phrase::verbatim(&error.to_string())))?;
    drop_nulls(&mut json);
    Ok(json)
}

/// A registry's API writes null for what an author left out.
fn drop_nulls(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

fn typed<T: DeserializeOwned>(file: &str, json: Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| in_file(file, Phrase::verbatim(&error.to_string())))
}

fn nothing() -> Error {
    Error::invalid("source", phrase!(error_no_plugin_there))
}

/// The item called `wanted`, or the only one.
fn one_of<T>(mut items: Vec<T>, wanted: Option<&str>, name_of: impl Fn(&T) -> String) -> Result<T> {
    const NAMED: usize = 30;
    let position = items.iter().position(|item| Some(name_of(item).as_str()) == wanted);
    match position.or((items.len() == 1).then_some(0)) {
        Some(position) => Ok(items.swap_remove(position)),
        None if items.is_empty() => Err(nothing()),
        None => {
            let more = (items.len() > NAMED).then(|| "…".to_owned());
            let names: Vec<String> = items.iter().take(NAMED).map(name_of).chain(more).collect();
            Err(Error::invalid("name", phrase!(error_choose_name, names = names.join(", "))))
        }
    }
}
