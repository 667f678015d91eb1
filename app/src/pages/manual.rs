use countersign_domain::base::{Error, Phrase, Result};
use countersign_domain::manual::{self, SearchManual};
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Field, Filter, ManualText, PageHeader, Sections};
use crate::web::{Page, Scene, Section, paths};

pub async fn contents(visit: Scene) -> Result<Page> {
    let question = visit.query.get("question").cloned().unwrap_or_default();
    let found = if question.trim().is_empty() {
        None
    } else {
        Some(visit.read(SearchManual { question: question.clone() }).await?)
    };
    Ok(Page::new(phrase!(nav_manual), Section::Manual, move || {
        let row = |href: String, title: String| view! { <li><a class="title" href=href>{title}</a></li> };
        let pages = manual::pages().map(|page| row(paths::named(paths::MANUAL_PAGE, page.name), page.title.to_owned()));
        view! {
            <PageHeader title=t!(nav_manual) lead=t!(manual_lead) />
            <Filter><Field name="question" label=t!(field_question) kind="search" value=question optional=true /></Filter>
            {found.map(|found| view! { <Sections sections=found.items /> })}
            <ul class="rows">{pages.collect_view()} {row(paths::API_REFERENCE.to_owned(), t!(api_reference))}</ul>
        }
    }))
}

pub async fn page(visit: Scene) -> Result<Page> {
    let page =
        manual::pages().find(|page| page.name == visit.name).ok_or_else(|| Error::not_found(phrase!(error_no_page)))?;
    Ok(Page::new(Phrase::verbatim(page.title), Section::Manual, move || {
        view! {
            <PageHeader title=page.title.to_owned() />
            <ManualText markdown=manual::linked(page.text) />
        }
    }))
}
