use std::time::Duration;

use futures::StreamExt;
use serde_json::{Value, json};

use super::assembly::Assembly;
use super::transport::Transport;
use super::{Alias, Failure, Provider, Reply, key, provider};
use crate::base::{Error, ErrorKind, Result};
use crate::mcp::object;
use crate::ops::{Context, Named, Platform};
use crate::phrase;
use crate::spend::{Payer, Reservation, Tariff, Usage};

/// Thinking counts against it. With no cap, OpenRouter refuses small balances outright.
const MAX_OUTPUT_TOKENS: u64 = 4096;
const MAX_TIME_PER_REPLY: Duration = Duration::from_secs(180);
/// Keep-alive comments do not count as something arriving.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const RETRY_WAITS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const MAX_RETRY_WAIT: Duration = Duration::from_secs(10);

/// A model, ready to be asked.
pub struct Model {
    platform: Platform,
    transport: Transport,
    name: String,
    /// One of the workspace's own, if it is not OpenRouter.
    provider: Option<String>,
    tariff: Tariff,
    /// Absent only for an author who tries a plugin with their own key.
    payer: Option<Payer>,
}

#[derive(Clone)]
pub struct Prompt {
    pub messages: Vec<Value>,
    pub tools: Vec<Value>,
    /// Keeps a conversation with one provider, whose cache it has warmed.
    pub session: String,
}

/// Is told the whole text so far, each time it grows.
pub trait Listener: Send {
    fn hear(&mut self, _: &str) -> impl Future<Output = ()> + Send {
        async {}
    }
}

impl Listener for () {}

impl Model {
    /// A workspace's key or provider that fails is never replaced by the server's. The server's key goes only
    /// to the server's endpoint, and only for the models that the server allows.
    pub async fn of(cx: &mut Context, alias: &str, payer: Payer) -> Result<Self> {
        let (alias, platform) = (Alias::resolve(cx, alias).await?, cx.platform.clone());
        let mut tariff = Tariff { model: alias.target(), is_on_server_key: false, price: None };
        let transport = match (&alias.provider, &platform.config.model) {
            (Some(name), _) => {
                let provider = Provider::find(cx, name).await?;
                let provider = provider
                    .ok_or_else(|| Error::conflict(phrase!(error_provider_gone, alias = &alias.alias, name = name)))?;
                tariff.price = Some(provider.price);
                Transport::guarded(&platform, &provider.url, provider.own_secret(cx, provider::KEY).await?).await?
            }
            (None, server) => match (key::own(cx).await?, server.key.clone()) {
                (Some(own), _) => Transport::new(&platform, own)?,
                (None, Some(key)) if server.name == alias.model || server.also_allowed.contains(&alias.model) => {
                    tariff.is_on_server_key = true;
                    Transport::new(&platform, key)?
                }
                (None, Some(_)) => return Err(Error::conflict(phrase!(error_model_not_allowed, model = alias.model))),
                (None, None) => return Err(Error::conflict(phrase!(error_alias_without_key, alias = &alias.alias))),
            },
        };
        Ok(Self { platform, transport, name: alias.model, provider: alias.provider, tariff, payer: Some(payer) })
    }

    /// The model that the environment names, with nothing metered.
    pub fn of_author(platform: &Platform) -> Result<Self> {
        let config = &platform.config.model;
        let transport =
            Transport::new(platform, config.key.clone().ok_or_else(|| Error::conflict(phrase!(error_live_key)))?)?;
        let tariff = Tariff { model: config.name.clone(), is_on_server_key: false, price: None };
        Ok(Self {
            platform: platform.clone(),
            transport,
            name: config.name.clone(),
            provider: None,
            tariff,
            payer: None,
        })
    }

    /// Within the budgets, and metered whether or not a reply comes of it. A failure that may pass is `Throttled`.
    pub async fn ask(&self, prompt: Prompt, listener: &mut impl Listener) -> Result<Reply> {
        let request = self.request(prompt)?;
        let mut reservation = match &self.payer {
            Some(payer) => Some(
                Reservation::make(&self.platform, payer, &self.tariff, request.to_string().len(), MAX_OUTPUT_TOKENS)
                    .await?,
            ),
            None => None,
        };
        let mut assembly = Assembly::default();
        let asked = self.persist(request, &mut assembly, reservation.as_mut(), listener);
        let ended = self.platform.clock.timeout(MAX_TIME_PER_REPLY, asked).await.unwrap_or(Err(Failure::TimedOut));
        let was_refused = assembly.bytes() == 0
            && ended.is_err_and(|failure| !matches!(failure, Failure::TimedOut | Failure::Interrupted));
        if let Some(reservation) = reservation {
            reservation.settle(assembly.usage().or(was_refused.then(Usage::default))).await?;
        }
        ended.and_then(|()| assembly.finish()).map_err(|failure| {
            tracing::info!(%failure, "the model gave no reply");
            let kind = failure.retry_after(Duration::ZERO).map_or(ErrorKind::Upstream, ErrorKind::Throttled);
            Error::new(kind, self.provider.as_deref().map_or(failure.phrase(), |name| failure.at_provider(name)))
        })
    }

    fn request(&self, Prompt { messages, tools, session }: Prompt) -> Result<Value> {
        let mut request = object(
            json!({ "model": self.name, "messages": messages, "stream": true, "max_tokens": MAX_OUTPUT_TOKENS }),
        );
        request.extend((!tools.is_empty()).then(|| ("tools".to_owned(), tools.into())));
        request.extend(object(match self.provider {
            Some(_) => json!({ "stream_options": { "include_usage": true } }),
            None => json!({
                "reasoning": { "effort": "low" },
                "cache_control": { "type": "ephemeral" },
                "session_id": session,
                // Lets the provider block one abuser instead of the whole key, without learning who they are.
                "user": self.platform.vault.sign("pseudonym", &self.payer.as_ref().map(|payer| &payer.actor.person))?,
                "provider": { "data_collection": "deny" },
            }),
        }));
        let mut request = request.into();
        if self.provider.is_some() {
            strip_reasoning(&mut request);
        }
        Ok(request)
    }

    /// Asks again after a passing failure, but never once the listener has heard something.
    async fn persist(
        &self,
        mut request: Value,
        assembly: &mut Assembly,
        mut reservation: Option<&mut Reservation>,
        listener: &mut impl Listener,
    ) -> Result<(), Failure> {
        let mut waits = RETRY_WAITS.into_iter();
        loop {
            reservation.iter_mut().for_each(|reservation| reservation.write_off());
            *assembly = Assembly::default();
            let failure = match self.stream(&request, assembly, reservation.as_deref_mut(), listener).await {
                Ok(()) => return Ok(()),
                Err(Failure::Interrupted | Failure::TimedOut) if assembly.has_finish_reason() => return Ok(()),
                Err(failure) if !assembly.text().is_empty() => return Err(failure),
                Err(failure) => failure,
            };
            if failure == Failure::StaleReasoning && strip_reasoning(&mut request) {
                continue;
            }
            match waits.next().and_then(|usual| failure.retry_after(usual)) {
                Some(wait) if wait <= MAX_RETRY_WAIT => self.platform.clock.sleep(wait).await,
                _ => return Err(failure),
            }
        }
    }

    async fn stream(
        &self,
        request: &Value,
        assembly: &mut Assembly,
        mut reservation: Option<&mut Reservation>,
        listener: &mut impl Listener,
    ) -> Result<(), Failure> {
        let client = self.transport.openai()?;
        let chat = client.chat();
        let mut chunks = self.patiently(chat.create_stream_byot::<_, Value>(request.clone())).await??;
        while let Some(chunk) = self.patiently(chunks.next()).await? {
            let heard = assembly.text().len();
            let added = assembly.add(&chunk?);
            reservation.iter_mut().for_each(|reservation| reservation.hear(assembly.bytes()));
            if assembly.text().len() > heard {
                listener.hear(assembly.text()).await;
            }
            added?;
        }
        Ok(())
    }

    async fn patiently<T>(&self, work: impl Future<Output = T>) -> Result<T, Failure> {
        self.platform.clock.timeout(SILENCE_LIMIT, work).await.ok_or(Failure::TimedOut)
    }
}

/// Answers whether there was any.
fn strip_reasoning(request: &mut Value) -> bool {
    let messages = request.get_mut("messages").and_then(Value::as_array_mut).into_iter().flatten();
    messages.filter_map(|message| message.as_object_mut()?.remove("reasoning_details")).count() > 0
}
