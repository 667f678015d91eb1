//! The setup assistant in the chat: the offer to turn it on, what its commands found, its plans and its form.

use countersign_domain::assistant::SETUP_ASSISTANT;
use countersign_domain::ops::{Filed, Operation};
use countersign_domain::plugins::{Grants, hub};
use countersign_domain::policy::Effect;
use countersign_domain::review::{GrantPlugin, InstallPlugin};
use countersign_domain::setup::{
    CheckCondition, Explanation, FindFunctions, FirstJobs, FoundFunctions, ProposePlan, ProposeRule, ShowOverview,
    Starter, Starters, WhyRefused,
};
use leptos::prelude::*;
use serde_json::{Value, from_value};

use crate::components::{ActionButton, Field, Form, Lines, Notice, Remark, Select, SetupOverview, Tone};
use crate::web::{paths, say};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SetupAssistant {
    #[default]
    Absent,
    Ungranted,
    On,
}

/// Turns it on in one step.
#[component]
pub(super) fn Offer(state: SetupAssistant) -> impl IntoView {
    let (op, named) = match state {
        SetupAssistant::On => return None,
        SetupAssistant::Absent => (InstallPlugin::NAME, ("source", format!("{}{SETUP_ASSISTANT}", hub::PREFIX))),
        SetupAssistant::Ungranted => (GrantPlugin::NAME, ("plugin", SETUP_ASSISTANT.to_owned())),
    };
    let fixed = vec![named, ("accept_reads", Grants::SETUP.to_owned())];
    Some(view! {
        <section class="card" id="setup-offer">
            <h3>{t!(setup_offer_title)}</h3>
            <p>{t!(setup_offer_text)}</p>
            <p class="muted">{t!(setup_offer_privacy)}</p>
            <ActionButton op id="turn-on-setup" label=t!(turn_on_setup) fixed />
        </section>
    })
}

pub(super) fn result(op: &str, result: Value, index: usize) -> serde_json::Result<AnyView> {
    match (op, result) {
        (ProposeRule::NAME, Value::String(sentence)) => Ok(rule_form(sentence, index)),
        (ProposeRule::NAME | ProposePlan::NAME, filed) => from_value(filed).map(plan),
        (ShowOverview::NAME, found) => {
            from_value(found).map(|overview| view! { <SetupOverview overview /> }.into_any())
        }
        (WhyRefused::NAME, found) => from_value(found).map(explanation),
        (FirstJobs::NAME, found) => from_value(found).map(starters),
        (FindFunctions::NAME, found) => from_value(found).map(functions),
        (CheckCondition::NAME, _) => Ok(view! { <Notice tone=Tone::Good text=t!(condition_is_valid) /> }.into_any()),
        _ => Ok(().into_any()),
    }
}

fn plan(Filed { page, steps, remarks, .. }: Filed) -> AnyView {
    view! {
        <article class="card" aria-label=t!(plan)>
            <h3>{t!(plan)}</h3>
            <ol class="listing">{steps.iter().map(|step| view! { <li>{say(step)}</li> }).collect_view()}</ol>
            {remarks.into_iter().map(|remark| view! { <Remark remark /> }).collect_view()}
            <p class="muted">{t!(plan_needs_approval)}</p>
            <div class="actions"><a class="button primary" href=page>{t!(review_plan)}</a></div>
        </article>
    }
    .into_any()
}

fn rule_form(sentence: String, index: usize) -> AnyView {
    let options =
        [Effect::Refuse, Effect::Ask, Effect::Allow].map(|effect| (effect.to_string(), say(&effect.label()))).into();
    view! {
        <div class="card">
            <Form op=ProposeRule::NAME id=format!("rule-{index}") next=paths::named_by(paths::CHANGE, "change")>
                <Field name="sentence" label=t!(field_sentence) value=sentence />
                <Field name="functions" label=t!(tab_functions) hint=t!(for_example, example = "mail.send, git.*, destructive") />
                <Select name="effect" label=t!(field_decision) options />
                <Field name="condition" label=t!(field_condition) hint=t!(for_example, example = "domains(args).exists(d, d != 'example.com')") optional=true />
                <button class="button primary">{t!(draft_rule)}</button>
            </Form>
        </div>
    }
    .into_any()
}

fn explanation(Explanation { title, page, steps, failure, .. }: Explanation) -> AnyView {
    let is_fine = steps.is_empty() && failure.is_none();
    view! {
        <a class="title" href=page>{title.as_ref().map(say)}</a>
        {is_fine.then(|| view! { <p>{t!(why_nothing)}</p> })}
        <Lines lines=steps />
        {failure.map(|failure| view! { <Notice tone=Tone::Bad text=say(&failure) /> })}
    }
    .into_any()
}

fn starters(Starters { ready, later }: Starters) -> AnyView {
    let row = |Starter { agent, description, page, needs }| {
        let ready = needs.is_empty().then(|| view! { <p>{t!(starter_ready)}</p> });
        view! { <li><div class="grow"><a class="title" href=page>{agent}</a><p class="muted">{description}</p>{ready}<Lines lines=needs /></div></li> }
    };
    view! { <ul class="rows">{ready.into_iter().chain(later).map(row).collect_view()}</ul> }.into_any()
}

fn functions(FoundFunctions { functions, others }: FoundFunctions) -> AnyView {
    let rows = functions.into_iter().map(|one| {
        view! { <li><div class="grow"><p><span class="title">{one.name}</span> " " <span class="muted">{say(&one.does)}</span></p><p class="muted">{one.arguments.join(" · ")}</p></div></li> }
    });
    match (rows.len(), others.is_empty()) {
        (0, true) => view! { <p>{t!(error_rule_covers_nothing)}</p> }.into_any(),
        (0, false) => view! { <p class="muted">{others.join(", ")}</p> }.into_any(),
        _ => view! { <ul class="rows">{rows.collect_view()}</ul> }.into_any(),
    }
}
