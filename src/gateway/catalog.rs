//! What a key is offered. Tools come from the accepted listings, so a broken plugin holds up no list.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Pass;
use super::call::RESUME_TOOL;
use crate::base::{Error, Result};
use crate::phrase;
use crate::plugins::{Installed, Plugin, READS, supervisor};
use crate::policy::Effect;

const MAX_URI_BYTES: usize = 2000;
const FIRST_LISTING_PATIENCE: Duration = Duration::from_secs(5);

impl Pass {
    /// Those of one plugin under their own names, or all as `plugin__function`. Rules hide none, since
    /// whether a call is refused can depend on its arguments.
    pub async fn tools(mut self: Arc<Self>, only: Option<&str>) -> Result<Vec<Value>> {
        let plugins = self.plugins(only).map(|installed| &installed.plugin);
        let unlisted = plugins.flat_map(|plugin| plugin.unlisted().map(move |server| (plugin, server)));
        let starts: Vec<_> =
            unlisted.map(|(plugin, server)| supervisor::ready(&self.platform, plugin, server)).collect();
        if !starts.is_empty() {
            self.platform.clock.timeout(FIRST_LISTING_PATIENCE, futures::future::join_all(starts)).await;
            self = self.renew().await?;
        } else {
            drop(starts);
        }
        let mut tools = Vec::new();
        for offered in self.plugins(only).flat_map(|installed| installed.functions.values()) {
            let mut definition = Value::clone(&offered.definition);
            if let Some(name) = definition.get_mut("name").filter(|_| only.is_none()) {
                *name = offered.exposed_name.clone().into();
            }
            tools.extend(offered.is_listed.then_some(definition));
        }
        tools.extend((only.is_none() && !tools.is_empty()).then(resume_tool));
        Ok(tools)
    }

    /// A plugin's resources, resource templates or prompts, which are in `field` of what `method` answers.
    pub async fn list(&self, plugin: &Plugin, method: &str, field: &str) -> Result<Vec<Value>> {
        let Some(server) = self.server_for(plugin, method).await else { return Ok(Vec::new()) };
        supervisor::ready(&self.platform, plugin, server).await?.list(method, field).await
    }

    /// Has a plugin report changes to a resource. Since nothing is recorded of that, it is only for a
    /// plugin whose resources are allowed whatever the call.
    pub async fn watch_resource(&self, installed: &Installed, uri: &str) -> Result<()> {
        let server = self.server_for(&installed.plugin, READS[0]).await.unwrap_or_default();
        let is_open = installed.reading(READS[0], server).is_some_and(|reading| {
            let plan = self.setup.plan(&reading);
            let (usual, exceptions) = plan.usual(None);
            exceptions.into_iter().chain([usual]).all(|decision| decision.effect == Effect::Allow)
        });
        if !is_open || uri.len() > MAX_URI_BYTES {
            return Err(Error::forbidden(phrase!(call_no_subscription)));
        }
        supervisor::ready(&self.platform, &installed.plugin, server).await?.watch(uri).await;
        Ok(())
    }

    /// Of several servers, the first that offers what the method belongs to.
    pub(super) async fn server_for<'a>(&self, plugin: &'a Plugin, method: &str) -> Option<&'a str> {
        let capability = method.split('/').next()?.replace("completion", "completions");
        let (last, others) = plugin.manifest.servers.split_last()?;
        for server in others {
            let running = supervisor::ready(&self.platform, plugin, &server.name).await;
            if running.is_ok_and(|running| running.connection.offers(&capability)) {
                return Some(&server.name);
            }
        }
        Some(&last.name)
    }
}

fn resume_tool() -> Value {
    json!({
        "name": RESUME_TOOL,
        "description": "Goes on with a call that was waiting for a person's approval, and gives its result. \
                        It runs once, with the arguments that were approved.",
        "inputSchema": {
            "type": "object",
            "properties": { "call": { "type": "string", "description": "The id from the pending reply: call-…" } },
            "required": ["call"],
        },
    })
}
