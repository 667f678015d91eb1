use countersign_domain::manual::Section;
use leptos::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag, html};

use crate::web::paths;

/// Markdown from our own manual, whose links between files become links between pages.
#[component]
pub fn ManualText(markdown: String) -> impl IntoView {
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES).map(|mut event| {
        if let Event::Start(Tag::Link { dest_url, .. }) = &mut event
            && let Some(name) = dest_url.strip_suffix(".md")
        {
            *dest_url = paths::named(paths::MANUAL_PAGE, name).into();
        }
        event
    });
    let mut text = String::new();
    html::push_html(&mut text, events);
    view! { <div class="prose" lang="en" inner_html=text></div> }
}

/// What a search of the manual found: the best section in full, and links to the others.
#[component]
pub fn Sections(sections: Vec<Section>) -> impl IntoView {
    if sections.is_empty() {
        return view! { <p>{t!(manual_no_match)}</p> }.into_any();
    }
    let row = |(index, section): (usize, Section)| {
        view! {
            <li>
                <div class="grow">
                    <a class="title" lang="en" href=paths::named(paths::MANUAL_PAGE, &section.page)>{section.heading}</a>
                    {(index == 0).then(|| view! { <ManualText markdown=section.text /> })}
                </div>
            </li>
        }
    };
    view! { <ul class="rows">{sections.into_iter().enumerate().map(row).collect_view()}</ul> }.into_any()
}
