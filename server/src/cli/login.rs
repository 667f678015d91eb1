use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use clap::Args;
use countersign_domain::base::disk::write_privately;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use super::client::Client;
use super::options::{origin, read_secret};

const LOCAL_SERVER: &str = "http://127.0.0.1:3000";

#[derive(Args)]
#[command(after_help = "Reads a personal token or an API key from standard input. Make a token under My account.")]
pub struct Login {
    /// The console's address
    #[arg(env = "COUNTERSIGN_URL", default_value = LOCAL_SERVER, value_parser = origin)]
    url: Url,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    url: Url,
    token: String,
}

impl Login {
    pub async fn run(self) -> Result<()> {
        let token = read_secret("token")?.expose().trim().to_owned();
        Client::new(self.url.clone(), token.as_str().into())?.call("workspace.show", &json!({})).await?;

        let path = path()?;
        write_privately(&path, &serde_json::to_string(&Saved { url: self.url, token })?)?;
        eprintln!("Signed in. The token is in {}.", path.display());
        Ok(())
    }
}

pub fn forget() -> Result<()> {
    match fs::remove_file(path()?) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// From the environment, else from the last login. A saved token goes only to the server it was saved for.
pub fn client() -> Result<Client> {
    let variable =
        |name: &str| std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
    let url = variable("COUNTERSIGN_URL").map(|url| origin(&url).context("COUNTERSIGN_URL")).transpose()?;
    let saved: Option<Saved> = path().ok().and_then(|path| serde_json::from_slice(&fs::read(path).ok()?).ok());
    let url = url.or(saved.as_ref().map(|saved| saved.url.clone())).map_or_else(|| origin(LOCAL_SERVER), Ok)?;
    let token = variable("COUNTERSIGN_TOKEN").or(saved.filter(|saved| saved.url == url).map(|saved| saved.token));
    let token = token.with_context(|| {
        format!("not signed in to {url}; run `countersign login`, or set COUNTERSIGN_URL and COUNTERSIGN_TOKEN")
    })?;
    Client::new(url, token.into())
}

fn path() -> Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.config_dir().join("countersign/login.json"))
}
