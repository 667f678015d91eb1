//! An engine behind SSH. Docker's own support would use the keys and settings of the server's user.

use std::io;
use std::net::SocketAddr;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use tokio::net::{UnixListener, UnixStream};
use tokio::task::JoinSet;
use url::Url;

use super::tool;
use crate::base::{Error, ErrorKind, Result, Secret};
use crate::phrase;

pub(super) const KEY_FILE: &str = "key";
pub(super) const HOSTS_FILE: &str = "known_hosts";
const ALIAS: &str = "runner";

pub(super) struct Tunnel {
    /// Leads to the engine.
    pub(super) socket: PathBuf,
    options: Arc<[String]>,
    _listener: JoinSet<()>,
}

impl Tunnel {
    pub(super) fn open(url: &Url, address: SocketAddr, keys: &Path, folder: &Path) -> io::Result<Self> {
        let settings = [
            format!("HostName={}", address.ip()),
            format!("Port={}", address.port()),
            format!("User={}", url.username()),
            format!("IdentityFile=\"{}\"", keys.join(KEY_FILE).display()),
            format!("UserKnownHostsFile=\"{}\"", keys.join(HOSTS_FILE).display()),
            format!("ControlPath=\"{}\"", folder.join("control").display()),
            format!("HostKeyAlias={ALIAS}"),
        ];
        let fixed = "StrictHostKeyChecking=yes IdentitiesOnly=yes BatchMode=yes ConnectTimeout=10 ServerAliveInterval=15 \
                     ControlMaster=auto ControlPersist=30 LogLevel=ERROR";
        let settings = settings.into_iter().chain(fixed.split_whitespace().map(str::to_owned));
        let options: Arc<[String]> =
            ["-Fnone".to_owned()].into_iter().chain(settings.map(|one| format!("-o{one}"))).collect();
        let socket = folder.join("docker.sock");
        let (listener, same) = (UnixListener::bind(&socket)?, Arc::clone(&options));
        let accept = async move {
            while let Ok((stream, _)) = listener.accept().await {
                let options = Arc::clone(&same);
                tokio::spawn(async move { carry(&options, &[ALIAS, "docker", "system", "dial-stdio"], stream).await });
            }
        };
        Ok(Self { socket, options, _listener: JoinSet::from_iter([accept]) })
    }

    /// Says why logging in fails, which a tunnel cannot.
    pub(super) async fn check(&self) -> Result<String, String> {
        let mut command = tool::command("ssh", ["-oControlPath=none"]);
        tool::output(command.args(&*self.options).args([ALIAS, "docker", "--version"]), b"").await
    }

    pub(super) async fn relay(&self, stream: UnixStream, port: u16) -> io::Result<()> {
        carry(&self.options, &["-W", &format!("127.0.0.1:{port}"), ALIAS], stream).await
    }
}

async fn carry(options: &[String], arguments: &[&str], stream: UnixStream) -> io::Result<()> {
    let stream = stream.into_std()?;
    stream.set_nonblocking(false)?;
    let (input, output) = (OwnedFd::from(stream.try_clone()?), OwnedFd::from(stream));
    let mut child =
        tool::command("ssh", options).args(arguments).stdin(input).stdout(output).stderr(Stdio::null()).spawn()?;
    child.wait().await.map(drop)
}

pub struct Keys {
    pub(super) private: Secret,
    pub(super) public: String,
    /// The host's, as lines of a `known_hosts` file.
    pub(super) host: String,
}

impl Keys {
    /// Makes a pair for us, and learns the host's, which is trusted from then on.
    pub(super) async fn make(address: SocketAddr) -> Result<Self> {
        let host = address.ip().to_string();
        let failed =
            |cause: String| Error::new(ErrorKind::Upstream, phrase!(error_unreachable, host = &host, cause = cause));
        let mut scan = tool::command("ssh-keyscan", ["-p", &address.port().to_string(), &host]);
        let scanned = tool::output(&mut scan, b"").await.map_err(failed)?;
        let lines = scanned.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        let host_keys: String = lines.map(|(_, key)| format!("{ALIAS} {key}\n")).collect();

        let folder = tempfile::tempdir()?;
        let file = folder.path().join(KEY_FILE);
        let mut make = tool::command("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "countersign", "-f"]);
        tool::output(make.arg(&file), b"").await.map_err(failed)?;
        let public = std::fs::read_to_string(file.with_extension("pub"))?.trim().to_owned();
        Ok(Self { private: std::fs::read_to_string(file)?.into(), public, host: host_keys })
    }
}
