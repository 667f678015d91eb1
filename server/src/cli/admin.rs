use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use countersign_domain::apps::Recount;
use countersign_domain::backups;
use countersign_domain::ops::{Platform, keyring};
use countersign_domain::people::admin;
use countersign_domain::replicas::Replica;
use countersign_domain::vault::MasterKeyFile;

use super::options::{Storage, open, read_secret};

#[derive(Args)]
pub struct Admin {
    #[command(flatten)]
    storage: Storage,

    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Create an account, with the password from standard input
    AddUser {
        email: String,

        /// Also let them run apps on this machine
        #[arg(long)]
        server_admin: bool,
    },
    /// Print a personal token that may approve
    Token { email: String },
    /// Set a password from standard input, and end the person's sessions, tokens and keys
    ResetPassword { email: String },
    /// Replace the master key
    RotateKey,
    /// Save the database and the master key in one file, which holds every secret
    Backup { file: PathBuf },
    /// Put that file back, into an installation that has no account and is not running
    Restore { file: PathBuf },
    /// Move a stopped installation from SQLite to an empty PostgreSQL database, whose URL is read from standard input
    MoveToPostgres,
    /// Take over the apps and plugins of a replica that is gone for good; without one, list those that are lost
    Adopt { replica: Option<String> },
}

impl Admin {
    pub async fn run(self) -> Result<()> {
        let config = self.storage.config()?;
        // Opening it first would make a master key of its own.
        if let Action::Restore { file } = &self.action {
            backups::server::restore(&config, file).await?;
        }
        let platform = open(config).await?;
        // Beforehand, so that a copy holds the record of its making.
        if let Some(command) = self.action.concerns_server() {
            admin::record(&platform, command).await?;
        }
        match self.action {
            Action::Backup { file } => {
                backups::server::back_up(&platform, &file).await?;
                eprintln!(
                    "Saved. Keep {} away from this machine. The apps' data is in their own backups.",
                    file.display()
                );
            }
            Action::Restore { .. } => {
                Recount::enqueue_all(&platform).await?;
                eprintln!("Restored. Start the server, then restore each app from its backups.");
            }
            Action::MoveToPostgres => {
                backups::server::move_to_postgres(&platform, &read_secret("postgres:// URL")?).await?;
                eprintln!(
                    "Moved. Set COUNTERSIGN_DATABASE_URL to that URL, and start the server on the same data folder."
                );
            }
            Action::Adopt { replica } => adopt(&platform, replica.as_deref()).await?,
            Action::AddUser { email, server_admin } => {
                admin::add_user(&platform, &email, &read_secret("password")?, server_admin).await?;
                eprintln!("The account is created.");
            }
            Action::Token { email } => println!("{}", admin::token(&platform, &email).await?.reveal()),
            Action::ResetPassword { email } => {
                admin::reset_password(&platform, &email, &read_secret("password")?).await?;
                eprintln!("The password is changed.");
            }
            Action::RotateKey => rotate_key(&platform).await?,
        }
        Ok(())
    }
}

impl Action {
    /// Its name, unless it changes nothing or is audited to one person.
    fn concerns_server(&self) -> Option<&'static str> {
        match self {
            Self::Backup { .. } => Some("backup"),
            Self::Restore { .. } => Some("restore"),
            Self::MoveToPostgres => Some("move-to-postgres"),
            Self::Adopt { replica } => replica.as_ref().map(|_| "adopt"),
            Self::RotateKey => Some("rotate-key"),
            Self::AddUser { .. } | Self::Token { .. } | Self::ResetPassword { .. } => None,
        }
    }
}

async fn adopt(platform: &Platform, wanted: Option<&str>) -> Result<()> {
    let lost = Replica::lost(platform).await?;
    let Some(wanted) = wanted else {
        lost.iter().for_each(|one| println!("{}  last seen {} at {}", one.machine, one.seen_at, one.address));
        return Ok(());
    };
    let found = lost.into_iter().find(|one| one.machine == wanted.trim());
    found.context("no such replica is lost; `countersign admin adopt` lists those that are")?.adopt(platform).await?;
    eprintln!("Adopted. Restore the apps whose data was on its disk; its plugins start with none.");
    Ok(())
}

async fn rotate_key(platform: &Platform) -> Result<()> {
    let file = MasterKeyFile::in_folder(&platform.config.data);
    if platform.config.master_key.is_some() {
        keyring::rotate(&platform.db, &platform.config, |key| writeln!(io::stdout(), "{}", key.expose())).await?;
        eprintln!("Set COUNTERSIGN_MASTER_KEY to the key above. The old one no longer works.");
    } else {
        keyring::rotate(&platform.db, &platform.config, |key| file.write(key)).await?;
        eprintln!("The new master key is in {}. The old one no longer works.", file.path().display());
    }
    Ok(())
}
