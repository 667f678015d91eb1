//! What an author does with a plugin's folder, with no server.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use tokio::sync::broadcast;

use super::launch::Launch;
use super::manifest::tidy_name;
use super::{Installed, Listing, Manifest, Package, Plugin, Provenance, hub, plugin};
use crate::base::{Clock, Config, Error, Result, Secret, Timestamp};
use crate::ops::{Platform, WorkspaceId};
use crate::phrase;
use crate::policy::{Decision, Engine, Group, Policy};
use crate::runners::Files;

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/catalog/template");

const LOG_LINES: usize = 20;
/// Most servers list their tools without trying a secret.
const STAND_IN_SECRET: &str = "not-set";

/// A small plugin that works, named after `folder`.
pub fn template(folder: &str) -> Files {
    let mut files = hub::files_in(&TEMPLATE);
    if let Some(manifest) = files.get_mut(Manifest::FILE) {
        *manifest = String::from_utf8_lossy(manifest).replace("NAME", &tidy_name(folder)).into();
    }
    files
}

/// Each function with its group, and the decision in a workspace that has no rules.
pub fn defaults(package: &Package) -> Vec<(String, Group, Decision)> {
    let plugin = Plugin::new(&WorkspaceId::generate(), package, Timestamp(0));
    let (engine, installed) = (Engine::new(&Policy::default()), Installed::new(plugin, 0));
    let plans = installed.functions.values().map(|offered| (&offered.function.name, engine.plan(&offered.function)));
    plans.map(|(name, plan)| (name.clone(), plan.traits.group(), plan.usual(None).0.clone())).collect()
}

/// Starts each server as a workspace would, and lists its tools. `values` holds settings and secrets by name;
/// a required setting that is not among them takes its example.
pub async fn measure(mut config: Config, mut files: Files, values: &BTreeMap<String, Secret>) -> Result<Listing> {
    files.remove(Listing::FILE);
    let package = Package::open(Provenance::default(), files)?;
    let Manifest { settings, secrets, servers, .. } = &package.manifest;
    let given = |name: &String| values.get(name).map(|value| value.expose().to_owned());
    let settings = settings.iter().filter_map(|(name, setting)| {
        Some((name.clone(), given(name).or(setting.example.clone().filter(|_| setting.required))?.into()))
    });
    let secrets = secrets.iter().filter_map(|(name, slot)| {
        Some((name.clone(), values.get(name).cloned().or(slot.required.then(|| STAND_IN_SECRET.into()))?))
    });
    let secrets: BTreeMap<String, Secret> = secrets.collect();
    let mut plugin =
        Plugin::new(&WorkspaceId::generate(), &package, Timestamp(0)).with_settings(&settings.collect())?;
    plugin.secrets = secrets.keys().cloned().collect();
    // It is listed without its connections, which only a workspace has.
    plugin.manifest.connections.clear();
    let secrets: BTreeMap<_, _> =
        secrets.into_iter().map(|(name, secret)| (format!("secrets.{name}"), secret)).collect();

    // The author's own machine and network are theirs to name.
    config.allow_hosts.extend(plugin.hosts().into_iter().map(|host| host.name));
    let platform =
        &Platform::open(config, Clock::default(), [].into_iter().collect()).await.map_err(Error::internal)?;
    let mut listing = Listing::default();
    for server in servers {
        let launch =
            Launch { platform, plugin: &plugin, server, secrets: secrets.clone(), news: broadcast::Sender::new(1) };
        let listed = async {
            if server.is_local() {
                plugin.code(platform, server).await?.install(server.files(package.files.clone())).await?;
            }
            let (connection, _process) = launch.start(drop).await?;
            connection.list("tools/list", "tools").await.map_err(Error::conflict)
        };
        let (listed, home) = (listed.await, plugin::home(platform, &plugin.id, &server.name));
        home.vacated().await?;
        let log = home.log_tail(LOG_LINES).await?.join("\n");
        home.erase().await?;
        let failed = |error: Error| phrase!(error_measure, server = &server.name, cause = error.phrase, log = log);
        listing.0.insert(server.name.clone(), listed.map_err(|error| Error::conflict(failed(error)))?);
    }
    listing
        .check(&package.manifest)
        .and_then(|()| listing.check_named_in(&package.manifest))
        .map_err(Error::conflict)?;
    Ok(listing)
}
