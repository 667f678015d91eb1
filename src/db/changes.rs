use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::watch;

/// Tells tasks in this process that something is worth reading again. It carries no data, so a
/// missed or needless wake-up costs time and never correctness.
#[derive(Default)]
pub(super) struct Changes(Mutex<HashMap<String, watch::Sender<()>>>);

pub struct Watcher(watch::Receiver<()>);

impl Changes {
    pub(super) fn watch(&self, topic: &str) -> Watcher {
        let mut topics = self.0.lock();
        // Sweeping only before the map would grow keeps the cost per call constant.
        if topics.len() == topics.capacity() {
            topics.retain(|_, sender| !sender.is_closed());
        }
        Watcher(topics.entry(topic.to_owned()).or_default().subscribe())
    }

    pub(super) fn announce(&self, topic: &str) {
        if let Some(sender) = self.0.lock().get(topic) {
            sender.send_replace(());
        }
    }
}

impl Watcher {
    /// For work that must not stall when the change is made by another process, which cannot announce it here.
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
