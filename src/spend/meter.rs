//! Reserves the most that a model call could cost before it is made, and settles what it did cost after.
//!
//! A call goes ahead while what is spent and reserved is under each limit. Otherwise it waits for the calls under
//! way, and is refused only once the limit really is spent. So a limit is passed by one call at most, and no list
//! of prices needs to be kept.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Budget, ShowSpend, cap, month_of, spent};
use crate::base::{Cost, Dollars, Error, Id, Identified, Phrase, Price, Result, Timestamp};
use crate::db::{Conn, Json, sql};
use crate::ops::{Actor, Context, JobId, PersonId, Platform, WorkspaceId};
use crate::phrase;

/// Wakes those who wait for room.
const SETTLED: &str = "spend";
/// Longer than any call. What is still reserved then was cut short by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(240);
/// Stands in for a price that we are not told beforehand.
const HIGHEST_PRICE: Price = Price { input_usd: Dollars::whole(30), output_usd: Dollars::whole(150) };
/// For estimating a stopped call of a model that has never been paid for here.
const USUAL_PRICE: Price = Price { input_usd: Dollars::whole(1), output_usd: Dollars::whole(5) };
const BYTES_PER_TOKEN: u64 = 4;

/// In whose name a model is asked.
#[derive(Clone)]
pub struct Payer {
    pub actor: Actor,
    pub job: JobId,
    /// False for a job that no person started.
    pub is_attended: bool,
    /// The agent's plugin and name, and that plugin's budget.
    pub agent: Option<(String, String, Option<Dollars>)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tariff {
    pub model: String,
    pub is_on_server_key: bool,
    /// Absent if the provider tells each call's cost afterwards.
    pub price: Option<Price>,
}

/// What a provider says that a call used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub input: u64,
    pub output: u64,
    pub cost: Option<Cost>,
}

/// Dropped before it is settled, as when a reply is stopped, it settles an estimate.
pub struct Reservation {
    platform: Platform,
    id: Id<Self>,
    charge: Option<Charge>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Charge {
    workspace: WorkspaceId,
    payer: PersonId,
    person: String,
    plugin: String,
    agent: String,
    job: JobId,
    tariff: Tariff,
    at: Timestamp,
    sent_bytes: u64,
    heard_bytes: u64,
    /// The bytes sent and heard in attempts that broke off.
    wasted: (u64, u64),
}

impl Identified for Reservation {
    const PREFIX: &str = "reserved";
}

impl Reservation {
    pub async fn make(
        platform: &Platform,
        payer: &Payer,
        tariff: &Tariff,
        sent_bytes: usize,
        max_output: u64,
    ) -> Result<Self> {
        let (Payer { actor, job, .. }, id) = (payer, Id::generate());
        let (plugin, agent, _) = payer.agent.clone().unwrap_or_default();
        let most = tariff.price.unwrap_or(HIGHEST_PRICE).of(sent_bytes as u64, max_output);
        let mut settled = platform.db.watch(SETTLED);
        loop {
            let mut cx = platform.context(actor);
            cx.conn = transaction(platform, &actor.workspace, &actor.person).await?;
            let charge = Charge {
                workspace: actor.workspace.clone(),
                payer: actor.person.clone(),
                person: if payer.is_attended { actor.email.clone() } else { String::new() },
                plugin: plugin.clone(),
                agent: agent.clone(),
                job: job.clone(),
                tariff: tariff.clone(),
                at: cx.now(),
                sent_bytes: sent_bytes as u64,
                heard_bytes: 0,
                wasted: (0, 0),
            };
            let has_room = has_room(&mut cx, payer, &charge).await;
            if has_room.as_ref().is_ok_and(|has_room| *has_room) {
                let query = sql!(
                    "INSERT INTO reservations (id, workspace_id, server_key_payer, most, charge) VALUES ($1, $2, $3, $4, $5)",
                    &id,
                    &actor.workspace,
                    tariff.is_on_server_key.then_some(&actor.person),
                    most.0,
                    Json(&charge),
                );
                query.execute(&mut cx.conn).await?;
                // Made first, or it would stay reserved if the caller left during the commit.
                let reservation = Self { platform: platform.clone(), id, charge: Some(charge) };
                return cx.conn.commit().await.map(|()| reservation);
            }
            cx.conn.commit().await?;
            has_room?;
            settled.changed_or_soon().await;
        }
    }

    /// How much of the reply has come so far.
    pub fn hear(&mut self, bytes: usize) {
        self.charge.iter_mut().for_each(|charge| charge.heard_bytes = bytes as u64);
    }

    /// Before another attempt. What was heard of the last one is paid for all the same.
    pub fn write_off(&mut self) {
        if let Some(charge) = self.charge.as_mut().filter(|charge| charge.heard_bytes > 0) {
            charge.wasted =
                (charge.wasted.0 + charge.sent_bytes, charge.wasted.1 + std::mem::take(&mut charge.heard_bytes));
        }
    }

    /// Without `usage`, it is estimated. It goes on if the caller leaves.
    pub async fn settle(mut self, usage: Option<Usage>) -> Result<()> {
        tokio::spawn(self.settlement(usage)).await?
    }

    fn settlement(&mut self, usage: Option<Usage>) -> impl Future<Output = Result<()>> + use<> {
        let (platform, id, charge) = (self.platform.clone(), self.id.clone(), self.charge.take());
        async move {
            let Some(charge) = charge else { return Ok(()) };
            let mut conn = transaction(&platform, &charge.workspace, &charge.payer).await?;
            charge.settle(&mut conn, &id, usage).await?;
            conn.commit().await
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(runtime) = self.charge.as_ref().and_then(|_| tokio::runtime::Handle::try_current().ok()) {
            runtime.spawn(self.settlement(None));
        }
    }
}

async fn transaction(platform: &Platform, workspace: &WorkspaceId, payer: &PersonId) -> Result<Conn> {
    let mut conn = platform.db.write(&format!("{SETTLED}/{workspace}")).await?;
    conn.include(&format!("{SETTLED}/{payer}")).await.map(|()| conn)
}

/// False if that depends on the calls under way.
async fn has_room(cx: &mut Context, payer: &Payer, charge: &Charge) -> Result<bool> {
    let Charge { workspace, at: now, .. } = charge;
    let query = sql!(
        "SELECT id, most, charge FROM reservations WHERE workspace_id = $1 OR server_key_payer = $2",
        workspace,
        &charge.payer
    );
    let mut under_way: Vec<(Id<Reservation>, i64, Json<Charge>)> = query.all(&mut cx.conn).await?;
    for (id, _, abandoned) in
        under_way.extract_if(.., |(.., other)| now.since(other.at) > ABANDONED_AFTER).collect::<Vec<_>>()
    {
        abandoned.settle(&mut cx.conn, &id, None).await?;
    }
    let fits = |limit: Dollars, spent: Cost, counts: &dyn Fn(&Charge) -> bool, refusal: Phrase| {
        let reserved: i64 = under_way.iter().filter(|(.., other)| counts(other)).map(|(_, most, _)| most).sum();
        if spent >= limit.into() { Err(Error::conflict(refusal)) } else { Ok(Cost(spent.0 + reserved) < limit.into()) }
    };
    let mut has_room = true;
    if let Some(limit) = Budget::of(cx).await? {
        let spent = spent(&mut cx.conn, workspace, None, *now).await?;
        has_room &= fits(
            limit,
            spent,
            &|other| other.workspace == *workspace,
            phrase!(budget_is_spent, amount = limit.to_string()),
        )?;
    }
    if let Some((plugin, _, Some(limit))) = &payer.agent {
        let spent = spent(&mut cx.conn, workspace, Some(plugin), *now).await?;
        let refusal = phrase!(plugin_budget_is_spent, name = plugin, amount = limit.to_string());
        has_room &= fits(*limit, spent, &|other| other.workspace == *workspace && other.plugin == *plugin, refusal)?;
    }
    if charge.tariff.is_on_server_key {
        let (limit, spent) = cap::of(&mut cx.conn, charge.payer.as_str(), *now).await?;
        let refusal = if limit == Dollars::whole(0) {
            phrase!(cap_is_zero)
        } else {
            phrase!(cap_is_spent, amount = limit.to_string())
        };
        has_room &= fits(limit, spent, &|other| other.tariff.is_on_server_key && other.payer == charge.payer, refusal)?;
    }
    Ok(has_room)
}

impl Charge {
    async fn settle(&self, conn: &mut Conn, id: &Id<Reservation>, usage: Option<Usage>) -> Result<()> {
        if sql!("DELETE FROM reservations WHERE id = $1", id).execute(conn).await? == 0 {
            return Ok(());
        }
        conn.announce(SETTLED);
        let estimate = |(sent, heard): (u64, u64)| Usage {
            input: sent / BYTES_PER_TOKEN,
            output: heard / BYTES_PER_TOKEN,
            cost: None,
        };
        let (mut tokens, mut cost) = (0, Cost(0));
        let wasted = Some(self.wasted).filter(|(sent, _)| *sent > 0).map(estimate);
        for usage in wasted.into_iter().chain([usage.unwrap_or(estimate((self.sent_bytes, self.heard_bytes)))]) {
            let counted = i64::from(u32::try_from(usage.input.saturating_add(usage.output)).unwrap_or(u32::MAX));
            cost.0 += match (usage.cost, self.tariff.price) {
                (Some(cost), _) => cost.0,
                (_, Some(price)) => price.of(usage.input, usage.output).0,
                _ => self.at_past_rate(conn, counted).await?.unwrap_or(USUAL_PRICE.of(usage.input, usage.output)).0,
            };
            tokens += counted;
        }
        if (tokens, cost) == (0, Cost(0)) {
            return Ok(());
        }
        // A team may have been deleted meanwhile, and its payer's cap must count the call all the same.
        let by_workspace = sql!(
            "INSERT INTO model_usage (workspace_id, day, person, plugin, agent, model, calls, tokens, cost)
             SELECT id, $2, $3, $4, $5, $6, 1, $7, $8 FROM workspaces WHERE id = $1
             ON CONFLICT (workspace_id, day, person, plugin, agent, model)
             DO UPDATE SET calls = model_usage.calls + 1, tokens = model_usage.tokens + $7, cost = model_usage.cost + $8",
            &self.workspace,
            self.at.day(),
            &self.person,
            &self.plugin,
            &self.agent,
            &self.tariff.model,
            tokens,
            cost.0,
        );
        let by_job =
            sql!("UPDATE jobs SET tokens = tokens + $1, cost = cost + $2 WHERE id = $3", tokens, cost.0, &self.job);
        let by_payer = sql!(
            "INSERT INTO server_key_usage (person_id, month, cost) SELECT id, $2, $3 FROM people WHERE id = $1
             ON CONFLICT (person_id, month) DO UPDATE SET cost = server_key_usage.cost + $3",
            &self.payer,
            month_of(self.at),
            cost.0,
        );
        for query in [by_workspace, by_job].into_iter().chain(self.tariff.is_on_server_key.then_some(by_payer)) {
            query.execute(conn).await?;
        }
        conn.announce(self.job.as_str());
        conn.announce(&ShowSpend::topic(&self.workspace));
        Ok(())
    }

    /// By what this model's tokens have lately cost in this workspace.
    async fn at_past_rate(&self, conn: &mut Conn, tokens: i64) -> Result<Option<Cost>> {
        let query = sql!(
            "SELECT tokens, cost FROM model_usage WHERE workspace_id = $1 AND model = $2 AND tokens > 0 ORDER BY day DESC LIMIT 1",
            &self.workspace,
            &self.tariff.model,
        );
        let past: Option<(i64, i64)> = query.optional(conn).await?;
        Ok(past.map(|(past_tokens, cost)| Cost::of_call(Cost(cost).dollars() * tokens as f64 / past_tokens as f64)))
    }
}
