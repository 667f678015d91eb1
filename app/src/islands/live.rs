//! Keeps the page current from the server's stream of it.

use std::cell::RefCell;

use leptos::prelude::*;
use web_sys::{Event, EventSource, MessageEvent};

use super::dom::{listen, parse};
use super::morph::{Source, is_same_page, morph};

thread_local! {
    static STREAM: RefCell<Option<EventSource>> = const { RefCell::new(None) };
}

/// Opens the stream anew. A hidden tab has none, since browsers allow a host only six connections.
pub fn connect() {
    disconnect();
    if !document().hidden() {
        STREAM.set(open());
    }
}

pub fn disconnect() {
    if let Some(stream) = STREAM.take() {
        stream.close();
    }
}

fn open() -> Option<EventSource> {
    let stream = EventSource::new(&location().href().ok()?).ok()?;
    listen(&stream, "fragment", |event: MessageEvent| {
        event.data().as_string().and_then(|html| show(&html));
    });
    listen(&stream, "leave", |_: Event| drop(location().reload()));
    // The browser retries a broken connection by itself, but not an error from a proxy in between.
    listen(&stream, "error", |_: Event| {
        if STREAM.with_borrow(|stream| stream.as_ref().is_some_and(|open| open.ready_state() == EventSource::CLOSED)) {
            set_timeout(connect, std::time::Duration::from_secs(3));
        }
    });
    Some(stream)
}

/// Each event is one whole element, which takes the place of the one with its id.
fn show(html: &str) -> Option<()> {
    let new = parse(html)?.body()?.first_element_child()?;
    let old = document().get_element_by_id(&new.id())?;
    if !is_same_page(&old, &new) {
        return location().reload().ok();
    }
    morph(&old, &new, Source::Push);
    Some(())
}
