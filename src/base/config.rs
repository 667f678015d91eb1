use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::time::Duration;

use url::{Host, Url};

use super::Secret;

/// What the person who runs the server chose.
pub struct Config {
    pub data: PathBuf,
    /// SQLite in the data folder when absent.
    pub database_url: Option<Secret>,
    /// Read from the data folder when absent.
    pub master_key: Option<Secret>,
    pub public_url: Url,
    pub apps_domain: Option<String>,
    /// Private hosts that plugins and installers may reach.
    pub allow_hosts: Vec<String>,
    /// How long the record of a call is kept.
    pub keep_calls: Duration,
    pub model: ModelConfig,
    pub mail: Option<MailConfig>,
    /// Runs apps without a sandbox where the system cannot make one.
    pub allow_unconfined: bool,
    /// Where a Docker engine on this machine would listen.
    pub docker_socket: Option<PathBuf>,
    /// Where other replicas reach this one, if that is not its listen address.
    pub replica_address: Option<String>,
    /// Where Prometheus is served, if anywhere.
    pub metrics_listen: Option<String>,
    /// Whether it holds sample data that is deleted when it stops, and a link signs people in.
    pub is_demo: bool,
    /// The `countersign` binary, which is executed again to start a sandbox.
    pub executable: PathBuf,
}

pub struct ModelConfig {
    pub base_url: Url,
    pub key: Option<Secret>,
    pub name: String,
    /// The other models that the server's key may be used for.
    pub also_allowed: Vec<String>,
}

pub struct MailConfig {
    /// Such as `smtps://user:password@host`.
    pub smtp_url: Secret,
    pub from: String,
}

/// How apps get addresses apart from the console's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppAddressing<'a> {
    /// A host name each, under this domain.
    Domain(&'a str),
    /// A port each, because other devices cannot resolve names under `localhost`.
    Ports,
}

impl ModelConfig {
    pub const OPENROUTER: &str = "https://openrouter.ai/api/v1";
    pub const DEFAULT_MODEL: &str = "anthropic/claude-haiku-5.5";
}

impl Config {
    /// The defaults, for a server that only this machine reaches.
    pub fn new(data: PathBuf, executable: PathBuf) -> Result<Self, url::ParseError> {
        Ok(Self {
            data,
            database_url: None,
            master_key: None,
            public_url: "http://localhost".parse()?,
            apps_domain: None,
            allow_hosts: Vec::new(),
            keep_calls: Duration::from_secs(30 * 24 * 3600),
            model: ModelConfig {
                base_url: ModelConfig::OPENROUTER.parse()?,
                key: None,
                name: ModelConfig::DEFAULT_MODEL.to_owned(),
                also_allowed: Vec::new(),
            },
            mail: None,
            allow_unconfined: false,
            docker_socket: None,
            replica_address: None,
            metrics_listen: None,
            is_demo: false,
            executable,
        })
    }

    /// Where the events of confined apps arrive.
    pub fn events_socket(&self) -> PathBuf {
        self.data.join("events.socket")
    }

    pub fn app_addressing(&self) -> AppAddressing<'_> {
        match &self.apps_domain {
            Some(domain) => AppAddressing::Domain(domain),
            None if self.is_local_only() => AppAddressing::Domain("localhost"),
            // Ports have no TLS, and would send apps' passwords in the clear beside a secure console.
            None => self
                .public_url
                .domain()
                .filter(|_| self.uses_https())
                .map_or(AppAddressing::Ports, AppAddressing::Domain),
        }
    }

    /// Whether the console's address works only on this machine.
    pub fn is_local_only(&self) -> bool {
        match self.public_url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => IpAddr::from(address) == Ipv4Addr::LOCALHOST,
            Some(Host::Ipv6(address)) => IpAddr::from(address) == Ipv6Addr::LOCALHOST,
            None => true,
        }
    }

    pub fn uses_https(&self) -> bool {
        self.public_url.scheme() == "https"
    }

    /// The console's public address for `path`, which starts with a slash.
    pub fn console_url(&self, path: &str) -> String {
        format!("{}{path}", self.public_url.origin().ascii_serialization())
    }
}
