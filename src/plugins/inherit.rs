//! What a new version of a plugin takes over from the one before, even after a removal in between.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Installed, Package, Plugin, Provenance};
use crate::base::{Dollars, Result};
use crate::ops::{Context, Named};
use crate::policy::Traits;

/// The limits that a workspace put on a plugin. Removing and reinstalling it does not shed them.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Restraints {
    name: String,
    monthly_usd: Option<Dollars>,
    models: BTreeMap<String, String>,
    schedules: BTreeMap<String, String>,
    /// By tool, what it was known to do while the workspace's rules were made.
    compared: BTreeMap<String, Traits>,
}

impl Named for Restraints {
    const KIND: &str = "restraints";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Restraints {
    fn on(self, mut plugin: Plugin) -> Plugin {
        (plugin.monthly_usd, plugin.models, plugin.schedules) = (self.monthly_usd, self.models, self.schedules);
        if !self.name.is_empty() {
            let tools = plugin.listing.tools().map(|(_, tool, _)| tool.to_owned());
            plugin.new_tools = tools.filter(|tool| !self.compared.contains_key(tool)).collect();
            plugin.uncompared = plugin.manifest.servers.iter().map(|server| server.name.clone()).collect();
        }
        Plugin { compared: self.compared, ..plugin }
    }
}

impl Plugin {
    /// For a plugin that is not installed now.
    pub async fn fresh(cx: &mut Context, package: &Package) -> Result<Self> {
        let restraints = Restraints::find(cx, &package.manifest.name).await?.unwrap_or_default();
        Ok(restraints.on(Self::new(&cx.actor.workspace, package, cx.now())))
    }

    /// Whether it has been given anything that a new version could misuse.
    pub fn is_trusted_with_something(&self) -> bool {
        !(self.secrets.is_empty()
            && self.connections.is_empty()
            && self.folders.is_empty()
            && self.extra_hosts.is_empty())
            || self.grants != Default::default()
    }
}

impl Installed {
    pub(super) fn restraints(&self) -> Restraints {
        let Plugin { monthly_usd, models, schedules, mut compared, uncompared, .. } = self.plugin.clone();
        for (tool, offered) in self.functions.iter().filter(|(_, offered)| offered.is_listed) {
            // The bar of a version that was never listed is still to be compared with.
            let (declared, bar) = (offered.function.declared, compared.get(tool).filter(|_| !uncompared.is_empty()));
            compared.insert(tool.clone(), bar.map_or(declared, |bar| bar.heavier(declared)));
        }
        Restraints { name: self.plugin.name().to_owned(), monthly_usd, models, schedules, compared }
    }

    /// This plugin with another package. It keeps whatever the new version still has a place for.
    pub fn updated(&self, package: &Package) -> Plugin {
        let (old, manifest) = (self.plugin.clone(), &package.manifest);
        let mut new = self.restraints().on(Plugin::new(&old.workspace, package, old.installed_at));
        let gone = old.servers_with_homes().filter(|old| new.local_servers().all(|new| new != *old));
        new.former_servers = gone.map(str::to_owned).collect();
        let accepted = |(name, value): (String, _)| {
            Some((name.clone(), manifest.settings.get(&name)?.accept(&name, value).ok()??))
        };
        Plugin {
            id: old.id,
            launch: old.launch + 1,
            awaited: old.awaited,
            owners: old.owners,
            settings: old.settings.into_iter().filter_map(accepted).collect(),
            secrets: old.secrets.into_iter().filter(|name| manifest.secrets.contains_key(name)).collect(),
            connections: old
                .connections
                .into_iter()
                .filter(|(name, given)| manifest.connections.get(name).is_some_and(|slot| slot.kind == given.kind()))
                .collect(),
            grants: old.grants.combined(&manifest.asked(), |had, asked| had && asked),
            extra_hosts: old.extra_hosts,
            folders: old.folders,
            ..new
        }
    }
}

impl Provenance {
    /// Whether both come from one place that the workspace chose, in whichever version. Of an upload nobody knows.
    pub fn is_same_origin(&self, other: &Self) -> bool {
        fn place(provenance: &Provenance) -> Option<(&str, &str)> {
            let (address, fragment) = provenance.source.split_once('#').unwrap_or((&provenance.source, ""));
            provenance.locator.as_ref().map(|_| (address, fragment.rsplit(':').next().unwrap_or_default()))
        }
        place(self).is_some() && place(self) == place(other)
    }
}
