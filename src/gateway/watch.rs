//! What a client that stays connected is told.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::broadcast;

use super::Pass;
use crate::db::Watcher;
use crate::mcp::Object;
use crate::plugins::{PluginId, supervisor};

const TOOLS_CHANGED: &str = "notifications/tools/list_changed";
/// For changes that were not announced, and to keep watched resources' servers running.
const CHECK_EVERY: Duration = Duration::from_secs(10);

pub struct Watch {
    pass: Arc<Pass>,
    only: Option<String>,
    workspace: Watcher,
    news: Option<broadcast::Receiver<(String, Object)>>,
}

impl Watch {
    /// Of one plugin, or of the tools of all.
    pub fn new(pass: Arc<Pass>, only: Option<String>) -> Self {
        let plugin = only.as_deref().and_then(|name| pass.plugin(name));
        let news = plugin.map(|installed| supervisor::news(&pass.platform, &installed.plugin.id).subscribe());
        Self { workspace: pass.platform.db.watch(pass.actor.workspace.as_str()), pass, only, news }
    }

    /// The next notification's method and parameters. `None` once the key no longer works, or the server stops.
    pub async fn next(&mut self, resources: impl Fn() -> Vec<String>) -> Option<(String, Object)> {
        loop {
            if let Some(installed) = self.only.as_deref().and_then(|name| self.pass.plugin(name)) {
                for uri in resources() {
                    self.pass.watch_resource(installed, &uri).await.ok();
                }
            }
            let news = async {
                match &mut self.news {
                    Some(news) => news.recv().await.ok(),
                    None => std::future::pending().await,
                }
            };
            let heard = tokio::select! {
                heard = news => heard,
                _ = self.pass.platform.clock.timeout(CHECK_EVERY, self.workspace.changed()) => None,
                () = self.pass.platform.closing.cancelled() => return None,
            };
            let before = self.revisions();
            let renewed = self.pass.renew().await.ok()?;
            let is_wanted = |(method, params): &(String, Object)| match params.get("uri") {
                Some(uri) => resources().iter().any(|watched| uri == watched),
                // Clients hear of that once the difference is on record.
                None => method != TOOLS_CHANGED,
            };
            if let Some(notification) = heard.filter(is_wanted) {
                return Some(notification);
            }
            self.pass = renewed;
            if self.revisions() != before {
                return Some((TOOLS_CHANGED.to_owned(), Object::new()));
            }
        }
    }

    fn revisions(&self) -> Vec<(PluginId, i64)> {
        self.pass
            .plugins(self.only.as_deref())
            .map(|installed| (installed.plugin.id.clone(), installed.revision))
            .collect()
    }
}
