//! JSON-RPC.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub type Object = Map<String, Value>;
pub type Reply<T = Object> = Result<T, Fault>;

#[derive(Debug, Deserialize)]
#[serde(try_from = "Fields")]
pub enum Message {
    Request { id: Value, method: String, params: Object },
    Notification { method: String, params: Object },
    Response { id: Value, reply: Reply },
}

#[derive(Deserialize)]
struct Fields {
    id: Option<Value>,
    method: Option<String>,
    params: Option<Object>,
    result: Option<Object>,
    error: Option<Fault>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub code: i64,
    #[serde(default)]
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    jsonrpc: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(flatten)]
    content: Content<'a, T>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a, T> {
    Call { method: &'a str, params: &'a T },
    Result { result: &'a T },
    Error { error: &'a Fault },
}

impl Message {
    /// A request, or without an id a notification.
    pub fn call(id: Option<&Value>, method: &str, params: &Object) -> String {
        Self::write(id, Content::Call { method, params })
    }

    pub fn response(id: &Value, reply: &Reply<impl Serialize>) -> String {
        let content = reply.as_ref().map_or_else(|error| Content::Error { error }, |result| Content::Result { result });
        Self::write(Some(id), content)
    }

    fn write(id: Option<&Value>, content: Content<impl Serialize>) -> String {
        // Only a map with keys that are not text could fail.
        serde_json::to_string(&Envelope { jsonrpc: "2.0", id, content }).unwrap_or_default()
    }
}

impl TryFrom<Fields> for Message {
    type Error = &'static str;

    fn try_from(Fields { id, method, params, result, error }: Fields) -> Result<Self, Self::Error> {
        let params = params.unwrap_or_default();
        match (id, method, error.map(Err).or(result.map(Ok))) {
            (Some(id @ (Value::String(_) | Value::Number(_))), Some(method), _) => {
                Ok(Self::Request { id, method, params })
            }
            (None, Some(method), _) => Ok(Self::Notification { method, params }),
            (id, None, Some(reply)) => Ok(Self::Response { id: id.unwrap_or_default(), reply }),
            _ => Err("this is no JSON-RPC message"),
        }
    }
}

impl Fault {
    pub const PARSE: i64 = -32700;
    pub const INVALID_REQUEST: i64 = -32600;
    pub const NO_METHOD: i64 = -32601;
    pub const INVALID_PARAMS: i64 = -32602;
    pub const INTERNAL: i64 = -32603;
    pub const HEADER_MISMATCH: i64 = -32020;
    pub const MISSING_CAPABILITY: i64 = -32021;
    pub const UNSUPPORTED_VERSION: i64 = -32022;

    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }

    pub fn no_method(method: &str) -> Self {
        Self::new(Self::NO_METHOD, format!("There is no method {method:.100}."))
    }

    pub fn no_tool(name: &str) -> Self {
        Self::new(Self::INVALID_PARAMS, format!("There is no tool called {name:.200}."))
    }

    pub fn with(self, data: Value) -> Self {
        Self { data: Some(data), ..self }
    }
}

/// The fields of a JSON object; anything else has none.
pub fn object(value: Value) -> Object {
    match value {
        Value::Object(fields) => fields,
        _ => Object::new(),
    }
}

/// A tool's result that says why it did not work. A model gets to read it, as it would not a fault.
pub fn error_result(text: &str) -> Object {
    object(json!({ "content": [{ "type": "text", "text": text }], "isError": true }))
}

pub fn is_error(result: &Object) -> bool {
    result.get("isError").is_some_and(|failed| failed == true)
}

/// Whether the server has not done it yet, and wants the request again with some answers.
pub fn is_input_required(result: &Object) -> bool {
    result.get("resultType").is_some_and(|kind| kind == "input_required")
}
