//! What in a workspace needs someone's attention. Each is worked out from how things are, so it closes
//! by itself once mended.

mod announce;
mod of_apps;
mod of_plugins;
mod of_workspace;

use std::sync::Arc;

pub use announce::announce;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::base::{Phrase, Result};
use crate::net::Host;
use crate::ops::{Access, Context, JobId, List, Operation, Permission, Read};
use crate::phrase;
use crate::plugins::Setup;

pub const PATH: &str = "/dashboard/findings";

#[derive(Clone, Serialize, JsonSchema)]
pub struct Finding {
    #[serde(flatten)]
    pub kind: FindingKind,
    /// Absent for one about the workspace itself.
    pub plugin: Option<String>,
    pub text: Phrase,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FindingKind {
    BlockedHost {
        host: Host,
    },
    ChangedDefinition,
    MissingSecret,
    MissingSetting,
    MissingConnection,
    /// Its functions were first listed after it was installed.
    SwitchesOffered,
    NoOwner,
    HighRisk,
    /// An agent joins private data, outside input and sending out.
    RiskyCombination,
    /// An agent holds two functions that a duty rule keeps apart.
    DutyPair,
    /// An update's evals failed.
    StoppedCandidate {
        job: JobId,
    },
    /// Four eyes are on, and only one member can review.
    ReviewerMissing,
    BudgetUnset,
    BudgetNearlySpent,
    BudgetSpent,
    /// A notification cannot be delivered.
    Undelivered,
    /// Something is installed that this machine cannot run.
    RunnerUnable,
    /// A Docker engine with apps on it does not answer.
    RunnerSilent,
    /// Another server, with apps or plugins on it, does not answer.
    ReplicaSilent,
    /// An app's last backup or update failed, or it has no recent backup.
    AppUpkeep {
        app: String,
    },
    KitUnsaved,
    /// Backups are on the disk that the data is on.
    SharedDisk,
    LowSpace,
}

impl Finding {
    fn new(plugin: Option<&str>, (kind, text): (FindingKind, Phrase)) -> Arc<Self> {
        Arc::new(Self { kind, plugin: plugin.map(str::to_owned), text })
    }

    /// A blocked host can come from a call's arguments, and a target or a cause from a setting.
    pub fn for_model(&self) -> Phrase {
        match self.kind {
            FindingKind::BlockedHost { .. } => phrase!(setup_blocked, name = self.plugin.clone().unwrap_or_default()),
            FindingKind::Undelivered => {
                phrase!(setup_undelivered, name = self.text.text_of("name").unwrap_or_default())
            }
            _ => self.text.clone(),
        }
    }
}

impl FindingKind {
    /// What one needs to be told of it, besides `findings.read`.
    fn permission(&self) -> Option<Permission> {
        match self {
            Self::MissingSecret => Some(Permission::SecretsRead),
            Self::MissingConnection => Some(Permission::ConnectionsManage),
            Self::RiskyCombination | Self::DutyPair | Self::ReviewerMissing => Some(Permission::GovernanceRead),
            Self::BudgetUnset | Self::BudgetNearlySpent | Self::BudgetSpent => Some(Permission::UsageRead),
            Self::Undelivered => Some(Permission::NotificationsManage),
            Self::RunnerSilent | Self::AppUpkeep { .. } => Some(Permission::AppsRead),
            _ => None,
        }
    }
}

/// Lists what needs attention.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFindings {
    /// Only those of this plugin.
    pub plugin: Option<String>,
    /// Only those about this.
    pub about: Option<Subject>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Workspace,
    Notifications,
    Apps,
    Plugins,
}

impl Operation for ListFindings {
    const NAME: &str = "finding.list";
    const ACCESS: Access = Access::Permission(Permission::FindingsRead);

    type Output = List<Finding>;
}

impl Read for ListFindings {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Ok(List::part(self.all(cx).await?, self.cursor.as_deref()).map(Arc::unwrap_or_clone))
    }
}

impl ListFindings {
    /// Those of every page.
    pub(crate) async fn all(&self, cx: &mut Context) -> Result<Vec<Arc<Finding>>> {
        let (setup, mut findings) = (Setup::of(cx).await?, Vec::new());
        let only = self.plugin.as_deref().map(|name| setup.plugin(name)).transpose()?.map(|one| one.plugin.name());
        let about = only.map(|_| Subject::Plugins).or(self.about);
        let of_no_plugin = |found: Vec<_>| found.into_iter().map(|one| Finding::new(None, one)).collect();
        for subject in Subject::VARIANTS.iter().filter(|subject| about.is_none_or(|about| about == **subject)) {
            findings.extend(match subject {
                Subject::Workspace => of_no_plugin(of_workspace::all(cx, &setup).await?),
                Subject::Notifications => of_no_plugin(of_workspace::undelivered(cx).await?),
                Subject::Apps => of_no_plugin(of_apps::all(cx).await?),
                Subject::Plugins => of_plugins::all(cx, &setup, only).await?,
            });
        }
        findings
            .retain(|finding| finding.kind.permission().is_none_or(|needed| cx.actor.permissions.contains(&needed)));
        Ok(findings)
    }
}
