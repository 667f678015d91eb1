//! What OpenRouter and the Anthropic models behind it refuse.

#![expect(clippy::indexing_slicing, reason = "reading a missing field of JSON gives null")]

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{KEY, MODEL, OTHER_KEY, Refusal};

const PROVIDER_KEYS: [&str; 10] = [
    "require_parameters",
    "data_collection",
    "zdr",
    "allow_fallbacks",
    "order",
    "only",
    "ignore",
    "sort",
    "max_price",
    "quantizations",
];

pub fn check_key(key: &str) -> Result<(), Refusal> {
    match key {
        KEY | OTHER_KEY => Ok(()),
        _ if key.starts_with("sk-or-") => Err(Refusal::new(401, "User not found.", Value::Null)),
        _ => Err(Refusal::new(401, "Missing Authentication header", Value::Null)),
    }
}

pub fn check_request(body: &Value) -> Result<(), Refusal> {
    let refuse = |status: u16, message: &str| Err(Refusal::new(status, message, Value::Null));
    let messages = list(&body["messages"]);
    if body["model"] != MODEL {
        return refuse(400, &format!("{} is not a valid model ID", body["model"]));
    }
    if messages.is_empty() {
        return refuse(400, "Input required: specify \"messages\"");
    }
    if body["stream"] != true {
        return refuse(400, "The stand-in only streams");
    }
    if body["provider"].as_object().into_iter().flatten().any(|(key, _)| !PROVIDER_KEYS.contains(&key.as_str())) {
        return refuse(400, "provider: Unrecognized key");
    }
    if body["provider"]["require_parameters"] == true && !body["temperature"].is_null() {
        return refuse(404, "No endpoints found that can handle the requested parameters");
    }
    // Every key here has a low balance.
    if body["max_tokens"].is_null() && body["max_completion_tokens"].is_null() {
        return Err(Refusal::new(
            402,
            "You can only afford 8000 tokens",
            json!({ "limit_source": "openrouter_credits" }),
        ));
    }
    let tool_names = list(&body["tools"]).iter().try_for_each(|tool| check_identifier(&tool["function"]["name"]));
    tool_names
        .and_then(|()| check_messages(messages))
        .and_then(|()| check_reasoning(body))
        .map_err(|cause| Refusal::wrapped(&cause))
}

/// The rules for a list of messages, apart from those on reasoning.
pub fn check_messages(messages: &[Value]) -> Result<(), String> {
    let (mut unanswered, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for message in messages {
        let calls = list(&message["tool_calls"]);
        let has_text = message["content"].as_str().is_some_and(|text| !text.trim().is_empty());
        require(
            has_text || (message["content"].is_null() && !calls.is_empty()),
            "text content blocks must contain non-whitespace text",
        )?;
        if message["role"] == "tool" {
            require(
                unanswered.remove(&message["tool_call_id"].as_str()),
                "unexpected tool_use_id found in tool_result blocks",
            )?;
            continue;
        }
        require(unanswered.is_empty(), "tool_use ids were found without tool_result blocks immediately after")?;
        for call in calls {
            check_identifier(&call["id"])?;
            check_identifier(&call["function"]["name"])?;
            let arguments = serde_json::from_str::<Value>(call["function"]["arguments"].as_str().unwrap_or_default());
            require(
                arguments.is_ok_and(|arguments| arguments.is_object()),
                "tool_use.input: Input should be a valid dictionary",
            )?;
            require(seen.insert(call["id"].as_str()), "tool_use ids must be unique")?;
            unanswered.insert(call["id"].as_str());
        }
    }
    require(unanswered.is_empty(), "tool_use ids were found without tool_result blocks immediately after")?;
    require(
        messages.last().is_none_or(|last| last["role"] != "assistant"),
        "This model does not support assistant message prefill",
    )
}

fn check_reasoning(body: &Value) -> Result<(), String> {
    let mut earlier = Vec::new();
    for message in list(&body["messages"]) {
        for item in list(&message["reasoning_details"]) {
            let expected = signature(&body["tools"], &earlier, item["text"].as_str().unwrap_or_default());
            require(
                item["signature"] == expected,
                "Invalid signature in thinking block: bound to a different conversation",
            )?;
        }
        earlier.push(message.clone());
    }
    Ok(())
}

/// Binds thinking to the tools and to every message before it.
pub fn signature(tools: &Value, earlier: &[Value], thinking: &str) -> String {
    let without_reasoning =
        |message: &Value| json!([message["role"], message["content"], message["tool_calls"], message["tool_call_id"]]);
    let bound = json!([tools, earlier.iter().map(without_reasoning).collect::<Value>(), thinking]);
    data_encoding::BASE64.encode(&Sha256::digest(bound.to_string()))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn check_identifier(value: &Value) -> Result<(), String> {
    let text = value.as_str().unwrap_or_default();
    let fits = (1..=64).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    require(fits, "String should match pattern '^[a-zA-Z0-9_-]{1,64}$'")
}

fn require(holds: bool, message: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message.to_owned()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_refuses() {
        let user = json!({ "role": "user", "content": "Hi" });
        let calling = json!({ "role": "assistant", "content": null, "tool_calls": [{ "id": "a", "function": { "name": "f", "arguments": "{}" } }] });
        let result = json!({ "role": "tool", "tool_call_id": "a", "content": "ok" });
        let thinking =
            json!({ "role": "assistant", "content": "Hm", "reasoning_details": [{ "text": "t", "signature": "x" }] });
        let valid = json!({ "model": MODEL, "stream": true, "max_tokens": 99, "temperature": 1, "messages": [user, calling, result] });
        assert!(check_request(&valid).is_ok());
        for (field, value, status, fragment) in [
            ("model", json!("a/b"), 400, "not a valid model ID"),
            ("messages", json!([]), 400, "messages"),
            ("provider", json!({ "speed": 1 }), 400, "Unrecognized"),
            ("provider", json!({ "require_parameters": true }), 404, "No endpoints"),
            ("max_tokens", Value::Null, 402, "can only afford"),
            ("tools", json!([{ "function": { "name": "a.b" } }]), 400, "should match pattern"),
            ("messages", json!([user, calling, user]), 400, "ids were found without"),
            ("messages", json!([user, result]), 400, "unexpected tool_use_id"),
            ("messages", json!([{ "role": "user", "content": " " }]), 400, "non-whitespace"),
            ("messages", json!([user, thinking]), 400, "prefill"),
            ("messages", json!([user, thinking, user]), 400, "Invalid signature"),
        ] {
            let mut request = valid.clone();
            request[field] = value;
            let refusal = check_request(&request).unwrap_err();
            assert!(refusal.status == status && refusal.body.contains(fragment), "{fragment}: {refusal:?}");
        }
    }
}
