//! What views can ask about the request they are drawn for.

use std::sync::Arc;

use countersign_domain::base::{Language, Phrase};
use hydration_context::SsrSharedContext;
use leptos::prelude::*;

use super::Visit;

/// A message in the reader's language. Keys and variables are checked at compile time.
macro_rules! t {
    ($($phrase:tt)+) => {
        $crate::web::say(&countersign_domain::phrase!($($phrase)+))
    };
}

pub type Scene = Arc<Visit>;

pub fn say(phrase: &Phrase) -> String {
    phrase.say(use_context().unwrap_or_default())
}

/// Only views of the dashboard have one.
pub fn scene() -> Scene {
    expect_context()
}

/// Draws a view to HTML.
pub(super) fn render(language: Language, scene: Option<Scene>, view: impl FnOnce() -> AnyView) -> String {
    let owner = Owner::new_root(Some(Arc::new(SsrSharedContext::new_islands())));
    let html = owner.with(|| {
        provide_context(language);
        if let Some(scene) = scene {
            provide_context(scene);
        }
        view().to_html()
    });
    owner.unset();
    html
}
