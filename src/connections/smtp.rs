use lettre::message::Mailbox;
use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::client::{Tls, TlsParameters};
use lettre::{AsyncSmtpTransport, Tokio1Executor};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Connection, Service, adds_connection, passing};
use crate::base::{Error, ErrorKind, Result, Secret};
use crate::mail::Mailer;
use crate::net::Host;
use crate::ops::{Named, Platform};
use crate::phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Smtp {
    pub server: Host,
    pub security: Security,
    pub user: Option<String>,
    pub from: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Security {
    #[default]
    Starttls,
    Tls,
    None,
}

impl Smtp {
    pub async fn mailer(&self, platform: &Platform, password: Option<Secret>) -> Result<Mailer> {
        let (host, port) = (&self.server.name, self.server.ports().first().copied().unwrap_or_default());
        let addresses = platform.guard().resolve(host, port).await;
        let addresses = addresses.map_err(|error| Error::new(ErrorKind::Upstream, error.phrase(host)))?;
        let parameters = || TlsParameters::new(host.clone()).map_err(|error| passing(host, error));
        let tls = match self.security {
            Security::Starttls => Tls::Required(parameters()?),
            Security::Tls => Tls::Wrapper(parameters()?),
            Security::None => Tls::None,
        };
        // By the address that the guard judged, and not by a name that could now lead elsewhere.
        let address = addresses.iter().find(|address| address.is_ipv4()).or(addresses.first());
        let address = address.map(|address| address.ip().to_string()).unwrap_or_default();
        let mut transport = AsyncSmtpTransport::<Tokio1Executor>::builder_dangerous(address).port(port).tls(tls);
        if let Some((user, password)) = self.user.clone().zip(password) {
            transport = transport.credentials(Credentials::new(user, password.expose().to_owned()));
        }
        Ok(Mailer::new(transport, self.from.parse()?))
    }

    pub(super) async fn test(&self, platform: &Platform, password: Option<Secret>) -> Result<()> {
        self.mailer(platform, password).await?.test().await
    }
}

/// Adds a mail server, for notifications and for plugins that you give it to.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddSmtp {
    pub name: String,
    /// With its port, such as `smtp.example.com:587`.
    pub server: Host,
    /// The sender of every mail.
    pub from: String,
    /// By default, STARTTLS.
    pub security: Option<Security>,
    /// By default, the sender's address.
    pub user: Option<String>,
    /// Empty if the server asks for no login.
    pub password: Secret,
}

impl AddSmtp {
    fn connection(&self) -> Result<Connection> {
        if self.server.ports().len() > 1 || self.server.name.contains('*') {
            return Err(Error::invalid("server", phrase!(error_needs_port)));
        }
        let from: Mailbox = self.from.trim().parse().map_err(|_| Error::invalid("from", phrase!(error_sender)))?;
        let user = self.user.as_deref().map(str::trim).filter(|user| !user.is_empty()).map(str::to_owned);
        let smtp = Smtp {
            server: self.server.clone(),
            security: self.security.unwrap_or_default(),
            user: user.or((!self.password.expose().trim().is_empty()).then(|| from.email.to_string())),
            from: self.from.trim().to_owned(),
        };
        Connection::new(&self.name, Service::Smtp(smtp))
    }
}

adds_connection!(AddSmtp, "connection.smtp.add", Connection::PASSWORD => password);
