//! Turns each finding that is new into an event, in the workspaces that have notification rules.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Finding, FindingKind, ListFindings, PATH};
use crate::base::Result;
use crate::db::sql;
use crate::notify::Notification;
use crate::ops::outbox::{Event, EventKind};
use crate::ops::{Named, Platform, Read, WorkspaceId};
use crate::people::unattended;
use crate::vault;

const EVERY: Duration = Duration::from_secs(30);
/// The rest come in the next rounds.
const AT_ONCE: usize = 10;

/// The open findings that have been announced, by their hashes. One that closes and opens again is new again.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Announced(BTreeSet<String>);

impl Named for Announced {
    const KIND: &str = "announced";

    fn name(&self) -> &str {
        ""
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
    for finding in ListFindings::default().read(&mut cx).await?.items {
        // Its cause changes from try to try, and telling of it could fail in turn.
        if !matches!(finding.kind, FindingKind::Undelivered) {
            open.push((vault::digest(serde_json::to_vec(&finding)?), finding));
        }
    }
    if Announced::find(&mut cx, "").await?.unwrap_or_default()
        == Announced(open.iter().map(|(hash, _)| hash.clone()).collect())
    {
        return Ok(());
    }
    cx.conn = platform.db.write(workspace.as_str()).await?;
    let Announced(before) = Announced::find(&mut cx, "").await?.unwrap_or_default();
    let (known, new): (Vec<_>, Vec<_>) = open.into_iter().partition(|(hash, _)| before.contains(hash));
    let mut announced = Announced(known.into_iter().map(|(hash, _)| hash).collect());
    for (hash, Finding { kind, text, .. }) in new.into_iter().take(AT_ONCE) {
        let is_budget = matches!(kind, FindingKind::BudgetNearlySpent | FindingKind::BudgetSpent);
        Event::post(&mut cx, if is_budget { EventKind::Budget } else { EventKind::Finding }, text, PATH.to_owned())
            .await?;
        announced.0.insert(hash);
    }
    announced.put(&mut cx).await?;
    cx.conn.commit().await
}
