//! A workspace's accounts at outside services. One is never changed, only added and removed, so that
//! whatever it was given to reaches just what was approved.

use std::time::Duration;

use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::client::{Tls, TlsParameters};
use lettre::{AsyncSmtpTransport, Tokio1Executor};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::base::{Error, ErrorKind, Name, Phrase, Result, Secret};
use crate::db::{Conn, Json, sql};
use crate::net::Host;
use crate::ops::{
    Access, Context, Delta, List, Nothing, Operation, Outcome, Permission, Platform, Read, WorkspaceId, Write, secrets,
};
use crate::phrase;

const MAX_PER_WORKSPACE: usize = 100;
const TEST_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Connection {
    pub name: String,
    pub kind: ConnectionKind,
    pub server: Host,
    pub security: Security,
    pub user: Option<String>,
    pub from: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConnectionKind {
    Smtp,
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

impl Connection {
    /// What a manifest can name besides `password`.
    pub const FIELDS: [&str; 4] = ["server", "security", "user", "from"];

    pub async fn all(cx: &mut Context) -> Result<Vec<Self>> {
        let query =
            sql!("SELECT connection FROM connections WHERE workspace_id = $1 ORDER BY name", &cx.actor.workspace);
        Ok(query.all::<(Json<Self>,)>(&mut cx.conn).await?.into_iter().map(|(stored,)| stored.0).collect())
    }

    pub async fn named(cx: &mut Context, name: &str) -> Result<Self> {
        let found = Self::all(cx).await?.into_iter().find(|one| Name::key(&one.name) == Name::key(name));
        found.ok_or_else(|| Error::not_found(phrase!(error_no_connection, name = format!("{name:.100}"))))
    }

    pub fn field(&self, name: &str) -> Option<String> {
        match name {
            "server" => Some(self.server.to_string()),
            "security" => Some(self.security.to_string()),
            "user" => self.user.clone(),
            "from" => Some(self.from.clone()),
            _ => None,
        }
    }

    pub async fn password(
        &self,
        platform: &Platform,
        conn: &mut Conn,
        workspace: &WorkspaceId,
    ) -> Result<Option<Secret>> {
        secrets::get(platform, conn, workspace, &self.secret_name()).await
    }

    pub async fn delete(&self, cx: &mut Context) -> Result<()> {
        secrets::delete(&mut cx.conn, &cx.actor.workspace, &self.secret_name()).await?;
        let query = sql!(
            "DELETE FROM connections WHERE workspace_id = $1 AND name = $2",
            &cx.actor.workspace,
            Name::key(&self.name)
        );
        query.execute(&mut cx.conn).await.map(drop)
    }

    fn secret_name(&self) -> String {
        format!("connection/{}", Name::key(&self.name))
    }
}

/// Lists the workspace's connections.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListConnections {}

impl Operation for ListConnections {
    const NAME: &str = "connection.list";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = List<Connection>;
}

impl Read for ListConnections {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Connection::all(cx).await.map(List::whole)
    }
}

/// Adds a mail server that plugins can be given to send through.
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
        let from: lettre::message::Mailbox =
            self.from.trim().parse().map_err(|_| Error::invalid("from", phrase!(error_sender)))?;
        let user = self.user.as_deref().map(str::trim).filter(|user| !user.is_empty()).map(str::to_owned);
        Ok(Connection {
            name: Name::parse("name", &self.name)?.as_str().to_owned(),
            kind: ConnectionKind::Smtp,
            server: self.server.clone(),
            security: self.security.unwrap_or_default(),
            user: user.or((!self.password.expose().trim().is_empty()).then(|| from.email.to_string())),
            from: self.from.trim().to_owned(),
        })
    }
}

impl Operation for AddSmtp {
    const NAME: &str = "connection.smtp.add";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = Connection;
}

impl Write for AddSmtp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (connection, all) = (self.connection()?, Connection::all(cx).await?);
        if all.iter().any(|other| Name::key(&other.name) == Name::key(&connection.name)) {
            return Err(Error::conflict(phrase!(error_connection_taken, name = &connection.name)).at("name"));
        }
        if all.len() >= MAX_PER_WORKSPACE {
            return Err(Error::conflict(phrase!(manifest_too_many, what = "connections", limit = MAX_PER_WORKSPACE)));
        }
        Ok(Delta::new(phrase!(change_connection_add, name = &connection.name))
            .change(phrase!(field_mail_server), None, Phrase::verbatim(&connection.server.to_string()))
            .change(phrase!(field_sender), None, Phrase::verbatim(&connection.from)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Connection>> {
        let (connection, password) = (self.connection()?, self.password.expose().trim());
        if !password.is_empty() {
            secrets::put(cx, &connection.secret_name(), &password.into()).await?;
        }
        let query = sql!(
            "INSERT INTO connections (workspace_id, name, connection) VALUES ($1, $2, $3)",
            &cx.actor.workspace,
            Name::key(&connection.name),
            Json(&connection),
        );
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(connection))
    }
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
        let (host, port) = (&connection.server.name, connection.server.ports().first().copied().unwrap_or_default());
        let failed =
            |cause: String| Error::new(ErrorKind::Upstream, phrase!(error_unreachable, host = host, cause = cause));
        let addresses = cx.platform.guard().resolve(host, port).await;
        let addresses = addresses.map_err(|error| Error::new(ErrorKind::Upstream, error.phrase(host)))?;
        let parameters = TlsParameters::new(host.clone()).map_err(|error| failed(error.to_string()))?;
        let tls = match connection.security {
            Security::Starttls => Tls::Required(parameters),
            Security::Tls => Tls::Wrapper(parameters),
            Security::None => Tls::None,
        };
        // By the address that the guard judged, and not by a name that could now lead elsewhere.
        let address = addresses.iter().find(|address| address.is_ipv4()).or(addresses.first());
        let address = address.map(|address| address.ip().to_string()).unwrap_or_default();
        let mut transport = AsyncSmtpTransport::<Tokio1Executor>::builder_dangerous(address).port(port).tls(tls);
        let password = connection.password(&cx.platform, &mut cx.conn, &cx.actor.workspace).await?;
        if let Some((user, password)) = connection.user.clone().zip(password) {
            transport = transport.credentials(Credentials::new(user, password.expose().to_owned()));
        }
        match cx.platform.clock.timeout(TEST_LIMIT, transport.build::<Tokio1Executor>().test_connection()).await {
            Some(Ok(true)) => Ok(Nothing {}),
            Some(Err(error)) => Err(failed(error.to_string())),
            _ => Err(Error::new(ErrorKind::Upstream, phrase!(breakdown_timeout, wait = TEST_LIMIT))),
        }
    }
}
