//! Several servers on one PostgreSQL database. Each is known by its machine id, and is asked for what only it holds.

mod adopt;
mod favour;

use std::time::Duration;

use anyhow::ensure;
pub use favour::{Favour, PATH, PROTOCOL};
use sqlx::FromRow;

use crate::base::{Error, ErrorKind, Result, Timestamp};
use crate::db::{Db, sql};
use crate::ops::{Context, Platform};
use crate::phrase;

const REPORT_EVERY: Duration = Duration::from_secs(15);
const SILENT_AFTER: Duration = Duration::from_secs(60);

/// A server other than this one.
#[derive(FromRow)]
pub struct Replica {
    pub machine: String,
    /// As `host:port`.
    pub address: String,
    pub seen_at: Timestamp,
}

impl Replica {
    /// `None` if that machine is this one. It fails for one that has stopped reporting.
    pub async fn of(platform: &Platform, machine: &str) -> Result<Option<Self>> {
        if machine == platform.machine {
            return Ok(None);
        }
        let is_live = |replica: &Self| platform.clock.now().since(replica.seen_at) < SILENT_AFTER;
        Self::find(platform, machine).await?.filter(is_live).ok_or_else(down).map(Some)
    }

    /// Those that have stopped reporting, and do not answer either.
    pub async fn lost(platform: &Platform) -> Result<Vec<Self>> {
        let since = platform.clock.now() - SILENT_AFTER;
        let query = sql!("SELECT * FROM replicas WHERE seen_at < $1 AND machine <> $2", since, &platform.machine);
        let mut lost = Vec::new();
        for replica in query.all::<Self>(&mut platform.db.read()).await? {
            if !replica.answers(platform).await {
                lost.push(replica);
            }
        }
        Ok(lost)
    }

    async fn find(platform: &Platform, machine: &str) -> Result<Option<Self>> {
        sql!("SELECT * FROM replicas WHERE machine = $1", machine).optional(&mut platform.db.read()).await
    }
}

/// Whether any server has lately been running on this database.
pub async fn any_on(db: &Db, now: Timestamp) -> Result<bool> {
    sql!("SELECT machine FROM replicas WHERE seen_at > $1", now - SILENT_AFTER).exists(&mut db.read()).await
}

/// Whether one that has stopped reporting has apps or plugins of this workspace.
pub async fn strands(cx: &mut Context) -> Result<bool> {
    let query = sql!(
        "SELECT machine FROM replicas WHERE seen_at < $1 AND machine <> $2 AND machine IN
             (SELECT machine FROM apps WHERE workspace_id = $3 UNION SELECT machine FROM plugins WHERE workspace_id = $3)",
        cx.now() - SILENT_AFTER,
        &cx.platform.machine,
        &cx.actor.workspace,
    );
    Ok(cx.platform.db.is_shared() && query.exists(&mut cx.conn).await?)
}

/// The longest that any was told to, so that one which lacks the setting deletes nothing early.
pub async fn keep_calls(platform: &Platform) -> Result<Duration> {
    let query = sql!("SELECT COALESCE(MAX(keeps_calls), 0) FROM replicas");
    let seconds: i64 = query.value(&mut platform.db.read()).await?.unwrap_or_default();
    Ok(platform.config.keep_calls.max(Duration::from_secs(seconds.try_into()?)))
}

pub fn down() -> Error {
    Error::new(ErrorKind::Upstream, phrase!(problem_replica_down))
}

/// Makes this server known at `address`. The work that it answers keeps it so, and runs until dropped.
pub async fn join(platform: Platform, address: String) -> anyhow::Result<impl Future<Output = ()>> {
    if let Some(twin) = Replica::find(&platform, &platform.machine).await?.filter(|twin| twin.address != address) {
        ensure!(
            !twin.answers(&platform).await,
            "the server at {} runs on a copy of this data folder; give each replica an empty one, and the same master key",
            twin.address
        );
    }
    report(&platform, &address).await?;
    Ok(async move {
        let reports = async {
            loop {
                platform.clock.sleep(REPORT_EVERY).await;
                report(&platform, &address).await.ok();
            }
        };
        if let Some(url) = &platform.config.database_url {
            tokio::join!(reports, platform.db.relay(url, &platform.machine));
        }
    })
}

async fn report(platform: &Platform, address: &str) -> Result<u64> {
    let query = sql!(
        "INSERT INTO replicas (machine, address, seen_at, keeps_calls) VALUES ($1, $2, $3, $4)
         ON CONFLICT (machine) DO UPDATE SET address = $2, seen_at = $3, keeps_calls = $4",
        &platform.machine,
        address,
        platform.clock.now(),
        i64::try_from(platform.config.keep_calls.as_secs())?,
    );
    query.execute(&mut platform.db.read()).await
}
