//! Slack's Web API, or that of a chat which follows it.

use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::RETRY_AFTER;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Connection, Service, adds_connection, passing};
use crate::base::{Error, ErrorKind, Result, Secret};
use crate::net::{read_json, web_address};
use crate::ops::{Named, Platform};
use crate::phrase;

const SLACK: &str = "https://slack.com/api";
const TIME_LIMIT: Duration = Duration::from_secs(20);
const MAX_PAGES: usize = 20;
/// Slack's advice for one message.
const MAX_CHARACTERS: usize = 4000;
const PASSING: [&str; 6] =
    ["ratelimited", "rate_limited", "internal_error", "fatal_error", "service_unavailable", "request_timeout"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Slack {
    /// Of its API.
    pub url: String,
}

impl Slack {
    /// The secret with which it signs the events that it sends us.
    pub const SIGNING_SECRET: &str = "signing";

    /// As plain text, in which nothing can ping anyone or be fetched for a preview.
    pub async fn post(
        &self,
        platform: &Platform,
        token: Option<&Secret>,
        channel: &str,
        thread: Option<&str>,
        text: &str,
    ) -> Result<()> {
        let text = format!("{text:.MAX_CHARACTERS$}").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let plain = [("mrkdwn", "false"), ("parse", "none"), ("unfurl_links", "false"), ("unfurl_media", "false")];
        let fields = [("channel", channel), ("text", &text)]
            .into_iter()
            .chain(plain)
            .chain(thread.map(|thread| ("thread_ts", thread)));
        self.call(platform, token, "chat.postMessage", &fields.collect::<Vec<_>>()).await.map(drop)
    }

    /// The id of the channel with this name, which the app must have been invited to.
    pub async fn channel(&self, platform: &Platform, token: Option<&Secret>, name: &str) -> Result<String> {
        let mut cursor = String::new();
        for _ in 0..MAX_PAGES {
            let fields = [
                ("types", "public_channel,private_channel"),
                ("exclude_archived", "true"),
                ("limit", "200"),
                ("cursor", &cursor),
            ];
            let page = self.call(platform, token, "users.conversations", &fields).await?;
            let mut channels = page.get("channels").and_then(Value::as_array).into_iter().flatten();
            if let Some(id) = channels
                .find(|one| one.get("name").is_some_and(|own| own == name))
                .and_then(|one| one.get("id")?.as_str())
            {
                return Ok(id.to_owned());
            }
            cursor =
                page.pointer("/response_metadata/next_cursor").and_then(Value::as_str).unwrap_or_default().to_owned();
            if cursor.is_empty() {
                break;
            }
        }
        Err(Error::invalid("channel", phrase!(error_not_in_channel, name = name)))
    }

    pub(super) async fn call(
        &self,
        platform: &Platform,
        token: Option<&Secret>,
        method: &str,
        fields: &[(&str, &str)],
    ) -> Result<Value> {
        let url: url::Url = format!("{}/{method}", self.url).parse()?;
        let host = url.host_str().unwrap_or_default();
        let request =
            platform.guard().client(&url).await?.post(url.clone()).bearer_auth(token.map_or("", Secret::expose));
        let response = request
            .form(fields)
            .timeout(TIME_LIMIT)
            .send()
            .await
            .map_err(|error| passing(host, error.without_url()))?;
        let status = response.status();
        if status == StatusCode::TOO_MANY_REQUESTS {
            let seconds =
                response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok()).unwrap_or(1);
            return Err(Error::new(ErrorKind::Throttled(Duration::from_secs(seconds)), passing(host, status).phrase));
        }
        let answer = read_json(response).await;
        match (answer.get("ok").and_then(Value::as_bool), answer.get("error").and_then(Value::as_str)) {
            (Some(true), _) => Ok(answer),
            (_, Some(code)) if !PASSING.contains(&code) && !status.is_server_error() => {
                Err(Error::conflict(phrase!(error_chat_refused, code = format!("{code:.60}"))))
            }
            (_, code) => Err(passing(host, code.map_or(status.to_string(), str::to_owned))),
        }
    }
}

/// Adds Slack, or a chat with the same API. Its app needs the scopes `chat:write`, `channels:read` and `groups:read`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddSlack {
    pub name: String,
    /// The app's bot token.
    pub token: Secret,
    /// Empty unless mentions are to start agents.
    pub signing_secret: Secret,
    /// The address of its API, if it is not Slack itself.
    pub url: Option<String>,
}

impl AddSlack {
    fn connection(&self) -> Result<Connection> {
        let url = web_address(self.url.as_deref().unwrap_or(SLACK))
            .ok_or_else(|| Error::invalid("url", phrase!(error_web_address)))?;
        require_token("token", &self.token)?;
        let slack = Slack { url: url.as_str().trim_end_matches('/').to_owned() };
        Connection::new(&self.name, Service::Slack(slack))
    }
}

pub(super) fn require_token(field: &str, token: &Secret) -> Result<()> {
    let token = token.expose().trim();
    let is_fit = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    is_fit.then_some(()).ok_or_else(|| Error::invalid(field, phrase!(error_bot_token)))
}

adds_connection!(AddSlack, "connection.slack.add", Connection::PASSWORD => token, Slack::SIGNING_SECRET => signing_secret);
