use countersign_domain::base::{Phrase, Result};
use countersign_domain::findings::{ListFindings, Subject};
use countersign_domain::notify::{
    AddNotification, BindChannel, Channel, ListChannels, ListNotifications, Notification, RemoveNotification,
    TestNotification, UnbindChannel,
};
use countersign_domain::ops::Operation;
use countersign_domain::ops::outbox::EventKind;
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use super::settings::SettingsHeader;
use crate::components::{ActionButton, Check, Field, Form, Notice, Panel, Select, Tone, WhenRefused};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let (rules, channels) = (visit.read(ListNotifications {}).await?.items, visit.read(ListChannels {}).await?.items);
    let setbacks = visit.read(ListFindings { about: Some(Subject::Notifications), ..ListFindings::default() }).await;
    let setbacks = setbacks.map(|list| list.items).unwrap_or_default();
    Ok(Page::new(phrase!(nav_settings), Section::Settings, move || {
        let names = [String::new()].into_iter().chain(channels.iter().map(|channel| channel.name.clone()));
        let options: Vec<_> = names.map(|name| (name.clone(), name)).collect();
        let event = |kind: &EventKind| view! { <Check name=format!("events.{kind}") label=say(&kind.label()) checked={*kind == EventKind::Approval} /> };
        view! {
            <SettingsHeader tab=paths::NOTIFICATIONS />
            <p class="muted">{t!(notifications_lead)}</p>
            {setbacks.into_iter().map(|finding| view! { <Notice tone=Tone::Bad text=say(&finding.text) /> }).collect_view()}
            <ul class="rows" id="notifications">{rules.into_iter().map(rule).collect_view()}</ul>
            <Panel id="new-notification" title=t!(add_notification)>
                <Form op=AddNotification::NAME id="add-notification" reveals="secret">
                    <Field name="name" label=t!(field_name) />
                    <fieldset class="field"><legend>{t!(field_events)}</legend>{EventKind::VARIANTS.iter().map(event).collect_view()}</fieldset>
                    <Field name="email" label=t!(optional_field, name = t!(field_email)) hint=t!(recipients_hint) optional=true />
                    <WhenRefused name="connection" label=t!(connection) />
                    <Select name="channel" label=t!(optional_field, name = t!(field_channel)) options />
                    <Field name="webhook" label=t!(optional_field, name = t!(field_webhook)) hint=t!(webhook_hint) optional=true />
                    <button class="button primary">{t!(add_notification)}</button>
                </Form>
            </Panel>
            <Panel id="channels" title=t!(channels)>
                <p class="muted">{t!(channels_lead)} " " <a href=paths::CONNECTIONS>{t!(connections)}</a></p>
                <ul class="rows">{channels.into_iter().map(channel).collect_view()}</ul>
                <Form op=BindChannel::NAME id="bind" class="inline">
                    <Field name="channel" label=t!(field_channel_name) />
                    <WhenRefused name="connection" label=t!(connection) />
                    <button class="button">{t!(bind_channel)}</button>
                </Form>
            </Panel>
        }
    }))
}

fn rule(Notification { name, events, email, channel, webhook, .. }: Notification) -> AnyView {
    let targets: Vec<String> = email.into_iter().chain(channel).chain(webhook).collect();
    let (test, removal, [tested, removed]) =
        (format!("test-{name}"), format!("remove-{name}"), [(); 2].map(|()| vec![("name", name.clone())]));
    view! {
        <li>
            <div class="grow">
                <p class="title">{name}</p>
                <p class="muted">{say(&Phrase::list(events.into_iter().map(EventKind::label)))} " → " {targets.join(", ")}</p>
            </div>
            <ActionButton op=TestNotification::NAME id=test label=t!(send_test) fixed=tested then=t!(test_sent) />
            <ActionButton op=RemoveNotification::NAME id=removal label=t!(remove_entry) fixed=removed />
        </li>
    }
    .into_any()
}

fn channel(Channel { name, connection, .. }: Channel) -> AnyView {
    let (id, fixed) = (format!("unbind-{name}"), vec![("channel", name.clone())]);
    view! {
        <li>
            <div class="grow"><p class="title">{name}</p><p class="muted">{connection}</p></div>
            <ActionButton op=UnbindChannel::NAME id label=t!(remove_entry) fixed />
        </li>
    }
    .into_any()
}
