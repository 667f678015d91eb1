//! The folder with one app's backups at one place. A signed file in it shows that it is ours.

use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::Place;
use super::place::folder_of;
use super::store::{PARTIAL, Store};
use crate::base::{Result, Secret};
use crate::ops::{Platform, WorkspaceId};

const MARK: &str = "countersign";
const OWNER: &str = "backup owner";

#[derive(Clone)]
pub struct Shelf {
    pub(super) platform: Platform,
    pub(super) workspace: WorkspaceId,
    pub place: Place,
    /// Its id.
    pub app: String,
    pub(super) store: Arc<Store>,
}

impl Shelf {
    pub async fn at(platform: &Platform, workspace: &WorkspaceId, place: Place, app: &str) -> Result<Self> {
        let store = Arc::new(place.store(platform, workspace).await?);
        Ok(Self { platform: platform.clone(), workspace: workspace.clone(), place, app: app.to_owned(), store })
    }

    /// Every folder there that might be one.
    pub async fn all_at(platform: &Platform, workspace: &WorkspaceId, place: Place) -> Result<Vec<Self>> {
        let any = Self::at(platform, workspace, place, "").await?;
        let apps = any.blocking(|any| any.store.folders(&folder_of(&any.workspace))).await?;
        Ok(apps.into_iter().map(|app| Self { app, ..any.clone() }).collect())
    }

    /// The app's name, if we made this very folder.
    pub async fn owner(&self) -> Result<Option<String>> {
        let mark = self.blocking(|shelf| shelf.store.get(&shelf.key(MARK), None)).await?.unwrap_or_default();
        let claim = self.platform.vault.redeem::<(WorkspaceId, String, String)>(OWNER, &String::from_utf8_lossy(&mark));
        Ok(claim.filter(|(workspace, app, _)| (workspace, app) == (&self.workspace, &self.app)).map(|(.., name)| name))
    }

    pub async fn claim(&self, name: &str) -> Result<()> {
        if self.owner().await?.as_deref() == Some(name) {
            return Ok(());
        }
        let mark = self.platform.vault.issue(OWNER, &(&self.workspace, &self.app, name))?;
        self.blocking(|shelf| shelf.store.put(&shelf.key(MARK), mark.into())).await
    }

    pub async fn bytes(&self) -> Result<u64> {
        self.blocking(|shelf| Ok(shelf.own_files()?.iter().map(|(_, size)| size).sum())).await
    }

    /// If it is ours. Whatever someone else has put into it stays.
    pub async fn erase(&self) -> Result<()> {
        if self.owner().await?.is_none() {
            return Ok(());
        }
        self.blocking(|shelf| {
            shelf.own_files()?.iter().try_for_each(|(key, _)| shelf.store.delete(key))?;
            shelf.store.delete(&shelf.key(MARK)).map(|()| shelf.store.delete_if_empty(&shelf.folder()))
        })
        .await
    }

    /// One for all of a workspace's backups, and the same after the master key is rotated.
    pub(super) fn password(platform: &Platform, workspace: &WorkspaceId) -> Result<Secret> {
        platform.vault.sign("backup password", workspace).map(Secret::from)
    }

    pub(super) fn key(&self, within: &str) -> String {
        format!("{}/{within}", self.folder())
    }

    /// Snapshots first, so that an erasure that is cut short leaves no backup that looks whole.
    pub(super) fn own_files(&self) -> Result<Vec<(String, u64)>> {
        let is_restics = |key: &str| {
            let name = key.rsplit('/').next().unwrap_or_default();
            name.ends_with(PARTIAL) || (name.len() == 64 && name.bytes().all(|c| c.is_ascii_hexdigit()))
        };
        let mut files = Vec::new();
        for folder in ["snapshots", "index", "data", "keys"] {
            files.extend(self.store.list(&self.key(folder))?.into_iter().filter(|(key, _)| is_restics(key)));
        }
        files.push((self.key("config"), 0));
        Ok(files)
    }

    fn folder(&self) -> String {
        format!("{}/{}", folder_of(&self.workspace), self.app)
    }

    async fn blocking<T: Send + 'static>(&self, work: impl FnOnce(Self) -> Result<T> + Send + 'static) -> Result<T> {
        let shelf = self.clone();
        spawn_blocking(|| work(shelf)).await?
    }
}
