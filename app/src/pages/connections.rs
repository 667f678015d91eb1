use countersign_domain::base::Result;
use countersign_domain::connections::{AddSmtp, Connection, ListConnections, Security, TestConnection};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::RemoveConnection;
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
            {(!connections.is_empty()).then(|| view! { <ul class="rows" id="connections">{connections.into_iter().map(row).collect_view()}</ul> })}
            <Panel id="add-smtp" title=t!(add_mail_server)>
                <Form op=AddSmtp::NAME id="smtp">
                    <Field name="name" label=t!(field_name) />
                    <Field name="server" label=t!(field_mail_server) hint=t!(for_example, example = "smtp.example.com:587") />
                    <Select name="security" label=t!(field_encryption) options />
                    <Field name="from" label=t!(field_sender) />
                    <Field name="user" label=t!(optional_field, name = t!(field_user)) optional=true />
                    <Field name="password" label=t!(optional_field, name = t!(field_password)) kind="password" optional=true />
                    <button class="button primary">{t!(add_mail_server)}</button>
                </Form>
            </Panel>
        }
    }))
}

fn row(Connection { name, server, from, .. }: Connection) -> AnyView {
    let (test, removal) = (format!("test-{name}"), format!("remove-{name}"));
    let [fixed, removed] = [(); 2].map(|()| vec![("connection", name.clone())]);
    let works = scene().query.get("saved") == Some(&test);
    let next = scene().here_with(&[("saved", &test)]);
    view! {
        <li>
            <div class="grow">
                <p class="title">{name.clone()}</p>
                <p class="muted">{server.to_string()} " · " {from}</p>
                <p class="saved" role="status">{works.then(|| t!(connection_works))}</p>
            </div>
            <ActionButton op=TestConnection::NAME id=test label=t!(test_connection) fixed next />
            <ActionButton op=RemoveConnection::NAME id=removal label=t!(remove_entry) fixed=removed />
        </li>
    }
    .into_any()
}
