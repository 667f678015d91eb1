//! Puts a streamed reply together, whatever the provider's habits.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Failure;
use crate::base::Cost;
use crate::spend::Usage;

/// Far above what the cap on output tokens allows, for providers that ignore the cap.
const MAX_REPLY_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
    /// `reasoning_details`, to be passed back unchanged.
    pub reasoning: Option<Vec<Value>>,
    pub tokens: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolCall {
    /// As the model gave it, so possibly empty or repeated.
    pub id: String,
    pub name: String,
    /// The model's very text, since writing it anew would spoil the provider's cache.
    pub arguments: String,
}

#[derive(Default)]
pub(super) struct Assembly {
    reply: Reply,
    /// The `index` that each call came with.
    indexes: Vec<Option<u64>>,
    finish_reason: Option<String>,
    bytes: usize,
    usage: Option<Usage>,
}

impl Assembly {
    pub(super) fn text(&self) -> &str {
        &self.reply.text
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn usage(&self) -> Option<Usage> {
        self.usage
    }

    pub(super) fn has_finish_reason(&self) -> bool {
        self.finish_reason.is_some()
    }

    pub(super) fn add(&mut self, chunk: &Value) -> Result<(), Failure> {
        if let Some(error) = ["/error", "/choices/0/error"]
            .iter()
            .find_map(|pointer| chunk.pointer(pointer).filter(|error| !error.is_null()))
        {
            return Err(Failure::from_error(None, error, None));
        }
        if let Some(tokens) = chunk.pointer("/usage/total_tokens").and_then(Value::as_u64) {
            let output = chunk.pointer("/usage/completion_tokens").and_then(Value::as_u64).unwrap_or_default();
            let cost = chunk.pointer("/usage/cost").and_then(Value::as_f64).map(Cost::of_call);
            (self.reply.tokens, self.usage) =
                (tokens, Some(Usage { input: tokens.saturating_sub(output), output, cost }));
        }
        if let Some(reason) = text_at(chunk, "/choices/0/finish_reason") {
            self.finish_reason = Some(reason.to_owned());
        }
        if let Some(text) = text_at(chunk, "/choices/0/delta/content") {
            self.bytes += text.len();
            self.reply.text.extend(text.chars().filter(|&c| c != '\0'));
        }
        let list = |pointer: &str| chunk.pointer(pointer).and_then(Value::as_array);
        list("/choices/0/delta/tool_calls").into_iter().flatten().for_each(|piece| self.add_call(piece));
        if let Some(pieces) = list("/choices/0/delta/reasoning_details") {
            let items = self.reply.reasoning.get_or_insert_default();
            for piece in pieces {
                self.bytes += text_at(piece, "/text").map_or_else(|| piece.to_string().len(), str::len);
                add_reasoning(items, piece);
            }
        }
        if self.bytes > MAX_REPLY_BYTES { Err(Failure::CutOff) } else { Ok(()) }
    }

    /// For a stream that ended with `[DONE]` or gave a finish reason. The calls of any other may be cut short.
    pub(super) fn finish(self) -> Result<Reply, Failure> {
        let mut reply = self.reply;
        match self.finish_reason.as_deref() {
            Some("length") => return Err(Failure::CutOff),
            Some("content_filter") => return Err(Failure::Blocked),
            Some("error") => return Err(Failure::Interrupted),
            None if reply.calls.is_empty() => return Err(Failure::Interrupted),
            _ if reply.calls.is_empty() && reply.text.trim().is_empty() => return Err(Failure::Empty),
            _ => {}
        }
        for call in reply.calls.iter_mut().filter(|call| call.arguments.trim().is_empty()) {
            call.arguments = "{}".to_owned();
        }
        if let Some(items) = &mut reply.reasoning {
            let is_anthropic =
                |item: &Value| text_at(item, "/format").is_some_and(|format| format.starts_with("anthropic"));
            items.retain(|item| {
                !(is_reasoning_text(item) && is_anthropic(item)) || text_at(item, "/signature").is_some()
            });
        }
        Ok(reply)
    }

    fn add_call(&mut self, piece: &Value) {
        let index = piece.get("index").and_then(Value::as_u64);
        let (id, name) = (text_at(piece, "/id"), text_at(piece, "/function/name"));
        let arguments = text_at(piece, "/function/arguments").unwrap_or_default();
        self.bytes += 1 + arguments.len() + id.map_or(0, str::len) + name.map_or(0, str::len);

        let latest =
            self.reply.calls.iter_mut().zip(&self.indexes).rfind(|(_, known)| index.is_none() || **known == index);
        let continued = latest.map(|(call, _)| call).filter(|call| {
            let has_other_id = id.is_some_and(|id| !call.id.is_empty() && id != call.id);
            // With no ids or indexes to go by, a name after complete arguments begins the next call.
            let begins_anew = name.is_some() && arguments.trim_start().starts_with('{') && is_json(&call.arguments);
            !has_other_id && !begins_anew
        });
        match continued {
            Some(call) => {
                call.arguments.push_str(arguments);
                if call.name.is_empty() {
                    call.name = name.unwrap_or_default().to_owned();
                }
            }
            None => {
                let (id, name) = (id.unwrap_or_default().to_owned(), name.unwrap_or_default().to_owned());
                self.reply.calls.push(ToolCall { id, name, arguments: arguments.to_owned() });
                self.indexes.push(index);
            }
        }
    }
}

/// Fragments of text join into one item, which its signature closes. Other items stay as they are.
fn add_reasoning(items: &mut Vec<Value>, piece: &Value) {
    let is_open = |item: &&mut Value| {
        is_reasoning_text(item) && is_reasoning_text(piece) && text_at(item, "/signature").is_none()
    };
    let Some(Value::Object(item)) = items.last_mut().filter(is_open) else {
        return items.push(piece.clone());
    };
    if let (Value::String(text), Some(more)) = (item.entry("text").or_insert("".into()), text_at(piece, "/text")) {
        text.push_str(more);
    }
    if let Some(signature) = text_at(piece, "/signature") {
        item.insert("signature".to_owned(), signature.into());
    }
}

fn is_reasoning_text(item: &Value) -> bool {
    text_at(item, "/type") == Some("reasoning.text")
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// Providers write an absent value as missing, null or empty.
fn text_at<'a>(value: &'a Value, pointer: &str) -> Option<&'a str> {
    value.pointer(pointer)?.as_str().filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn delta(delta: Value) -> Value {
        json!({ "choices": [{ "delta": delta }] })
    }

    fn assemble(chunks: impl IntoIterator<Item = Value>) -> Result<Reply, Failure> {
        let mut assembly = Assembly::default();
        chunks.into_iter().try_for_each(|chunk| assembly.add(&chunk))?;
        assembly.add(&json!({ "choices": [{ "finish_reason": "stop" }] }))?;
        assembly.finish()
    }

    #[test]
    fn fuzz_streams() {
        let call = |index: u8, name: &str, arguments: &str| {
            delta(
                json!({ "tool_calls": [{ "index": index, "id": name, "function": { "name": name, "arguments": arguments } }] }),
            )
        };
        let thought =
            json!({ "type": "reasoning.text", "text": "Hm", "signature": "s", "format": "anthropic", "index": 0 });
        let chunks = [
            delta(json!({ "content": "Hello", "reasoning_details": [thought, thought] })),
            call(0, "one", "{\"a\":"),
            call(0, "", "1}"),
            call(1, "two", ""),
            json!({ "error": null, "usage": { "total_tokens": 9, "completion_tokens": 2, "cost": 0.5 } }),
        ];
        crate::base::fuzz(&[&chunks.map(|chunk| chunk.to_string()).join("\n")], |text| {
            let chunks: Result<Vec<Value>, _> = text.lines().map(serde_json::from_str).collect();
            let reply = assemble(chunks.map_err(|_| crate::phrase!(model_interrupted))?);
            assert!(reply.is_err() || reply.is_ok_and(|reply| !reply.text.contains('\0')));
            Ok(())
        });
    }

    #[test]
    fn reasoning_is_joined_signed_late_and_dropped_when_unsigned() {
        let text = |fields: Value| {
            let mut item = json!({ "type": "reasoning.text", "format": "anthropic-claude-v1" });
            item.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
            item
        };
        let opaque = json!({ "type": "reasoning.encrypted", "data": "x" });
        let reasoning = |item: &Value| delta(json!({ "reasoning_details": [item] }));
        let reply = assemble([
            reasoning(&text(json!({ "text": "Let " }))),
            reasoning(&text(json!({ "text": "me see" }))),
            delta(json!({ "content": "Hello" })),
            reasoning(&text(json!({ "signature": "abc" }))),
            reasoning(&opaque),
            reasoning(&text(json!({ "text": "never signed" }))),
        ]);
        assert_eq!(
            reply.unwrap().reasoning,
            Some(vec![text(json!({ "text": "Let me see", "signature": "abc" })), opaque])
        );
    }

    #[test]
    fn an_empty_reasoning_list_is_kept() {
        let reply = assemble([delta(json!({ "content": "Hello", "reasoning_details": [] }))]);
        assert_eq!(reply.unwrap().reasoning, Some(vec![]));
    }

    #[test]
    fn an_endless_reply_is_cut_off() {
        assert_eq!(assemble(std::iter::repeat(delta(json!({ "content": "word ".repeat(100) })))), Err(Failure::CutOff));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn calls_come_out_the_same_however_they_are_split_and_numbered(
            values in prop::collection::vec(".*", 1..4),
            piece in 1..20_usize,
            numbering in 0..3,
        ) {
            let calls: Vec<_> = values.iter().enumerate().map(|(n, value)| ToolCall {
                id: format!("id{n}"),
                name: format!("tool{n}"),
                arguments: json!({ "value": value }).to_string(),
            }).collect();
            let mut pieces = Vec::new();
            for (n, call) in calls.iter().enumerate() {
                let index = match numbering { 0 => json!(n), 1 => json!(0), _ => Value::Null };
                pieces.push(json!({ "index": index, "id": call.id, "function": { "name": call.name } }));
                for part in call.arguments.chars().collect::<Vec<_>>().chunks(piece) {
                    pieces.push(json!({ "index": index, "function": { "arguments": String::from_iter(part) } }));
                }
            }
            let reply = assemble(pieces.into_iter().map(|piece| delta(json!({ "tool_calls": [piece] }))));
            prop_assert_eq!(reply.unwrap().calls, calls);
        }
    }
}
