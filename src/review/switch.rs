//! Moving an installed plugin's switches, by either of the two paths.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::may_do::Outlook;
use crate::base::{Error, Result};
use crate::governance::{Edit, edits_policy};
use crate::ops::{Context, REASON, Scrutiny};
use crate::phrase;
use crate::plugins::Setup;
use crate::policy::{Effect, Policy};

/// Switches a plugin's functions, as one change to the policy. It needs a `reason`; a looser one waits for a
/// second admin if four eyes are on.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwitchFunctions {
    pub plugin: String,
    /// By function, or by group: read, write, sends_out, destructive, unknown.
    #[serde(default)]
    pub policy: BTreeMap<String, Effect>,
}

/// Switches a plugin's functions as part of its configuration, where a looser one always waits for a second admin.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SwitchByConfig(pub SwitchFunctions);

edits_policy! { SwitchFunctions: "plugin.switch", SwitchByConfig: "plugin.config.switch" }

impl Edit for SwitchFunctions {
    async fn edit(&self, cx: &mut Context, setup: &Setup, policy: &mut Policy) -> Result<()> {
        let installed = setup.plugin(&self.plugin)?;
        let reason = cx.reason.as_deref().or(self.policy.is_empty().then_some(""));
        let reason = reason.ok_or_else(|| Error::invalid(REASON, phrase!(error_switch_reason)))?;
        *policy = Outlook::of(setup, installed, policy, &self.policy, reason)?.policy.into_owned();
        Ok(())
    }

    /// Allowing a function lifts the Ask under which it waits for an earlier switch.
    fn loosens_besides(&self, setup: &Setup) -> bool {
        let Some(installed) = setup.plugin(&self.plugin).ok().filter(|one| !one.plugin.awaited.is_empty()) else {
            return false;
        };
        Outlook::of(setup, installed, &setup.ruling.policy, &self.policy, "").is_ok_and(|outlook| {
            (&installed.plugin.awaited - &outlook.tightened())
                .iter()
                .any(|waiting| outlook.switched().any(|one| one == waiting))
        })
    }

    /// These functions no longer wait for their switches.
    async fn then(&self, cx: &mut Context) -> Result<()> {
        let setup = Setup::of(cx).await?;
        let installed = setup.plugin(&self.plugin)?;
        let mut plugin = installed.plugin.clone();
        for function in Outlook::of(&setup, installed, &setup.ruling.policy, &self.policy, "")?.switched() {
            plugin.awaited.remove(function);
        }
        plugin.is_unreviewed = false;
        plugin.save(&mut cx.conn).await
    }
}

impl Edit for SwitchByConfig {
    const SCRUTINY: Scrutiny = Scrutiny::Configuration;

    async fn edit(&self, cx: &mut Context, setup: &Setup, policy: &mut Policy) -> Result<()> {
        self.0.edit(cx, setup, policy).await
    }

    fn loosens_besides(&self, setup: &Setup) -> bool {
        self.0.loosens_besides(setup)
    }

    async fn then(&self, cx: &mut Context) -> Result<()> {
        self.0.then(cx).await
    }
}
