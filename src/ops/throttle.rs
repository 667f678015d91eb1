//! Limits on how often something is tried, kept in the database so that they outlast a restart.

use std::time::Duration;

use crate::base::{Error, ErrorKind, Phrase, Result, Timestamp};
use crate::db::{Conn, sql};

/// No limit looks further back.
const MEMORY: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy)]
pub struct Limit {
    pub attempts: u16,
    pub window: Duration,
}

/// Counts an attempt, or refuses it with the time to wait until all `limits` allow one again.
pub async fn attempt(
    conn: &mut Conn,
    now: Timestamp,
    bucket: &str,
    limits: &[Limit],
    refusal: fn(Duration) -> Phrase,
) -> Result<()> {
    let newest_first: Vec<(Timestamp,)> =
        sql!("SELECT at FROM attempts WHERE bucket = $1 AND at > $2 ORDER BY at DESC", bucket, now - MEMORY)
            .all(conn)
            .await?;
    let wait_for =
        |limit: &Limit| Some((newest_first.get(usize::from(limit.attempts) - 1)?.0 + limit.window).since(now));
    if let Some(wait) = limits.iter().filter_map(wait_for).max().filter(|wait| !wait.is_zero()) {
        let wait = Duration::from_secs(wait.as_secs() + 1);
        return Err(Error::new(ErrorKind::Throttled(wait), refusal(wait)));
    }
    sql!("DELETE FROM attempts WHERE at <= $1", now - MEMORY).execute(conn).await?;
    sql!("INSERT INTO attempts (bucket, at) VALUES ($1, $2)", bucket, now).execute(conn).await?;
    Ok(())
}

pub async fn forget(conn: &mut Conn, bucket: &str) -> Result<()> {
    sql!("DELETE FROM attempts WHERE bucket = $1", bucket).execute(conn).await?;
    Ok(())
}
