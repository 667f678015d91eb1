//! A plugin's server asks for a model call while it works for an agent. That needs the grant `model`.

use std::convert::Infallible;

use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::work::model;
use crate::base::{Error, Language, Result, mask_text};
use crate::gateway::Mandate;
use crate::mcp::{Event, Fault, Object, Peer, object};
use crate::models::{Alias, Prompt};
use crate::ops::{Platform, secrets};
use crate::phrase;

const MAX_PER_CALL: usize = 10;

pub(super) fn peer() -> (Peer, mpsc::Receiver<Event>) {
    Peer::new(false, object(json!({ "sampling": {} })))
}

/// Answers the questions that come during a call of `tool`.
pub(super) async fn serve(
    platform: &Platform,
    mandate: &Mandate,
    tool: &str,
    mut events: mpsc::Receiver<Event>,
) -> Infallible {
    let mut asked = 0;
    while let Some(event) = events.recv().await {
        if let Event::Question { params, answer, .. } = event {
            asked += 1;
            let sampled = if asked > MAX_PER_CALL {
                Err(Error::conflict(phrase!(turn_too_long)))
            } else {
                sample(platform, mandate, tool, &params).await
            };
            answer.send(sampled.map_err(|error| Fault::new(Fault::INTERNAL, error.phrase.say(Language::English)))).ok();
        }
    }
    std::future::pending().await
}

async fn sample(platform: &Platform, mandate: &Mandate, tool: &str, params: &Object) -> Result<Object> {
    let pass = mandate.pass(platform).await?;
    if !tool.split("__").next().and_then(|asker| pass.plugin(asker)).is_some_and(|asker| asker.plugin.grants.model) {
        return Err(Error::forbidden(phrase!(error_model_not_granted)));
    }
    let system = params.get("systemPrompt").and_then(Value::as_str).map(|text| ("system", text.to_owned()));
    let given = params.get("messages").and_then(Value::as_array).into_iter().flatten().filter_map(|message| {
        let content = message.get("content")?;
        let parts = content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice);
        let texts: Vec<&str> = parts.iter().filter_map(|part| part.get("text")?.as_str()).collect();
        Some((if message.get("role")? == "assistant" { "assistant" } else { "user" }, texts.join("\n")))
    });
    let said = system.into_iter().chain(given).filter(|(_, text)| !text.trim().is_empty());
    let known = secrets::known(&mut platform.context(&pass.actor)).await?;
    let messages = said.map(|(role, text)| json!({ "role": role, "content": mask_text(&text, &known) })).collect();
    let prompt = Prompt { messages, tools: Vec::new(), session: mandate.job.to_string() };
    let reply = model(platform, &pass, mandate, Alias::DEFAULT).await?.ask(prompt, &mut ()).await?;
    Ok(object(
        json!({ "role": "assistant", "content": { "type": "text", "text": reply.text }, "model": Alias::DEFAULT, "stopReason": "endTurn" }),
    ))
}
