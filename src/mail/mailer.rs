use std::time::Duration;

use anyhow::Context;
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::transport::smtp::{AsyncSmtpTransportBuilder, Error as SmtpError};
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

use crate::base::{Error, ErrorKind, MailConfig, Result};
use crate::phrase;

const TIMEOUT: Duration = Duration::from_secs(30);

/// A mail server, and who the mails are from.
pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Mailer {
    pub fn new(transport: AsyncSmtpTransportBuilder, from: Mailbox) -> Self {
        Self { transport: transport.timeout(Some(TIMEOUT)).build(), from }
    }

    pub fn of_server(config: &MailConfig) -> anyhow::Result<Self> {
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
        Ok(Self::new(transport, config.from.parse().context("COUNTERSIGN_MAIL_FROM is not an email address")?))
    }

    /// An error of the kind `Upstream` may pass; any other is for good.
    pub async fn send(&self, to: &str, subject: &str, body: &str) -> Result<()> {
        let subject = subject.replace(char::is_control, " ");
        let message = Message::builder().from(self.from.clone()).to(to.parse()?).subject(subject).message_id(None);
        self.transport
            .send(message.header(ContentType::TEXT_PLAIN).body(body.to_owned())?)
            .await
            .map(drop)
            .map_err(failure)
    }

    pub async fn test(&self) -> Result<()> {
        self.transport.test_connection().await.map(drop).map_err(failure)
    }
}

fn failure(error: SmtpError) -> Error {
    let kind = if error.is_permanent() { ErrorKind::Conflict } else { ErrorKind::Upstream };
    Error::new(kind, phrase!(error_mail_server, cause = format!("{:.300}", error.to_string())))
}
