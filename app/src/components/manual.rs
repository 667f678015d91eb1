use countersign_domain::manual::Section;
use leptos::prelude::*;
use pulldown_cmark::{Options, Parser, html};

/// Markdown from our own manual.
#[component]
pub fn ManualText(markdown: String) -> impl IntoView {
    let mut text = String::new();
    html::push_html(&mut text, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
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
                    <a class="title" lang="en" href=section.page>{section.heading}</a>
                    {(index == 0).then(|| view! { <ManualText markdown=section.text /> })}
                </div>
            </li>
        }
    };
    view! { <ul class="rows">{sections.into_iter().enumerate().map(row).collect_view()}</ul> }.into_any()
}
