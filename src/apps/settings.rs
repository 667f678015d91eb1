//! What a person chooses for an app. The assistant can reach none of it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::app::{App, Desired};
use super::{AppStatus, create};
use crate::base::{Error, Name, Phrase, Result};
use crate::connections::Connection;
use crate::db::Json;
use crate::ops::{Access, Context, Delta, Named, Operation, Outcome, Permission, Write};
use crate::phrase;

const MAX_BACKUPS_KEPT: u16 = 365;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AppSettings {
    pub auto_update: bool,
    /// Of a kept app.
    pub backups: Frequency,
    pub backups_kept: u16,
    pub status_page: bool,
    /// The names of those that it was given.
    pub connections: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Frequency {
    Hourly,
    Daily,
    Weekly,
    Never,
}

impl Default for AppSettings {
    fn default() -> Self {
        Self {
            auto_update: false,
            backups: Frequency::Daily,
            backups_kept: 7,
            status_page: false,
            connections: Vec::new(),
        }
    }
}

impl Frequency {
    pub fn label(self) -> Phrase {
        match self {
            Self::Hourly => phrase!(every_hour),
            Self::Daily => phrase!(every_day),
            Self::Weekly => phrase!(every_week),
            Self::Never => phrase!(only_when_asked),
        }
    }

    pub(super) fn period(self) -> Option<Duration> {
        match self {
            Self::Hourly => Some(Duration::from_hours(1)),
            Self::Daily => Some(Duration::from_hours(24)),
            Self::Weekly => Some(Duration::from_hours(7 * 24)),
            Self::Never => None,
        }
    }
}

/// Changes an app's settings. What is left out stays, and so does the app's address.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetSettings {
    pub app: String,
    pub name: Option<String>,
    /// Whether it is updated at night once the catalog has another version.
    pub auto_update: Option<bool>,
    pub backups: Option<Frequency>,
    /// Older ones are deleted after the next backup.
    pub backups_kept: Option<u16>,
    /// Whether anyone may see its name and uptime.
    pub status_page: Option<bool>,
}

impl SetSettings {
    async fn applied_to(&self, cx: &mut Context, app: App) -> Result<App> {
        let name = match self.name.as_deref() {
            Some(name) if Name::key(name) == Name::key(&app.name) => Name::parse("name", name)?.as_str().to_owned(),
            Some(name) => create::free_name(cx, "", Some(name)).await?.as_str().to_owned(),
            None => app.name.clone(),
        };
        let old = app.settings.0.clone();
        let settings = AppSettings {
            auto_update: self.auto_update.unwrap_or(old.auto_update),
            backups: self.backups.unwrap_or(old.backups),
            backups_kept: self.backups_kept.unwrap_or(old.backups_kept),
            status_page: self.status_page.unwrap_or(old.status_page),
            ..old
        };
        match settings.backups_kept {
            1..=MAX_BACKUPS_KEPT => Ok(App { name, settings: Json(settings), ..app }),
            _ => Err(Error::invalid("backups_kept", phrase!(error_backups_kept, limit = u64::from(MAX_BACKUPS_KEPT)))),
        }
    }
}

impl Operation for SetSettings {
    const NAME: &str = "app.settings.set";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = AppStatus;
}

impl Write for SetSettings {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let before = App::to_change(cx, &self.app).await?;
        let facts = |App { name, settings, .. }: &App| {
            [
                (phrase!(field_name), Phrase::verbatim(name)),
                (phrase!(field_auto_update), Phrase::yes_or_no(settings.auto_update)),
                (phrase!(field_backups), settings.backups.label()),
                (phrase!(field_backups_kept), Phrase::verbatim(&settings.backups_kept.to_string())),
                (phrase!(field_status_page), Phrase::yes_or_no(settings.status_page)),
            ]
        };
        let pairs = facts(&before).into_iter().zip(facts(&self.applied_to(cx, before.clone()).await?));
        let delta = before.delta(phrase!(change_settings, name = &before.name));
        Ok(pairs.fold(delta, |delta, ((field, was), (_, is))| delta.change(field, was, is)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let before = App::named(cx, &self.app).await?;
        let app = self.applied_to(cx, before).await?;
        app.save(&mut cx.conn).await.map(|()| Outcome::done(AppStatus::new(app, &cx.platform)))
    }
}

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
        let wanted = Connection::named(cx, &self.connection).await?;
        let is_of_its_kind =
            |other: &Connection| std::mem::discriminant(&other.service) == std::mem::discriminant(&wanted.service);
        let is_given = self.given != Some(false);
        let has_after = |one: &Connection| match one.name == wanted.name {
            true => is_given,
            false => app.settings.connections.contains(&one.name) && !(is_given && is_of_its_kind(one)),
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
        cx.actor.require(SetSettings::ACCESS)?;
        let app = App::to_steer(cx, &self.app).await?;
        let list = |names: &[String]| (!names.is_empty()).then(|| Phrase::verbatim(&names.join(", ")));
        let (before, after) = (list(&app.settings.connections), list(&self.names_after(cx, &app).await?));
        Ok(app.delta(phrase!(change_settings, name = &app.name)).change(phrase!(connections), before, after))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<AppStatus>> {
        let (mut app, now) = (App::named(cx, &self.app).await?, cx.now());
        app.settings.0.connections = self.names_after(cx, &app).await?;
        app.save(&mut cx.conn).await?;
        let title = phrase!(change_restart, name = &app.name);
        let job = match app.desired {
            Desired::Running => Some(app.steer(&mut cx.conn, now, Desired::Running, &title).await?),
            _ => None,
        };
        Ok(Outcome { output: AppStatus::new(app, &cx.platform), job })
    }
}

/// The name of an app that has this connection.
pub async fn app_with(cx: &mut Context, connection: &str) -> Result<Option<String>> {
    Ok(App::all(cx)
        .await?
        .into_iter()
        .find(|app| app.settings.connections.iter().any(|own| own == connection))
        .map(|app| app.name))
}
