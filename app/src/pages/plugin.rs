//! A plugin's functions, and its log.

use countersign_domain::base::{Phrase, Result};
use countersign_domain::findings::{Finding, FindingKind, ListFindings};
use countersign_domain::governance::LabelFunction;
use countersign_domain::ops::Operation;
use countersign_domain::plugins::{AcceptDefinitions, FunctionView, ListFunctions, PluginLogs, PluginView, ShowPlugin};
use countersign_domain::policy::{FunctionType, Group};
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{
    AskAbout, Changes, Check, EffectBadge, Findings, Form, Hooks, Log, Monogram, Notice, Panel, Reason, Select,
    Sometimes, Tabs, Tone, Why,
};
use crate::web::{Page, Scene, Section, paths, say, scene};

/// What the top of each of a plugin's tabs needs.
pub(super) async fn load(visit: &Scene) -> Result<(PluginView, Vec<Finding>)> {
    let findings = visit.read(ListFindings { plugin: Some(visit.name.clone()), ..ListFindings::default() }).await;
    Ok((
        visit.read(ShowPlugin { plugin: visit.name.clone() }).await?,
        findings.map(|list| list.items).unwrap_or_default(),
    ))
}

pub async fn page(visit: Scene) -> Result<Page> {
    let (plugin, mut findings) = load(&visit).await?;
    findings.retain(|finding| !matches!(finding.kind, FindingKind::ChangedDefinition));
    let functions = visit.read(ListFunctions { plugin: visit.name.clone() }).await?.items;
    Ok(Page::new(Phrase::verbatim(&plugin.summary.name), Section::Plugins, move || {
        let group = |group: &Group| {
            let rows: Vec<_> = functions.iter().filter(|function| function.group == *group).map(row).collect();
            (!rows.is_empty()).then(|| {
                view! { <section class="stack" id=group.to_string()><h2>{say(&group.label())}</h2><ul class="rows">{rows}</ul></section> }
            })
        };
        view! {
            <PluginHeader plugin=plugin.clone() findings tab=paths::PLUGIN />
            {(!plugin.changes.is_empty()).then(|| differences(&plugin))}
            {(!plugin.unlisted.is_empty()).then(|| view! { <Notice tone=Tone::Neutral text=t!(plugin_unlisted) /> })}
            {Group::VARIANTS.iter().map(group).collect_view()}
            <Hooks hooks=plugin.hooks />
        }
    }))
}

pub async fn log(visit: Scene) -> Result<Page> {
    let (plugin, findings) = load(&visit).await?;
    let lines = visit.read(PluginLogs { plugin: visit.name.clone() }).await?.items;
    Ok(Page::new(Phrase::verbatim(&plugin.summary.name), Section::Plugins, move || {
        view! { <PluginHeader plugin findings tab=paths::PLUGIN_LOG /> <div class="panel"><Log lines /></div> }
    }))
}

#[component]
pub(super) fn PluginHeader(plugin: PluginView, findings: Vec<Finding>, tab: &'static str) -> impl IntoView {
    let PluginView { summary, has_local_server, .. } = plugin;
    let tabs = [
        (t!(tab_functions), paths::PLUGIN),
        (t!(tab_configure), paths::PLUGIN_CONFIGURE),
        (t!(log), paths::PLUGIN_LOG),
    ];
    let tabs = tabs.into_iter().filter(|(_, path)| has_local_server || *path != paths::PLUGIN_LOG);
    let tabs = tabs.map(|(label, pattern)| (label, paths::named(pattern, &summary.name))).collect();
    view! {
        <header class="page-header">
            <div class="identity">
                <Monogram recipe=summary.name.clone() />
                <div>
                    <h1>{summary.name.clone()}</h1>
                    <p class="muted">{summary.description}</p>
                    <p class="muted">{summary.version} " · " {summary.source}</p>
                </div>
            </div>
            <AskAbout about=format!("plugin:{}", summary.name) />
        </header>
        <Tabs label=summary.name.clone() tabs current=paths::named(tab, &summary.name) />
        {summary.problem.map(|cause| view! { <Notice tone=Tone::Bad text=t!(problem_plugin_start, cause = cause) /> })}
        <Findings findings />
    }
    .into_any()
}

fn differences(plugin: &PluginView) -> AnyView {
    let fixed = vec![("plugin", plugin.summary.name.clone()), ("digest", plugin.changes_digest.clone())];
    let (changes, id) = (plugin.changes.clone(), format!("accept-{}", plugin.changes_digest));
    view! {
        <Panel id="changes" title=t!(definitions_changed)>
            <p class="muted">{t!(definitions_changed_lead)}</p>
            <Changes changes />
            <Form op=AcceptDefinitions::NAME id fixed class="inline">
                <Why wanted=true />
                <button class="button primary">{t!(accept_definitions)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}

fn row(function: &FunctionView) -> AnyView {
    let visit = scene();
    let is_open = visit.query.get("label") == Some(&function.name);
    let href = format!("{}#{}", paths::with_query(&visit.path, &[("label", &function.name)]), function.tool);
    view! {
        <li class="top" id=function.tool.clone()>
            <div class="grow">
                <p class="title">{function.name.clone()}</p>
                <p class="muted clamped">{function.description.clone()}</p>
                <p class="muted">
                    {say(&function.traits.label())} " · "
                    <a href=href aria-label=t!(label_of, function = &function.name)>{t!(label_it)}</a>
                </p>
                <Sometimes exceptions=function.exceptions.clone() is_current=true />
                {is_open.then(|| label_form(function))}
            </div>
            {function.decision.clone().map(|decision| view! {
                <div class="verdict">
                    <EffectBadge effect=decision.effect />
                    <p class="muted"><Reason decision is_current=true /></p>
                </div>
            })}
        </li>
    }
    .into_any()
}

fn label_form(function: &FunctionView) -> AnyView {
    let (traits, fixed) = (function.traits, || vec![("function", function.name.clone())]);
    let options =
        FunctionType::VARIANTS.iter().map(|kind| (kind.to_string(), say(&Group::from(*kind).label()))).collect();
    let (labelled, reset, next) = (fixed(), fixed(), scene().path.clone());
    let check = move |group: Group| view! { <Check name=format!("label.{group}") label=say(&group.label()) checked=traits.is_in(group) /> };
    view! {
        <Form op=LabelFunction::NAME id="label" fixed=labelled next=next.clone()>
            <Select name="label.type" label=t!(field_type) options chosen=traits.kind.to_string() />
            <div>{[Group::SendsOut, Group::PrivateData, Group::OutsideInput].map(check).collect_view()}</div>
            <Why />
            <button class="button primary">{t!(save)}</button>
        </Form>
        <Form op=LabelFunction::NAME id="unlabel" fixed=reset next class="inline">
            <Why />
            <button class="button">{t!(label_reset)}</button>
        </Form>
    }
    .into_any()
}
