//! What a person chooses for an app. The assistant can reach none of it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::app::App;
use super::{AppStatus, create};
use crate::base::{Error, Name, Phrase, Result};
use crate::db::Json;
use crate::ops::{Access, Context, Delta, Operation, Outcome, Permission, Write};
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
    /// The source that it sends events as.
    pub event_source: Option<String>,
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
            event_source: None,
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
