use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AppStatus;
use super::app::App;
use super::start::term;
use crate::base::{Error, Result};
use crate::ops::{Access, Command, Context, Delta, Operation, Outcome, Permission, Reach, Write};
use crate::phrase;

/// Turns a trial into a kept app, which does not stop after an hour.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KeepApp {
    /// The app's name.
    pub app: String,
}

impl Operation for KeepApp {
    const NAME: &str = "app.keep";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "keep", fields: &["app"], label: || phrase!(tool_app_keep) });

    type Output = AppStatus;
}

impl Write for KeepApp {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let app = App::to_change(cx, &self.app).await?;
        if app.trial_ends_at.is_none() {
            return Err(Error::conflict(phrase!(error_already_kept, name = app.name)));
        }
        let delta =
            app.delta(phrase!(change_keep, name = &app.name)).asking(phrase!(effect_keep), phrase!(button_keep));
        Ok(delta.change(phrase!(field_term), term(true), term(false)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let app = App { trial_ends_at: None, ..App::named(cx, &self.app).await? };
        app.save(&mut cx.conn).await?;
        Ok(Outcome::done(AppStatus::new(app, &cx.platform)))
    }
}
