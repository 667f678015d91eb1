//! Writing a rule, and what to do with one that exists.

use countersign_domain::base::{Error, Result};
use countersign_domain::governance::{
    CheckRule, Checked, MoveRule, RemoveRule, ReplayPolicy, SaveRule, SetMode, ShowPolicy,
};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::policy::{Comparison, Effect, Mode, Origin, Rule, Selectors};
use leptos::prelude::*;
use strum::VariantArray;

use super::policy::path_for;
use crate::components::{Badge, Choice, Choices, Field, Form, PageHeader, Panel, ReplayReport, TextArea, Tone, Why};
use crate::web::{Page, Scene, Section, paths, say, scene};

const FORM: &str = "rule";
const EXAMPLE: &str = "domains(args).exists(domain, domain != 'example.com')";

pub async fn new(visit: Scene) -> Result<Page> {
    visit.read(ShowPolicy::default()).await?;
    Ok(Page::new(phrase!(add_rule), Section::Policy, move || {
        let blank = Rule { mode: Mode::Shadow, ..Rule::new(Selectors::from_iter([]), Effect::Refuse, String::new()) };
        view! { <PageHeader title=t!(add_rule) lead=t!(add_rule_lead) /> {editor(blank, Vec::new(), paths::POLICY.to_owned())} }
    }))
}

pub async fn page(visit: Scene) -> Result<Page> {
    let (shown, number) = (visit.read(ShowPolicy::default()).await?, visit.name.parse::<usize>().unwrap_or_default());
    let rule = number.checked_sub(1).and_then(|position| shown.policy.rules.get(position)).cloned();
    let rule = rule.ok_or_else(|| Error::not_found(phrase!(error_no_rule, number = number)))?;
    let is_shadow = rule.mode == Mode::Shadow;
    // A week of calls is too much to go through again for every push and every keystroke.
    let replay = match is_shadow && !visit.is_refresh {
        true => Some(visit.read(ReplayPolicy { turn_on: Some(number), ..ReplayPolicy::default() }).await?),
        false => None,
    };
    // The version that the person first saw, so that a form cannot come to mean another rule.
    let posted = visit.rejected.as_ref().map(|one| &one.typed).or(visit.answered.as_ref().map(|one| &one.typed));
    let base = posted.and_then(|typed| typed.get("base").cloned()).unwrap_or_else(|| shown.version.to_string());
    Ok(Page::new(phrase!(rule_number, number = number), Section::Policy, move || {
        let this = vec![("number", number.to_string()), ("base", base)];
        let (moved, removed) = (this.clone(), this.clone());
        let (mode, label) = if is_shadow { (Mode::On, t!(turn_rule_on)) } else { (Mode::Shadow, t!(turn_rule_off)) };
        let fixed = [this.clone(), vec![("mode", mode.to_string())]].concat();
        view! {
            <PageHeader title=t!(rule_number, number = number) lead=rule.reason.clone() />
            <div class="stack" id="rule-page" data-keep=true>
                <Panel id="mode" title=if is_shadow { t!(replay_title) } else { t!(rule_is_on) }>
                    {is_shadow.then(|| view! {
                        <div class="stack" id="replay" data-once=true>{replay.map(|replay| view! { <ReplayReport replay /> })}</div>
                    })}
                    <Form op=SetMode::NAME id="set-mode" fixed next=path_for(number) class="inline">
                        <Why />
                        <button class=if is_shadow { "button primary" } else { "button" }>{label}</button>
                    </Form>
                </Panel>
                {editor(rule, this, path_for(number))}
                <Panel id="place" title=t!(rule_place)>
                    <Form op=MoveRule::NAME id="move-rule" fixed=moved next=paths::POLICY class="inline">
                        <Field name="to" label=t!(field_new_number) kind="number" value=number.to_string() />
                        <Why />
                        <button class="button">{t!(move_rule)}</button>
                    </Form>
                    <Form op=RemoveRule::NAME id="remove-rule" fixed=removed next=path_for(number - 1) class="inline">
                        <Why />
                        <button class="button danger">{t!(remove_rule)}</button>
                    </Form>
                </Panel>
            </div>
        }
    }))
}

fn editor(rule: Rule, mut fixed: Vec<(&'static str, String)>, next: String) -> AnyView {
    // Rewording a switch or a preset leaves it one.
    fixed.extend(rule.switch.then(|| ("rule.switch", true.to_string())));
    fixed.extend(rule.preset.map(|preset| ("rule.preset", preset.to_string())));
    let effects = Effect::VARIANTS.iter().map(|effect| Choice {
        value: effect.to_string(),
        label: say(&effect.label()),
        hint: None,
    });
    let modes = vec![
        Choice { value: Mode::Shadow.to_string(), label: t!(mode_shadow), hint: Some(t!(mode_shadow_hint)) },
        Choice { value: Mode::On.to_string(), label: t!(mode_on), hint: None },
    ];
    let names = |origins: &[Origin]| origins.iter().map(Origin::to_string).collect::<Vec<_>>().join(", ");
    let is_narrowed = rule.caller.is_some() || rule.after.is_some() || !rule.origin.is_empty();
    let checked = scene().answer::<Checked>(FORM);
    let (is_checked, loosens) =
        (checked.is_some(), checked.as_ref().is_some_and(|one| one.comparison == Comparison::Looser));
    let checked = checked.map(|Checked { comparison, functions }| {
        let tone = if comparison == Comparison::Looser { Tone::Caution } else { Tone::Good };
        let some = functions.iter().take(8).cloned().collect::<Vec<_>>().join(", ");
        view! {
            <p>
                <Badge tone text=say(&comparison.label()) /> " "
                {t!(rule_covers, count = functions.len(), functions = if functions.len() > 8 { some + ", …" } else { some })}
            </p>
        }
    });
    view! {
        <div class="panel">
            <Form op=SaveRule::NAME id=FORM fixed next>
                <Field name="rule.functions" label=t!(tab_functions) hint=t!(functions_hint) value=rule.functions.to_string() />
                <TextArea name="rule.condition" label=t!(field_condition) hint=t!(for_example, example = EXAMPLE) value=rule.condition.unwrap_or_default() />
                <details class="more" open=is_narrowed>
                    <summary>{t!(rule_more)}</summary>
                    <div class="stack">
                        <Field name="rule.caller" label=t!(field_caller) hint=t!(caller_hint) value=rule.caller.unwrap_or_default() optional=true />
                        <Field name="rule.origin" label=t!(field_origin) hint=names(Origin::VARIANTS) value=names(&rule.origin) optional=true />
                        <Field name="rule.after" label=t!(field_called_before) hint=t!(for_example, example = "private_data") value=rule.after.map(|after| after.to_string()).unwrap_or_default() optional=true />
                    </div>
                </details>
                <Choices name="rule.effect" label=t!(field_decision) choices=effects.collect() chosen=rule.effect.to_string() />
                <Field name="rule.reason" label=t!(field_rule_reason) value=rule.reason />
                <Choices name="rule.mode" label=t!(field_mode) choices=modes chosen=rule.mode.to_string() />
                <div id="checked" class="answer" role="status" data-keep=is_checked>{checked}</div>
                <Why wanted=loosens />
                <div class="actions">
                    <button class="button primary">{t!(save_rule)}</button>
                    <button class="button" name="_check" value=CheckRule::NAME formnovalidate>{t!(check_rule)}</button>
                </div>
            </Form>
        </div>
    }
    .into_any()
}
