//! Connections, lent for one query or one transaction.
//!
//! sqlx's own pool takes its connections in turn and checks each after every query. This one lends the one that was
//! used last, which has its statements planned, and checks one only if its work broke off.

use std::time::{Duration, Instant};

use deadpool::Runtime;
use deadpool::managed::{self, Manager, Metrics, Object, PoolError, QueueMode, RecycleError, RecycleResult};
use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, ConnectOptions, Connection, Executor, SqlSafeStr};

const WAIT_LIMIT: Duration = Duration::from_secs(30);
/// After this, a firewall may have forgotten the connection.
const IDLE_LIMIT: Duration = Duration::from_secs(5 * 60);
/// Replaced at this age, so that a busy one too follows a host name that has moved.
const AGE_LIMIT: Duration = Duration::from_secs(30 * 60);
/// Shorter than the wait for a connection, so that the refusal itself is reported.
const START_LIMIT: Duration = Duration::from_secs(20);
const CONNECT_PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Pool(managed::Pool<Opener>);

struct Opener {
    options: AnyConnectOptions,
    settings: Option<&'static str>,
}

/// Dropped before it is given back or committed, it is rolled back and checked.
pub(super) struct Lent {
    connection: Option<Object<Opener>>,
    is_in_transaction: bool,
}

impl Pool {
    /// `settings` are run on each new connection.
    pub(super) fn new(options: AnyConnectOptions, size: usize, settings: Option<&'static str>) -> anyhow::Result<Self> {
        let builder = managed::Pool::builder(Opener { options, settings }).max_size(size).queue_mode(QueueMode::Lifo);
        Ok(Self(
            builder.runtime(Runtime::Tokio1).wait_timeout(Some(WAIT_LIMIT)).create_timeout(Some(WAIT_LIMIT)).build()?,
        ))
    }

    pub(super) async fn lend(&self) -> sqlx::Result<Lent> {
        match self.0.get().await {
            Ok(connection) => Ok(Lent { connection: Some(connection), is_in_transaction: false }),
            Err(PoolError::Backend(error)) => Err(error),
            Err(_) => Err(sqlx::Error::PoolTimedOut),
        }
    }

    pub(super) async fn begin(&self, statements: impl SqlSafeStr) -> sqlx::Result<Lent> {
        let mut lent = self.lend().await?;
        lent.is_in_transaction = true;
        sqlx::raw_sql(statements).execute(lent.connection()?).await.map(|_| lent)
    }

    pub(super) async fn close(&self) {
        for connection in self.0.retain(|_, _| false).removed {
            connection.close().await.ok();
        }
    }
}

impl Lent {
    pub(super) fn connection(&mut self) -> sqlx::Result<&mut AnyConnection> {
        self.connection.as_deref_mut().ok_or(sqlx::Error::PoolClosed)
    }

    pub(super) fn give_back(mut self) {
        self.connection = None;
    }

    pub(super) async fn commit(mut self) -> sqlx::Result<()> {
        sqlx::query("COMMIT").execute(self.connection()?).await.map(|_| self.give_back())
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        let Some(connection) = self.connection.take() else { return };
        let suspect = Suspect(Some(connection));
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(suspect.clear(self.is_in_transaction));
        }
    }
}

/// Leaves the pool unless it is cleared.
struct Suspect(Option<Object<Opener>>);

impl Suspect {
    async fn clear(mut self, is_in_transaction: bool) {
        let Some(connection) = self.0.as_deref_mut() else { return };
        let answered = match is_in_transaction {
            true => connection.execute("ROLLBACK").await.map(drop),
            false => connection.ping().await,
        };
        match answered {
            Ok(()) => self.0 = None,
            // The database is gone, so the idle ones would each fail a query too.
            Err(sqlx::Error::Io(_)) => {
                drop(self.0.as_ref().and_then(Object::pool).map(|pool| pool.retain(|_, _| false)))
            }
            Err(_) => {}
        }
    }
}

impl Drop for Suspect {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

impl Manager for Opener {
    type Type = AnyConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> sqlx::Result<AnyConnection> {
        let began = Instant::now();
        let mut connection = loop {
            match self.options.connect().await {
                Err(error) if is_starting(&error) && began.elapsed() < START_LIMIT => {
                    tokio::time::sleep(CONNECT_PAUSE).await
                }
                opened => break opened?,
            }
        };
        if let Some(settings) = self.settings {
            connection.execute(settings).await?;
        }
        Ok(connection)
    }

    async fn recycle(&self, _: &mut AnyConnection, metrics: &Metrics) -> RecycleResult<sqlx::Error> {
        let is_stale = metrics.last_used() > IDLE_LIMIT || metrics.age() > AGE_LIMIT;
        if is_stale { Err(RecycleError::message("stale")) } else { Ok(()) }
    }
}

/// As when the database and the server come up together.
fn is_starting(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Io(error) => error.kind() == std::io::ErrorKind::ConnectionRefused,
        sqlx::Error::Database(error) => error.is_transient_in_connect_phase(),
        _ => false,
    }
}
