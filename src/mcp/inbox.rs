use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;

use super::{Message, Object, Peer};
use crate::base::{Secret, mask_value};

/// Masking a shorter one would garble ordinary words.
const MIN_MASKED_BYTES: usize = 8;

/// Where all that a server says arrives.
pub struct Inbox {
    pub(super) closed: CancellationToken,
    pub(super) tools_changed: AtomicBool,
    news: broadcast::Sender<(String, Object)>,
    secrets: Vec<Secret>,
}

impl Inbox {
    /// `news` gets the notifications that concern no one request. `secrets` are masked in every message.
    pub fn new(news: broadcast::Sender<(String, Object)>, secrets: impl IntoIterator<Item = Secret>) -> Arc<Self> {
        let secrets = secrets.into_iter().filter(|secret| secret.expose().len() >= MIN_MASKED_BYTES).collect();
        Arc::new(Self { closed: CancellationToken::new(), tools_changed: AtomicBool::new(false), news, secrets })
    }

    pub(super) fn read(&self, json: &[u8]) -> Option<Message> {
        if self.secrets.is_empty() {
            return serde_json::from_slice(json).ok();
        }
        let mut message: Value = serde_json::from_slice(json).ok()?;
        // Not the definitions of tools, which must still equal those that were measured.
        if message.pointer("/result/tools").is_none() {
            mask_value(&mut message, &self.secrets);
        }
        serde_json::from_value(message).ok()
    }

    pub(super) fn take(&self, method: String, params: Object, peer: Option<&Peer>) {
        if method == "notifications/tools/list_changed" {
            self.tools_changed.store(true, Ordering::Release);
        }
        if method.ends_with("/list_changed") || method == "notifications/resources/updated" {
            let about = params.into_iter().filter(|(name, uri)| name == "uri" && uri.is_string()).collect();
            self.news.send((method, about)).ok();
        } else if let Some(peer) = peer {
            peer.tell(&method, params);
        }
    }
}
