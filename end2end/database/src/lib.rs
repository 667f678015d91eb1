//! A fresh data folder and database for one test.

use std::path::Path;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

/// A PostgreSQL server, as a URL with no database. Without it, tests run on SQLite.
const POSTGRES_VARIABLE: &str = "COUNTERSIGN_TEST_POSTGRES";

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
