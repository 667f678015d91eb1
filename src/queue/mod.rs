//! Durable work: enqueued in the transaction that caused it, and run at least once.

mod worker;

use serde::Serialize;
use serde::de::DeserializeOwned;
pub use worker::Worker;

use crate::base::{Error, Id, Identified, Result, Timestamp};
use crate::db::{Conn, Db, Json, sql};

const TOPIC: &str = "queue";
/// How long a server that is stopping waits for what it has begun.
pub const GRACE: std::time::Duration = std::time::Duration::from_secs(10);

/// A piece of work. It must be safe to run again, since a crash can come at any point.
pub trait Task: Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: &str;

    type State;

    /// Tasks of one lane run one at a time, in the order they were enqueued.
    fn lane(&self) -> &str;

    /// The only machine that can run it, if any.
    fn machine(&self) -> Option<&str> {
        None
    }

    /// An error means "try again later". A failure that people should see is the task's to record.
    fn run(self, state: Self::State, lease: Lease) -> impl Future<Output = Result<()>> + Send;
}

/// The right to run one task, which passes to another worker if it is not renewed.
#[derive(Clone)]
pub struct Lease {
    db: Db,
    task: Id<Lease>,
    fence: i64,
}

impl Identified for Lease {
    const PREFIX: &str = "task";
}

impl Lease {
    /// How often the task has been begun, this time included.
    pub fn tries(&self) -> i64 {
        self.fence
    }

    /// Begins a transaction that commits only while this worker still has the task.
    pub async fn write(&self, scope: &str) -> Result<Conn> {
        let mut conn = self.db.write(scope).await?;
        // An update, so that the row stays locked against a new claim until the commit.
        match sql!("UPDATE tasks SET fence = fence WHERE id = $1 AND fence = $2", &self.task, self.fence)
            .execute(&mut conn)
            .await?
        {
            0 => Err(Error::internal("another worker has taken over this task")),
            _ => Ok(conn),
        }
    }
}

pub async fn enqueue<T: Task>(conn: &mut Conn, now: Timestamp, task: &T) -> Result<()> {
    sql!(
        "INSERT INTO tasks (id, kind, payload, lane, position, machine, fence, due_at)
         VALUES ($1, $2, $3, $4, (SELECT COALESCE(MAX(position), 0) + 1 FROM tasks WHERE lane = $4), $5, 0, $6)",
        Id::<Lease>::generate(),
        T::KIND,
        Json(task),
        task.lane(),
        task.machine(),
        now,
    )
    .execute(conn)
    .await?;
    conn.announce(TOPIC);
    Ok(())
}

/// Whether a worker has ever had a task of the lane. None gets one until this transaction ends.
pub async fn is_begun(conn: &mut Conn, lane: &str) -> Result<bool> {
    conn.include(TOPIC).await?;
    sql!("SELECT id FROM tasks WHERE lane = $1 AND fence > 0", lane).exists(conn).await
}

/// Gives one machine's tasks to another: those of a lane, or all. What the first still runs can write nothing.
pub async fn hand_over(conn: &mut Conn, from: &str, to: &str, lane: Option<&str>) -> Result<()> {
    conn.include(TOPIC).await?;
    conn.announce(TOPIC);
    let query = sql!(
        "UPDATE tasks SET machine = $2, owner = NULL, fence = fence + 1, due_at = 0 WHERE machine = $1 AND lane = COALESCE($3, lane)",
        from,
        to,
        lane
    );
    query.execute(conn).await.map(drop)
}

#[cfg(test)]
mod tests;
