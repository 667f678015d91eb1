use countersign_domain::base::Result;
use countersign_domain::ops::{Operation, Permission};
use countersign_domain::people::{CreateKey, ListKeys, RevokeKey};
use countersign_domain::phrase;
use leptos::prelude::*;

use super::settings::SettingsHeader;
use crate::components::{Choice, Choices, Credentials, Expiry, Field, Form, Panel};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let keys = visit.read(ListKeys {}).await?.items;
    Ok(Page::new(phrase!(tab_keys), Section::Settings, move || {
        let choices = vec![
            Choice { value: String::new(), label: t!(key_may_ask), hint: Some(t!(key_may_ask_hint)) },
            Choice { value: Permission::AppsRead.to_string(), label: t!(key_may_look), hint: None },
        ];
        view! {
            <SettingsHeader tab=paths::KEYS />
            <Panel id="keys" title=t!(tab_keys)>
                <p class="muted">{t!(keys_lead)}</p>
                <Credentials items=keys revoke=RevokeKey::NAME field="key" />
                <Form op=CreateKey::NAME id="create-key" reveals="token">
                    <Field name="name" label=t!(field_name) hint=t!(key_name_hint) />
                    <Choices name="permissions" label=t!(field_may) choices chosen=String::new() />
                    <Field name="plugins" label=t!(field_only_plugins) hint=t!(only_plugins_hint) optional=true />
                    <Expiry />
                    <button class="button primary">{t!(create_key)}</button>
                </Form>
            </Panel>
            <Panel id="connect" title=t!(connect_agent)>
                <p><a href=paths::CONNECT>{t!(connect_see)}</a></p>
            </Panel>
        }
    }))
}
