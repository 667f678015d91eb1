//! Requests that prove who sent them by a signature: events, and Slack's.

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use countersign_app::language_of;
use countersign_domain::ops::Platform;
use countersign_domain::triggers::{EVENTS_PATH, SLACK_PATH, Signed, receive_event, receive_from_slack};
use serde_json::json;

use crate::api::{problem, read};

/// All of it goes into a prompt.
const MAX_BYTES: usize = 128 << 10;

pub fn router(platform: Platform) -> Router {
    events(platform.clone()).route(SLACK_PATH, post(slack).with_state(platform))
}

/// All of the console that a confined app can reach.
pub fn events(platform: Platform) -> Router {
    Router::new().route(EVENTS_PATH, post(event)).with_state(platform)
}

async fn event(
    State(platform): State<Platform>,
    Path((workspace, name)): Path<(String, String)>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let received = async {
        let body = read(body, MAX_BYTES).await?;
        let jobs = receive_event(
            &platform,
            &workspace,
            &name,
            signed(&headers, ["webhook-id", "webhook-timestamp", "webhook-signature"], &body),
        )
        .await?;
        Ok((StatusCode::ACCEPTED, Json(json!({ "jobs": jobs }))).into_response())
    };
    received.await.unwrap_or_else(|error| problem(&error, language_of(&headers)))
}

async fn slack(
    State(platform): State<Platform>,
    Path((workspace, name)): Path<(String, String)>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let received = async {
        let body = read(body, MAX_BYTES).await?;
        let signed = signed(&headers, ["", "x-slack-request-timestamp", "x-slack-signature"], &body);
        Ok(Json(receive_from_slack(&platform, &workspace, &name, signed).await?).into_response())
    };
    received.await.unwrap_or_else(|error| problem(&error, language_of(&headers)))
}

fn signed<'a>(headers: &'a HeaderMap, names: [&str; 3], body: &'a Bytes) -> Signed<'a> {
    let [id, time, signature] =
        names.map(|name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default());
    Signed { id, time, signature, body }
}
