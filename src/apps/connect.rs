//! Giving an app a connection or a source of events, and taking it back. Either restarts it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::app::{App, Desired};
use super::{AppSettings, AppStatus, SetSettings};
use crate::base::{Error, Phrase, Result};
use crate::connections::Connection;
use crate::db::sql;
use crate::notify::EventSource;
use crate::ops::{Access, Context, Delta, Named, Operation, Outcome, Permission, Write};
use crate::phrase;

/// Gives an app a connection with its key, or takes it back, and restarts the app. It has one of each kind.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConnectApp {
    pub app: String,
    pub connection: String,
    /// False to take it back.
    pub given: Option<bool>,
}

impl ConnectApp {
    async fn names_after(&self, cx: &mut Context, app: &App) -> Result<Vec<String>> {
        let (wanted, is_given) = (Connection::named(cx, &self.connection).await?, self.given != Some(false));
        let has_after = |one: &Connection| match one.name == wanted.name {
            true => is_given,
            false => app.settings.connections.contains(&one.name) && !(is_given && one.kind() == wanted.kind()),
        };
        Ok(Connection::all(cx).await?.into_iter().filter(has_after).map(|one| one.name).collect())
    }
}

impl Operation for ConnectApp {
    const NAME: &str = "app.connect";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = AppStatus;
}

impl Write for ConnectApp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = App::to_equip(cx, &self.app).await?;
        let list = |names: &[String]| (!names.is_empty()).then(|| Phrase::verbatim(&names.join(", ")));
        let (before, after) = (list(&app.settings.connections), list(&self.names_after(cx, &app).await?));
        Ok(app.delta(phrase!(change_settings, name = &app.name)).change(phrase!(connections), before, after))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let mut app = App::named(cx, &self.app).await?;
        app.settings.0.connections = self.names_after(cx, &app).await?;
        app.save_and_restart(cx).await
    }
}

/// Lets an app send events as one of the workspace's sources, and restarts the app.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetEventSource {
    pub app: String,
    /// Without one, it sends none.
    pub source: Option<String>,
}

impl SetEventSource {
    async fn name(&self, cx: &mut Context) -> Result<Option<String>> {
        let Some(typed) = &self.source else { return Ok(None) };
        Ok(Some(EventSource::named(cx, typed).await.map_err(|error| error.at("source"))?.name))
    }
}

impl Operation for SetEventSource {
    const NAME: &str = "app.events.set";
    const ACCESS: Access = Access::Permission(Permission::PluginsWrite);

    type Output = AppStatus;
}

impl Write for SetEventSource {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = App::to_equip(cx, &self.app).await?;
        let [before, after] =
            [&app.settings.event_source, &self.name(cx).await?].map(|name| name.as_deref().map(Phrase::verbatim));
        Ok(app.delta(phrase!(change_settings, name = &app.name)).change(phrase!(field_event_source), before, after))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let mut app = App::named(cx, &self.app).await?;
        app.settings.0.event_source = self.name(cx).await?;
        app.save_and_restart(cx).await
    }
}

impl App {
    async fn to_equip(cx: &mut Context, name: &str) -> Result<Self> {
        cx.actor.require(SetSettings::ACCESS)?;
        Self::to_steer(cx, name).await
    }

    async fn save_and_restart(mut self, cx: &mut Context) -> Result<Outcome<AppStatus>> {
        self.save(&mut cx.conn).await?;
        let (title, now) = (phrase!(change_restart, name = &self.name), cx.now());
        let job = match self.desired {
            Desired::Running => Some(self.steer(&mut cx.conn, now, Desired::Running, &title).await?),
            _ => None,
        };
        Ok(Outcome { output: AppStatus::new(self, &cx.platform), job })
    }
}

/// Refuses to go on while an app has something.
pub async fn require_none_with(cx: &mut Context, has: impl Fn(&AppSettings) -> bool) -> Result<()> {
    let user = all_with(cx, has).await?.into_iter().next();
    user.map_or(Ok(()), |app| Err(Error::conflict(phrase!(error_in_use_by, name = &app.name))))
}

/// The apps that have a connection, which get its key when they start.
pub struct Holders(Vec<App>);

impl Holders {
    /// Refuses unless the actor may restart each of them now.
    pub async fn of(cx: &mut Context, connection: &Connection) -> Result<Self> {
        let mut holders = Vec::new();
        for app in all_with(cx, |settings| settings.connections.contains(&connection.name)).await? {
            if app.desired != Desired::Removed {
                holders.push(App::to_equip(cx, app.id.as_str()).await?);
            }
        }
        Ok(Self(holders))
    }

    pub async fn restart(self, cx: &mut Context) -> Result<()> {
        for app in self.0 {
            app.save_and_restart(cx).await?;
        }
        Ok(())
    }
}

async fn all_with(cx: &mut Context, has: impl Fn(&AppSettings) -> bool) -> Result<Vec<App>> {
    let query = sql!("SELECT * FROM apps WHERE workspace_id = $1 ORDER BY name_key", &cx.actor.workspace);
    Ok(query.all::<App>(&mut cx.conn).await?.into_iter().filter(|app| has(&app.settings)).collect())
}
