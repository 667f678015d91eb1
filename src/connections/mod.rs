//! A workspace's accounts at outside services. Only the login of one can change, so that whatever it was
//! given to reaches just what was approved.

mod s3;
mod slack;
mod smtp;

use std::time::Duration;

use lettre::message::Mailbox;
pub use s3::{AddS3, Bucket, S3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use slack::{AddSlack, Slack};
pub use smtp::{AddSmtp, Security, Smtp};
use strum::EnumDiscriminants;

use crate::base::{Error, ErrorKind, Name, Phrase, Result, Secret};
use crate::net::Host;
use crate::ops::{Access, Context, Named, Nothing, Operation, Permission, Read, lists_named};
use crate::phrase;

const TEST_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Connection {
    pub name: String,
    #[serde(flatten)]
    pub service: Service,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum_discriminants(
    name(ConnectionKind),
    derive(Serialize, Deserialize, JsonSchema),
    serde(rename_all = "snake_case")
)]
pub enum Service {
    Smtp(Smtp),
    Slack(Slack),
    S3(S3),
}

impl ConnectionKind {
    /// What a manifest can name.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Smtp => &["server", Connection::PASSWORD, "security", "user", "from"],
            Self::Slack => &["server", Connection::PASSWORD, "url"],
            Self::S3 => &["server", Connection::PASSWORD, "url", "bucket", "region", "key_id"],
        }
    }
}

impl Named for Connection {
    const KIND: &str = "connection";

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![
            (phrase!(field_address), Some(Phrase::verbatim(&self.address()))),
            (phrase!(field_sender), self.field("from").as_deref().map(Phrase::verbatim)),
        ]
    }
}

impl Connection {
    /// The secret with which it logs in.
    pub const PASSWORD: &str = "password";

    fn new(name: &str, service: Service) -> Result<Self> {
        Ok(Self { name: Name::parse("name", name)?.as_str().to_owned(), service })
    }

    pub fn kind(&self) -> ConnectionKind {
        (&self.service).into()
    }

    /// What it takes to reach it.
    pub fn host(&self) -> Option<Host> {
        match &self.service {
            Service::Smtp(smtp) => Some(smtp.server.clone()),
            Service::Slack(Slack { url }) | Service::S3(S3 { url, .. }) => Host::of_url(&url.parse().ok()?),
        }
    }

    pub fn address(&self) -> String {
        match &self.service {
            Service::Smtp(smtp) => smtp.server.to_string(),
            Service::Slack(slack) => slack.url.clone(),
            Service::S3(s3) => format!("{}/{}", s3.url, s3.bucket),
        }
    }

    /// As whom it logs in.
    pub fn user(&self) -> Option<&str> {
        match &self.service {
            Service::Smtp(smtp) => smtp.user.as_deref(),
            Service::S3(s3) => Some(&s3.key_id),
            Service::Slack(_) => None,
        }
    }

    /// As it is with a new password, and with another user if one is named.
    pub fn with_login(mut self, user: Option<&str>, password: &Secret) -> Result<Self> {
        let user = user.map(str::trim).filter(|user| !user.is_empty());
        match (&mut self.service, user) {
            _ if password.expose().trim().is_empty() => {
                return Err(Error::invalid("password", phrase!(error_no_password)));
            }
            (Service::Smtp(smtp), _) => {
                let sender = smtp.from.parse::<Mailbox>()?.email.to_string();
                smtp.user = user.map(str::to_owned).or(smtp.user.take()).or(Some(sender));
            }
            (Service::S3(s3), _) => s3.key_id = s3::word("user", user.unwrap_or(&s3.key_id))?,
            (Service::Slack(_), None) => slack::require_token("password", password)?,
            (Service::Slack(_), Some(_)) => return Err(Error::invalid("user", phrase!(error_no_user_in_chat))),
        }
        Ok(self)
    }

    /// One of its kind's fields, but for the password.
    pub fn field(&self, name: &str) -> Option<String> {
        match name {
            "server" => self.host().map(|host| host.to_string()),
            _ => Some(serde_json::to_value(&self.service).ok()?.get(name)?.as_str()?.to_owned()),
        }
    }

    /// The one of this name, or without a name the only one that `fits`.
    pub async fn choose(cx: &mut Context, name: Option<&str>, fits: fn(&Service) -> bool) -> Result<Option<Self>> {
        if let Some(name) = name {
            let named = Some(Self::named(cx, name).await?).filter(|named| fits(&named.service));
            return named
                .map(Some)
                .ok_or_else(|| Error::invalid("connection", phrase!(error_connection_kind, name = name)));
        }
        let mut fitting: Vec<Self> = Self::all(cx).await?.into_iter().filter(|one| fits(&one.service)).collect();
        match fitting.len() {
            0 | 1 => Ok(fitting.pop()),
            _ => Err(Error::invalid(
                "connection",
                phrase!(
                    error_choose_connection,
                    names = Phrase::list(fitting.iter().map(|one| Phrase::verbatim(&one.name)))
                ),
            )),
        }
    }
}

/// What may work if it is tried again. Any other error of a service is for good.
fn passing(host: &str, cause: impl ToString) -> Error {
    Error::new(
        ErrorKind::Upstream,
        phrase!(error_unreachable, host = host, cause = format!("{:.300}", cause.to_string())),
    )
}

/// Makes an operation of a type with a method `connection`. Each `$part` is stored from the secret in its `$field`.
macro_rules! adds_connection {
    ($operation:ident, $name:literal, $($part:expr => $field:ident),+) => {
        impl $crate::ops::Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: $crate::ops::Access = <$crate::connections::TestConnection as $crate::ops::Operation>::ACCESS;

            type Output = Connection;
        }

        impl $crate::ops::Write for $operation {
            type Prepared = ();

            async fn preview(&self, cx: &mut $crate::ops::Context, (): &()) -> Result<$crate::ops::Delta> {
                let connection = self.connection()?;
                connection.added(cx, phrase!(change_connection_add, name = &connection.name)).await
            }

            async fn apply(self, cx: &mut $crate::ops::Context, (): ()) -> Result<$crate::ops::Outcome<Connection>> {
                let connection = self.connection()?;
                $(connection.put_secret(cx, $part, &self.$field).await?;)+
                connection.put(cx).await.map(|()| $crate::ops::Outcome::done(connection))
            }
        }
    };
}
use adds_connection;

lists_named! {
    /// Lists the workspace's connections.
    ListConnections, Connection, "connection.list", ConnectionsManage
}

/// Connects and logs in, and sends nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestConnection {
    pub connection: String,
}

impl Operation for TestConnection {
    const NAME: &str = "connection.test";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = Nothing;
}

impl Read for TestConnection {
    async fn read(self, cx: &mut Context) -> Result<Nothing> {
        let connection = Connection::named(cx, &self.connection).await?;
        let (password, platform) = (connection.own_secret(cx, Connection::PASSWORD).await?, &cx.platform);
        let tested = async {
            match &connection.service {
                Service::Smtp(smtp) => smtp.test(platform, password).await,
                Service::Slack(slack) => slack.call(platform, password.as_ref(), "auth.test", &[]).await.map(drop),
                Service::S3(s3) => s3.open(platform, password).await?.list("countersign/", true).await.map(drop),
            }
        };
        let tested = platform.clock.timeout(TEST_LIMIT, tested).await;
        tested
            .unwrap_or_else(|| Err(Error::new(ErrorKind::Upstream, phrase!(breakdown_timeout, wait = TEST_LIMIT))))
            .map(|()| Nothing {})
    }
}
