//! An app's own login, and who may open it. The assistant can reach neither.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::App;
use super::{AppStatus, Audience};
use crate::base::{Error, Result};
use crate::db::Conn;
use crate::ops::{Access, Context, Delta, Operation, Outcome, Permission, Platform, Read, Write, secrets};
use crate::phrase;
use crate::runners::{Login, Program};

impl App {
    pub(super) async fn login(&self, platform: &Platform, conn: &mut Conn, program: &Program) -> Result<Option<Login>> {
        let password = secrets::get(platform, conn, &self.workspace_id, &self.password_name()).await?;
        Ok(program.user.clone().zip(password).map(|(user, password)| Login { user, password }))
    }
}

/// Shows the user name and the generated password of an app's own login.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowLogin {
    /// The app's name.
    pub app: String,
}

#[derive(Serialize, JsonSchema)]
pub struct AppLogin {
    pub user: String,
    pub password: String,
}

impl Operation for ShowLogin {
    const NAME: &str = "app.login";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = AppLogin;
}

impl Read for ShowLogin {
    async fn read(self, cx: &mut Context) -> Result<AppLogin> {
        let app = App::named(cx, &self.app).await?;
        let Login { user, password } = required_login(cx, &app).await?;
        Ok(AppLogin { user, password: password.expose().to_owned() })
    }
}

/// Sets who may open an app: the workspace's members, or anyone who has the app's own login.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetAudience {
    /// The app's name.
    pub app: String,
    pub audience: Audience,
}

impl Operation for SetAudience {
    const NAME: &str = "app.audience.set";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = AppStatus;
}

impl Write for SetAudience {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = App::to_change(cx, &self.app).await?;
        if self.audience == Audience::Anyone {
            required_login(cx, &app).await?;
        }
        let delta = app.delta(phrase!(change_audience, name = &app.name));
        Ok(delta.change(phrase!(field_audience), app.audience.label(), self.audience.label()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let app = App { audience: self.audience, ..App::named(cx, &self.app).await? };
        app.save(&mut cx.conn).await?;
        Ok(Outcome::done(AppStatus::new(app, &cx.platform)))
    }
}

async fn required_login(cx: &mut Context, app: &App) -> Result<Login> {
    let program = app.program(&mut cx.conn).await?;
    let login = app.login(&cx.platform, &mut cx.conn, &program).await?;
    login.ok_or_else(|| Error::conflict(phrase!(error_no_login, name = &app.name)))
}
