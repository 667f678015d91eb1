//! The HTML document around every page.

use axum::response::Html;
use countersign_domain::base::{Language, Phrase};
use leptos::prelude::*;

use super::scene::render;
use super::{Site, say};
use crate::components::Logo;
use crate::islands::Enhancer;

pub(super) struct Head {
    pub(super) title: Phrase,
    /// With scripts off, reloading is the only way to show progress.
    pub(super) reloads: bool,
    pub(super) is_enhanced: bool,
}

impl Head {
    pub(super) fn around(self, site: &Site, language: Language, body: String) -> String {
        let (has_scripts, asset) = (site.has_scripts, |name: &str| format!("{}/{name}", site.assets));
        let html = render(language, None, || {
            let reload = r#"<meta http-equiv="refresh" content="1">"#;
            view! {
                <html lang=language.to_string()>
                    <head>
                        <meta charset="utf-8" />
                        <meta name="viewport" content="width=device-width, initial-scale=1" />
                        <meta name="color-scheme" content="light dark" />
                        <title>{format!("{} · Countersign", say(&self.title))}</title>
                        <link rel="icon" href=asset("icon.svg") />
                        <link rel="stylesheet" href=asset("style.css") />
                        {(has_scripts && self.is_enhanced).then(|| view! { <script type="module" src=asset("boot.js")></script> })}
                        {(self.reloads && has_scripts).then(|| view! { <noscript inner_html=reload></noscript> })}
                        {(self.reloads && !has_scripts).then(|| view! { <meta http-equiv="refresh" content="1" /> })}
                    </head>
                    <body>
                        <div inner_html=body></div>
                        {self.is_enhanced.then(|| view! { <Enhancer offline_message=t!(offline) /> })}
                    </body>
                </html>
            }
            .into_any()
        });
        format!("<!DOCTYPE html>{html}")
    }
}

/// A page outside the dashboard: one panel in the middle of the screen.
pub fn standalone<V: IntoView + 'static>(
    site: &Site,
    language: Language,
    title: Phrase,
    content: impl FnOnce() -> V,
) -> Html<String> {
    let body = render(language, None, || {
        view! {
            <main class="standalone">
                <Logo />
                <h1>{say(&title)}</h1>
                {content()}
            </main>
        }
        .into_any()
    });
    Html(Head { title, reloads: false, is_enhanced: false }.around(site, language, body))
}
