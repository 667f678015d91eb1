//! Runs code that we did not write.
//!
//! The server executes its own binary twice more. The [`launcher`] gives up root and makes the
//! namespaces; [`init`] is process 1 inside them, starts the command and relays its sockets. Both
//! inherit a socket to the server, and the sandbox ends when that closes, however the server went.

mod detour;
mod init;
mod launcher;
mod network;
mod probe;
mod process;
mod spec;

use std::process::ExitCode;

use anyhow::Context;
pub use launcher::hand_over_all;
pub use probe::probe_command;
pub use process::{Lines, Process, Stopper};
pub use spec::{Limits, Mount, Relay, Spec};

const SPEC_VARIABLE: &str = "COUNTERSIGN_SANDBOX";
const LAUNCHER: &str = "sandbox-launcher";
const INIT: &str = "sandbox-init";
const PROBE: &str = "sandbox-probe";
/// Where our own binary is inside a sandbox.
const INIT_PATH: &str = "/run/init";

/// Plays this process's part in a sandbox, if it was started for one. Call it before any thread
/// exists, since namespaces and forks need a process with only one.
pub fn run_if_requested() -> Option<ExitCode> {
    let result = match std::env::args_os().nth(1)?.to_str()? {
        LAUNCHER => given_spec().and_then(launcher::run),
        INIT => given_spec().and_then(init::run),
        PROBE => probe::run(),
        _ => return None,
    };
    Some(result.map(ExitCode::from).unwrap_or_else(|error| {
        eprintln!("sandbox: {error:#}");
        ExitCode::FAILURE
    }))
}

fn given_spec() -> anyhow::Result<Spec> {
    Ok(serde_json::from_str(&std::env::var(SPEC_VARIABLE).context("only the server runs this command")?)?)
}
