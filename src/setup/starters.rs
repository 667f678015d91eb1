use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::views_setup;
use crate::base::{Phrase, Result};
use crate::models::KeySource;
use crate::ops::{Command, Context, Permission};
use crate::phrase;
use crate::plugins::{Manifest, Setup, hub};
use crate::policy::plugin_and_tool;

/// Lists the starter agents: those that the person can start now, and those that need something first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FirstJobs {}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Starters {
    pub ready: Vec<Starter>,
    pub later: Vec<Starter>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Starter {
    pub agent: String,
    pub description: String,
    /// Where it is started, or else installed or configured.
    pub page: String,
    pub needs: Vec<Phrase>,
}

views_setup!(FirstJobs => Starters, "setup.first_jobs", Command { name: "starters", fields: &[], label: || phrase!(tool_setup_starters) });

impl FirstJobs {
    async fn look(self, cx: &mut Context) -> Result<Starters> {
        let (setup, has_model) = (Setup::of(cx).await?, KeySource::of(cx).await?.is_some());
        let starters =
            hub::manifests().iter().filter(|manifest| !manifest.grants.reads_setup()).filter_map(|manifest| {
                let (name, mut needs) = (&manifest.name, needs(cx, &setup, manifest));
                let agent = format!("{name}.{}", manifest.flows.keys().chain(manifest.agents.keys()).next()?);
                let page = match setup.plugins.contains_key(name) {
                    true if needs.is_empty() && has_model => format!("/dashboard/agents/{agent}"),
                    true if needs.is_empty() => "/dashboard/settings/assistant".to_owned(),
                    true => format!("/dashboard/plugins/{name}/configure"),
                    false => format!("/dashboard/hub?query={name}"),
                };
                needs.extend((!has_model).then(|| phrase!(next_model)));
                Some(Starter { agent, description: manifest.description_in(cx.actor.language).to_owned(), page, needs })
            });
        let (ready, later) = starters.partition(|starter| starter.needs.is_empty());
        Ok(Starters { ready, later })
    }
}

fn needs(cx: &Context, setup: &Setup, manifest: &Manifest) -> Vec<Phrase> {
    let used: BTreeSet<&str> = manifest.grants.uses.iter().map(|function| plugin_and_tool(function).0).collect();
    let lack = |name: &str| match setup.plugins.get(name).map(|installed| &installed.plugin) {
        None => Some(phrase!(starter_install, source = format!("{}{name}", hub::PREFIX))),
        Some(plugin) if plugin.missing().next().is_some() => Some(phrase!(starter_configure, name = name)),
        Some(plugin) => (plugin.grants != plugin.manifest.asked()).then(|| phrase!(starter_grant, name = name)),
    };
    let permission = Some(Permission::JobsRun).filter(|needed| !cx.actor.permissions.contains(needed));
    let permission = permission.map(|needed| phrase!(call_needs, permission = needed.to_string()));
    used.into_iter().chain([manifest.name.as_str()]).filter_map(lack).chain(permission).collect()
}
