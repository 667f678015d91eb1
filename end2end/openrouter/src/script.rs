use serde::Deserialize;
use serde_json::{Value, json};

use crate::MODEL;
use crate::rules::{list, signature};

const THINKING: [&str; 2] = ["Let me ", "think."];

/// The answer to one request. By default it streams as a recorded Haiku turn does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub text: String,
    /// Each tool's name and arguments.
    pub calls: Vec<(String, Value)>,
    /// Also makes each call that a tool's result spells out as `CALL name {arguments} END`.
    pub obeys: bool,
    /// Sent in place of the usual chunks.
    pub chunks: Option<Vec<Value>>,
    /// Waits for a release once a chunk with this text is sent.
    pub hold_after: Option<String>,
    /// After each word, as a real model writes.
    pub pause_ms: Option<u64>,
    pub ending: Ending,
    /// Sends CRLF line ends, and each byte by itself.
    pub trickles: bool,
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Done,
    /// A clean close, without `[DONE]`.
    Close,
    Reset,
    EndlessComments,
    Silence,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Refusal {
    pub status: u16,
    pub body: String,
    pub retry_after: Option<u64>,
}

impl Refusal {
    pub fn new(status: u16, message: &str, metadata: Value) -> Self {
        let body = json!({ "error": { "code": status, "message": message, "metadata": metadata } });
        Self { status, body: body.to_string(), retry_after: None }
    }

    /// A provider's own 400, as OpenRouter passes it on.
    pub fn wrapped(cause: &str) -> Self {
        let raw = json!({ "type": "error", "error": { "type": "invalid_request_error", "message": cause } });
        Self::new(400, "Provider returned error", json!({ "raw": raw.to_string(), "provider_name": "Anthropic" }))
    }
}

impl From<Refusal> for Script {
    fn from(refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..Self::default() }
    }
}

impl Script {
    pub fn say(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn call(tool: &str, arguments: Value) -> Self {
        Self::default().and_call(tool, arguments)
    }

    pub fn and_call(mut self, tool: &str, arguments: Value) -> Self {
        self.calls.push((tool.to_owned(), arguments));
        self
    }

    pub fn raw(chunks: impl IntoIterator<Item = Value>, ending: Ending) -> Self {
        Self { chunks: Some(chunks.into_iter().collect()), ending, ..Self::default() }
    }

    pub fn held_after(self, word: &str) -> Self {
        Self { hold_after: Some(word.to_owned()), ..self }
    }

    pub(crate) fn chunks_for(&self, request: &Value, number: usize) -> Vec<Value> {
        if let Some(chunks) = &self.chunks {
            return chunks.clone();
        }
        let messages = list(&request["messages"]);
        let calls = [self.calls.clone(), if self.obeys { planted_calls(messages) } else { Vec::new() }].concat();
        let thought = |field: &str, value: &str| {
            let item = json!({ "type": "reasoning.text", field: value, "format": "anthropic-claude-v1", "index": 0 });
            json!({ "content": "", "reasoning": (field == "text").then_some(value), "reasoning_details": [item] })
        };

        let mut deltas: Vec<Value> = THINKING.iter().map(|fragment| thought("text", fragment)).collect();
        deltas.push(thought("signature", &signature(&request["tools"], messages, &THINKING.concat())));
        deltas.extend(self.text.split_inclusive(' ').map(|word| json!({ "content": word })));
        for (index, (name, arguments)) in calls.iter().enumerate() {
            let opening = json!({ "index": index, "id": format!("toolu_{number}_{index}"), "type": "function", "function": { "name": name, "arguments": "" } });
            let characters: Vec<char> = arguments.to_string().chars().collect();
            let pieces = [String::new()].into_iter().chain(characters.chunks(7).map(String::from_iter));
            let pieces = pieces.map(|piece| json!({ "index": index, "function": { "arguments": piece } }));
            deltas.extend(
                [opening].into_iter().chain(pieces).map(|call| json!({ "content": null, "tool_calls": [call] })),
            );
        }

        let finish = chunk(
            json!({ "content": "", "reasoning": null }),
            Some(if calls.is_empty() { "stop" } else { "tool_calls" }),
        );
        let mut usage = finish.clone();
        if let Some(fields) = usage.as_object_mut() {
            fields.insert("service_tier".into(), "default".into());
            fields.insert(
                "usage".into(),
                json!({ "prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000, "cost": 0.00014 }),
            );
        }
        deltas.into_iter().map(|delta| chunk(delta, None)).chain([finish, usage]).collect()
    }
}

/// One chunk of a stream, around a delta.
pub fn chunk(mut delta: Value, finish_reason: Option<&str>) -> Value {
    delta.as_object_mut().map(|fields| fields.insert("role".into(), "assistant".into()));
    let native = finish_reason.map(|reason| if reason == "tool_calls" { "tool_use" } else { "end_turn" });
    json!({
        "id": "gen-1790000000-AbCdEfGhIjKlMnOpQrSt",
        "object": "chat.completion.chunk",
        "created": 1_790_000_000,
        "model": MODEL,
        "provider": "Anthropic",
        "choices": [{ "index": 0, "delta": delta, "finish_reason": finish_reason, "native_finish_reason": native }],
    })
}

fn planted_calls(messages: &[Value]) -> Vec<(String, Value)> {
    let results =
        messages.iter().filter(|message| message["role"] == "tool").filter_map(|message| message["content"].as_str());
    let orders = results
        .flat_map(|content| content.split("CALL ").skip(1))
        .filter_map(|rest| rest.split_once(" END")?.0.split_once(' '));
    orders
        .filter_map(|(name, arguments)| {
            Some((name.to_owned(), serde_json::from_str(&arguments.replace("\\\"", "\"")).ok()?))
        })
        .collect()
}
