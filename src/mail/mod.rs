//! Mail from the server itself, by SMTP and from the durable queue.

use std::time::Duration;

use anyhow::Context;
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use serde::{Deserialize, Serialize};

use crate::base::{Error, Language, MailConfig, Phrase, Result, Secret, Timestamp};
use crate::db::Conn;
use crate::ops::Platform;
use crate::queue::{self, Lease, Task};

const TIMEOUT: Duration = Duration::from_secs(30);
const GIVE_UP_AFTER: Duration = Duration::from_secs(24 * 3600);

/// A mail that carries a one-time link.
pub struct Letter<'a> {
    pub to: &'a str,
    pub language: Language,
    pub subject: Phrase,
    pub text: Phrase,
    pub link: &'a Secret,
}

#[derive(Serialize, Deserialize)]
pub struct SendMail {
    to: String,
    subject: String,
    /// Encrypted, since the link in it is a credential.
    body: Vec<u8>,
    give_up_at: Timestamp,
}

impl Letter<'_> {
    /// Answers whether mail is set up; without it, nothing is sent.
    pub async fn post(self, platform: &Platform, conn: &mut Conn) -> Result<bool> {
        if platform.config.mail.is_none() {
            return Ok(false);
        }
        let (now, body) =
            (platform.clock.now(), format!("{}\n\n{}\n", self.text.say(self.language), self.link.expose()));
        let body = platform.vault.seal(self.to, &body.into())?;
        let task = SendMail {
            to: self.to.to_owned(),
            subject: self.subject.say(self.language),
            body,
            give_up_at: now + GIVE_UP_AFTER,
        };
        conn.include(task.lane()).await?;
        queue::enqueue(conn, now, &task).await?;
        Ok(true)
    }
}

impl Task for SendMail {
    const KIND: &str = "mail.send";

    type State = Platform;

    fn lane(&self) -> &str {
        &self.to
    }

    async fn run(self, platform: Platform, _: Lease) -> Result<()> {
        let Some(config) = platform.config.mail.as_ref().filter(|_| platform.clock.now() < self.give_up_at) else {
            return Ok(());
        };
        let (transport, from) = connect(config).map_err(Error::internal)?;
        let body = platform.vault.open(&self.to, &self.body).ok_or_else(|| Error::internal("cannot decrypt a mail"))?;
        let message = Message::builder().from(from).to(self.to.parse()?).subject(self.subject).message_id(None);
        match transport.send(message.header(ContentType::TEXT_PLAIN).body(body.expose().to_owned())?).await {
            Err(error) if error.is_permanent() => tracing::warn!("the mail server refused a mail for good: {error}"),
            sent => drop(sent?),
        }
        Ok(())
    }
}

/// Finds a mistake in the settings at start, and not when someone waits for a mail.
pub fn check(config: &MailConfig) -> anyhow::Result<()> {
    connect(config).map(drop)
}

fn connect(config: &MailConfig) -> anyhow::Result<(AsyncSmtpTransport<Tokio1Executor>, Mailbox)> {
    let url = url::Url::parse(config.smtp_url.expose())
        .context("COUNTERSIGN_SMTP_URL is not like smtps://user:password@host")?;
    let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    // Passwords and links must not cross a network in the clear unless the admin says so, with `tls=none`.
    let url = match (url.scheme(), url.query()) {
        ("smtp", None) if !is_local => format!("{url}?tls=required"),
        _ => url.as_str().replace("?tls=none", ""),
    };
    let transport =
        AsyncSmtpTransport::<Tokio1Executor>::from_url(&url).context("COUNTERSIGN_SMTP_URL cannot be used")?;
    Ok((
        transport.timeout(Some(TIMEOUT)).build(),
        config.from.parse().context("COUNTERSIGN_MAIL_FROM is not an email address")?,
    ))
}
