//! An app's public status page, and the checks that it is drawn from.

use std::collections::BTreeMap;

use super::app::{App, Desired};
use crate::base::{Error, Result, Timestamp};
use crate::db::sql;
use crate::ops::Platform;
use crate::phrase;

pub const PATH: &str = "/status/{name}";
const DAYS: i64 = 60;

pub struct Uptime {
    pub name: String,
    pub is_up: bool,
    /// Oldest first, each with its start and the share of its checks that passed, if there were any.
    pub days: Vec<(Timestamp, Option<f64>)>,
}

impl Uptime {
    /// For anyone, so it holds nothing else.
    pub async fn of(platform: &Platform, label: &str) -> Result<Self> {
        let (conn, today) = (&mut platform.db.read(), platform.clock.now().day());
        let app: Option<App> =
            sql!("SELECT * FROM apps WHERE label = $1", label.replace('\0', "")).optional(conn).await?;
        let app = app.filter(|app| app.settings.status_page).ok_or_else(|| Error::not_found(phrase!(error_no_page)))?;
        let rows: Vec<(i64, i64, i64)> =
            sql!("SELECT day, checks, passed FROM uptime WHERE app_id = $1", &app.id).all(conn).await?;
        let shares: BTreeMap<_, _> =
            rows.into_iter().map(|(day, checks, passed)| (day, passed as f64 / checks as f64)).collect();
        let days = (today - DAYS + 1..=today).map(|day| (Timestamp::of_day(day), shares.get(&day).copied())).collect();
        Ok(Self { name: app.name, is_up: app.responding, days })
    }
}

/// Counts a check for each app of this machine that has a status page and should be running.
pub(super) async fn count(platform: &Platform) -> Result<()> {
    let query = sql!(
        r#"SELECT * FROM apps WHERE machine = $1 AND desired = $2 AND settings LIKE '%"status_page":true%'"#,
        &platform.machine,
        Desired::Running
    );
    let (apps, today): (Vec<App>, _) = (query.all(&mut platform.db.read()).await?, platform.clock.now().day());
    if apps.is_empty() {
        return Ok(());
    }
    let mut conn = platform.db.write("uptime").await?;
    for app in apps {
        let query = sql!(
            "INSERT INTO uptime (app_id, day, checks, passed) SELECT id, $2, 1, responding FROM apps WHERE id = $1
             ON CONFLICT (app_id, day) DO UPDATE SET checks = uptime.checks + 1, passed = uptime.passed + excluded.passed",
            &app.id,
            today
        );
        query.execute(&mut conn).await?;
        sql!("DELETE FROM uptime WHERE app_id = $1 AND day <= $2", &app.id, today - DAYS).execute(&mut conn).await?;
        conn.announce(app.workspace_id.as_str());
    }
    conn.commit().await
}
