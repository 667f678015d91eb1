//! Copies a whole installation's rows between SQLite and either kind of database.

use futures::TryStreamExt;
use sqlx::{AssertSqlSafe, Row};

use super::{Db, sql};

impl Db {
    /// As they all were at one moment, in place of whatever `target` held, in one transaction.
    pub async fn copy_into(&self, target: &Self) -> anyhow::Result<()> {
        // The only text of a query that is not written here comes from our own schema.
        let schema = &mut if self.is_sqlite { self } else { target }.read();
        let query = sql!(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB '[a-z]*' AND name NOT GLOB 'sqlite*' ORDER BY rowid"
        );
        let tables: Vec<(String,)> = query.all(schema).await?;
        let mut from =
            self.readers.begin(if self.is_sqlite { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ" }).await?;
        let mut into = target.writers.begin("BEGIN").await?;
        for (table,) in tables.iter().rev() {
            sqlx::query(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(into.connection()?).await?;
        }
        for (table,) in &tables {
            let columns: Vec<(String, String)> =
                sql!("SELECT name, type FROM pragma_table_info($1)", table).all(schema).await?;
            let names = Vec::from_iter(columns.iter().map(|(name, _)| name.as_str())).join(", ");
            let places = Vec::from_iter((1..=columns.len()).map(|number| format!("${number}"))).join(", ");
            let insert: std::sync::Arc<str> = format!("INSERT INTO {table} ({names}) VALUES ({places})").into();
            let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT {names} FROM {table}"))).fetch(from.connection()?);
            while let Some(row) = rows.try_next().await? {
                let mut query = sqlx::query(AssertSqlSafe(insert.clone()));
                for (index, (_, kind)) in columns.iter().enumerate() {
                    query = match kind.as_str() {
                        "BIGINT" => query.bind(row.try_get::<Option<i64>, _>(index)?),
                        "BYTEA" => query.bind(row.try_get::<Option<Vec<u8>>, _>(index)?),
                        _ => query.bind(row.try_get::<Option<String>, _>(index)?),
                    };
                }
                query.execute(into.connection()?).await?;
            }
        }
        from.commit().await?;
        Ok(into.commit().await?)
    }

    /// A SQLite database is then all in its one file.
    pub async fn close(self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}
