use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::spent;
use crate::base::{Cost, Dollars, Phrase, Result};
use crate::ops::{Access, Context, Delta, Named, Operation, Outcome, Permission, Reach, Read, Write};
use crate::phrase;

/// A workspace has one, with no name.
#[derive(Serialize, Deserialize)]
pub struct Budget(Option<Dollars>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Fine,
    /// 80% or more.
    NearlySpent,
    /// Model calls are refused.
    Spent,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct BudgetStatus {
    pub monthly_usd: Option<Dollars>,
    /// In this month.
    pub spent_usd: Cost,
    pub level: Level,
}

impl Named for Budget {
    const KIND: &str = "budget";

    fn name(&self) -> &str {
        ""
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![(phrase!(field_monthly_budget), self.0.map(|amount| Phrase::verbatim(&amount.to_string())))]
    }
}

impl Budget {
    pub(super) async fn of(cx: &mut Context) -> Result<Option<Dollars>> {
        Ok(Self::find(cx, "").await?.and_then(|budget| budget.0))
    }
}

impl BudgetStatus {
    /// Of the workspace, or of one of its plugins.
    pub async fn of(cx: &mut Context, plugin: Option<&str>, monthly_usd: Option<Dollars>) -> Result<Self> {
        let now = cx.now();
        let spent_usd = spent(&mut cx.conn, &cx.actor.workspace, plugin, now).await?;
        let level = match monthly_usd.map(Cost::from) {
            Some(limit) if spent_usd >= limit => Level::Spent,
            Some(limit) if spent_usd.0 * 5 >= limit.0 * 4 => Level::NearlySpent,
            _ => Level::Fine,
        };
        Ok(Self { monthly_usd, spent_usd, level })
    }
}

/// Shows the workspace's monthly budget for models, and how much of it is spent.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowBudget {}

impl Operation for ShowBudget {
    const NAME: &str = "budget.show";
    const ACCESS: Access = Access::Permission(Permission::UsageRead);

    type Output = BudgetStatus;
}

impl Read for ShowBudget {
    async fn read(self, cx: &mut Context) -> Result<BudgetStatus> {
        let monthly_usd = Budget::of(cx).await?;
        BudgetStatus::of(cx, None, monthly_usd).await
    }
}

/// Caps what the workspace may spend on models in a calendar month. Without an amount, there is no cap.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetBudget {
    pub monthly_usd: Option<Dollars>,
}

impl Operation for SetBudget {
    const NAME: &str = "budget.set";
    const ACCESS: Access = Access::Permission(Permission::BudgetsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = BudgetStatus;
}

impl Write for SetBudget {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        Budget(self.monthly_usd).stored(cx, phrase!(change_budget_set)).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<BudgetStatus>> {
        Budget(self.monthly_usd).put(cx).await?;
        BudgetStatus::of(cx, None, self.monthly_usd).await.map(Outcome::done)
    }
}
