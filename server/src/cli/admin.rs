use std::io::{self, Write};

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign_domain::backups;
use countersign_domain::ops::{Platform, keyring};
use countersign_domain::people::admin;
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
}

impl Admin {
    pub async fn run(self) -> Result<()> {
        let config = self.storage.config()?;
        // Opening it first would make a master key of its own.
        if let Action::Restore { file } = &self.action {
            backups::server::restore(&config, file).await?;
        }
        let platform = open(config).await?;
        match self.action {
            Action::Backup { file } => {
                backups::server::back_up(&platform, &file).await?;
                eprintln!(
                    "Saved. Keep {} away from this machine. The apps' data is in their own backups.",
                    file.display()
                );
            }
            Action::Restore { .. } => eprintln!("Restored. Start the server, then restore each app from its backups."),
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
