//! Decisions, and the calls that they are about.

use countersign_domain::base::visible;
use countersign_domain::mcp::Object;
use countersign_domain::policy::{Basis, Decision, Effect, Exceptions};
use leptos::prelude::*;
use serde_json::Value;

use super::{Badge, Tone};
use crate::web::{paths, say};

const SHORT_BYTES: usize = 100;

pub fn tone_of(effect: Effect) -> Tone {
    match effect {
        Effect::Allow => Tone::Good,
        Effect::Ask => Tone::Caution,
        Effect::Refuse => Tone::Bad,
    }
}

#[component]
pub fn Sometimes(exceptions: Exceptions, #[prop(optional)] is_current: bool) -> impl IntoView {
    let line = |decision: Decision| {
        view! { <p class="muted">{t!(sometimes)} " " <EffectBadge effect=decision.effect /> " " <Reason decision is_current /></p> }
    };
    let more = (exceptions.more > 0).then(|| view! { <p class="muted">{t!(and_more, count = exceptions.more)}</p> });
    view! { {exceptions.loosest.into_iter().map(line).collect_view()} {more} }
}

#[component]
pub fn EffectBadge(effect: Effect) -> impl IntoView {
    view! { <Badge tone=tone_of(effect) text=say(&effect.label()) /> }
}

/// Why, with a link to the rule if that is one of the policy in force.
#[component]
pub fn Reason(decision: Decision, #[prop(optional)] is_current: bool) -> impl IntoView {
    let rule = match decision.basis {
        Basis::Rule(number) if is_current => {
            let href = paths::named(paths::RULE, &number.to_string());
            view! { <a href=href>{t!(rule_number, number = number)}</a> ": " }.into_any()
        }
        Basis::Rule(number) => format!("{}: ", t!(rule_number, number = number)).into_any(),
        _ => ().into_any(),
    };
    view! { {rule} {say(&decision.reason)} }
}

/// Each argument by its name, whole, and with nothing in it that could hide or reorder text.
#[component]
pub fn Arguments(arguments: Object) -> impl IntoView {
    match arguments.is_empty() {
        true => view! { <p class="muted">{t!(no_arguments)}</p> }.into_any(),
        false => view! { <div class="arguments" tabindex="0">{value(&arguments.into())}</div> }.into_any(),
    }
}

fn value(shown: &Value) -> AnyView {
    match shown {
        Value::Object(fields) if !fields.is_empty() => {
            let field = |(name, field): (&String, &Value)| view! { <dt>{visible(name)}</dt> <dd>{value(field)}</dd> };
            // A long text must not push the recipient out of sight.
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_cached_key(|(_, field)| field.to_string().len().max(SHORT_BYTES));
            view! { <dl>{fields.into_iter().map(field).collect_view()}</dl> }.into_any()
        }
        Value::Array(items) if !items.is_empty() => {
            view! { <ul>{items.iter().map(|item| view! { <li>{value(item)}</li> }).collect_view()}</ul> }.into_any()
        }
        Value::String(text) if !text.is_empty() => visible(text).into_any(),
        other => view! { <code>{other.to_string()}</code> }.into_any(),
    }
}
