//! The command line.

mod admin;
mod author;
mod client;
mod demo;
mod doctor;
mod install;
mod log;
mod login;
mod operations;
mod options;
mod print;
mod remote;
mod screen;
mod serve;
mod service;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use countersign_domain::ops::Registry;
use countersign_domain::registry;

/// Holds both operations and the commands of authors.
const PLUGIN: &str = "plugin";

#[derive(Parser)]
#[command(name = "countersign", version, about, arg_required_else_help = true)]
struct Cli {
    #[command(flatten)]
    remote: remote::Options,
}

/// The commands that are no operation.
#[derive(Subcommand)]
enum Own {
    /// Run the console and its apps
    Serve(Box<serve::Settings>),
    /// Try it on sample data, which is deleted afterwards
    Demo(Box<demo::Demo>),
    /// Say what a server with the same settings would lack, and how to mend it
    Doctor(Box<serve::Settings>),
    /// Work on the server's own data, whether or not it is running
    Admin(admin::Admin),
    /// Start the server at boot
    #[command(subcommand)]
    Service(service::Service),
    /// Remember a server and a token for the other commands
    Login(login::Login),
    /// Forget them again
    Logout,
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let ended = tokio::runtime::Runtime::new().map_err(anyhow::Error::from).and_then(|runtime| {
        let result = runtime.block_on(run());
        // A backup could take hours to end, and is taken up again at the next start.
        runtime.shutdown_background();
        result
    });
    match ended {
        Ok(()) => ExitCode::SUCCESS,
        // As when the output is piped into `head`.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", print::harmless(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn command(registry: &Registry) -> clap::Command {
    let plugin = author::Author::augment_subcommands(clap::Command::new(PLUGIN));
    registry
        .entries()
        .fold(Own::augment_subcommands(Cli::command()).subcommand(plugin), operations::add)
        .about(env!("CARGO_PKG_DESCRIPTION"))
}

async fn run() -> Result<()> {
    let registry = registry::operations();
    // Describing every operation takes time and memory that a server has no use for.
    let is_serving = std::env::args_os().nth(1).is_some_and(|word| word == "serve");
    let matches = if is_serving { Own::augment_subcommands(Cli::command()) } else { command(&registry) }.get_matches();
    if matches.subcommand_name() != Some("serve") {
        log::Format::Text.install();
    }
    if let Some((entry, arguments)) = operations::chosen(&registry, &matches) {
        return remote::run(entry, arguments, Cli::from_arg_matches(&matches)?.remote).await;
    }
    if let Some((PLUGIN, arguments)) = matches.subcommand() {
        return author::Author::from_arg_matches(arguments)?.run().await;
    }
    match Own::from_arg_matches(&matches)? {
        Own::Serve(settings) => settings.serve().await,
        Own::Demo(demo) => demo.run().await,
        Own::Doctor(settings) => doctor::run(*settings).await,
        Own::Admin(admin) => admin.run().await,
        Own::Service(service) => service.run(),
        Own::Login(login) => login.run().await,
        Own::Logout => login::forget(),
        Own::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(&registry), "countersign", &mut script);
            Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
        }
    }
}

#[cfg(test)]
#[test]
fn no_two_commands_or_arguments_clash() {
    command(&registry::operations()).debug_assert();
}
