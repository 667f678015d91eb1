//! Keeps one of each server for all callers: started when needed, started again after a failure, and
//! stopped when idle.

mod running;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
pub use running::Running;
use tokio::sync::broadcast;

use super::{Plugin, PluginId};
use crate::base::{Error, Phrase, Result, Timestamp};
use crate::mcp::Object;
use crate::ops::{Platform, WorkspaceId};
use crate::people::ServerRunner;
use crate::phrase;

const IDLE_LIMIT: Duration = Duration::from_secs(10 * 60);
const SWEEP_EVERY: Duration = Duration::from_secs(30);
/// Starts in a row that need no pause. A server that has run for the longest pause has them again.
const FREE_STARTS: u32 = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const NEWS_QUEUED: usize = 64;

#[derive(Default)]
struct Supervisor(Mutex<HashMap<String, Servers>>);

/// Those of one plugin.
struct Servers {
    slots: HashMap<String, Arc<Slot>>,
    news: broadcast::Sender<(String, Object)>,
}

#[derive(Default)]
struct Slot {
    running: Mutex<Option<Arc<Running>>>,
    /// Why the last start failed, and when.
    failure: Mutex<Option<(Phrase, Timestamp)>>,
    /// Held while starting or listing.
    starts: tokio::sync::Mutex<Starts>,
}

#[derive(Default)]
struct Starts {
    launch: i64,
    in_a_row: u32,
    last_at: Option<Timestamp>,
}

/// The server, if it can take a call at once.
pub fn running(platform: &Platform, plugin: &Plugin, server: &str) -> Option<Arc<Running>> {
    let running = slot(platform, &plugin.id, server).running.lock().clone()?;
    (running.launch >= plugin.launch && running.is_alive() && running.is_trusted(platform.clock.now()))
        .then_some(running)
}

/// The server, started if need be, with any change to its tools noted. Its start goes on if the caller leaves.
pub async fn ready(platform: &Platform, plugin: &Plugin, server: &str) -> Result<Arc<Running>> {
    match running(platform, plugin, server) {
        Some(running) => Ok(running),
        None => {
            tokio::spawn(prepare(platform.clone(), plugin.workspace.clone(), plugin.id.clone(), server.to_owned()))
                .await?
        }
    }
}

/// The notifications of a plugin's servers that concern no one call.
pub fn news(platform: &Platform, plugin: &PluginId) -> broadcast::Sender<(String, Object)> {
    with_servers(platform, plugin, |servers| servers.news.clone())
}

/// Why a server could not be started when that was last tried here.
pub fn problem(platform: &Platform, plugin: &Plugin) -> Option<Phrase> {
    let mut slots = plugin.manifest.servers.iter().map(|server| slot(platform, &plugin.id, &server.name));
    slots.find_map(|slot| Some(slot.failure.lock().clone()?.0))
}

/// Stops a plugin's servers, or with none named, all.
pub async fn stop(platform: &Platform, plugin: Option<&PluginId>) {
    for slot in slots(platform, plugin) {
        slot.stop();
        // One that is starting is stopped once it has.
        if plugin.is_some() {
            let _alone = slot.starts.lock().await;
            slot.stop();
        }
    }
}

/// Stops those of a plugin's servers that were started before its last change.
pub fn stop_outdated(platform: &Platform, plugin: &Plugin) {
    for slot in slots(platform, Some(&plugin.id)) {
        slot.running.lock().take_if(|running| running.launch < plugin.launch).iter().for_each(|running| running.stop());
    }
}

pub async fn stop_idle(platform: Platform) {
    loop {
        platform.clock.sleep(SWEEP_EVERY).await;
        for slot in slots(&platform, None) {
            slot.running.lock().take_if(|running| running.idle_for(platform.clock.now()) >= IDLE_LIMIT);
        }
    }
}

fn prepare(
    platform: Platform,
    workspace: WorkspaceId,
    id: PluginId,
    server: String,
) -> futures::future::BoxFuture<'static, Result<Arc<Running>>> {
    Box::pin(async move {
        let (slot, asked_at) = (slot(&platform, &id, &server), platform.clock.now());
        let mut starts = slot.starts.lock().await;
        let plugin = Plugin::load(&mut platform.db.read(), &workspace, &id).await?;
        let plugin = plugin.ok_or_else(|| Error::not_found(phrase!(error_no_plugin, name = id.as_str())))?;
        let current =
            slot.running.lock().clone().filter(|running| running.launch == plugin.launch && running.is_alive());
        let may_run = plugin.local_servers().all(|local| local != server)
            || ServerRunner::BuiltIn.is_open_to(&mut platform.db.read(), &workspace).await?;
        if let Some(running) = current.filter(|_| may_run) {
            let checked =
                if running.is_trusted(asked_at) { Ok(()) } else { running.check_tools(&platform, &plugin).await };
            // One that does a thing at a time may only be busy with a long call.
            if checked.is_ok() || (running.is_busy() && running.is_alive()) {
                return checked.map(|()| running);
            }
        }
        slot.stop();

        let (now, failure) = (platform.clock.now(), slot.failure.lock().clone());
        // Those who waited for a start that failed share its fate.
        if let Some((cause, _)) = failure.clone().filter(|(_, at)| *at > asked_at && starts.launch == plugin.launch) {
            return Err(Error::conflict(cause));
        }
        if let Some(wait) = starts.begin(plugin.launch, now) {
            let cause = failure.map_or(phrase!(breakdown_exited), |(cause, _)| cause);
            return Err(Error::conflict(phrase!(breakdown_pausing, cause = cause, wait = wait)));
        }
        let started = Running::start(&platform, &plugin, &server).await;
        // Connecting again to a server that answers costs little, however often it drops a session.
        if started.is_ok() && plugin.local_servers().all(|local| local != server) {
            starts.in_a_row = 0;
        }
        *slot.failure.lock() = started.as_ref().err().map(|error| (error.phrase.clone(), platform.clock.now()));
        *slot.running.lock() = started.as_ref().ok().cloned();
        platform.db.announce(workspace.as_str());
        started
    })
}

impl Starts {
    /// Counts a start, or answers how long it must wait.
    fn begin(&mut self, launch: i64, now: Timestamp) -> Option<Duration> {
        let passed = self.last_at.filter(|_| self.launch == launch).map_or(Duration::MAX, |last| now.since(last));
        let doublings = self.in_a_row.checked_sub(FREE_STARTS);
        let pause =
            doublings.map_or(Duration::ZERO, |count| LONGEST_PAUSE.min(Duration::from_secs(1 << count.min(10))));
        if passed < pause {
            return Some(pause - passed);
        }
        let in_a_row = if passed > LONGEST_PAUSE * 2 { 1 } else { self.in_a_row + 1 };
        *self = Self { launch, in_a_row, last_at: Some(now) };
        None
    }
}

impl Slot {
    fn stop(&self) {
        if let Some(running) = self.running.lock().take() {
            running.stop();
        }
    }
}

fn slot(platform: &Platform, plugin: &PluginId, server: &str) -> Arc<Slot> {
    with_servers(platform, plugin, |servers| Arc::clone(servers.slots.entry(server.to_owned()).or_default()))
}

fn slots(platform: &Platform, plugin: Option<&PluginId>) -> Vec<Arc<Slot>> {
    let supervisor = platform.shared::<Supervisor>();
    let all = supervisor.0.lock();
    let chosen = all.iter().filter(|(id, _)| plugin.is_none_or(|plugin| plugin.as_str() == *id));
    chosen.flat_map(|(_, servers)| servers.slots.values().cloned()).collect()
}

fn with_servers<T>(platform: &Platform, plugin: &PluginId, read: impl FnOnce(&mut Servers) -> T) -> T {
    let new = || Servers { slots: HashMap::new(), news: broadcast::Sender::new(NEWS_QUEUED) };
    read(platform.shared::<Supervisor>().0.lock().entry(plugin.to_string()).or_insert_with(new))
}
