use std::sync::{Arc, OnceLock};

use super::of_workspace::of_budget;
use super::{Finding, FindingKind};
use crate::base::{Phrase, Result};
use crate::ops::Context;
use crate::phrase;
use crate::plugins::{Gate, Installed, Risk, Setup};
use crate::review::{Combination, held_together};
use crate::spend::BudgetStatus;

/// Those that follow from the setup alone, and so stand for as long as it does.
#[derive(Default)]
struct Standing(OnceLock<Vec<Arc<Finding>>>);

pub(super) async fn all(cx: &mut Context, setup: &Setup, only: Option<&str>) -> Result<Vec<Arc<Finding>>> {
    let standing = setup.derived.get::<Standing>();
    if standing.0.get().is_none() {
        let mut all = Vec::new();
        for (name, installed) in &setup.plugins {
            all.extend(of_setup(setup, installed)?.into_iter().map(|one| Finding::new(Some(name), one)));
        }
        standing.0.get_or_init(|| all);
    }
    let is_wanted = |plugin: Option<&str>| only.is_none() || only == plugin;
    let standing = standing.0.get().into_iter().flatten();
    let mut found: Vec<_> = standing.filter(|one| is_wanted(one.plugin.as_deref())).cloned().collect();
    for (name, installed) in &setup.plugins {
        if let limit @ Some(_) = installed.plugin.monthly_usd.filter(|_| is_wanted(Some(name))) {
            let spent = of_budget(BudgetStatus::of(cx, Some(name), limit).await?, Phrase::verbatim(name));
            found.extend(spent.map(|one| Finding::new(Some(name), one)));
        }
    }
    Ok(found)
}

fn of_setup(setup: &Setup, installed: &Installed) -> Result<Vec<(FindingKind, Phrase)>> {
    let (plugin, name, mut found) = (&installed.plugin, installed.plugin.name(), Vec::new());
    if let Some(Gate { version, job, failure: Some(cause) }) = &plugin.gate {
        let text = phrase!(finding_stopped, name = name, version = version, cause = cause.clone());
        found.push((FindingKind::StoppedCandidate { job: job.clone() }, text));
    }
    let count = plugin.listing.differences(&plugin.offered).len();
    found.extend(
        (count > 0).then(|| (FindingKind::ChangedDefinition, phrase!(finding_changed, name = name, count = count))),
    );
    for host in &plugin.blocked {
        found.push((
            FindingKind::BlockedHost { host: host.clone() },
            phrase!(finding_blocked, name = name, host = host.to_string()),
        ));
    }
    for secret in plugin.missing_secrets() {
        found.push((FindingKind::MissingSecret, phrase!(finding_missing_secret, name = name, secret = secret)));
    }
    for setting in plugin.missing_settings() {
        found.push((FindingKind::MissingSetting, phrase!(finding_missing_setting, name = name, setting = setting)));
    }
    for connection in plugin.missing_connections() {
        found.push((
            FindingKind::MissingConnection,
            phrase!(finding_missing_connection, name = name, connection = connection),
        ));
    }
    found.extend(
        plugin.is_unreviewed.then(|| (FindingKind::SwitchesOffered, phrase!(finding_switches_offered, name = name))),
    );

    let (combinations, pairs) = held_together(setup, installed)?;
    for Combination { agent, .. } in combinations {
        found.push((FindingKind::RiskyCombination, phrase!(combination_flag, agent = format!("{name}.{agent}"))));
    }
    found.extend(pairs.into_iter().map(|pair| (FindingKind::DutyPair, pair.text)));
    for (own, agent) in &plugin.manifest.agents {
        let full_name = format!("{name}.{own}");
        found.extend(
            (agent.risk == Some(Risk::High))
                .then(|| (FindingKind::HighRisk, phrase!(finding_high_risk, agent = &full_name))),
        );
        found.extend(
            plugin
                .owner_of(own)
                .is_none()
                .then(|| (FindingKind::NoOwner, phrase!(finding_no_owner, agent = &full_name))),
        );
    }
    Ok(found)
}
