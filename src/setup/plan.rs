//! A plan is checked before anyone sees it: each call by its input, and then by what it would change.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::steps;
use crate::base::{Error, ErrorKind, Language, Phrase, Result, note};
use crate::governance::{ReplayPolicy, SaveRule, SetPolicy};
use crate::mcp::Object;
use crate::ops::{
    Access, Command, Context, Credentials, Filed, Operation, Plan, PlanNotes, Proposal, Propose, Reach, Shorthand,
};
use crate::phrase;
use crate::plugins::Setup;
use crate::plugins::hub;
use crate::policy::{Mode, Rule};

const MAX_CALLS: usize = 12;
/// Of what a person must read: the calls' inputs may repeat rules that stay as they are.
const MAX_SHOWN_BYTES: usize = 24 << 10;

/// Files setup changes, in order, as one request for a person to approve. Nothing changes until then. Each op and
/// its input: plugin.install {source: "hub:NAME", or a URL that the person typed}; plugin.configure {plugin,
/// settings}; plugin.config.set {plugin, owners?, models?, schedules?, budgets?: {monthly_usd}}; budget.set
/// {monthly_usd}; quota.set {counts: jobs|calls, per: workspace|person|key|agent, per_day, only?}; channel.bind
/// {channel: "#name"}; notification.add {name, events: [approval|budget|finding|job_failed|job_done], channel?,
/// email?: []}; model.alias.seed {}; policy.rule.save {rule: {functions, effect, reason, mode: "shadow"}}. Nothing else.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposePlan {
    /// One sentence, in the person's language.
    pub summary: String,
    pub calls: Vec<Call>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub op: String,
    #[serde(default)]
    pub input: Object,
}

const SHORTHANDS: &[Shorthand] = &[
    Shorthand {
        name: "install",
        label: || phrase!(command_install),
        input: |typed, language| {
            let source = if typed.contains(':') { typed.to_owned() } else { format!("{}{typed}", hub::PREFIX) };
            one_call(
                &phrase!(change_plugin_install, name = typed),
                language,
                "plugin.install",
                json!({ "source": source }),
            )
        },
    },
    Shorthand {
        name: "budget",
        label: || phrase!(command_budget),
        input: |typed, language| {
            one_call(&phrase!(change_budget_set), language, "budget.set", json!({ "monthly_usd": typed }))
        },
    },
];

fn one_call(summary: &Phrase, language: Language, op: &str, input: Value) -> Value {
    json!({ "summary": summary.say(language), "calls": [{ "op": op, "input": input }] })
}

impl Operation for ProposePlan {
    const NAME: &str = "setup.propose_plan";
    const ACCESS: Access = Access::Oneself;
    const REACH: Reach<Self> =
        Reach::propose(Command { name: "install", fields: &[], label: || phrase!(tool_setup_plan) }, SHORTHANDS);
    const CREDENTIALS: Credentials = Credentials::Person;

    type Output = Filed;
}

impl ProposePlan {
    pub(super) async fn admit(cx: &mut Context) -> Result<()> {
        super::admit(cx).await?.then_some(()).ok_or_else(|| Error::forbidden(phrase!(setup_needs_person)))
    }
}

impl Propose for ProposePlan {
    async fn plan(self, cx: &mut Context) -> Result<Plan> {
        Self::admit(cx).await?;
        let summary = note("summary", Some(&self.summary))?
            .ok_or_else(|| Error::invalid("summary", phrase!(error_plan_summary)))?;
        let too_large = || Error::invalid("calls", phrase!(error_plan_size, limit = MAX_CALLS));
        if self.calls.len() > MAX_CALLS {
            return Err(too_large());
        }
        let mut notes =
            PlanNotes { job: cx.errand.as_ref().and_then(|errand| errand.job.clone()), ..PlanNotes::default() };
        let (mut numbers, mut inputs, mut replays) = (Vec::new(), Vec::<(String, Value)>::new(), false);
        for (call, number) in self.calls.into_iter().zip(1..) {
            match steps::check_input(cx, call).await.map_err(|error| in_step(number, error))? {
                (op, _) if op == ReplayPolicy::NAME => replays = true,
                (_, input) if input.get("base").is_some() && inputs.iter().any(|(op, _)| op.starts_with("policy.")) => {
                    return Err(in_step(number, Error::invalid("calls", phrase!(error_plan_policy_first))));
                }
                checked => (numbers.push(number), inputs.push(checked)).0,
            }
        }
        if inputs.is_empty() {
            return Err(Error::invalid("calls", phrase!(error_plan_empty)));
        }
        let setup = Setup::of(cx).await?;
        notes.replay = replays.then(|| json!({ "first": new_shadow_rules(&inputs, &setup.ruling.policy.rules) }));

        cx.reason = Some(summary.clone());
        let mut calls = Vec::new();
        for (proposed, number) in Proposal::in_order(cx, inputs).await?.into_iter().zip(numbers) {
            let call = proposed.map_err(|error| in_step(number, error))?;
            notes.remarks.extend(steps::check_change(cx, &call).await.map_err(|error| in_step(number, error))?);
            calls.push(call);
        }
        let deltas: Vec<_> = calls.iter().map(|call| &call.delta).collect();
        if serde_json::to_vec(&deltas)?.len() > MAX_SHOWN_BYTES {
            return Err(too_large());
        }
        Ok(Plan { summary, calls, notes, aside: None })
    }
}

/// A replay is of these, so that it cannot show anything but what the plan saves.
fn new_shadow_rules(inputs: &[(String, Value)], known: &[Rule]) -> Vec<Rule> {
    let saved = inputs.iter().flat_map(|(op, input)| match (op.as_str(), input.get("rule"), input.get("rules")) {
        (SaveRule::NAME, Some(rule), _) => std::slice::from_ref(rule),
        (SetPolicy::NAME, _, Some(Value::Array(rules))) => rules,
        _ => &[],
    });
    saved.flat_map(Rule::deserialize).filter(|rule| rule.mode == Mode::Shadow && !known.contains(rule)).collect()
}

fn in_step(number: usize, error: Error) -> Error {
    match error.kind {
        ErrorKind::Internal => error,
        kind => Error::new(kind, phrase!(error_in_step, number = number, problem = error.phrase)),
    }
}
