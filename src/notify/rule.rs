use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::delivery::{Setback, enqueue_for};
use super::{Channel, PATH, signature};
use crate::base::{Error, Language, Name, Phrase, Result};
use crate::connections::{Connection, Service};
use crate::net::web_address;
use crate::ops::outbox::{Event, EventKind};
use crate::ops::{Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Reach, Write, lists_named};
use crate::people::{NewToken, email, is_member};
use crate::phrase;

pub(super) const URL: &str = "url";
pub(super) const SECRET: &str = "secret";
const MAX_RECIPIENTS: usize = 20;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Notification {
    pub name: String,
    pub events: BTreeSet<EventKind>,
    pub email: BTreeSet<String>,
    /// The mail server. Without one it is the server's own, which writes only to members.
    pub connection: Option<String>,
    pub channel: Option<String>,
    /// Only its origin, since the rest of such an address is often a credential.
    pub webhook: Option<String>,
    pub language: Language,
}

impl Named for Notification {
    const KIND: &str = "notification";

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        let text = |text: &Option<String>| text.as_deref().map(Phrase::verbatim);
        vec![
            (phrase!(field_events), Some(Phrase::list(self.events.iter().map(|kind| kind.label())))),
            (
                phrase!(field_email),
                (!self.email.is_empty()).then(|| Phrase::list(self.email.iter().map(|one| Phrase::verbatim(one)))),
            ),
            (phrase!(connection), text(&self.connection)),
            (phrase!(field_channel), text(&self.channel)),
            (phrase!(field_webhook), text(&self.webhook)),
            (phrase!(field_language), Some(Phrase::verbatim(self.language.name()))),
        ]
    }
}

lists_named! {
    /// Lists the notification rules.
    ListNotifications, Notification, "notification.list", NotificationsManage
}

/// Adds a rule that sends events by mail, to a channel, or to a webhook.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddNotification {
    pub name: String,
    #[serde(default)]
    pub events: BTreeSet<EventKind>,
    #[serde(default)]
    pub email: Vec<String>,
    /// For mail. By default the only SMTP connection, or without any the server's own mail.
    pub connection: Option<String>,
    /// A bound channel, such as `#ops`.
    pub channel: Option<String>,
    /// An address that gets each event as signed JSON.
    pub webhook: Option<String>,
    /// By default, yours.
    pub language: Option<Language>,
}

#[derive(Serialize, JsonSchema)]
pub struct Added {
    /// With which a webhook's requests are signed. Shown this once.
    pub secret: Option<NewToken>,
}

impl AddNotification {
    async fn rule(&self, cx: &mut Context) -> Result<Notification> {
        let email: BTreeSet<String> = self.email.iter().map(|typed| email::parse(typed)).collect::<Result<_>>()?;
        let webhook = self
            .webhook
            .as_deref()
            .map(|url| web_address(url).ok_or_else(|| Error::invalid("webhook", phrase!(error_web_address))));
        let webhook = webhook.transpose()?.map(|url| url.origin().ascii_serialization());
        let channel = self.channel.as_deref().map(Channel::tidy_name);
        if let Some(name) = &channel {
            Channel::find(cx, name).await?.ok_or_else(|| {
                Error::invalid("channel", phrase!(error_channel_unbound, name = format!("{name:.100}")))
            })?;
        }
        if self.events.is_empty()
            || (email.is_empty() && channel.is_none() && webhook.is_none())
            || email.len() > MAX_RECIPIENTS
        {
            return Err(Error::invalid("", phrase!(error_notification, limit = MAX_RECIPIENTS)));
        }
        let connection = match email.is_empty() {
            true => None,
            false => {
                Connection::choose(cx, self.connection.as_deref(), |service| matches!(service, Service::Smtp(_)))
                    .await?
            }
        };
        for address in email.iter().filter(|_| connection.is_none()) {
            if cx.platform.config.mail.is_none() || !is_member(cx, address).await? {
                return Err(Error::invalid("email", phrase!(error_needs_mail_server, address = address)));
            }
        }
        Ok(Notification {
            name: Name::parse("name", &self.name)?.as_str().to_owned(),
            events: self.events.clone(),
            email,
            connection: connection.map(|connection| connection.name),
            channel,
            webhook,
            language: self.language.unwrap_or(cx.actor.language),
        })
    }
}

impl Operation for AddNotification {
    const NAME: &str = "notification.add";
    const ACCESS: Access = Access::Permission(Permission::NotificationsManage);
    const REACH: Reach<Self> = Reach::request();

    type Output = Added;
}

impl Write for AddNotification {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let rule = self.rule(cx).await?;
        rule.added(cx, phrase!(change_notification_add, name = &rule.name)).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Added>> {
        let rule = self.rule(cx).await?;
        rule.put(cx).await?;
        let Some(url) = self.webhook else { return Ok(Outcome::done(Added { secret: None })) };
        let secret = signature::new_secret()?;
        rule.put_secret(cx, URL, &url.into()).await?;
        rule.put_secret(cx, SECRET, &secret).await?;
        Ok(Outcome::done(Added { secret: Some(secret.into()) }))
    }
}

/// Removes a notification rule. What it has not delivered yet is dropped.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveNotification {
    pub name: String,
}

impl Operation for RemoveNotification {
    const NAME: &str = "notification.remove";
    const ACCESS: Access = AddNotification::ACCESS;

    type Output = Nothing;
}

impl Write for RemoveNotification {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let rule = Notification::named(cx, &self.name).await?;
        Ok(rule.removed(phrase!(change_notification_remove, name = &rule.name)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let rule = Notification::named(cx, &self.name).await?;
        for setback in Setback::all(cx).await?.into_iter().filter(|setback| setback.rule == rule.name) {
            setback.delete(cx).await?;
        }
        rule.delete(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}

/// Sends a test message by a notification rule. If it cannot be delivered, a finding says why.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestNotification {
    pub name: String,
}

impl Operation for TestNotification {
    const NAME: &str = "notification.test";
    const ACCESS: Access = AddNotification::ACCESS;

    type Output = Nothing;
}

impl Write for TestNotification {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        Notification::named(cx, &self.name).await.map(|_| Delta::private())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let rule = Notification::named(cx, &self.name).await?;
        let event = Event::new(cx, None, phrase!(notice_test, name = &rule.name), PATH.to_owned());
        enqueue_for(cx, &rule, &event).await.map(|()| Outcome::done(Nothing {}))
    }
}
