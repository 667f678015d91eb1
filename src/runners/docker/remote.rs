//! Engines on other machines, which a workspace adds.

use std::net::SocketAddr;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::ssh::{HOSTS_FILE, KEY_FILE, Keys};
use super::{Engine, LOCAL};
use crate::base::{Error, ErrorKind, Name, Phrase, Result, Secret, disk};
use crate::db::sql;
use crate::net::is_public;
use crate::ops::{
    Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Platform, Prepare, WorkspaceId, Write,
};
use crate::{phrase, vault};

const SECRET: &str = "key";

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Remote {
    pub name: String,
    #[schemars(with = "String")]
    pub address: Url,
    /// For SSH: the line to add to `authorized_keys` on that machine.
    pub public_key: Option<String>,
    /// What the machine must prove itself by: its SSH keys, or the certificates of its authority.
    pub trusted: String,
    /// For TLS: ours.
    certificate: Option<String>,
}

impl Named for Remote {
    const KIND: &str = "runner";
    const MAX_PER_WORKSPACE: usize = 20;

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![(phrase!(field_address), Some(Phrase::verbatim(self.address.as_str())))]
    }
}

impl Remote {
    fn new(name: &str, typed: &str, scheme: &str) -> Result<Self> {
        let name = Name::parse("name", name)?.as_str().to_owned();
        if Name::key(&name) == LOCAL {
            return Err(Error::conflict(phrase!(error_named_taken, name = name)).at("name"));
        }
        let typed = typed.trim().trim_start_matches(&format!("{scheme}://")).trim_end_matches('/');
        let is_plain = |url: &Url| {
            let is_user = url.username().chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
            is_user
                && url.username().is_empty() != (scheme == "ssh")
                && url.password().is_none()
                && url.path().is_empty()
        };
        let example = if scheme == "ssh" { "user@host.example.com" } else { "192.168.1.20:2376" };
        let address = Url::parse(&format!("{scheme}://{typed}")).ok().filter(|url| url.has_host() && is_plain(url));
        let address =
            address.ok_or_else(|| Error::invalid("address", phrase!(error_runner_address, example = example)))?;
        Ok(Self { name, address, public_key: None, trusted: String::new(), certificate: None })
    }

    pub(super) fn is_ssh(&self) -> bool {
        self.address.scheme() == "ssh"
    }

    pub(super) async fn resolve(&self, platform: &Platform) -> Result<SocketAddr> {
        let host = self.address.host_str().unwrap_or_default();
        let port = self.address.port().unwrap_or(if self.is_ssh() { 22 } else { 2376 });
        let refused = |phrase| Error::new(ErrorKind::Upstream, phrase).at("address");
        let addresses = platform.guard().resolve(host, port).await.map_err(|error| refused(error.phrase(host)))?;
        // With no tunnel, an app's port lies open on that machine.
        let usable = addresses.into_iter().filter(|address| self.is_ssh() || !is_public(address.ip()));
        usable.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| refused(phrase!(error_runner_public)))
    }

    /// `docker` and `ssh` take keys only as files. Answers their folder.
    pub(super) async fn write_keys(&self, platform: &Platform, workspace: &WorkspaceId) -> Result<PathBuf> {
        let folder = Self::folder(platform, workspace, Some(&self.name));
        let key = self.secret(platform, &mut platform.db.read(), workspace, SECRET).await?.unwrap_or("".into());
        let files = match &self.certificate {
            Some(ours) => vec![("key.pem", key.expose()), ("ca.pem", &self.trusted), ("cert.pem", ours)],
            None => vec![(KEY_FILE, key.expose()), (HOSTS_FILE, &self.trusted)],
        };
        for (name, text) in files {
            disk::write_privately(&folder.join(name), &format!("{}\n", text.trim()))?;
        }
        Ok(folder)
    }

    /// Of one runner's keys, or of all of a workspace's.
    pub(super) fn folder(platform: &Platform, workspace: &WorkspaceId, name: Option<&str>) -> PathBuf {
        platform.config.data.join(format!("runners/{workspace}/{:.32}", name.map(vault::digest).unwrap_or_default()))
    }
}

/// A runner with its private key, not yet stored.
pub struct Keyed(Remote, Secret);

/// Adds a Docker engine that is reached by SSH. It answers with a key, which that user must then authorise.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddSshRunner {
    pub name: String,
    /// Such as `user@host.example.com`, or with a port. The user must be allowed to run `docker`.
    pub address: String,
}

impl Prepare<AddSshRunner> for Keyed {
    async fn prepare(add: &AddSshRunner, cx: &mut Context) -> Result<Self> {
        let remote = Remote::new(&add.name, &add.address, "ssh")?;
        let keys = async { Keys::make(remote.resolve(&cx.platform).await?).await }
            .await
            .map_err(|error| error.of_input("address"))?;
        Ok(Self(Remote { public_key: Some(keys.public), trusted: keys.host, ..remote }, keys.private))
    }
}

/// Adds a Docker engine in a private network that is reached by TLS.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddTlsRunner {
    pub name: String,
    /// Such as `192.168.1.20:2376`.
    pub address: String,
    /// `ca.pem`, `cert.pem` and `key.pem` in one, in that order.
    pub file: Secret,
}

impl Prepare<AddTlsRunner> for Keyed {
    async fn prepare(add: &AddTlsRunner, cx: &mut Context) -> Result<Self> {
        let remote = Remote::new(&add.name, &add.address, "tcp")?;
        remote.resolve(&cx.platform).await.map_err(|error| error.of_input("address"))?;
        let blocks = pem::parse_many(add.file.expose()).unwrap_or_default();
        let (keys, certificates): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|block| block.tag().ends_with("KEY"));
        match (keys.as_slice(), certificates.split_last()) {
            ([key], Some((ours, authorities))) if !authorities.is_empty() => {
                let (trusted, certificate) = (pem::encode_many(authorities), Some(pem::encode(ours)));
                Ok(Self(Remote { trusted, certificate, ..remote }, pem::encode(key).into()))
            }
            _ => Err(Error::invalid("file", phrase!(error_runner_certificates))),
        }
    }
}

macro_rules! adds_runner {
    ($operation:ty, $name:literal) => {
        impl Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

            type Output = Remote;
        }

        impl Write for $operation {
            type Prepared = Keyed;

            async fn preview(&self, cx: &mut Context, Keyed(remote, _): &Keyed) -> Result<Delta> {
                remote.added(cx, phrase!(runner_added, name = &remote.name)).await
            }

            async fn apply(self, cx: &mut Context, Keyed(remote, key): Keyed) -> Result<Outcome<Remote>> {
                remote.put_secret(cx, SECRET, &key).await?;
                remote.put(cx).await.map(|()| Outcome::done(remote))
            }
        }
    };
}

adds_runner!(AddSshRunner, "runner.ssh.add");
adds_runner!(AddTlsRunner, "runner.tls.add");

/// Forgets a Docker runner that has no apps. Nothing on its machine is touched.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveRunner {
    pub runner: String,
}

impl Operation for RemoveRunner {
    const NAME: &str = "runner.remove";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = Nothing;
}

impl Write for RemoveRunner {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let remote = Remote::named(cx, &self.runner).await?;
        let query =
            sql!("SELECT name FROM apps WHERE workspace_id = $1 AND runner = $2", &cx.actor.workspace, &remote.name);
        match query.value::<String>(&mut cx.conn).await? {
            Some(app) => Err(Error::conflict(phrase!(error_in_use_by, name = app))),
            None => Ok(remote.removed(phrase!(runner_removed, name = &remote.name))),
        }
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let remote = Remote::named(cx, &self.runner).await?;
        Engine::forget(&cx.platform, &cx.actor.workspace, Some(&remote.name)).await;
        remote.delete(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}
