//! A program that is talked to over its input and output, as a plugin's server is.

use std::collections::BTreeMap;
use std::path::PathBuf;

use tokio::net::UnixStream;

use super::Code;
use super::layout::text;
use super::log::Log;
use crate::base::{Result, Secret};
use crate::net::Host;
use crate::sandbox::{Mount, Process, Stopper};

/// Where `{code}` and `{data}` are.
pub struct Folders {
    pub code: String,
    pub data: String,
}

pub struct Service<F> {
    /// Gives the command's arguments, after the interpreter if there is one, and its variables.
    pub command: F,
    /// Folders of the host, each at its own path and with whether it may be written to.
    pub shared: BTreeMap<PathBuf, bool>,
    /// All that it can reach.
    pub hosts: Vec<Host>,
    /// Masked in its log.
    pub secrets: Vec<Secret>,
}

/// A started service. Dropping it stops the program.
pub struct Talking(Stopper);

impl Talking {
    pub fn stop(&self) {
        self.0.stop();
    }
}

impl Drop for Talking {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<F: FnOnce(Folders) -> (Vec<String>, BTreeMap<String, String>)> Service<F> {
    pub fn start(
        self,
        code: &Code,
        on_blocked: impl Fn(Host) + Send + Sync + 'static,
    ) -> Result<(Talking, UnixStream)> {
        let Code { platform, home, .. } = code;
        let (mut layout, folder) = code.layout()?;
        let data = layout.writable(home.folder("data")?, "/data");
        let (arguments, variables) = (self.command)(Folders { code: text(&folder), data: text(&data) });
        layout.spec.command.extend(arguments);
        layout.spec.env.extend(variables);
        (layout.spec.working_folder, layout.spec.talks) = (folder, true);
        // Whoever may write above it could have put a link in its place.
        let shared = self.shared.into_iter().filter(|(path, _)| path.canonicalize().is_ok_and(|real| real == *path));
        layout.spec.mounts.extend(shared.map(|(path, writable)| Mount { writable, ..Mount::shared(path) }));

        let proxy = layout.reach(home, platform.guard(), self.hosts, on_blocked)?;

        let mut log = Log::open(platform, home, self.secrets, None)?;
        let process = Process::spawn(&platform.config.executable, &layout.spec)?;
        let started = (Talking(process.stopper()), process.conversation()?);
        tokio::spawn(async move {
            process.wait(|line| log.write(line)).await.ok();
            drop(proxy);
        });
        Ok(started)
    }
}
