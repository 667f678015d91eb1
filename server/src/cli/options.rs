use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use countersign_domain::base::{Clock, Config, ModelConfig, Secret};
use countersign_domain::ops::Platform;
use countersign_domain::registry;
use etcetera::BaseStrategy;
use url::Url;

/// Where an installation keeps its data.
#[derive(Args)]
pub struct Storage {
    /// The data folder [default: countersign in your user's data folder]
    #[arg(long, global = true, env = "COUNTERSIGN_DATA", value_name = "FOLDER")]
    data: Option<PathBuf>,

    /// A postgres:// URL [default: SQLite in the data folder]
    #[arg(long, global = true, env = "COUNTERSIGN_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<Secret>,
}

/// The server's own model.
#[derive(Args)]
pub struct ModelOptions {
    /// The key for workspaces that have none of their own
    #[arg(long, env = "OPENROUTER_API_KEY", hide_env_values = true, value_name = "KEY")]
    openrouter_api_key: Option<Secret>,

    /// Where OpenRouter's API is
    #[arg(long, env = "OPENROUTER_BASE_URL", default_value = ModelConfig::OPENROUTER, value_name = "URL")]
    openrouter_base_url: Url,

    /// The assistant's model
    #[arg(long, env = "COUNTERSIGN_MODEL", default_value = ModelConfig::DEFAULT_MODEL)]
    model: String,

    /// Further models that workspaces may choose on that key
    #[arg(long, env = "COUNTERSIGN_ALLOW_MODELS", value_delimiter = ',', value_name = "MODELS")]
    allow_models: Vec<String>,
}

impl ModelOptions {
    pub fn config(self) -> ModelConfig {
        let also_allowed = self.allow_models.iter().map(|model| model.trim().to_owned()).collect();
        ModelConfig {
            base_url: self.openrouter_base_url,
            key: filled(self.openrouter_api_key),
            name: self.model,
            also_allowed,
        }
    }
}

impl Storage {
    /// The configuration for this data, with the defaults for everything else.
    pub fn config(self) -> Result<Config> {
        let data = match self.data {
            Some(data) => data,
            None => etcetera::choose_base_strategy()?.data_dir().join("countersign"),
        };
        Ok(Config {
            database_url: filled(self.database_url),
            // It has no flag, which would show it to every user of the machine.
            master_key: filled(std::env::var("COUNTERSIGN_MASTER_KEY").ok().map(Secret::from)),
            ..Config::new(data, std::env::current_exe()?)?
        })
    }
}

pub async fn open(config: Config) -> Result<Platform> {
    Platform::open(config, Clock::default(), registry::operations()).await
}

/// Without spaces round it. An empty variable counts as unset.
pub fn filled(secret: Option<Secret>) -> Option<Secret> {
    secret.map(|secret| Secret::from(secret.expose().trim())).filter(|secret| !secret.expose().is_empty())
}

pub fn origin(typed: &str) -> Result<Url> {
    let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.context("it must begin with http:// or https://")?;
    ensure!(url.path() == "/", "the console needs a host name of its own, not a path");
    Ok(url)
}

/// One line of standard input; in a terminal, asked for by `name` and not shown.
pub fn read_secret(name: &str) -> Result<Secret> {
    if io::stdin().is_terminal() {
        return Ok(rpassword::prompt_password(format!("{name}: "))?.into());
    }
    let line = io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(line.trim_start_matches('\u{feff}').into())
}
