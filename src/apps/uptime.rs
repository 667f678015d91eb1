//! An app's public status page, and the checks that it is drawn from.

use std::collections::BTreeMap;
use std::time::Duration;

use super::AppId;
use super::app::{App, Desired};
use crate::base::{Error, Result, Timestamp};
use crate::db::{Conn, sql};
use crate::ops::Platform;
use crate::phrase;

pub const PATH: &str = "/status/{name}";
const DAYS: i64 = 60;
const SCOPE: &str = "uptime";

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
        r#"SELECT * FROM apps WHERE machine = $1
           AND ((desired = 'running' AND settings LIKE '%"status_page":true%')
                OR id IN (SELECT app_id FROM uptime WHERE checked_at IS NOT NULL))"#,
        &platform.machine,
    );
    let (apps, now): (Vec<App>, _) = (query.all(&mut platform.db.read()).await?, platform.clock.now());
    if apps.is_empty() {
        return Ok(());
    }
    let mut conn = platform.db.write(SCOPE).await?;
    for app in apps {
        if app.settings.status_page && app.desired == Desired::Running {
            add(&mut conn, &app.id, now, 1, app.responding.into()).await?;
            conn.announce(app.workspace_id.as_str());
        } else {
            let query =
                sql!("UPDATE uptime SET checked_at = NULL WHERE app_id = $1 AND checked_at IS NOT NULL", &app.id);
            query.execute(&mut conn).await?;
        }
        sql!("DELETE FROM uptime WHERE app_id = $1 AND day <= $2", &app.id, now.day() - DAYS)
            .execute(&mut conn)
            .await?;
    }
    conn.commit().await
}

/// Counts as failed the checks that were not made while this server was down.
pub(super) async fn count_outage(platform: &Platform, every: Duration) -> Result<()> {
    let (mut conn, now) = (platform.db.write(SCOPE).await?, platform.clock.now());
    let query = sql!(
        "SELECT app_id, MAX(checked_at) FROM uptime JOIN apps ON id = app_id
         WHERE machine = $1 AND checked_at IS NOT NULL GROUP BY app_id",
        &platform.machine
    );
    for (app, last) in query.all::<(AppId, Timestamp)>(&mut conn).await? {
        for day in last.day().max(now.day() - DAYS)..=now.day() {
            let until = now.min(Timestamp(Timestamp::of_day(day + 1).0 - 1));
            let missed = until.since(last.max(Timestamp::of_day(day))).as_secs() / every.as_secs();
            if missed > 0 {
                add(&mut conn, &app, until, missed.try_into()?, 0).await?;
            }
        }
    }
    conn.commit().await
}

async fn add(conn: &mut Conn, app: &AppId, at: Timestamp, checks: i64, passed: i64) -> Result<()> {
    let query = sql!(
        "INSERT INTO uptime (app_id, day, checks, passed, checked_at) SELECT id, $2, $3, $4, $5 FROM apps WHERE id = $1
         ON CONFLICT (app_id, day) DO UPDATE SET checks = uptime.checks + $3, passed = uptime.passed + $4, checked_at = $5",
        app,
        at.day(),
        checks,
        passed,
        at,
    );
    query.execute(conn).await.map(drop)
}
