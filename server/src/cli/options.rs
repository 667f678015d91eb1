use std::path::PathBuf;

use clap::Args;
use countersign_domain::base::{Clock, Config, Secret};
use countersign_domain::ops::Platform;
use countersign_domain::registry;
use etcetera::BaseStrategy;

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

impl Storage {
    /// The configuration for this data, with the defaults for everything else.
    pub fn config(self) -> anyhow::Result<Config> {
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

pub async fn open(config: Config) -> anyhow::Result<Platform> {
    Platform::open(config, Clock::default(), registry::operations()).await
}

/// Without spaces round it. An empty variable counts as unset.
pub fn filled(secret: Option<Secret>) -> Option<Secret> {
    secret.map(|secret| Secret::from(secret.expose().trim())).filter(|secret| !secret.expose().is_empty())
}
