//! A plugin as it would be once installed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::may_do::Outlook;
use super::{Choices, Configuration};
use crate::base::{Error, Phrase, Result};
use crate::models::Alias;
use crate::net::Host;
use crate::ops::{Context, Permission};
use crate::phrase;
use crate::plugins::{Installed, Meant, Package, Plugin, Reset, Setup, Tree, fetch};
use crate::policy::Effect;
use crate::runners::Files;

/// The package, and the `--config` file read into the choices.
pub struct Fetched {
    pub(super) package: Package,
    pub(super) config: Configuration,
}

pub(super) struct Candidate {
    pub(super) setup: Arc<Setup>,
    /// What it would replace.
    pub(super) previous: Option<Arc<Installed>>,
    pub(super) installed: Arc<Installed>,
    pub(super) reset: Reset,
    /// By function or group, with those of the file and of closed combinations among them.
    pub(super) switches: BTreeMap<String, Effect>,
    /// Those that differ from what it would have anyway.
    pub(super) settings: BTreeMap<String, Value>,
    /// As it would be with those.
    pub(super) configured: Plugin,
}

impl Fetched {
    pub(super) async fn of(choices: &Choices, cx: &mut Context) -> Result<Self> {
        let config = choices.config.as_deref().map(Configuration::parse).transpose()?.unwrap_or_default();
        let setup = Setup::of(cx).await?;
        let (source, name) = (choices.source.trim(), choices.name.as_deref());
        let text = choices.text.as_ref().filter(|text| !text.trim().is_empty());
        let pasted = text.map(|text| Files::from([(Tree::ONLY_FILE.to_owned(), text.clone().into())]));
        let upload = choices.files.clone().map(Files::try_from).transpose()?.or(pasted);
        let named = match &choices.plugin {
            Some(plugin) => Some(setup.plugin(plugin)?),
            None => setup.plugins.get(source).filter(|_| upload.is_none()),
        };
        let name = name.or(named.map(|installed| installed.plugin.name()));
        let package = match (&choices.digest, named.map(Arc::as_ref)) {
            (Some(digest), _) => Package::load(&mut cx.conn, &cx.actor.workspace, digest.trim()).await?,
            (_, Some(Installed { plugin, .. })) if upload.is_none() && ["", plugin.name()].contains(&source) => {
                let locator = plugin.provenance.locator.as_deref();
                fetch(cx, locator.ok_or_else(|| Error::invalid("source", phrase!(error_source_needed)))?, None, name)
                    .await?
            }
            _ => fetch(cx, source, upload, name).await?,
        };
        let expected = named.map(|installed| installed.plugin.name()).into_iter().chain(config.plugin.as_deref());
        if let Some(other) = expected.into_iter().find(|expected| *expected != package.manifest.name) {
            return Err(Error::invalid(
                "source",
                phrase!(error_other_plugin, name = &package.manifest.name, other = other),
            ));
        }
        Ok(Self { package, config })
    }
}

impl Candidate {
    /// Refuses any choice that could not be applied, so that no step after the install fails for that.
    pub(super) async fn of(cx: &mut Context, choices: &Choices, Fetched { package, config }: &Fetched) -> Result<Self> {
        let setup = Setup::of(cx).await?;
        let previous = setup.plugins.get(&package.manifest.name).cloned();
        let mut plugin = match &previous {
            Some(previous) => previous.updated(package),
            None => Plugin::fresh(cx, package).await?,
        };
        plugin.grants =
            plugin.grants.combined(&choices.accepted(&package.manifest.asked())?, |had, accepted| had || accepted);
        let reset = plugin.reset_by_listing(&setup, cx.actor.language);

        let Meant(mut settings) =
            Meant::among(config.settings.clone().into_iter().chain(choices.settings.clone()), &cx.actor);
        let configured = plugin.with_settings(&settings)?;
        // Someone who cannot see a value must not learn whether a guess was right.
        let may_see = cx.actor.permissions.contains(&Permission::SettingsRead);
        settings.retain(|name, _| !may_see || configured.setting(name) != plugin.setting(name));
        for (name, value) in &choices.secrets {
            plugin
                .accept_secret(name, value)
                .map_err(|error| Error::invalid(&format!("secrets.{name}"), error.phrase))?;
        }
        for (alias, model) in &choices.aliases {
            Alias::parse(cx, alias, model).await.map_err(|error| error.at(&format!("aliases.{alias}")))?;
        }
        config.rest(plugin.name()).map(|rest| rest.applied_to(&mut plugin.clone())).transpose()?;

        let installed = Arc::new(Installed::new(plugin, 0));
        let mut switches: BTreeMap<_, _> = config.tools.clone().into_iter().chain(choices.policy.clone()).collect();
        if !choices.close.is_empty() {
            Outlook::of(&setup, &installed, &reset.policy, &switches, "")?.close(&choices.close, &mut switches);
        }
        Ok(Self { setup, previous, installed, reset, switches, settings, configured })
    }

    pub(super) fn outlook(&self, reason: &str) -> Result<Outlook<'_>> {
        Outlook::of(&self.setup, &self.installed, &self.reset.policy, &self.switches, reason)
    }

    /// Those of `hosts` that no installed plugin reaches yet.
    pub(super) fn unapproved(&self, hosts: &BTreeSet<Host>) -> BTreeSet<Host> {
        hosts - &self.setup.plugins.values().flat_map(|installed| installed.plugin.hosts()).collect()
    }

    /// The functions that an update would decide more leniently than they are now.
    pub(super) fn loosened(&self) -> BTreeSet<String> {
        let Some(previous) = &self.previous else { return BTreeSet::new() };
        let engine = self.setup.ruling.engine_for(&self.reset.policy);
        let successors = previous.functions.values().filter_map(|old| Some((old, self.installed.successor(old)?)));
        successors
            .filter(|(old, new)| !engine.plan(new).is_as_strict_as(&self.setup.plan(old)))
            .map(|(_, new)| new.name)
            .collect()
    }

    /// What must be agreed to, if what the installed version was trusted with would pass to someone else's hands.
    pub(super) fn handover(&self) -> Option<Phrase> {
        let (old, new) = (&self.previous.as_ref()?.plugin, &self.installed.plugin);
        let is_upload = |plugin: &Plugin| plugin.provenance.locator.is_none();
        let stays = old.provenance.is_same_origin(&new.provenance)
            || (is_upload(old) && is_upload(new) && new.hosts().is_subset(&old.hosts()));
        (!stays && old.is_trusted_with_something()).then(|| phrase!(tick_handover, source = &old.provenance.source))
    }
}
