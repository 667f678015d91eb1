//! The policy as a YAML file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::{Edit, require_base};
use super::edits::edits_policy;
use crate::base::{Error, Result, yaml};
use crate::ops::{Access, Context, Excerpt, Operation, Permission, Read};
use crate::plugins::Setup;
use crate::policy::Policy;

/// Exports the rules and labels as YAML.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportPolicy {}

impl Operation for ExportPolicy {
    const NAME: &str = "policy.export";
    const ACCESS: Access = Access::Permission(Permission::GovernanceRead);

    type Output = Excerpt;
}

impl Read for ExportPolicy {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        let text = serde_saphyr::to_string(&Setup::of(cx).await?.ruling.policy)?;
        Ok(Excerpt { file: "policy.yaml".to_owned(), text, next: None })
    }
}

/// Replaces the rules and labels with those of an exported file.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportPolicy {
    /// The YAML. On the command line, the file's path.
    pub file: String,
    /// The version that you edited. If there is a newer one, nothing changes.
    pub base: Option<i64>,
}

edits_policy! { ImportPolicy: "policy.import" }

impl Edit for ImportPolicy {
    async fn edit(&self, _: &mut Context, setup: &Setup, policy: &mut Policy) -> Result<()> {
        require_base(self.base, setup)?;
        *policy = yaml(&self.file).map_err(|problem| Error::invalid("file", problem))?;
        Ok(())
    }
}
