//! What a request says of its protocol, and a reply put into the same.

use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use countersign_domain::gateway::Tool;
use countersign_domain::mcp::{Fault, LEGACY, MODERN, Message, Object, Reply, headers, implementation, meta, object};
use serde::Serialize;
use serde_json::{Value, json};

const CACHEABLE: [&str; 6] =
    ["server/discover", "tools/list", "prompts/list", "resources/list", "resources/templates/list", "resources/read"];
const LEGACY_NO_RESOURCE: i64 = -32002;

#[derive(Clone)]
pub(super) struct Envelope {
    pub(super) id: Value,
    pub(super) method: String,
    pub(super) is_modern: bool,
    pub(super) accepts_stream: bool,
}

impl Envelope {
    /// The body decides what is done. A header that says otherwise is refused, since a proxy may have acted on it.
    pub(super) fn open(all: &HeaderMap, id: Value, method: String, params: &Object) -> Result<Self, Box<Response>> {
        let header = |name: &str| all.get(name).and_then(|value| value.to_str().ok());
        let about = |key: &str| params.get("_meta").and_then(|about| about.get(key));
        let (announced, stated) = (header(headers::VERSION), about(meta::VERSION).and_then(Value::as_str));
        let is_modern = stated.is_some() || announced == Some(MODERN);
        let unsupported = |requested: &str| {
            Fault::new(Fault::UNSUPPORTED_VERSION, "This protocol version is not supported.")
                .with(json!({ "requested": requested, "supported": versions() }))
        };
        let mismatch =
            |name: &str| Fault::new(Fault::HEADER_MISMATCH, format!("The header {name} differs from the body."));
        let fault = match (stated, announced) {
            (None, Some(version)) if !is_modern && !LEGACY.contains(&version) => {
                (method != "initialize").then(|| unsupported(version))
            }
            _ if !is_modern => None,
            _ if stated.is_none() || !about(meta::CAPABILITIES).is_some_and(Value::is_object) => {
                Some(Fault::new(Fault::INVALID_PARAMS, "_meta must hold the protocol version and the capabilities."))
            }
            _ if stated != announced => Some(mismatch(headers::VERSION)),
            (Some(version), _) if version != MODERN => Some(unsupported(version)),
            _ => headers::of(&method, params, None)
                .into_iter()
                .find(|(name, text)| header(name).and_then(headers::decode).as_ref() != Some(text))
                .map(|(name, _)| mismatch(&name)),
        };
        match fault {
            Some(fault) => Err(refusal(&id, fault).into()),
            None => Ok(Self { id, method, is_modern, accepts_stream: accepts_stream(all) }),
        }
    }

    /// The reply as a whole HTTP response.
    pub(super) fn response(&self, reply: Reply) -> Response {
        let status = match reply.as_ref().err().filter(|_| self.is_modern).map(|fault| fault.code) {
            Some(Fault::NO_METHOD) => StatusCode::NOT_FOUND,
            Some(Fault::MISSING_CAPABILITY) => StatusCode::BAD_REQUEST,
            _ => StatusCode::OK,
        };
        json(status, self.message(reply))
    }

    pub(super) fn tool_list(&self, tools: Vec<Tool>) -> Response {
        #[derive(Serialize)]
        struct Listed {
            tools: Vec<Tool>,
            #[serde(flatten)]
            rest: Object,
        }
        let reply = self.in_era(Ok(Object::new())).map(|rest| Listed { tools, rest });
        json(StatusCode::OK, Message::response(&self.id, &reply))
    }

    pub(super) fn message(&self, reply: Reply) -> String {
        Message::response(&self.id, &self.in_era(reply))
    }

    /// In the client's era, whichever the plugin's is.
    fn in_era(&self, mut reply: Reply) -> Reply {
        match &mut reply {
            Ok(result) if self.is_modern => {
                let is_complete = result.entry("resultType").or_insert("complete".into()) == "complete";
                if is_complete && CACHEABLE.contains(&self.method.as_str()) {
                    // What a key sees can change with any click.
                    result.extend(object(json!({ "ttlMs": 0, "cacheScope": "private" })));
                }
                if let Value::Object(about) = result.entry("_meta").or_insert(Object::new().into()) {
                    about.insert(meta::SERVER.to_owned(), implementation());
                }
            }
            Ok(result) => result.retain(|field, _| !["resultType", "ttlMs", "cacheScope"].contains(&field.as_str())),
            Err(fault) if self.is_modern && fault.code == LEGACY_NO_RESOURCE => fault.code = Fault::INVALID_PARAMS,
            Err(_) => {}
        }
        reply
    }
}

pub(super) fn versions() -> Vec<&'static str> {
    [MODERN].into_iter().chain(LEGACY).collect()
}

pub(super) fn accepts_stream(headers: &HeaderMap) -> bool {
    headers
        .get_all(ACCEPT)
        .iter()
        .any(|accept| accept.to_str().is_ok_and(|accept| accept.contains("text/event-stream")))
}

pub(super) fn refusal(id: &Value, fault: Fault) -> Response {
    json(StatusCode::BAD_REQUEST, Message::response(id, &<Reply>::Err(fault)))
}

fn json(status: StatusCode, message: String) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], message).into_response()
}
