//! Where programs run: confined on this machine, installed from their registries, or in a Docker engine.

mod blueprint;
mod code;
mod conda;
mod confinement;
mod deployment;
mod docker;
mod git;
mod home;
mod installer;
mod instance;
mod layout;
mod log;
mod program;
mod published;
mod service;
mod show;
mod supervision;
mod toolchain;

use std::collections::HashMap;
use std::sync::Arc;

pub use blueprint::{Blueprint, Build, Containers, Need};
pub use code::{Code, Files};
pub use confinement::Confinement;
pub use deployment::{Contents, Deployment, Surroundings};
pub use docker::{AddSshRunner, AddTlsRunner, Engine, LOCAL, Owned, OwnedKind, Remote, RemoveRunner};
pub use git::{archive_of, is_repository};
pub use home::Home;
use parking_lot::Mutex;
pub use program::{Program, Runtime};
pub use published::Published;
pub use service::{Folders, Service, Talking};
pub use show::{Ability, EngineStatus, ShowRunner};
pub use supervision::Liveness;
use tokio::sync::OnceCell;

use crate::base::{Error, Phrase, Result};
use crate::ops::{Context, Named, Platform};
use crate::people::ServerRunner;
use crate::phrase;
use toolchain::Toolchain;

/// Announced when a sandbox ends by itself.
pub const EXITS_TOPIC: &str = "runner";

/// What the runner knows in this process.
#[derive(Default)]
struct Runner {
    confinement: OnceCell<Confinement>,
    python: OnceCell<Arc<Toolchain>>,
    node: OnceCell<Arc<Toolchain>>,
    conda: OnceCell<Arc<Toolchain>>,
    supervised: Mutex<HashMap<String, supervision::Supervised>>,
}

/// Why the workspace cannot run programs of this kind here, and what to do about it.
pub async fn obstacle(cx: &mut Context, runtime: impl Into<Option<Runtime>>) -> Result<Option<Phrase>> {
    if !ServerRunner::BuiltIn.is_open_to(&mut cx.conn, &cx.actor.workspace).await? {
        return Ok(Some(phrase!(runner_not_allowed)));
    }
    Ok(lack(&cx.platform, runtime.into()).await)
}

/// The same for this machine, whoever asks.
pub async fn lack(platform: &Platform, runtime: Option<Runtime>) -> Option<Phrase> {
    equipment(platform, runtime).await.err().map(|error| error.phrase)
}

/// The same for what a recipe needs. It asks no engine, which could take long.
pub async fn unmet(cx: &mut Context, need: Need) -> Result<Option<Phrase>> {
    match need {
        Need::Python => obstacle(cx, Runtime::Python).await,
        Need::Node => obstacle(cx, Runtime::Node).await,
        Need::Conda => obstacle(cx, Runtime::Conda).await,
        Need::Docker if Remote::all(cx).await?.is_empty() => Engine::local_obstacle(cx).await,
        Need::Docker => Ok(None),
    }
}

/// Runs the self-test and looks for the interpreters, so that the first page need not wait for it.
pub async fn warm_up(platform: Platform) {
    let platform = &platform;
    match Confinement::of(platform).await {
        Confinement::Proven => {}
        Confinement::Waived => tracing::warn!("this system cannot confine apps, and they will run without a sandbox"),
        Confinement::Impossible(cause) => {
            tracing::warn!("{}", phrase!(runner_cannot_confine, cause = cause).say(Default::default()));
        }
    }
    let _found = tokio::join!(equipment(platform, Some(Runtime::Python)), equipment(platform, Some(Runtime::Node)));
}

/// Stops every sandbox, and waits until they have ended. Containers run on until the next start.
pub async fn shut_down(platform: &Platform) {
    let supervised: Vec<_> = platform.shared::<Runner>().supervised.lock().drain().collect();
    futures::future::join_all(supervised.into_iter().map(|(_, one)| one.stop())).await;
}

/// The interpreter, and whether it runs confined. A missing one is looked for again each time.
async fn equipment(platform: &Platform, runtime: Option<Runtime>) -> Result<(Option<Arc<Toolchain>>, bool)> {
    let confined = match Confinement::of(platform).await {
        Confinement::Proven => true,
        Confinement::Waived => false,
        Confinement::Impossible(cause) => return Err(Error::conflict(phrase!(runner_cannot_confine, cause = cause))),
    };
    let runner = platform.shared::<Runner>();
    let Some(runtime) = runtime else { return Ok((None, confined)) };
    let (known, missing) = match runtime {
        Runtime::Python => (&runner.python, phrase!(runner_needs_python)),
        Runtime::Node => (&runner.node, phrase!(runner_needs_node)),
        Runtime::Conda => (&runner.conda, phrase!(runner_needs_conda)),
    };
    let find = || async { Toolchain::find(runtime).await.map(Arc::new).ok_or(Error::conflict(missing)) };
    Ok((Some(Arc::clone(known.get_or_try_init(find).await?)), confined))
}
