//! What a key is offered. Tools come from the accepted listings, so a broken plugin holds up no list.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Pass;
use super::call::RESUME_TOOL;
use crate::base::{Error, Result};
use crate::phrase;
use crate::plugins::{Installed, Plugin, READS, supervisor};
use crate::policy::Effect;

const MAX_URI_BYTES: usize = 2000;
const FIRST_LISTING_PATIENCE: Duration = Duration::from_secs(5);

/// A definition that is written out without being copied, since a list can have thousands.
pub struct Tool {
    definition: Arc<Value>,
    name: Value,
}

impl Serialize for Tool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = self.definition.as_object().into_iter().flatten();
        serializer.collect_map(fields.map(|(field, value)| (field, if field == "name" { &self.name } else { value })))
    }
}

impl Pass {
    /// Those of one plugin under their own names, or all as `plugin__function`. Rules hide none, since
    /// whether a call is refused can depend on its arguments.
    pub async fn tools(mut self: Arc<Self>, only: Option<&str>) -> Result<Vec<Tool>> {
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
        let listed = self.plugins(only).flat_map(|installed| &installed.functions).filter(|(_, one)| one.is_listed);
        let mut tools = Vec::from_iter(listed.map(|(own_name, offered)| Tool {
            definition: Arc::clone(&offered.definition),
            name: only.map_or(&offered.exposed_name, |_| own_name).as_str().into(),
        }));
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

fn resume_tool() -> Tool {
    let definition = json!({
        "name": RESUME_TOOL,
        "description": "Goes on with a call that was waiting for a person's approval, and gives its result. \
                        It runs once, with the arguments that were approved.",
        "inputSchema": {
            "type": "object",
            "properties": { "call": { "type": "string", "description": "The id from the pending reply: call-…" } },
            "required": ["call"],
        },
    });
    Tool { definition: definition.into(), name: RESUME_TOOL.into() }
}
