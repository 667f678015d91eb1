//! Turning what someone typed into a package. None of the plugin's code runs for that.

mod remote;
mod tree;

use serde::{Deserialize, Serialize};
use serde_json::json;
pub use tree::Tree;
pub(super) use tree::resolve;
use url::Url;

use super::import::{self, Found, Place};
use super::{Package, hub, index, tidy_name};
use crate::base::{Error, ErrorKind, Phrase, Result};
use crate::net::web_address;
use crate::ops::{Context, Platform};
use crate::phrase;
use crate::runners::{Files, archive_of};

const FORGES: [&str; 4] = ["github.com", "gitlab.com", "codeberg.org", "bitbucket.org"];
/// A marketplace may lead to another repository, and that to no further one.
const MAX_HOPS: usize = 2;

/// Where a package came from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// As people are shown it.
    pub source: String,
    /// To fetch it again. It is not shown, since an address may hold a key.
    pub locator: Option<String>,
    /// What was left out or changed in importing it.
    pub notes: Vec<Phrase>,
    /// Whether a marketplace led to it.
    #[serde(default)]
    pub is_from_marketplace: bool,
}

/// A folder of a git repository: `URL`, `URL#FOLDER` or `URL#REF:FOLDER`.
pub(super) struct Repository {
    pub(super) url: Url,
    pub(super) reference: Option<String>,
    pub(super) folder: String,
}

/// `name` picks one of several plugins or servers, or names a source that has no name of its own.
pub async fn fetch(cx: &mut Context, source: &str, upload: Option<Files>, name: Option<&str>) -> Result<Package> {
    let (source, name) = (source.trim(), name.map(|name| name.trim().to_lowercase()).filter(|name| !name.is_empty()));
    let package = match (upload, source.strip_prefix(hub::PREFIX)) {
        (Some(files), _) => {
            let label = tidy_name(source.trim_end_matches('/').rsplit('/').next().unwrap_or_default());
            let kind = if files.contains_key(Tree::ONLY_FILE) { "file" } else { "folder" };
            let provenance = Provenance {
                source: format!("{kind}:{label}").trim_end_matches(':').to_owned(),
                ..Provenance::default()
            };
            follow(&cx.platform, Tree::of_upload(files)?, "", name, &label, provenance).await?
        }
        (_, Some(wanted)) => match index::find(cx, &wanted.trim().to_lowercase()).await? {
            Some((entry, repository)) => {
                let provenance =
                    Provenance { source: entry.source.clone(), locator: Some(entry.source), ..Provenance::default() };
                follow(
                    &cx.platform,
                    repository.tree(&cx.platform).await?,
                    &repository.folder,
                    Some(entry.name.clone()),
                    &entry.name,
                    provenance,
                )
                .await?
            }
            None => hub::package(&wanted.trim().to_lowercase())?,
        },
        _ => from_address(&cx.platform, source, name).await.map_err(|error| error.at("source"))?,
    };
    let now = cx.now();
    package.store(&mut cx.conn, &cx.actor.workspace, now).await.map(|()| package)
}

/// For an author's commands, which reach no network.
pub fn open_folder(label: &str, files: Files, name: Option<&str>) -> Result<Package> {
    match import::find(Place { tree: &Tree::of_upload(files)?, folder: "" }, name, label, Provenance::default())? {
        Found::Package(package) => Ok(*package),
        Found::Elsewhere(..) => Err(Error::invalid("source", phrase!(error_entry_elsewhere))),
    }
}

async fn from_address(platform: &Platform, source: &str, name: Option<String>) -> Result<Package> {
    let url = web_address(source.trim_start_matches("git+"));
    let url = url.ok_or_else(|| Error::invalid("source", phrase!(error_source)))?;
    let (repository, locator) = (Repository::at(&url), Some(source.to_owned()));
    let label = tidy_name(repository.name());
    let is_file = [".json", ".tar.gz", ".tgz", ".tar"].iter().any(|ending| url.path().ends_with(ending));
    let is_forge = url.host_str().is_some_and(|host| FORGES.contains(&host));
    let as_repository = async || {
        let provenance =
            Provenance { source: repository.to_string(), locator: locator.clone(), ..Provenance::default() };
        follow(platform, repository.tree(platform).await?, &repository.folder, name.clone(), &label, provenance).await
    };
    let as_file = async || {
        let source = format!("{}{}", url.origin().ascii_serialization(), url.path());
        let files = [(Tree::ONLY_FILE.to_owned(), platform.guard().download(&url, Tree::MAX_BYTES).await?)];
        let provenance = Provenance { source, locator: locator.clone(), ..Provenance::default() };
        follow(
            platform,
            Tree::of_upload(files.into())?,
            url.fragment().unwrap_or_default(),
            name.clone(),
            &label,
            provenance,
        )
        .await
    };
    if is_file {
        return as_file().await;
    }
    if is_forge || source.starts_with("git+") || url.path().trim_end_matches('/').ends_with(".git") {
        return as_repository().await;
    }
    if url.query().is_some_and(import::is_a_secret) {
        // As a line of an `.mcp.json` would, so that the key is asked for as a secret and not stored with the address.
        let name = name.unwrap_or_else(|| remote::name_of(&url).unwrap_or_default());
        let files = [(
            Tree::ONLY_FILE.to_owned(),
            json!({ "mcpServers": { name: { "url": url.as_str() } } }).to_string().into(),
        )];
        let provenance = Provenance { source: url.origin().ascii_serialization(), ..Provenance::default() };
        return follow(platform, Tree::of_upload(files.into())?, "", None, "remote", provenance).await;
    }
    match remote::package(platform, &url, name.as_deref()).await {
        // It answers, and not as an MCP server.
        Err(error) if error.kind == ErrorKind::Invalid => {
            match crate::runners::is_repository(platform, &repository.url).await {
                true => as_repository().await,
                false => as_file().await.map_err(|_| error),
            }
        }
        package => package,
    }
}

async fn follow(
    platform: &Platform,
    mut tree: Tree,
    folder: &str,
    mut name: Option<String>,
    label: &str,
    mut provenance: Provenance,
) -> Result<Package> {
    let mut folder = folder.to_owned();
    for _ in 0..MAX_HOPS {
        match import::find(Place { tree: &tree, folder: &folder }, name.as_deref(), label, provenance.clone())? {
            Found::Package(package) => return Ok(*package),
            Found::Elsewhere(repository, entry) => {
                (tree, folder) = (repository.tree(platform).await?, repository.folder);
                (name, provenance.is_from_marketplace) = (Some(entry), true);
            }
        }
    }
    Err(Error::invalid("source", phrase!(error_redirects)))
}

impl Repository {
    /// Also takes the address of a folder's page on a forge.
    pub(super) fn at(address: &Url) -> Self {
        let (mut url, fragment) = (address.clone(), address.fragment().unwrap_or_default());
        url.set_fragment(None);
        url.set_query(None);
        let page = address.path().split_once("/-/tree/").or(address.path().split_once("/tree/"));
        let (reference, folder) = match page.filter(|_| url.host_str().is_some_and(|host| FORGES.contains(&host))) {
            Some((path, rest)) => {
                url.set_path(path);
                rest.split_once('/').unwrap_or((rest, ""))
            }
            None => fragment.split_once(':').unwrap_or(("", fragment)),
        };
        Self {
            url,
            reference: (!reference.is_empty()).then(|| reference.to_owned()),
            folder: folder.trim_matches('/').to_owned(),
        }
    }

    pub(super) async fn tree(&self, platform: &Platform) -> Result<Tree> {
        let archive = archive_of(platform, &self.url, self.reference.as_deref(), Tree::MAX_BYTES).await?;
        tokio::task::spawn_blocking(move || Tree::of_archive(archive.as_slice())).await?
    }

    pub(super) fn name(&self) -> &str {
        let path = if self.folder.is_empty() { self.url.path() } else { &self.folder };
        path.trim_end_matches('/').rsplit('/').next().unwrap_or_default().trim_end_matches(".git")
    }
}

impl std::fmt::Display for Repository {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.reference, self.folder.as_str()) {
            (None, "") => write!(f, "{}", self.url),
            (None, folder) => write!(f, "{}#{folder}", self.url),
            (Some(reference), folder) => write!(f, "{}#{reference}:{folder}", self.url),
        }
    }
}
