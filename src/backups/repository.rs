//! One app's restic repository. Only the app's one job writes to it, since the library takes no locks.

use std::io::Write;
use std::sync::Arc;

use rustic_core::repofile::SnapshotFile;
use rustic_core::{
    BackupOptions, CheckOptions, Credentials, LimitOption, OpenStatus, PruneOptions, RepositoryBackends,
    RepositoryOptions, RusticResult,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::backend::{Backend, Fault, damaged};
use super::source::Source;
use super::store::PARTIAL;
use super::{Backup, COMPLETE, DESCRIPTION, Reason, Shelf, unpack};
use crate::base::{Error, Result, Timestamp};
use crate::db::Json;
use crate::phrase;
use crate::runners::Contents;

const ID_LENGTH: usize = 12;
/// In place of the usual tag, so that `latest` is never what someone has restored away.
const REPLACED: &str = "replaced";
const PRECAUTIONS_KEPT: usize = 3;

#[derive(Clone)]
pub struct Repository {
    shelf: Shelf,
    fault: Fault,
    /// The master key, once the password has given it. That takes a good part of a second.
    credentials: Credentials,
}

/// What was written, and is no backup until [`Repository::complete`] has checked it.
pub struct Written(Box<SnapshotFile>);

impl Repository {
    pub async fn required(shelf: &Shelf) -> Result<Self> {
        Self::unlock(shelf.clone(), false).await
    }

    pub async fn for_writing(shelf: &Shelf, app_name: &str) -> Result<Self> {
        shelf.claim(app_name).await?;
        Self::unlock(shelf.clone(), true).await
    }

    async fn unlock(shelf: Shelf, may_create: bool) -> Result<Self> {
        let credentials = Credentials::password(Shelf::password(&shelf.platform, &shelf.workspace)?.expose());
        Self { shelf, fault: Fault::default(), credentials }
            .blocking(move |this| {
                let open = match this.fault.or(this.closed().and_then(|closed| closed.config_id()))? {
                    Some(_) => this.open(),
                    None if !may_create => {
                        return Err(Error::not_found(phrase!(error_no_repository, place = this.shelf.place.label())));
                    }
                    None => {
                        let files = this.shelf.own_files()?;
                        if files.iter().any(|(key, _)| key.contains("/snapshots/")) {
                            return Err(damaged(&this.shelf.key("config")));
                        }
                        // The key of a first try that was cut short would open nothing.
                        files.iter().try_for_each(|(key, _)| this.shelf.store.delete(key))?;
                        this.closed()
                            .and_then(|closed| closed.init(&this.credentials, &Default::default(), &Default::default()))
                    }
                };
                Ok(Self { credentials: Credentials::Masterkey(this.fault.or(open)?.key()), ..this })
            })
            .await
    }

    fn closed(&self) -> RusticResult<rustic_core::Repository<()>> {
        let backend = Backend { shelf: self.shelf.clone(), fault: self.fault.clone() };
        rustic_core::Repository::new(
            &RepositoryOptions::default().no_cache(true),
            &RepositoryBackends::new(Arc::new(backend), None),
        )
    }

    fn open(&self) -> RusticResult<rustic_core::Repository<OpenStatus>> {
        self.closed()?.open(&self.credentials)
    }

    /// Does the library's part of the work, and tells why it failed.
    fn with<T>(&self, work: impl FnOnce(rustic_core::Repository<OpenStatus>) -> RusticResult<T>) -> Result<T> {
        self.fault.or(self.open().and_then(work))
    }

    /// It blocks. With `is_live`, files may change or go meanwhile, and it only saves a later pass some work.
    pub fn write(&self, contents: Contents, description: &Value, is_live: bool) -> Result<Written> {
        let (platform, workspace) = (&self.shelf.platform, &self.shelf.workspace);
        let signed =
            json!({ "app": description, "signature": platform.vault.sign(DESCRIPTION, &(workspace, description))? });
        let (mut options, mut snapshot) = (BackupOptions::default(), SnapshotFile::default());
        // An archive's times are too coarse to tell that a file is unchanged.
        options.parent_opts.force = matches!(contents, Contents::Archive(_));
        let now = rustic_core::jiff::Timestamp::from_millisecond(self.shelf.platform.clock.now().0)?;
        (snapshot.time, snapshot.hostname) =
            (now.to_zoned(rustic_core::jiff::tz::TimeZone::UTC), "countersign".to_owned());
        let source = Source::new(
            contents,
            format!("{signed:#}").into(),
            is_live,
            platform.config.data.clone(),
            self.fault.clone(),
        )?;
        let snapshot = self.with(|open| open.to_indexed_ids()?.archive(&options, &source, snapshot, &["/".into()]))?;
        let saved =
            snapshot.summary.as_ref().map(|summary| (summary.total_files_processed, summary.total_bytes_processed));
        match saved == Some(source.offered()) || is_live {
            true => Ok(Written(Box::new(snapshot))),
            false => Err(Error::conflict(phrase!(problem_backup_partial))),
        }
    }

    /// Whether writing to its place has failed, as against reading the app's files.
    pub fn is_failing(&self) -> bool {
        self.fault.is_of_writing()
    }

    /// Checks that every part of it is there, and only then lists it as a backup. Each part was read back when written.
    pub async fn complete(&self, Written(mut snapshot): Written, reason: Reason, version: &str) -> Result<Backup> {
        snapshot.tags.add(if reason == Reason::BeforeRestore { REPLACED } else { COMPLETE }.to_owned());
        snapshot.description = Some(format!("{reason} {version}"));
        let time = snapshot.time.timestamp().as_millisecond();
        self.blocking(move |this| {
            this.with(|open| open.check_with_trees(CheckOptions::default(), vec![snapshot.tree])?.is_ok())?;
            this.with(|open| open.save_snapshots(vec![*snapshot]))
        })
        .await?;
        self.refresh().await?.into_iter().find(|backup| backup.made_at.0 == time).ok_or_else(gone)
    }

    /// Brings our record of its backups up to date, and answers them.
    pub async fn refresh(&self) -> Result<Vec<Backup>> {
        let backups: Vec<_> =
            self.blocking(|this| Ok(this.snapshots()?.iter().filter_map(|one| this.backup(one)).collect())).await?;
        self.shelf.record(&backups).await.map(|()| backups)
    }

    /// Deletes whatever unfinished backups have left; and, given a count, all but that many of the newest.
    pub async fn keep(&self, count: Option<usize>) -> Result<()> {
        self.blocking(move |this| {
            let (mut regular, mut precautions) =
                (0..count.unwrap_or(usize::MAX), 0..count.map_or(usize::MAX, |_| PRECAUTIONS_KEPT));
            let mut snapshots = this.snapshots()?;
            snapshots.retain(|snapshot| match this.backup(snapshot) {
                Some(backup) if backup.reason.is_precaution() => precautions.next().is_none(),
                Some(_) => regular.next().is_none(),
                None => snapshot.hostname == "countersign",
            });
            this.with(|open| open.delete_snapshots(&Vec::from_iter(snapshots.iter().map(|snapshot| snapshot.id))))?;
            let partial = this.shelf.own_files()?.into_iter().filter(|(key, _)| key.ends_with(PARTIAL));
            partial.into_iter().try_for_each(|(key, _)| this.shelf.store.delete(&key))?;
            let options =
                PruneOptions::default().instant_delete(true).no_resize(true).max_unused(LimitOption::Percentage(15));
            this.with(|open| open.prune(&options, open.prune_plan(&options)?))
        })
        .await?;
        self.refresh().await.map(drop)
    }

    pub async fn description<T: DeserializeOwned + Send + 'static>(&self, backup: &Backup) -> Result<T> {
        let id = backup.id.clone();
        self.blocking(move |this| {
            let (snapshot, mut text) = (this.snapshot(&id)?, Vec::new());
            let all = this.with(|open| open.to_indexed())?;
            this.fault.or(all
                .node_from_snapshot_and_path(&snapshot, DESCRIPTION)
                .and_then(|node| all.dump(&node, &mut text)))?;
            let signed: Value = serde_json::from_slice(&text).unwrap_or_default();
            // Whoever has the recovery kit can write to the repository, and must not choose what the server runs.
            let is_ours = |(app, signature): &(&Value, &str)| {
                this.shelf.platform.vault.verify(DESCRIPTION, &(&this.shelf.workspace, app), signature)
            };
            let found = signed.get("app").zip(signed.get("signature").and_then(Value::as_str)).filter(is_ours);
            found.and_then(|(app, _)| T::deserialize(app).ok()).ok_or_else(|| damaged(DESCRIPTION))
        })
        .await
    }

    /// It blocks, and writes the data as a tar archive.
    pub fn unpack(&self, id: &str, archive: &mut dyn Write) -> Result<()> {
        let snapshot = self.snapshot(id)?;
        self.with(|open| unpack::write(&open.to_indexed()?, &snapshot, archive))
    }

    /// Newest first.
    fn snapshots(&self) -> Result<Vec<SnapshotFile>> {
        let mut snapshots = self.with(|open| open.get_all_snapshots())?;
        snapshots.sort_by(|one, other| other.time.cmp(&one.time));
        Ok(snapshots)
    }

    fn snapshot(&self, id: &str) -> Result<SnapshotFile> {
        self.snapshots()?
            .into_iter()
            .find(|one| self.backup(one).is_some_and(|backup| backup.id == id))
            .ok_or_else(gone)
    }

    fn backup(&self, snapshot: &SnapshotFile) -> Option<Backup> {
        let (reason, version) = snapshot.description.as_ref()?.split_once(' ')?;
        Some(Backup {
            id: format!("{:.ID_LENGTH$}", snapshot.id.to_hex().as_str()),
            made_at: Timestamp(snapshot.time.timestamp().as_millisecond()),
            reason: reason.parse().ok()?,
            version: version.to_owned(),
            bytes: snapshot.summary.as_ref()?.total_bytes_processed,
            place: Json(self.shelf.place.clone()),
        })
    }

    async fn blocking<T: Send + 'static>(&self, work: impl FnOnce(Self) -> Result<T> + Send + 'static) -> Result<T> {
        let this = self.clone();
        spawn_blocking(|| work(this)).await?
    }
}

fn gone() -> Error {
    Error::not_found(phrase!(error_no_backup))
}
