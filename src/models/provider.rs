//! A workspace's own OpenAI-compatible servers, such as Ollama, llama.cpp or vLLM.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::transport::Transport;
use super::{Alias, Failure};
use crate::base::{Dollars, Error, ErrorKind, Phrase, Price, Result, Secret, Timestamp};
use crate::net::web_address;
use crate::ops::{
    Access, Context, Delta, Named, Operation, Outcome, Permission, Prepare, Write, lists_named, removes_named,
};
use crate::phrase;

pub(super) const KEY: &str = "key";
const CHECK_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Provider {
    pub name: String,
    pub url: String,
    /// As it listed them when it was added.
    pub models: Vec<String>,
    #[serde(flatten)]
    pub price: Price,
    pub added_at: Timestamp,
}

impl Named for Provider {
    const KIND: &str = "provider";
    const MAX_PER_WORKSPACE: usize = 20;

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        let Price { input_usd, output_usd } = self.price;
        let facts = [
            (phrase!(field_address), self.url.clone()),
            (phrase!(field_input_price), input_usd.to_string()),
            (phrase!(field_output_price), output_usd.to_string()),
        ];
        facts.map(|(field, value)| (field, Some(Phrase::verbatim(&value)))).into()
    }
}

lists_named! {
    /// Lists the workspace's own model providers.
    ListProviders, Provider, "model.provider.list", SettingsRead
}

removes_named! {
    /// Removes a provider and its key. Aliases that name it then fail, and never fall to another provider.
    RemoveProvider { name }, Provider, "model.provider.remove", ModelsManage, |name| phrase!(change_provider_remove, name = name)
}

/// Adds an OpenAI-compatible server, after asking it for its models. An alias names one as `NAME/MODEL`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddProvider {
    pub name: String,
    /// Such as `http://localhost:11434/v1`.
    pub url: String,
    /// Empty if it asks for none.
    pub key: Secret,
    /// What a million tokens cost, for budgets. By default, nothing.
    pub input_usd: Option<Dollars>,
    pub output_usd: Option<Dollars>,
}

impl Operation for AddProvider {
    const NAME: &str = "model.provider.add";
    const ACCESS: Access = Access::Permission(Permission::ModelsManage);

    type Output = Provider;
}

impl Prepare<AddProvider> for Provider {
    async fn prepare(add: &AddProvider, cx: &mut Context) -> Result<Self> {
        let name = add.name.trim().to_lowercase();
        if !Alias::is_name(&name) {
            return Err(Error::invalid("name", phrase!(error_provider_name)));
        }
        let url = web_address(&add.url)
            .filter(|url| url.query().is_none())
            .ok_or_else(|| Error::invalid("url", phrase!(error_web_address)))?;
        // People paste the server's bare address, or that of one of its methods.
        let path = url.path().trim_end_matches('/').trim_end_matches("/chat/completions");
        let url = format!("{}{}", url.origin().ascii_serialization(), if path.is_empty() { "/v1" } else { path });
        let transport = Transport::guarded(&cx.platform, &url, Some(add.key.expose().trim().into()))
            .await
            .map_err(|error| error.at("url"))?;
        let listed = cx.platform.clock.timeout(CHECK_LIMIT, transport.models()).await;
        let models = listed.unwrap_or(Err(Failure::TimedOut)).map_err(|failure| match failure {
            Failure::WrongKey => Error::invalid("key", phrase!(error_provider_key)),
            _ => Error::new(ErrorKind::Upstream, phrase!(error_provider_models, url = &url)).at("url"),
        })?;
        let price =
            Price { input_usd: add.input_usd.unwrap_or_default(), output_usd: add.output_usd.unwrap_or_default() };
        Ok(Self { name, url, models, price, added_at: cx.now() })
    }
}

impl Write for AddProvider {
    type Prepared = Provider;

    async fn preview(&self, cx: &mut Context, provider: &Provider) -> Result<Delta> {
        provider.added(cx, phrase!(change_provider_add, name = &provider.name)).await
    }

    async fn apply(self, cx: &mut Context, provider: Provider) -> Result<Outcome<Provider>> {
        provider.put_secret(cx, KEY, &self.key).await?;
        provider.put(cx).await.map(|()| Outcome::done(provider))
    }
}
