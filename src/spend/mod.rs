//! What model calls cost, and the limits on that and on how much is done in a day. Days and months are UTC's.

mod budget;
mod cap;
mod meter;
mod quota;
mod report;

pub use budget::{Budget, BudgetStatus, Level, SetBudget, ShowBudget};
pub use cap::{Caps, PersonCap, ResetCap, SetCap, ShowCaps};
pub use meter::{Payer, Reservation, Tariff, Usage};
pub use quota::{Consumer, Counted, ListQuotas, Per, Quota, QuotaStatus, RemoveQuota, SetQuota};
pub use report::{Share, ShowSpend, Spend};

use crate::base::{Cost, Result, Timestamp};
use crate::db::{Conn, sql};
use crate::ops::WorkspaceId;

fn date_of(day: i64) -> jiff::civil::Date {
    jiff::tz::Offset::UTC
        .to_datetime(jiff::Timestamp::from_millisecond(Timestamp::of_day(day).0).unwrap_or_default())
        .date()
}

/// The first day of its month.
fn month_of(time: Timestamp) -> i64 {
    time.day() - i64::from(date_of(time.day()).day() - 1)
}

/// In this month, by the whole workspace or by one plugin.
pub async fn spent(conn: &mut Conn, workspace: &WorkspaceId, plugin: Option<&str>, now: Timestamp) -> Result<Cost> {
    let query = sql!(
        "SELECT CAST(COALESCE(SUM(cost), 0) AS BIGINT) FROM model_usage
         WHERE workspace_id = $1 AND day >= $2 AND plugin = COALESCE($3, plugin)",
        workspace,
        month_of(now),
        plugin,
    );
    Ok(Cost(query.value(conn).await?.unwrap_or_default()))
}
