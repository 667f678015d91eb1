use std::collections::HashMap;

use parking_lot::Mutex;

use super::ConversationId;
use crate::ops::Platform;

/// The replies that are streaming in this process. The database has each a moment later.
#[derive(Default)]
pub struct Drafts(Mutex<HashMap<String, String>>);

/// Forgets the conversation's draft when dropped.
pub(super) struct DraftSlot {
    platform: Platform,
    conversation: ConversationId,
}

impl Drafts {
    /// Announced for each new piece of text.
    pub fn topic(conversation: &ConversationId) -> String {
        format!("draft/{conversation}")
    }

    /// The caller must have checked whose conversation it is.
    pub fn current(platform: &Platform, conversation: &ConversationId) -> Option<String> {
        platform.shared::<Self>().0.lock().get(conversation.as_str()).cloned()
    }
}

impl DraftSlot {
    pub(super) fn new(platform: &Platform, conversation: &ConversationId) -> Self {
        Self { platform: platform.clone(), conversation: conversation.clone() }
    }

    pub(super) fn show(&self, text: &str) {
        self.platform.shared::<Drafts>().0.lock().insert(self.conversation.to_string(), text.to_owned());
        self.platform.db.announce(&Drafts::topic(&self.conversation));
    }

    pub(super) fn clear(&self) {
        self.platform.shared::<Drafts>().0.lock().remove(self.conversation.as_str());
    }
}

impl Drop for DraftSlot {
    fn drop(&mut self) {
        self.clear();
    }
}
