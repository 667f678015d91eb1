//! The plugins that come with Countersign.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::index::Index;
use super::{Manifest, Package, Provenance, Setup};
use crate::base::{Error, Result, closest};
use crate::ops::{Access, Context, List, Named, Operation, Read};
use crate::runners::Files;

pub const PREFIX: &str = "hub:";

static HUB: Dir = include_dir!("$CARGO_MANIFEST_DIR/catalog/hub");
static MANIFESTS: LazyLock<Vec<Manifest>> = LazyLock::new(|| {
    let text = |folder: &'static Dir| folder.get_file(folder.path().join(Manifest::FILE))?.contents_utf8();
    HUB.dirs().filter_map(|folder| Manifest::parse(text(folder)?).ok()).collect()
});

pub(super) fn package(name: &str) -> Result<Package> {
    let unknown = || Error::not_found(closest(name, MANIFESTS.iter().map(|one| one.name.as_str()))).at("source");
    let folder = HUB.dirs().find(|folder| folder.path().as_os_str() == name).ok_or_else(unknown)?;
    let source = format!("{PREFIX}{name}");
    Package::open(Provenance { locator: Some(source.clone()), source, ..Provenance::default() }, files_in(folder))
}

pub fn manifests() -> &'static [Manifest] {
    &MANIFESTS
}

pub(super) fn has(name: &str) -> bool {
    MANIFESTS.iter().any(|manifest| manifest.name == name)
}

pub(super) fn files_in(top: &Dir) -> Files {
    let (mut files, mut folders) = (Files::new(), vec![top]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().filter_map(|file| {
            Some((file.path().strip_prefix(top.path()).ok()?.to_str()?.to_owned(), file.contents().to_vec()))
        }));
    }
    files
}

/// Lists the plugins on the hub.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListHub {
    /// Only those with this in their name or description.
    pub query: Option<String>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct HubEntry {
    /// What to install it from.
    pub source: String,
    pub name: String,
    pub version: String,
    pub description: String,
    pub is_installed: bool,
}

impl Operation for ListHub {
    const NAME: &str = "hub.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<HubEntry>;
}

impl Read for ListHub {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let (setup, indexes) = (Setup::of(cx).await?, Index::all(cx).await?);
        let entry = |manifest: &Manifest| HubEntry {
            source: format!("{PREFIX}{}", manifest.name),
            name: manifest.name.clone(),
            version: manifest.version.clone(),
            description: manifest.description_in(cx.actor.language).to_owned(),
            is_installed: false,
        };
        let all = MANIFESTS.iter().map(entry).chain(indexes.iter().flat_map(Index::listed));
        let query = self.query.unwrap_or_default().trim().to_lowercase();
        let found = all.filter(|one| format!("{} {}", one.source, one.description).to_lowercase().contains(&query));
        let after = self.cursor.as_deref().and_then(|cursor| cursor.parse().ok()).unwrap_or(0);
        let page = List::page(found.zip(1_usize..).skip(after).collect(), |(_, number)| number.to_string());
        Ok(page.map(|(one, _)| HubEntry { is_installed: setup.plugins.contains_key(&one.name), ..one }))
    }
}

#[cfg(test)]
#[test]
fn every_plugin_on_the_hub_opens_and_is_translated() {
    for folder in HUB.dirs() {
        let name = folder.path().to_str().unwrap();
        let Package { manifest, listing, .. } = package(name).unwrap();
        assert_eq!(manifest.name, name);
        assert_eq!(manifest.translations.keys().collect::<Vec<_>>(), ["de", "es"], "{name}");
        assert!(manifest.servers.iter().all(|server| !server.is_local() || listing.0.contains_key(&server.name)));
    }
}
