//! All that a plan may do. An operation or a field that is not named here is refused.

use serde_json::Value;

use super::plan::Call;
use super::plan_policy;
use crate::assistant::SETUP_ASSISTANT;
use crate::base::{Error, Phrase, Result};
use crate::governance::{ReplayPolicy, SaveRule, SetPolicy};
use crate::mcp::Object;
use crate::models::SeedAliases;
use crate::net::web_address;
use crate::notify::{AddNotification, BindChannel};
use crate::ops::Permission::{GovernanceRead, JobsRun, PluginsWrite, SettingsRead, UsageRead};
use crate::ops::{Access, Context, Operation, Permission, Proposal, REASON, Reviewers, Scrutiny, Via, parse};
use crate::phrase;
use crate::plugins::{ConfigurePlugin, Package, Setup, hub};
use crate::review::{InstallPlugin, SetConfig, stop_in_plan};
use crate::spend::{SetBudget, SetQuota};

/// Each operation, its fields, and what the requester needs, since the request shows them how things are now.
pub const PLANNABLE: [(&str, &[&str], Permission); 11] = [
    (InstallPlugin::NAME, &["source"], SettingsRead),
    (ConfigurePlugin::NAME, &["plugin", "settings"], SettingsRead),
    (SetConfig::NAME, &["plugin", "owners", "models", "schedules", "budgets"], SettingsRead),
    (SetBudget::NAME, &["monthly_usd"], UsageRead),
    (SetQuota::NAME, &["counts", "per", "per_day", "only"], UsageRead),
    (BindChannel::NAME, &["channel", "connection"], JobsRun),
    (AddNotification::NAME, &["name", "events", "channel", "email", "connection", "language"], JobsRun),
    (SeedAliases::NAME, &[], SettingsRead),
    (SaveRule::NAME, &["rule", "number", "base"], GovernanceRead),
    (SetPolicy::NAME, &["rules", "base"], GovernanceRead),
    (ReplayPolicy::NAME, &[], GovernanceRead),
];

fn refuse<T>(reason: Phrase) -> Result<T> {
    Err(Error::invalid("calls", reason))
}

/// Before anything is fetched for it. Answers the operation and the input to go on with.
pub(super) async fn check_input(cx: &mut Context, Call { op, mut input }: Call) -> Result<(String, Value)> {
    let Some((op, fields, needed)) = PLANNABLE.into_iter().find(|(name, ..)| *name == op.trim()) else {
        let all = PLANNABLE.map(|(name, ..)| name).join(", ");
        return refuse(phrase!(error_plan_operation, op = format!("{op:.60}"), all = all));
    };
    cx.actor.require(Access::Permission(needed))?;
    // The plan's summary is the reason of all its calls.
    input.retain(|name, value| !value.is_null() && name != REASON);
    if let Some(name) = input.keys().find(|name| !fields.contains(&name.as_str())) {
        return refuse(phrase!(error_plan_field, op = op, field = format!("{name:.60}"), all = fields.join(", ")));
    }
    let (setup, whole) = (Setup::of(cx).await?, Value::from(input.clone()));
    let lifts_budget = |budget: &Value| budget.get("monthly_usd").is_none_or(Value::is_null);
    let has_hooks = |name: &str| setup.plugin(name).is_ok_and(|one| !one.plugin.manifest.hooks.is_empty());
    match op {
        SaveRule::NAME => plan_policy::check_saved(&parse(whole)?, &setup.ruling.policy.rules).or_else(refuse)?,
        SetPolicy::NAME => {
            plan_policy::check_replaced(&setup.ruling.policy.rules, &parse::<SetPolicy>(whole)?.rules)
                .or_else(refuse)?;
            // Applied to any later version, it would undo what was changed meanwhile.
            input.entry("base").or_insert(setup.ruling.version.into());
        }

        _ if names_assistant(&whole.to_string()) => return refuse(phrase!(error_plan_itself)),
        InstallPlugin::NAME if !is_known_source(cx, &input) => return refuse(phrase!(error_plan_source)),
        InstallPlugin::NAME if !source_of(&input).starts_with(hub::PREFIX) => {
            cx.actor.require(Access::Permission(PluginsWrite))?;
        }
        ConfigurePlugin::NAME if input.get("plugin").and_then(Value::as_str).is_some_and(has_hooks) => {
            return refuse(phrase!(error_plan_loosens));
        }
        SetBudget::NAME if lifts_budget(&whole) => return refuse(phrase!(error_plan_removal)),
        SetConfig::NAME if input.get("budgets").is_some_and(lifts_budget) => {
            return refuse(phrase!(error_plan_removal));
        }
        _ => {}
    }
    Ok((op.to_owned(), input.into()))
}

/// Once it is known what it would change. Answers what it leaves for a person to do.
pub(super) async fn check_change(cx: &mut Context, Proposal { op, input, delta }: &Proposal) -> Result<Option<Phrase>> {
    // Any plugin that may read the setup can plan.
    let planner = cx.errand.as_ref().and_then(|errand| errand.plugin.clone());
    let is_itself = |name: &str| name == SETUP_ASSISTANT || Some(name) == planner.as_deref();
    if delta.target.as_ref().is_some_and(|target| is_itself(&target.name)) {
        return refuse(phrase!(error_plan_itself));
    }
    match delta.scrutiny {
        Some(Scrutiny::Policy | Scrutiny::Reviewers) => return refuse(phrase!(error_plan_loosens)),
        // Two people who could each make it must agree, and a plan is no way round that.
        Some(scrutiny) if scrutiny.needs_second(&Reviewers::of(&mut cx.conn, &cx.actor.workspace).await?) => {
            cx.actor.require(cx.platform.registry.find(op)?.access)?;
        }
        _ => {}
    }
    let Some(digest) = input.get("digest").and_then(Value::as_str) else { return Ok(None) };
    let Package { manifest, provenance, .. } = Package::load(&mut cx.conn, &cx.actor.workspace, digest).await?;
    if is_itself(&manifest.name) {
        return refuse(phrase!(error_plan_itself));
    }
    if provenance.is_from_marketplace && !provenance.source.starts_with(hub::PREFIX) {
        return refuse(phrase!(error_plan_marketplace));
    }
    stop_in_plan(cx, &manifest, &provenance.source, digest)
}

pub(super) fn names_assistant(text: &str) -> bool {
    text.to_lowercase().contains(SETUP_ASSISTANT)
}

/// Preparing an install fetches its source, so a model may not make one up. A query could hold a credential.
fn is_known_source(cx: &Context, input: &Object) -> bool {
    let source = source_of(input);
    let is_typed = cx.errand.as_ref().map_or(cx.actor.via != Via::Mcp, |errand| errand.has_typed(source));
    source.starts_with(hub::PREFIX)
        || (is_typed && web_address(source.trim_start_matches("git+")).is_some_and(|url| url.query().is_none()))
}

fn source_of(input: &Object) -> &str {
    input.get("source").and_then(Value::as_str).unwrap_or_default().trim()
}
