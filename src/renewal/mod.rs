//! Giving a connection a new password or key, and handing that on to whatever has the connection.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::apps::Holders;
use crate::backups::{Choice, Place};
use crate::base::{Phrase, Result, Secret};
use crate::connections::{Connection, TestConnection};
use crate::ops::{Access, Context, Delta, Named, Operation, Outcome, Write};
use crate::{phrase, plugins};

/// Replaces a connection's password, token or secret key, and restarts the apps and plugins that have it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RenewConnection {
    pub connection: String,
    pub password: Secret,
    /// The user of a mail server or the key's id for storage, if that changes too.
    pub user: Option<String>,
}

impl RenewConnection {
    async fn before_and_after(&self, cx: &mut Context) -> Result<(Connection, Connection)> {
        let before = Connection::named(cx, &self.connection).await?;
        before.clone().with_login(self.user.as_deref(), &self.password).map(|after| (before, after))
    }
}

impl Operation for RenewConnection {
    const NAME: &str = "connection.renew";
    const ACCESS: Access = TestConnection::ACCESS;

    type Output = Connection;
}

impl Write for RenewConnection {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (before, after) = self.before_and_after(cx).await?;
        Holders::of(cx, &before).await?;
        let [was, is] = [&before, &after].map(|connection| connection.user().map(Phrase::verbatim));
        Ok(Delta::new(phrase!(change_connection_renew, name = &before.name)).change(phrase!(field_user), was, is))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Connection>> {
        let (before, after) = self.before_and_after(cx).await?;
        after.put_secret(cx, Connection::PASSWORD, &self.password).await?;
        after.put(cx).await?;
        // The recovery kit has the old key.
        if Place::used(&mut cx.conn, &cx.actor.workspace, None).await?.contains(&Place::Connection(after.name.clone()))
        {
            let choice = Choice::of(&mut cx.conn, &cx.actor.workspace).await?;
            Choice { has_kit: false, ..choice }.put(cx).await?;
        }
        plugins::replace_connection(cx, &before, Some(&after)).await?;
        Holders::of(cx, &after).await?.restart(cx).await.map(|()| Outcome::done(after))
    }
}
