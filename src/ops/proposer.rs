use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Actor, Delta, Entry, Platform, secrets};
use crate::base::Result;

/// All that a model's loop holds. It can look up and propose, and has no way to apply.
///
/// ```compile_fail
/// fn escape(proposer: countersign_domain::ops::Proposer) {
///     let _ = proposer.platform;
/// }
/// ```
pub struct Proposer {
    platform: Platform,
    actor: Actor,
}

pub enum ToolResult {
    Found(Value),
    Proposed(Box<Proposal>),
}

/// A checked write that nobody has agreed to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub op: String,
    pub input: Value,
    pub delta: Delta,
}

impl Proposal {
    /// However differently the two inputs spell it.
    pub fn is_same_change(&self, other: &Self) -> bool {
        (&self.op, &self.delta) == (&other.op, &other.delta)
    }
}

impl Proposer {
    pub fn new(platform: &Platform, actor: Actor) -> Self {
        Self { platform: platform.clone(), actor }
    }

    /// The tools as a model is told of them. They are the same bytes for everyone, so they cache.
    pub fn definitions(&self) -> Vec<Value> {
        self.platform.registry.tools().map(|(entry, _)| definition(entry)).collect()
    }

    pub async fn call(&self, tool: &str, input: Value) -> Result<ToolResult> {
        let entry = self.platform.registry.find_tool(tool)?;
        let mut cx = self.platform.context(&self.actor);
        if !entry.is_write() {
            let mut found = entry.answer(&mut cx, input).await?;
            secrets::mask(&mut cx, &mut found).await?;
            return Ok(ToolResult::Found(found));
        }
        let proposal = entry.stage(&mut cx, input).await?.propose(&mut cx).await?;
        Ok(ToolResult::Proposed(Box::new(proposal)))
    }
}

fn definition(entry: &Entry) -> Value {
    json!({
        "type": "function",
        "function": {
            "name": entry.tool_name(),
            "description": entry.description(),
            "parameters": entry.parameters_with(&[]),
        },
    })
}
