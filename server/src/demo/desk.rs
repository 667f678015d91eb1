//! The demo's plugin: a real MCP server in this process, whose tickets are in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use countersign_domain::mcp::{Fault, Message, Object, Reply, error_result, object};
use parking_lot::Mutex;
use serde_json::{Value, json};

pub const TICKETS: u64 = 200;
const SUBJECTS: [&str; 5] = [
    "The printer is out of toner",
    "I cannot sign in to the wiki",
    "Where is my invoice?",
    "The calendar shows the wrong time",
    "Please reset my photo backup",
];
/// Each tool's name, what it does, and its arguments besides the ticket.
const TOOLS: [(&str, &str, &[&str]); 5] = [
    ("list_tickets", "Lists the open tickets.", &[]),
    ("read_ticket", "Reads a ticket with its replies.", &[]),
    ("reply", "Adds a reply to a ticket, for an email address.", &["to", "text"]),
    ("close_ticket", "Closes a ticket.", &[]),
    ("delete_ticket", "Deletes a ticket for good.", &[]),
];

type Tickets = Arc<Mutex<BTreeMap<u64, Ticket>>>;

#[derive(serde::Serialize)]
struct Ticket {
    subject: &'static str,
    is_open: bool,
    replies: Vec<Value>,
}

pub fn tools() -> Value {
    Value::from_iter(TOOLS.map(|(name, description, texts)| {
        let ticket = (name != "list_tickets").then(|| ("ticket", json!({ "type": "integer" })));
        let properties = Value::from_iter(texts.iter().map(|name| (*name, json!({ "type": "string" }))).chain(ticket));
        json!({ "name": name, "description": description, "inputSchema": { "type": "object", "properties": properties } })
    }))
}

pub fn router() -> Router {
    let tickets = SUBJECTS.into_iter().cycle().map(|subject| Ticket { subject, is_open: true, replies: Vec::new() });
    Router::new().route("/mcp", post(answer)).with_state(Arc::new(Mutex::new((1..=TICKETS).zip(tickets).collect())))
}

async fn answer(State(tickets): State<Tickets>, Json(message): Json<Message>) -> Response {
    let Message::Request { id, method, params } = message else { return StatusCode::ACCEPTED.into_response() };
    let reply: Reply = match method.as_str() {
        "initialize" => Ok(object(json!({
            "protocolVersion": "2025-11-25",
            "capabilities": { "tools": {} },
            "serverInfo": { "name": "desk", "version": "1.0.0" },
        }))),
        "tools/list" => Ok(object(json!({ "tools": tools() }))),
        "tools/call" => Ok(match call(&mut tickets.lock(), &params) {
            Some(result) => object(json!({ "content": [{ "type": "text", "text": result.to_string() }] })),
            None => error_result("There is no such ticket."),
        }),
        _ => Err(Fault::no_method(&method)),
    };
    let (field, value) = reply.map_or_else(|fault| ("error", json!(fault)), |result| ("result", result.into()));
    Json(json!({ "jsonrpc": "2.0", "id": id, field: value })).into_response()
}

fn call(tickets: &mut BTreeMap<u64, Ticket>, params: &Object) -> Option<Value> {
    let (name, arguments) = (params.get("name")?.as_str()?, params.get("arguments"));
    if name == "list_tickets" {
        return Some(tickets.iter().filter(|(_, ticket)| ticket.is_open).map(|(number, _)| *number).take(10).collect());
    }
    let number = arguments?.get("ticket")?.as_u64()?;
    let ticket = tickets.get_mut(&number)?;
    match name {
        "reply" => ticket.replies.push(arguments?.clone()),
        "close_ticket" => ticket.is_open = false,
        "delete_ticket" => return tickets.remove(&number).map(|ticket| json!({ "deleted": ticket })),
        _ => {}
    }
    Some(json!(ticket))
}
