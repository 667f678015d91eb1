//! A server that has been started.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, mpsc};
use tokio::task::JoinSet;

use crate::base::{Clock, Error, Result, Timestamp};
use crate::mcp::{Breakdown, Connection, Object, Peer, Reply};
use crate::net::Host;
use crate::ops::{Named, Platform, secrets};
use crate::people::ServerRunner;
use crate::plugins::launch::Launch;
use crate::plugins::{Package, Plugin, Setup, definitions, reach};
use crate::runners::Talking;
use crate::{connections, phrase, replicas};

const LISTING_LIMIT: Duration = Duration::from_secs(30);
/// A server need not say when its tools change. So a list is trusted for this many times as long as it
/// took to fetch, which catches most changes before the next call and costs next to nothing.
const TRUST_FACTOR: u32 = 200;
const SHORTEST_TRUST: Duration = Duration::from_millis(250);
const LONGEST_TRUST: Duration = Duration::from_secs(60);
const PAUSE_BETWEEN_CHANGES: Duration = Duration::from_secs(2);

pub struct Running {
    pub connection: Connection,
    pub(super) launch: i64,
    server: String,
    timeout: Duration,
    clock: Clock,
    state: Mutex<State>,
    process: Option<Talking>,
    _watchers: JoinSet<()>,
}

struct State {
    is_stopped: bool,
    calls: usize,
    used_at: Timestamp,
    tools: Option<Vec<Value>>,
    listed_at: Timestamp,
    trusted_for: Duration,
}

struct Counted<'a>(&'a Running);

impl Running {
    pub(super) async fn start(platform: &Platform, plugin: &Plugin, server: &str) -> Result<Arc<Self>> {
        let conn = &mut platform.db.read();
        let server = plugin.manifest.server(server).ok_or_else(|| Error::conflict(phrase!(breakdown_exited)))?;
        if server.is_local() {
            if !ServerRunner::BuiltIn.is_open_to(conn, &plugin.workspace).await? {
                return Err(Error::conflict(phrase!(runner_not_allowed)));
            }
            if Setup::current(platform, conn, &plugin.workspace).await?.elsewhere(platform).is_some() {
                return Err(replicas::down());
            }
            let code = plugin.code(platform, server).await?;
            if !code.is_installed() {
                code.install(server.files(Package::load(conn, &plugin.workspace, &plugin.digest).await?.files)).await?;
            }
        }
        let mut values = BTreeMap::new();
        for name in &plugin.secrets {
            let secret = secrets::get(platform, conn, &plugin.workspace, &plugin.secret_name(name)).await?;
            values.extend(secret.map(|secret| (format!("secrets.{name}"), secret)));
        }
        for (name, connection) in &plugin.connections {
            let password =
                connection.secret(platform, conn, &plugin.workspace, connections::Connection::PASSWORD).await?;
            values.extend(password.map(|password| (format!("connections.{name}.password"), password)));
        }

        let (news, (blocked, attempts)) = (super::news(platform, &plugin.id), mpsc::channel(16));
        let mut watchers = JoinSet::new();
        watchers.spawn(follow_changes(platform.clone(), plugin.clone(), server.name.clone(), news.subscribe()));
        // Outlives the server, which may well exit because it was blocked.
        tokio::spawn(note_blocked(platform.clone(), plugin.clone(), attempts));
        let launch = Launch { platform, plugin, server, secrets: values, news };
        let (connection, process) = launch.start(move |host| drop(blocked.try_send(host))).await?;

        let (now, trusted_for) = (platform.clock.now(), Duration::ZERO);
        let running = Arc::new(Self {
            connection,
            launch: plugin.launch,
            server: server.name.clone(),
            timeout: server.timeout(),
            clock: platform.clock.clone(),
            state: State { is_stopped: false, calls: 0, used_at: now, tools: None, listed_at: now, trusted_for }.into(),
            process,
            _watchers: watchers,
        });
        running.check_tools(platform, plugin).await.map(|()| running)
    }

    /// Within the server's time limit.
    pub async fn request(
        &self,
        method: &str,
        params: Object,
        input_schema: Option<&Value>,
        peer: Option<&Peer>,
    ) -> Result<Reply, Breakdown> {
        let _counted = Counted::new(self);
        let reply = self.clock.timeout(self.timeout, self.connection.request(method, params, input_schema, peer)).await;
        let reply = reply.unwrap_or_else(|| {
            if self.state.lock().calls == 1 {
                self.stop();
            }
            Err(Breakdown::unanswered(phrase!(breakdown_timeout, wait = self.timeout)))
        });
        if self.connection.is_closed() {
            self.stop();
        }
        reply
    }

    /// Every page of one of its lists.
    pub async fn list(&self, method: &str, field: &str) -> Result<Vec<Value>> {
        let listed = self.clock.timeout(LISTING_LIMIT, self.connection.list(method, field)).await;
        listed.unwrap_or(Err(phrase!(breakdown_timeout, wait = LISTING_LIMIT))).map_err(Error::conflict)
    }

    /// Has it report changes to a resource, and counts that as use.
    pub async fn watch(&self, uri: &str) {
        let _counted = Counted::new(self);
        self.clock.timeout(LISTING_LIMIT, self.connection.watch(uri)).await;
    }

    pub(super) async fn check_tools(&self, platform: &Platform, plugin: &Plugin) -> Result<()> {
        // Nobody gets past this server until the difference, if any, is on record.
        self.state.lock().trusted_for = Duration::ZERO;
        let started = Instant::now();
        let tools = self.list("tools/list", "tools").await?;
        let trusted_for = (started.elapsed() * TRUST_FACTOR).clamp(SHORTEST_TRUST, LONGEST_TRUST);
        if self.state.lock().tools.as_ref() != Some(&tools) {
            definitions::observe(platform, plugin, &self.server, tools.clone()).await?;
        }
        let state = &mut *self.state.lock();
        (state.tools, state.listed_at, state.trusted_for) = (Some(tools), self.clock.now(), trusted_for);
        Ok(())
    }

    pub(super) fn is_trusted(&self, now: Timestamp) -> bool {
        let state = self.state.lock();
        // A server that does one thing at a time could not list its tools now anyway.
        let limit = if state.calls > 0 && !state.trusted_for.is_zero() { LONGEST_TRUST } else { state.trusted_for };
        now.since(state.listed_at) < limit && !self.connection.have_tools_changed()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.state.lock().calls > 0
    }

    pub fn is_alive(&self) -> bool {
        !self.connection.is_closed() && !self.state.lock().is_stopped
    }

    pub(super) fn idle_for(&self, now: Timestamp) -> Duration {
        let state = self.state.lock();
        match state.calls {
            _ if self.connection.is_closed() => Duration::MAX,
            0 => now.since(state.used_at),
            _ => Duration::ZERO,
        }
    }

    pub(super) fn stop(&self) {
        self.state.lock().is_stopped = true;
        self.process.iter().for_each(Talking::stop);
    }
}

impl<'a> Counted<'a> {
    fn new(running: &'a Running) -> Self {
        running.state.lock().calls += 1;
        Self(running)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        let state = &mut *self.0.state.lock();
        (state.calls, state.used_at) = (state.calls - 1, self.0.clock.now());
    }
}

/// Notes a change that the server announces, without waiting for a call.
async fn follow_changes(
    platform: Platform,
    plugin: Plugin,
    server: String,
    mut news: broadcast::Receiver<(String, Object)>,
) {
    loop {
        match news.recv().await {
            Err(RecvError::Closed) => return,
            Ok((method, _)) if method != "notifications/tools/list_changed" => {}
            _ => {
                let current = super::slot(&platform, &plugin.id, &server).running.lock().clone();
                if current.is_some_and(|running| running.is_alive() && running.connection.have_tools_changed()) {
                    super::ready(&platform, &plugin, &server).await.ok();
                    platform.clock.sleep(PAUSE_BETWEEN_CHANGES).await;
                }
            }
        }
    }
}

async fn note_blocked(platform: Platform, plugin: Plugin, mut attempts: mpsc::Receiver<Host>) {
    let mut seen = BTreeSet::new();
    while let Some(host) = attempts.recv().await {
        if seen.len() < reach::MAX_BLOCKED && seen.insert(host.clone()) {
            reach::note_blocked(&platform, &plugin, host).await.ok();
        }
    }
}
