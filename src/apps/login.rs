//! An app's own login, and who may open it. The assistant can reach neither.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::App;
use super::{AppStatus, Audience};
use crate::base::{Error, Result};
use crate::compose::{Compose, Variables};
use crate::ops::{Access, Context, Delta, Operation, Outcome, Permission, Read, Write};
use crate::phrase;
use crate::runners::{Blueprint, Deployment, Surroundings};

/// Shows the user name and the generated password of an app's own login.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowLogin {
    /// The app's name.
    pub app: String,
}

#[derive(Serialize, JsonSchema)]
pub struct AppLogin {
    pub user: Option<String>,
    pub password: Option<String>,
    /// For a Compose file that names no login: each user name, password and key that was made up for it.
    pub generated: BTreeMap<String, String>,
}

impl Operation for ShowLogin {
    const NAME: &str = "app.login";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = AppLogin;
}

impl Read for ShowLogin {
    async fn read(self, cx: &mut Context) -> Result<AppLogin> {
        let app = App::named(cx, &self.app).await?;
        let Deployment { blueprint, surroundings, .. } = app.deployment(&cx.platform, &mut cx.conn).await?;
        let (user, variables) = (blueprint.user().cloned(), surroundings.variables);
        let password = variables.given.get(Surroundings::PASSWORD).filter(|_| user.is_some()).cloned();
        let generated = match blueprint {
            _ if user.is_some() => BTreeMap::new(),
            Blueprint::Program(_) => return Err(no_login(&app)),
            Blueprint::Containers(containers) => {
                let variables = Variables { written: containers.variables, ..variables };
                Compose::read(&containers.compose, &variables).map_err(Error::conflict)?.generated
            }
        };
        Ok(AppLogin { user, password, generated })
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
        let is_unproven = self.audience == Audience::Anyone && app.blueprint(&mut cx.conn).await?.user().is_none();
        // One in Docker may have a login that its first visitor made, of which we know nothing.
        if is_unproven && app.runner.is_none() {
            return Err(no_login(&app));
        }
        let delta = app
            .delta(phrase!(change_audience, name = &app.name))
            .irreversible(is_unproven.then(|| phrase!(tick_own_login)));
        Ok(delta.change(phrase!(field_audience), app.audience.label(), self.audience.label()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let app = App { audience: self.audience, ..App::named(cx, &self.app).await? };
        app.save(&mut cx.conn).await?;
        Ok(Outcome::done(AppStatus::new(app, &cx.platform)))
    }
}

fn no_login(app: &App) -> Error {
    Error::conflict(phrase!(error_no_login, name = &app.name))
}
