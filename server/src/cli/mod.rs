//! The command line.

mod admin;
mod options;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Parser)]
#[command(name = "countersign", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the console and its apps
    Serve(Box<serve::Serve>),
    /// Work on the server's own data, whether or not it is running
    Admin(admin::Admin),
}

pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    // Only our own logs: async-openai's can hold what people wrote.
    let ours = Targets::new().with_target("countersign", Level::INFO);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false))
        .with(ours)
        .init();

    let work = async {
        match command {
            Command::Serve(serve) => serve.run().await,
            Command::Admin(admin) => admin.run().await,
        }
    };
    match tokio::runtime::Runtime::new().map_err(anyhow::Error::from).and_then(|runtime| runtime.block_on(work)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
