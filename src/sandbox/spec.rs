use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Everything about one sandbox. It holds passwords, so it has no `Debug`.
#[derive(Serialize, Deserialize)]
pub struct Spec {
    /// False only where the system cannot confine and a server admin accepted that.
    pub confined: bool,
    /// The program and its arguments. No shell reads them.
    pub command: Vec<String>,
    /// The command's whole environment.
    pub env: BTreeMap<String, String>,
    pub working_folder: PathBuf,
    /// Written before the command starts, so that a password stays out of the process list.
    pub files: BTreeMap<PathBuf, String>,
    /// What is visible besides the system's programs and libraries.
    pub mounts: Vec<Mount>,
    /// The server's data folder, covered up should it lie inside something visible.
    pub hidden: PathBuf,
    /// An empty folder that becomes the sandbox's root.
    pub root: PathBuf,
    /// Held while the sandbox lives, so that a new one waits for the last to end.
    pub lock: PathBuf,
    /// Connections to the socket reach the command's port.
    pub ingress: Option<Relay>,
    /// Connections to the port reach the egress proxy's socket.
    pub egress: Option<Relay>,
    /// Hosts and ports for which a plain connection is led to the egress proxy too.
    pub detours: Vec<(String, u16)>,
    /// Whether the command's input and output are the socket to the server.
    pub talks: bool,
    pub limits: Limits,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mount {
    pub outside: PathBuf,
    pub inside: PathBuf,
    pub writable: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Relay {
    pub socket: PathBuf,
    pub port: u16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// For each process.
    pub memory_bytes: u64,
    /// Threads count too.
    pub processes: u64,
    /// For each file that it writes.
    pub file_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory_bytes: 2 << 30, processes: 512, file_bytes: u64::MAX }
    }
}

impl Mount {
    /// Shows a folder or file of the host, read-only, at its own path.
    pub fn shared(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { outside: path.clone(), inside: path, writable: false }
    }
}
