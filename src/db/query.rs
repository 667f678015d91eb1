use futures::TryStreamExt;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, Decode, Encode, FromRow, Row, Type};

use super::Conn;
use crate::base::Result;

/// A query with its values for `$1`, `$2` and so on. The text is static, so input is never SQL.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::db::Sql::new($text)$(.bind($value))*
    };
}

pub(crate) use sql;

#[must_use]
pub struct Sql(Query<'static, Any, AnyArguments>);

impl Sql {
    pub fn new(text: &'static str) -> Self {
        Self(sqlx::query(text))
    }

    pub fn bind<'v>(self, value: impl Encode<'v, Any> + Type<Any>) -> Self {
        Self(self.0.bind(value))
    }

    /// Answers how many rows changed.
    pub async fn execute(self, conn: &mut Conn) -> Result<u64> {
        if let Some(transaction) = &mut conn.transaction {
            return Ok(self.0.execute(transaction.connection()?).await?.rows_affected());
        }
        let mut lent = conn.db.writers.lend().await?;
        let done = self.0.execute(lent.connection()?).await?;
        lent.give_back();
        Ok(done.rows_affected())
    }

    pub async fn all<T: for<'r> FromRow<'r, AnyRow>>(self, conn: &mut Conn) -> Result<Vec<T>> {
        self.rows(conn).await?.iter().map(|row| Ok(T::from_row(row)?)).collect()
    }

    /// The first rows, until their sizes add up to `budget`. It reads outside any transaction.
    pub async fn up_to<T: for<'r> FromRow<'r, AnyRow>>(
        self,
        conn: &mut Conn,
        mut budget: usize,
        size: fn(&T) -> usize,
    ) -> Result<Vec<T>> {
        let mut lent = conn.db.readers.lend().await?;
        let (mut rows, mut items) = (self.0.fetch(lent.connection()?), Vec::new());
        while budget > 0
            && let Some(row) = rows.try_next().await?
        {
            let item = T::from_row(&row)?;
            budget = budget.saturating_sub(size(&item));
            items.push(item);
        }
        Ok(items)
    }

    pub async fn optional<T: for<'r> FromRow<'r, AnyRow>>(self, conn: &mut Conn) -> Result<Option<T>> {
        Ok(self.all(conn).await?.into_iter().next())
    }

    pub async fn one<T: for<'r> FromRow<'r, AnyRow>>(self, conn: &mut Conn) -> Result<T> {
        Ok(self.optional(conn).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The first column of the first row, if there is one.
    pub async fn value<T: for<'r> Decode<'r, Any> + Type<Any>>(self, conn: &mut Conn) -> Result<Option<T>> {
        Ok(self.rows(conn).await?.first().map(|row| row.try_get(0)).transpose()?)
    }

    pub async fn exists(self, conn: &mut Conn) -> Result<bool> {
        Ok(!self.rows(conn).await?.is_empty())
    }

    async fn rows(self, conn: &mut Conn) -> Result<Vec<AnyRow>> {
        if let Some(transaction) = &mut conn.transaction {
            return Ok(self.0.fetch_all(transaction.connection()?).await?);
        }
        let mut lent = conn.db.readers.lend().await?;
        let rows = self.0.fetch_all(lent.connection()?).await?;
        lent.give_back();
        Ok(rows)
    }
}

/// A pattern for `LIKE $1 ESCAPE '!'` that finds `text` anywhere, wildcards and all.
pub fn containing(text: &str) -> String {
    format!("%{}%", text.replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
