//! Turns each finding that is new into an event, in the workspaces that have notification rules.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Finding, FindingKind, ListFindings, PATH};
use crate::base::Result;
use crate::db::sql;
use crate::notify::Notification;
use crate::ops::outbox::{Event, EventKind};
use crate::ops::{Context, Named, Platform, WorkspaceId};
use crate::people::unattended;
use crate::vault;

const EVERY: Duration = Duration::from_secs(30);
/// The rest come in the next rounds.
const AT_ONCE: usize = 10;

/// The open findings that have been announced, by their hashes. One that closes and opens again is new again.
#[derive(Default, Serialize, Deserialize)]
struct Announced {
    /// For those that only one replica sees, or it would announce them anew whenever another had not seen them.
    machine: String,
    hashes: BTreeSet<String>,
}

impl Named for Announced {
    const KIND: &str = "announced";

    fn name(&self) -> &str {
        &self.machine
    }
}

/// A failure is logged, and the next round tries again.
pub async fn announce(platform: Platform) {
    loop {
        let next = platform.clock.sleep(EVERY);
        let query = sql!("SELECT DISTINCT workspace_id FROM named WHERE kind = $1", Notification::KIND);
        for (workspace,) in query.all(&mut platform.db.read()).await.unwrap_or_default() {
            announce_in(&platform, &workspace).await.ok();
        }
        next.await;
    }
}

async fn announce_in(platform: &Platform, workspace: &WorkspaceId) -> Result<()> {
    let mut cx = unattended(platform, workspace).await?;
    let mut open = Vec::new();
    for finding in ListFindings::default().all(&mut cx).await? {
        // Its cause changes from try to try, and telling of it could fail in turn.
        if !matches!(finding.kind, FindingKind::Undelivered) {
            open.push((vault::digest(serde_json::to_vec(&finding)?), Finding::clone(&finding)));
        }
    }
    let (own, shared) =
        open.into_iter().partition(|(_, one)| matches!(one.kind, FindingKind::LowSpace | FindingKind::SharedDisk));
    announce_new(platform.context(&cx.actor), &platform.machine, own).await?;
    announce_new(cx, "", shared).await
}

async fn announce_new(mut cx: Context, machine: &str, open: Vec<(String, Finding)>) -> Result<()> {
    let hashes = |findings: &[(String, Finding)]| findings.iter().map(|(hash, _)| hash.clone()).collect();
    if Announced::find(&mut cx, machine).await?.unwrap_or_default().hashes == hashes(&open) {
        return Ok(());
    }
    cx.conn = cx.platform.db.write(cx.actor.workspace.as_str()).await?;
    let before = Announced::find(&mut cx, machine).await?.unwrap_or_default().hashes;
    let (known, new): (Vec<_>, Vec<_>) = open.into_iter().partition(|(hash, _)| before.contains(hash));
    let mut announced = Announced { machine: machine.to_owned(), hashes: hashes(&known) };
    for (hash, Finding { kind, text, .. }) in new.into_iter().take(AT_ONCE) {
        let is_budget = matches!(kind, FindingKind::BudgetNearlySpent | FindingKind::BudgetSpent);
        Event::post(&mut cx, if is_budget { EventKind::Budget } else { EventKind::Finding }, text, PATH.to_owned())
            .await?;
        announced.hashes.insert(hash);
    }
    announced.put(&mut cx).await?;
    cx.conn.commit().await
}
