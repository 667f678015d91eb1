use countersign_domain::base::Result;
use countersign_domain::connections::{
    AddS3, AddSlack, AddSmtp, Connection, ListConnections, Security, Service, TestConnection,
};
use countersign_domain::deletion::RemoveConnection;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::renewal::RenewConnection;
use countersign_domain::triggers::SLACK_PATH;
use leptos::prelude::*;

use super::settings::SettingsHeader;
use crate::components::{ActionButton, Field, Form, Panel, Select};
use crate::web::{Page, Scene, Section, paths, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let connections = visit.read(ListConnections {}).await?.items;
    Ok(Page::new(phrase!(nav_settings), Section::Settings, move || {
        let kinds = [
            (Security::Starttls, "STARTTLS".to_owned()),
            (Security::Tls, "TLS".to_owned()),
            (Security::None, t!(unencrypted)),
        ];
        let options = kinds.map(|(security, label)| (security.to_string(), label)).into();
        view! {
            <SettingsHeader tab=paths::CONNECTIONS />
            <p class="muted">{t!(connections_lead)}</p>
            <ul class="rows" id="connections">{connections.into_iter().map(row).collect_view()}</ul>
            <Panel id="add-smtp" title=t!(add_mail_server)>
                <Form op=AddSmtp::NAME id="smtp">
                    <div class="pairs">
                        <Field name="name" label=t!(field_name) />
                        <Field name="from" label=t!(field_sender) />
                        <Field name="server" label=t!(field_mail_server) hint=t!(for_example, example = "smtp.example.com:587") />
                        <Select name="security" label=t!(field_encryption) options />
                        <Field name="user" label=t!(optional_field, name = t!(field_user)) optional=true />
                        <Field name="password" label=t!(optional_field, name = t!(field_password)) kind="password" optional=true />
                    </div>
                    <button class="button primary">{t!(add_mail_server)}</button>
                </Form>
            </Panel>
            <Panel id="add-s3" title=t!(add_storage)>
                <Form op=AddS3::NAME id="s3">
                    <div class="pairs">
                        <Field name="name" label=t!(field_name) />
                        <Field name="url" label=t!(field_endpoint) hint=t!(for_example, example = "s3.eu-central-1.amazonaws.com") />
                        <Field name="bucket" label=t!(field_bucket) />
                        <Field name="region" label=t!(optional_field, name = t!(field_region)) optional=true />
                        <Field name="key_id" label=t!(field_key_id) />
                        <Field name="secret_key" label=t!(field_secret_key) kind="password" />
                    </div>
                    <button class="button primary">{t!(add_storage)}</button>
                </Form>
            </Panel>
            <Panel id="add-slack" title=t!(add_slack)>
                <Form op=AddSlack::NAME id="slack">
                    <div class="pairs">
                        <Field name="name" label=t!(field_name) />
                        <Field name="token" label=t!(field_bot_token) kind="password" hint=t!(bot_token_hint) />
                        <Field name="signing_secret" label=t!(field_signing_secret) kind="password" hint=t!(signing_secret_hint) optional=true />
                        <Field name="url" label=t!(field_chat_api) hint=t!(chat_api_hint) optional=true />
                    </div>
                    <button class="button primary">{t!(add_slack)}</button>
                </Form>
            </Panel>
        }
    }))
}

fn row(connection: Connection) -> AnyView {
    let (visit, name) = (scene(), connection.name.clone());
    let detail = match &connection.service {
        Service::Smtp(smtp) => smtp.from.clone(),
        Service::S3(s3) => s3.region.clone(),
        Service::Slack(_) => {
            let path = paths::named(&SLACK_PATH.replace("{workspace}", visit.actor.workspace.as_str()), &name);
            t!(slack_request_url, url = visit.site.platform.config.console_url(&path))
        }
    };
    let (user, password) = match &connection.service {
        Service::Smtp(_) => (Some(t!(field_user)), t!(field_password)),
        Service::S3(_) => (Some(t!(field_key_id)), t!(field_secret_key)),
        Service::Slack(_) => (None, t!(field_bot_token)),
    };
    let [test, renewal, removal] = ["test", "renew", "remove"].map(|form| format!("{form}-{name}"));
    let [tested, renewed, removed] = [(); 3].map(|()| vec![("connection", name.clone())]);
    let was_posted =
        visit.rejected.as_ref().map(|rejected| &rejected.form).or(visit.query.get("saved")) == Some(&renewal);
    let present_user = connection.user().unwrap_or_default().to_owned();
    view! {
        <li>
            <div class="grow">
                <p class="title">{name}</p>
                <p class="muted clamped">{connection.address()}</p>
                <p class="muted">{detail}</p>
            </div>
            <ActionButton op=TestConnection::NAME id=test label=t!(test_connection) fixed=tested then=t!(connection_works) />
            <ActionButton op=RemoveConnection::NAME id=removal label=t!(remove_entry) fixed=removed />
            <details class="wide" open=was_posted>
                <summary>{t!(renew_connection)}</summary>
                <Form op=RenewConnection::NAME id=renewal fixed=renewed says_saved=true>
                    <p class="muted">{t!(renew_connection_lead)}</p>
                    <div class="pairs">
                        {user.map(|label| view! { <Field name="user" label value=present_user optional=true /> })}
                        <Field name="password" label=password kind="password" />
                    </div>
                    <button class="button">{t!(renew_connection)}</button>
                </Form>
            </details>
        </li>
    }
    .into_any()
}
