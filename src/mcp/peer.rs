//! The client on whose behalf a request is made.

use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::{Fault, Object, Reply, meta};

const LOG_LEVELS: [&str; 8] = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];
/// A client that reads more slowly than a plugin talks misses the rest.
const EVENTS_QUEUED: usize = 64;

#[derive(Clone)]
pub struct Peer {
    pub is_modern: bool,
    pub capabilities: Object,
    pub progress_token: Option<Value>,
    /// Without one it gets no log messages.
    pub log_level: Option<String>,
    events: mpsc::Sender<Event>,
}

/// What a client is sent before the reply.
pub enum Event {
    /// The reply will take a while.
    Delay,
    Notification {
        method: &'static str,
        params: Object,
    },
    Question {
        method: String,
        params: Object,
        answer: oneshot::Sender<Reply>,
    },
}

impl Peer {
    pub fn new(is_modern: bool, capabilities: Object) -> (Self, mpsc::Receiver<Event>) {
        let (events, receiver) = mpsc::channel(EVENTS_QUEUED);
        (Self { is_modern, capabilities, progress_token: None, log_level: None, events }, receiver)
    }

    pub fn expect_delay(&self) {
        self.events.try_send(Event::Delay).ok();
    }

    /// Passes on progress and log messages, if the client asked for them.
    pub(super) fn tell(&self, method: &str, mut params: Object) {
        let rank = |level: Option<&str>| LOG_LEVELS.iter().position(|known| Some(*known) == level);
        let is_loud_enough = |least| rank(params.get("level").and_then(Value::as_str)) >= Some(least);
        let method = match (method, &self.progress_token) {
            ("notifications/progress", Some(token)) => {
                params.insert(meta::PROGRESS.to_owned(), token.clone());
                "notifications/progress"
            }
            ("notifications/message", _) if rank(self.log_level.as_deref()).is_some_and(is_loud_enough) => {
                "notifications/message"
            }
            _ => return,
        };
        self.events.try_send(Event::Notification { method, params }).ok();
    }

    /// Answers a server's request, through the client if that has said it can.
    pub(super) async fn answer(peer: Option<&Self>, method: String, params: Object) -> Reply {
        let capability = match method.as_str() {
            "ping" => return Ok(Object::new()),
            "elicitation/create" => "elicitation",
            "sampling/createMessage" => "sampling",
            "roots/list" => "roots",
            _ => return Err(Fault::no_method(&method)),
        };
        let unable = || Fault::new(Fault::NO_METHOD, format!("The client does not offer {capability} for this call."));
        let peer = peer.filter(|peer| peer.capabilities.contains_key(capability)).ok_or_else(unable)?;
        let (answer, answered) = oneshot::channel();
        peer.events.try_send(Event::Question { method, params, answer }).map_err(|_| unable())?;
        answered.await.map_err(|_| unable())?
    }
}
