//! Slack's Events API.

use serde_json::{Value, json};

use super::{Arrival, Signed, context, unsigned};
use crate::base::Result;
use crate::connections::{Connection, Slack};
use crate::notify::{Channel, signature};
use crate::ops::{Named, Platform};
use crate::policy::Origin;
use crate::runs::ReplyTo;

pub const SLACK_PATH: &str = "/slack/{workspace}/{name}";

/// Answers the body of the reply. Whatever is signed and of no use to us is acknowledged, or Slack would send it again.
pub async fn receive_from_slack(
    platform: &Platform,
    workspace: &str,
    connection: &str,
    signed: Signed<'_>,
) -> Result<Value> {
    let mut cx = context(platform, workspace).await?;
    let connection = Connection::find(&mut cx, connection).await?.ok_or_else(unsigned)?;
    let secret = connection.own_secret(&mut cx, Slack::SIGNING_SECRET).await?.ok_or_else(unsigned)?;
    if !signature::verify_slack(&secret, signed.time, signed.body, signed.signature, cx.now()) {
        return Err(unsigned());
    }
    let body: Value = serde_json::from_slice(signed.body).unwrap_or_default();
    let text = |pointer: &str| body.pointer(pointer).and_then(Value::as_str);
    if text("/type") == Some("url_verification") {
        return Ok(json!({ "challenge": text("/challenge") }));
    }
    let is_there = |channel: &Channel| {
        channel.connection == connection.name && Some(channel.id.as_str()) == text("/event/channel")
    };
    // Two bots could otherwise keep each other going.
    let is_mention = text("/event/type") == Some("app_mention") && text("/event/bot_id").is_none();
    let channel = Channel::all(&mut cx).await?.into_iter().find(is_there).filter(|_| is_mention);
    if let (Some(channel), Some(id), Some(thread)) =
        (channel, text("/event_id"), text("/event/thread_ts").or(text("/event/ts")))
    {
        let said =
            text("/event/text").unwrap_or_default().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        let lead = format!("Someone mentioned you in {}, where your answer will be posted as plain text", channel.name);
        let reply_to = Some(ReplyTo { channel: channel.name.clone(), thread: thread.to_owned() });
        let arrival =
            Arrival { id: (&connection.name, id), origin: Origin::Mention, lead, content: said.into(), reply_to };
        arrival
            .start(cx, |trigger| {
                trigger.channel.as_deref().is_some_and(|name| Channel::tidy_name(name) == channel.name)
            })
            .await?;
    }
    Ok(json!({}))
}
