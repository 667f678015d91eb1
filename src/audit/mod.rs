//! Reading the audit trail. Operations write it, in `ops::audit`.

mod export;

pub use export::{ExportAudit, Format};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::{Error, Result, Timestamp};
use crate::db::{containing, sql};
use crate::ops::audit::Record;
use crate::ops::{Access, Context, List, Operation, Permission, Read, Via};
use crate::phrase;

const DAY: std::time::Duration = std::time::Duration::from_hours(24);
/// A filter that fits more people or operations than this soon fills a page without their index.
const FEW_VALUES: u8 = 16;

/// Lists the workspace's changes, newest first.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAudit {
    /// Only operations whose name holds this, such as `app.` or `member.remove`.
    pub op: Option<String>,
    /// Only by those whose email address or key's name holds this.
    pub who: Option<String>,
    /// Only those that came this way.
    pub via: Option<Via>,
    /// The first day, in UTC, such as 2027-01-31.
    pub from: Option<String>,
    /// The last day, in UTC.
    pub to: Option<String>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
    /// For fewer than a page holds.
    pub limit: Option<u8>,
}

impl Operation for ListAudit {
    const NAME: &str = "audit.list";
    const ACCESS: Access = Access::Permission(Permission::AuditRead);

    type Output = List<Record>;
}

impl Read for ListAudit {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let size = self.limit.map_or(usize::MAX, usize::from).clamp(1, Self::Output::PAGE);
        Ok(List::of_size(self.records(cx, size + 1).await?, size, |record| record.id.to_string()))
    }
}

/// The newest records with one value in a column, which its index gives in that order.
macro_rules! records_by {
    ($column:literal) => {
        concat!(
            "SELECT id, at, who, via, op, delta, job, change, more_changes FROM audit WHERE workspace_id = $1 AND ",
            $column,
            " = $2 AND (at, id) < ($3, $4) AND at >= $5
               AND via LIKE $6 AND op LIKE $7 ESCAPE '!' AND who_key LIKE $8 ESCAPE '!'
             ORDER BY at DESC, id DESC LIMIT $9"
        )
    };
}

/// The different values of a column that fit a pattern, found by hopping through its index.
macro_rules! values_of {
    ($column:literal) => {
        concat!(
            "WITH RECURSIVE hops (found) AS (SELECT MIN(",
            $column,
            ") FROM audit WHERE workspace_id = $1
                 UNION ALL SELECT (SELECT MIN(",
            $column,
            ") FROM audit WHERE workspace_id = $1 AND ",
            $column,
            " > found)
                 FROM hops WHERE found IS NOT NULL)
             SELECT found FROM hops WHERE found LIKE $2 ESCAPE '!' LIMIT $3"
        )
    };
}

impl ListAudit {
    async fn records(&self, cx: &mut Context, limit: usize) -> Result<Vec<Record>> {
        let (from, mut before) = (
            midnight("from", self.from.as_deref())?.unwrap_or(Timestamp(0)),
            (midnight("to", self.to.as_deref())?.map_or(Timestamp(i64::MAX), |start| start + DAY), ""),
        );
        if let Some(cursor) = self.cursor.as_deref() {
            let query = sql!("SELECT at FROM audit WHERE workspace_id = $1 AND id = $2", &cx.actor.workspace, cursor);
            before = before.min((query.value(&mut cx.conn).await?.unwrap_or(Timestamp(0)), cursor));
        }
        let ((text, values), mut records) = (self.narrowest_index(cx).await?, Vec::<Record>::new());
        for (value,) in values {
            let query = sql!(
                text,
                &cx.actor.workspace,
                value,
                before.0,
                before.1,
                from,
                self.via.map_or("%".to_owned(), |via| via.to_string()),
                pattern(&self.op),
                pattern(&self.who),
                i64::try_from(limit)?,
            );
            records.extend(query.all(&mut cx.conn).await?);
            records.sort_by(|one, other| (other.at, other.id.as_str()).cmp(&(one.at, one.id.as_str())));
            records.truncate(limit);
        }
        Ok(records)
    }

    /// A query, and the values to run it for.
    async fn narrowest_index(&self, cx: &mut Context) -> Result<(&'static str, Vec<(String,)>)> {
        let by_text = [
            (&self.who, values_of!("who_key"), records_by!("who_key")),
            (&self.op, values_of!("op"), records_by!("op")),
        ];
        let mut choices = Vec::new();
        for (typed, values, records) in by_text.into_iter().filter(|(typed, ..)| typed.is_some()) {
            let query = sql!(values, &cx.actor.workspace, pattern(typed), i64::from(FEW_VALUES) + 1);
            choices.push((records, query.all(&mut cx.conn).await?));
        }
        let few = choices.into_iter().filter(|(_, values)| values.len() <= FEW_VALUES.into());
        Ok(few.min_by_key(|(_, values)| values.len()).unwrap_or(match self.via {
            Some(via) => (records_by!("via"), vec![(via.to_string(),)]),
            None => (records_by!("workspace_id"), vec![(cx.actor.workspace.to_string(),)]),
        }))
    }
}

fn pattern(typed: &Option<String>) -> String {
    containing(&typed.as_deref().unwrap_or_default().trim().to_lowercase())
}

fn midnight(field: &str, day: Option<&str>) -> Result<Option<Timestamp>> {
    let parse = |day: &str| format!("{}T00:00Z", day.trim()).parse::<jiff::Timestamp>();
    let start = day.map(parse).transpose().map_err(|_| Error::invalid(field, phrase!(error_day)))?;
    Ok(start.map(|start| Timestamp(start.as_millisecond())))
}
