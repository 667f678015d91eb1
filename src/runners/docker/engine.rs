//! The way to one engine, and to the ports of its containers.

use std::collections::HashMap;
use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;
use tokio::net::{TcpStream, UnixStream};
use tokio::process::Command;
use tokio::sync::{Mutex, OnceCell};

use super::ssh::Tunnel;
use super::{Remote, tool};
use crate::base::{Error, ErrorKind, Phrase, Result};
use crate::net::socket;
use crate::ops::{Context, Named, Platform, WorkspaceId};
use crate::people::ServerRunner;
use crate::phrase;

/// The name of the engine on the server's own machine.
pub const LOCAL: &str = "local";
const COMMAND_LIMIT: Duration = Duration::from_mins(10);
const ANSWER_LIMIT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Engine {
    pub(super) platform: Platform,
    pub(super) workspace: WorkspaceId,
    pub name: String,
    way: Arc<Way>,
}

/// What is kept open for as long as the server runs.
struct Way {
    /// For Docker's command line.
    variables: Vec<(&'static str, OsString)>,
    /// Where containers open their ports.
    address: IpAddr,
    tunnel: Option<Tunnel>,
    folder: TempDir,
}

/// A remote runner's workspace, name and settings. All are empty for the local one.
type Key = (String, String, String);

#[derive(Default)]
struct Known {
    ways: Mutex<HashMap<Key, Arc<Way>>>,
    /// Whether Compose is a plugin of `docker`, and not a program of its own.
    is_plugin: OnceCell<bool>,
}

impl Engine {
    /// Those that the workspace can use, this machine's first.
    pub async fn names(cx: &mut Context) -> Result<Vec<String>> {
        let local = Self::local_obstacle(cx).await?.is_none().then(|| LOCAL.to_owned());
        Ok(local.into_iter().chain(Remote::all(cx).await?.into_iter().map(|remote| remote.name)).collect())
    }

    pub async fn local_obstacle(cx: &mut Context) -> Result<Option<Phrase>> {
        let is_there = local_socket(&cx.platform).is_ok();
        if is_there && !ServerRunner::Docker.is_open_to(&mut cx.conn, &cx.actor.workspace).await? {
            return Ok(Some(phrase!(runner_not_allowed)));
        }
        Ok(knock(&cx.platform).await.err())
    }

    /// What keeps this machine's engine from running apps, whoever asks.
    pub async fn local_lack(platform: &Platform) -> Option<Phrase> {
        let ask = async {
            knock(platform).await.map_err(Error::conflict)?;
            let engine = Self::named(platform, &String::new().into(), LOCAL).await?;
            engine.version().await.and(engine.compose(&[]).await)
        };
        ask.await.err().map(|error| error.phrase)
    }

    pub async fn named(platform: &Platform, workspace: &WorkspaceId, name: &str) -> Result<Self> {
        let remote = Remote::load(&mut platform.db.read(), workspace, name).await?;
        let (known, key) = (
            platform.shared::<Known>(),
            remote
                .as_ref()
                .map(|one| (workspace.to_string(), one.name.clone(), json!(one).to_string()))
                .unwrap_or_default(),
        );
        let found = known.ways.lock().await.get(&key).cloned();
        let way = match (found, remote) {
            (_, None) if name != LOCAL => return Err(Error::not_found(phrase!(unknown_name, name = name))),
            (Some(way), _) => way,
            (None, remote) => {
                let way = Arc::new(Way::open(platform, workspace, remote).await?);
                Arc::clone(known.ways.lock().await.entry(key).or_insert(way))
            }
        };
        Ok(Self { platform: platform.clone(), workspace: workspace.clone(), name: name.to_owned(), way })
    }

    /// Closes the ways to a workspace's runners, and deletes their keys. Those that stay get both anew when next needed.
    pub async fn forget(platform: &Platform, workspace: &WorkspaceId, only: Option<&str>) {
        let is_meant = |(of, name, _): &Key| of == workspace.as_str() && only.is_none_or(|only| only == name);
        platform.shared::<Known>().ways.lock().await.retain(|key, _| !is_meant(key));
        std::fs::remove_dir_all(Remote::folder(platform, workspace, only)).ok();
    }

    /// The engine's version, if it answers.
    pub async fn version(&self) -> Result<String> {
        let asked = async {
            if let Some(tunnel) = &self.way.tunnel {
                tunnel.check().await?;
            }
            tool::output(&mut self.command(&["version", "--format", "{{.Server.Version}}"]), b"").await
        };
        let cause = match self.platform.clock.timeout(ANSWER_LIMIT, asked).await {
            Some(Ok(version)) => return Ok(version),
            Some(Err(complaint)) => Phrase::verbatim(&complaint),
            None => phrase!(breakdown_timeout, wait = ANSWER_LIMIT),
        };
        Err(self.silent(cause))
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        self.aimed(tool::command("docker", arguments))
    }

    pub(super) async fn docker(&self, arguments: &[&str]) -> Result<String> {
        self.soon(self.command(arguments)).await
    }

    /// For a command that moves no data, and so should not take long.
    pub(super) async fn soon(&self, mut command: Command) -> Result<String> {
        let done = self.platform.clock.timeout(COMMAND_LIMIT, tool::output(&mut command, b"")).await;
        self.explained(done.ok_or_else(|| self.silent(phrase!(breakdown_timeout, wait = COMMAND_LIMIT)))?).await
    }

    fn silent(&self, cause: Phrase) -> Error {
        Error::new(ErrorKind::Upstream, phrase!(problem_engine_silent, name = &self.name, cause = cause))
    }

    pub async fn compose(&self, arguments: &[&str]) -> Result<Command> {
        let command = |is_plugin: bool, arguments: &[&str]| match is_plugin {
            true => self.command(&[&["compose"], arguments].concat()),
            false => self.aimed(tool::command("docker-compose", arguments)),
        };
        let find = async || {
            for is_plugin in [true, false] {
                let version = tool::output(&mut command(is_plugin, &["version", "--short"]), b"").await;
                if version.is_ok_and(|version| !version.starts_with("1.")) {
                    return Ok(is_plugin);
                }
            }
            Err(Error::new(ErrorKind::Upstream, phrase!(runner_needs_compose)))
        };
        Ok(command(*self.platform.shared::<Known>().is_plugin.get_or_try_init(|| find()).await?, arguments))
    }

    /// Tells an engine that does not answer from one that refuses.
    pub(super) async fn explained<T>(&self, result: Result<T, String>) -> Result<T> {
        match result {
            Ok(done) => Ok(done),
            Err(said) => self.version().await.and(Err(Error::conflict(phrase!(problem_docker, said = said)))),
        }
    }

    pub(super) fn folder(&self) -> &std::path::Path {
        self.way.folder.path()
    }

    pub(super) fn address(&self) -> IpAddr {
        self.way.address
    }

    /// Leads a connection to a port that a container has opened.
    pub(super) fn relay(&self, outside: UnixStream, port: u16) {
        let way = Arc::clone(&self.way);
        tokio::spawn(async move {
            if let Some(tunnel) = &way.tunnel {
                return tunnel.relay(outside, port).await;
            }
            let inside = TcpStream::connect((way.address, port)).await?;
            inside.set_nodelay(true)?;
            socket::splice(outside, inside).await;
            Ok(())
        });
    }

    fn aimed(&self, mut command: Command) -> Command {
        command.envs(self.way.variables.clone());
        command
    }
}

impl Way {
    async fn open(platform: &Platform, workspace: &WorkspaceId, remote: Option<Remote>) -> Result<Self> {
        let folder =
            tempfile::Builder::new().permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700)).tempdir()?;
        // Of the configuration of the server's user, only Compose itself is wanted.
        let plugins = Vec::from_iter(std::env::home_dir().map(|home| home.join(".docker/cli-plugins")));
        std::fs::write(folder.path().join("config.json"), json!({ "cliPluginsExtraDirs": plugins }).to_string())?;
        let mut variables = vec![("DOCKER_CONFIG", folder.path().into()), ("HOME", folder.path().into())];
        let (mut address, mut tunnel) = (Ipv4Addr::LOCALHOST.into(), None);
        let host = match remote {
            None => {
                let path = local_socket(platform).map_err(|lack| Error::new(ErrorKind::Upstream, lack))?;
                format!("unix://{}", path.display())
            }
            Some(remote) => {
                let (resolved, keys) = (remote.resolve(platform).await?, remote.write_keys(platform, workspace).await?);
                if remote.is_ssh() {
                    let opened = tunnel.insert(Tunnel::open(&remote.address, resolved, &keys, folder.path())?);
                    format!("unix://{}", opened.socket.display())
                } else {
                    variables.extend([("DOCKER_TLS_VERIFY", "1".into()), ("DOCKER_CERT_PATH", keys.into())]);
                    address = resolved.ip();
                    format!("tcp://{}:{}", remote.address.host_str().unwrap_or_default(), resolved.port())
                }
            }
        };
        variables.push(("DOCKER_HOST", host.into()));
        Ok(Self { variables, address, tunnel, folder })
    }
}

async fn knock(platform: &Platform) -> Result<(), Phrase> {
    let opened = UnixStream::connect(local_socket(platform)?).await;
    opened.map(drop).map_err(|cause| phrase!(runner_docker_closed, cause = cause.to_string()))
}

fn local_socket(platform: &Platform) -> Result<&Path, Phrase> {
    platform.config.docker_socket.as_deref().filter(|path| path.exists()).ok_or_else(|| phrase!(runner_needs_docker))
}
