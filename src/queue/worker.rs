use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;
use sqlx::FromRow;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::{GRACE, Lease, TOPIC, Task};
use crate::base::{Clock, Error, Id, Result};
use crate::db::{Db, Json, sql};

pub(super) const LEASE: Duration = Duration::from_secs(60);
const RENEW_EVERY: Duration = Duration::from_secs(15);
/// For work that is not announced: from an `admin` command, or due after a back-off or a lease.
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

    /// Runs until `closing`. The tasks in hand then have a moment to end, and the rest are left to any worker.
    pub async fn run(self, closing: CancellationToken) {
        let mut enqueued = self.db.watch(TOPIC);
        let (mut running, mut in_hand) = (JoinSet::new(), Vec::new());
        let mut renewal = Box::pin(self.clock.sleep(RENEW_EVERY));
        let mut may_have_strays = true;
        while !closing.is_cancelled() {
            let next_look = self.clock.sleep(LOOK_EVERY);
            may_have_strays = may_have_strays && self.release_strays(&in_hand).await.is_err();
            let claims = self.claim(MAX_RUNNING - running.len()).await;
            // The claim may have been committed, and only its answer lost.
            may_have_strays |= claims.is_err();
            for claim in claims.unwrap_or_default() {
                in_hand.push(claim.id.clone());
                running.spawn(self.perform(claim));
            }
            tokio::select! {
                () = enqueued.changed() => {}
                Some(first) = running.join_next() => {
                    let others = std::iter::from_fn(|| running.try_join_next());
                    let ended: Vec<_> = [first].into_iter().chain(others).flatten().collect();
                    in_hand.retain(|id| !ended.contains(id));
                }
                () = next_look => {}
                () = closing.cancelled() => {}
                () = &mut renewal => {
                    renewal = Box::pin(self.clock.sleep(RENEW_EVERY));
                    self.renew().await.ok();
                }
            }
        }
        self.clock.timeout(GRACE, async { while running.join_next().await.is_some() {} }).await;
        running.shutdown().await;
        self.release_strays(&[]).await.ok();
    }

    /// Frees what this machine owns but is not running, as after a restart, without waiting for a lease to end.
    async fn release_strays(&self, in_hand: &[Id<Lease>]) -> Result<()> {
        let conn = &mut self.db.read();
        let owned: Vec<(Id<Lease>,)> = sql!("SELECT id FROM tasks WHERE owner = $1", &self.machine).all(conn).await?;
        for (id,) in owned.iter().filter(|(id,)| !in_hand.contains(id)) {
            sql!("UPDATE tasks SET owner = NULL, due_at = 0 WHERE id = $1 AND owner = $2", id, &self.machine)
                .execute(conn)
                .await?;
        }
        Ok(())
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

    fn perform(&self, Claim { id, kind, payload, fence }: Claim) -> impl Future<Output = Id<Lease>> + use<S> {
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
            lease.task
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
