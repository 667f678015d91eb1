//! Giving a plugin its settings and secrets.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::reach::with_hosts;
use super::{Plugin, template};
use crate::base::{Error, Phrase, Result, Secret, closest};
use crate::net::Host;
use crate::ops::{
    Access, Actor, Context, Delta, Nothing, Operation, Outcome, Permission, Prepare, Reach, Reviewers, Scrutiny, Write,
    secrets,
};
use crate::phrase;

const MAX_SECRET_BYTES: usize = 16 << 10;

/// Changes some of a plugin's settings. One that leads it to a new host waits for a second admin.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConfigurePlugin {
    pub plugin: String,
    /// Values by name. An empty one goes back to the default; without `settings.read` it changes nothing.
    #[serde(default)]
    pub settings: BTreeMap<String, Value>,
}

impl Plugin {
    pub fn with_settings(&self, settings: &BTreeMap<String, Value>) -> Result<Self> {
        let mut plugin = self.clone();
        for (name, given) in settings {
            let invalid = |problem| Error::invalid(&format!("settings.{name}"), problem);
            let known = &self.manifest.settings;
            let setting = known.get(name).ok_or_else(|| invalid(closest(name, known.keys().map(String::as_str))))?;
            match setting.accept(name, given.clone()).map_err(invalid)? {
                Some(value) => plugin.settings.insert(name.clone(), value),
                None => plugin.settings.remove(name),
            };
            let placeholder = format!("settings.{name}");
            let hosts =
                self.manifest.hosts.iter().filter(|host| template::placeholders(host).any(|one| one == placeholder));
            // The filled one is not quoted, since it may hold another setting's value.
            for (host, filled) in hosts.filter_map(|host| Some((host, template::fill(host, |one| plugin.value(one))?)))
            {
                let typed =
                    template::fill(host, |one| plugin.value(one).filter(|_| one == placeholder).or(Some("…".into())));
                filled.parse::<Host>().map_err(|_| invalid(phrase!(error_host, host = typed.unwrap_or_default())))?;
            }
        }
        Ok(plugin)
    }

    /// A hook's settings and secrets are part of the policy, and we cannot tell which way a change moves it.
    fn scrutiny_of_hooks(&self) -> Option<Scrutiny> {
        (!self.manifest.hooks.is_empty()).then_some(Scrutiny::Policy)
    }

    pub fn accept_secret(&self, name: &str, value: &Secret) -> Result<Secret> {
        let known = self.manifest.secrets.keys().map(String::as_str);
        if !self.manifest.secrets.contains_key(name) {
            return Err(Error::not_found(closest(name, known)).at("name"));
        }
        match value.expose().trim() {
            value if (1..=MAX_SECRET_BYTES).contains(&value.len()) => Ok(value.into()),
            _ => Err(Error::invalid("value", phrase!(error_secret_length, limit = MAX_SECRET_BYTES))),
        }
    }
}

impl Operation for ConfigurePlugin {
    const NAME: &str = "plugin.configure";
    const ACCESS: Access = Access::Permission(Permission::SettingsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

/// The settings that someone means to change.
pub struct Meant(pub BTreeMap<String, Value>);

impl Meant {
    /// Someone who cannot see the values has left empty the fields that they did not mean.
    pub fn among(typed: impl IntoIterator<Item = (String, Value)>, actor: &Actor) -> Self {
        let may_see = actor.permissions.contains(&Permission::SettingsRead);
        Self(typed.into_iter().filter(|(_, value)| may_see || value != "").collect())
    }
}

impl Prepare<ConfigurePlugin> for Meant {
    async fn prepare(typed: &ConfigurePlugin, cx: &mut Context) -> Result<Self> {
        Ok(Self::among(typed.settings.clone(), &cx.actor))
    }
}

impl Write for ConfigurePlugin {
    type Prepared = Meant;

    fn pin(&mut self, Meant(settings): &Meant) {
        self.settings.clone_from(settings);
    }

    async fn preview(&self, cx: &mut Context, Meant(settings): &Meant) -> Result<Delta> {
        let before = Plugin::named(cx, &self.plugin).await?;
        let after = before.with_settings(settings)?;
        let shown = |plugin: &Plugin, name: &str| plugin.setting(name).as_deref().map(Phrase::verbatim);
        let delta = Delta::new(phrase!(change_plugin_configure, name = before.name())).on(before.target());
        let delta = settings
            .keys()
            .fold(delta, |delta, name| delta.change(Phrase::verbatim(name), shown(&before, name), shown(&after, name)));
        Ok(with_hosts(delta.under(before.scrutiny_of_hooks()), &before, &after))
    }

    async fn apply(self, cx: &mut Context, Meant(settings): Meant) -> Result<Outcome<Nothing>> {
        Plugin::named(cx, &self.plugin).await?.with_settings(&settings)?.relaunch(cx).await
    }
}

/// Gives a plugin one of the secrets that it asks for. It is stored encrypted and never shown again.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetSecret {
    pub plugin: String,
    pub name: String,
    pub value: Secret,
}

impl Operation for SetSecret {
    const NAME: &str = "secret.set";
    const ACCESS: Access = Access::Permission(Permission::SecretsWrite);

    type Output = Nothing;
}

impl Write for SetSecret {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let plugin = Plugin::named(cx, &self.plugin).await?;
        plugin.accept_secret(&self.name, &self.value)?;
        // A request cannot hold a secret, so the second admin agrees to the removal of the old one.
        if let Some(scrutiny) = plugin.scrutiny_of_hooks().filter(|_| plugin.secrets.contains(&self.name))
            && scrutiny.needs_second(&Reviewers::of(&mut cx.conn, &cx.actor.workspace).await?)
        {
            return Err(Error::conflict(phrase!(error_remove_secret_first, name = plugin.name())));
        }
        Ok(Delta::new(phrase!(change_secret_set, secret = &self.name, name = plugin.name())).on(plugin.target()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        secrets::put(cx, &plugin.secret_name(&self.name), &plugin.accept_secret(&self.name, &self.value)?).await?;
        plugin.secrets.insert(self.name);
        plugin.relaunch(cx).await
    }
}

/// Deletes one of a plugin's secrets. For a policy plugin that counts as a looser policy.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveSecret {
    pub plugin: String,
    pub name: String,
}

impl Operation for RemoveSecret {
    const NAME: &str = "secret.remove";
    const REACH: Reach<Self> = Reach::request();
    const ACCESS: Access = Access::Permission(Permission::SecretsWrite);

    type Output = Nothing;
}

impl Write for RemoveSecret {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let plugin = Plugin::named(cx, &self.plugin).await?;
        if !plugin.secrets.contains(&self.name) {
            return Err(Error::not_found(phrase!(unknown_name, name = &self.name)));
        }
        let delta = Delta::new(phrase!(change_secret_remove, secret = &self.name, name = plugin.name()));
        Ok(delta.on(plugin.target()).under(plugin.scrutiny_of_hooks()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        secrets::delete(&mut cx.conn, &plugin.workspace, &plugin.secret_name(&self.name)).await?;
        plugin.secrets.remove(&self.name);
        plugin.relaunch(cx).await
    }
}
