//! What each method does.

use std::sync::Arc;

use axum::response::{IntoResponse, Response};
use countersign_domain::base::{Error, Language, Result};
use countersign_domain::gateway::{Address, Pass, Request, Watch};
use countersign_domain::mcp::{
    Event, Fault, LEGACY, Message, Object, Peer, Reply, headers, implementation, meta, object,
};
use countersign_domain::phrase;
use countersign_domain::plugins::Installed;
use serde_json::{Value, json};
use tokio::sync::mpsc::Receiver;

use super::clients::{Client, new_session};
use super::envelope::{Envelope, versions};
use super::exchange::Exchange;
use super::{listen, own};

const GATEWAY_INSTRUCTIONS: &str = "These tools are a team's plugins, behind its tool policy. A call may be refused, \
    or wait for a person's approval; the result then says so, and why.";
/// Each method that lists something of one plugin, and the field that holds it.
const LISTS: [(&str, &str); 3] =
    [("resources/list", "resources"), ("resources/templates/list", "resourceTemplates"), ("prompts/list", "prompts")];

pub(super) enum Service {
    Own(Box<own::Tools>),
    Gateway { pass: Arc<Pass>, only: Option<String> },
}

impl Service {
    pub(super) fn caller(&self) -> &str {
        match self {
            Self::Own(tools) => tools.actor.identity(),
            Self::Gateway { pass, .. } => pass.actor.identity(),
        }
    }

    /// With the key checked now. Only a new call does without, since recording it checks the key.
    pub(super) async fn renewed_for(self, message: Option<&Message>) -> Result<Self> {
        let is_new_call = matches!(message, Some(Message::Request { method, params, .. })
            if method == "tools/call" && !params.contains_key("requestState"));
        let (pass, only) = match self {
            Self::Gateway { pass, only } if !is_new_call => (pass, only),
            unchanged => return Ok(unchanged),
        };
        let pass = pass.renew().await?;
        match only.as_deref().filter(|name| pass.plugin(name).is_none()) {
            Some(name) => Err(Error::not_found(phrase!(error_no_plugin, name = format!("{name:.100}")))),
            None => Ok(Self::Gateway { pass, only }),
        }
    }

    pub(super) async fn answer(self, client: Client, envelope: Envelope, params: Object) -> Result<Response> {
        let method = envelope.method.as_str();

        if let Some(resumed) = Exchange::resume(&client, &envelope, &params).await {
            return resumed;
        }
        let text = |name: &str| params.get(name).and_then(Value::as_str).unwrap_or_default();
        let reply = match (method, envelope.is_modern, &self) {
            ("initialize", false, _) => {
                let version = LEGACY.into_iter().find(|known| *known == text("protocolVersion")).unwrap_or(LEGACY[0]);
                let mut greeting = self.greeting();
                greeting.extend(object(json!({ "protocolVersion": version, "serverInfo": implementation() })));
                let session = [(headers::SESSION, new_session(params.get("capabilities"))?)];
                return Ok((session, envelope.response(Ok(greeting))).into_response());
            }
            ("server/discover", true, _) => {
                Ok(self.greeting().into_iter().chain([("supportedVersions".to_owned(), versions().into())]).collect())
            }
            ("ping", false, _) => Ok(Object::new()),
            ("logging/setLevel", false, _) => {
                client.set_log_level(text("level"));
                Ok(Object::new())
            }
            ("subscriptions/listen", true, Self::Gateway { pass, only }) => {
                return Ok(listen::modern(Watch::new(Arc::clone(pass), only.clone()), envelope.id, &params));
            }
            _ if params.get("cursor").is_some_and(|cursor| !cursor.is_null()) => {
                Err(Fault::new(Fault::INVALID_PARAMS, "Every list is one page, so no cursor is valid."))
            }
            ("tools/list", _, Self::Own(tools)) => listed("tools", Ok(tools.list())),
            ("tools/list", _, Self::Gateway { pass, only }) => match Arc::clone(pass).tools(only.as_deref()).await {
                Ok(tools) => return Ok(envelope.tool_list(tools)),
                Err(error) => Err(fault(error)),
            },
            _ => {
                let (peer, events) = peer(&client, &envelope, &params);
                let (method, worker) = (envelope.method.clone(), client.clone());
                let work = Box::pin(async move { self.work(&worker, method, params, &peer).await });
                return Exchange::new(work, events).respond(client, envelope).await;
            }
        };
        Ok(envelope.response(reply))
    }

    async fn work(self, client: &Client, method: String, mut params: Object, peer: &Peer) -> Result<Reply> {
        params.remove("_meta");
        let continuation =
            ["inputResponses", "requestState"].into_iter().filter_map(|field| params.remove_entry(field));
        let continuation: Object = continuation.filter(|_| peer.is_modern).collect();
        match (method.as_str(), self) {
            ("tools/call", service) => {
                let (name, arguments) = match (params.remove("name"), params.remove("arguments").unwrap_or_default()) {
                    (Some(Value::String(name)), arguments @ (Value::Object(_) | Value::Null)) => {
                        (name, object(arguments))
                    }
                    _ => {
                        return Ok(Err(Fault::new(
                            Fault::INVALID_PARAMS,
                            "A call needs a name, and its arguments as an object.",
                        )));
                    }
                };
                let (pass, address) = match service {
                    Self::Own(tools) => return Ok(tools.call(&name, arguments).await),
                    Self::Gateway { pass, only: None } => (pass, Address::Exposed(name)),
                    Self::Gateway { pass, only: Some(plugin) } => (pass, Address::Tool { plugin, tool: name }),
                };
                pass.call(Request { address, arguments, continuation }, peer).await
            }
            (_, Self::Gateway { pass, only: Some(plugin) }) => {
                let own = pass.plugin(&plugin);
                if let Some((own, (_, field))) = own.zip(LISTS.iter().find(|(listing, _)| *listing == method)) {
                    return Ok(listed(field, pass.list(&own.plugin, &method, field).await));
                }
                if let Some(own) = own.filter(|_| !peer.is_modern && method.ends_with("subscribe")) {
                    return Ok(subscribe(&pass, own, client, &method, &params).await);
                }
                pass.call(
                    Request { address: Address::Method { plugin, method }, arguments: params, continuation },
                    peer,
                )
                .await
            }
            _ => Ok(Err(Fault::no_method(&method))),
        }
    }

    /// It starts no plugin: one without resources or prompts simply lists none.
    fn greeting(&self) -> Object {
        let changing = json!({ "listChanged": true });
        let (capabilities, instructions) = match self {
            Self::Own(_) => (json!({ "tools": {} }), own::INSTRUCTIONS),
            Self::Gateway { only: None, .. } => (json!({ "tools": changing, "logging": {} }), GATEWAY_INSTRUCTIONS),
            Self::Gateway { .. } => {
                let resources = json!({ "listChanged": true, "subscribe": true });
                let all = json!({ "tools": changing, "prompts": changing, "resources": resources, "completions": {}, "logging": {} });
                (all, GATEWAY_INSTRUCTIONS)
            }
        };
        object(json!({ "capabilities": capabilities, "instructions": instructions }))
    }
}

fn peer(client: &Client, envelope: &Envelope, params: &Object) -> (Peer, Receiver<Event>) {
    let about = |key: &str| params.get("_meta").and_then(|about| about.get(key));
    let (capabilities, log_level) = match envelope.is_modern {
        true => (
            about(meta::CAPABILITIES).cloned().map(object),
            about(meta::LOG_LEVEL).and_then(Value::as_str).map(str::to_owned),
        ),
        false => (envelope.accepts_stream.then(|| client.capabilities()), Some(client.log_level())),
    };
    let (mut peer, events) = Peer::new(envelope.is_modern, capabilities.unwrap_or_default());
    (peer.progress_token, peer.log_level) = (about(meta::PROGRESS).cloned(), log_level);
    (peer, events)
}

async fn subscribe(pass: &Pass, plugin: &Installed, client: &Client, method: &str, params: &Object) -> Reply {
    let uri = params.get("uri").and_then(Value::as_str).unwrap_or_default();
    match method {
        "resources/subscribe" => pass.watch_resource(plugin, uri).await.map_err(fault)?,
        "resources/unsubscribe" => {}
        _ => return Err(Fault::no_method(method)),
    }
    client.watch(uri, method == "resources/subscribe");
    Ok(Object::new())
}

fn listed(field: &str, items: Result<Vec<Value>>) -> Reply {
    Ok(Object::from_iter([(field.to_owned(), items.map_err(fault)?.into())]))
}

fn fault(error: Error) -> Fault {
    Fault::new(Fault::INTERNAL, error.phrase.say(Language::English))
}
