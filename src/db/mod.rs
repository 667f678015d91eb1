//! One set of queries, on SQLite or PostgreSQL.

mod changes;
mod column;
mod copy;
mod query;
mod relay;

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use changes::Changes;
pub use changes::Watcher;
pub use column::{Flag, Json};
pub(crate) use column::{stored_as, text_column};
pub(crate) use query::{Sql, containing, sql};
use sqlx::any::AnyPoolOptions;
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AnyPool, Executor, Transaction};
use url::Url;

use crate::base::{Result, Secret};

pub const SQLITE_FILE: &str = "countersign.db";
/// Lies beside a SQLite file that is out of date.
pub const MOVED_FILE: &str = "moved-to-postgres";
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 15000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";

#[derive(Clone)]
pub struct Db {
    readers: AnyPool,
    /// On SQLite a single connection, so that writers queue fairly instead of polling for the lock.
    writers: AnyPool,
    /// For frequent writes that nobody waits for. On PostgreSQL one more connection, which has them planned.
    background: AnyPool,
    is_sqlite: bool,
    changes: Arc<Changes>,
}

/// Where a query runs: on any free connection, or inside a transaction.
pub struct Conn {
    db: Db,
    transaction: Option<Transaction<'static, Any>>,
    /// Used outside a transaction, in place of any free one.
    own: Option<PoolConnection<Any>>,
    topics: Vec<String>,
}

/// Marks where writing began that will not be kept.
pub struct Draft {
    is_whole_transaction: bool,
}

impl Db {
    /// Connects and migrates. Without a URL it uses SQLite in `data`.
    pub async fn open(url: Option<&Secret>, data: &Path) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let url = match url {
            Some(url) => url.expose().trim().to_owned(),
            None if data.join(MOVED_FILE).exists() => anyhow::bail!(
                "it was moved to PostgreSQL; set COUNTERSIGN_DATABASE_URL, or delete {} to go back to the day of the move",
                data.join(MOVED_FILE).display()
            ),
            None => sqlite_url(&data.join(SQLITE_FILE))?,
        };
        let is_sqlite = url.starts_with("sqlite:");
        let (writers, background, readers) = if is_sqlite {
            let writer = sqlite_pool(1).connect(&url).await?;
            (writer.clone(), writer, sqlite_pool(4).connect_lazy(&url)?)
        } else {
            let shared = pool(16).connect(&url).await?;
            // No other query would notice that this one's connection is dead.
            (shared.clone(), pool(1).test_before_acquire(true).connect_lazy(&url)?, shared)
        };
        sqlx::migrate!().run(&writers).await?;
        Ok(Self { readers, writers, background, is_sqlite, changes: Arc::default() })
    }

    /// Whether other servers may be using it too.
    pub fn is_shared(&self) -> bool {
        !self.is_sqlite
    }

    pub async fn is_reachable(&self) -> bool {
        sql!("SELECT 1").exists(&mut self.read()).await.is_ok()
    }

    pub fn read(&self) -> Conn {
        Conn { db: self.clone(), transaction: None, own: None, topics: Vec::new() }
    }

    /// For a writer that repeats a few statements all the time. PostgreSQL then has them planned, and is spared the
    /// pool's check after each. Take another after an error.
    pub async fn keep_connection(&self) -> Result<Conn> {
        let own = if self.is_sqlite { None } else { Some(self.writers.acquire().await?) };
        Ok(Conn { own, ..self.read() })
    }

    /// Begins a transaction that runs alone among those of the same `scope`, usually a workspace.
    /// So what it reads before writing stays true, on PostgreSQL as on SQLite.
    pub async fn write(&self, scope: &str) -> Result<Conn> {
        let begin = if self.is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" };
        let transaction = self.writers.begin_with(begin).await?;
        let mut conn = Conn { transaction: Some(transaction), ..self.read() };
        conn.include(scope).await?;
        Ok(conn)
    }

    /// Begins a transaction that runs beside any other, and whose commit PostgreSQL may lose in a crash of its own.
    pub async fn write_in_background(&self) -> Result<Conn> {
        let begin = if self.is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN; SET LOCAL synchronous_commit = off" };
        Ok(Conn { transaction: Some(self.background.begin_with(begin).await?), ..self.read() })
    }

    /// Subscribe before reading what the topic covers, or a change in between is missed.
    pub fn watch(&self, topic: &str) -> Watcher {
        self.changes.watch(topic)
    }

    /// Wakes a topic's watchers in this process, for a change outside the database, such as a new log line.
    pub fn announce(&self, topic: &str) {
        self.changes.announce(topic);
    }
}

impl Conn {
    /// Makes this transaction run alone in a further scope. On SQLite, every one runs alone anyway.
    pub async fn include(&mut self, scope: &str) -> Result<()> {
        if !self.db.is_sqlite {
            sql!("SELECT 1 FROM pg_advisory_xact_lock(hashtextextended($1, 0))", scope).execute(self).await?;
        }
        Ok(())
    }

    /// Whatever is written from here on is seen by this connection alone, until [`Self::discard`].
    pub async fn draft(&mut self, scope: &str) -> Result<Draft> {
        let is_whole_transaction = !self.is_transaction();
        if is_whole_transaction {
            *self = self.db.write(scope).await?;
        }
        sql!("SAVEPOINT draft").execute(self).await.map(|_| Draft { is_whole_transaction })
    }

    pub async fn discard(&mut self, draft: Draft) -> Result<()> {
        sql!("ROLLBACK TO SAVEPOINT draft").execute(self).await?;
        if draft.is_whole_transaction {
            *self = self.db.read();
        }
        Ok(())
    }

    /// Whether what it reads may yet be rolled back.
    pub fn is_transaction(&self) -> bool {
        self.transaction.is_some()
    }

    /// Wakes the topic's watchers on every replica, once this transaction has committed.
    pub fn announce(&mut self, topic: &str) {
        self.topics.push(topic.to_owned());
    }

    pub async fn commit(mut self) -> Result<()> {
        self.commit_and_keep().await
    }

    pub async fn commit_and_keep(&mut self) -> Result<()> {
        if let Some(transaction) = self.transaction.take() {
            transaction.commit().await?;
        }
        let topics = std::mem::take(&mut self.topics);
        topics.iter().for_each(|topic| self.db.announce(topic));
        if self.db.is_shared() && !topics.is_empty() {
            self.db.changes.note_committed(topics);
        }
        Ok(())
    }

    /// `None` if any free one will do.
    fn connection(&mut self) -> Option<&mut AnyConnection> {
        self.transaction.as_deref_mut().or(self.own.as_deref_mut())
    }
}

/// Makes the file for this user alone, as the data folder may be one that others can read.
fn sqlite_url(file: &Path) -> anyhow::Result<String> {
    // Opening and closing a database that this process already uses would drop its locks.
    if !file.exists() {
        File::options().create(true).append(true).mode(0o600).open(file)?;
    }
    Ok(format!("sqlite://{}", Url::from_file_path(file).ok().context("the data folder is not absolute")?.path()))
}

fn pool(connections: u32) -> AnyPoolOptions {
    AnyPoolOptions::new().max_connections(connections).test_before_acquire(false)
}

fn sqlite_pool(connections: u32) -> AnyPoolOptions {
    pool(connections).after_connect(|conn, _| Box::pin(async { conn.execute(SQLITE_SETTINGS).await.map(drop) }))
}
