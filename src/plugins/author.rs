//! What an author does with a plugin's folder, with no server.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::manifest::tidy_name;
use super::{Installed, Listing, Manifest, Package, Plugin, PluginId, Provenance, Trial, hub};
use crate::base::{Clock, Config, Error, Result, Secret, Timestamp};
use crate::ops::{Platform, WorkspaceId};
use crate::policy::{Decision, Engine, Group, Policy};
use crate::runners::Files;

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/catalog/template");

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

/// Starts each server as a workspace would, and lists its tools. `values` holds settings and secrets by name.
pub async fn measure(mut config: Config, mut files: Files, values: &BTreeMap<String, Secret>) -> Result<Listing> {
    files.remove(Listing::FILE);
    let package = Package::open(Provenance::default(), files)?;
    let mut trial = Trial::new(PluginId::generate(), &package, values)?;
    // The author's own machine and network are theirs to name.
    config.allow_hosts.extend(trial.plugin.hosts().into_iter().map(|host| host.name));
    let platform =
        &Platform::open(config, Clock::default(), [].into_iter().collect()).await.map_err(Error::internal)?;
    let listed = async {
        let mut listing = Listing::default();
        for name in package.manifest.servers.iter().map(|server| &server.name) {
            let tools =
                trial.connection(platform, name).await?.list("tools/list", "tools").await.map_err(Error::conflict);
            listing.add(name, trial.explained(platform, name, tools).await?);
        }
        Result::<_>::Ok(listing)
    };
    let listed = listed.await;
    trial.clear(platform).await?;
    let listing = listed?;
    listing
        .check(&package.manifest)
        .and_then(|()| listing.check_named_in(&package.manifest))
        .map_err(Error::conflict)?;
    Ok(listing)
}
