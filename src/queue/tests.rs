use std::time::Duration;

use serde::Deserialize;
use tokio::sync::{mpsc, oneshot};

use super::worker::LEASE;
use super::*;
use crate::base::Clock;

/// A task that reports that it began, and ends as the test says.
#[derive(Serialize, Deserialize)]
struct Probe {
    lane: String,
    name: String,
}

struct Begun {
    name: String,
    lease: Lease,
    end: oneshot::Sender<Result<()>>,
}

impl Task for Probe {
    const KIND: &str = "probe";

    type State = mpsc::UnboundedSender<Begun>;

    fn lane(&self) -> &str {
        &self.lane
    }

    async fn run(self, begun: Self::State, lease: Lease) -> Result<()> {
        let (end, ended) = oneshot::channel();
        begun.send(Begun { name: self.name, lease, end }).ok();
        ended.await?
    }
}

struct Queue {
    db: Db,
    clock: Clock,
    _database: test_database::TestDatabase,
}

impl Queue {
    async fn new() -> Self {
        let database = test_database::TestDatabase::create().await.unwrap();
        let db = Db::open(database.url().map(Into::into).as_ref(), database.folder()).await.unwrap();
        Self { db, clock: Clock::default(), _database: database }
    }

    fn worker(&self, machine: &str, clock: &Clock) -> (tokio::task::JoinHandle<()>, mpsc::UnboundedReceiver<Begun>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (
            tokio::spawn(
                Worker::new(self.db.clone(), clock.clone(), machine.into(), sender)
                    .handling::<Probe>()
                    .run(Default::default()),
            ),
            receiver,
        )
    }

    async fn add(&self, lane: &str, name: &str) -> Conn {
        let mut conn = self.db.write(lane).await.unwrap();
        enqueue(&mut conn, self.clock.now(), &Probe { lane: lane.into(), name: name.into() }).await.unwrap();
        conn
    }
}

#[tokio::test]
async fn a_lane_runs_in_order_beside_other_lanes_and_only_what_was_committed() {
    let queue = Queue::new().await;
    let (_worker, mut begun) = queue.worker("one", &queue.clock);
    drop(queue.add("a", "rolled back").await);
    queue.add("a", "first").await.commit().await.unwrap();
    let first = begun.recv().await.unwrap();
    queue.add("a", "second").await.commit().await.unwrap();
    queue.add("b", "other").await.commit().await.unwrap();
    let other = begun.recv().await.unwrap();
    assert_eq!((first.name.as_str(), other.name.as_str()), ("first", "other"));
    first.end.send(Ok(())).unwrap();
    assert_eq!(begun.recv().await.unwrap().name, "second");
}

#[tokio::test]
async fn a_worker_that_lost_its_lease_can_write_nothing() {
    let queue = Queue::new().await;
    let (_stalled, mut begun) = queue.worker("one", &queue.clock);
    queue.add("a", "task").await.commit().await.unwrap();
    let old = begun.recv().await.unwrap();

    let later = Clock::default();
    later.skip(LEASE * 2);
    let (_successor, mut begun) = queue.worker("two", &later);
    let new = begun.recv().await.unwrap();
    assert!(old.lease.write("a").await.is_err());
    assert!(new.lease.write("a").await.is_ok());
}

#[tokio::test]
async fn a_restarted_machine_takes_its_tasks_up_at_once() {
    let queue = Queue::new().await;
    let (worker, mut begun) = queue.worker("one", &queue.clock);
    queue.add("a", "task").await.commit().await.unwrap();
    let _in_hand = begun.recv().await.unwrap();
    worker.abort();
    let (_worker, mut begun) = queue.worker("one", &queue.clock);
    assert!(queue.clock.timeout(LEASE / 2, begun.recv()).await.is_some());
}

#[tokio::test]
async fn a_failed_task_runs_again_before_the_next_of_its_lane() {
    let queue = Queue::new().await;
    let (_worker, mut begun) = queue.worker("one", &queue.clock);
    queue.add("a", "failing").await.commit().await.unwrap();
    queue.add("a", "next").await.commit().await.unwrap();
    begun.recv().await.unwrap().end.send(Err(Error::internal("the database was away"))).unwrap();
    let again = loop {
        queue.clock.skip(Duration::from_secs(3));
        tokio::task::yield_now().await;
        if let Ok(again) = begun.try_recv() {
            break again;
        }
    };
    assert_eq!(again.name, "failing");
}
