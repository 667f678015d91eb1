use schemars::JsonSchema;
use serde::Deserialize;

use crate::backups::{Choice, Place};
use crate::base::{Error, Result};
use crate::connections::Connection;
use crate::db::{Json, sql};
use crate::ops::{Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Write};
use crate::{apps, phrase, plugins};

/// Deletes a connection that no app has, and takes it from the plugins that have it. What is stored there stays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveConnection {
    pub connection: String,
}

impl Operation for RemoveConnection {
    const NAME: &str = "connection.remove";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = Nothing;
}

impl Write for RemoveConnection {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let name = Connection::named(cx, &self.connection).await?.name;
        if Choice::of(&mut cx.conn, &cx.actor.workspace).await?.place == Place::Connection(name.clone()) {
            return Err(Error::conflict(phrase!(error_holds_backups)));
        }
        apps::require_none_with(cx, |settings| settings.connections.contains(&name)).await?;
        let place = Json(Place::Connection(name.clone()));
        let query =
            sql!("SELECT id FROM backups WHERE workspace_id = $1 AND place = $2 LIMIT 1", &cx.actor.workspace, place);
        let warning = query.exists(&mut cx.conn).await?.then(|| phrase!(tick_forget_backups));
        Ok(Delta::new(phrase!(change_connection_remove, name = name)).irreversible(warning))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let connection = Connection::named(cx, &self.connection).await?;
        plugins::replace_connection(cx, &connection, None).await?;
        let place = Json(Place::Connection(connection.name.clone()));
        sql!("DELETE FROM backups WHERE workspace_id = $1 AND place = $2", &cx.actor.workspace, place)
            .execute(&mut cx.conn)
            .await?;
        connection.delete(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}
