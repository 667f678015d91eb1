//! Granting an installed plugin what it asks for, and taking that back.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choices::pick;
use super::may_do::Outlook;
use super::{Accepted, DutyPair};
use crate::base::{Error, Result};
use crate::ops::{Access, Context, Delta, Nothing, Operation, Outcome, Permission, Write};
use crate::phrase;
use crate::plugins::{Grants, Installed, Plugin, Setup};

pub(super) fn with_grants(delta: Delta, before: &Grants, after: &Grants, warnings: Vec<DutyPair>) -> Delta {
    let kinds = before.kinds().into_iter().zip(after.kinds());
    let delta = kinds.fold(delta, |delta, ((_, label, before), (.., after))| delta.change(label, before, after));
    warnings.into_iter().fold(delta, |delta, pair| delta.change(phrase!(mark_flag), None, pair.text))
}

/// Grants a plugin some of what it asks for. A duty rule may refuse that.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GrantPlugin {
    pub plugin: String,
    /// Which of the other plugins' functions that it asks for its agents may call.
    #[serde(default)]
    pub accept_uses: Accepted,
    /// Which of the records that it asks for it may fill.
    #[serde(default)]
    pub accept_provides: Accepted,
    /// Which of the things that it asks to read it may, such as `setup`.
    #[serde(default)]
    pub accept_reads: Accepted,
    /// Lets it make model calls in the name of the job that called it.
    #[serde(default)]
    pub accept_model: bool,
    /// Grants an imported plugin's hooks and commands.
    #[serde(default)]
    pub accept_hooks: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Granted {
    /// The pairs that a duty rule flags.
    pub warnings: Vec<DutyPair>,
}

impl GrantPlugin {
    /// The plugin before and after.
    async fn granted(&self, cx: &mut Context) -> Result<(Grants, Plugin, Vec<DutyPair>)> {
        let setup = Setup::of(cx).await?;
        let mut plugin = setup.plugin(&self.plugin)?.plugin.clone();
        let (before, named) = (plugin.grants.clone(), [&self.accept_uses, &self.accept_provides, &self.accept_reads]);
        let accepted = pick(&plugin.manifest.asked(), named, self.accept_model, self.accept_hooks)?;
        if accepted == Grants::default() {
            return Err(Error::invalid("", phrase!(error_no_grant)));
        }
        plugin.grants = before.combined(&accepted, |had, accepted| had || accepted);
        let installed = Installed::new(plugin, 0);
        let warnings = match accepted.uses.is_empty() {
            true => Vec::new(),
            false => {
                Outlook::of(&setup, &installed, &setup.ruling.policy, &BTreeMap::new(), "")?.require_duties_kept()?
            }
        };
        Ok((before, installed.plugin, warnings))
    }
}

impl Operation for GrantPlugin {
    const NAME: &str = "plugin.grant";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Granted;
}

impl Write for GrantPlugin {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (before, plugin, warnings) = self.granted(cx).await?;
        let delta = Delta::new(phrase!(change_plugin_grant, name = plugin.name())).on(plugin.target());
        Ok(with_grants(delta, &before, &plugin.grants, warnings))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Granted>> {
        let (_, plugin, warnings) = self.granted(cx).await?;
        plugin.save(&mut cx.conn).await.map(|()| Outcome::done(Granted { warnings }))
    }
}

/// Takes back some of what a plugin was granted.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeGrants {
    pub plugin: String,
    #[serde(default)]
    pub uses: Accepted,
    #[serde(default)]
    pub provides: Accepted,
    #[serde(default)]
    pub reads: Accepted,
    #[serde(default)]
    pub model: bool,
    #[serde(default)]
    pub hooks: bool,
}

impl RevokeGrants {
    async fn revoked(&self, cx: &mut Context) -> Result<(Grants, Plugin)> {
        let mut plugin = Plugin::named(cx, &self.plugin).await?;
        let before = plugin.grants.clone();
        let revoked = pick(&before, [&self.uses, &self.provides, &self.reads], self.model, self.hooks)?;
        plugin.grants = before.combined(&revoked, |had, revoked| had && !revoked);
        if plugin.grants == before { Err(Error::invalid("", phrase!(error_no_grant))) } else { Ok((before, plugin)) }
    }
}

impl Operation for RevokeGrants {
    const NAME: &str = "plugin.revoke";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Nothing;
}

impl Write for RevokeGrants {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (before, plugin) = self.revoked(cx).await?;
        let delta = Delta::new(phrase!(change_plugin_revoke, name = plugin.name())).on(plugin.target());
        Ok(with_grants(delta, &before, &plugin.grants, Vec::new()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        self.revoked(cx).await?.1.save(&mut cx.conn).await.map(|()| Outcome::done(Nothing {}))
    }
}

/// Takes back what a plugin was granted to read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeReads {
    pub plugin: String,
    /// Such as `setup`, or `*` for all.
    pub reads: Accepted,
}

impl RevokeReads {
    fn in_general(&self) -> RevokeGrants {
        RevokeGrants { plugin: self.plugin.clone(), reads: self.reads.clone(), ..RevokeGrants::default() }
    }
}

impl Operation for RevokeReads {
    const NAME: &str = "plugin.revoke-reads";
    const ACCESS: Access = RevokeGrants::ACCESS;

    type Output = Nothing;
}

impl Write for RevokeReads {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        self.in_general().preview(cx, &()).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        self.in_general().apply(cx, ()).await
    }
}
