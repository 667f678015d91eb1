use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Actor, Delta, Entry, JobId, Platform, secrets};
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
    errand: Errand,
}

/// What a model's loop is at work on.
#[derive(Clone, Default)]
pub struct Errand {
    pub job: Option<JobId>,
    /// The plugin by whose grant it reads the setup. Without one it has no such tools.
    pub plugin: Option<String>,
    /// All that the person wrote. Absent if no person started the job.
    pub typed: Option<String>,
}

impl Errand {
    /// Whether the person wrote this very address, with or without its scheme.
    pub fn has_typed(&self, address: &str) -> bool {
        let bare = |text: &'_ str| text.trim().trim_start_matches("https://").trim_end_matches('/').to_owned();
        let whole = self.typed.iter().flat_map(|typed| typed.split_whitespace());
        let mut words = whole.flat_map(|word| word.split(|c| "\"'`<>(),;“”„«»".contains(c)).chain([word]));
        words.any(|word| {
            !word.is_empty() && [word, word.trim_end_matches(['.', '!', '?', ':'])].map(bare).contains(&bare(address))
        })
    }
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
    pub fn new(platform: &Platform, actor: Actor, errand: Errand) -> Self {
        Self { platform: platform.clone(), actor, errand }
    }

    /// The tools as a model is told of them. They are the same bytes for everyone, so they cache.
    pub fn definitions(&self, with_apps: bool) -> Vec<Value> {
        let is_offered = |entry: &&Entry| if entry.is_of_setup() { self.errand.plugin.is_some() } else { with_apps };
        self.platform.registry.tools().map(|(entry, _)| entry).filter(is_offered).map(definition).collect()
    }

    pub async fn call(&self, tool: &str, input: Value) -> Result<ToolResult> {
        let entry = self.platform.registry.find_tool(tool)?;
        if entry.is_of_setup() && self.errand.plugin.is_none() {
            return Err(Error::forbidden(phrase!(error_setup_off)));
        }
        let mut cx = self.platform.context(&self.actor);
        cx.errand = Some(self.errand.clone());
        if !entry.is_write() || entry.makes_plan() {
            let mut found = entry.answer(&mut cx, input).await?.into_output();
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
