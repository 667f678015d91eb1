//! Events from apps and from outside, signed as Standard Webhooks has it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Arrival, context, unsigned};
use crate::base::{Error, Result};
use crate::notify::{EventSource, signature};
use crate::ops::{
    Access, Context, Delta, JobId, Named, Nothing, Operation, Outcome, Permission, Platform, Write, lists_named,
};
use crate::people::NewToken;
use crate::plugins::tidy_name;
use crate::policy::Origin;
use crate::{apps, phrase};

pub const EVENTS_PATH: &str = "/events/{workspace}/{name}";
/// A request's body and the headers that sign it.
pub struct Signed<'a> {
    pub id: &'a str,
    pub time: &'a str,
    pub signature: &'a str,
    pub body: &'a [u8],
}

/// Answers the jobs that it started.
pub async fn receive_event(
    platform: &Platform,
    workspace: &str,
    source: &str,
    signed: Signed<'_>,
) -> Result<Vec<JobId>> {
    let mut cx = context(platform, workspace).await?;
    let source = EventSource::find(&mut cx, source).await?.ok_or_else(unsigned)?;
    let (Signed { id, time, signature, body }, secret) =
        (signed, source.own_secret(&mut cx, EventSource::SECRET).await?.ok_or_else(unsigned)?);
    if id.is_empty() || !signature::verify(&secret, id, time, body, signature, cx.now()) {
        return Err(unsigned());
    }
    let event: Value = serde_json::from_slice(body)
        .map_err(|error| Error::invalid("", phrase!(error_json, cause = error.to_string())))?;
    let kind = event
        .get("type")
        .and_then(Value::as_str)
        .filter(|kind| source.events.is_empty() || source.events.iter().any(|one| one == kind));
    let kind = kind.ok_or_else(|| Error::invalid("type", phrase!(error_event_type)))?;
    let lead = format!("An event from {} has started you", source.name);
    let arrival =
        Arrival { id: (&source.name, id), origin: Origin::Event, lead, content: event.clone(), reply_to: None };
    let started = arrival.start(cx, |trigger| trigger.event.as_deref() == Some(kind)).await?;
    started.ok_or_else(|| Error::conflict(phrase!(error_event_replayed)))
}

lists_named! {
    /// Lists who may send events.
    ListEventSources, EventSource, "event.source.list", PluginsWrite
}

/// Removes a source of events that no app has. Its secret stops working at once.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveEventSource {
    pub name: String,
}

impl Operation for RemoveEventSource {
    const NAME: &str = "event.source.remove";
    const ACCESS: Access = AddEventSource::ACCESS;

    type Output = Nothing;
}

impl Write for RemoveEventSource {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let source = EventSource::named(cx, &self.name).await?;
        apps::require_none_with(cx, |settings| settings.event_source.as_ref() == Some(&source.name)).await?;
        Ok(source.removed(phrase!(change_event_source_remove, name = &source.name)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        EventSource::named(cx, &self.name).await?.delete(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}

/// Lets an app or an outside system send events, which start the agents that wait for them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddEventSource {
    pub name: String,
    /// The only types that it may send. By default, all.
    #[serde(default)]
    pub events: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Admitted {
    pub url: String,
    /// With which it signs. Shown this once.
    pub secret: NewToken,
}

impl AddEventSource {
    fn source(&self, cx: &Context) -> Result<EventSource> {
        let name = Some(tidy_name(&self.name)).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| Error::invalid("name", phrase!(error_provider_name)))?;
        let url = cx
            .platform
            .config
            .console_url(&EVENTS_PATH.replace("{workspace}", cx.actor.workspace.as_str()).replace("{name}", &name));
        Ok(EventSource { name, events: self.events.iter().map(|kind| kind.trim().to_owned()).collect(), url })
    }
}

impl Operation for AddEventSource {
    const NAME: &str = "event.source.add";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = Admitted;
}

impl Write for AddEventSource {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let source = self.source(cx)?;
        source.added(cx, phrase!(change_event_source_add, name = &source.name)).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Admitted>> {
        let (source, secret) = (self.source(cx)?, signature::new_secret()?);
        source.put_secret(cx, EventSource::SECRET, &secret).await?;
        source.put(cx).await.map(|()| Outcome::done(Admitted { url: source.url, secret: secret.into() }))
    }
}
