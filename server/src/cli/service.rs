//! Starts the server at boot, through systemd.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use countersign_domain::base::disk::write_privately;
use etcetera::BaseStrategy;

use super::options::Storage;

const UNIT: &str = "countersign.service";
/// What the server reads of its environment, by the start of the name.
const CARRIED: [&str; 12] = [
    "COUNTERSIGN_",
    "OPENROUTER_",
    "DOCKER_HOST",
    "PATH",
    "HOME",
    "PIP_",
    "NPM_CONFIG_",
    "CONDA_",
    "MAMBA_",
    "REQUESTS_CA_BUNDLE",
    "SSL_CERT_",
    "NODE_EXTRA_CA_CERTS",
];
const DATA: &str = "COUNTERSIGN_DATA";
/// With another value, the server would not find or could not read what it has stored.
const IRREPLACEABLE: [&str; 3] = [DATA, "COUNTERSIGN_MASTER_KEY", "COUNTERSIGN_DATABASE_URL"];
/// These are a client's.
const NOT_CARRIED: [&str; 3] = ["COUNTERSIGN_TOKEN", "COUNTERSIGN_URL", DATA];

#[derive(Subcommand)]
pub enum Service {
    /// Start the server now and at each boot, as this user and with the COUNTERSIGN_ variables that are set now
    Install {
        #[command(flatten)]
        storage: Storage,

        /// Write the files, and leave starting it to you
        #[arg(long)]
        no_start: bool,
    },
}

impl Service {
    pub fn run(self) -> Result<()> {
        let Self::Install { storage, no_start } = self;
        let (config, is_root) = (storage.config()?, nix::unistd::Uid::effective().is_root());
        let base = if is_root { PathBuf::from("/etc") } else { etcetera::choose_base_strategy()?.config_dir() };
        let (unit, settings) = (
            base.join("systemd").join(if is_root { "system" } else { "user" }).join(UNIT),
            base.join("countersign/service.env"),
        );

        let data = std::path::absolute(&config.data)?.display().to_string();
        let is_carried =
            |name: &str| CARRIED.iter().any(|start| name.starts_with(start)) && !NOT_CARRIED.contains(&name);
        let given = config.database_url.map(|url| ("COUNTERSIGN_DATABASE_URL".to_owned(), url.expose().to_owned()));
        let variables =
            std::env::vars().filter(|(name, _)| is_carried(name)).chain(given).chain([(DATA.to_owned(), data.clone())]);
        // A shell must read the same from it as systemd does.
        let inert = |value: &str| quoted(value).replace('$', "\\$").replace('`', "\\`");
        let lines = Vec::from_iter(variables.map(|(name, value)| format!("{name}={}", inert(&value))));
        require_nothing_lost(&settings, &lines)?;
        write(&settings, &(lines.join("\n") + "\n"))?;
        let text = format!(
            "[Unit]\nDescription=Countersign\nWants=network-online.target\nAfter=network-online.target docker.service\n\
             RequiresMountsFor={}\n\n[Service]\nExecStart={} serve\nEnvironmentFile={}\nRestart=always\nRestartSec=2\n\
             # The server stops its apps itself, and gives them time to save.\nKillMode=mixed\n\n[Install]\nWantedBy={}.target\n",
            quoted(&data),
            quoted(&config.executable.display().to_string()),
            settings.display(),
            if is_root { "multi-user" } else { "default" },
        );
        write(&unit, &text.replace('%', "%%"))?;
        eprintln!("Wrote {}, and its settings to {}.", unit.display(), settings.display());
        let scope = if is_root { "--system" } else { "--user" };
        if no_start {
            let linger = if is_root { "" } else { "; loginctl enable-linger" };
            eprintln!(
                "To start it now and at boot: systemctl {scope} daemon-reload; systemctl {scope} enable --now {UNIT}{linger}"
            );
            return Ok(());
        }
        for arguments in [&[scope, "daemon-reload"][..], &[scope, "enable", UNIT], &[scope, "restart", UNIT]] {
            run("systemctl", arguments)?;
        }
        // Or it would start only when this user logs in.
        if !is_root {
            run("loginctl", &["enable-linger"])?;
        }
        eprintln!("It is running. `journalctl {scope} -u {UNIT}` shows its log, with the first-run link.");
        Ok(())
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The file may hold the only copy of the master key, and the shell that has it set may be long gone.
fn require_nothing_lost(settings: &Path, lines: &[String]) -> Result<()> {
    let before = if settings.exists() { fs::read_to_string(settings)? } else { String::new() };
    let is_kept = |line: &str, name: &str| match IRREPLACEABLE.contains(&name) {
        true => lines.iter().any(|new| new == line),
        false => lines.iter().any(|new| new.split('=').next() == Some(name)),
    };
    let named = before.lines().filter_map(|line| Some((line, line.split_once('=')?.0)));
    let lost = Vec::from_iter(
        named.filter(|(line, name)| !name.starts_with('#') && !is_kept(line, name)).map(|(_, name)| name),
    );
    ensure!(
        lost.is_empty(),
        "this would lose {} in {}. Edit that file and restart the service instead, or delete it to begin anew",
        lost.join(", "),
        settings.display()
    );
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    write_privately(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn run(program: &str, arguments: &[&str]) -> Result<()> {
    let status = Command::new(program)
        .args(arguments)
        .status()
        .with_context(|| format!("cannot run {program}; this needs systemd"))?;
    ensure!(status.success(), "`{program} {}` failed", arguments.join(" "));
    Ok(())
}
