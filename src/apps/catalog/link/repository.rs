//! How to run what is in a git repository, of which a Hugging Face Space is one.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::{Found, Recipe, instructions};
use crate::base::{Name, Result, yaml};
use crate::compose;
use crate::ops::Platform;
use crate::runners::{Build, Containers, archive_of, is_repository};

const COMPOSE_FILES: [&str; 4] = ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"];
const COMPOSE_FOLDERS: [&str; 3] = ["", "docker/", "deploy/"];
const README: &str = "readme.md";
const DOCKERFILE: &str = "dockerfile";
const SPACE_PORT: u16 = 7860;

/// At the top of a Space's README.
#[derive(Default, Deserialize)]
struct Space {
    sdk: String,
    app_port: Option<u16>,
    app_file: Option<String>,
}

/// `None` if there is no repository at this address.
pub(super) async fn read(platform: &Platform, url: &Url) -> Option<Result<Found>> {
    let mut url = url.clone();
    url.set_query(None);
    url.set_fragment(None);
    is_repository(platform, &url).await.then_some(())?;
    let archive = archive_of(platform, &url, None, Build::MAX_BYTES).await;
    Some(archive.and_then(|archive| Ok(found_in(&url, wanted_files(&archive)?))))
}

/// By their paths in lower case. Under no path is the commit.
fn wanted_files(archive: &[u8]) -> std::io::Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(archive).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        let path = entry.path()?.to_string_lossy().to_lowercase();
        if entry.header().entry_type().is_pax_global_extensions() {
            let commit = entry.pax_extensions()?.into_iter().flatten().flatten().find_map(|one| one.value().ok());
            files.insert(String::new(), commit.unwrap_or_default().to_owned());
        } else if [README, DOCKERFILE].iter().chain(&COMPOSE_FILES).any(|name| path.ends_with(name)) {
            entry.take(compose::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            files.insert(path, String::from_utf8_lossy(&bytes).into_owned());
        }
    }
    Ok(files)
}

fn found_in(url: &Url, mut files: BTreeMap<String, String>) -> Found {
    let path = url.path().trim_end_matches('/').trim_end_matches(".git");
    let name = format!("{:.1$}", path.rsplit('/').next().unwrap_or_default(), Name::MAX_CHARACTERS);
    let readme = files.remove(README).unwrap_or_default();
    let space: Option<Space> = readme.strip_prefix("---").and_then(|rest| yaml(rest.split("\n---").next()?).ok());
    let mut found = instructions::read(&name, &readme);
    let of = |compose: String, build, port| {
        Recipe::of_compose(&name, Containers { compose, build, ..Containers::default() }, None, port)
    };

    let paths = COMPOSE_FOLDERS.iter().flat_map(|folder| COMPOSE_FILES.map(|file| format!("{folder}{file}")));
    found.recipes.splice(..0, paths.filter_map(|path| files.remove(&path)).map(|text| of(text, None, None)));
    if let Some((dockerfile, commit)) = files.remove(DOCKERFILE).zip(files.remove("")) {
        let exposed = dockerfile
            .lines()
            .rev()
            .find_map(|line| line.trim().strip_prefix("EXPOSE ")?.split([' ', '/']).next()?.parse().ok());
        let port = space.as_ref().map(|space| space.app_port.unwrap_or(SPACE_PORT)).or(exposed);
        let file = json!({ "services": { "app": { "image": format!("built:{commit:.12}") } } });
        let built = of(format!("{file:#}"), Some(Build { repository: url.clone(), commit }), port);
        // A Space's README is about the model, and not about running it.
        found.recipes.insert(if space.is_some() { 0 } else { found.recipes.len() }, built);
    } else if let Some((Space { sdk, app_file, .. }, id)) = space.zip(path.strip_prefix("/spaces/")) {
        let file = app_file.unwrap_or_else(|| "app.py".to_owned());
        let command = match sdk.as_str() {
            "gradio" => json!(["python", file]),
            "streamlit" => json!(["streamlit", "run", file, "--server.port", SPACE_PORT.to_string()]),
            _ => return found,
        };
        let image = format!("registry.hf.space/{}:latest", id.to_lowercase().replace(['/', '_', '.'], "-"));
        let file = json!({ "services": { "app": { "image": image, "command": command } } });
        found.recipes.insert(0, of(format!("{file:#}"), None, Some(SPACE_PORT)));
    }
    found
}
