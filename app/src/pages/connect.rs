use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::people::CreateKey;
use countersign_domain::phrase;
use leptos::prelude::*;
use serde_json::json;

use super::plugins::PluginsHeader;
use crate::components::{Expiry, Facts, Field, Form, Panel};
use crate::web::{Page, Scene, Section, paths};

const FORM: &str = "create-key";

pub async fn page(visit: Scene) -> Result<Page> {
    Ok(Page::new(phrase!(tab_connect), Section::Plugins, move || {
        let url = |path: &str| visit.site.platform.config.console_url(path);
        let key =
            visit.answer::<serde_json::Value>(FORM).and_then(|issued| Some(issued.get("token")?.as_str()?.to_owned()));
        let (address, bearer) = (url(paths::GATEWAY), format!("Bearer {}", key.as_deref().unwrap_or("KEY")));
        let server = json!({ "type": "http", "url": address, "headers": { "Authorization": bearer } });
        let snippets = [
            (
                "Claude Code",
                format!("claude mcp add --transport http countersign {address} --header \"Authorization: {bearer}\""),
            ),
            ("Cursor · .cursor/mcp.json", format!("{:#}", json!({ "mcpServers": { "countersign": server } }))),
            ("VS Code · .vscode/mcp.json", format!("{:#}", json!({ "servers": { "countersign": server } }))),
        ];
        let snippet =
            |(client, text): (&'static str, String)| view! { <h3>{client}</h3> <pre class="snippet copy">{text}</pre> };
        let addresses = [
            (t!(connect_all), url(paths::GATEWAY)),
            (t!(connect_one), url(&paths::named(paths::GATEWAY_PLUGIN, "NAME"))),
            (t!(connect_assistant), url(paths::MCP)),
        ];
        let rows = addresses.map(|(label, url)| (label, view! { <code class="copy">{url}</code> }.into_any())).into();
        view! {
            <PluginsHeader tab=paths::CONNECT />
            <Panel id="key" title=t!(connect_step_key)>
                <Form op=CreateKey::NAME id=FORM reveals="token">
                    <Field name="name" label=t!(field_name) hint=t!(key_name_hint) />
                    <Field name="plugins" label=t!(field_only_plugins) hint=t!(only_plugins_hint) optional=true />
                    <Expiry />
                    <button class="button primary">{t!(create_key)}</button>
                </Form>
            </Panel>
            <section class="panel" id="snippets" data-keep=key.is_some()>
                <h2>{t!(connect_step_paste)}</h2>
                {key.is_none().then(|| view! { <p class="muted">{t!(connect_lead)}</p> })}
                {snippets.map(snippet).collect_view()}
            </section>
            <Panel id="addresses" title=t!(connect_addresses)>
                <Facts rows />
                <p><a href=paths::named(paths::MANUAL_PAGE, "plugins")>{t!(connect_more)}</a></p>
            </Panel>
        }
    }))
}
