use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use clap::Args;
use countersign_app::paths;
use countersign_domain::base::{Clock, Config};
use countersign_domain::ops::Platform;
use countersign_domain::registry;
use tokio::net::TcpListener;

use super::options::ModelOptions;
use super::serve::stop_signal;
use crate::{Server, demo, server};

#[derive(Args)]
pub struct Demo {
    /// On this machine only; 0 takes any free one
    #[arg(long, default_value_t = 3001)]
    port: u16,

    #[command(flatten)]
    model: ModelOptions,
}

impl Demo {
    pub async fn run(self) -> Result<()> {
        let (stopped, folder) = (stop_signal()?, tempfile::Builder::new().prefix("countersign-demo-").tempdir()?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).await;
        let listener =
            listener.with_context(|| format!("cannot listen on port {}; choose another with --port", self.port))?;
        let desk = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (desk_address, defaults) =
            (desk.local_addr()?, Config::new(folder.path().join("data"), std::env::current_exe()?)?);
        let config = Config {
            // Not 127.0.0.1, whose cookies a real console on this machine would share.
            public_url: format!("http://localhost:{}", listener.local_addr()?.port()).parse()?,
            allow_hosts: vec![desk_address.to_string()],
            model: self.model.config(),
            is_demo: true,
            ..defaults
        };
        let platform = Platform::open(config, Clock::behind(demo::HISTORY), registry::operations()).await?;
        tokio::spawn(server::serve(platform.clone(), desk, demo::desk::router()));
        let server = Server::start(platform.clone(), listener).await?;

        let session = demo::fill(&platform, &format!("http://{desk_address}/mcp")).await?;
        let link = platform.config.console_url(&paths::with_query(paths::SIGN_IN, &[(paths::DEMO_SESSION, &session)]));
        println!("This link signs you in to a team with sample data. Ctrl+C deletes it all.\n\n    {link}\n");
        stopped.await;
        server.stop().await;
        Ok(folder.close()?)
    }
}
