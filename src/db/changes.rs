use std::collections::{BTreeSet, HashMap};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

/// Tells tasks that something is worth reading again. It carries no data, so a missed or needless
/// wake-up costs time and never correctness.
#[derive(Default)]
pub(super) struct Changes {
    topics: Mutex<HashMap<String, watch::Sender<()>>>,
    /// What other processes have yet to be told of.
    committed: Mutex<BTreeSet<String>>,
    has_committed: Notify,
}

pub struct Watcher(watch::Receiver<()>);

impl Changes {
    pub(super) fn watch(&self, topic: &str) -> Watcher {
        let mut topics = self.topics.lock();
        // Sweeping only before the map would grow keeps the cost per call constant.
        if topics.len() == topics.capacity() {
            topics.retain(|_, sender| !sender.is_closed());
        }
        Watcher(topics.entry(topic.to_owned()).or_default().subscribe())
    }

    pub(super) fn announce(&self, topic: &str) {
        if let Some(sender) = self.topics.lock().get(topic) {
            sender.send_replace(());
        }
    }

    pub(super) fn announce_all(&self) {
        self.topics.lock().values().for_each(|sender| sender.send_replace(()));
    }

    pub(super) fn note_committed(&self, topics: Vec<String>) {
        self.committed.lock().extend(topics);
        self.has_committed.notify_one();
    }

    pub(super) async fn next_committed(&self) -> Vec<String> {
        self.has_committed.notified().await;
        Vec::from_iter(std::mem::take(&mut *self.committed.lock()))
    }
}

impl Watcher {
    /// Until one of them has changed. There must be one.
    pub async fn any<'a>(all: impl IntoIterator<Item = &'a mut Self>) {
        futures::future::select_all(all.into_iter().map(|watcher| Box::pin(watcher.changed()))).await;
    }

    /// For work that must not stall when an announcement is lost, or comes from an `admin` command.
    pub async fn changed_or_soon(&mut self) {
        tokio::time::timeout(std::time::Duration::from_secs(2), self.changed()).await.ok();
    }

    /// Returns at once if the topic was announced since the last call.
    pub async fn changed(&mut self) {
        if self.0.changed().await.is_err() {
            std::future::pending().await
        }
    }
}
