use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::*;
use crate::base::Timestamp;

const NAMES: &[&str] = &["desk.read", "desk.post", "desk.poster", "mail.send"];
const SELECTORS: &[&str] = &[
    "*",
    "desk.*",
    "desk.post",
    "desk.post*",
    "desk.pos?",
    "*.send",
    "mail.send",
    "read",
    "write",
    "sends_out",
    "destructive",
    "desk.read, mail.*",
];
const CONDITIONS: &[&str] = &["args.n > 1", "args.n == 0", "call.sends_out", "'desk.read' in job.called"];

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub(super) arguments: Map<String, Value>,
    pub(super) caller: Caller,
    pub(super) origin: Origin,
    pub(super) history: History,
}

impl Default for Sample {
    fn default() -> Self {
        let (id, name, person) = ("key-1".to_owned(), "Agent".to_owned(), "owner@example.com".to_owned());
        let caller = Caller { kind: CallerKind::Key, id, name, person };
        Self { arguments: Map::new(), caller, origin: Origin::ApiKey, history: History::new() }
    }
}

impl Sample {
    pub(super) fn call(&self) -> Call<'_> {
        let Self { arguments, caller, origin, history } = self;
        Call { arguments, caller, origin: *origin, job: "job-1", history, at: Timestamp(0) }
    }
}

fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for arguments in [json!({}), json!({ "n": 0 }), json!({ "n": 2 })] {
        for variant in 0..8 {
            let mut sample = Sample { arguments: arguments.as_object().unwrap().clone(), ..Sample::default() };
            sample.origin = [Origin::ApiKey, Origin::Schedule][variant & 1];
            sample.caller.id = format!("key-{}", variant >> 1 & 1);
            let read = Traits { private_data: true, ..Traits::default() };
            sample.history.extend((variant >= 4).then(|| ("desk.read".to_owned(), read)));
            samples.push(sample);
        }
    }
    samples
}

fn sometimes<T: Clone + std::fmt::Debug>(values: &'static [T]) -> impl Strategy<Value = Option<T>> {
    prop::option::weighted(0.25, select(values))
}

prop_compose! {
    fn traits()(kind in select(FunctionType::VARIANTS), sends_out: bool, approval in 0..6) -> Traits {
        Traits { kind, sends_out, requires_approval: approval == 0, ..Traits::default() }
    }
}

prop_compose! {
    fn rule()(
        functions in select(SELECTORS),
        effect in select(Effect::VARIANTS),
        mode in select(&[Mode::On, Mode::On, Mode::On, Mode::Shadow][..]),
        caller in sometimes(&["key-1", "*@example.com"]),
        origin in sometimes(&[Origin::ApiKey, Origin::Schedule]),
        after in sometimes(&["private_data", "desk.read"]),
        condition in prop::option::of(select(CONDITIONS)),
    ) -> Rule {
        Rule {
            mode,
            caller: caller.map(str::to_owned),
            origin: origin.into_iter().collect(),
            after: after.map(Selectors::from),
            condition: condition.map(str::to_owned),
            ..Rule::new(functions.into(), effect, String::new())
        }
    }
}

prop_compose! {
    fn functions()(
        declared in prop::collection::vec(traits(), NAMES.len()),
        suggested in prop::collection::vec(rule(), 0..2),
    ) -> Vec<Function> {
        let function = |(name, declared): (&&str, Traits)| Function {
            name: (*name).to_owned(),
            declared,
            doubt: None,
            suggested: if name.starts_with("desk") { suggested.clone().into() } else { [].into() },
        };
        NAMES.iter().zip(declared).map(function).collect()
    }
}

prop_compose! {
    /// Small edits, since two unrelated policies are nearly always called looser.
    fn edit()(
        rules in prop::collection::vec(rule(), 1..6),
        added in rule(),
        label in (select(NAMES), traits()),
        (how, one, other) in (0..6, any::<prop::sample::Index>(), any::<prop::sample::Index>()),
    ) -> (Policy, Policy) {
        let (one, other) = (one.index(rules.len()), other.index(rules.len()));
        let old = Policy { rules, ..Policy::default() };
        let mut new = old.clone();
        match how {
            0 => new.rules.insert(one, added),
            1 => drop(new.rules.remove(one)),
            2 => new.rules.swap(one, other),
            3 => new.rules[one].effect = added.effect,
            4 => new.rules[one].functions = added.functions,
            _ => drop(new.labels.insert(label.0.to_owned(), label.1)),
        }
        (old, new)
    }
}

fn strictness(policy: &Policy, functions: &[Function]) -> Vec<(Effect, bool)> {
    let (engine, samples) = (Engine::new(policy), samples());
    let plans: Vec<Plan> = functions.iter().map(|function| engine.plan(function)).collect();
    plans.iter().flat_map(|plan| samples.iter().map(|sample| plan.decide(sample.call()).0.strictness())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..crate::seeded() })]

    #[test]
    fn a_shadow_rule_changes_no_decision((policy, _) in edit(), functions in functions()) {
        let mut without = policy.clone();
        without.rules.retain(|rule| rule.mode == Mode::On);
        prop_assert_eq!(strictness(&policy, &functions), strictness(&without, &functions));
        prop_assert_eq!(compare(&without, &policy, &functions.iter().collect::<Vec<_>>(), &[]), Comparison::Same);
    }

    #[test]
    fn a_change_called_stricter_or_the_same_weakens_no_decision((old, new) in edit(), functions in functions()) {
        let (before, after) = (strictness(&old, &functions), strictness(&new, &functions));
        match compare(&old, &new, &functions.iter().collect::<Vec<_>>(), &[]) {
            Comparison::Stricter => prop_assert!(before.iter().zip(&after).all(|(before, after)| after >= before)),
            Comparison::Same => prop_assert_eq!(before, after),
            Comparison::Looser => {}
        }
    }

    #[test]
    fn a_function_that_requires_approval_never_does_better_than_ask(
        (_, policy) in edit(),
        mut functions in functions(),
    ) {
        functions.iter_mut().for_each(|function| function.declared.requires_approval = true);
        prop_assert!(strictness(&policy, &functions).iter().all(|decision| *decision >= (Effect::Ask, true)));
    }
}

#[test]
fn everyday_changes_are_recognised() {
    let policy = |lines: &[&str]| {
        let rule = |line: &&str| {
            let mut words = line.splitn(3, ' ');
            let (effect, functions) = (words.next().unwrap().parse().unwrap(), words.next().unwrap().into());
            Rule { condition: words.next().map(str::to_owned), ..Rule::new(functions, effect, String::new()) }
        };
        Policy { rules: lines.iter().map(rule).collect(), ..Policy::default() }
    };
    for (old, new, expected) in [
        (&[][..], &["ask destructive"][..], Comparison::Stricter),
        (&["allow desk.*"], &["refuse desk.post args.n > 1", "allow desk.*"], Comparison::Stricter),
        (&["allow desk.post"], &[], Comparison::Stricter),
        (&["ask desk.post args.n > 1"], &["ask desk.*"], Comparison::Stricter),
        (&["refuse mail.send"], &["ask desk.post", "refuse mail.send"], Comparison::Stricter),
        (&["refuse mail.*", "allow desk.*"], &["allow desk.*", "refuse mail.*"], Comparison::Same),
        (&["refuse desk.*"], &["refuse desk.*", "allow desk.post"], Comparison::Same),
        (&[], &["allow later.*"], Comparison::Looser),
        (&["refuse desk.*"], &["ask desk.post", "refuse desk.*"], Comparison::Looser),
        (&["refuse desk.post args.n > 1"], &["refuse desk.post args.n > 0"], Comparison::Looser),
    ] {
        assert_eq!(compare(&policy(old), &policy(new), &[], &[]), expected, "{old:?} to {new:?}");
    }
}
