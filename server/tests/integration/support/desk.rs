use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use parking_lot::{Mutex, MutexGuard};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{Client, upload};

/// A remote MCP server of the legacy era, with sessions.
pub struct Desk {
    pub url: String,
    state: Arc<Mutex<DeskState>>,
}

#[derive(Default)]
pub struct DeskState {
    pub tools: Vec<Value>,
    /// Each call's parameters, and its `authorization` header.
    pub calls: Vec<(Value, Option<String>)>,
    pub session: u32,
    /// Without this bearer token it answers nothing.
    pub token: Option<&'static str>,
    /// While a test holds this for writing, calls are carried out and not answered.
    pub gate: Arc<tokio::sync::RwLock<()>>,
}

impl Desk {
    pub async fn start() -> Self {
        let tool = |name: &str, annotations: Value| {
            let schema =
                json!({ "type": "object", "properties": { "text": { "type": "string" }, "n": { "type": "integer" } } });
            json!({ "name": name, "description": name, "inputSchema": schema, "annotations": annotations })
        };
        let tools = vec![
            tool("read", json!({ "readOnlyHint": true, "openWorldHint": false })),
            tool("post", json!({ "destructiveHint": false, "openWorldHint": false })),
            tool("send", json!({ "destructiveHint": false })),
            tool("purge", json!({ "openWorldHint": false })),
        ];
        let state = Arc::new(Mutex::new(DeskState { tools, ..DeskState::default() }));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/mcp", listener.local_addr().unwrap());
        let router = Router::new().route("/mcp", post(answer)).with_state(Arc::clone(&state));
        tokio::spawn(async { axum::serve(listener, router).await });
        Self { url, state }
    }

    /// As the plugin `desk`, with its tools measured.
    pub async fn installed(client: &Client) -> Self {
        let desk = Self::start().await;
        client.install(desk.source("")).await;
        desk
    }

    /// An install's input, with `more` at the end of the manifest.
    pub fn source(&self, more: &str) -> Value {
        let manifest = format!(
            "name = 'desk'\nversion = '1.0.0'\ndescription = 'Tickets'\n[[servers]]\nname = 'desk'\nurl = '{}'\n{more}",
            self.url
        );
        upload([("plugin.toml", manifest), ("tools.listing.json", json!({ "desk": self.state().tools }).to_string())])
    }

    pub fn state(&self) -> MutexGuard<'_, DeskState> {
        self.state.lock()
    }

    /// The `text` of each call.
    pub fn texts(&self) -> Vec<String> {
        self.state().calls.iter().map(|(params, _)| params["arguments"]["text"].as_str().unwrap().to_owned()).collect()
    }

    /// The names of the tools that were called.
    pub fn called(&self) -> Vec<String> {
        self.state().calls.iter().map(|(params, _)| params["name"].as_str().unwrap().to_owned()).collect()
    }
}

async fn answer(
    State(state): State<Arc<Mutex<DeskState>>>,
    headers: HeaderMap,
    Json(message): Json<Value>,
) -> Response {
    let gate = Arc::clone(&state.lock().gate);
    let response = respond(&mut state.lock(), &headers, &message);
    if message["method"] == "tools/call" {
        drop(gate.read().await);
    }
    response
}

fn respond(state: &mut DeskState, headers: &HeaderMap, message: &Value) -> Response {
    let header = |name: &str| Some(headers.get(name)?.to_str().unwrap().to_owned());
    let session = state.session.to_string();
    let result = match message["method"].as_str().unwrap() {
        _ if state.token.is_some_and(|token| header("authorization") != Some(format!("Bearer {token}"))) => {
            return StatusCode::UNAUTHORIZED.into_response();
        }
        "initialize" => {
            json!({ "protocolVersion": "2025-11-25", "capabilities": { "tools": {} }, "serverInfo": { "name": "Help Desk" } })
        }
        _ if header("mcp-session-id").is_none() => return StatusCode::BAD_REQUEST.into_response(),
        _ if header("mcp-session-id") != Some(session.clone()) => return StatusCode::NOT_FOUND.into_response(),
        "tools/list" => json!({ "tools": state.tools }),
        "tools/call" => {
            state.calls.push((message["params"].clone(), header("authorization")));
            let text = message["params"]["arguments"]["text"].as_str().unwrap_or("done");
            json!({ "content": [{ "type": "text", "text": text }] })
        }
        _ => return StatusCode::ACCEPTED.into_response(),
    };
    ([("mcp-session-id", session)], Json(json!({ "jsonrpc": "2.0", "id": message["id"], "result": result })))
        .into_response()
}
