//! A package's servers, started apart from any workspace with empty folders of their own.

use std::collections::BTreeMap;

use tokio::sync::broadcast;

use super::launch::Launch;
use super::{Package, Plugin, PluginId, plugin};
use crate::base::{Error, Result, Secret, Timestamp};
use crate::mcp::Connection;
use crate::ops::{Platform, WorkspaceId};
use crate::phrase;
use crate::runners::{Files, Talking};

const LOG_LINES: usize = 20;
/// Most servers start without trying a secret.
const STAND_IN_SECRET: &str = "not-set";

pub struct Trial {
    /// With all that it asks for granted.
    pub plugin: Plugin,
    files: Files,
    secrets: BTreeMap<String, Secret>,
    started: BTreeMap<String, (Connection, Option<Talking>)>,
}

impl Trial {
    /// `values` holds settings and secrets by name; a required setting that is not among them takes its example.
    pub fn new(id: PluginId, package: &Package, values: &BTreeMap<String, Secret>) -> Result<Self> {
        let (manifest, given) = (&package.manifest, |name: &String| values.get(name).cloned());
        let settings = manifest.settings.iter().filter_map(|(name, setting)| {
            let example = setting.example.clone().filter(|_| setting.required && setting.default.is_none());
            Some((name.clone(), given(name).map(|value| value.expose().to_owned()).or(example)?.into()))
        });
        let secrets = manifest
            .secrets
            .iter()
            .filter_map(|(name, slot)| Some((name, given(name).or(slot.required.then(|| STAND_IN_SECRET.into()))?)));
        let secrets: BTreeMap<_, _> = secrets.collect();
        let plugin = Plugin::new(&WorkspaceId::generate(), package, Timestamp(0)).with_settings(&settings.collect())?;
        let mut plugin =
            Plugin { id, grants: manifest.asked(), secrets: secrets.keys().copied().cloned().collect(), ..plugin };
        // Only a workspace has these.
        plugin.manifest.connections.clear();
        let secrets = secrets.into_iter().map(|(name, secret)| (format!("secrets.{name}"), secret)).collect();
        Ok(Self { plugin, files: package.files.clone(), secrets, started: BTreeMap::new() })
    }

    /// Starts the server if need be. A failure comes with the end of its log.
    pub async fn connection(&mut self, platform: &Platform, name: &str) -> Result<&Connection> {
        if !self.started.contains_key(name) {
            let started = self.start(platform, name).await;
            self.started.insert(name.to_owned(), self.explained(platform, name, started).await?);
        }
        self.started
            .get(name)
            .map(|(connection, _)| connection)
            .ok_or_else(|| Error::internal("a started server is gone"))
    }

    pub async fn explained<T>(&self, platform: &Platform, server: &str, result: Result<T>) -> Result<T> {
        let Err(error) = result else { return result };
        let home = plugin::home(platform, &self.plugin.id, server);
        // What a server says as it dies is written once it has.
        if !self.started.contains_key(server) {
            home.vacated().await?;
        }
        let log = home.log_tail(LOG_LINES).await?.join("\n");
        Err(Error::conflict(phrase!(error_measure, server = server, cause = error.phrase, log = log)))
    }

    /// Stops its servers and erases their folders. They start afresh if they are needed again.
    pub async fn clear(&mut self, platform: &Platform) -> Result<()> {
        self.started.clear();
        for home in self.plugin.homes(platform).collect::<Vec<_>>() {
            home.vacated().await?;
            home.erase().await?;
        }
        Ok(())
    }

    async fn start(&self, platform: &Platform, name: &str) -> Result<(Connection, Option<Talking>)> {
        let (plugin, secrets) = (&self.plugin, self.secrets.clone());
        let server = plugin.manifest.server(name).ok_or_else(|| Error::conflict(phrase!(breakdown_exited)))?;
        if server.is_local() {
            plugin.code(platform, server).await?.install(server.files(self.files.clone())).await?;
        }
        Launch { platform, plugin, server, secrets, news: broadcast::Sender::new(1) }.start(drop).await
    }
}
