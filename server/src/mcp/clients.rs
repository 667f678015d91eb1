//! What this process remembers of clients between their requests. Losing it loses no call's record.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use axum::http::HeaderMap;
use countersign_domain::base::Result;
use countersign_domain::mcp::{ASKABLE, Object, Reply, headers};
use countersign_domain::vault::random_secret;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::exchange::Parked;

const MAX_SESSIONS_PER_CALLER: usize = 100;
const MAX_RESOURCES: usize = 100;

#[derive(Default)]
pub(super) struct Clients {
    /// By caller, the one that changed longest ago first.
    sessions: Mutex<HashMap<String, VecDeque<Session>>>,
    /// Put to legacy clients, who answer in a request of their own.
    questions: Mutex<HashMap<String, oneshot::Sender<Reply>>>,
    /// Of calls that have begun to stream.
    cancellations: Mutex<HashMap<String, CancellationToken>>,
    parked: Mutex<HashMap<String, Parked>>,
}

#[derive(Default)]
struct Session {
    name: String,
    log_level: Option<String>,
    resources: BTreeSet<String>,
}

/// One caller in one session. Whatever is remembered for it is out of reach of any other caller.
#[derive(Clone)]
pub(super) struct Client {
    all: Arc<Clients>,
    caller: String,
    name: String,
}

impl Clients {
    pub(super) fn client(self: &Arc<Self>, caller: &str, headers: &HeaderMap) -> Client {
        let session = headers.get(headers::SESSION).and_then(|id| id.to_str().ok()).unwrap_or_default();
        Client { all: Arc::clone(self), caller: caller.to_owned(), name: format!("{caller}/{session:.100}") }
    }
}

/// It carries what the client can be asked, so that it works on every replica and after a restart.
pub(super) fn new_session(capabilities: Option<&Value>) -> Result<String> {
    let offered = ASKABLE.into_iter().filter(|name| capabilities.is_some_and(|all| all.get(name).is_some()));
    Ok(offered.fold(random_secret::<15>()?.expose().to_owned(), |id, name| format!("{id}.{name}")))
}

impl Client {
    pub(super) fn capabilities(&self) -> Object {
        self.name.split('.').skip(1).map(|name| (name.to_owned(), Object::new().into())).collect()
    }

    pub(super) fn log_level(&self) -> String {
        self.read(|session| session.log_level.clone()).flatten().unwrap_or_else(|| "debug".to_owned())
    }

    pub(super) fn set_log_level(&self, level: &str) {
        self.update(|session| session.log_level = Some(format!("{level:.20}")));
    }

    pub(super) fn resources(&self) -> Vec<String> {
        self.read(|session| session.resources.iter().cloned().collect()).unwrap_or_default()
    }

    pub(super) fn watch(&self, uri: &str, is_wanted: bool) {
        self.update(|Session { resources, .. }| {
            resources.remove(uri);
            resources.extend((is_wanted && resources.len() < MAX_RESOURCES).then(|| format!("{uri:.2000}")));
        });
    }

    pub(super) fn forget(&self) {
        if let Some(own) = self.all.sessions.lock().get_mut(&self.caller) {
            own.retain(|session| session.name != self.name);
        }
    }

    /// Answers the id under which the client is to reply.
    pub(super) fn ask(&self, answer: oneshot::Sender<Reply>) -> Result<Value> {
        let (id, mut questions) = (Value::from(random_secret::<10>()?.expose()), self.all.questions.lock());
        questions.retain(|_, answer| !answer.is_closed());
        questions.insert(self.key(&id), answer);
        Ok(id)
    }

    pub(super) fn answer(&self, id: &Value, reply: Reply) {
        if let Some(answer) = self.all.questions.lock().remove(&self.key(id)) {
            answer.send(reply).ok();
        }
    }

    /// Cancel it when the call is over, so that it is forgotten.
    pub(super) fn cancellation(&self, id: &Value) -> CancellationToken {
        let (token, mut tokens) = (CancellationToken::new(), self.all.cancellations.lock());
        tokens.retain(|_, token| !token.is_cancelled());
        tokens.insert(self.key(id), token.clone());
        token
    }

    pub(super) fn cancel(&self, id: &Value) {
        self.all.cancellations.lock().remove(&self.key(id)).iter().for_each(CancellationToken::cancel);
    }

    pub(super) fn park(&self, state: &Value, parked: Parked) {
        self.all.parked.lock().insert(self.key(state), parked);
    }

    pub(super) fn unpark(&self, state: &Value) -> Option<Parked> {
        self.all.parked.lock().remove(&self.key(state))
    }

    fn read<T>(&self, look: impl FnOnce(&Session) -> T) -> Option<T> {
        self.all.sessions.lock().get(&self.caller)?.iter().find(|session| session.name == self.name).map(look)
    }

    fn update(&self, change: impl FnOnce(&mut Session)) {
        let mut sessions = self.all.sessions.lock();
        let own = sessions.entry(self.caller.clone()).or_default();
        let known = own.iter().position(|session| session.name == self.name).and_then(|position| own.remove(position));
        let mut session = known.unwrap_or_else(|| Session { name: self.name.clone(), ..Session::default() });
        change(&mut session);
        own.push_back(session);
        if own.len() > MAX_SESSIONS_PER_CALLER {
            own.pop_front();
        }
    }

    fn key(&self, id: &Value) -> String {
        format!("{}/{id}", self.name)
    }
}
