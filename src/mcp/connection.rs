//! A connection to a server of either era, over either transport.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use hyper::HeaderMap;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::UnixStream;
use tokio::task::JoinSet;
use url::Url;

use super::http::Remote;
use super::inbox::Inbox;
use super::stdio::Local;
use super::{
    ASKABLE, Fault, LEGACY, MAX_MESSAGE_BYTES, MODERN, Message, Object, Peer, Reply, implementation, is_input_required,
    meta, object,
};
use crate::base::Phrase;
use crate::phrase;

/// Some servers ignore a method that they do not know.
const DISCOVERY_PATIENCE: Duration = Duration::from_secs(3);
const MAX_ROUNDS: usize = 10;
const MAX_PAGES: usize = 200;
const MAX_WATCHED: usize = 100;
const LISTEN_AGAIN_AFTER: Duration = Duration::from_secs(5);

pub struct Connection {
    transport: Arc<Transport>,
    is_modern: bool,
    /// What the server said of itself.
    greeting: Object,
    watched: Mutex<(BTreeSet<String>, JoinSet<()>)>,
}

/// Why there is no reply.
#[derive(Clone, Debug)]
pub struct Breakdown {
    /// If true, nobody knows whether the server did it.
    pub was_sent: bool,
    pub cause: Phrase,
}

enum Wire {
    Local(Local),
    Remote(Remote),
}

struct Transport {
    wire: Wire,
    inbox: Arc<Inbox>,
    last_id: AtomicU64,
}

/// One request on its way.
pub(super) struct Outgoing<'a> {
    pub(super) id: u64,
    pub(super) method: &'a str,
    pub(super) params: &'a Object,
    pub(super) is_modern: bool,
    pub(super) input_schema: Option<&'a Value>,
    pub(super) peer: Option<&'a Peer>,
}

/// Tells the server when nobody waits for a request any more.
struct Abandonment<'a>(Option<(&'a Arc<Transport>, u64)>);

impl Connection {
    /// With `discovers` false, only the old handshake is tried.
    pub async fn local(stream: UnixStream, inbox: Arc<Inbox>, discovers: bool) -> Result<Self, Breakdown> {
        Self::open(Wire::Local(Local::new(stream, Arc::clone(&inbox))), inbox, discovers).await
    }

    pub async fn remote(
        client: reqwest::Client,
        url: Url,
        headers: HeaderMap,
        inbox: Arc<Inbox>,
    ) -> Result<Self, Breakdown> {
        Self::open(Wire::Remote(Remote::new(client, url, headers, Arc::clone(&inbox))), inbox, true).await
    }

    async fn open(wire: Wire, inbox: Arc<Inbox>, discovers: bool) -> Result<Self, Breakdown> {
        let transport = Arc::new(Transport { wire, inbox, last_id: AtomicU64::new(0) });
        let discovered = async {
            let greeting =
                transport.request("server/discover", &mut Object::new(), true, None, None).await.ok()?.ok()?;
            greeting.get("supportedVersions")?.as_array()?.contains(&MODERN.into()).then_some(greeting)
        };
        let mut discovered = std::pin::pin!(discovered);
        let (greeting, is_modern) = match discovers {
            false => (transport.initialize().await?, false),
            true => match tokio::time::timeout(DISCOVERY_PATIENCE, &mut discovered).await {
                Ok(Some(greeting)) => (greeting, true),
                Ok(None) => (transport.initialize().await?, false),
                // It may only have been slow to start.
                Err(_) => tokio::select! {
                    biased;
                    Some(greeting) = discovered => (greeting, true),
                    greeting = transport.initialize() => (greeting?, false),
                },
            },
        };
        let connection = Self { transport: Arc::clone(&transport), is_modern, greeting, watched: Mutex::default() };
        let lists = ["tools", "prompts", "resources"];
        if lists.iter().any(|list| connection.offers(&format!("{list}/listChanged")))
            || connection.offers("resources/subscribe")
        {
            connection.listen(lists.map(|list| (format!("{list}ListChanged"), true.into())).into_iter().collect());
        }
        Ok(connection)
    }

    /// Such as `prompts` or `resources/subscribe`.
    pub fn offers(&self, capability: &str) -> bool {
        let declared = self.greeting.get("capabilities").and_then(|all| all.pointer(&format!("/{capability}")));
        declared.is_some_and(|declared| declared != false && !declared.is_null())
    }

    /// What the server calls itself.
    pub fn title(&self) -> Option<&str> {
        let own = self.greeting.get("serverInfo").or_else(|| self.greeting.get("_meta")?.get(meta::SERVER));
        own?.get("name")?.as_str()
    }

    pub fn is_closed(&self) -> bool {
        self.transport.inbox.closed.is_cancelled()
    }

    /// Whether the server has said so since its tools were last listed.
    pub fn have_tools_changed(&self) -> bool {
        self.transport.inbox.tools_changed.load(Ordering::Acquire)
    }

    /// For a legacy client, asks it whatever a modern server wants to know, and asks the server again.
    pub async fn request(
        &self,
        method: &str,
        mut params: Object,
        input_schema: Option<&Value>,
        peer: Option<&Peer>,
    ) -> Result<Reply, Breakdown> {
        for _ in 0..MAX_ROUNDS {
            let mut wanted =
                match self.transport.request(method, &mut params, self.is_modern, input_schema, peer).await? {
                    Ok(result) if is_input_required(&result) && !peer.is_some_and(|peer| peer.is_modern) => result,
                    reply => return Ok(reply),
                };
            let mut answers = Object::new();
            for (key, question) in wanted.remove("inputRequests").map(object).unwrap_or_default() {
                let mut question = object(question);
                let method = question.get("method").and_then(Value::as_str).unwrap_or_default().to_owned();
                match Peer::answer(peer, method, question.remove("params").map(object).unwrap_or_default()).await {
                    Ok(answer) => answers.insert(key, answer.into()),
                    Err(fault) => return Ok(Err(Fault::new(Fault::INTERNAL, fault.message))),
                };
            }
            params.remove("requestState");
            params.extend(wanted.remove_entry("requestState"));
            params.insert("inputResponses".to_owned(), answers.into());
        }
        Ok(Err(Fault::new(Fault::INTERNAL, "The plugin kept asking questions.")))
    }

    /// Every page of a list such as `tools/list`, whose items are in `field`.
    pub async fn list(&self, method: &str, field: &str) -> Result<Vec<Value>, Phrase> {
        if field == "tools" {
            self.transport.inbox.tools_changed.store(false, Ordering::Release);
        }
        let (mut items, mut params, mut bytes) = (Vec::new(), Object::new(), 0);
        for _ in 0..MAX_PAGES {
            let mut page = match self.request(method, params, None, None).await.map_err(|breakdown| breakdown.cause)? {
                Ok(page) => page,
                Err(fault) if fault.code == Fault::NO_METHOD => return Ok(items),
                Err(fault) => return Err(fault_phrase(&fault)),
            };
            if let Some(Value::Array(more)) = page.remove(field) {
                bytes += more.iter().map(|item| item.to_string().len()).sum::<usize>();
                items.extend(more);
            }
            // An empty cursor is a cursor.
            match page.remove("nextCursor").filter(|cursor| !cursor.is_null()) {
                _ if bytes > MAX_MESSAGE_BYTES => break,
                Some(cursor) => params = object(json!({ "cursor": cursor })),
                None => return Ok(items),
            }
        }
        Err(phrase!(breakdown_endless_list))
    }

    /// Has the server report changes to a resource, for as long as this connection lasts.
    pub async fn watch(&self, uri: &str) {
        let is_new = {
            let (watched, _) = &mut *self.watched.lock();
            watched.len() < MAX_WATCHED && watched.insert(uri.to_owned())
        };
        if is_new && self.is_modern {
            self.listen(object(json!({ "resourceSubscriptions": [uri] })));
        } else if is_new {
            self.request("resources/subscribe", object(json!({ "uri": uri })), None, None).await.ok();
        }
    }

    fn listen(&self, filter: Object) {
        let (transport, is_modern) = (Arc::clone(&self.transport), self.is_modern);
        self.watched.lock().1.spawn(async move {
            let mut params = object(json!({ "notifications": filter }));
            loop {
                let is_offered = match &transport.wire {
                    _ if is_modern => !matches!(
                        transport.request("subscriptions/listen", &mut params, true, None, None).await,
                        Ok(Err(_))
                    ),
                    Wire::Remote(remote) => remote.listen().await,
                    Wire::Local(_) => false,
                };
                if !is_offered || transport.inbox.closed.is_cancelled() {
                    break;
                }
                tokio::time::sleep(LISTEN_AGAIN_AFTER).await;
            }
        });
    }
}

impl Transport {
    async fn initialize(self: &Arc<Self>) -> Result<Object, Breakdown> {
        let capabilities = json!({ "elicitation": {}, "sampling": {} });
        let mut params = object(
            json!({ "protocolVersion": LEGACY[0], "capabilities": capabilities, "clientInfo": implementation() }),
        );
        let reply = self.request("initialize", &mut params, false, None, None).await?;
        let greeting = reply.map_err(|fault| Breakdown::unsent(fault_phrase(&fault)))?;
        if let (Wire::Remote(remote), Some(Value::String(version))) = (&self.wire, greeting.get("protocolVersion")) {
            remote.agree_on(version);
        }
        self.notify(Message::call(None, "notifications/initialized", &Object::new())).await;
        Ok(greeting)
    }

    async fn request(
        self: &Arc<Self>,
        method: &str,
        params: &mut Object,
        is_modern: bool,
        input_schema: Option<&Value>,
        peer: Option<&Peer>,
    ) -> Result<Reply, Breakdown> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        // Our own, since a client's could hold its token or another's progress token.
        let mut about = Object::new();
        about
            .extend(peer.and_then(|peer| peer.progress_token.as_ref()).map(|_| (meta::PROGRESS.to_owned(), id.into())));
        if is_modern {
            let mut capabilities = peer.map(|peer| peer.capabilities.clone()).unwrap_or_default();
            capabilities.retain(|name, _| ASKABLE.contains(&name.as_str()));
            let fields = [
                (meta::VERSION, MODERN.into()),
                (meta::CAPABILITIES, capabilities.into()),
                (meta::CLIENT, implementation()),
            ];
            about.extend(fields.map(|(key, value)| (key.to_owned(), value)));
            about.extend(
                peer.and_then(|peer| peer.log_level.as_deref()).map(|level| (meta::LOG_LEVEL.to_owned(), level.into())),
            );
        }
        params.remove("_meta");
        params.extend((!about.is_empty()).then(|| ("_meta".to_owned(), about.into())));

        let outgoing = Outgoing { id, method, params, is_modern, input_schema, peer };
        // Over HTTP, a modern server takes the hang-up itself as the cancellation.
        let is_told = peer.is_some() && !(is_modern && matches!(self.wire, Wire::Remote(_)));
        let mut abandonment = Abandonment(is_told.then_some((self, id)));
        let reply = match &self.wire {
            Wire::Local(local) => local.request(outgoing).await,
            Wire::Remote(remote) => remote.request(outgoing).await,
        };
        abandonment.0 = None;
        reply
    }

    async fn notify(&self, message: String) {
        match &self.wire {
            Wire::Local(local) => local.send(message),
            Wire::Remote(remote) => remote.send(message).await,
        }
    }
}

impl Drop for Abandonment<'_> {
    fn drop(&mut self) {
        if let (Some((transport, id)), Ok(runtime)) = (self.0, tokio::runtime::Handle::try_current()) {
            let message = Message::call(None, "notifications/cancelled", &object(json!({ "requestId": id })));
            let transport = Arc::clone(transport);
            runtime.spawn(async move { transport.notify(message).await });
        }
    }
}

impl Breakdown {
    pub fn unsent(cause: Phrase) -> Self {
        Self { was_sent: false, cause }
    }

    pub fn unanswered(cause: Phrase) -> Self {
        Self { was_sent: true, cause }
    }
}

fn fault_phrase(fault: &Fault) -> Phrase {
    phrase!(breakdown_fault, message = format!("{:.300}", fault.message))
}
