//! Further indexes of the hub: git repositories of plugin folders, or Claude Code marketplaces.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::package::text_of;
use super::source::Repository;
use super::{HubEntry, Manifest, hub, import, tidy_name};
use crate::base::{Error, Phrase, Result};
use crate::net::web_address;
use crate::ops::{
    Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Prepare, Write, lists_named, removes_named,
};
use crate::phrase;

const MAX_ENTRIES: usize = 2000;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Index {
    pub name: String,
    pub url: String,
    /// What it held when it was last read.
    entries: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) description: String,
    /// Where in the repository its folder, or its marketplace, is.
    pub(super) folder: String,
}

impl Named for Index {
    const KIND: &str = "index";
    const MAX_PER_WORKSPACE: usize = 20;

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![(phrase!(field_address), Some(Phrase::verbatim(&self.url)))]
    }
}

impl Index {
    pub(super) fn listed(&self) -> impl Iterator<Item = HubEntry> {
        self.entries.iter().map(|Entry { name, version, description, .. }| HubEntry {
            source: format!("{}{}/{name}", hub::PREFIX, self.name),
            name: name.clone(),
            version: version.clone(),
            description: description.clone(),
            is_installed: false,
        })
    }
}

/// By `NAME` or `INDEX/NAME`. No index can take the place of a plugin that is built in.
pub(super) async fn find(cx: &mut Context, wanted: &str) -> Result<Option<(HubEntry, Repository)>> {
    let (only, name) = wanted.split_once('/').map_or((None, wanted), |(index, name)| (Some(index), name));
    let mut found = Vec::new();
    for index in Index::all(cx).await?.iter().filter(|index| only.map_or(!hub::has(name), |only| only == index.name)) {
        for (listed, entry) in index.listed().zip(index.entries.iter()).filter(|(listed, _)| listed.name == name) {
            found.push((listed, Repository { folder: entry.folder.clone(), ..Repository::at(&index.url.parse()?) }));
        }
    }
    if found.len() > 1 {
        let sources: Vec<String> = found.into_iter().map(|(listed, _)| listed.source).collect();
        return Err(Error::invalid("source", phrase!(error_choose_source, sources = sources.join(", "))));
    }
    Ok(found.pop())
}

lists_named! {
    /// Lists the indexes that were added to the hub.
    ListIndexes, Index, "hub.index.list", SettingsRead
}

removes_named! {
    /// Takes an index off the hub. What was installed from it stays.
    RemoveIndex { name }, Index, "hub.index.remove", PluginsWrite, |name| phrase!(change_index_remove, name = name)
}

/// Adds a git repository of plugin folders, or a Claude Code marketplace, to the hub. Adding it again reads it anew.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddIndex {
    pub url: String,
    /// Its plugins are then `hub:NAME/PLUGIN`. By default, the repository's name.
    pub name: Option<String>,
}

impl Operation for AddIndex {
    const NAME: &str = "hub.index.add";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Nothing;
}

impl Prepare<AddIndex> for Index {
    async fn prepare(add: &AddIndex, cx: &mut Context) -> Result<Self> {
        let url = web_address(&add.url).ok_or_else(|| Error::invalid("url", phrase!(error_index_url)))?;
        let repository = Repository::at(&url);
        let tree = repository.tree(&cx.platform).await.map_err(|error| error.at("url"))?;
        let manifests = tree.paths_at(&repository.folder).into_iter().filter_map(|path| {
            let folder = path.strip_suffix(Manifest::FILE)?.strip_suffix('/')?.to_owned();
            let text = text_of(path, tree.file(path)?).ok()?;
            let Manifest { name, version, description, .. } = Manifest::parse(text).ok()?;
            Some(Entry { name, version, description, folder })
        });
        let entries: Vec<Entry> = manifests
            .chain(import::marketplace_entries(import::Place { tree: &tree, folder: &repository.folder })?)
            .collect();
        let name = tidy_name(add.name.as_deref().unwrap_or(repository.name()));
        match entries.len() {
            1..=MAX_ENTRIES if !name.is_empty() => Ok(Self { name, url: repository.to_string(), entries }),
            _ => Err(Error::invalid("url", phrase!(error_index_entries, limit = MAX_ENTRIES))),
        }
    }
}

impl Write for AddIndex {
    type Prepared = Index;

    async fn preview(&self, cx: &mut Context, index: &Index) -> Result<Delta> {
        index.stored(cx, phrase!(change_index_add, name = &index.name)).await
    }

    async fn apply(self, cx: &mut Context, index: Index) -> Result<Outcome<Nothing>> {
        index.put(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}
