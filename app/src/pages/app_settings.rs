use countersign_domain::apps::{
    AppStatus, Audience, ConnectApp, Frequency, RemoveApp, SetAudience, SetEventSource, SetSettings, ShowApp, ShowLogin,
};
use countersign_domain::base::{Phrase, Result};
use countersign_domain::connections::{Connection, ListConnections};
use countersign_domain::notify::EventSource;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::triggers::ListEventSources;
use leptos::prelude::*;
use strum::VariantArray;

use super::app::AppHeader;
use crate::components::{ActionButton, Choice, Choices, Field, Form, Panel, Select, TickBox};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let app = visit.read(ShowApp { app: visit.name.clone() }).await?;
    let connections = visit.read(ListConnections {}).await.map(|list| list.items).unwrap_or_default();
    let sources = match visit.is_simple() {
        true => Vec::new(),
        false => visit.read(ListEventSources {}).await.map(|list| list.items).unwrap_or_default(),
    };
    let login = visit.read(ShowLogin { app: app.id.to_string() }).await;
    let is_unproven = login.is_ok_and(|login| login.user.is_none());
    Ok(Page::new(Phrase::verbatim(&app.name), Section::Apps, move || {
        // By id, so that a page left open cannot act on a later app of the same name.
        let this = || vec![("app", app.id.to_string())];
        let choice = |audience: &Audience| {
            let hint = match audience {
                Audience::Members => t!(audience_members_hint),
                Audience::Anyone => t!(audience_anyone_hint),
            };
            Choice { value: audience.to_string(), label: say(&audience.label()), hint: Some(hint) }
        };
        let (choices, chosen, fixed, same) =
            (Audience::VARIANTS.iter().map(choice).collect(), app.audience.to_string(), this(), this());
        let (general, connections) = (general(app.clone()), connections_panel(&app, connections));
        let events = (!sources.is_empty()).then(|| events_panel(&app, sources));
        view! {
            <AppHeader app tab=paths::APP_SETTINGS />
            {general}
            <Panel id="audience" title=t!(access)>
                <Form op=SetAudience::NAME id="set-audience" fixed says_saved=true>
                    <Choices name="audience" label=t!(field_audience) choices chosen />
                    {is_unproven.then(|| view! { <TickBox text=phrase!(tick_own_login) /> })}
                    <button class="button">{t!(save)}</button>
                </Form>
            </Panel>
            {connections}
            {events}
            <Panel id="removal" title=t!(removal)>
                <Form op=RemoveApp::NAME id="remove" fixed=same next=paths::APPS>
                    <p>{t!(effect_remove)}</p>
                    <TickBox text=phrase!(tick_remove) />
                    <button class="button danger">{t!(button_remove)}</button>
                </Form>
            </Panel>
        }
    }))
}

fn general(AppStatus { id, name, settings, status_url, .. }: AppStatus) -> AnyView {
    let answers = || vec![(true.to_string(), t!(yes)), (false.to_string(), t!(no))];
    let frequencies = Frequency::VARIANTS.iter().map(|one| (one.to_string(), say(&one.label()))).collect();
    // It goes on by the new name.
    let next = format!("{}?saved=set-settings", paths::APP_SETTINGS);
    view! {
        <Panel id="general" title=t!(general)>
            <Form op=SetSettings::NAME id="set-settings" fixed=vec![("app", id.to_string())] says_saved=true next>
                <Field name="name" label=t!(field_name) value=name />
                <div class="pairs">
                    <Select name="backups" label=t!(field_backups) options=frequencies chosen=settings.backups.to_string() />
                    <Field name="backups_kept" label=t!(field_backups_kept) kind="number" value=settings.backups_kept.to_string() />
                    <Select name="auto_update" label=t!(field_auto_update) hint=t!(auto_update_hint) options=answers() chosen=settings.auto_update.to_string() />
                    <Select name="status_page" label=t!(field_status_page) hint=t!(status_page_hint) options=answers() chosen=settings.status_page.to_string() />
                </div>
                {status_url.map(|url| view! { <p><a href=url.clone() target="_blank">{url.clone()}</a></p> })}
                <button class="button">{t!(save)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}

fn connections_panel(app: &AppStatus, connections: Vec<Connection>) -> Option<AnyView> {
    let row = |connection: Connection| {
        let is_given = app.settings.connections.contains(&connection.name);
        let fixed = vec![
            ("app", app.id.to_string()),
            ("connection", connection.name.clone()),
            ("given", (!is_given).to_string()),
        ];
        let (id, label) = (
            format!("connect-{}", connection.name),
            if is_given { t!(take_connection_back) } else { t!(give_connection) },
        );
        view! {
            <li>
                <div class="grow"><p class="title">{connection.name.clone()}</p><p class="muted clamped">{connection.address()}</p></div>
                <ActionButton op=ConnectApp::NAME id label fixed />
            </li>
        }
    };
    let rows: Vec<_> = connections.into_iter().map(row).collect();
    (!rows.is_empty()).then(|| {
        view! { <Panel id="connections" title=t!(connections)><p class="muted">{t!(app_connections_lead)}</p><ul class="rows">{rows}</ul></Panel> }.into_any()
    })
}

fn events_panel(app: &AppStatus, sources: Vec<EventSource>) -> AnyView {
    let names = sources.into_iter().map(|source| (source.name.clone(), source.name));
    let options = [(String::new(), t!(no_event_source))].into_iter().chain(names).collect();
    let (fixed, chosen) = (vec![("app", app.id.to_string())], app.settings.event_source.clone().unwrap_or_default());
    view! {
        <Panel id="events" title=t!(app_events)>
            <Form op=SetEventSource::NAME id="set-events" fixed says_saved=true>
                <Select name="source" label=t!(field_event_source) hint=t!(app_events_hint) options chosen />
                <button class="button">{t!(save)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
