use countersign_domain::base::Result;
use countersign_domain::findings::{ListFindings, Subject};
use countersign_domain::phrase;
use countersign_domain::plugins::{ListPlugins, PluginSummary};
use leptos::prelude::*;

use crate::components::{Badge, Empty, Findings, Glyph, Monogram, NextPage, PageHeader, Tabs, Tone};
use crate::web::{Page, Scene, Section, paths};

/// More would push the plugins out of sight.
const FINDINGS_SHOWN: usize = 5;

pub async fn page(visit: Scene) -> Result<Page> {
    let plugins = visit.read_query::<ListPlugins>(&["cursor"]).await?;
    let findings = visit.read(ListFindings { about: Some(Subject::Plugins), ..ListFindings::default() }).await;
    let mut findings = findings.map(|list| list.items).unwrap_or_default();
    let more = (findings.len() > FINDINGS_SHOWN).then_some(paths::FINDINGS);
    findings.truncate(FINDINGS_SHOWN);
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
        view! {
            <PluginsHeader tab=paths::PLUGINS />
            <Findings findings />
            {more.map(|href| view! { <a class="button more" href=href>{t!(all_findings)}</a> })}
            {list}
            <NextPage cursor=plugins.next />
        }
    }))
}

#[component]
pub(super) fn PluginsHeader(tab: &'static str) -> impl IntoView {
    let tabs = [(t!(tab_installed), paths::PLUGINS), (t!(add_plugin), paths::HUB), (t!(tab_connect), paths::CONNECT)];
    view! {
        <PageHeader title=t!(nav_plugins) lead=t!(plugins_lead) />
        <Tabs label=t!(nav_plugins) tabs=tabs.map(|(label, path)| (label, path.to_owned())).into() current=tab />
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
