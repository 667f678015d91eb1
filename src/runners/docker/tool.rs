//! Runs `docker` and `ssh`.

use std::ffi::OsStr;
use std::process::Stdio;

use tokio::io::AsyncWriteExt;
use tokio::process::{Child, Command};

/// It gets the server's `PATH` and nothing else, so no login of the server's user reaches a workspace's engine.
pub(super) fn command(program: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).current_dir("/");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

/// What it printed; or, if it failed, the last that it complained of.
pub(super) async fn output(command: &mut Command, input: &[u8]) -> Result<String, String> {
    let program = command.as_std().get_program().display().to_string();
    let mut child = command.spawn().map_err(|error| format!("{program}: {error}"))?;
    let stdin = child.stdin.take();
    let feed = async { stdin?.write_all(input).await.ok() };
    tokio::join!(outcome(child), feed).0
}

pub(super) async fn outcome(child: Child) -> Result<String, String> {
    let output = child.wait_with_output().await.map_err(|error| error.to_string())?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
        false => Err(format!("{:.400}", complaint.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default())),
    }
}
