//! Carries announcements between the processes that share a PostgreSQL database.

use std::time::Duration;

use sqlx::postgres::PgListener;

use super::{Db, sql};
use crate::base::{Result, Secret};

const CHANNEL: &str = "countersign";
/// A notification holds 8,000 bytes, and a topic about 50.
const TOPICS_AT_ONCE: usize = 64;
/// So that a flood of commits becomes a few notifications.
const PAUSE: Duration = Duration::from_millis(25);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

impl Db {
    /// Runs until dropped. `own` tells this process's notifications from the others'.
    pub async fn relay(&self, url: &Secret, own: &str) {
        let hear = async {
            loop {
                self.hear(url, own).await.ok();
                tokio::time::sleep(RECONNECT_AFTER).await;
            }
        };
        tokio::join!(hear, self.tell(own));
    }

    async fn hear(&self, url: &Secret, own: &str) -> Result<()> {
        let mut listener = PgListener::connect(url.expose().trim()).await?;
        listener.listen(CHANNEL).await?;
        // Anything may have changed while we were not listening.
        self.changes.announce_all();
        while let Some(notification) = listener.try_recv().await? {
            let mut lines = notification.payload().lines();
            if lines.next() != Some(own) {
                lines.for_each(|topic| self.announce(topic));
            }
        }
        Ok(())
    }

    async fn tell(&self, own: &str) {
        loop {
            for topics in self.changes.next_committed().await.chunks(TOPICS_AT_ONCE) {
                let payload = format!("{own}\n{}", topics.join("\n"));
                sql!("SELECT 1 FROM pg_notify($1, $2)", CHANNEL, payload).execute(&mut self.read()).await.ok();
            }
            tokio::time::sleep(PAUSE).await;
        }
    }
}
