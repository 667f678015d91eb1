//! Stopping, restarting and removing: each says where the app should end up, and a job does the rest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AppStatus;
use super::app::{App, Desired};
use crate::base::{Error, Phrase, Result};
use crate::ops::{Access, Command, Context, Delta, Operation, Outcome, Permission, Reach, Write};
use crate::phrase;

/// Stops an app. Its data stays.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StopApp {
    /// The app's name.
    pub app: String,
}

impl Operation for StopApp {
    const NAME: &str = "app.stop";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "stop", fields: &["app"], label: || phrase!(tool_app_stop) });

    type Output = AppStatus;
}

impl Write for StopApp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = started(cx, &self.app).await?;
        let delta =
            app.delta(phrase!(change_stop, name = &app.name)).asking(phrase!(effect_stop), phrase!(button_stop));
        Ok(delta.change(phrase!(field_state), phrase!(state_running), phrase!(state_stopped)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        steer(cx, &self.app, Desired::Stopped, |name| phrase!(change_stop, name = name)).await
    }
}

/// Stops an app and starts it again. Its data stays.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RestartApp {
    /// The app's name.
    pub app: String,
}

impl Operation for RestartApp {
    const NAME: &str = "app.restart";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "restart", fields: &["app"], label: || phrase!(tool_app_restart) });

    type Output = AppStatus;
}

impl Write for RestartApp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = started(cx, &self.app).await?;
        Ok(app
            .delta(phrase!(change_restart, name = &app.name))
            .asking(phrase!(effect_restart), phrase!(button_restart)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        steer(cx, &self.app, Desired::Running, |name| phrase!(change_restart, name = name)).await
    }
}

/// Deletes an app and all its data for good. The person must tick a box to agree.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveApp {
    /// The app's name.
    pub app: String,
}

impl Operation for RemoveApp {
    const NAME: &str = "app.remove";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "remove", fields: &["app"], label: || phrase!(tool_app_remove) });

    type Output = AppStatus;
}

impl Write for RemoveApp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = App::to_steer(cx, &self.app).await?;
        super::Converge::require_unread(&mut cx.conn, app.id.as_str()).await?;
        let delta =
            app.delta(phrase!(change_remove, name = &app.name)).asking(phrase!(effect_remove), phrase!(button_remove));
        Ok(delta.irreversible(phrase!(tick_remove)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        steer(cx, &self.app, Desired::Removed, |name| phrase!(change_remove, name = name)).await
    }
}

async fn started(cx: &mut Context, name: &str) -> Result<App> {
    match App::to_steer(cx, name).await? {
        app if app.desired == Desired::Running => Ok(app),
        app => Err(Error::conflict(phrase!(error_not_started, name = app.name))),
    }
}

async fn steer(
    cx: &mut Context,
    name: &str,
    desired: Desired,
    title: fn(&str) -> Phrase,
) -> Result<Outcome<AppStatus>> {
    let mut app = App::named(cx, name).await?;
    let (now, title) = (cx.now(), title(&app.name));
    app.failures = 0;
    let job = app.steer(&mut cx.conn, now, desired, &title).await?;
    Ok(Outcome::started(AppStatus::new(app, &cx.platform), job))
}
