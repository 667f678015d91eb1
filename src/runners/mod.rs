//! The built-in runner: installs programs from their registries and runs them confined.

mod code;
mod confinement;
mod git;
mod home;
mod instance;
mod layout;
mod log;
mod program;
mod published;
mod service;
mod show;
mod toolchain;

use std::collections::HashMap;
use std::sync::Arc;

pub use code::{Code, Files};
pub use confinement::Confinement;
pub use git::archive_of;
pub use home::Home;
pub use instance::{Instance, Liveness};
use parking_lot::Mutex;
pub use program::{Login, Program, Runtime};
pub use published::Published;
pub use service::{Folders, Service, Talking};
pub use show::{Ability, ShowRunner};
use tokio::sync::OnceCell;

use crate::base::{Error, Phrase, Result};
use crate::ops::{Context, Platform};
use crate::people::may_run_apps;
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
    sandboxes: Mutex<HashMap<String, instance::Sandbox>>,
}

/// Why the workspace cannot run programs of this kind here, and what to do about it.
pub async fn obstacle(cx: &mut Context, runtime: impl Into<Option<Runtime>>) -> Result<Option<Phrase>> {
    if !may_run_apps(&mut cx.conn, &cx.actor.workspace).await? {
        return Ok(Some(phrase!(runner_not_allowed)));
    }
    Ok(equipment(&cx.platform, runtime.into()).await.err().map(|error| error.phrase))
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

/// Stops every sandbox, and waits until they have ended.
pub async fn shut_down(platform: &Platform) {
    let sandboxes: Vec<_> = platform.shared::<Runner>().sandboxes.lock().drain().collect();
    futures::future::join_all(sandboxes.into_iter().map(|(_, sandbox)| sandbox.stop())).await;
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
    };
    let find = || async { Toolchain::find(runtime).await.map(Arc::new).ok_or(Error::conflict(missing)) };
    Ok((Some(Arc::clone(known.get_or_try_init(find).await?)), confined))
}
