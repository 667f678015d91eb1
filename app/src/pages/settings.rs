use countersign_domain::base::Result;
use countersign_domain::connections::ListConnections;
use countersign_domain::models::{KeySource, ListAliases, ListProviders, RemoveKey, SetKey, ShowKey};
use countersign_domain::notify::ListNotifications;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use leptos::prelude::*;

use super::models;
use crate::components::{ActionButton, Facts, Field, Form, PageHeader, Panel, Tabs};
use crate::web::{Page, Scene, Section, paths, scene};

pub async fn assistant(visit: Scene) -> Result<Page> {
    let key = visit.read(ShowKey {}).await?;
    let aliases = visit.read(ListAliases {}).await.ok().filter(|_| !visit.is_simple());
    let providers = visit.read(ListProviders {}).await.ok().filter(|_| !visit.is_simple());
    let can_seed = providers.as_ref().is_some_and(|providers| !providers.items.is_empty());
    Ok(Page::new(phrase!(nav_settings), Section::Settings, move || {
        let in_use = match (key.source, &key.last_four) {
            (Some(KeySource::Provider), None) => t!(key_provider),
            (_, Some(last_four)) => t!(key_own, last_four = last_four),
            (Some(KeySource::Server), _) => t!(key_server),
            _ => t!(key_none),
        };
        let rows =
            vec![(t!(key_in_use), in_use.into_any()), (t!(field_model), view! { <code>{key.model}</code> }.into_any())];
        view! {
            <SettingsHeader tab=paths::AI_SETTINGS />
            <Panel id="key" title=t!(key_panel)>
                <p class="muted">{t!(key_lead)} " " <a href="https://openrouter.ai/keys" rel="noreferrer">{t!(key_get_one)}</a></p>
                <Facts rows />
                <p><a href=paths::SPEND>{t!(see_the_spend)}</a></p>
                <Form op=SetKey::NAME id="set-key" says_saved=true>
                    <Field name="key" label=t!(field_key) kind="password" hint=t!(key_hint) />
                    <button class="button primary">{t!(save_key)}</button>
                </Form>
                {key.last_four.map(|_| view! { <ActionButton op=RemoveKey::NAME id="remove-key" label=t!(remove_key) /> })}
            </Panel>
            {providers.map(|providers| models::providers(providers.items))}
            {aliases.map(|aliases| models::aliases(aliases.items, can_seed))}
        }
    }))
}

/// The top of each tab. `tab` is its address.
#[component]
pub(super) fn SettingsHeader(tab: &'static str) -> impl IntoView {
    let visit = scene();
    let all = [
        (t!(tab_ai), paths::AI_SETTINGS, true),
        (t!(tab_members), paths::MEMBERS, true),
        (t!(backups), paths::BACKUP_SETTINGS, true),
        (t!(tab_keys), paths::KEYS, !visit.is_simple()),
        (t!(connections), paths::CONNECTIONS, !visit.is_simple() && visit.denial(ListConnections::ACCESS).is_none()),
        (
            t!(notifications),
            paths::NOTIFICATIONS,
            !visit.is_simple() && visit.denial(ListNotifications::ACCESS).is_none(),
        ),
        (t!(tab_runner), paths::RUNNER_SETTINGS, !visit.is_simple()),
        (t!(tab_team), paths::TEAM_SETTINGS, !visit.is_personal()),
    ];
    let tabs: Vec<_> = all
        .into_iter()
        .filter(|(_, path, is_shown)| *is_shown || *path == tab)
        .map(|(label, path, _)| (label, path.to_owned()))
        .collect();
    view! {
        <PageHeader title=t!(nav_settings) />
        <Tabs label=t!(nav_settings) tabs current=tab />
    }
}
