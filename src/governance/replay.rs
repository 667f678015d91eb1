//! Runs a candidate policy over the last week's calls, beside the one in force. It calls no tool.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check;
use super::edits::numbered;
use crate::base::{Phrase, Result, Timestamp};
use crate::gateway::Recorded;
use crate::mcp::Object;
use crate::ops::{Access, Actor, Context, JobId, Operation, Permission, Platform, Read};
use crate::plugins::Setup;
use crate::policy::{Basis, Doubt, Effect, Engine, Function, Mode, Plan, Policy, Rule, Traits};

const DAY: Duration = Duration::from_secs(24 * 3600);
const DAYS: u32 = 7;
const MAX_EXAMPLES: usize = 10;

/// Shows which of the last week's decisions would have been different under other rules.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayPolicy {
    /// By default, those in force. Others need `governance.write`, since a condition can probe arguments.
    pub rules: Option<Vec<Rule>>,
    /// The number of a shadow rule to treat as on, counted from 1.
    pub turn_on: Option<usize>,
    /// Rules to try before all others, as if they were on. They need `governance.write` too.
    #[serde(default)]
    pub first: Vec<Rule>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Replay {
    pub calls: u64,
    pub changed: u64,
    /// The most frequent first.
    pub by_function: Vec<Shift<String>>,
    /// By what would decide them.
    pub by_rule: Vec<Shift<Basis>>,
    /// Oldest first. Days begin at midnight UTC.
    pub by_day: Vec<Day>,
    /// The newest that would change, of those that you may read.
    pub examples: Vec<Example>,
}

/// How many calls would go from one decision to another.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Shift_{K}")]
pub struct Shift<K> {
    pub of: K,
    pub from: Effect,
    pub to: Effect,
    pub count: u64,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Day {
    pub begins: Timestamp,
    pub calls: u64,
    /// Those that would change, by their new decision.
    pub changed: BTreeMap<Effect, u64>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Example {
    pub job: JobId,
    pub at: Timestamp,
    pub function: String,
    pub arguments: Object,
    pub from: Effect,
    pub to: Effect,
    pub reason: Phrase,
}

struct Run {
    platform: Platform,
    reader: Actor,
    setup: Arc<Setup>,
    candidate: Engine,
    /// The one in force and the candidate, for a function as it was when it was called.
    plans: HashMap<(String, Traits, Option<Doubt>), [Plan; 2]>,
    by_function: BTreeMap<(String, Effect, Effect), u64>,
    by_rule: BTreeMap<(Basis, Effect, Effect), u64>,
    days: Vec<Day>,
    examples: Vec<Example>,
}

impl Operation for ReplayPolicy {
    const NAME: &str = "policy.replay";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = Replay;
}

impl Read for ReplayPolicy {
    async fn read(self, cx: &mut Context) -> Result<Replay> {
        if self.rules.is_some() || !self.first.is_empty() {
            cx.actor.require(Access::Permission(Permission::GovernanceWrite))?;
        }
        let (setup, platform, reader) = (Setup::of(cx).await?, cx.platform.clone(), cx.actor.clone());
        let since = cx.now() - DAY * DAYS;
        let mut run = tokio::task::spawn_blocking(move || Run::new(self, platform, reader, setup, since)).await??;

        // The next page is read while this one is decided, and no more than the two are ever held.
        let Context { conn, actor, .. } = cx;
        let mut page = Recorded::page(conn, &actor.workspace, "z").await?;
        while let Some(last) = page.last().map(|call| (call.id.clone(), call.at)) {
            let deciding = tokio::task::spawn_blocking(move || {
                page.iter().filter(|call| call.at >= since).try_for_each(|call| run.decide(call)).map(|()| run)
            });
            page = if last.1 < since {
                Vec::new()
            } else {
                Recorded::page(conn, &actor.workspace, last.0.as_str()).await?
            };
            run = deciding.await??;
        }
        let Run { by_function, by_rule, days, examples, .. } = run;
        Ok(Replay {
            calls: days.iter().map(|day| day.calls).sum(),
            changed: by_rule.values().sum(),
            by_function: shifts(by_function),
            by_rule: shifts(by_rule),
            by_day: days,
            examples,
        })
    }
}

impl Run {
    fn new(
        replay: ReplayPolicy,
        platform: Platform,
        reader: Actor,
        setup: Arc<Setup>,
        since: Timestamp,
    ) -> Result<Self> {
        let mut policy = Policy::clone(&setup.ruling.policy);
        policy.rules = replay.rules.unwrap_or(policy.rules);
        if let Some(number) = replay.turn_on {
            numbered(&mut policy, number)?.mode = Mode::On;
        }
        policy.rules.splice(..0, replay.first.into_iter().map(|rule| Rule { mode: Mode::On, ..rule }));
        check::policy(&mut policy, &setup)?;
        let first = Timestamp(since.0 - since.0.rem_euclid((Timestamp(0) + DAY).0));
        let days = (0..=DAYS).map(|day| Day { begins: first + DAY * day, calls: 0, changed: BTreeMap::new() });
        Ok(Self {
            platform,
            reader,
            setup,
            candidate: Engine::new(&policy),
            plans: HashMap::new(),
            by_function: BTreeMap::new(),
            by_rule: BTreeMap::new(),
            days: days.collect(),
            examples: Vec::new(),
        })
    }

    fn decide(&mut self, record: &Recorded) -> Result<()> {
        let facts = record.facts(&self.platform.vault)?;
        let key = (record.function.clone(), facts.declared, facts.doubt);
        let plans = self.plans.entry(key).or_insert_with_key(|(name, declared, doubt)| {
            let plugin = name.split_once('.').and_then(|(plugin, _)| self.setup.plugins.get(plugin));
            let suggested = plugin.map(|installed| Arc::clone(&installed.suggested)).unwrap_or_default();
            let function = Function { name: name.clone(), declared: *declared, doubt: *doubt, suggested };
            [&self.setup.ruling.engine, &self.candidate].map(|engine| engine.plan(&function))
        });
        let [before, after] = Plan::decide_both(plans, record.call(&facts));
        let (from, to) = (before.effect, after.effect);
        let Some(day) = self.days.iter_mut().rfind(|day| day.begins <= record.at) else { return Ok(()) };
        day.calls += 1;
        if from == to {
            return Ok(());
        }
        *day.changed.entry(to).or_default() += 1;
        *self.by_function.entry((record.function.clone(), from, to)).or_default() += 1;
        *self.by_rule.entry((after.basis, from, to)).or_default() += 1;
        let may_read =
            facts.caller.person == self.reader.email || self.reader.permissions.contains(&Permission::JobsRead);
        if may_read && self.examples.len() < MAX_EXAMPLES {
            self.examples.push(Example {
                job: record.job.clone(),
                at: record.at,
                function: record.function.clone(),
                arguments: facts.arguments.into_owned(),
                from,
                to,
                reason: after.reason.clone(),
            });
        }
        Ok(())
    }
}

fn shifts<K>(counts: BTreeMap<(K, Effect, Effect), u64>) -> Vec<Shift<K>> {
    let mut shifts: Vec<_> = counts.into_iter().map(|((of, from, to), count)| Shift { of, from, to, count }).collect();
    shifts.sort_by_key(|shift| std::cmp::Reverse(shift.count));
    shifts
}
