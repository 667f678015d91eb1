//! Where a plugin is picked or named, to be reviewed.

use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::{AddIndex, HubEntry, Index, ListHub, ListIndexes, RemoveIndex};
use countersign_domain::review::InspectPlugin;
use leptos::prelude::*;

use super::plugins::PluginsHeader;
use crate::components::{ActionButton, Badge, Field, Filter, Form, Monogram, NextPage, Panel, TextArea, Tone, typed};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let entries = visit.read_query::<ListHub>(&["query", "cursor"]).await?;
    let indexes = visit.read(ListIndexes {}).await.ok().map(|list| list.items);
    Ok(Page::new(phrase!(add_plugin), Section::Plugins, move || {
        let query = visit.query.get("query").cloned();
        let search = (entries.next.is_some() || query.is_some() || visit.query.contains_key("cursor")).then(|| {
            view! { <Filter><Field name="query" label=t!(find_a_plugin) value=query.unwrap_or_default() optional=true /></Filter> }
        });
        view! {
            <PluginsHeader tab=paths::HUB />
            <div class="panel">
                <Form op=InspectPlugin::NAME id="inspect" next=paths::review()>
                    <Field name="source" label=t!(field_source) hint=t!(source_hint) optional=true />
                    {more_sources()}
                    <button class="button primary">{t!(inspect)}</button>
                </Form>
            </div>
            {search}
            <div class="tiles">{entries.items.into_iter().map(tile).collect_view()}</div>
            <NextPage cursor=entries.next />
            {indexes.map(indexes_panel)}
        }
    }))
}

/// It opens when the form was refused, since the refusal may be about one of these.
fn more_sources() -> AnyView {
    let is_open = typed("source").is_some();
    view! {
        <details class="more" id=format!("more-sources-{is_open}") open=is_open data-keep=is_open>
            <summary>{t!(more_sources)}</summary>
            <div class="stack">
                <TextArea name="text" label=t!(field_pasted) hint=t!(pasted_hint) />
                <Field name="name" label=t!(optional_field, name = t!(field_name)) hint=t!(plugin_name_hint) optional=true />
            </div>
        </details>
    }
    .into_any()
}

fn tile(entry: HubEntry) -> impl IntoView {
    let (id, fixed) = (format!("install-{}", entry.source), vec![("source", entry.source.clone())]);
    let action = match entry.is_installed {
        true => view! { <Badge tone=Tone::Good text=t!(tab_installed) /> }.into_any(),
        false => {
            view! { <ActionButton op=InspectPlugin::NAME id label=t!(inspect) fixed next=paths::review() /> }.into_any()
        }
    };
    view! {
        <article class="tile" aria-label=entry.name.clone()>
            <Monogram recipe=entry.name.clone() />
            <h2>{entry.name.clone()}</h2>
            {entry.source.contains('/').then(|| view! { <p class="muted">{entry.source.clone()}</p> })}
            <p class="muted grow">{entry.description}</p>
            {action}
        </article>
    }
}

fn indexes_panel(indexes: Vec<Index>) -> AnyView {
    let row = |Index { name, url, .. }: Index| {
        let (again, removal) = (vec![("name", name.clone()), ("url", url.clone())], vec![("name", name.clone())]);
        view! {
            <li>
                <div class="grow"><p class="title">{name.clone()}</p><p class="muted">{url}</p></div>
                <ActionButton op=AddIndex::NAME id=format!("read-index-{name}") label=t!(read_again) fixed=again />
                <ActionButton op=RemoveIndex::NAME id=format!("remove-index-{name}") label=t!(remove_entry) fixed=removal />
            </li>
        }
    };
    view! {
        <Panel id="indexes" title=t!(indexes)>
            <p class="muted">{t!(indexes_lead)}</p>
            <ul class="rows">{indexes.into_iter().map(row).collect_view()}</ul>
            <Form op=AddIndex::NAME id="add-index" class="inline">
                <Field name="url" label=t!(field_repository) />
                <button class="button">{t!(add_index)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
