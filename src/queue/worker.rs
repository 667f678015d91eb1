use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;
use sqlx::FromRow;
use tokio::task::JoinSet;

use super::{Lease, TOPIC, Task};
use crate::base::{Clock, Error, Id, Result};
use crate::db::{Db, Json, sql};

pub(super) const LEASE: Duration = Duration::from_secs(60);
const RENEW_EVERY: Duration = Duration::from_secs(15);
/// For work that no announcement reached us about: from another process, or due after a back-off.
const LOOK_EVERY: Duration = Duration::from_secs(2);
const MAX_RUNNING: usize = 512;

type Handler<S> = fn(Value, S, Lease) -> BoxFuture<'static, Result<()>>;

/// Claims and runs tasks. There is one for each machine.
pub struct Worker<S> {
    db: Db,
    clock: Clock,
    machine: String,
    state: S,
    handlers: HashMap<&'static str, Handler<S>>,
}

#[derive(FromRow)]
struct Claim {
    id: Id<Lease>,
    kind: String,
    payload: Json<Value>,
    fence: i64,
}

impl<S: Clone + Send + Sync + 'static> Worker<S> {
    pub fn new(db: Db, clock: Clock, machine: String, state: S) -> Self {
        Self { db, clock, machine, state, handlers: HashMap::new() }
    }

    pub fn handling<T: Task<State = S>>(mut self) -> Self {
        self.handlers.insert(T::KIND, |payload, state, lease| {
            Box::pin(async { serde_json::from_value::<T>(payload)?.run(state, lease).await })
        });
        self
    }

    /// Runs until dropped, which also ends the tasks in hand; the next start takes them up again.
    pub async fn run(self) {
        let mut enqueued = self.db.watch(TOPIC);
        while self.release_own().await.is_err() {
            self.clock.sleep(LOOK_EVERY).await;
        }
        let mut running = JoinSet::new();
        let mut renewal = Box::pin(self.clock.sleep(RENEW_EVERY));
        loop {
            let next_look = self.clock.sleep(LOOK_EVERY);
            for claim in self.claim(MAX_RUNNING - running.len()).await.unwrap_or_default() {
                running.spawn(self.perform(claim));
            }
            tokio::select! {
                () = enqueued.changed() => {}
                Some(_) = running.join_next() => while running.try_join_next().is_some() {},
                () = next_look => {}
                () = &mut renewal => {
                    renewal = Box::pin(self.clock.sleep(RENEW_EVERY));
                    self.renew().await.ok();
                }
            }
        }
    }

    /// What this machine held before it stopped need not wait for its lease to end.
    async fn release_own(&self) -> Result<u64> {
        sql!("UPDATE tasks SET owner = NULL, due_at = 0 WHERE owner = $1", &self.machine)
            .execute(&mut self.db.read())
            .await
    }

    async fn renew(&self) -> Result<u64> {
        let until = self.clock.now() + LEASE;
        sql!("UPDATE tasks SET due_at = $1 WHERE owner = $2", until, &self.machine).execute(&mut self.db.read()).await
    }

    async fn claim(&self, room: usize) -> Result<Vec<Claim>> {
        let now = self.clock.now();
        let mut conn = self.db.write(TOPIC).await?;
        let claims = sql!(
            "UPDATE tasks SET owner = $1, fence = fence + 1, due_at = $3
             WHERE due_at <= $2 AND id IN (
                 SELECT id FROM tasks AS task
                 WHERE due_at <= $2 AND COALESCE(owner, '') <> $1 AND COALESCE(machine, $1) = $1
                   AND NOT EXISTS (SELECT 1 FROM tasks WHERE lane = task.lane AND position < task.position)
                 ORDER BY id LIMIT $4)
             RETURNING id, kind, payload, fence",
            &self.machine,
            now,
            now + LEASE,
            i64::try_from(room)?,
        )
        .all(&mut conn)
        .await?;
        conn.commit().await?;
        Ok(claims)
    }

    fn perform(&self, Claim { id, kind, payload, fence }: Claim) -> impl Future<Output = ()> + use<S> {
        let lease = Lease { db: self.db.clone(), task: id, fence };
        let work =
            self.handlers.get(kind.as_str()).map(|handler| handler(payload.0, self.state.clone(), lease.clone()));
        let clock = self.clock.clone();
        async move {
            let result = match work {
                Some(work) => AssertUnwindSafe(work)
                    .catch_unwind()
                    .await
                    .unwrap_or_else(|_| Err(Error::internal("a task panicked"))),
                None => Err(Error::internal(format_args!("no handler for tasks of kind {kind}"))),
            };
            // Left as it is, the task would stay ours for good and block its lane.
            while lease.settle(result.is_ok(), &clock).await.is_err() {
                clock.sleep(LOOK_EVERY).await;
            }
        }
    }
}

impl Lease {
    async fn settle(&self, is_done: bool, clock: &Clock) -> Result<u64> {
        let query = if is_done {
            sql!("DELETE FROM tasks WHERE id = $1 AND fence = $2", &self.task, self.fence)
        } else {
            let retry_at = clock.now() + Duration::from_secs(1 << self.fence.clamp(0, 8));
            sql!(
                "UPDATE tasks SET owner = NULL, due_at = $3 WHERE id = $1 AND fence = $2",
                &self.task,
                self.fence,
                retry_at
            )
        };
        query.execute(&mut self.db.read()).await
    }
}
