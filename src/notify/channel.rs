use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Name, Phrase, Result};
use crate::connections::{Connection, Service};
use crate::ops::{
    Access, Context, Delta, Named, Operation, Outcome, Permission, Prepare, Reach, Write, lists_named, removes_named,
};
use crate::phrase;

/// Ties a name to a channel of a chat connection.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Channel {
    /// Such as `#ops`.
    pub name: String,
    pub connection: String,
    /// The chat's own id for it, which outlasts a renaming there.
    pub id: String,
}

impl Named for Channel {
    const KIND: &str = "channel";

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![
            (phrase!(connection), Some(Phrase::verbatim(&self.connection))),
            (phrase!(field_channel), Some(Phrase::verbatim(&self.id))),
        ]
    }
}

impl Channel {
    /// With its `#`, however it was typed.
    pub fn tidy_name(typed: &str) -> String {
        format!("#{}", Name::key(typed.trim().trim_start_matches('#')))
    }

    pub(super) async fn post(&self, cx: &mut Context, thread: Option<&str>, text: &str) -> Result<()> {
        let connection = Connection::named(cx, &self.connection).await?;
        let Service::Slack(slack) = &connection.service else {
            return Err(Error::conflict(phrase!(error_connection_kind, name = &connection.name)));
        };
        let token = connection.own_secret(cx, Connection::PASSWORD).await?;
        slack.post(&cx.platform, token.as_ref(), &self.id, thread, text).await
    }
}

lists_named! {
    /// Lists the bound channels.
    ListChannels, Channel, "channel.list", SettingsRead
}

removes_named! {
    /// Unbinds a channel, by its name with the `#`.
    UnbindChannel { channel }, Channel, "channel.unbind", NotificationsManage, |name| phrase!(change_channel_unbind, name = name)
}

/// Binds a chat channel, so that notifications can go there and a mention there can start an agent.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BindChannel {
    /// Such as `#ops`. The chat's app must have been invited to it.
    pub channel: String,
    /// By default, the only chat connection.
    pub connection: Option<String>,
    /// The chat's own id for it. By default, the chat is asked.
    pub id: Option<String>,
}

impl Operation for BindChannel {
    const NAME: &str = "channel.bind";
    const ACCESS: Access = Access::Permission(Permission::NotificationsManage);
    const REACH: Reach<Self> = Reach::request();

    type Output = Channel;
}

impl Prepare<BindChannel> for Channel {
    async fn prepare(bind: &BindChannel, cx: &mut Context) -> Result<Self> {
        let name = Self::tidy_name(Name::parse("channel", &bind.channel)?.as_str());
        let chosen =
            Connection::choose(cx, bind.connection.as_deref(), |service| matches!(service, Service::Slack(_))).await?;
        let Some(connection @ Connection { service: Service::Slack(slack), .. }) = &chosen else {
            return Err(Error::conflict(phrase!(error_no_chat)));
        };
        let token = connection.own_secret(cx, Connection::PASSWORD).await?;
        let id = match &bind.id {
            Some(id) => Name::parse("id", id)?.as_str().to_owned(),
            None => slack.channel(&cx.platform, token.as_ref(), name.trim_start_matches('#')).await?,
        };
        Ok(Self { name, connection: connection.name.clone(), id })
    }
}

impl Write for BindChannel {
    type Prepared = Channel;

    fn pin(&mut self, channel: &Channel) {
        (self.connection, self.id) = (Some(channel.connection.clone()), Some(channel.id.clone()));
    }

    async fn preview(&self, cx: &mut Context, channel: &Channel) -> Result<Delta> {
        channel.stored(cx, phrase!(change_channel_bind, name = &channel.name)).await
    }

    async fn apply(self, cx: &mut Context, channel: Channel) -> Result<Outcome<Channel>> {
        channel.put(cx).await.map(|()| Outcome::done(channel))
    }
}
