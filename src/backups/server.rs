//! The server's own backup: its database, its master key, and the name by which its apps know the machine.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::base::{Clock, Config, Secret};
use crate::db::{Db, MOVED_FILE, SQLITE_FILE, sql};
use crate::ops::Platform;
use crate::replicas;
use crate::vault::MasterKeyFile;

/// The server may be running. The file is for this user alone, and appears only once it is whole.
pub async fn back_up(platform: &Platform, file: &Path) -> Result<()> {
    let (data, file) = (&platform.config.data, std::path::absolute(file)?);
    ensure!(
        has_accounts(&platform.db).await?,
        "{} holds no installation; check --data and COUNTERSIGN_DATABASE_URL",
        data.display()
    );
    let beside = file.parent().unwrap_or(data);
    let folder = tempfile::tempdir_in(beside).with_context(|| format!("cannot write to {}", beside.display()))?;
    let copy = Db::open(None, folder.path()).await?;
    platform.db.copy_into(&copy).await?;
    copy.close().await;
    let key = platform
        .config
        .master_key
        .clone()
        .or(MasterKeyFile::in_folder(data).read()?)
        .context("the master key is missing")?;
    MasterKeyFile::in_folder(folder.path()).write(&key.expose().trim().into())?;
    fs::write(folder.path().join(Platform::MACHINE_FILE), &platform.machine)?;

    let mut archive = tar::Builder::new(tempfile::NamedTempFile::new_in(beside)?);
    archive.append_dir_all("", folder.path())?;
    let written = archive.into_inner()?;
    written.as_file().sync_all()?;
    written.persist(&file)?;
    Ok(File::open(beside)?.sync_all()?)
}

/// Into an installation that has no account yet, on either kind of database.
pub async fn restore(config: &Config, file: &Path) -> Result<()> {
    let _alone = Platform::lock(&config.data)?;
    let (data, not_ours) =
        (config.data.canonicalize()?, || format!("{} is not a file from `countersign admin backup`", file.display()));
    let folder = tempfile::tempdir_in(&data)?;
    let archive = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    tar::Archive::new(archive).unpack(folder.path()).with_context(not_ours)?;
    let key = MasterKeyFile::in_folder(folder.path())
        .read()?
        .filter(|_| folder.path().join(SQLITE_FILE).is_file())
        .with_context(not_ours)?;
    let present = config.master_key.clone().or(MasterKeyFile::in_folder(&data).read()?);
    let is_same = present.is_none_or(|present| present.expose().trim() == key.expose().trim());
    ensure!(
        is_same,
        "{} or COUNTERSIGN_MASTER_KEY has another master key; restore into an empty data folder",
        data.display()
    );

    let (saved, target) = (Db::open(None, folder.path()).await?, Db::open(config.database_url.as_ref(), &data).await?);
    require_unused(&target).await?;
    if config.master_key.is_none() {
        MasterKeyFile::in_folder(&data).write(&key.expose().trim().into())?;
    }
    fs::rename(folder.path().join(Platform::MACHINE_FILE), data.join(Platform::MACHINE_FILE))?;
    // Work on apps has gone on since. Taken up again, an old update would delete what is now the live data.
    for statement in [
        "DELETE FROM tasks WHERE kind = 'app.converge'",
        "UPDATE replicas SET seen_at = 0",
        "UPDATE jobs SET state = 'superseded' WHERE id IN (SELECT job FROM apps)",
        "UPDATE apps SET desired = 'stopped' WHERE desired = 'removed'",
        "UPDATE apps SET state = desired, job = NULL, has_chore = 0 WHERE job IS NOT NULL",
    ] {
        sql!(statement).execute(&mut saved.read()).await?;
    }
    saved.copy_into(&target).await?;
    tokio::join!(saved.close(), target.close());
    Ok(())
}

/// The SQLite file stays as it is, and is not opened again by accident.
pub async fn move_to_postgres(platform: &Platform, url: &Secret) -> Result<()> {
    let data = &platform.config.data;
    let _alone = Platform::lock(data)?;
    ensure!(!platform.db.is_shared(), "this installation is on PostgreSQL already; unset COUNTERSIGN_DATABASE_URL");
    ensure!(has_accounts(&platform.db).await?, "{} holds no installation; check --data", data.display());
    ensure!(url.expose().trim().starts_with("postgres"), "give a URL such as postgres://user:password@host/database");
    let target = Db::open(Some(url), data).await.context("cannot open that database")?;
    require_unused(&target).await?;
    platform.db.copy_into(&target).await?;
    Ok(fs::write(data.join(MOVED_FILE), "")?)
}

/// A server that is running on it would go on encrypting with a key that is no longer there.
async fn require_unused(db: &Db) -> Result<()> {
    ensure!(!has_accounts(db).await?, "that installation has accounts already; give an empty data folder and database");
    let is_served = replicas::any_on(db, Clock::default().now()).await?;
    ensure!(!is_served, "a server has been running on that database; stop it, and try again in a minute");
    Ok(())
}

async fn has_accounts(db: &Db) -> Result<bool> {
    Ok(sql!("SELECT id FROM people LIMIT 1").exists(&mut db.read()).await?)
}
