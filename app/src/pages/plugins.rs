use countersign_domain::base::Result;
use countersign_domain::findings::ListFindings;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::{HubEntry, InstallPlugin, ListHub, ListPlugins, PluginSummary};
use leptos::prelude::*;

use crate::components::{
    ActionButton, Badge, Empty, Field, Findings, Form, Glyph, Monogram, NextPage, PageHeader, Tabs, Tone,
};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let plugins = visit.read_query::<ListPlugins>(&["cursor"]).await?;
    let findings = visit.read(ListFindings { plugin: None }).await.map(|list| list.items).unwrap_or_default();
    Ok(Page::new(phrase!(nav_plugins), Section::Plugins, move || {
        let list = match plugins.items.is_empty() {
            true => view! {
                <Empty glyph=Glyph::Plug title=t!(plugins_empty_title) text=t!(plugins_empty_text)>
                    <a class="button primary" href=paths::HUB>{t!(add_plugin)}</a>
                </Empty>
            }
            .into_any(),
            false => view! { <ul class="rows">{plugins.items.into_iter().map(row).collect_view()}</ul> }.into_any(),
        };
        view! { <PluginsHeader tab=paths::PLUGINS /> <Findings findings /> {list} <NextPage cursor=plugins.next /> }
    }))
}

pub async fn hub(visit: Scene) -> Result<Page> {
    let entries = visit.read(ListHub {}).await?.items;
    Ok(Page::new(phrase!(add_plugin), Section::Plugins, move || {
        view! {
            <PluginsHeader tab=paths::HUB />
            <div class="panel">
                <Form op=InstallPlugin::NAME id="install" next=paths::PLUGIN class="inline">
                    <Field name="source" label=t!(field_source) hint=t!(source_hint) />
                    <button class="button primary">{t!(install)}</button>
                </Form>
            </div>
            <div class="tiles">{entries.into_iter().map(tile).collect_view()}</div>
        }
    }))
}

#[component]
pub(super) fn PluginsHeader(tab: &'static str) -> impl IntoView {
    let tabs = [(t!(tab_installed), paths::PLUGINS), (t!(add_plugin), paths::HUB), (t!(tab_connect), paths::CONNECT)];
    let current = tabs.iter().position(|(_, path)| *path == tab).unwrap_or_default();
    view! {
        <PageHeader title=t!(nav_plugins) lead=t!(plugins_lead) />
        <Tabs label=t!(nav_plugins) tabs=tabs.map(|(label, path)| (label, path.to_owned())).into() current />
    }
}

fn row(plugin: PluginSummary) -> impl IntoView {
    view! {
        <li>
            <Monogram recipe=plugin.name.clone() />
            <div class="grow">
                <a class="title" href=paths::named(paths::PLUGIN, &plugin.name)>{plugin.name.clone()}</a>
                <p class="muted">{plugin.description}</p>
            </div>
            {plugin.problem.map(|_| view! { <Badge tone=Tone::Bad text=t!(plugin_failing) /> })}
            <span class="muted">{t!(count_of_functions, count = plugin.functions)}</span>
        </li>
    }
}

fn tile(entry: HubEntry) -> impl IntoView {
    let (id, fixed) = (format!("install-{}", entry.name), vec![("source", entry.source)]);
    let action = match entry.is_installed {
        true => view! { <Badge tone=Tone::Good text=t!(tab_installed) /> }.into_any(),
        false => {
            view! { <ActionButton op=InstallPlugin::NAME id label=t!(install) fixed next=paths::PLUGIN /> }.into_any()
        }
    };
    view! {
        <article class="tile" aria-label=entry.name.clone()>
            <Monogram recipe=entry.name.clone() />
            <h2>{entry.name.clone()}</h2>
            <p class="muted grow">{entry.description}</p>
            {action}
        </article>
    }
}
