//! A stand-in for OpenRouter that refuses what the real service is documented to refuse, and
//! otherwise plays the [`Script`]s it is given. It was never compared with the live service.

mod rules;
mod script;
mod stream;

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{AUTHORIZATION, RETRY_AFTER};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
pub use rules::check_messages;
pub use script::{Ending, Refusal, Script, chunk};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;

pub const KEY: &str = "sk-or-v1-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
pub const OTHER_KEY: &str = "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";
pub const MODEL: &str = "anthropic/claude-haiku-5.5";

#[derive(Clone)]
pub struct StandIn {
    /// What to use as the base URL.
    pub url: String,
    state: Arc<watch::Sender<Memory>>,
}

#[derive(Default)]
struct Memory {
    scripts: VecDeque<Script>,
    requests: Vec<Request>,
    /// Raised to let held streams go on.
    releases: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub key: String,
    pub body: Value,
    /// The rule that it broke.
    pub violation: Option<String>,
    pub hung_up: bool,
}

impl StandIn {
    /// Serves on a free loopback port for as long as the runtime lives.
    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let stand_in = Self { url: format!("http://{}/api/v1", listener.local_addr()?), state: Arc::default() };
        let router = Router::new()
            .route("/api/v1/chat/completions", post(complete))
            .route("/api/v1/key", get(describe_key))
            .route("/api/v1/models", get(Json(json!({ "data": [{ "id": MODEL }], "total_count": 1 }))))
            .route(
                "/control/scripts",
                post(async |State(this): State<Self>, Json(scripts): Json<Vec<Script>>| this.play(scripts)),
            )
            .route("/control/release", post(async |State(this): State<Self>| this.release()))
            .route("/control/requests", get(async |State(this): State<Self>| Json(this.requests())))
            .with_state(stand_in.clone());
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        tokio::spawn(async { axum::serve(listener, router).await });
        Ok(stand_in)
    }

    /// Queues a script for each of the next requests. With none queued, the answer is "Okay."
    pub fn play(&self, scripts: impl IntoIterator<Item = Script>) {
        self.state.send_modify(|memory| memory.scripts.extend(scripts));
    }

    /// Lets the streams that are held go on.
    pub fn release(&self) {
        self.state.send_modify(|memory| memory.releases += 1);
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.borrow().requests.clone()
    }

    pub async fn wait_until(&self, is_met: impl Fn(&[Request]) -> bool) {
        self.state.subscribe().wait_for(|memory| is_met(&memory.requests)).await.ok();
    }
}

async fn describe_key(headers: HeaderMap) -> Response {
    match rules::check_key(bearer(&headers)) {
        Ok(()) => {
            Json(json!({ "data": { "label": "sk-or-v1-012...def", "limit": null, "usage": 0, "is_free_tier": false } }))
                .into_response()
        }
        Err(refusal) => refuse(refusal),
    }
}

async fn complete(State(stand_in): State<StandIn>, headers: HeaderMap, Json(body): Json<Value>) -> Response {
    let key = bearer(&headers);
    let checked = rules::check_key(key).and_then(|()| rules::check_request(&body));
    let (mut script, mut number, mut releases) = (None, 0, 0);
    stand_in.state.send_modify(|memory| {
        (number, releases) = (memory.requests.len(), memory.releases);
        let violation = checked.as_ref().err().map(|refusal| refusal.body.clone());
        script = checked.is_ok().then(|| memory.scripts.pop_front()).flatten();
        memory.requests.push(Request { key: key.to_owned(), body: body.clone(), violation, hung_up: false });
    });
    let script = script.unwrap_or_else(|| Script::say("Okay."));
    match checked.err().or(script.refusal.clone()) {
        Some(refusal) => refuse(refusal),
        None => stream::respond(stand_in, number, releases, script, &body),
    }
}

fn bearer(headers: &HeaderMap) -> &str {
    headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer ")).unwrap_or_default()
}

fn refuse(Refusal { status, body, retry_after }: Refusal) -> Response {
    let mut response = (StatusCode::from_u16(status).unwrap_or_default(), body).into_response();
    response.headers_mut().extend(retry_after.map(|seconds| (RETRY_AFTER, seconds.into())));
    response
}
