//! Looking at the policy, and trying it out.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SaveRule;
use super::change::Draft;
use crate::base::{Error, Result};
use crate::mcp::Object;
use crate::ops::{Access, Context, List, Operation, Permission, Prepare, Read, Reviewers};
use crate::phrase;
use crate::plugins::Setup;
use crate::policy::{Call, Caller, CallerKind, Comparison, Decision, History, Origin, Policy, Version};

/// Shows the rules and labels, and whether four eyes are on.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowPolicy {
    /// By default, the one in force.
    pub version: Option<i64>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct PolicyView {
    pub version: i64,
    #[serde(flatten)]
    pub policy: Arc<Policy>,
    pub reviewers: Reviewers,
    /// From the version before, if a version was named.
    pub changes: Vec<crate::ops::Change>,
}

impl Operation for ShowPolicy {
    const NAME: &str = "policy.show";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = PolicyView;
}

impl Read for ShowPolicy {
    async fn read(self, cx: &mut Context) -> Result<PolicyView> {
        let (ruling, Context { conn, actor, .. }) = (Setup::of(cx).await?.ruling.clone(), cx);
        let policy = match self.version {
            Some(version) => Version::policy(conn, &actor.workspace, version).await?.map(Arc::new),
            None => Some(Arc::clone(&ruling.policy)),
        };
        let policy = policy.ok_or_else(|| Error::not_found(phrase!(error_no_version)))?;
        let before = match self.version {
            Some(version) => Version::policy(conn, &actor.workspace, version - 1).await?,
            None => None,
        };
        Ok(PolicyView {
            version: self.version.unwrap_or(ruling.version),
            changes: before
                .map(|before| super::change::with_differences(crate::ops::Delta::private(), &before, &policy).changes)
                .unwrap_or_default(),
            policy,
            reviewers: Reviewers::of(conn, &actor.workspace).await?,
        })
    }
}

/// Lists the versions of the policy, newest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListVersions {
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListVersions {
    const NAME: &str = "policy.history";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = List<Version>;
}

impl Read for ListVersions {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Version::page(cx, self.cursor.and_then(|cursor| cursor.parse().ok())).await
    }
}

/// Checks a rule as saving it would, and saves nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CheckRule(pub SaveRule);

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Checked {
    /// Of the policy with this rule, to the one in force.
    pub comparison: Comparison,
    /// The installed functions that it is for.
    pub functions: Vec<String>,
}

impl Operation for CheckRule {
    const NAME: &str = "policy.rule.check";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = Checked;
}

impl Read for CheckRule {
    async fn read(self, cx: &mut Context) -> Result<Checked> {
        let (draft, setup) = (Draft::prepare(&self.0, cx).await?, Setup::of(cx).await?);
        let covered = setup.covered_by(&self.0.rule);
        Ok(Checked { comparison: draft.comparison, functions: covered.map(|one| one.function.name.clone()).collect() })
    }
}

/// Says how a call would be decided, and calls nothing. Policy plugins are not asked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TryCall {
    /// Such as `desk.post`.
    pub function: String,
    #[serde(default)]
    pub arguments: Object,
    /// A key's id, or a person's email address. By default, a key of yours.
    pub caller: Option<String>,
    /// By default, an API key.
    pub origin: Option<Origin>,
    /// The functions that the job has called before.
    #[serde(default)]
    pub after: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Tried {
    pub decision: Decision,
    /// What a shadow rule would have decided instead.
    pub shadow: Option<Decision>,
}

impl Operation for TryCall {
    const NAME: &str = "policy.try";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = Tried;
}

impl Read for TryCall {
    async fn read(self, cx: &mut Context) -> Result<Tried> {
        let (setup, mut history) = (Setup::of(cx).await?, History::new());
        for name in &self.after {
            let earlier = setup.function(name).map_err(|error| error.at("after"))?;
            history.insert(earlier.function.name.clone(), setup.plan(earlier).traits);
        }
        let id = self.caller.unwrap_or_default().trim().to_lowercase();
        let caller = Caller {
            kind: if id.starts_with("agent:") { CallerKind::Agent } else { CallerKind::Key },
            person: if id.contains('@') { id.clone() } else { cx.actor.email.clone() },
            name: String::new(),
            id,
        };
        let (origin, plan) = (self.origin.unwrap_or(Origin::ApiKey), setup.plan(setup.function(&self.function)?));
        let call =
            Call { arguments: &self.arguments, caller: &caller, origin, job: "", history: &history, at: cx.now() };
        let (decision, shadow) = plan.decide(call);
        Ok(Tried { decision: decision.clone(), shadow: shadow.cloned() })
    }
}
