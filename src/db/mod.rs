//! One set of queries, on SQLite or PostgreSQL.

mod changes;
mod column;
mod copy;
mod pool;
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
use pool::{Lent, Pool};
pub(crate) use query::{Sql, containing, sql};
use sha2::{Digest, Sha256};
use sqlx::AssertSqlSafe;
use sqlx::any::AnyConnectOptions;
use url::Url;

use crate::base::{Result, Secret};

pub const SQLITE_FILE: &str = "countersign.db";
/// Lies beside a SQLite file that is out of date.
pub const MOVED_FILE: &str = "moved-to-postgres";
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 15000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";

/// More than we have, so that none is planned twice on one connection.
const PLANNED_STATEMENTS: &str = "1000";

#[derive(Clone)]
pub struct Db {
    readers: Pool,
    /// On SQLite a single connection, so that writers queue fairly instead of polling for the lock.
    writers: Pool,
    is_sqlite: bool,
    changes: Arc<Changes>,
}

/// Where a query runs: on any free connection, or inside a transaction.
pub struct Conn {
    db: Db,
    transaction: Option<Lent>,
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
        let (is_sqlite, mut options) = (url.starts_with("sqlite:"), url.parse::<AnyConnectOptions>()?);
        let (writers, readers) = if is_sqlite {
            (Pool::new(options.clone(), 1, Some(SQLITE_SETTINGS))?, Pool::new(options, 4, Some(SQLITE_SETTINGS))?)
        } else {
            let (setting, url) = ("statement-cache-capacity", &mut options.database_url);
            if !url.query_pairs().any(|(name, _)| name == setting) {
                url.query_pairs_mut().append_pair(setting, PLANNED_STATEMENTS);
            }
            let shared = Pool::new(options, 16, None)?;
            (shared.clone(), shared)
        };
        let mut migrating = writers.lend().await?;
        sqlx::migrate!().run_direct(None, migrating.connection()?, false).await?;
        migrating.give_back();
        Ok(Self { readers, writers, is_sqlite, changes: Arc::default() })
    }

    /// Whether other servers may be using it too.
    pub fn is_shared(&self) -> bool {
        !self.is_sqlite
    }

    pub async fn is_reachable(&self) -> bool {
        sql!("SELECT 1").exists(&mut self.read()).await.is_ok()
    }

    pub fn read(&self) -> Conn {
        Conn { db: self.clone(), transaction: None, topics: Vec::new() }
    }

    /// Begins a transaction that runs alone among those of the same `scope`, usually a workspace.
    /// So what it reads before writing stays true, on PostgreSQL as on SQLite.
    pub async fn write(&self, scope: &str) -> Result<Conn> {
        self.begin(&lock(scope)).await
    }

    /// Begins a transaction that runs beside any other, and whose commit PostgreSQL may lose in a crash of its own.
    pub async fn write_in_background(&self) -> Result<Conn> {
        self.begin("SET LOCAL synchronous_commit = off").await
    }

    /// Subscribe before reading what the topic covers, or a change in between is missed.
    pub fn watch(&self, topic: &str) -> Watcher {
        self.changes.watch(topic)
    }

    /// Wakes a topic's watchers in this process, for a change outside the database, such as a new log line.
    pub fn announce(&self, topic: &str) {
        self.changes.announce(topic);
    }

    /// PostgreSQL is told `first` in the same round trip.
    async fn begin(&self, first: &str) -> Result<Conn> {
        let transaction = match self.is_sqlite {
            true => self.writers.begin("BEGIN IMMEDIATE").await?,
            false => self.writers.begin(AssertSqlSafe(format!("BEGIN; {first}"))).await?,
        };
        Ok(Conn { transaction: Some(transaction), ..self.read() })
    }
}

impl Conn {
    /// Makes this transaction run alone in a further scope. On SQLite, every one runs alone anyway.
    pub async fn include(&mut self, scope: &str) -> Result<()> {
        if let Some(transaction) = self.transaction.as_mut().filter(|_| !self.db.is_sqlite) {
            sqlx::raw_sql(AssertSqlSafe(lock(scope))).execute(transaction.connection()?).await?;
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
        if let Some(transaction) = self.transaction.take() {
            transaction.commit().await?;
        }
        self.topics.iter().for_each(|topic| self.db.announce(topic));
        if self.db.is_shared() && !self.topics.is_empty() {
            self.db.changes.note_committed(self.topics);
        }
        Ok(())
    }
}

/// The statement that has PostgreSQL wait for `scope`. Only a number gets into its text.
fn lock(scope: &str) -> String {
    let number = Sha256::digest(scope).first_chunk().copied().map_or(0, i64::from_be_bytes);
    format!("SELECT 1 FROM pg_advisory_xact_lock({number})")
}

/// Makes the file for this user alone, as the data folder may be one that others can read.
fn sqlite_url(file: &Path) -> anyhow::Result<String> {
    // Opening and closing a database that this process already uses would drop its locks.
    if !file.exists() {
        File::options().create(true).append(true).mode(0o600).open(file)?;
    }
    Ok(format!("sqlite://{}", Url::from_file_path(file).ok().context("the data folder is not absolute")?.path()))
}
