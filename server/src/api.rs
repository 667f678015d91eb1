//! Every operation over HTTP, at `/api/v1/NAME`.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::header::{ALLOW, AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::response::sse::Event;
use axum::response::{IntoResponse, Response, Sse};
use axum::routing::{any, get};
use axum::{Json, Router};
use countersign_app::{language_of, paths, status_of};
use countersign_domain::assistant::chats_topic;
use countersign_domain::base::{Error, ErrorKind, Language, Result};
use countersign_domain::db::Watcher;
use countersign_domain::mcp::object;
use countersign_domain::ops::{Actor, Completion, Platform, WorkspaceId};
use countersign_domain::people::Bearer;
use countersign_domain::phrase;
use countersign_domain::plugins::{Manifest, Package};
use serde_json::{Value, json};

use crate::console::MAX_BODY_BYTES;
use crate::openapi;
use countersign_domain::apps::catalog::AddSource;
use countersign_domain::ops::Operation;

pub const WORKSPACE_HEADER: &str = "Countersign-Workspace";
/// An event comes at least this often, for changes that were not announced.
const HEARTBEAT: Duration = Duration::from_secs(5);

pub fn router(platform: Platform) -> Router {
    Router::new()
        .route("/api/v1/openapi.json", get(async |State(platform): State<Platform>| Json(openapi::document(&platform))))
        .route("/api/v1/plugin.schema.json", get(async || Json(Manifest::json_schema())))
        .route("/api/v1/events", get(events))
        .route("/api/v1/{*name}", any(call))
        .with_state(platform)
}

async fn call(State(platform): State<Platform>, Path(name): Path<String>, request: Parts, body: Body) -> Response {
    let actor = match authenticate(&platform, &request.headers).await {
        Ok((_, actor)) => actor,
        Err(error) => return problem(&error, language_of(&request.headers)),
    };
    run(&platform, &actor, &name, &request, body).await.unwrap_or_else(|error| problem(&error, actor.language))
}

async fn run(platform: &Platform, actor: &Actor, name: &str, request: &Parts, body: Body) -> Result<Response> {
    let entry = platform.registry.find(name)?;
    let input = match request.method {
        Method::POST => {
            let limit = match entry.name {
                AddSource::NAME => AddSource::MAX_BYTES,
                // A folder's files come in Base64.
                _ if entry.fields().any(|field| field.name == "files") => Package::MAX_BYTES * 3 / 2,
                _ => MAX_BODY_BYTES,
            };
            json_input(&read(body, limit).await?)?
        }
        Method::GET if !entry.is_write() => {
            let fields: Vec<_> = form_urlencoded::parse(request.uri.query().unwrap_or_default().as_bytes()).collect();
            entry.input_from_fields(fields.iter().map(|(name, value)| (name.as_ref(), value.as_ref())))
        }
        _ => {
            let refusal = Error::new(ErrorKind::WrongMethod, phrase!(error_method));
            return Ok((
                [(ALLOW, if entry.is_write() { "POST" } else { "GET, POST" })],
                problem(&refusal, actor.language),
            )
                .into_response());
        }
    };
    let completion = platform.run(actor, entry, input).await?;
    let status = if matches!(completion, Completion::Done(_)) { StatusCode::OK } else { StatusCode::ACCEPTED };
    Ok((status, Json(output(platform, actor, completion))).into_response())
}

pub fn output(platform: &Platform, actor: &Actor, completion: Completion) -> Value {
    let (mut output, more) = match completion {
        Completion::Done(output) => return output,
        Completion::Started(output, job) => (output, json!({ "job": job })),
        Completion::Waiting(output, change) => {
            let path = paths::named(paths::CHANGE, change.as_str());
            let url =
                platform.config.console_url(&paths::with_query(&path, &[("workspace", actor.workspace.as_str())]));
            (output, json!({ "change": change, "state": "waiting", "url": url }))
        }
    };
    output.as_object_mut().into_iter().for_each(|fields| fields.extend(object(more.clone())));
    output
}

pub async fn read(body: Body, limit: usize) -> Result<Bytes> {
    let bytes = axum::body::to_bytes(body, limit).await;
    bytes.map_err(|_| Error::new(ErrorKind::TooLarge, phrase!(error_too_large, limit = limit)))
}

fn json_input(body: &[u8]) -> Result<Value> {
    // PowerShell and Notepad write a byte-order mark.
    match body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii() {
        [] => Ok(json!({})),
        json => serde_json::from_slice(json)
            .map_err(|error| Error::new(ErrorKind::Invalid, phrase!(error_json, cause = error.to_string()))),
    }
}

/// Sends `changed` at once, and then whenever something that the caller can read may have changed.
async fn events(State(platform): State<Platform>, headers: HeaderMap) -> Response {
    let (bearer, actor) = match authenticate(&platform, &headers).await {
        Ok(found) => found,
        Err(error) => return problem(&error, language_of(&headers)),
    };
    // A key has no conversations, and must not learn when its maker has one.
    let chats = actor.key.is_none().then(|| chats_topic(&actor.person));
    let topics = [actor.workspace.as_str(), actor.identity()].into_iter().chain(chats.as_deref());
    let watchers = topics.map(|topic| platform.db.watch(topic));
    let later = futures::stream::unfold(watchers.collect::<Vec<_>>(), move |mut watchers| {
        let (platform, id, actor) = (platform.clone(), bearer.id.clone(), actor.clone());
        async move {
            let changed = Watcher::any(&mut watchers);
            platform.closing.run_until_cancelled(platform.clock.timeout(HEARTBEAT, changed)).await?;
            Bearer::of_id(&platform, &id).await.ok()?.act(&platform, Some(&actor.workspace)).await.ok()?;
            Some(((), watchers))
        }
    });
    let all = futures::StreamExt::chain(futures::stream::iter([()]), later);
    Sse::new(futures::StreamExt::map(all, |()| Ok::<_, Infallible>(Event::default().data("changed")))).into_response()
}

pub fn token(headers: &HeaderMap) -> &str {
    let authorization = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()).unwrap_or_default();
    authorization
        .trim()
        .split_once(' ')
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .unwrap_or_default()
        .1
}

pub async fn authenticate(platform: &Platform, headers: &HeaderMap) -> Result<(Bearer, Actor)> {
    let text = |name: &str| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).trim().to_owned());
    let bearer = Bearer::of_token(platform, token(headers)).await?;
    let workspace = text(WORKSPACE_HEADER).filter(|id| !id.is_empty()).map(WorkspaceId::from);
    let actor = bearer.act(platform, workspace.as_ref()).await?;
    Ok((bearer, actor))
}

/// An error as RFC 9457 has it. `code` is stable; `detail` is in the caller's language.
pub fn problem(error: &Error, language: Language) -> Response {
    let status = status_of(error);
    let body = json!({
        "title": status.canonical_reason(),
        "status": status.as_u16(),
        "detail": error.phrase.say(language),
        "code": error.phrase.key(),
        "field": error.field.as_ref().filter(|field| !field.is_empty()),
    });
    let mut response = (status, [(CONTENT_TYPE, "application/problem+json")], body.to_string()).into_response();
    match error.kind {
        ErrorKind::Throttled(wait) => response.headers_mut().insert(RETRY_AFTER, wait.as_secs().into()),
        ErrorKind::Unauthenticated => {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
        }
        _ => None,
    };
    response
}
