//! What the assistant is told and can call, which the setup assistant adds to.

use crate::base::Result;
use crate::ops::{Context, Errand, JobId, Proposer};
use crate::plugins::{Agent, Setup};

/// The plugin that brings the setup's tools to the drawer, once it is granted to read the setup.
pub const SETUP_ASSISTANT: &str = "setup-assistant";
const INSTRUCTIONS: &str = include_str!("instructions.md");

/// The same bytes for all who have the same setup assistant or none, so that providers can cache it.
pub fn instructions(setup_assistant: Option<&Agent>) -> String {
    match setup_assistant {
        Some(agent) => format!("{INSTRUCTIONS}\n{}", agent.prompt.trim()),
        None => INSTRUCTIONS.to_owned(),
    }
}

/// The instructions and the tools as things are now, for a person who has `typed` this.
pub(super) async fn of(cx: &mut Context, job: Option<JobId>, typed: String) -> Result<(String, Proposer)> {
    let setup = Setup::of(cx).await?;
    let plugin = setup.plugins.get(SETUP_ASSISTANT).map(|one| &one.plugin).filter(|one| one.grants.reads_setup());
    let errand = Errand { job, plugin: plugin.map(|plugin| plugin.name().to_owned()), typed: Some(typed) };
    let agent = plugin.and_then(|plugin| plugin.manifest.agents.values().next());
    Ok((instructions(agent), Proposer::new(&cx.platform, cx.actor.clone(), errand)))
}
