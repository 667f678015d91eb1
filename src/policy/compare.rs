//! Whether one policy is stricter than another. What cannot be proven counts as looser.
//!
//! Conditions are compared only by their text. A change is safe if, for every old and new rule that
//! could both be the first to match one call, the new one is at least as strict.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::condition::{Condition, Variable};
use super::selectors::begin_differently;
use super::{Effect, Engine, Function, Mode, Plan, Policy, Rule, Selector, Selectors};
use crate::base::Phrase;
use crate::phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Stricter,
    Same,
    Looser,
}

impl Comparison {
    pub fn label(self) -> Phrase {
        match self {
            Self::Stricter => phrase!(comparison_stricter),
            Self::Same => phrase!(comparison_same),
            Self::Looser => phrase!(comparison_looser),
        }
    }
}

/// Holds for the `installed` functions, and for any later one as far as its declarations decide.
/// `hooked` names the functions that policy plugins are asked about.
pub fn compare(old: &Policy, new: &Policy, installed: &[&Function], hooked: &[&Selectors]) -> Comparison {
    let (before, after) = (LazyCell::new(|| Engine::new(old)), LazyCell::new(|| Engine::new(new)));
    let names = old.labels.keys().chain(new.labels.keys());
    let relabelled: BTreeSet<&String> = names.filter(|name| old.labels.get(*name) != new.labels.get(*name)).collect();
    let is_read = |rules: &[Rule]| rules.iter().any(|rule| rule.mode == Mode::On && reads_labels(rule));
    let is_provable = |name: &&String| {
        installed.iter().find(|function| function.name == **name).is_some_and(|function| {
            let (was, is) = (before.plan(function).traits, after.plan(function).traits);
            hooked.iter().all(|hook| hook.includes(name, is) || !hook.includes(name, was))
                && !is_read(&function.suggested)
        })
    };
    if !relabelled.is_empty()
        && (is_read(&old.rules) || is_read(&new.rules) || !old.duties.is_empty() || !relabelled.iter().all(is_provable))
    {
        return Comparison::Looser;
    }

    let particular = installed.iter().filter(|one| !one.suggested.is_empty() || relabelled.contains(&one.name));
    let mut seen = HashSet::new();
    let plans: Vec<(Plan, Plan)> = particular
        .map(|function| (function.plugin(), before.plan(function), after.plan(function)))
        .filter(|(plugin, old, new)| seen.insert((*plugin, shape(old), shape(new))))
        .map(|(_, old, new)| (old, new))
        .collect();
    let mut pairs: Vec<_> = plans.iter().map(|(old, new)| (Order::of_function(old), Order::of_function(new))).collect();
    for declared in [Effect::Allow, Effect::Ask] {
        pairs.push((Order::of_any(old, declared), Order::of_any(new, declared)));
    }
    let keeps_duties =
        |old: &Policy, new: &Policy| old.duties.iter().all(|was| new.duties.iter().any(|is| is.includes(was)));
    if !keeps_duties(old, new) || !pairs.iter().all(|(old, new)| new.is_as_strict_as(old)) {
        Comparison::Looser
    } else if keeps_duties(new, old) && pairs.iter().all(|(old, new)| old.is_as_strict_as(new)) {
        Comparison::Same
    } else {
        Comparison::Stricter
    }
}

impl Plan {
    /// Whether it is proven that no call fares better under this than under `old`.
    pub fn is_as_strict_as(&self, old: &Self) -> bool {
        Order::of_function(self).is_as_strict_as(&Order::of_function(old))
    }
}

/// Whether a label could change what the rule matches, other than through the functions that it names.
fn reads_labels(rule: &Rule) -> bool {
    rule.after.iter().flat_map(Selectors::wide).any(|selector| matches!(selector, Selector::Group(_)))
        || rule.condition.iter().flat_map(|text| Condition::parse(text)).any(|condition| condition.uses(Variable::Call))
}

/// Equal for functions of one plugin that are decided alike, of which one stands for all.
fn shape(plan: &Plan) -> impl Eq + std::hash::Hash + use<> {
    let rules: Vec<_> = plan.rules.iter().map(|compiled| (compiled.decision.basis, compiled.position)).collect();
    (rules, plan.fallback.effect, plan.floor.is_some())
}

/// Rules in the order they are tried, each with how strict it is. The last is the default, and has no rule.
struct Order<'a> {
    lines: Vec<(Option<&'a Rule>, (Effect, bool))>,
    /// The lines' positions and rules, by their conditions.
    by_condition: HashMap<Option<&'a str>, Vec<(usize, Option<&'a Rule>)>>,
    /// Whether every rule is known to cover the function in question.
    is_narrowed: bool,
}

struct Line<'a> {
    rule: Option<&'a Rule>,
    strictness: (Effect, bool),
    position: usize,
    /// How far its calls can get in the other order.
    end: usize,
}

impl<'a> Order<'a> {
    fn new(lines: Vec<(Option<&'a Rule>, (Effect, bool))>, is_narrowed: bool) -> Self {
        let mut by_condition = HashMap::<_, Vec<_>>::new();
        for (position, &(rule, _)) in lines.iter().enumerate() {
            by_condition.entry(condition_of(rule)).or_default().push((position, rule));
        }
        Self { lines, by_condition, is_narrowed }
    }

    fn of_any(policy: &'a Policy, declared: Effect) -> Self {
        let on = policy.rules.iter().filter(|rule| rule.mode == Mode::On);
        let lines = on.map(|rule| (Some(rule), rule.strictness()));
        Self::new(lines.chain([(None, (declared, false))]).collect(), false)
    }

    fn of_function(plan: &'a Plan) -> Self {
        let on = plan.rules.iter().filter(|compiled| compiled.rule.mode == Mode::On);
        let lines = on.map(|compiled| (Some(&compiled.rule), &compiled.decision)).chain([(None, &plan.fallback)]);
        let lines = lines.map(|(rule, decision)| (rule, plan.floored(decision).strictness()));
        Self::new(lines.collect(), true)
    }

    fn is_as_strict_as(&self, old: &Self) -> bool {
        let (new_lines, old_lines) = (self.deciding(old), old.deciding(self));
        let strictest = old_lines.iter().map(|old| old.strictness).max();
        new_lines.iter().filter(|new| Some(new.strictness) < strictest).all(|new| {
            let can_meet = |old: &&Line| old.position <= new.end && new.position <= old.end;
            let mut stricter = old_lines.iter().filter(can_meet).filter(|old| old.strictness > new.strictness);
            stricter.all(|old| !self.is_narrowed && new.rule.zip(old.rule).is_some_and(are_disjoint))
        })
    }

    /// Without the lines whose every call an earlier one takes.
    fn deciding(&self, other: &Self) -> Vec<Line<'a>> {
        let lines = self.lines.iter().enumerate().filter(|(position, (rule, _))| self.end_for(*rule) == *position);
        lines
            .map(|(position, &(rule, strictness))| Line { rule, strictness, position, end: other.end_for(rule) })
            .collect()
    }

    /// The last position that a call which matches `rule` can get to.
    fn end_for(&self, rule: Option<&'a Rule>) -> usize {
        // Only a line with no condition, or with the same, can match all that it does.
        let alike = [None, condition_of(rule)].map(|condition| self.by_condition.get(&condition));
        let takes_all = |(_, own): &&(usize, Option<&Rule>)| own.is_none_or(|own| self.implies(rule, own));
        let firsts = alike.into_iter().flatten().filter_map(|lines| lines.iter().find(takes_all));
        firsts.map(|(position, _)| *position).min().unwrap_or_default()
    }

    /// Whether `wide` matches every call that `narrow` does.
    fn implies(&self, narrow: Option<&Rule>, wide: &Rule) -> bool {
        let Some(narrow) = narrow else {
            return wide.is_unconditional() && (self.is_narrowed || wide.functions.wide().any(Selector::is_everything));
        };
        // An allowing rule matches less than another with the same words: not on errors, and not across groups.
        let reads_alike = narrow.effect == Effect::Allow || wide.effect != Effect::Allow;
        let contains = |part: &Selector, whole: &Selector| match (part, whole) {
            (Selector::Group(part), Selector::Group(whole)) => part == whole && reads_alike,
            (Selector::Name(name), Selector::Pattern(pattern)) => pattern.matches(name),
            (Selector::Pattern(part), Selector::Pattern(pattern)) if !pattern.pattern_chars().contains(&'?') => {
                pattern.matches(&part.pattern())
            }
            _ => part == whole || whole.is_everything(),
        };
        let is_covered = |part: &Selector| {
            matches!(part, Selector::Name(name) if wide.functions.names(name))
                || wide.functions.wide().any(|whole| contains(part, whole))
        };
        (wide.condition.is_none() || (wide.condition == narrow.condition && reads_alike))
            && (wide.caller.is_none() || wide.caller == narrow.caller)
            && (wide.after.is_none() || wide.after == narrow.after)
            && (wide.origin.is_empty()
                || (!narrow.origin.is_empty() && narrow.origin.iter().all(|origin| wide.origin.contains(origin))))
            && (self.is_narrowed || narrow.functions.iter().all(is_covered))
    }
}

fn condition_of(rule: Option<&Rule>) -> Option<&str> {
    rule?.condition.as_deref()
}

/// Whether no function can be covered by both.
fn are_disjoint((one, other): (&Rule, &Rule)) -> bool {
    let apart = |one: &Selector, other: &Selector| match (one, other) {
        (Selector::Pattern(one), Selector::Pattern(other)) => {
            begin_differently(one.pattern_chars().iter().copied(), other.pattern_chars().iter().copied())
        }
        (Selector::Name(name), Selector::Pattern(pattern)) => !pattern.matches(name),
        (Selector::Group(one), Selector::Group(other)) => one != other && one.is_type() && other.is_type(),
        _ => false,
    };
    let avoids = |one: &Selectors, other: &Selectors| {
        one.iter().all(|selector| match selector {
            Selector::Name(name) if other.names(name) => false,
            _ => other.wide().all(|wide| apart(selector, wide)),
        })
    };
    avoids(&one.functions, &other.functions) && avoids(&other.functions, &one.functions)
}
