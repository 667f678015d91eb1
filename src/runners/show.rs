use futures::future::join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Confinement, Engine, Need, Remote, unmet};
use crate::base::{Phrase, Result};
use crate::ops::{Access, Context, Named, Operation, Permission, Read};

/// Shows what this workspace's runners can run, and asks each Docker engine whether it answers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowRunner {}

#[derive(Serialize, JsonSchema)]
pub struct RunnerStatus {
    /// Whether apps run without a sandbox, by a server admin's choice.
    pub unconfined: bool,
    pub abilities: Vec<Ability>,
    pub engines: Vec<EngineStatus>,
}

#[derive(Serialize, JsonSchema)]
pub struct Ability {
    pub runtime: Need,
    /// Why programs of this kind cannot run, if they cannot.
    pub obstacle: Option<Phrase>,
}

#[derive(Serialize, JsonSchema)]
pub struct EngineStatus {
    pub name: String,
    /// Absent for the one on the server's own machine.
    pub address: Option<String>,
    /// The line for `authorized_keys`, if it is reached by SSH.
    pub public_key: Option<String>,
    pub version: Option<String>,
    pub problem: Option<Phrase>,
}

impl Operation for ShowRunner {
    const NAME: &str = "runner.show";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = RunnerStatus;
}

impl Read for ShowRunner {
    async fn read(self, cx: &mut Context) -> Result<RunnerStatus> {
        let mut abilities = Vec::new();
        for &runtime in Need::VARIANTS {
            abilities.push(Ability { runtime, obstacle: unmet(cx, runtime).await? });
        }
        let (names, remotes) = (Engine::names(cx).await?, Remote::all(cx).await?);
        let (platform, workspace, remotes) = (&cx.platform, &cx.actor.workspace, &remotes);
        let ask = |name: String| async move {
            let answer = async { Engine::named(platform, workspace, &name).await?.version().await }.await;
            let remote = remotes.iter().find(|remote| remote.name == name);
            EngineStatus {
                address: remote.map(|remote| remote.address.to_string()),
                public_key: remote.and_then(|remote| remote.public_key.clone()),
                version: answer.as_ref().ok().cloned(),
                problem: answer.err().map(|error| error.phrase),
                name,
            }
        };
        let engines = join_all(names.into_iter().map(ask)).await;
        Ok(RunnerStatus { unconfined: Confinement::of(platform).await == Confinement::Waived, abilities, engines })
    }
}
