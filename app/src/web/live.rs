//! A page as a stream of server-sent events. Each event is the whole of an element as it is now, so
//! a stream that broke off is resumed simply by opening it again.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use countersign_domain::assistant::Drafts;
use countersign_domain::base::{Error, ErrorKind};
use countersign_domain::db::Watcher;
use leptos::prelude::*;
use tokio::sync::mpsc;

use super::dashboard::draw;
use super::scene::render;
use super::{Loader, Visit};
use crate::chat::Draft;

/// Keeps relative times true, and catches changes that were not announced.
const REDRAW_EVERY: Duration = Duration::from_secs(10);
/// Pauses after each event, so that a flood of changes becomes a few.
const PAGE_PAUSE: Duration = Duration::from_millis(50);
const DRAFT_PAUSE: Duration = Duration::from_millis(60);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

pub(super) fn stream(loader: Loader, visit: Visit) -> Response {
    let (events, mut receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        let ended = tokio::select! {
            ended = push(loader, &visit, &events) => ended,
            () = events.closed() => return,
            () = visit.site.platform.closing.cancelled() => return,
        };
        if ended.is_err_and(|error| error.kind != ErrorKind::Internal) {
            events.send(leave_event()).await.ok();
        }
    });
    let events = futures::stream::poll_fn(move |cx| receiver.poll_recv(cx).map(|event| event.map(Ok::<_, Infallible>)));
    // The header keeps nginx from holding events back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new())).into_response()
}

/// Tells the page that its person may no longer see it.
pub(super) fn leave() -> Response {
    Sse::new(futures::stream::iter([Ok::<_, Infallible>(leave_event())])).into_response()
}

fn leave_event() -> Event {
    Event::default().event("leave").data("leave")
}

async fn push(loader: Loader, first: &Visit, events: &mpsc::Sender<Event>) -> Result<(), Error> {
    let platform = &first.site.platform;
    let send = async |html: &str| {
        events.send(Event::default().event("fragment").retry(RECONNECT_AFTER).data(html.replace('\r', ""))).await.ok();
    };
    let mut watchers = BTreeMap::<String, Watcher>::new();
    let mut sent = String::new();
    let mut drafts = first.conversation.as_ref().map(|conversation| platform.db.watch(&Drafts::topic(conversation)));
    loop {
        let visit = Arc::new(first.renewed(&first.actor.workspace).await?);
        let drawn = draw(loader, Arc::clone(&visit)).await?;
        if drawn.topics.iter().any(|topic| !watchers.contains_key(topic)) {
            // Drawn again, since something may have changed before we were listening.
            watchers = drawn.topics.into_iter().map(|topic| (topic.clone(), platform.db.watch(&topic))).collect();
            continue;
        }
        if drawn.html != sent {
            send(&drawn.html).await;
            sent = drawn.html;
        }

        let stale = async {
            tokio::time::sleep(PAGE_PAUSE).await;
            platform.clock.timeout(REDRAW_EVERY, Watcher::any(watchers.values_mut())).await;
        };
        // Only the growing reply is drawn for each of its words.
        let stream_draft = async {
            let (Some(drafts), Some(conversation)) = (&mut drafts, &drawn.conversation) else {
                return std::future::pending().await;
            };
            loop {
                drafts.changed().await;
                // A short reply can be over before its first word was drawn, and is then shown without the pause.
                let Some(text) = Drafts::latest(platform, conversation).await else { return };
                send(&render(visit.actor.language, None, || view! { <Draft text=Some(text) /> }.into_any())).await;
                tokio::time::sleep(DRAFT_PAUSE).await;
            }
        };
        tokio::select! {
            () = stale => {}
            () = stream_draft => {}
        }
    }
}
