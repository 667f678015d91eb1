//! The workspace's own OpenRouter key.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::transport::Transport;
use super::{Alias, Failure};
use crate::base::{Error, ErrorKind, Phrase, Result, Secret};
use crate::ops::{
    Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Prepare, Read, Write, secrets,
};
use crate::phrase;

const SECRET_NAME: &str = "assistant/openrouter-key";
const CHECK_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_KEY_BYTES: usize = 512;

pub(super) async fn own(cx: &mut Context) -> Result<Option<Secret>> {
    secrets::get(&cx.platform, &mut cx.conn, &cx.actor.workspace, SECRET_NAME).await
}

fn last_four(key: &Secret) -> String {
    let skipped = key.expose().chars().count().saturating_sub(4);
    key.expose().chars().skip(skipped).collect()
}

fn described(key: &Secret) -> Phrase {
    phrase!(key_ending, last_four = last_four(key))
}

/// Shows which key and model the assistant uses.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowKey {}

#[derive(Serialize, JsonSchema)]
pub struct KeyStatus {
    /// Absent if there is no key at all.
    pub source: Option<KeySource>,
    /// Of the workspace's own key.
    pub last_four: Option<String>,
    pub model: String,
    /// The address of the workspace's own provider, if the assistant uses one.
    pub provider_url: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KeySource {
    Workspace,
    Server,
    /// The assistant uses one of the workspace's own providers.
    Provider,
}

impl KeySource {
    pub async fn of(cx: &mut Context) -> Result<Option<Self>> {
        Ok(ShowKey {}.read(cx).await?.source)
    }
}

impl Operation for ShowKey {
    const NAME: &str = "assistant.key.show";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = KeyStatus;
}

impl Read for ShowKey {
    async fn read(self, cx: &mut Context) -> Result<KeyStatus> {
        let last_four = own(cx).await?.as_ref().map(last_four);
        let alias = Alias::resolve(cx, Alias::DEFAULT).await?;
        let source = match (&alias.provider, &last_four) {
            (Some(_), _) => Some(KeySource::Provider),
            (_, Some(_)) => Some(KeySource::Workspace),
            _ => cx.platform.config.model.key.as_ref().map(|_| KeySource::Server),
        };
        let provider_url = match &alias.provider {
            Some(name) => super::Provider::find(cx, name).await?.map(|provider| provider.url),
            None => None,
        };
        Ok(KeyStatus { source, last_four, model: alias.target(), provider_url })
    }
}

/// Checks an OpenRouter key with the provider, and stores it encrypted for this workspace.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetKey {
    pub key: Secret,
}

/// A key that the provider has accepted.
pub struct CheckedKey(Secret);

impl Operation for SetKey {
    const NAME: &str = "assistant.key.set";
    const ACCESS: Access = Access::Permission(Permission::ModelsManage);

    type Output = Nothing;
}

impl Prepare<SetKey> for CheckedKey {
    async fn prepare(SetKey { key }: &SetKey, cx: &mut Context) -> Result<Self> {
        let key = Secret::from(key.expose().trim());
        let refused = || Error::invalid("key", phrase!(error_key_refused));
        if key.expose().len() > MAX_KEY_BYTES {
            return Err(refused());
        }
        let transport = Transport::new(&cx.platform, key.clone())?;
        match cx.platform.clock.timeout(CHECK_TIMEOUT, transport.check_key()).await {
            Some(Ok(())) => Ok(Self(key)),
            Some(Err(Failure::WrongKey)) => Err(refused()),
            _ => Err(Error::new(ErrorKind::Upstream, phrase!(error_key_unchecked)).at("key")),
        }
    }
}

impl Write for SetKey {
    type Prepared = CheckedKey;

    async fn preview(&self, cx: &mut Context, CheckedKey(key): &CheckedKey) -> Result<Delta> {
        let before = own(cx).await?.as_ref().map(described);
        Ok(Delta::new(phrase!(change_set_key)).change(phrase!(field_key), before, described(key)))
    }

    async fn apply(self, cx: &mut Context, CheckedKey(key): CheckedKey) -> Result<Outcome<Nothing>> {
        secrets::put(cx, SECRET_NAME, &key).await?;
        Ok(Outcome::done(Nothing {}))
    }
}

/// Removes the workspace's key. The assistant then uses the server's, if there is one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveKey {}

impl Operation for RemoveKey {
    const NAME: &str = "assistant.key.remove";
    const ACCESS: Access = Access::Permission(Permission::ModelsManage);

    type Output = Nothing;
}

impl Write for RemoveKey {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let key = own(cx).await?.ok_or_else(|| Error::conflict(phrase!(error_no_key)))?;
        Ok(Delta::new(phrase!(change_remove_key)).change(phrase!(field_key), described(&key), None))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        secrets::delete(&mut cx.conn, &cx.actor.workspace, SECRET_NAME).await?;
        Ok(Outcome::done(Nothing {}))
    }
}
