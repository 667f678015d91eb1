use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Actor, Delta, Entry, Platform, secrets};
use crate::base::{Error, Result};
use crate::phrase;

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

impl Proposer {
    pub fn new(platform: &Platform, actor: Actor) -> Self {
        Self { platform: platform.clone(), actor }
    }

    /// The tools as a model is told of them. They are the same bytes for everyone, so they cache.
    pub fn definitions(&self) -> Vec<Value> {
        self.platform.registry.tools().map(|(entry, _)| definition(entry)).collect()
    }

    pub async fn call(&self, tool: &str, input: Value) -> Result<ToolResult> {
        let Some((entry, _)) = self.platform.registry.tools().find(|(entry, _)| entry.tool_name() == tool) else {
            return Err(Error::not_found(phrase!(error_no_tool, name = tool)));
        };
        let mut cx = self.platform.context(&self.actor);
        if !entry.is_write() {
            let mut found = entry.answer(&mut cx, input).await?;
            secrets::mask(&mut cx, &mut found).await?;
            return Ok(ToolResult::Found(found));
        }
        let staged = entry.stage(&mut cx, input).await?;
        let delta = staged.preview(&mut cx).await?;
        let input = staged.input.ok_or_else(|| Error::internal("a tool's input cannot be stored"))?;
        Ok(ToolResult::Proposed(Box::new(Proposal { op: entry.name.to_owned(), input, delta })))
    }
}

fn definition(entry: &Entry) -> Value {
    let mut parameters = entry.input_schema().clone();
    if let Some(schema) = parameters.as_object_mut() {
        schema.remove("description");
        schema.entry("properties").or_insert(json!({}));
    }
    json!({
        "type": "function",
        "function": { "name": entry.tool_name(), "description": entry.description(), "parameters": parameters },
    })
}
