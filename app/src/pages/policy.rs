//! The rules in force, and the box to try a call.

use countersign_domain::base::Result;
use countersign_domain::governance::{AddPreset, SetFourEyes, ShowPolicy, Tried, TryCall};
use countersign_domain::ops::{List, Operation, Reviewers};
use countersign_domain::phrase;
use countersign_domain::policy::{Mode, Origin, Preset, Rule};
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{
    Badge, EffectBadge, Empty, Field, Form, Glyph, NextPage, PageHeader, Panel, Reason, Select, Tabs, TextArea, Tone,
    Why,
};
use crate::web::{Page, Scene, Section, paths, say, scene};

const CURSOR: &str = "after_rule";

/// The page of the list that has this rule.
pub(super) fn path_for(number: usize) -> String {
    match number.saturating_sub(1) / List::<Rule>::PAGE * List::<Rule>::PAGE {
        0 => paths::POLICY.to_owned(),
        before => paths::with_query(paths::POLICY, &[(CURSOR, &before.to_string())]),
    }
}

pub async fn page(visit: Scene) -> Result<Page> {
    let shown = visit.read(ShowPolicy::default()).await?;
    Ok(Page::new(phrase!(nav_policy), Section::Policy, move || {
        let (rules, duties) = (&shown.policy.rules, shown.policy.duties.clone());
        let unused = Preset::VARIANTS.iter().filter(|preset| rules.iter().all(|rule| rule.preset != Some(**preset)));
        let options: Vec<_> = unused.map(|preset| (preset.to_string(), say(&preset.label()))).collect();
        let presets = (!options.is_empty()).then(|| {
            view! {
                <Panel id="presets" title=t!(presets)>
                    <Form op=AddPreset::NAME id="add-preset">
                        <Select name="preset" label=t!(field_preset) options />
                        <Why />
                        <button class="button">{t!(add_preset)}</button>
                    </Form>
                </Panel>
            }
        });
        let list = match rules.is_empty() {
            true => view! {
                <Empty glyph=Glyph::Shield title=t!(policy_empty_title) text=t!(policy_empty_text)>
                    <a class="button" href=paths::named(paths::MANUAL_PAGE, "policy")>{t!(policy_learn)}</a>
                </Empty>
            }
            .into_any(),
            false => rule_list(rules, true),
        };
        view! {
            <PolicyHeader tab=paths::POLICY />
            {list}
            {presets}
            {super::duties::panel(duties, shown.version)}
            {(!visit.is_personal()).then(|| four_eyes(shown.reviewers))}
        }
    }))
}

pub async fn try_call(visit: Scene) -> Result<Page> {
    const FORM: &str = "try";
    visit.read(ShowPolicy::default()).await?;
    Ok(Page::new(phrase!(nav_policy), Section::Policy, move || {
        let options = Origin::VARIANTS.iter().map(|origin| (origin.to_string(), say(&origin.label()))).collect();
        let tried = visit.answer::<Tried>(FORM);
        let is_answered = tried.is_some();
        let answer = tried.map(|Tried { decision, shadow }| {
            view! {
                <p><EffectBadge effect=decision.effect /> " " <Reason decision is_current=true /></p>
                {shadow.map(|decision| view! {
                    <p class="muted">{t!(shadow_would)} " " <EffectBadge effect=decision.effect /> " " <Reason decision is_current=true /></p>
                })}
            }
        });
        view! {
            <PolicyHeader tab=paths::POLICY_TRY />
            <div class="panel">
                <Form op=TryCall::NAME id=FORM stays=true>
                    <p class="muted">{t!(try_lead)}</p>
                    <Field name="function" label=t!(field_function) hint=t!(for_example, example = "mail.send") />
                    <TextArea name="arguments" label=t!(field_arguments) hint=t!(for_example, example = r#"{"to": "a@example.com"}"#) />
                    <details class="more">
                        <summary>{t!(try_more)}</summary>
                        <div class="stack">
                            <Field name="caller" label=t!(field_caller) hint=t!(caller_hint) optional=true />
                            <Select name="origin" label=t!(field_origin) options chosen=Origin::ApiKey.to_string() />
                            <Field name="after" label=t!(field_called_before) optional=true />
                        </div>
                    </details>
                    <button class="button primary">{t!(try_it)}</button>
                </Form>
                <div id="tried" class="answer" role="status" data-keep=is_answered>{answer}</div>
            </div>
        }
    }))
}

#[component]
pub(super) fn PolicyHeader(tab: &'static str) -> impl IntoView {
    let tabs = [(t!(tab_rules), paths::POLICY), (t!(tab_try), paths::POLICY_TRY), (t!(history), paths::POLICY_HISTORY)];
    view! {
        <PageHeader title=t!(nav_policy) lead=t!(policy_lead)>
            <a class="button primary" href=paths::NEW_RULE>{t!(add_rule)}</a>
        </PageHeader>
        <Tabs label=t!(nav_policy) tabs=tabs.map(|(label, path)| (label, path.to_owned())).into() current=tab />
    }
}

/// The page of them that the address asks for.
pub(super) fn rule_list(rules: &[Rule], is_current: bool) -> AnyView {
    let page = List::part(rules.iter().zip(1..), scene().query.get(CURSOR).map(String::as_str));
    let page = page.map(|(rule, number)| (rule.clone(), number));
    let row = |(rule, number): (Rule, usize)| {
        view! {
            <li class="top">
                <span class="number">{number}</span>
                <div class="grow">
                    <a class="title" href=is_current.then(|| paths::named(paths::RULE, &number.to_string()))>{rule.reason.clone()}</a>
                    <p class="muted">{say(&rule.scope())}</p>
                    {rule.condition.map(|condition| view! { <code class="condition">{condition}</code> })}
                </div>
                <div class="verdict brief">
                    {(rule.mode == Mode::Shadow).then(|| view! { <Badge tone=Tone::Neutral text=t!(mode_shadow) /> " " })}
                    <EffectBadge effect=rule.effect />
                </div>
            </li>
        }
    };
    view! {
        <ol class="rows" id="rules">{page.items.into_iter().map(row).collect_view()}</ol>
        <NextPage cursor=page.next name=CURSOR />
    }
    .into_any()
}

fn four_eyes(Reviewers { four_eyes, .. }: Reviewers) -> AnyView {
    let (lead, label) = if four_eyes {
        (t!(four_eyes_on), t!(change_four_eyes_off))
    } else {
        (t!(four_eyes_off), t!(change_four_eyes_on))
    };
    view! {
        <Panel id="four-eyes" title=t!(four_eyes)>
            <p class="muted">{lead}</p>
            <Form op=SetFourEyes::NAME id="set-four-eyes" fixed=vec![("on", (!four_eyes).to_string())]>
                <Why wanted=four_eyes />
                <button class="button">{label}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
