use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use super::{BudgetStatus, ShowBudget, date_of, month_of};
use crate::base::{Cost, Error, Result, Timestamp};
use crate::db::sql;
use crate::ops::{Access, Context, Operation, Permission, Read, WorkspaceId};
use crate::phrase;

const MAX_SHARES: usize = 50;

/// Shows what models cost in a month, by day, agent, person and model.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowSpend {
    /// Such as `2027-01`. By default, this one.
    pub month: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Spend {
    pub month: String,
    pub previous_month: String,
    /// As it stands now, whichever month is shown.
    pub budget: BudgetStatus,
    pub total: Share,
    /// Each day of the month.
    pub by_day: Vec<Share>,
    /// The dearest first. The assistant has no name here, and nor does the person of a job that nobody started.
    pub by_agent: Vec<Share>,
    pub by_person: Vec<Share>,
    pub by_model: Vec<Share>,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Share {
    pub name: String,
    pub calls: i64,
    pub tokens: i64,
    pub cost_usd: Cost,
}

#[derive(FromRow)]
struct Row {
    day: i64,
    person: String,
    plugin: String,
    agent: String,
    model: String,
    calls: i64,
    tokens: i64,
    cost: i64,
}

impl ShowSpend {
    /// What makes its answer stale.
    pub fn topic(workspace: &WorkspaceId) -> String {
        format!("usage/{workspace}")
    }
}

impl Operation for ShowSpend {
    const NAME: &str = "spend.show";
    const ACCESS: Access = Access::Permission(Permission::UsageRead);

    type Output = Spend;
}

impl Read for ShowSpend {
    async fn read(self, cx: &mut Context) -> Result<Spend> {
        let begins = |month: &str| {
            format!("{}-01T00:00:00Z", month.trim())
                .parse::<jiff::Timestamp>()
                .ok()
                .filter(|time| time.as_second() >= 0)
        };
        let first = match self.month {
            Some(month) => {
                Timestamp(begins(&month).ok_or_else(|| Error::invalid("month", phrase!(error_month)))?.as_millisecond())
                    .day()
            }
            None => month_of(cx.now()),
        };
        let days = first..first + i64::from(date_of(first).days_in_month());
        let query = sql!(
            "SELECT * FROM model_usage WHERE workspace_id = $1 AND day >= $2 AND day < $3",
            &cx.actor.workspace,
            days.start,
            days.end
        );
        let rows: Vec<Row> = query.all(&mut cx.conn).await?;
        let dearest = |name_of: fn(&Row) -> String| {
            let mut shares = shares(&rows, [], name_of);
            shares.sort_by_key(|share| std::cmp::Reverse((share.cost_usd, share.tokens)));
            shares.truncate(MAX_SHARES);
            shares
        };
        let month = |day: i64| date_of(day).strftime("%Y-%m").to_string();
        Ok(Spend {
            month: month(first),
            previous_month: month(first - 1),
            budget: ShowBudget {}.read(cx).await?,
            total: dearest(|_| String::new()).pop().unwrap_or_default(),
            by_day: shares(&rows, days.map(|day| date_of(day).to_string()), |row| date_of(row.day).to_string()),
            by_agent: dearest(|row| {
                if row.plugin.is_empty() { String::new() } else { format!("{}.{}", row.plugin, row.agent) }
            }),
            by_person: dearest(|row| row.person.clone()),
            by_model: dearest(|row| row.model.clone()),
        })
    }
}

/// In the order of their names. Those in `always` are there even with nothing in them.
fn shares(rows: &[Row], always: impl IntoIterator<Item = String>, name_of: fn(&Row) -> String) -> Vec<Share> {
    let mut shares: BTreeMap<String, Share> = always.into_iter().map(|name| (name, Share::default())).collect();
    for row in rows {
        let share = shares.entry(name_of(row)).or_default();
        (share.calls, share.tokens, share.cost_usd.0) =
            (share.calls + row.calls, share.tokens + row.tokens, share.cost_usd.0 + row.cost);
    }
    shares.into_iter().map(|(name, share)| Share { name, ..share }).collect()
}
