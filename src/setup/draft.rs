//! From a sentence to a shadow rule, by way of a condition that is checked and tried.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::plan::{Call, ProposePlan};
use super::views_setup;
use crate::base::{Error, Phrase, Result, refusable};
use crate::governance::{self, CheckRule, ReplayPolicy, SaveRule};
use crate::mcp::{Object, object};
use crate::ops::{
    Access, Command, Context, Credentials, Filed, Operation, Permission, Plan, Propose, Reach, Read, Sample, parse,
};
use crate::phrase;
use crate::plugins::{Offered, Setup};
use crate::policy::condition::{Condition, Variable};
use crate::policy::{
    self, Basis, Caller, CallerKind, Effect, Engine, Function, History, Mode, Origin, Policy, Rule, Selectors, Traits,
};

const MAX_EXAMPLES: usize = 10;

/// Checks a CEL condition against the functions' arguments and tries it on examples. It files nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckCondition {
    pub condition: String,
    /// As in a rule. By default, all.
    pub functions: Option<Selectors>,
    /// Arguments of calls for which it must be true.
    #[serde(default)]
    pub must_match: Vec<Object>,
    #[serde(default)]
    pub must_not_match: Vec<Object>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Verified {
    /// Whether rules can say it, and the examples came out as they must.
    pub is_valid: bool,
    pub examples: Vec<Sample>,
}

/// Files a plan that adds one rule in shadow mode, with a replay of last week. It changes no decision until a person
/// approves it and then turns the rule on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposeRule {
    /// What the person said, word for word. It becomes the rule's reason.
    pub sentence: String,
    /// Names such as `mail.send`, patterns such as `git.*`, or a group: read, write, sends_out, destructive, unknown.
    pub functions: Selectors,
    pub effect: Effect,
    /// CEL that is true for the calls that get the effect. Leave it out for every call.
    pub condition: Option<String>,
    /// Only for one caller: an email address, a key's id, or `agent:plugin.agent`.
    pub caller: Option<String>,
    /// Arguments of calls that get the effect. One of these and one that does not are needed if the condition has args.
    #[serde(default)]
    pub must_match: Vec<Object>,
    #[serde(default)]
    pub must_not_match: Vec<Object>,
}

views_setup!(CheckCondition => Verified, "setup.cel_check", Command { name: "check", fields: &["condition"], label: || phrase!(tool_setup_check) });

impl CheckCondition {
    async fn look(self, cx: &mut Context) -> Result<Verified> {
        let rule = Rule::new(self.functions.unwrap_or("*".into()), Effect::Refuse, "-".to_owned());
        let rule = Rule { condition: Some(self.condition), ..rule };
        Ok(Verified { is_valid: true, examples: verify(cx, &rule, [self.must_match, self.must_not_match]).await? })
    }
}

impl Operation for ProposeRule {
    const NAME: &str = "setup.propose_rule";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);
    const REACH: Reach<Self> =
        Reach::propose(Command { name: "rule", fields: &[], label: || phrase!(tool_setup_rule) }, &[]);
    const CREDENTIALS: Credentials = Credentials::Person;

    type Output = Filed;
}

impl Propose for ProposeRule {
    async fn plan(self, cx: &mut Context) -> Result<Plan> {
        ProposePlan::admit(cx).await?;
        let Self { sentence, functions, effect, condition, caller, must_match, must_not_match } = self;
        let rule = Rule { condition, caller, mode: Mode::Shadow, ..Rule::new(functions, effect, sentence.clone()) };
        let is_triable = rule.condition.as_deref().is_some_and(rests_on_arguments_alone);
        let is_untried = must_match.is_empty() || must_not_match.is_empty();
        let examples =
            verify(cx, &rule, if is_triable { [must_match, must_not_match] } else { Default::default() }).await?;
        // A person can read their own condition. A model must show that its one means what it thinks.
        if is_untried && cx.errand.is_some() && is_triable {
            return Err(Error::invalid("must_match", phrase!(error_examples_needed)));
        }
        let call = |op: &str, input| Call { op: op.to_owned(), input: object(input) };
        let replay = json!({ "first": [rule] });
        let calls = vec![call(SaveRule::NAME, json!({ "rule": rule })), call(ReplayPolicy::NAME, json!({}))];
        let mut plan = ProposePlan { summary: sentence, calls }.plan(cx).await?;
        plan.notes.examples = examples;
        let replayed = refusable(parse::<ReplayPolicy>(replay)?.read(cx).await)?.ok();
        plan.aside = replayed.map(|replay| phrase!(replay_summary, changed = replay.changed, calls = replay.calls));
        Ok(plan)
    }
}

/// An example gives only arguments, and no time, caller or history.
fn rests_on_arguments_alone(condition: &str) -> bool {
    use Variable::{Args, Caller, Job, Now, Origin};
    Condition::parse(condition.trim())
        .is_ok_and(|parsed| parsed.uses(Args) && ![Now, Caller, Origin, Job].into_iter().any(|one| parsed.uses(one)))
}

/// Checks a rule as saving it would, and runs the examples that it must and must not match.
async fn verify(cx: &mut Context, rule: &Rule, [matching, others]: [Vec<Object>; 2]) -> Result<Vec<Sample>> {
    cx.actor.require(CheckRule::ACCESS)?;
    if matching.len() + others.len() > MAX_EXAMPLES {
        return Err(Error::invalid("must_match", phrase!(manifest_too_many, what = "examples", limit = MAX_EXAMPLES)));
    }
    let (setup, mut checked) = (Setup::of(cx).await?, rule.clone());
    governance::check_rule(&mut checked, &setup).map_err(|flaw| explained(flaw, cx.errand.is_some()))?;
    let covered: Vec<&Offered> = setup.covered_by(rule).map(|one| &**one).collect();
    let first = *covered.first().ok_or_else(|| Error::invalid("functions", phrase!(error_rule_covers_nothing)))?;

    let alone = Rule { functions: "*".into(), caller: None, mode: Mode::On, ..rule.clone() };
    let engine = Engine::new(&Policy { rules: vec![alone], ..Policy::default() });
    let caller =
        Caller { kind: CallerKind::Key, id: String::new(), name: String::new(), person: cx.actor.email.clone() };
    let tried = |(arguments, must): (Object, bool)| {
        let takes = |one: &&&Offered| {
            arguments.keys().all(|name| {
                one.input_schema()
                    .is_some_and(|schema| schema.get("properties").is_some_and(|all| all.get(name).is_some()))
            })
        };
        let offered = covered.iter().find(takes).copied().unwrap_or(first);
        let (function, declared) =
            (offered.function.name.clone(), Traits { requires_approval: false, ..setup.plan(offered).traits });
        let plan = engine.plan(&Function { name: function.clone(), declared, doubt: None, suggested: [].into() });
        let call = policy::Call {
            arguments: &arguments,
            caller: &caller,
            origin: Origin::ApiKey,
            job: "",
            history: &History::new(),
            at: cx.now(),
        };
        let (matches, shown) =
            (plan.decide(call).0.basis == Basis::Rule(1), format!("{:.300}", json!(arguments).to_string()));
        match (must, matches) {
            (true, false) => Err(Error::invalid("must_match", phrase!(error_example_missed, example = shown))),
            (false, true) => Err(Error::invalid("must_not_match", phrase!(error_example_hit, example = shown))),
            _ => Ok(Sample { function, arguments, matches }),
        }
    };
    matching.into_iter().map(|one| (one, true)).chain(others.into_iter().map(|one| (one, false))).map(tried).collect()
}

/// Names the fields as these operations have them, and tells a model what rules can and cannot say.
fn explained((field, problem): (&str, Phrase), is_for_model: bool) -> Error {
    match field {
        "condition" if is_for_model => Error::invalid(field, phrase!(error_rules_cannot_say, problem = problem)),
        "reason" => Error::invalid("sentence", problem),
        _ => Error::invalid(field, problem),
    }
}
