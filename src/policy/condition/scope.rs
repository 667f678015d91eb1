//! What a condition sees.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use cel_interpreter::{Context, Deadline, Interrupt, Value};
use serde_json::{Map, Value as Json};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Condition, ENV, Shape, helpers};
use crate::policy::{Call, CallerKind, FunctionType, Origin, Traits, plugin_and_tool};

/// For all the conditions of one decision together. Those that come later count as errors.
const TIME_LIMIT: Duration = Duration::from_millis(500);

pub(super) static ROOT: LazyLock<Context<'static, 'static>> = LazyLock::new(|| {
    let mut root = Context::with_env(Arc::clone(&ENV));
    helpers::add_to(&mut root);
    root
});

#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Variable {
    Args,
    Call,
    Caller,
    Origin,
    Job,
    Now,
}

/// One call's variables, each made when a condition first needs it, and the answers so far.
pub(in crate::policy) struct Scope<'a> {
    function: &'a str,
    traits: Traits,
    call: Call<'a>,
    variables: Option<Context<'static, 'static>>,
    made: Vec<Variable>,
    deadline: Option<Deadline>,
    answers: Vec<(&'a Condition, bool)>,
}

impl Variable {
    pub(super) fn shape(self, arguments: &Shape) -> Shape {
        const TEXT: Shape = Shape::TEXT;
        match self {
            Self::Args => arguments.clone(),
            Self::Call => Shape::record([
                ("function", TEXT),
                ("plugin", TEXT),
                ("type", Shape::one_of(FunctionType::VARIANTS)),
                ("sends_out", Shape::Bool),
                ("private_data", Shape::Bool),
                ("outside_input", Shape::Bool),
            ]),
            Self::Caller => Shape::record([
                ("kind", Shape::one_of(CallerKind::VARIANTS)),
                ("id", TEXT),
                ("name", TEXT),
                ("person", TEXT),
            ]),
            Self::Origin => Shape::one_of(Origin::VARIANTS),
            Self::Job => Shape::record([("id", TEXT), ("called", Shape::list(TEXT))]),
            Self::Now => Shape::Time,
        }
    }

    fn value(self, function: &str, traits: Traits, call: Call) -> Value {
        let record = |fields: Vec<(&str, Value)>| Value::from(fields.into_iter().collect::<HashMap<_, _>>());
        match self {
            Self::Args => object(call.arguments),
            Self::Call => record(vec![
                ("function", function.into()),
                ("plugin", plugin_and_tool(function).0.into()),
                ("type", traits.kind.to_string().into()),
                ("sends_out", traits.sends_out.into()),
                ("private_data", traits.private_data.into()),
                ("outside_input", traits.outside_input.into()),
            ]),
            Self::Caller => record(vec![
                ("kind", call.caller.kind.to_string().into()),
                ("id", call.caller.id.as_str().into()),
                ("name", call.caller.name.as_str().into()),
                ("person", call.caller.person.as_str().into()),
            ]),
            Self::Origin => call.origin.to_string().into(),
            Self::Job => {
                let called: Vec<&str> = call.history.keys().map(String::as_str).collect();
                record(vec![("id", call.job.into()), ("called", called.into())])
            }
            Self::Now => chrono::DateTime::from_timestamp_millis(call.at.0).unwrap_or_default().fixed_offset().into(),
        }
    }
}

impl<'a> Scope<'a> {
    pub(in crate::policy) fn new(function: &'a str, traits: Traits, call: Call<'a>) -> Self {
        Self { function, traits, call, variables: None, made: Vec::new(), deadline: None, answers: Vec::new() }
    }

    /// Gives the next decision the whole time limit, so that a slow shadow rule cannot use up that of the others.
    pub(in crate::policy) fn begin_decision(&mut self) {
        self.deadline = None;
    }

    /// `None` if it fails, or is neither true nor false.
    pub(in crate::policy) fn evaluate(&mut self, condition: &'a Condition) -> Option<bool> {
        if let Some((_, answer)) = self.answers.iter().find(|(known, _)| std::ptr::eq(*known, condition)) {
            return Some(*answer);
        }
        let variables = self.variables.get_or_insert_with(|| ROOT.new_inner_scope());
        let deadline = self.deadline.get_or_insert_with(|| Deadline::after(TIME_LIMIT));
        for variable in &condition.variables {
            if !self.made.contains(variable) {
                let value = variable.value(self.function, self.traits, self.call);
                variables.add_variable_from_value(<&str>::from(variable), value);
                self.made.push(*variable);
            }
        }
        if deadline.is_interrupted() {
            return None;
        }
        let mut bounded: Context = variables.new_inner_scope();
        bounded.set_interrupt(deadline);
        let Ok(Value::Bool(answer)) = Value::resolve(&condition.lenient, &bounded) else { return None };
        self.answers.push((condition, answer));
        Some(answer)
    }
}

fn object(fields: &Map<String, Json>) -> Value {
    fields.iter().map(|(name, field)| (name.as_str(), value(field))).collect::<HashMap<_, _>>().into()
}

/// The interpreter's own conversion makes whole numbers unsigned, which `args.count + 1` could not add.
fn value(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(answer) => (*answer).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64().into(), Value::from),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(value).collect::<Vec<_>>().into(),
        Json::Object(fields) => object(fields),
    }
}
