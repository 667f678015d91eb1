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
}

impl Operation for ListAudit {
    const NAME: &str = "audit.list";
    const ACCESS: Access = Access::Permission(Permission::AuditRead);

    type Output = List<Record>;
}

impl Read for ListAudit {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Ok(List::page(self.records(cx, Self::Output::LIMIT).await?, |record| record.id.to_string()))
    }
}

macro_rules! select_records {
    ($by_way:literal) => {
        concat!(
            "SELECT * FROM audit WHERE workspace_id = $1 AND id < $2 AND ",
            $by_way,
            " AND at >= $4 AND at < $5 AND op LIKE $6 ESCAPE '!' AND who_key LIKE $7 ESCAPE '!'
             ORDER BY id DESC LIMIT $8"
        )
    };
}

impl ListAudit {
    async fn records(&self, cx: &mut Context, limit: i64) -> Result<Vec<Record>> {
        const DAY: std::time::Duration = std::time::Duration::from_secs(86_400);
        let part = |typed: &Option<String>| containing(&typed.as_deref().unwrap_or_default().trim().to_lowercase());
        let query = sql!(
            // Two texts, since a condition that may be void cannot use its index.
            if self.via.is_some() { select_records!("via = $3") } else { select_records!("via = COALESCE($3, via)") },
            &cx.actor.workspace,
            self.cursor.as_deref().unwrap_or("z"),
            self.via,
            midnight("from", self.from.as_deref())?.unwrap_or(Timestamp(0)),
            midnight("to", self.to.as_deref())?.map_or(Timestamp(i64::MAX), |start| start + DAY),
            part(&self.op),
            part(&self.who),
            limit,
        );
        query.all(&mut cx.conn).await
    }
}

fn midnight(field: &str, day: Option<&str>) -> Result<Option<Timestamp>> {
    let parse = |day: &str| format!("{}T00:00Z", day.trim()).parse::<jiff::Timestamp>();
    let start = day.map(parse).transpose().map_err(|_| Error::invalid(field, phrase!(error_day)))?;
    Ok(start.map(|start| Timestamp(start.as_millisecond())))
}
