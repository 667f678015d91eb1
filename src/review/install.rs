//! Inspecting, installing and updating.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::candidate::{Candidate, Fetched};
use super::steps::{self, Planned};
use super::{Choices, RunGate, Screen, Step};
use crate::base::{Error, Phrase, Result};
use crate::ops::{
    Access, Context, Delta, JobId, Operation, Outcome, Permission, Prepare, REASON, Reach, Read, Scrutiny, Sequel,
    Write,
};
use crate::phrase;
use crate::plugins::{Plugin, Reset, Setup, host_list};
use crate::policy::Effect;

const MAX_PER_WORKSPACE: usize = 500;

type Fact = fn(&Plugin) -> Option<Phrase>;

/// Shows what a plugin needs, may do and reaches, with these choices. It runs none of the plugin's code.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct InspectPlugin(pub Choices);

impl Operation for InspectPlugin {
    const NAME: &str = "plugin.inspect";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Screen;
}

impl Read for InspectPlugin {
    async fn read(self, cx: &mut Context) -> Result<Screen> {
        let fetched = Fetched::of(&self.0, cx).await?;
        let candidate = Candidate::of(cx, &self.0, &fetched).await?;
        Screen::of(cx, &candidate).await
    }
}

/// Installs a plugin, and then applies the other choices in order. What you may not do is left as a
/// remaining step. If it reaches a host that no installed plugin does, all of it waits for approval.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct InstallPlugin(pub Choices);

/// Replaces an installed plugin with another version, as installing would. Its switches stay, except that a
/// function which has become more consequential gets its stricter default back.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct UpdatePlugin(pub Choices);

#[derive(Default, Serialize, JsonSchema)]
pub struct Report {
    pub name: String,
    /// Absent, like the steps, in the outcome of a request.
    pub screen: Option<Screen>,
    pub steps: Vec<Step>,
}

pub struct Reviewed {
    fetched: Fetched,
    screen: Screen,
    switches: BTreeMap<String, Effect>,
    planned: Vec<Planned>,
}

macro_rules! installs {
    ($operation:ty, $name:literal, $is_update:literal) => {
        impl Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: Access = Access::Permission(Permission::PluginsWrite);
            const REACH: Reach<Self> = Reach::request();

            type Output = Report;
        }

        impl Prepare<$operation> for Reviewed {
            async fn prepare(operation: &$operation, cx: &mut Context) -> Result<Self> {
                Self::of(&operation.0, cx).await
            }
        }

        impl Write for $operation {
            type Prepared = Reviewed;

            fn pin(&mut self, reviewed: &Reviewed) {
                let Screen { source, digest, .. } = reviewed.screen.clone();
                (self.0.source, self.0.digest, self.0.policy) = (source, Some(digest), reviewed.switches.clone());
            }

            fn sequel(&mut self, reviewed: &Reviewed) -> Option<Sequel> {
                Some(steps::sequel(Self::NAME, reviewed.screen.clone(), reviewed.planned.clone(), reviewed.is_gated()))
            }

            async fn preview(&self, cx: &mut Context, reviewed: &Reviewed) -> Result<Delta> {
                let candidate = Candidate::of(cx, &self.0, &reviewed.fetched).await?;
                preview(cx, &candidate, $is_update)
            }

            async fn apply(self, cx: &mut Context, reviewed: Reviewed) -> Result<Outcome<Report>> {
                let candidate = Candidate::of(cx, &self.0, &reviewed.fetched).await?;
                apply(cx, candidate, reviewed.is_gated()).await
            }
        }
    };
}

installs!(InstallPlugin, "plugin.install", false);
installs!(UpdatePlugin, "plugin.update", true);

impl Reviewed {
    fn is_gated(&self) -> bool {
        self.screen.replaces.is_some() && !self.fetched.package.evals.is_empty()
    }

    async fn of(choices: &Choices, cx: &mut Context) -> Result<Self> {
        let require_reason = |is_switched: bool, cx: &Context| match cx.reason {
            None if is_switched => Err(Error::invalid(REASON, phrase!(error_switch_reason))),
            _ => Ok(()),
        };
        require_reason(!choices.policy.is_empty(), cx)?;
        let fetched = Fetched::of(choices, cx).await?;
        let candidate = Candidate::of(cx, choices, &fetched).await?;
        require_reason(!candidate.switches.is_empty(), cx)?;
        let screen = Screen::of(cx, &candidate).await?;
        if let Some(obstacle) = &screen.obstacle {
            return Err(Error::conflict(obstacle.clone()));
        }
        let plugin = &candidate.installed.plugin;
        let is_known =
            candidate.previous.as_ref().is_some_and(|old| old.plugin.provenance.is_same_origin(&plugin.provenance));
        // Whoever supplies the code can read the secrets that it is given.
        let holds_secrets = !plugin.secrets.is_empty() || !plugin.connections.is_empty();
        if holds_secrets && !is_known {
            cx.actor.require(Access::Permission(Permission::SecretsWrite))?;
        }
        let planned = steps::plan(cx, choices, &candidate, &fetched.config)?;
        Ok(Self { fetched, screen, switches: candidate.switches, planned })
    }
}

fn preview(cx: &Context, candidate: &Candidate, is_update: bool) -> Result<Delta> {
    let (plugin, previous) =
        (&candidate.installed.plugin, candidate.previous.as_ref().map(|previous| &previous.plugin));
    let delta = match previous {
        Some(previous) if is_update => Delta::new(title(plugin, true)).on(previous.target()),
        Some(_) => return Err(Error::conflict(phrase!(error_plugin_installed, name = plugin.name())).at("source")),
        None if is_update => return Err(Error::not_found(phrase!(error_no_plugin, name = plugin.name()))),
        None if candidate.setup.plugins.len() >= MAX_PER_WORKSPACE => {
            return Err(Error::conflict(phrase!(manifest_too_many, what = "plugins", limit = MAX_PER_WORKSPACE)));
        }
        None => Delta::new(title(plugin, false)),
    };
    let outlook = candidate.outlook(cx.reason.as_deref().unwrap_or_default())?;
    let warnings = outlook.require_duties_kept()?;
    let names = |names: &BTreeSet<String>| {
        (!names.is_empty()).then(|| Phrase::verbatim(&Vec::from_iter(names.clone()).join(", ")))
    };
    let facts: [(Phrase, Fact); 4] = [
        (phrase!(field_source), |plugin| Some(Phrase::verbatim(&plugin.provenance.source))),
        (phrase!(field_version), |plugin| Some(Phrase::verbatim(&plugin.manifest.version))),
        (phrase!(field_content), |plugin| Some(Phrase::verbatim(&format!("{:.16}", plugin.digest)))),
        (phrase!(reaches), |plugin| host_list(&plugin.hosts())),
    ];
    let delta =
        facts.into_iter().fold(delta, |delta, (field, of)| delta.change(field, previous.and_then(of), of(plugin)));
    let delta = super::grant::with_grants(
        delta,
        &previous.map(|one| one.grants.clone()).unwrap_or_default(),
        &plugin.grants,
        warnings,
    )
    .change(phrase!(field_reset), None, names(&candidate.reset.functions))
    .change(phrase!(field_asks_until_switched), None, names(&outlook.tightened()));
    // A policy plugin's new version could be more lenient, and we cannot tell.
    let had_hooks = previous.is_some_and(|previous| !previous.manifest.hooks.is_empty());
    let (loosened, has_new_hosts) = (candidate.loosened(), !candidate.unapproved(&plugin.hosts()).is_empty());
    let loosens = had_hooks || !loosened.is_empty();
    if has_new_hosts && loosens && cx.reason.is_none() {
        return Err(Error::invalid(REASON, phrase!(error_reason_needed)));
    }
    let scrutiny = if has_new_hosts { Some(Scrutiny::NewHosts) } else { loosens.then_some(Scrutiny::Policy) };
    Ok(delta.change(phrase!(field_loosened), None, names(&loosened)).irreversible(candidate.handover()).under(scrutiny))
}

async fn apply(cx: &mut Context, candidate: Candidate, is_gated: bool) -> Result<Outcome<Report>> {
    let (mut plugin, awaited) = (candidate.installed.plugin.clone(), candidate.outlook("")?.tightened());
    if cx.planned_in.is_some()
        && let Some(stop) = steps::stop_in_plan(cx, &plugin.manifest, &plugin.provenance.source, &plugin.digest)?
    {
        return Err(Error::conflict(stop));
    }
    let output = Report { name: plugin.name().to_owned(), ..Report::default() };
    if is_gated {
        return Ok(Outcome::started(output, RunGate::begin(cx, &candidate, awaited).await?));
    }
    plugin.awaited.extend(awaited);
    Ok(Outcome { output, job: go_live(cx, &candidate.setup, &plugin, &candidate.reset).await? })
}

/// Answers the job that starts its servers, if it needs one.
pub(super) async fn go_live(cx: &mut Context, setup: &Setup, plugin: &Plugin, reset: &Reset) -> Result<Option<JobId>> {
    let (previous, now) = (setup.plugins.get(plugin.name()).map(|previous| &previous.plugin), cx.now());
    reset.store(&mut cx.conn, setup, plugin, now).await?;
    plugin.take_place(cx, previous, title(plugin, previous.is_some())).await
}

fn title(plugin: &Plugin, is_update: bool) -> Phrase {
    title_of(plugin.name(), is_update)
}

pub(super) fn title_of(name: &str, is_update: bool) -> Phrase {
    if is_update { phrase!(change_plugin_update, name = name) } else { phrase!(change_plugin_install, name = name) }
}
