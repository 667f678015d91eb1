use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AppStatus;
use super::app::App;
use super::catalog::Recipe;
use super::chore::Chore;
use crate::base::{Error, Phrase, Result};
use crate::db::Conn;
use crate::ops::{Access, Command, Context, Delta, Operation, Outcome, Permission, Prepare, Reach, Write};
use crate::phrase;
use crate::runners::Need;

/// Updates an app to the catalog's version. If that does not start, the app stays as it was.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateApp {
    pub app: String,
}

/// Proof that its runner may be used.
pub struct Updatable;

impl Operation for UpdateApp {
    const NAME: &str = "app.update";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "update", fields: &["app"], label: || phrase!(tool_app_update) });

    type Output = AppStatus;
}

impl Prepare<UpdateApp> for Updatable {
    async fn prepare(update: &UpdateApp, cx: &mut Context) -> Result<Self> {
        App::named(cx, &update.app).await?.require_runner(cx).await.map(|()| Self)
    }
}

impl Write for UpdateApp {
    type Prepared = Updatable;

    async fn preview(&self, cx: &mut Context, _: &Updatable) -> Result<Delta> {
        let app = App::to_rescue(cx, &self.app).await?.with_data()?;
        let recipe = app.newer_recipe(&mut cx.conn).await?;
        let version = |version: &str, fingerprint: &str| match recipe.version == app.version {
            true => Phrase::verbatim(&format!("{version} ({fingerprint:.8})")),
            false => Phrase::verbatim(version),
        };
        let (before, after) =
            (version(&app.version, &app.fingerprint), version(&recipe.version, &recipe.fingerprint()));
        let delta =
            app.delta(phrase!(change_update, name = &app.name)).asking(phrase!(effect_update), phrase!(button_update));
        Ok(delta.change(phrase!(field_version), before, after))
    }

    async fn apply(self, cx: &mut Context, _: Updatable) -> Result<Outcome<AppStatus>> {
        let app = App::named(cx, &self.app).await?;
        let recipe = app.newer_recipe(&mut cx.conn).await?;
        app.started_on(cx, Chore::Update(Box::new((&recipe).into()))).await
    }
}

impl App {
    /// An image's tag may have moved though its recipe is the same.
    pub(super) async fn newer_recipe(&self, conn: &mut Conn) -> Result<Recipe> {
        let recipe = Recipe::load(conn, &self.workspace_id, &self.recipe).await?;
        match (recipe.need() == Need::Docker, self.runner.is_some()) {
            (false, false) if recipe.fingerprint() == self.fingerprint => {
                Err(Error::conflict(phrase!(error_up_to_date, name = &self.name)))
            }
            (needs_docker, has_docker) if needs_docker != has_docker => {
                Err(Error::conflict(phrase!(error_other_runner)))
            }
            _ => Ok(recipe),
        }
    }
}
