//! A plugin's functions by group, each with the switch that decides it.

use std::collections::BTreeMap;

use countersign_domain::policy::{Basis, Effect, Group};
use countersign_domain::review::{MayDo, ShownFunction};
use leptos::prelude::*;
use strum::VariantArray;

use super::{Badge, EffectBadge, Field, Reason, Sometimes, Tone, tone_of, typed};
use crate::web::say;

const FILTER: &str = "_filter";
/// With more functions than this, the groups start closed and there is a field to search them.
const AT_A_GLANCE: usize = 20;
const MAX_ROWS: usize = 50;

/// Its fields are `policy.FUNCTION` and `policy.GROUP`.
#[component]
pub fn Switches<'a>(may_do: &'a MayDo) -> AnyView {
    let MayDo { functions, granted, groups, unlisted, .. } = may_do;
    let is_long = functions.len() + granted.len() > AT_A_GLANCE;
    let filter = typed(FILTER).unwrap_or_default().trim().to_lowercase();
    let group = |group: &Group| {
        let members: Vec<_> = functions.iter().filter(|function| function.group == *group).collect();
        let (chosen, label) = (groups.get(group).copied(), say(&group.label()));
        let mut defaults =
            members.iter().filter(|function| !function.traits.requires_approval).map(|function| function.default);
        let first = defaults.next().filter(|_| members.len() > 1 && unlisted.is_empty());
        let switch = first.map(|first| {
            let shared = defaults.all(|other| other == first).then_some(first);
            switch(&group.to_string(), t!(switch_whole_group, group = &label), shared, chosen)
        });
        section(&group.to_string(), label, switch, rows(&members, chosen, is_long, &filter))
    };
    let foreign = rows(&granted.iter().collect::<Vec<_>>(), None, is_long, &filter);
    view! {
        {is_long.then(|| view! { <Field name=FILTER label=t!(find_a_function) kind="search" optional=true /> })}
        {Group::VARIANTS.iter().map(group).collect_view()}
        {section("granted", t!(granted_functions), None, foreign)}
    }
    .into_any()
}

fn section(id: &str, title: String, switch: Option<AnyView>, rows: Option<AnyView>) -> Option<AnyView> {
    let (id, rows) = (format!("group-{id}"), rows?);
    Some(view! { <section class="group" id=id><header><h3>{title}</h3>{switch}</header>{rows}</section> }.into_any())
}

fn rows(members: &[&ShownFunction], of_group: Option<Effect>, is_long: bool, filter: &str) -> Option<AnyView> {
    members.first()?;
    let is_found = |function: &&ShownFunction| {
        filter.is_empty()
            || [&function.name, &function.description].iter().any(|text| text.to_lowercase().contains(filter))
    };
    let (mut shown, mut unshown): (Vec<_>, Vec<_>) = members.iter().copied().partition(is_found);
    shown.sort_by_key(|function| !(function.was_reset || function.is_new));
    let more = shown.len().saturating_sub(MAX_ROWS);
    unshown.extend(shown.drain(shown.len() - more..));
    let kept = unshown.iter().filter_map(|function| {
        let (name, effect) = (format!("policy.{}", function.name), function.switch?.to_string());
        Some(view! { <input type="hidden" name=name value=effect /> })
    });
    let list = view! {
        <ul>{shown.iter().map(|function| row(function, of_group)).collect_view()}</ul>
        {(more > 0).then(|| view! { <p class="muted">{t!(more_functions, count = more)}</p> })}
        {kept.collect_view()}
    };
    if !is_long {
        return Some(list.into_any());
    }
    let mut counts = BTreeMap::<Effect, usize>::new();
    members.iter().for_each(|function| *counts.entry(function.decision.effect).or_default() += 1);
    let count = |(effect, count): (Effect, usize)| view! { <Badge tone=tone_of(effect) text=format!("{count} {}", say(&effect.label())) /> };
    let (is_open, total) = (!filter.is_empty(), t!(count_of_functions, count = members.len()));
    // A redraw leaves `open` alone, so a search gets an element of its own.
    let id = format!("{}-{}", if is_open { "found" } else { "all" }, members.first()?.name);
    let summary = view! { <summary>{total} " " {counts.into_iter().map(count).collect_view()}</summary> };
    Some(view! { <details id=id open=is_open>{summary}{list}</details> }.into_any())
}

fn row(function: &ShownFunction, of_group: Option<Effect>) -> AnyView {
    let ShownFunction { name, description, decision, exceptions, question, .. } = function.clone();
    let inherited = function.switch.map_or(decision.effect, |_| of_group.unwrap_or(function.default));
    let control = match function.traits.requires_approval {
        true if decision.effect == Effect::Ask => {
            view! { <Badge tone=Tone::Caution text=t!(ask_set_by_plugin) /> }.into_any()
        }
        true => view! { <EffectBadge effect=decision.effect /> }.into_any(),
        false => switch(&name, name.clone(), Some(inherited), function.switch),
    };
    let reason = match decision.basis {
        Basis::RequiresApproval => None,
        // The rule that a switch makes does not exist yet.
        _ if function.switch.or(of_group).is_some() => Some(say(&decision.reason).into_any()),
        _ => Some(view! { <Reason decision /> }.into_any()),
    };
    let id = format!("function-{name}");
    view! {
        <li id=id>
            <div class="grow">
                <p>
                    <span class="title">{name}</span> " "
                    {function.is_new.then(|| view! { <Badge tone=Tone::Neutral text=t!(function_new) /> })}
                    {function.was_reset.then(|| view! { <Badge tone=Tone::Caution text=t!(function_reset) /> })}
                </p>
                <p class="muted clamped">{description}</p>
                {question.map(|question| view! { <p class="muted">{t!(judge_question, question = question)}</p> })}
                <Sometimes exceptions />
            </div>
            <div class="verdict">{control}<p class="muted">{reason}</p></div>
        </li>
    }
    .into_any()
}

/// The position that holds anyway posts nothing, so that only a moved switch becomes a rule.
fn switch(key: &str, label: String, inherited: Option<Effect>, moved: Option<Effect>) -> AnyView {
    let name = format!("policy.{key}");
    let position = |effect: Effect| {
        let value = if inherited == Some(effect) && moved != inherited { String::new() } else { effect.to_string() };
        view! {
            <label data-tone=tone_of(effect).to_string()>
                <input type="radio" name=name.clone() value=value checked={moved.or(inherited) == Some(effect)} data-drawn="" />
                {say(&effect.label())}
            </label>
        }
    };
    view! {
        <div class="switch" role="radiogroup" aria-label=label>
            {position(Effect::Allow)}
            {position(Effect::Ask)}
            <label title=t!(judge_unavailable)><input type="radio" name=name.clone() disabled />{t!(judge)}</label>
            {position(Effect::Refuse)}
        </div>
    }
    .into_any()
}
