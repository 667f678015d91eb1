//! The streams on which a client hears of changed lists and resources.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use countersign_domain::gateway::Watch;
use countersign_domain::mcp::{Message, Object, meta, object};
use futures::{Stream, StreamExt, stream};
use serde_json::{Value, json};

use super::clients::Client;
use super::exchange::events;
use super::service::Service;

const RESOURCES: &str = "resourceSubscriptions";

pub(super) fn legacy(service: Service, client: Client) -> Response {
    let Service::Gateway { pass, only } = service else { return StatusCode::METHOD_NOT_ALLOWED.into_response() };
    let heard = notifications(Watch::new(pass, only), move || client.resources());
    events(stream::iter([None]).chain(heard.map(|(method, params)| Some(Message::call(None, &method, &params)))))
}

/// Sends only what the request's filter asks for, each marked with the request's id.
pub(super) fn modern(watch: Watch, id: Value, params: &Object) -> Response {
    let filter = params.get("notifications").cloned().map(object).unwrap_or_default();
    let uris = filter.get(RESOURCES).and_then(Value::as_array).into_iter().flatten();
    let uris: Vec<String> = uris.filter_map(Value::as_str).take(100).map(str::to_owned).collect();
    let acknowledgement =
        ("notifications/subscriptions/acknowledged".to_owned(), object(json!({ "notifications": filter })));
    let is_wanted = move |(method, _): &(String, Object)| {
        let list = method.strip_prefix("notifications/").and_then(|rest| rest.strip_suffix("/list_changed"));
        std::future::ready(list.is_none_or(|list| filter.get(&format!("{list}ListChanged")) == Some(&true.into())))
    };
    let heard = notifications(watch, move || uris.clone()).filter(is_wanted);
    events(stream::iter([acknowledgement]).chain(heard).map(move |(method, mut params)| {
        params.insert("_meta".to_owned(), json!({ meta::SUBSCRIPTION: id }));
        Some(Message::call(None, &method, &params))
    }))
}

/// It ends when the key stops working.
fn notifications(
    watch: Watch,
    resources: impl Fn() -> Vec<String> + Send + Sync + 'static,
) -> impl Stream<Item = (String, Object)> {
    stream::unfold((watch, resources), async |(mut watch, resources)| {
        Some((watch.next(&resources).await?, (watch, resources)))
    })
}
