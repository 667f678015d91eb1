//! A Claude Code marketplace: a list of plugins, each in the same repository or in another.

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use super::{Found, Place, claude, one_of, typed};
use crate::base::{Error, Result};
use crate::net::web_address;
use crate::phrase;
use crate::plugins::index::Entry;
use crate::plugins::source::{Repository, resolve};
use crate::plugins::values::text;
use crate::plugins::{Manifest, tidy_name};

pub(super) const FILE: &str = ".claude-plugin/marketplace.json";

#[derive(Deserialize)]
struct Marketplace {
    plugins: Vec<Value>,
    #[serde(default)]
    metadata: Value,
}

pub(in crate::plugins) fn entries(place: Place) -> Result<Vec<Entry>> {
    let market: Option<Marketplace> = place.json(FILE)?.map(|json| typed(FILE, json)).transpose()?;
    let entry = |plugin: &Value| Entry {
        name: tidy_name(&field(plugin, "name")),
        version: field(plugin, "version"),
        description: format!("{:.300}", field(plugin, "description")),
        folder: place.folder.to_owned(),
    };
    Ok(market.iter().flat_map(|market| &market.plugins).map(entry).filter(|entry| !entry.name.is_empty()).collect())
}

pub(super) fn pick(mut draft: Draft, json: Value, wanted: Option<&str>) -> Result<Found> {
    draft.provenance.is_from_marketplace = true;
    let Marketplace { plugins, metadata } = typed(FILE, json)?;
    let mut entry = one_of(plugins, wanted, |plugin| tidy_name(&field(plugin, "name")))?;
    let (name, source) =
        (tidy_name(&field(&entry, "name")), entry.get_mut("source").map(Value::take).unwrap_or_default());
    let (kind, path) = (field(&source, "source"), source.as_str().map_or(field(&source, "path"), str::to_owned));

    // Claude Code itself has both heeded and ignored `pluginRoot`.
    let roots = [format!("{}/{}", draft.place.folder, field(&metadata, "pluginRoot")), draft.place.folder.to_owned()];
    let mut folders =
        roots.iter().filter_map(|root| resolve(root, &path)).filter(|_| ["", "local"].contains(&kind.as_str()));
    let Place { tree, .. } = draft.place;
    if let Some(folder) = folders.find(|folder| !tree.paths_at(folder).is_empty() && !tree.is_one_file()) {
        let mut draft = Draft::new(Place { tree, folder: &folder }, draft.provenance);
        if draft.place.has(Manifest::FILE) {
            return draft.unchanged();
        }
        // An entry may describe a plugin that has no manifest, or add to one that has.
        let own = draft.place.json(claude::FILE)?.and_then(|own| own.as_object().cloned());
        entry.as_object_mut().into_iter().for_each(|fields| fields.extend(own.clone().into_iter().flatten()));
        claude::read(&mut draft, entry)?;
        return draft.finish(Some(&name), &name);
    }

    let (address, folder) = match kind.as_str() {
        "" if !path.starts_with('.') => (path, String::new()),
        "github" => (field(&source, "repo"), path),
        "url" | "git" | "git-subdir" => (field(&source, "url"), path),
        "" | "local" => {
            return Err(Error::invalid(
                "source",
                phrase!(error_entry_missing, name = name, path = format!("{path:.100}")),
            ));
        }
        other => return Err(Error::invalid("source", phrase!(import_registry, name = format!("{other:.40}")))),
    };
    let on_github = address
        .strip_prefix("git@github.com:")
        .or((!address.contains(':') && address.contains('/')).then_some(&address));
    let url = web_address(&on_github.map_or(address.clone(), |repository| format!("https://github.com/{repository}")));
    let mut repository = Repository::at(&url.ok_or_else(|| Error::invalid("source", phrase!(error_source)))?);
    repository.reference =
        ["sha", "ref"].iter().map(|key| field(&source, key)).find(|one| !one.is_empty()).or(repository.reference);
    repository.folder = resolve(&repository.folder, &folder).unwrap_or_default();
    Ok(Found::Elsewhere(repository, name))
}

fn field(object: &Value, name: &str) -> String {
    object.get(name).map(text).unwrap_or_default()
}
