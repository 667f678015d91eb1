//! Says what a server with these settings would lack, and how to mend it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use countersign_domain::base::{AppAddressing, Config, Language, Phrase, disk};
use countersign_domain::db::Db;
use countersign_domain::ops::Platform;
use countersign_domain::runners::{self, Runtime};
use nix::unistd::{AccessFlags, access};
use tokio::net::TcpListener;

use super::options::open;
use super::print::harmless;
use super::serve::Settings;
use crate::assets;

#[derive(Default)]
struct Report {
    faults: usize,
}

impl Report {
    /// The server cannot do without it.
    fn need(&mut self, what: &str, problem: Option<String>) {
        self.faults += usize::from(problem.is_some());
        print_line("fault", what, problem);
    }
}

/// The server works without it, and something is left out.
fn want(what: &str, problem: Option<impl ToString>) {
    print_line("missing", what, problem.map(|problem| problem.to_string()));
}

fn print_line(verdict: &str, what: &str, problem: Option<String>) {
    match problem {
        Some(problem) => println!("{verdict:8} {what}: {}", harmless(&problem)),
        None => println!("{:8} {what}", "ok"),
    }
}

pub async fn run(settings: Settings) -> Result<()> {
    let (mut report, address) = (Report::default(), settings.address().await?);
    let config = settings.config(address)?;
    let (data, is_installed) = (config.data.clone(), config.data.join(Platform::MACHINE_FILE).exists());
    let is_serving = is_installed && Platform::lock(&data).is_err();
    let taken = TcpListener::bind(address).await.err().filter(|_| !is_serving);
    report
        .need(&format!("Listening on {address}"), taken.map(|cause| format!("{cause}. Choose another with --listen.")));
    check_settings(&config);

    let scratch = tempfile::tempdir()?;
    let opened = if is_installed { open(config).await } else { rehearse(config, scratch.path()).await };
    let what = format!("The data folder {}, the database and the master key", data.display());
    report.need(&what, opened.as_ref().err().map(|error| format!("{error:#}")));
    if let Ok(platform) = opened {
        let say = |problem: Option<Phrase>| problem.map(|problem| problem.say(Language::English));
        want(
            "Free space",
            data.ancestors()
                .find_map(|folder| disk::Room::at(folder).ok())
                .is_some_and(|room| room.is_low())
                .then_some("Little is left. Make room, or move the data folder."),
        );
        let sandbox = say(runners::lack(&platform, None).await);
        want("The sandbox for apps and plugins", sandbox.as_ref());
        for (what, runtime) in [("Python", Runtime::Python), ("Node.js", Runtime::Node), ("micromamba", Runtime::Conda)]
            .into_iter()
            .filter(|_| sandbox.is_none())
        {
            want(what, say(runners::lack(&platform, Some(runtime)).await));
        }
        want("Docker with Compose", say(runners::Engine::local_lack(&platform).await));
    }
    ensure!(report.faults == 0, "the server would not start like this");
    Ok(())
}

/// Opens a throwaway installation in place of one that is not there yet. A master key made now would be in the way of a restore.
async fn rehearse(config: Config, scratch: &Path) -> Result<Platform> {
    let data = std::path::absolute(&config.data)?;
    let parent = data.ancestors().find(|folder| folder.exists()).unwrap_or(&data);
    access(parent, AccessFlags::W_OK).with_context(|| format!("cannot write to {}", parent.display()))?;
    Db::open(config.database_url.as_ref(), scratch).await.context("cannot open the database")?.close().await;
    open(Config { data: scratch.to_owned(), database_url: None, ..config }).await
}

fn check_settings(config: &Config) {
    let ports = match config.app_addressing() {
        AppAddressing::Ports => " Each app takes a port between 20000 and 29999.",
        AppAddressing::Domain(_) => "",
    };
    let plain = format!(
        "Passwords cross the network unencrypted. Put a proxy in front, and set COUNTERSIGN_PUBLIC_URL.{ports}"
    );
    let key = "Set OPENROUTER_API_KEY, or save a key in each workspace's settings. Quick commands work without.";
    let mail = "Set COUNTERSIGN_SMTP_URL. Until then, pass invitation links on yourself.";
    let scripts = "Run `rustup target add wasm32-unknown-unknown`, and build again.";
    want("HTTPS, or this machine only", (!config.uses_https() && !config.is_local_only()).then_some(plain));
    want("The server's model key", config.model.key.is_none().then_some(key));
    want("Mail", config.mail.is_none().then_some(mail));
    want("Scripts for live pages", (!assets::HAS_SCRIPTS).then_some(scripts));
}
