//! From an event to each of its targets. Each target has a lane of its own, so one that is down holds up no other.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Channel, Notification, rule, signature};
use crate::base::{Error, ErrorKind, Phrase, Result, Timestamp};
use crate::connections::{Connection, Service};
use crate::mail::Mailer;
use crate::ops::outbox::Event;
use crate::ops::{Context, Named, Platform, WorkspaceId};
use crate::people::{is_member, unattended};
use crate::queue::{self, Lease, Task};
use crate::{phrase, vault};

const GIVE_UP_AFTER: Duration = Duration::from_secs(3 * 24 * 3600);
const WEBHOOK_LIMIT: Duration = Duration::from_secs(20);
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(3600);

#[derive(Serialize, Deserialize)]
pub struct Deliver {
    workspace: WorkspaceId,
    lane: String,
    at: Timestamp,
    message: Message,
}

#[derive(Serialize, Deserialize)]
enum Message {
    Notice {
        rule: String,
        target: Target,
        event: Event,
    },
    /// An agent's answer to a mention, encrypted.
    Reply {
        channel: String,
        thread: String,
        text: Vec<u8>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
enum Target {
    Email(String),
    Channel(String),
    Webhook(String),
}

/// Why the last delivery to a rule's target failed. The next that succeeds removes it.
#[derive(Serialize, Deserialize)]
pub struct Setback {
    name: String,
    pub rule: String,
    pub target: String,
    pub cause: Phrase,
}

impl Named for Setback {
    const KIND: &str = "setback";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Task for Event {
    const KIND: &str = "event.route";

    type State = Platform;

    fn lane(&self) -> &str {
        self.id.as_str()
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let Some(mut cx) = context(&platform, &self.workspace).await? else { return Ok(()) };
        let rules: Vec<_> = Notification::all(&mut cx)
            .await?
            .into_iter()
            .filter(|rule| self.kind.is_some_and(|kind| rule.events.contains(&kind)))
            .collect();
        if rules.is_empty() {
            return Ok(());
        }
        cx.conn = lease.write(self.workspace.as_str()).await?;
        for rule in rules {
            enqueue_for(&mut cx, &rule, &self).await?;
        }
        cx.conn.commit().await
    }
}

/// In a transaction of the workspace.
pub(super) async fn enqueue_for(cx: &mut Context, rule: &Notification, event: &Event) -> Result<()> {
    let others = [rule.channel.clone().map(Target::Channel), rule.webhook.clone().map(Target::Webhook)];
    for target in rule.email.iter().cloned().map(Target::Email).chain(others.into_iter().flatten()) {
        let lane = format!("{}/{}", rule.name, target.name());
        Deliver::enqueue(cx, &lane, Message::Notice { rule: rule.name.clone(), target, event: event.clone() }).await?;
    }
    Ok(())
}

impl Target {
    fn name(&self) -> &str {
        let (Self::Email(name) | Self::Channel(name) | Self::Webhook(name)) = self;
        name
    }
}

impl Deliver {
    /// Posts in a thread of a bound channel. In a transaction of the workspace.
    pub async fn reply(cx: &mut Context, channel: &str, thread: &str, text: &str) -> Result<()> {
        let text = cx.platform.vault.seal_bytes(thread, text.as_bytes())?;
        Self::enqueue(cx, channel, Message::Reply { channel: channel.to_owned(), thread: thread.to_owned(), text })
            .await
    }

    async fn enqueue(cx: &mut Context, lane: &str, message: Message) -> Result<()> {
        let (workspace, at) = (cx.actor.workspace.clone(), cx.now());
        let lane = format!("{workspace}/{:.32}", vault::digest(lane));
        queue::enqueue(&mut cx.conn, at, &Self { workspace, lane, at, message }).await
    }

    async fn send(&self, cx: &mut Context) -> Result<()> {
        let (rule, target, event) = match &self.message {
            Message::Notice { rule, target, event } => (Notification::find(cx, rule).await?, target, event),
            Message::Reply { channel, thread, text } => {
                let text = cx.platform.vault.open_bytes(thread, text).unwrap_or_default();
                return Channel::named(cx, channel).await?.post(cx, Some(thread), &String::from_utf8(text)?).await;
            }
        };
        let Some(rule) = rule else { return Ok(()) };
        let url = cx.platform.config.console_url(&format!("{}?workspace={}", event.path, event.workspace));
        let text = event.text.say(rule.language);
        match target {
            Target::Channel(name) => Channel::named(cx, name).await?.post(cx, None, &format!("{text}\n{url}")).await,
            Target::Email(to) => {
                mailer(cx, &rule, to).await?.send(to, &format!("{text:.150}"), &format!("{text}\n\n{url}\n")).await
            }
            Target::Webhook(origin) => {
                let data = json!({ "workspace": event.workspace, "text": text, "url": url });
                let kind = event.kind.map_or("test".to_owned(), |kind| kind.to_string());
                let body = json!({ "type": kind, "timestamp": event.at, "data": data }).to_string();
                post(cx, &rule, origin, event.id.as_str(), body).await
            }
        }
    }

    async fn note(&self, cx: &mut Context, cause: Option<&Phrase>) -> Result<()> {
        let Message::Notice { rule, target, .. } = &self.message else { return Ok(()) };
        match (Setback::find(cx, &self.lane).await?, cause) {
            (Some(over), None) => over.delete(cx).await,
            (_, Some(cause)) => {
                Setback {
                    name: self.lane.clone(),
                    rule: rule.clone(),
                    target: target.name().to_owned(),
                    cause: cause.clone(),
                }
                .put(cx)
                .await
            }
            (None, None) => Ok(()),
        }
    }
}

impl Task for Deliver {
    const KIND: &str = "notification.deliver";

    type State = Platform;

    fn lane(&self) -> &str {
        &self.lane
    }

    async fn run(self, platform: Platform, _: Lease) -> Result<()> {
        let Some(mut cx) = context(&platform, &self.workspace).await? else { return Ok(()) };
        while cx.now().since(self.at) < GIVE_UP_AFTER {
            match self.send(&mut cx).await {
                Err(Error { kind: ErrorKind::Throttled(wait), .. }) => {
                    platform.clock.sleep(wait.clamp(Duration::from_secs(1), LONGEST_ASKED_WAIT)).await
                }
                sent => {
                    self.note(&mut cx, sent.as_ref().err().map(|error| &error.phrase)).await?;
                    return sent.or_else(|error| {
                        if matches!(error.kind, ErrorKind::Upstream | ErrorKind::Internal) {
                            Err(error)
                        } else {
                            Ok(())
                        }
                    });
                }
            }
        }
        Ok(())
    }
}

/// `None` once the workspace is gone.
async fn context(platform: &Platform, workspace: &WorkspaceId) -> Result<Option<Context>> {
    match unattended(platform, workspace).await {
        Err(error) if error.kind == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

async fn mailer(cx: &mut Context, rule: &Notification, to: &str) -> Result<Mailer> {
    let unable = || Error::conflict(phrase!(error_needs_mail_server, address = to));
    let Some(name) = &rule.connection else {
        let is_member = is_member(cx, to).await?;
        return Mailer::of_server(cx.platform.config.mail.as_ref().filter(|_| is_member).ok_or_else(unable)?)
            .map_err(Error::internal);
    };
    let connection = Connection::named(cx, name).await?;
    let Service::Smtp(smtp) = &connection.service else { return Err(unable()) };
    let password = connection.own_secret(cx, Connection::PASSWORD).await?;
    smtp.mailer(&cx.platform, password).await
}

/// Any answer but a success is tried again, as Standard Webhooks has it.
async fn post(cx: &mut Context, rule: &Notification, origin: &str, id: &str, body: String) -> Result<()> {
    let stored = rule.own_secret(cx, rule::URL).await?.zip(rule.own_secret(cx, rule::SECRET).await?);
    let Some((url, secret)) = stored else { return Ok(()) };
    let (url, time): (url::Url, _) = (url.expose().parse()?, (cx.now().0 / 1000).to_string());
    let signature = signature::sign(&secret, id, &time, body.as_bytes())?;
    let headers = [
        ("content-type", "application/json"),
        ("webhook-id", id),
        ("webhook-timestamp", &time),
        ("webhook-signature", &signature),
    ];
    let request = cx.platform.guard().client(&url).await?.post(url).timeout(WEBHOOK_LIMIT).body(body);
    let cause =
        match headers.into_iter().fold(request, |request, (name, value)| request.header(name, value)).send().await {
            Ok(response) if response.status().is_success() => return Ok(()),
            Ok(response) => response.status().to_string(),
            Err(error) => error.without_url().to_string(),
        };
    Err(Error::new(ErrorKind::Upstream, phrase!(error_unreachable, host = origin, cause = cause)))
}
