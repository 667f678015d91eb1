use std::fs::DirBuilder;
use std::ops::Deref;
use std::os::unix::fs::DirBuilderExt;
use std::sync::Arc;

use anyhow::Context;
use tokio_util::sync::CancellationToken;

use super::metrics::Metrics;
use super::{Registry, keyring};
use crate::base::{Clock, Config, Shared};
use crate::db::Db;
use crate::net::Guard;
use crate::vault::{self, Vault};

/// One installation, opened. Clones share it.
#[derive(Clone)]
pub struct Platform(Arc<Parts>);

pub struct Parts {
    pub config: Config,
    pub clock: Clock,
    pub db: Db,
    pub vault: Vault,
    pub registry: Registry,
    /// Names this data folder among those that share the database.
    pub machine: String,
    pub metrics: Metrics,
    /// Cancelled when the server begins to stop. Whatever could wait for ever ends then.
    pub closing: CancellationToken,
    guard: Guard,
    shared: Shared,
}

impl Platform {
    pub const MACHINE_FILE: &str = "machine-id";
    /// Makes the data folder, the database and the master key if this is the first start.
    pub async fn open(mut config: Config, clock: Clock, registry: Registry) -> anyhow::Result<Self> {
        config.data = private_folder(&config.data)
            .with_context(|| format!("cannot use {} as the data folder", config.data.display()))?;
        // `serve` and `admin` may both find the folder empty.
        let opening = std::fs::File::create(config.data.join("open.lock"))?;
        let _alone = tokio::task::spawn_blocking(move || opening.lock().map(|()| opening)).await??;
        let db = Db::open(config.database_url.as_ref(), &config.data).await.context("cannot open the database")?;
        let vault = keyring::unlock(&db, &config).await?;
        let machine = machine_id(&config)?;
        let (guard, (metrics, closing, shared)) = (Guard::listing(config.allow_hosts.clone()), Default::default());
        Ok(Self(Arc::new(Parts { config, clock, db, vault, registry, machine, metrics, closing, guard, shared })))
    }

    /// Held by the server for as long as it runs.
    pub fn lock(data: &std::path::Path) -> anyhow::Result<std::fs::File> {
        let lock = std::fs::File::create(private_folder(data)?.join("server.lock"))?;
        lock.try_lock()
            .ok()
            .with_context(|| format!("another server is already using {}", data.display()))
            .map(|()| lock)
    }

    /// For every address that people, plugins and apps supply.
    pub fn guard(&self) -> Guard {
        self.guard.clone()
    }

    /// The one `T` of this process, for state that higher subjects keep in memory.
    pub fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.shared.get()
    }
}

impl Deref for Platform {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

fn private_folder(path: &std::path::Path) -> std::io::Result<std::path::PathBuf> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    path.canonicalize()
}

fn machine_id(config: &Config) -> anyhow::Result<String> {
    let path = config.data.join(Platform::MACHINE_FILE);
    if !path.exists() {
        crate::base::disk::write_privately(&path, vault::random_secret::<10>()?.expose())?;
    }
    Ok(std::fs::read_to_string(path)?.trim().to_owned())
}
