//! Caps on how many jobs or tool calls there are in a day.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::base::{Error, Phrase, Result, note};
use crate::db::sql;
use crate::ops::{
    Access, Context, Delta, List, Named, Operation, Outcome, Permission, Reach, Read, Write, removes_named,
};
use crate::phrase;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Quota {
    /// Made of its other fields, such as `calls/agent/desk.triage`.
    pub name: String,
    #[serde(flatten)]
    pub limit: SetQuota,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Counted {
    /// Of agents and flows.
    Jobs,
    /// Those that the gateway lets through.
    Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Per {
    Workspace,
    Person,
    Key,
    Agent,
}

/// Who a job or a call counts for.
#[derive(Clone, Copy, Default)]
pub struct Consumer<'a> {
    pub person: Option<&'a str>,
    pub key: Option<&'a str>,
    /// By their full names. A flow's job counts for each of its agents.
    pub agents: &'a [String],
}

impl Counted {
    pub fn label(self) -> Phrase {
        match self {
            Self::Jobs => phrase!(counted_jobs),
            Self::Calls => phrase!(counted_calls),
        }
    }
}

impl Per {
    pub fn label(self) -> Phrase {
        match self {
            Self::Workspace => phrase!(per_workspace),
            Self::Person => phrase!(per_person),
            Self::Key => phrase!(per_key),
            Self::Agent => phrase!(per_agent),
        }
    }
}

impl Named for Quota {
    const KIND: &str = "quota";

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![(phrase!(quota), Some(self.sentence()))]
    }
}

impl Quota {
    pub fn sentence(&self) -> Phrase {
        let SetQuota { counts, per, only, per_day } = &self.limit;
        let whom = only.as_deref().map_or(per.label(), Phrase::verbatim);
        phrase!(quota_sentence, counts = counts.label(), limit = u64::from(*per_day), whom = whom)
    }

    /// Each of the `quotas` that holds for this consumer, and under whom it counts them.
    pub fn holding<'a>(quotas: &'a [Self], counts: Counted, consumer: Consumer<'a>) -> Vec<(&'a Self, &'a str)> {
        let subjects = |quota: &'a Self| -> Vec<_> {
            let all: Vec<&str> = match quota.limit.per {
                Per::Workspace => vec![""],
                Per::Person => consumer.person.into_iter().collect(),
                Per::Key => consumer.key.into_iter().collect(),
                Per::Agent => consumer.agents.iter().map(String::as_str).collect(),
            };
            let named =
                all.into_iter().filter(|subject| quota.limit.only.as_deref().is_none_or(|only| only == *subject));
            named.map(|subject| (quota, subject)).collect()
        };
        quotas.iter().filter(|quota| quota.limit.counts == counts).flat_map(subjects).collect()
    }

    /// Why there may be no more today, if so. Only a transaction of the workspace keeps that true.
    pub async fn refusal(cx: &mut Context, holding: &[(&Self, &str)]) -> Result<Option<Phrase>> {
        for (quota, subject) in holding {
            if quota.used(cx, Some(subject)).await? >= i64::from(quota.limit.per_day) {
                return Ok(Some(phrase!(quota_is_used, quota = quota.sentence())));
            }
        }
        Ok(None)
    }

    pub async fn count(cx: &mut Context, holding: &[(&Self, &str)]) -> Result<()> {
        for (quota, subject) in holding {
            let query = sql!(
                "INSERT INTO quota_usage (workspace_id, quota, subject, day, used) VALUES ($1, $2, $3, $4, 1)
                 ON CONFLICT (workspace_id, quota, subject) DO UPDATE
                 SET used = CASE WHEN quota_usage.day < $4 THEN 1 ELSE quota_usage.used + 1 END,
                     day = CASE WHEN quota_usage.day < $4 THEN $4 ELSE quota_usage.day END",
                &cx.actor.workspace,
                &quota.name,
                *subject,
                cx.now().day(),
            );
            query.execute(&mut cx.conn).await?;
        }
        Ok(())
    }

    /// Today, by one subject or by the one that has used most.
    async fn used(&self, cx: &mut Context, subject: Option<&str>) -> Result<i64> {
        let query = sql!(
            "SELECT COALESCE(MAX(used), 0) FROM quota_usage
             WHERE workspace_id = $1 AND quota = $2 AND subject = COALESCE($3, subject) AND day >= $4",
            &cx.actor.workspace,
            &self.name,
            subject,
            cx.now().day(),
        );
        Ok(query.value(&mut cx.conn).await?.unwrap_or_default())
    }
}

/// Lists the quotas, and how much of each is used today.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListQuotas {}

#[derive(Clone, Serialize, JsonSchema)]
pub struct QuotaStatus {
    #[serde(flatten)]
    pub quota: Quota,
    /// By whoever has used most.
    pub used: i64,
}

impl Operation for ListQuotas {
    const NAME: &str = "quota.list";
    const ACCESS: Access = Access::Permission(Permission::UsageRead);

    type Output = List<QuotaStatus>;
}

impl Read for ListQuotas {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let mut items = Vec::new();
        for quota in Quota::all(cx).await? {
            items.push(QuotaStatus { used: quota.used(cx, None).await?, quota });
        }
        Ok(List::whole(items))
    }
}

/// Caps the jobs or the tool calls in a day. It counts from when it is first set.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetQuota {
    pub counts: Counted,
    pub per: Per,
    pub per_day: u32,
    /// For just one: a person's email address, a key's id, or an agent's full name. By default, for each.
    pub only: Option<String>,
}

impl SetQuota {
    /// A misspelt one would cap nothing. An agent may be capped before its plugin is installed.
    async fn require_subject(&self, cx: &mut Context) -> Result<()> {
        let (text, only) = match (self.per, &self.only) {
            (Per::Key, Some(only)) => ("SELECT id FROM credentials WHERE key_workspace = $1 AND id = $2", only),
            (Per::Person, Some(only)) => {
                ("SELECT id FROM members JOIN people ON id = person_id WHERE workspace_id = $1 AND email = $2", only)
            }
            _ => return Ok(()),
        };
        let is_there = sql!(text, &cx.actor.workspace, only).exists(&mut cx.conn).await?;
        is_there.then_some(()).ok_or_else(|| Error::not_found(phrase!(unknown_name, name = only)).at("only"))
    }

    fn quota(&self) -> Result<Quota> {
        let only = note("only", self.only.as_deref())?.map(|only| only.to_lowercase());
        let is_possible = |only: &String| match self.per {
            Per::Workspace => false,
            Per::Person => only.contains('@'),
            Per::Key => only.starts_with("key-"),
            Per::Agent => only.contains('.') && !only.contains(['@', ':']),
        };
        if !only.as_ref().is_none_or(is_possible) {
            return Err(Error::invalid("only", phrase!(error_quota_only)));
        }
        let name = [self.counts.to_string(), self.per.to_string()]
            .into_iter()
            .chain(only.clone())
            .collect::<Vec<_>>()
            .join("/");
        Ok(Quota { name, limit: Self { only, ..self.clone() } })
    }
}

impl Operation for SetQuota {
    const NAME: &str = "quota.set";
    const ACCESS: Access = Access::Permission(Permission::BudgetsWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Quota;
}

impl Write for SetQuota {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let quota = self.quota()?;
        quota.limit.require_subject(cx).await?;
        quota.stored(cx, phrase!(change_quota_set)).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Quota>> {
        let quota = self.quota()?;
        quota.put(cx).await.map(|()| Outcome::done(quota))
    }
}

removes_named! {
    /// Removes a quota.
    RemoveQuota { name }, Quota, "quota.remove", BudgetsWrite, |name| phrase!(change_quota_remove, name = name)
}
