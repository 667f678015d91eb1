//! A plan only adds plain shadow rules, or changes shadow rules into such.

use super::steps::names_assistant;
use crate::base::Phrase;
use crate::governance::SaveRule;
use crate::phrase;
use crate::policy::{Mode, Rule};

pub(super) fn check_saved(save: &SaveRule, old: &[Rule]) -> Result<(), Phrase> {
    let replaced = save.number.and_then(|number| old.get(number.checked_sub(1)?));
    if replaced.is_some_and(|rule| rule.mode == Mode::On) {
        return Err(phrase!(error_plan_keeps_rules));
    }
    check_new(&save.rule)
}

pub(super) fn check_replaced(old: &[Rule], new: &[Rule]) -> Result<(), Phrase> {
    new.iter().filter(|rule| !old.contains(rule)).try_for_each(check_new)?;
    let is_on = |rule: &Rule| rule.mode == Mode::On;
    let keeps_order =
        old.iter().filter(|rule| is_on(rule) || new.contains(rule)).eq(new.iter().filter(|rule| old.contains(rule)));
    // Between any two that are on, a shadow rule may have changed, but none may be missing.
    let removes_none = old.split(is_on).zip(new.split(is_on)).all(|(old, new)| old.len() <= new.len());
    (keeps_order && removes_none).then_some(()).ok_or(phrase!(error_plan_keeps_rules))
}

fn check_new(rule: &Rule) -> Result<(), Phrase> {
    let Rule { functions, caller, origin, after, condition, mode, preset, switch, effect: _, reason: _ } = rule;
    if *mode == Mode::On || !origin.is_empty() || after.is_some() || preset.is_some() || *switch {
        return Err(phrase!(error_plan_plain_rule));
    }
    match [&functions.to_string()].into_iter().chain(caller).chain(condition).any(|text| names_assistant(text)) {
        true => Err(phrase!(error_plan_itself)),
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::policy::{Comparison, Effect, Policy, compare};

    fn rules() -> impl Strategy<Value = Vec<Rule>> {
        let rule = (select(&["a.*", "*"][..]), select(&[Effect::Allow, Effect::Refuse][..]), any::<bool>());
        let rule = rule.prop_map(|(functions, effect, is_on)| Rule {
            mode: if is_on { Mode::On } else { Mode::Shadow },
            ..Rule::new(functions.into(), effect, "why".to_owned())
        });
        prop::collection::vec(rule, 0..4)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, ..crate::seeded() })]

        #[test]
        fn what_passes_keeps_every_live_rule_and_every_decision(old in rules(), new in rules()) {
            if check_replaced(&old, &new).is_ok() {
                let live = |rules: &[Rule]| rules.iter().filter(|rule| rule.mode == Mode::On).cloned().collect::<Vec<_>>();
                prop_assert_eq!(live(&old), live(&new));
                prop_assert!(new.len() >= old.len());
                let [old, new] = [old, new].map(|rules| Policy { rules, ..Policy::default() });
                prop_assert_eq!(compare(&old, &new, &[], &[]), Comparison::Same);
            }
        }
    }
}
