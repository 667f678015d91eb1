//! A fresh data folder and database for one test.

use std::path::Path;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

/// A PostgreSQL server, as a URL with no database. Without it, tests run on SQLite.
pub const POSTGRES_VARIABLE: &str = "COUNTERSIGN_TEST_POSTGRES";

pub struct TestDatabase {
    folder: TempDir,
    url: Option<String>,
}

impl TestDatabase {
    /// A PostgreSQL database is left behind, on a server that is thrown away after the run.
    pub async fn create() -> anyhow::Result<Self> {
        let folder = tempfile::Builder::new().prefix("countersign_").rand_bytes(12).tempdir()?;
        let Ok(server) = std::env::var(POSTGRES_VARIABLE) else { return Ok(Self { folder, url: None }) };
        let name = folder.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut conn = PgConnection::connect(&format!("{server}/postgres")).await?;
        conn.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await?;
        Ok(Self { folder, url: Some(format!("{server}/{name}")) })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// `None` for SQLite in the folder.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }
}

/// A server that ran in the test's own process keeps its connections, and a few hundred tests would use up PostgreSQL's.
impl Drop for TestDatabase {
    fn drop(&mut self) {
        let Some(url) = self.url.clone() else { return };
        let hang_up = async move {
            let others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                          WHERE datname = current_database() AND pid <> pg_backend_pid()";
            anyhow::Ok(PgConnection::connect(&url).await?.execute(others).await?)
        };
        std::thread::spawn(|| tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(hang_up));
    }
}
