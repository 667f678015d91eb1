//! The installed agents, and starting one.

use countersign_domain::base::{Error, Phrase, Result};
use countersign_domain::jobs::ListJobs;
use countersign_domain::notify::EventSource;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::Risk;
use countersign_domain::runs::{AgentView, ListAgents, RunAgent, TriggerView};
use countersign_domain::triggers::{AddEventSource, ListEventSources, RemoveEventSource};
use leptos::prelude::*;

use super::jobs::rows;
use crate::components::{
    ActionButton, Ago, Badge, Empty, Facts, Field, Form, Glyph, Monogram, NextPage, PageHeader, Panel, TextArea, Tone,
};
use crate::web::{Page, Scene, Section, paths, say};

const RECENT_JOBS: usize = 10;

pub async fn page(visit: Scene) -> Result<Page> {
    let agents = visit.read_query::<ListAgents>(&["cursor"]).await?;
    let sources = visit
        .read(ListEventSources {})
        .await
        .ok()
        .filter(|sources| !(sources.items.is_empty() && agents.items.is_empty()));
    Ok(Page::new(phrase!(agents), Section::Agents, move || {
        let list = match agents.items.is_empty() {
            true => view! {
                <Empty glyph=Glyph::Spark title=t!(agents_empty_title) text=t!(agents_empty_text)>
                    <a class="button primary" href=paths::HUB>{t!(add_plugin)}</a>
                </Empty>
            }
            .into_any(),
            false => view! { <ul class="rows" id="agents">{agents.items.into_iter().map(row).collect_view()}</ul> }
                .into_any(),
        };
        view! {
            <PageHeader title=t!(agents) lead=t!(agents_lead) />
            {list}
            <NextPage cursor=agents.next />
            {sources.map(|sources| event_sources(sources.items))}
        }
    }))
}

pub async fn one(visit: Scene) -> Result<Page> {
    let agent = visit.read(ListAgents { agent: Some(visit.name.clone()), cursor: None }).await?.items.pop();
    let agent = agent.ok_or_else(|| Error::not_found(phrase!(error_no_page)))?;
    let mut jobs = visit.read(ListJobs { subject: Some(agent.name.clone()), cursor: None }).await?.items;
    jobs.truncate(RECENT_JOBS);
    Ok(Page::new(Phrase::verbatim(&agent.name), Section::Agents, move || {
        let AgentView { name, plugin, description, agents, model, owner, triggers, .. } = agent;
        let href = paths::named(paths::PLUGIN_CONFIGURE, &plugin);
        let facts = [
            (t!(field_plugin), Some(view! { <a href=href>{plugin}</a> }.into_any())),
            (t!(agents), (!agents.is_empty()).then(|| agents.join(" → ").into_any())),
            (t!(field_alias), model.map(IntoAny::into_any)),
            (t!(field_owner), owner.map(IntoAny::into_any)),
            (
                t!(also_started_by),
                (!triggers.is_empty()).then(|| triggers.into_iter().map(trigger).collect_view().into_any()),
            ),
        ];
        let fixed = vec![("agent", name.clone())];
        view! {
            <PageHeader title=name lead=description />
            <div class="panel">
                <Form op=RunAgent::NAME id="run" fixed next=paths::named_by(paths::JOB, "job") class="stack task">
                    <TextArea name="text" label=t!(field_task) hint=t!(task_hint) />
                    <button class="button primary">{t!(start_job)}</button>
                </Form>
            </div>
            <div class="panel"><Facts rows=facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect() /></div>
            {(!jobs.is_empty()).then(|| view! { <section class="stack"><h2>{t!(nav_jobs)}</h2>{rows(jobs)}</section> })}
        }
    }))
}

fn row(AgentView { name, plugin, description, agents, risk, .. }: AgentView) -> AnyView {
    let href = paths::named(paths::AGENT, &name);
    view! {
        <li>
            <Monogram recipe=plugin />
            <div class="grow">
                <a class="title" href=href>{name}</a>
                <p class="muted clamped">{description}</p>
            </div>
            {(!agents.is_empty()).then(|| view! { <Badge tone=Tone::Neutral text=t!(flow) /> })}
            {(risk == Some(Risk::High)).then(|| view! { <Badge tone=Tone::Caution text=t!(high_risk) /> })}
        </li>
    }
    .into_any()
}

fn trigger(TriggerView { cause, next }: TriggerView) -> AnyView {
    view! { <p>{say(&cause)} {next.map(|time| view! { " · " <Ago time /> })}</p> }.into_any()
}

fn event_sources(sources: Vec<EventSource>) -> AnyView {
    let row = |EventSource { name, events, url }: EventSource| {
        let (id, fixed) = (format!("remove-source-{name}"), vec![("name", name.clone())]);
        view! {
            <li>
                <div class="grow">
                    <p><span class="title">{name}</span> " " <span class="muted">{events.join(", ")}</span></p>
                    <code class="condition copy">{url}</code>
                </div>
                <ActionButton op=RemoveEventSource::NAME id label=t!(remove_entry) fixed />
            </li>
        }
    };
    view! {
        <Panel id="event-sources" title=t!(event_sources)>
            <p class="muted">{t!(event_sources_lead)}</p>
            <ul class="rows">{sources.into_iter().map(row).collect_view()}</ul>
            <Form op=AddEventSource::NAME id="add-source" reveals="secret" class="inline">
                <Field name="name" label=t!(field_name) />
                <Field name="events" label=t!(field_only_events) optional=true />
                <button class="button">{t!(add_event_source)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
