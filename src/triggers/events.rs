//! Events from outside, signed as Standard Webhooks has it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Arrival, context, unsigned};
use crate::agent::untrusted;
use crate::base::{Error, Phrase, Result};
use crate::notify::signature;
use crate::ops::{
    Access, Context, Delta, JobId, Named, Operation, Outcome, Permission, Platform, Write, lists_named, removes_named,
};
use crate::people::NewToken;
use crate::phrase;
use crate::plugins::tidy_name;
use crate::policy::Origin;

pub const EVENTS_PATH: &str = "/events/{workspace}/{name}";
const SECRET: &str = "secret";

/// Someone who may send events.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct EventSource {
    pub name: String,
    /// The only types that it may send. Without any, all.
    pub events: Vec<String>,
    /// Where it posts them.
    pub url: String,
}

/// A request's body and the headers that sign it.
pub struct Signed<'a> {
    pub id: &'a str,
    pub time: &'a str,
    pub signature: &'a str,
    pub body: &'a [u8],
}

impl Named for EventSource {
    const KIND: &str = "event_source";

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        let events =
            if self.events.is_empty() { phrase!(all_events) } else { Phrase::verbatim(&self.events.join(", ")) };
        vec![(phrase!(field_events), Some(events))]
    }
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
        (signed, source.own_secret(&mut cx, SECRET).await?.ok_or_else(unsigned)?);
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
    let task = format!("An event from {} has started you: {}", source.name, untrusted(&event));
    let arrival = Arrival { id: (&source.name, id), origin: Origin::Event, task, reply_to: None };
    let started = arrival.start(cx, |trigger| trigger.event.as_deref() == Some(kind)).await?;
    started.ok_or_else(|| Error::conflict(phrase!(error_event_replayed)))
}

lists_named! {
    /// Lists who may send events.
    ListEventSources, EventSource, "event.source.list", PluginsWrite
}

removes_named! {
    /// Removes a source of events. Its secret stops working at once.
    RemoveEventSource { name }, EventSource, "event.source.remove", PluginsWrite, |name| phrase!(change_event_source_remove, name = name)
}

/// Lets an outside system send events, which start the agents that wait for them.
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
        source.put_secret(cx, SECRET, &secret).await?;
        source.put(cx).await.map(|()| Outcome::done(Admitted { url: source.url, secret: secret.into() }))
    }
}
