use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Confinement, Runtime, obstacle};
use crate::base::{Phrase, Result};
use crate::ops::{Access, Context, Operation, Permission, Read};

/// Shows what the built-in runner can run for this workspace.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowRunner {}

#[derive(Serialize, JsonSchema)]
pub struct RunnerStatus {
    /// Whether apps run without a sandbox, by a server admin's choice.
    pub unconfined: bool,
    pub abilities: Vec<Ability>,
}

#[derive(Serialize, JsonSchema)]
pub struct Ability {
    pub runtime: Runtime,
    /// Why programs of this kind cannot run, if they cannot.
    pub obstacle: Option<Phrase>,
}

impl Operation for ShowRunner {
    const NAME: &str = "runner.show";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = RunnerStatus;
}

impl Read for ShowRunner {
    async fn read(self, cx: &mut Context) -> Result<RunnerStatus> {
        let mut abilities = Vec::new();
        for &runtime in Runtime::VARIANTS {
            abilities.push(Ability { runtime, obstacle: obstacle(cx, runtime).await? });
        }
        Ok(RunnerStatus { unconfined: Confinement::of(&cx.platform).await == Confinement::Waived, abilities })
    }
}
