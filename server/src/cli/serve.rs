use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::http::uri::Authority;
use clap::Args;
use countersign_app::paths;
use countersign_domain::base::{Config, MailConfig, Secret};
use countersign_domain::mail::Mailer;
use countersign_domain::people::first_run;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use url::Url;

use super::log;
use super::options::{ModelOptions, Storage, filled, open, origin};
use crate::server::reachable;
use crate::{Server, assets};

#[derive(Args)]
pub struct Settings {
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

    /// Where other replicas reach this one [default: from the listen address]
    #[arg(long, env = "COUNTERSIGN_REPLICA_ADDRESS", value_name = "HOST:PORT")]
    replica_address: Option<Authority>,

    /// Where to serve /metrics to Prometheus, which needs no sign-in [default: nowhere]
    #[arg(long, env = "COUNTERSIGN_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,

    /// With json, each operation is logged too
    #[arg(long, env = "COUNTERSIGN_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: log::Format,

    #[command(flatten)]
    model: ModelOptions,
}

impl Settings {
    pub async fn address(&self) -> Result<SocketAddr> {
        let found = tokio::net::lookup_host(&self.listen).await.ok().and_then(|mut addresses| addresses.next());
        found.with_context(|| format!("cannot listen on {}; give an address such as 127.0.0.1:3000", self.listen))
    }

    /// For a server that listens at `address`.
    pub fn config(self, address: SocketAddr) -> Result<Config> {
        let public_url = self.public_url.unwrap_or(format!("http://{}", reachable(address)?).parse()?);
        let from = self
            .mail_from
            .unwrap_or_else(|| format!("Countersign <countersign@{}>", public_url.domain().unwrap_or("localhost")));
        let mail = filled(self.smtp_url).map(|smtp_url| MailConfig { smtp_url, from });
        mail.as_ref().map(Mailer::of_server).transpose()?;
        Ok(Config {
            public_url,
            mail,
            apps_domain: self.apps_domain,
            allow_hosts: self.allow_hosts,
            keep_calls: Duration::from_secs(u64::from(self.keep_calls_days) * 24 * 3600),
            allow_unconfined: self.allow_unconfined,
            docker_socket: docker_socket(self.docker_host.as_deref()),
            replica_address: self.replica_address.map(|address| address.to_string()),
            metrics_listen: self.metrics_listen.filter(|address| !address.is_empty()),
            model: self.model.config(),
            ..self.storage.config()?
        })
    }

    pub async fn serve(self) -> Result<()> {
        self.log_format.install();
        let (stopped, listener) = (stop_signal()?, TcpListener::bind(self.address().await?).await);
        let listener = listener
            .with_context(|| format!("cannot listen on {}; choose another address with --listen", self.listen))?;
        let platform = open(self.config(listener.local_addr()?)?).await?;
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

        stopped.await;
        server.stop().await;
        Ok(())
    }
}

/// Listens from this call on, so that a signal during the start is not lost.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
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
