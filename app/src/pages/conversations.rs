use countersign_domain::assistant::{ChatSummary, DeleteChat, ExportChat, ListChats, RenameChat, chats_topic};
use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Ago, Empty, Field, Filter, Form, Glyph, PageHeader, TickBox};
use crate::web::{Page, Scene, Section, paths, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let chats = visit.read_query::<ListChats>(&["query"]).await?.items;
    let topic = chats_topic(&visit.actor.person);
    let page = Page::new(phrase!(conversations), Section::None, move || {
        let query = visit.query.get("query").cloned().unwrap_or_default();
        let list = if chats.is_empty() {
            let begin = visit.here_with(&[("drawer", "open"), ("chat", "new")]);
            view! {
                <Empty glyph=Glyph::Chat title=t!(conversations_empty_title) text=t!(conversations_empty_text)>
                    <a class="button" href=begin data-focus="#message">{t!(new_conversation)}</a>
                </Empty>
            }
            .into_any()
        } else {
            view! { <ul class="rows">{chats.into_iter().map(row).collect_view()}</ul> }.into_any()
        };
        view! {
            <PageHeader title=t!(conversations) lead=t!(conversations_lead) />
            <Filter><Field name="query" label=t!(field_words) kind="search" value=query optional=true /></Filter>
            {list}
        }
    });
    Ok(page.watching(topic))
}

fn row(ChatSummary { id, title, active_at }: ChatSummary) -> AnyView {
    let visit = scene();
    let (renamed, deleted) = (vec![("conversation", id.to_string())], vec![("conversation", id.to_string())]);
    let export = paths::with_query(&paths::named(paths::DOWNLOAD, ExportChat::NAME), &[("conversation", id.as_str())]);
    let was_refused = visit.rejected.as_ref().is_some_and(|rejected| rejected.form.ends_with(id.as_str()));
    let name = title.clone();
    view! {
        <li id=format!("row-{id}")>
            <a class="title grow" href=visit.here_with(&[("drawer", "open"), ("chat", id.as_str())]) data-focus="#message">{name}</a>
            <Ago time=active_at />
            <a class="button" href=export download>{t!(export)}</a>
            <details class="wide" open=was_refused>
                <summary>{t!(rename_or_delete)}</summary>
                <Form op=RenameChat::NAME id=format!("rename-{id}") fixed=renamed class="inline">
                    <Field name="title" label=t!(field_name) value=title />
                    <button class="button">{t!(rename)}</button>
                </Form>
                <Form op=DeleteChat::NAME id=format!("delete-{id}") fixed=deleted>
                    <TickBox text=phrase!(tick_delete_chat) />
                    <button class="button danger">{t!(delete_conversation)}</button>
                </Form>
            </details>
        </li>
    }
    .into_any()
}
