//! A plugin's configuration as a whole, and the part of it where any loosening needs a second admin.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::{Dollars, Error, Name, Phrase, Result, closest, yaml};
use crate::models::Alias;
use crate::net::Host;
use crate::ops::{
    Access, Context, Delta, Excerpt, Nothing, Operation, Outcome, Permission, Reach, Read, Scrutiny, Write,
};
use crate::phrase;
use crate::plugins::{OFF, Plugin, Setup, check_schedule, with_hosts};
use crate::policy::{Effect, plugin_and_tool};

/// It holds no secret.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Configuration {
    pub plugin: Option<String>,
    pub settings: BTreeMap<String, Value>,
    /// The function switches.
    pub tools: BTreeMap<String, Effect>,
    /// Each agent's model alias.
    pub models: BTreeMap<String, String>,
    /// The team that answers for each agent.
    pub owners: BTreeMap<String, String>,
    pub budgets: Budgets,
    /// The hosts that were approved besides its manifest's.
    pub egress: BTreeSet<Host>,
    /// By trigger: cron's five fields, or `off`.
    pub schedules: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Budgets {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monthly_usd: Option<Dollars>,
}

impl Configuration {
    pub(super) fn parse(text: &str) -> Result<Self> {
        // A failed export leaves an empty file, which must not pass for a configuration.
        let config = yaml::<Option<Self>>(text).and_then(|config| config.ok_or_else(|| phrase!(error_empty_file)));
        config.map_err(|problem| Error::invalid("config", problem))
    }

    /// What is neither a setting nor a switch, if it has any.
    pub(super) fn rest(&self, plugin: &str) -> Option<SetConfig> {
        let budgets = self.budgets.monthly_usd.map(|_| self.budgets);
        let egress = (!self.egress.is_empty()).then(|| self.egress.clone());
        let is_empty = self.models.is_empty()
            && self.owners.is_empty()
            && self.schedules.is_empty()
            && budgets.is_none()
            && egress.is_none();
        let (models, owners, schedules) = (self.models.clone(), self.owners.clone(), self.schedules.clone());
        (!is_empty).then(|| SetConfig { plugin: plugin.to_owned(), models, owners, budgets, egress, schedules })
    }
}

/// Shows a plugin's settings, switches, models, budget, hosts and schedules.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowConfig {
    pub plugin: String,
}

impl Operation for ShowConfig {
    const NAME: &str = "plugin.config.show";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = Configuration;
}

impl Read for ShowConfig {
    async fn read(self, cx: &mut Context) -> Result<Configuration> {
        cx.actor.require(Access::Permission(Permission::GovernanceRead))?;
        let setup = Setup::of(cx).await?;
        let installed = setup.plugin(&self.plugin)?;
        let (plugin, foreign) = (&installed.plugin, setup.named_by(&installed.plugin.manifest.grants.uses));
        let switchable = installed.switchable().chain(foreign).filter(|one| !setup.plan(one).traits.requires_approval);
        let (switchable, agents): (BTreeSet<_>, _) =
            (switchable.map(|one| one.function.name.clone()).collect(), plugin.agents());
        let tools = setup.ruling.policy.switches().filter(|(function, caller, _)| {
            let is_own = plugin_and_tool(function).0 == plugin.name();
            switchable.contains(function) && *caller == (!is_own).then_some(agents.as_str())
        });
        Ok(Configuration {
            plugin: Some(plugin.name().to_owned()),
            settings: plugin.settings.clone(),
            tools: tools.map(|(function, _, effect)| (function, effect)).collect(),
            models: plugin.aliases(),
            owners: plugin
                .manifest
                .agents
                .keys()
                .filter_map(|agent| Some((agent.clone(), plugin.owner_of(agent)?.to_owned())))
                .collect(),
            budgets: Budgets { monthly_usd: plugin.monthly_usd },
            egress: plugin.extra_hosts.clone(),
            schedules: plugin.all_schedules(),
        })
    }
}

/// Exports a plugin's configuration as YAML, for `--config` when installing or updating. It holds no secret.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ExportConfig(pub ShowConfig);

impl Operation for ExportConfig {
    const NAME: &str = "plugin.config.export";
    const ACCESS: Access = ShowConfig::ACCESS;

    type Output = Excerpt;
}

impl Read for ExportConfig {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        let config = self.0.read(cx).await?;
        let file = format!("{}.yaml", config.plugin.as_deref().unwrap_or_default());
        Ok(Excerpt { file, text: serde_saphyr::to_string(&config)?, next: None })
    }
}

/// Changes a plugin's models, owners, budget, further hosts or schedules. A loosening always waits for a second admin.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetConfig {
    pub plugin: String,
    /// A model alias, by agent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub models: BTreeMap<String, String>,
    /// The team that answers for it, by agent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub owners: BTreeMap<String, String>,
    /// Without `monthly_usd` in it, the plugin has no budget of its own.
    pub budgets: Option<Budgets>,
    /// Replaces the hosts that were approved besides its manifest's.
    pub egress: Option<BTreeSet<Host>>,
    /// By trigger: cron's five fields, or `off`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub schedules: BTreeMap<String, String>,
}

impl SetConfig {
    pub(super) fn applied_to(&self, plugin: &mut Plugin) -> Result<()> {
        let (aliases, schedules) = (plugin.aliases(), plugin.all_schedules());
        let differs = |all: &BTreeMap<String, String>, field: &str, name: &String, value: &str| match all.get(name) {
            Some(known) => Ok(known != value),
            None => Err(Error::invalid(field, closest(name, all.keys().map(String::as_str)))),
        };
        for (agent, alias) in &self.models {
            let (field, alias) = (format!("models.{agent}"), alias.trim().to_lowercase());
            if !Alias::is_name(&alias) {
                return Err(Error::invalid(&field, phrase!(error_alias, name = format!("{alias:.100}"))));
            }
            plugin.models.extend(differs(&aliases, &field, agent, &alias)?.then(|| (agent.clone(), alias)));
        }
        for (agent, owner) in &self.owners {
            let field = format!("owners.{agent}");
            differs(&aliases, &field, agent, "")?;
            plugin.owners.insert(agent.clone(), Name::parse(&field, owner)?.as_str().to_owned());
        }
        for (trigger, schedule) in &self.schedules {
            let (field, schedule) = (format!("schedules.{trigger}"), schedule.trim());
            if schedule != OFF {
                check_schedule(schedule).map_err(|problem| Error::invalid(&field, problem))?;
            }
            plugin.schedules.extend(
                differs(&schedules, &field, trigger, schedule)?.then(|| (trigger.clone(), schedule.to_owned())),
            );
        }
        plugin.monthly_usd = self.budgets.map_or(plugin.monthly_usd, |budgets| budgets.monthly_usd);
        self.egress.clone().map_or(Ok(()), |hosts| plugin.set_extra_hosts(hosts))
    }
}

impl Operation for SetConfig {
    const NAME: &str = "plugin.config.set";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

impl Write for SetConfig {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let before = Plugin::named(cx, &self.plugin).await?;
        let mut after = before.clone();
        self.applied_to(&mut after)?;
        let (moves_models, moves_budget) =
            (before.aliases() != after.aliases(), before.monthly_usd != after.monthly_usd);
        for (is_needed, permission) in
            [(moves_models, Permission::ModelsManage), (moves_budget, Permission::BudgetsWrite)]
        {
            is_needed.then(|| cx.actor.require(Access::Permission(permission))).transpose()?;
        }
        let amount = |plugin: &Plugin| plugin.monthly_usd.map(|amount| Phrase::verbatim(&amount.to_string()));
        let mut delta = Delta::new(phrase!(change_plugin_config, name = before.name())).on(before.target());
        delta = delta.change(phrase!(field_monthly_budget), amount(&before), amount(&after));
        for ((agent, was), is) in before.aliases().iter().zip(after.aliases().values()) {
            delta = delta.change(phrase!(field_model_of, agent = agent), Phrase::verbatim(was), Phrase::verbatim(is));
        }
        for agent in self.owners.keys() {
            let [was, is] = [&before, &after].map(|plugin| plugin.owner_of(agent).map(Phrase::verbatim));
            delta = delta.change(phrase!(field_owner_of, agent = agent), was, is);
        }
        // Another model sends the data elsewhere, and another schedule may run more often.
        let mut loosens =
            moves_models || before.monthly_usd.is_some_and(|was| after.monthly_usd.is_none_or(|is| is > was));
        for ((trigger, was), is) in before.all_schedules().iter().zip(after.all_schedules().values()) {
            loosens |= was != is && is != OFF;
            delta =
                delta.change(phrase!(field_schedule_of, name = trigger), Phrase::verbatim(was), Phrase::verbatim(is));
        }
        Ok(with_hosts(delta.under(loosens.then_some(Scrutiny::Configuration)), &before, &after))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        self.applied_to(&mut plugin)?;
        match self.egress {
            Some(_) => plugin.relaunch(cx).await,
            None => plugin.save(&mut cx.conn).await.map(|()| Outcome::done(Nothing {})),
        }
    }
}
