use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;

use super::ConversationId;
use crate::db::sql;
use crate::ops::Platform;

/// What has come since is lost in a crash.
const STORE_EVERY: Duration = Duration::from_secs(1);
/// Between the writes of all drafts together, so that many of them cannot keep a new message waiting.
const BETWEEN_WRITES: Duration = Duration::from_millis(20);

/// The turns that run in this process, each with its reply while one is streaming. The database has that a moment later.
#[derive(Default)]
pub struct Drafts(Mutex<HashMap<String, Option<String>>>);

/// Forgets the conversation's draft when dropped.
pub(super) struct DraftSlot {
    platform: Platform,
    conversation: ConversationId,
}

impl Drafts {
    /// Announced here for each new piece of text, and on other replicas whenever it is stored.
    pub fn topic(conversation: &ConversationId) -> String {
        format!("draft/{conversation}")
    }

    /// On whichever replica the turn runs. The caller must have checked whose conversation it is.
    pub async fn latest(platform: &Platform, conversation: &ConversationId) -> Option<String> {
        let own = platform.shared::<Self>().0.lock().get(conversation.as_str()).cloned();
        let stored = sql!("SELECT draft FROM conversations WHERE id = $1 AND draft IS NOT NULL", conversation);
        match own {
            Some(own) => own,
            None => stored.value(&mut platform.db.read()).await.ok()?,
        }
    }

    pub(super) fn current(platform: &Platform, conversation: &ConversationId) -> Option<String> {
        platform.shared::<Self>().0.lock().get(conversation.as_str())?.clone()
    }
}

impl DraftSlot {
    pub(super) fn new(platform: &Platform, conversation: &ConversationId) -> Self {
        Self { platform: platform.clone(), conversation: conversation.clone() }
    }

    pub(super) fn show(&self, text: &str) {
        self.set(Some(text.to_owned()));
        self.platform.db.announce(&Drafts::topic(&self.conversation));
    }

    pub(super) fn store_every(&self) -> Duration {
        let running = self.platform.shared::<Drafts>().0.lock().len();
        STORE_EVERY.max(BETWEEN_WRITES * running.try_into().unwrap_or(u32::MAX))
    }

    pub(super) fn clear(&self) {
        self.set(None);
    }

    fn set(&self, text: Option<String>) {
        self.platform.shared::<Drafts>().0.lock().insert(self.conversation.to_string(), text);
    }
}

impl Drop for DraftSlot {
    fn drop(&mut self) {
        self.platform.shared::<Drafts>().0.lock().remove(self.conversation.as_str());
    }
}
