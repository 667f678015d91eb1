//! Runs a candidate policy over the last week's calls, beside the one in force. It calls no tool.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use futures::future::try_join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::check;
use super::edits::numbered;
use crate::base::{Phrase, Result, Timestamp};
use crate::gateway::{CallId, Recorded};
use crate::mcp::Object;
use crate::ops::{Access, Actor, Context, JobId, Operation, Permission, Platform, Read};
use crate::plugins::Setup;
use crate::policy::{Basis, Doubt, Effect, Engine, Function, Mode, Plan, Policy, Rule, Traits, plugin_and_tool};

const DAY: Duration = Duration::from_secs(24 * 3600);
const DAYS: u32 = 7;
const MAX_EXAMPLES: usize = 10;
/// More would only wait for the database, and take cores from live calls.
const MAX_THREADS: usize = 4;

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
    since: Timestamp,
}

/// What one thread has found.
#[derive(Default)]
struct Tally {
    /// The one in force and the candidate, for a function as it was when it was called.
    plans: HashMap<(String, Traits, Option<Doubt>), [Plan; 2]>,
    /// By their days.
    calls: BTreeMap<i64, u64>,
    changed: BTreeMap<Turnaround, u64>,
    examples: Vec<(CallId, Example)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turnaround {
    day: i64,
    function: String,
    basis: Basis,
    from: Effect,
    to: Effect,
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
        let run = Arc::new(spawn_blocking(move || Run::new(self, platform, reader, setup, since)).await??);
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        let mut tallies: Vec<Tally> = std::iter::repeat_with(Tally::default).take(threads).collect();

        // The next page is read while this one is decided, and no more than the two are ever held.
        let Context { conn, actor, .. } = cx;
        let mut page = Arc::new(Recorded::page(conn, &actor.workspace, "z").await?);
        while let Some(last) = page.last() {
            let decide = |(thread, mut tally): (usize, Tally)| {
                let (run, page) = (Arc::clone(&run), Arc::clone(&page));
                spawn_blocking(move || {
                    let mut share = page.iter().skip(thread).step_by(threads);
                    share.try_for_each(|call| run.decide(call, &mut tally)).map(|()| tally)
                })
            };
            let deciding: Vec<_> = tallies.into_iter().enumerate().map(decide).collect();
            page = Arc::new(match last.at < since {
                true => Vec::new(),
                false => Recorded::page(conn, &actor.workspace, last.id.as_str()).await?,
            });
            tallies = try_join_all(deciding).await?.into_iter().collect::<Result<_>>()?;
        }
        Ok(Replay::of(tallies, since))
    }
}

impl Replay {
    fn of(tallies: Vec<Tally>, since: Timestamp) -> Self {
        let changed = || tallies.iter().flat_map(|tally| &tally.changed);
        let day = |day: i64| Day {
            begins: Timestamp::of_day(day),
            calls: tallies.iter().filter_map(|tally| tally.calls.get(&day)).sum(),
            changed: sums(changed().filter(|(one, _)| one.day == day), |one| one.to),
        };
        let by_day: Vec<Day> = (since.day()..=since.day() + i64::from(DAYS)).map(day).collect();
        let mut examples: Vec<_> = tallies.iter().flat_map(|tally| &tally.examples).collect();
        examples.sort_by_key(|(id, _)| Reverse(id.as_str()));
        Self {
            calls: tallies.iter().flat_map(|tally| tally.calls.values()).sum(),
            changed: changed().map(|(_, count)| count).sum(),
            by_function: shifts(sums(changed(), |one| (one.function.clone(), one.from, one.to))),
            by_rule: shifts(sums(changed(), |one| (one.basis, one.from, one.to))),
            by_day,
            examples: examples.into_iter().take(MAX_EXAMPLES).map(|(_, example)| example.clone()).collect(),
        }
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
        Ok(Self { platform, reader, setup, candidate: Engine::new(&policy), since })
    }

    fn decide(&self, record: &Recorded, tally: &mut Tally) -> Result<()> {
        if record.at < self.since {
            return Ok(());
        }
        let facts = record.facts(&self.platform.vault)?;
        let key = (record.function.clone(), facts.declared, facts.doubt);
        let plans = tally.plans.entry(key).or_insert_with_key(|(name, declared, doubt)| {
            let plugin = self.setup.plugins.get(plugin_and_tool(name).0);
            let suggested = plugin.map(|installed| Arc::clone(&installed.suggested)).unwrap_or_default();
            let function = Function { name: name.clone(), declared: *declared, doubt: *doubt, suggested };
            [&self.setup.ruling.engine, &self.candidate].map(|engine| engine.plan(&function))
        });
        let [before, after] = Plan::decide_both(plans, record.call(&facts));
        // Another replica's clock may be ahead.
        let day = record.at.day().min(self.since.day() + i64::from(DAYS));
        let (from, to) = (before.effect, after.effect);
        *tally.calls.entry(day).or_default() += 1;
        if from == to {
            return Ok(());
        }
        let turnaround = Turnaround { day, function: record.function.clone(), basis: after.basis, from, to };
        *tally.changed.entry(turnaround).or_default() += 1;
        let may_read =
            facts.caller.person == self.reader.email || self.reader.permissions.contains(&Permission::JobsRead);
        if may_read && tally.examples.len() < MAX_EXAMPLES {
            let example = Example {
                job: record.job.clone(),
                at: record.at,
                function: record.function.clone(),
                arguments: facts.arguments.into_owned(),
                from,
                to,
                reason: after.reason.clone(),
            };
            tally.examples.push((record.id.clone(), example));
        }
        Ok(())
    }
}

fn sums<'a, K: Ord>(
    counts: impl Iterator<Item = (&'a Turnaround, &'a u64)>,
    key: fn(&Turnaround) -> K,
) -> BTreeMap<K, u64> {
    let mut sums = BTreeMap::new();
    counts.for_each(|(one, count)| *sums.entry(key(one)).or_default() += count);
    sums
}

fn shifts<K>(counts: BTreeMap<(K, Effect, Effect), u64>) -> Vec<Shift<K>> {
    let mut shifts: Vec<_> = counts.into_iter().map(|((of, from, to), count)| Shift { of, from, to, count }).collect();
    shifts.sort_by_key(|shift| Reverse(shift.count));
    shifts
}
