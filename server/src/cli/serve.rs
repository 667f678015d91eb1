use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use countersign_app::paths;
use countersign_domain::base::{Config, MailConfig, Secret};
use countersign_domain::mail::Mailer;
use countersign_domain::people::first_run;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use url::Url;

use super::options::{ModelOptions, Storage, filled, open, origin};
use crate::{Server, assets};

#[derive(Args)]
pub struct Serve {
    /// Use 0.0.0.0:3000 to let other devices in
    #[arg(long, env = "COUNTERSIGN_LISTEN", default_value = "127.0.0.1:3000", value_name = "ADDRESS")]
    listen: String,

    #[command(flatten)]
    storage: Storage,

    /// The address at which people reach the console [default: from the listen address]
    #[arg(long, env = "COUNTERSIGN_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<Url>,

    /// The domain under which each app gets a host name [default: localhost, or a port for each app]
    #[arg(long, env = "COUNTERSIGN_APPS_DOMAIN", value_name = "DOMAIN", value_parser = domain)]
    apps_domain: Option<String>,

    /// Private hosts that plugins and installers may reach, each HOST or HOST:PORT
    #[arg(long, env = "COUNTERSIGN_ALLOW_HOSTS", value_delimiter = ',', value_name = "HOSTS")]
    allow_hosts: Vec<String>,

    /// For how many days the record of a tool call is kept
    #[arg(long, env = "COUNTERSIGN_KEEP_CALLS_DAYS", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    keep_calls_days: u16,

    /// Where this system cannot make a sandbox, run apps and plugins with all of the server's rights
    #[arg(long, env = "COUNTERSIGN_ALLOW_UNCONFINED", value_parser = clap::builder::BoolishValueParser::new())]
    allow_unconfined: bool,

    /// The socket of a Docker engine on this machine, as unix://PATH [default: Docker's usual ones]
    #[arg(long, env = "DOCKER_HOST", value_name = "URL")]
    docker_host: Option<String>,

    /// The mail server for invitations and forgotten passwords, such as smtps://user:password@host
    #[arg(long, env = "COUNTERSIGN_SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<Secret>,

    /// Who those mails are from [default: countersign@ the console's host]
    #[arg(long, env = "COUNTERSIGN_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,

    #[command(flatten)]
    model: ModelOptions,
}

impl Serve {
    pub async fn run(self) -> Result<()> {
        let listener = TcpListener::bind(&self.listen).await;
        let listener = listener
            .with_context(|| format!("cannot listen on {}; choose another address with --listen", self.listen))?;
        let public_url = self.public_url.map_or_else(|| url_of(listener.local_addr()?), Ok)?;
        let from = self
            .mail_from
            .unwrap_or_else(|| format!("Countersign <countersign@{}>", public_url.domain().unwrap_or("localhost")));
        let mail = filled(self.smtp_url).map(|smtp_url| MailConfig { smtp_url, from });
        mail.as_ref().map(Mailer::of_server).transpose()?;
        let config = Config {
            public_url,
            mail,
            apps_domain: self.apps_domain,
            allow_hosts: self.allow_hosts,
            keep_calls: Duration::from_secs(u64::from(self.keep_calls_days) * 24 * 3600),
            allow_unconfined: self.allow_unconfined,
            docker_socket: docker_socket(self.docker_host.as_deref()),
            model: self.model.config(),
            ..self.storage.config()?
        };
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let platform = open(config).await?;
        let server = Server::start(platform.clone(), listener).await?;

        if !assets::HAS_SCRIPTS {
            tracing::warn!(
                "built without scripts; for live pages run `rustup target add wasm32-unknown-unknown` and build again"
            );
        }
        println!("Countersign is running at {}", platform.config.console_url(""));
        if let Some(token) = first_run::new_token(&platform).await? {
            let link = platform.config.console_url(&paths::with_query(paths::FIRST_RUN, &[("token", token.expose())]));
            println!("\nCreate the first account here; the link works once:\n\n    {link}\n");
        }

        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        server.stop().await;
        Ok(())
    }
}

/// A server that listens on every address is named by one that other devices can reach.
fn url_of(mut address: SocketAddr) -> Result<Url> {
    if address.ip().is_unspecified() {
        let running = nix::ifaddrs::getifaddrs()?
            .filter(|interface| interface.flags.contains(nix::net::if_::InterfaceFlags::IFF_RUNNING));
        let mut own = running.filter_map(|interface| Some(IpAddr::from(interface.address?.as_sockaddr_in()?.ip())));
        address.set_ip(own.find(|ip| !ip.is_loopback()).unwrap_or(IpAddr::from([127, 0, 0, 1])));
    }
    Ok(format!("http://{address}").parse()?)
}

/// An engine on another machine is added as a runner, and so any other address means that there is none here.
fn docker_socket(host: Option<&str>) -> Option<PathBuf> {
    match host.filter(|host| !host.is_empty()) {
        Some(host) => host.strip_prefix("unix://").map(PathBuf::from),
        None => {
            let rootless = std::env::var_os("XDG_RUNTIME_DIR").map(|folder| PathBuf::from(folder).join("docker.sock"));
            rootless.filter(|socket| socket.exists()).or(Some("/var/run/docker.sock".into()))
        }
    }
}

fn domain(typed: &str) -> Result<String> {
    match url::Host::parse(typed.trim().trim_start_matches("*.").trim_matches('.')) {
        Ok(url::Host::Domain(domain)) => Ok(domain),
        _ => anyhow::bail!("give a bare domain, such as apps.example.com"),
    }
}
