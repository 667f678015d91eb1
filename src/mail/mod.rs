//! Mail from the server itself, by SMTP and from the durable queue.

mod mailer;

use std::time::Duration;

pub use mailer::Mailer;
use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Language, Phrase, Result, Secret, Timestamp};
use crate::db::Conn;
use crate::ops::Platform;
use crate::queue::{self, Lease, Task};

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
        if platform.clock.now() >= self.give_up_at {
            return Ok(());
        }
        // Another replica may have one.
        let config = platform.config.mail.as_ref().ok_or_else(|| Error::internal("a mail waits for a mail server"))?;
        let body = platform.vault.open(&self.to, &self.body).ok_or_else(|| Error::internal("cannot decrypt a mail"))?;
        let sent =
            Mailer::of_server(config).map_err(Error::internal)?.send(&self.to, &self.subject, body.expose()).await;
        sent.or_else(|error| {
            tracing::warn!("a mail was not sent: {}", error.phrase.say(Language::English));
            if error.kind == ErrorKind::Upstream { Err(error) } else { Ok(()) }
        })
    }
}
