//! The middle of a review, which the Configure tab shows too.

use countersign_domain::base::Phrase;
use countersign_domain::plugins::Imported;
use countersign_domain::policy::Mark;
use countersign_domain::review::{Combination, DutyPair, MayDo};
use leptos::prelude::*;

use super::switches::Switches;
use super::{Facts, FieldError, Hooks, Notice, Redraw, Tone};
use crate::web::say;

/// Belongs in a form that a [`Redraw`] button begins.
#[component]
pub fn WhatItMayDo(may_do: MayDo) -> impl IntoView {
    let switches = view! { <Switches may_do=&may_do /> };
    let MayDo { functions, granted, unlisted, suggested, hooks, imported, has_agents, combinations, duties, .. } =
        may_do;
    let is_empty = functions.is_empty() && granted.is_empty() && unlisted.is_empty() && hooks.is_empty();
    let duty = |DutyPair { mark, text, .. }| match mark {
        Mark::Flag => view! { <Notice tone=Tone::Caution text=say(&text) /> },
        Mark::Refuse => view! { <Notice tone=Tone::Bad text=t!(error_duty, pair = text) /> },
    };
    let combined = has_agents.then(|| {
        view! {
            <section class="stack" id="combinations">
                <h3>{t!(what_agents_combine)}</h3>
                {combinations.is_empty().then(|| view! { <p>{t!(no_combination)}</p> })}
                {combinations.into_iter().map(combination).collect_view()}
                <p class="muted">{t!(flags_lead)}</p>
            </section>
        }
    });
    view! {
        {switches}
        <FieldError name="policy" />
        {is_empty.then(|| view! { <p class="muted">{t!(no_functions)}</p> })}
        {unlisted.into_iter().map(|server| view! { <Notice tone=Tone::Neutral text=t!(server_unlisted, server = server) /> }).collect_view()}
        {suggested.into_iter().map(|rule| view! { <Notice tone=Tone::Neutral text=t!(suggested_once_listed, rule = rule) /> }).collect_view()}
        <Hooks hooks />
        {imported.map(brought_along)}
        {combined}
        {duties.into_iter().map(duty).collect_view()}
    }
    .into_any()
}

fn combination(Combination { agent, private_data, outside_input, senders }: Combination) -> AnyView {
    let senders = senders.iter().map(|sender| Phrase::verbatim(sender)).collect();
    let parts = [
        (t!(group_private_data), private_data),
        (t!(group_outside_input), outside_input),
        (t!(sends_unasked), senders),
    ];
    let (id, close) = (format!("flag-{agent}"), ("close", agent.clone()));
    let rows = parts.map(|(label, behind)| (label, say(&Phrase::first_few(behind)).into_any())).into();
    view! {
        <div class="flag" data-tone="caution" id=id>
            <p class="title">{t!(combination_flag, agent = &agent)}</p>
            <Facts rows />
            <Redraw with=close label=t!(switch_to_ask) />
        </div>
    }
    .into_any()
}

fn brought_along(Imported { hooks, commands }: Imported) -> AnyView {
    let hooks = hooks.into_iter().map(|hook| (hook.event, hook.command));
    let commands = (!commands.is_empty()).then(|| (t!(commands), commands.join(" ")));
    let rows = hooks.chain(commands).map(|(label, text)| (label, view! { <code>{text}</code> }.into_any())).collect();
    view! {
        <section class="stack" id="imported">
            <h3>{t!(grant_hooks)}</h3>
            <p class="muted">{t!(imported_lead)}</p>
            <Facts rows />
        </section>
    }
    .into_any()
}
