use std::time::Duration;

use futures::StreamExt;
use serde_json::{Value, json};

use super::assembly::Assembly;
use super::transport::Transport;
use super::{Failure, Reply, key};
use crate::base::{Clock, Result};
use crate::ops::Context;

/// Thinking counts against it. With no cap, OpenRouter refuses small balances outright.
const MAX_OUTPUT_TOKENS: u32 = 4096;
/// Keep-alive comments do not count as something arriving.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const RETRY_WAITS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const MAX_RETRY_WAIT: Duration = Duration::from_secs(10);

/// A model, ready to be asked in one person's name.
pub struct Model {
    transport: Transport,
    clock: Clock,
    name: String,
    /// Lets the provider block one abuser instead of the whole key, without learning who they are.
    pseudonym: String,
}

pub struct Prompt {
    pub messages: Vec<Value>,
    pub tools: Vec<Value>,
    /// Keeps a conversation with one provider, whose cache it has warmed.
    pub session: String,
}

/// Is told the whole text so far, each time it grows.
pub trait Listener: Send {
    fn hear(&mut self, text: &str) -> impl Future<Output = ()> + Send;
}

impl Model {
    /// With the workspace's key if it has one, else the server's. One that fails is never replaced.
    pub async fn of(cx: &mut Context) -> Result<Option<Self>> {
        let Some(key) = key::own(cx).await?.or_else(|| cx.platform.config.model.key.clone()) else {
            return Ok(None);
        };
        Ok(Some(Self {
            transport: Transport::new(&cx.platform, key)?,
            clock: cx.platform.clock.clone(),
            name: key::model(cx).await?,
            pseudonym: cx.platform.vault.sign("pseudonym", &cx.actor.person)?,
        }))
    }

    /// Asks again after a passing failure, but never once the listener has heard something.
    pub async fn ask(&self, mut prompt: Prompt, listener: &mut impl Listener) -> Result<Reply, Failure> {
        let mut waits = RETRY_WAITS.into_iter();
        loop {
            let mut assembly = Assembly::default();
            let failure = match self.stream(&prompt, &mut assembly, listener).await {
                Ok(()) => return assembly.finish(),
                Err(Failure::Interrupted | Failure::TimedOut) if assembly.has_finish_reason() => {
                    return assembly.finish();
                }
                Err(failure) if !assembly.text().is_empty() => return Err(failure),
                Err(failure) => failure,
            };
            if failure == Failure::StaleReasoning && prompt.strip_reasoning() {
                continue;
            }
            match waits.next().and_then(|usual| failure.retry_after(usual)) {
                Some(wait) if wait <= MAX_RETRY_WAIT => self.clock.sleep(wait).await,
                _ => return Err(failure),
            }
        }
    }

    async fn stream(
        &self,
        prompt: &Prompt,
        assembly: &mut Assembly,
        listener: &mut impl Listener,
    ) -> Result<(), Failure> {
        let request = json!({
            "model": self.name,
            "messages": prompt.messages,
            "tools": prompt.tools,
            "stream": true,
            "max_tokens": MAX_OUTPUT_TOKENS,
            "reasoning": { "effort": "low" },
            "cache_control": { "type": "ephemeral" },
            "session_id": prompt.session,
            "user": self.pseudonym,
            "provider": { "data_collection": "deny" },
        });
        let client = self.transport.openai()?;
        let chat = client.chat();
        let mut chunks = self.patiently(chat.create_stream_byot::<_, Value>(request)).await??;
        while let Some(chunk) = self.patiently(chunks.next()).await? {
            let heard = assembly.text().len();
            let added = assembly.add(&chunk?);
            if assembly.text().len() > heard {
                listener.hear(assembly.text()).await;
            }
            added?;
        }
        Ok(())
    }

    async fn patiently<T>(&self, work: impl Future<Output = T>) -> Result<T, Failure> {
        self.clock.timeout(SILENCE_LIMIT, work).await.ok_or(Failure::TimedOut)
    }
}

impl Prompt {
    /// Answers whether there was any.
    fn strip_reasoning(&mut self) -> bool {
        self.messages.iter_mut().filter_map(|message| message.as_object_mut()?.remove("reasoning_details")).count() > 0
    }
}
