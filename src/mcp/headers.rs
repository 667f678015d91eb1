//! The headers in which a modern request repeats parts of its body, for whatever routes it.

use data_encoding::BASE64;
use serde_json::Value;

use super::Object;

pub const VERSION: &str = "mcp-protocol-version";
pub const SESSION: &str = "mcp-session-id";

/// `input_schema` says which of a tool's arguments get a header too.
pub fn of(method: &str, params: &Object, input_schema: Option<&Value>) -> Vec<(String, String)> {
    let named_by = match method {
        "tools/call" | "prompts/get" => params.get("name"),
        "resources/read" => params.get("uri"),
        _ => None,
    };
    let properties = input_schema.and_then(|schema| schema.get("properties")?.as_object()).into_iter().flatten();
    let arguments = properties.filter_map(|(name, schema)| {
        Some((format!("mcp-param-{}", schema.get("x-mcp-header")?.as_str()?), params.get("arguments")?.get(name)?))
    });
    let values = named_by.map(|name| ("mcp-name".to_owned(), name)).into_iter().chain(arguments);
    let texts = values.filter_map(|(header, value)| match value {
        Value::String(text) => Some((header, text.clone())),
        Value::Bool(_) | Value::Number(_) => Some((header, value.to_string())),
        _ => None,
    });
    [("mcp-method".to_owned(), method.to_owned())].into_iter().chain(texts).collect()
}

pub(super) fn encode(text: &str) -> String {
    let is_plain =
        text.trim() == text && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && wrapped(text).is_none();
    if is_plain { text.to_owned() } else { format!("=?base64?{}?=", BASE64.encode(text.as_bytes())) }
}

pub fn decode(header: &str) -> Option<String> {
    match wrapped(header) {
        Some(encoded) => String::from_utf8(BASE64.decode(encoded.as_bytes()).ok()?).ok(),
        None => Some(header.to_owned()),
    }
}

fn wrapped(header: &str) -> Option<&str> {
    header.strip_prefix("=?base64?")?.strip_suffix("?=")
}
