//! A stand-in for three methods of Slack's Web API, which refuses what those are documented to refuse. It was never
//! compared with the live service.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Path, State};
use axum::http::header::{AUTHORIZATION, RETRY_AFTER};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;

pub const TOKEN: &str = "xoxb-stand-in";
/// Each one's id and name, and whether the app was invited to it.
pub const CHANNELS: [(&str, &str, bool); 3] = [("C01", "general", true), ("C02", "ops", true), ("C03", "board", false)];
/// Slack takes one message a second in a channel, and short bursts.
const BURST: usize = 3;

type Fields = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Slack {
    /// Of its API.
    pub url: String,
    state: Arc<watch::Sender<Memory>>,
}

#[derive(Default)]
pub struct Memory {
    pub messages: Vec<Message>,
    /// How many requests met an outage or the rate limit.
    pub turned_away: usize,
    is_down: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Message {
    pub channel: String,
    pub thread: Option<String>,
    pub text: String,
    /// Whether Slack would read a mention or a link out of it.
    pub has_markup: bool,
    #[serde(skip)]
    at: Instant,
}

impl Slack {
    /// Serves on a free loopback port for as long as the runtime lives.
    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let slack = Self { url: format!("http://{}/api", listener.local_addr()?), state: Arc::default() };
        let messages = async |State(this): State<Self>| Json(this.state.borrow().messages.clone());
        let router = Router::new().route("/api/{method}", post(call)).route("/control/messages", get(messages));
        let router = router.with_state(slack.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        Ok(slack)
    }

    pub fn set_down(&self, is_down: bool) {
        self.state.send_modify(|memory| memory.is_down = is_down);
    }

    /// Answers the messages that it has by then.
    pub async fn wait_until(&self, is_met: impl FnMut(&Memory) -> bool) -> Vec<Message> {
        self.state.subscribe().wait_for(is_met).await.map(|memory| memory.messages.clone()).unwrap_or_default()
    }
}

async fn call(
    State(slack): State<Slack>,
    Path(method): Path<String>,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    let token = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let mut response = Response::default();
    slack.state.send_modify(|memory| {
        let answer = match (token, method.as_str()) {
            _ if memory.is_down => Err("service_unavailable"),
            (None, _) => Err("not_authed"),
            (Some(token), _) if token != TOKEN => Err("invalid_auth"),
            (_, "auth.test") => Ok(json!({ "ok": true, "team_id": "T01", "user_id": "U01", "bot_id": "B01" })),
            (_, "users.conversations") => conversations(&fields),
            (_, "chat.postMessage") => memory.post(&fields),
            _ => Err("unknown_method"),
        };
        let failure = |code: &str| Json(json!({ "ok": false, "error": code }));
        response = match answer {
            Ok(answer) => Json(answer).into_response(),
            Err(code @ "ratelimited") => {
                (StatusCode::TOO_MANY_REQUESTS, [(RETRY_AFTER, "1")], failure(code)).into_response()
            }
            Err(code @ "service_unavailable") => (StatusCode::SERVICE_UNAVAILABLE, failure(code)).into_response(),
            Err(code) => failure(code).into_response(),
        };
        memory.turned_away += usize::from(!response.status().is_success());
    });
    response
}

/// One a page, since Slack may give fewer than were asked for.
fn conversations(fields: &Fields) -> Result<Value, &'static str> {
    let cursor = fields.get("cursor").filter(|cursor| !cursor.is_empty());
    let mut joined = CHANNELS
        .iter()
        .filter(|(.., is_member)| *is_member)
        .skip_while(|(id, ..)| cursor.is_some_and(|cursor| cursor != id));
    let ((id, name, _), next) = (joined.next().ok_or("invalid_cursor")?, joined.next().map_or("", |(id, ..)| id));
    Ok(json!({ "ok": true, "channels": [{ "id": id, "name": name }], "response_metadata": { "next_cursor": next } }))
}

impl Memory {
    fn post(&mut self, fields: &Fields) -> Result<Value, &'static str> {
        let is_set = |name: &str, value: &str| fields.get(name).is_some_and(|own| own == value);
        let (id, name, is_member) =
            CHANNELS.iter().find(|(id, ..)| is_set("channel", id)).ok_or("channel_not_found")?;
        let text = fields.get("text").filter(|text| !text.is_empty()).ok_or("no_text")?;
        let channel = format!("#{name}");
        let lately =
            self.messages.iter().filter(|one| one.channel == channel && one.at.elapsed() < Duration::from_secs(1));
        if !is_member || lately.count() >= BURST {
            return Err(if *is_member { "ratelimited" } else { "not_in_channel" });
        }
        let has_markup = text.contains('<') || is_set("parse", "full") || is_set("link_names", "true");
        let thread = fields.get("thread_ts").cloned();
        self.messages.push(Message { channel, thread, text: text.clone(), has_markup, at: Instant::now() });
        Ok(json!({ "ok": true, "channel": id, "ts": format!("1790000000.{:06}", self.messages.len()) }))
    }
}
