use std::collections::BTreeSet;

use super::FindingKind;
use crate::base::{Phrase, Result};
use crate::models::KeySource;
use crate::notify::Setback;
use crate::ops::{Context, Named, Read, Reviewers};
use crate::plugins::Setup;
use crate::spend::{BudgetStatus, Level, ShowBudget};
use crate::{phrase, replicas, runners};

pub(super) async fn all(cx: &mut Context, setup: &Setup) -> Result<Vec<(FindingKind, Phrase)>> {
    let budget = ShowBudget {}.read(cx).await?;
    let mut found = Vec::from_iter(of_budget(budget, phrase!(the_workspace)));
    // On the server's key the assistant has each person's cap. Agents spend with nobody watching, on any key.
    if budget.monthly_usd.is_none() && (KeySource::of(cx).await? == Some(KeySource::Workspace) || has_agents(setup)) {
        found.push((FindingKind::BudgetUnset, phrase!(finding_no_budget)));
    }
    if Reviewers::are_too_few(&mut cx.conn, &cx.actor.workspace).await? {
        found.push((FindingKind::ReviewerMissing, phrase!(finding_reviewer_missing)));
    }
    found.extend(replicas::strands(cx).await?.then(|| (FindingKind::ReplicaSilent, phrase!(finding_replica_silent))));
    let servers = setup
        .plugins
        .values()
        .flat_map(|installed| &installed.plugin.manifest.servers)
        .filter(|server| server.is_local());
    for runtime in servers.map(|server| server.runtime()).collect::<BTreeSet<_>>() {
        let text = runners::obstacle(cx, runtime).await?.map(|cause| phrase!(finding_runner, cause = cause));
        found.extend(
            text.filter(|text| found.iter().all(|(_, other)| other != text))
                .map(|text| (FindingKind::RunnerUnable, text)),
        );
    }
    Ok(found)
}

pub(super) async fn undelivered(cx: &mut Context) -> Result<Vec<(FindingKind, Phrase)>> {
    let finding = |Setback { rule, target, cause, .. }| {
        (FindingKind::Undelivered, phrase!(finding_undelivered, name = rule, target = target, cause = cause))
    };
    Ok(Setback::all(cx).await?.into_iter().map(finding).collect())
}

pub(super) fn of_budget(status: BudgetStatus, whose: Phrase) -> Option<(FindingKind, Phrase)> {
    let amount = status.monthly_usd?.to_string();
    match status.level {
        Level::Fine => None,
        Level::NearlySpent => {
            Some((FindingKind::BudgetNearlySpent, phrase!(finding_nearly_spent, whose = whose, amount = amount)))
        }
        Level::Spent => Some((FindingKind::BudgetSpent, phrase!(finding_spent, whose = whose, amount = amount))),
    }
}

fn has_agents(setup: &Setup) -> bool {
    setup.plugins.values().any(|installed| !installed.plugin.manifest.agents.is_empty())
}
