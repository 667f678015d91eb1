//! Refuses a rule that cannot mean what its author thinks.

use std::borrow::Cow;
use std::collections::HashSet;

use strum::VariantArray;

use crate::base::{Error, Phrase, Result, closest, note};
use crate::phrase;
use crate::plugins::Setup;
use crate::policy::condition::Condition;
use crate::policy::{Effect, Group, Mode, Policy, Rule, Selector, Selectors};

const MAX_RULES: usize = 1000;
const MAX_DUTIES: usize = 100;
const MAX_LABELS: usize = 5000;
const MAX_SELECTORS: usize = 5000;
const MAX_NAME_CHARACTERS: usize = 200;

/// Tidies and checks the rules that are new. An old one stays valid whatever has become of its plugin.
pub(super) fn policy(policy: &mut Policy, setup: &Setup) -> Result<()> {
    for (what, count, limit) in [
        ("rules", policy.rules.len(), MAX_RULES),
        ("labels", policy.labels.len(), MAX_LABELS),
        ("duties", policy.duties.len(), MAX_DUTIES),
    ] {
        if count > limit {
            return Err(Error::invalid(what, phrase!(manifest_too_many, what = what, limit = limit)));
        }
    }
    let known: HashSet<Cow<Rule>> = setup.ruling.policy.rules.iter().map(turned_on).collect();
    for (rule, number) in policy.rules.iter_mut().zip(1_usize..).filter(|(rule, _)| !known.contains(&*turned_on(rule)))
    {
        check_rule(rule, setup).map_err(|(field, problem)| {
            Error::invalid(&format!("rule.{field}"), phrase!(error_in_rule, number = number, problem = problem))
        })?;
    }
    for duty in policy.duties.iter_mut().filter(|duty| !setup.ruling.policy.duties.contains(duty)) {
        duty.reason = note("duty.reason", Some(&duty.reason))?
            .ok_or(Error::invalid("duty.reason", phrase!(rule_needs_reason)))?;
        for (field, side) in [("duty.one", &duty.one), ("duty.other", &duty.other)] {
            selectors(side, setup).map_err(|problem| Error::invalid(field, problem))?;
        }
    }
    Ok(())
}

fn turned_on(rule: &Rule) -> Cow<'_, Rule> {
    if rule.mode == Mode::On { Cow::Borrowed(rule) } else { Cow::Owned(Rule { mode: Mode::On, ..rule.clone() }) }
}

/// Tidies it too. Fails with the field at fault.
pub fn check_rule(rule: &mut Rule, setup: &Setup) -> Result<(), (&'static str, Phrase)> {
    let tidy =
        |text: &Option<String>| text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    (rule.caller, rule.condition) = (tidy(&rule.caller).map(|caller| caller.to_lowercase()), tidy(&rule.condition));
    let reason = note("", Some(&rule.reason)).map_err(|error| ("reason", error.phrase))?;
    rule.reason = reason.ok_or(("reason", phrase!(rule_needs_reason)))?;
    rule.switch &= rule.origin.is_empty() && rule.after.is_none() && rule.condition.is_none();
    rule.preset = rule.preset.filter(|preset| {
        *rule == Rule { reason: rule.reason.clone(), mode: rule.mode, ..preset.rule(Default::default()) }
    });

    // A switch may still name functions that an update has taken away.
    if !rule.switch {
        selectors(&rule.functions, setup).map_err(|problem| ("functions", problem))?;
    }
    rule.after.iter().try_for_each(|after| selectors(after, setup)).map_err(|problem| ("after", problem))?;
    let is_trait = |selector: &Selector| matches!(selector, Selector::Group(Group::PrivateData | Group::OutsideInput));
    if rule.effect == Effect::Allow && rule.functions.iter().any(is_trait) {
        return Err(("functions", phrase!(rule_allows_trait)));
    }
    let is_caller = |caller: &String| {
        let is_known_form = caller.contains('@') || ["key-", "agent:"].iter().any(|start| caller.starts_with(start));
        is_known_form && caller.len() <= MAX_NAME_CHARACTERS
    };
    if !rule.caller.iter().all(is_caller) {
        return Err(("caller", phrase!(rule_caller_form)));
    }
    let Some(text) = &rule.condition else { return Ok(()) };
    let covered = setup.covered_by(rule);
    let checked =
        Condition::parse(text).and_then(|condition| condition.check(covered.filter_map(|one| one.input_schema())));
    checked.map_err(|flaw| ("condition", flaw.phrase()))
}

/// A pattern may be for a plugin that is not installed yet. One for an installed plugin must match something.
fn selectors(selectors: &Selectors, setup: &Setup) -> Result<(), Phrase> {
    if selectors.iter().len() > MAX_SELECTORS {
        return Err(phrase!(manifest_too_many, what = "functions", limit = MAX_SELECTORS));
    }
    for selector in selectors.iter().filter(|selector| !matches!(selector, Selector::Group(_))) {
        let typed = selector.to_string();
        let is_plugin = |name: &str| name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '*' | '?'));
        let is_possible = match typed.split_once('.') {
            _ if typed.len() > MAX_NAME_CHARACTERS => false,
            None => typed.contains('*') && !typed.contains("__"),
            Some((plugin, tool)) => setup.plugins.get(plugin).map_or(is_plugin(plugin), |installed| {
                tool == "*"
                    || installed.functions.contains_key(tool)
                    || tool.contains('/')
                    || installed.plugin.unlisted().next().is_some()
                    || installed.functions.values().any(|one| selector.includes(&one.function.name, Default::default()))
            }),
        };
        if !is_possible {
            let wholes = setup.plugins.keys().map(|name| format!("{name}.*"));
            let others: Vec<String> = Group::VARIANTS.iter().map(Group::to_string).chain(wholes).collect();
            let functions = setup.functions().map(|offered| offered.function.name.as_str());
            return Err(closest(&typed, functions.chain(others.iter().map(String::as_str))));
        }
    }
    Ok(())
}
