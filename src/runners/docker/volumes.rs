//! An app's data in an engine. It is copied through a container that is never started, which works on any machine
//! and needs no image but the app's own.

use std::io::Write;

use tokio::task::spawn_blocking;
use tokio_util::io::SyncIoBridge;

use super::{OwnedKind, Project, tool};
use crate::base::{Error, Result};
use crate::runners::Contents;

const HELD_AT: &str = "/countersign";

impl Project<'_> {
    pub(super) fn volume_prefix(&self, data: &str) -> String {
        // No name of a copy has a dot, so none begins another's.
        format!("{}.{data}.", self.name)
    }

    pub async fn make_volumes(&self) -> Result<()> {
        for (_, name) in self.volumes()? {
            let [app, proof] = self.label_options(&name);
            self.engine.docker(&["volume", "create", &app, &proof, &name]).await?;
        }
        Ok(())
    }

    pub async fn has_volumes(&self) -> Result<bool> {
        let present = self.engine.owned(OwnedKind::Volume, Some(&self.of.home.name)).await?;
        Ok(self.volumes()?.iter().all(|(_, name)| present.iter().any(|one| one.name == *name)))
    }

    /// Those of one copy of the data, or of all.
    pub async fn delete_volumes(&self, data: Option<&str>) -> Result<()> {
        self.release().await;
        let prefix = data.map(|data| self.volume_prefix(data)).unwrap_or_default();
        for volume in self.engine.owned(OwnedKind::Volume, Some(&self.of.home.name)).await? {
            if volume.name.starts_with(&prefix) {
                self.engine.delete(&volume).await?;
            }
        }
        Ok(())
    }

    pub async fn copy_out<T: Send + 'static>(
        &self,
        read: impl FnOnce(Contents) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.volumes()?.is_empty() {
            return spawn_blocking(|| read(Contents::Archive(Box::new(std::io::empty())))).await?;
        }
        let source = format!("{}:{HELD_AT}/{}", self.hold().await?, Contents::TOP);
        let mut child = self.engine.command(&["cp", &source, "-"]).spawn()?;
        let archive = SyncIoBridge::new(child.stdout.take().ok_or_else(|| Error::internal("no pipe"))?);
        let (read, copied) =
            tokio::join!(spawn_blocking(|| read(Contents::Archive(Box::new(archive)))), tool::outcome(child));
        self.release().await;
        let read = read??;
        self.engine.explained(copied).await.map(|_| read)
    }

    pub async fn copy_in(&self, write: impl FnOnce(&mut dyn Write) -> Result<()> + Send + 'static) -> Result<()> {
        self.make_volumes().await?;
        if self.volumes()?.is_empty() {
            return Ok(());
        }
        let mut child = self.engine.command(&["cp", "-", &format!("{}:{HELD_AT}", self.hold().await?)]).spawn()?;
        let mut archive = SyncIoBridge::new(child.stdin.take().ok_or_else(|| Error::internal("no pipe"))?);
        let (written, copied) = tokio::join!(spawn_blocking(move || write(&mut archive)), tool::outcome(child));
        self.release().await;
        // Each side fails once the other has, and only one knows why.
        match (written?, copied) {
            (Err(error), Err(said)) if said.contains("EOF") => Err(error),
            (written, copied) => self.engine.explained(copied).await.and(written),
        }
    }

    /// Each one's name in the file and in the engine.
    fn volumes(&self) -> Result<Vec<(String, String)>> {
        let prefix = self.volume_prefix(&self.of.data);
        Ok(self.compose()?.volumes().into_iter().map(|name| (name.to_owned(), format!("{prefix}{name}"))).collect())
    }

    fn holder(&self) -> String {
        format!("{}.holder", self.name)
    }

    async fn hold(&self) -> Result<String> {
        self.release().await;
        let (holder, mut create) =
            (self.holder(), self.engine.command(&["create", "--network=none", "--entrypoint=none"]));
        create.args(["--name", &holder]).args(self.label_options(&holder));
        for (name, volume) in self.volumes()? {
            create.arg(format!("--mount=source={volume},target={HELD_AT}/{}/{name},volume-nocopy", Contents::TOP));
        }
        create.arg("--").args(self.compose()?.services.into_values().map(|service| service.image).take(1));
        self.engine.soon(create).await.map(|_| holder)
    }

    /// With the empty volumes that its image had Docker make. Named ones are never deleted with a container.
    pub(super) async fn release(&self) {
        self.engine.docker(&["rm", "--force", "--volumes", &self.holder()]).await.ok();
    }

    fn label_options(&self, name: &str) -> [String; 2] {
        self.engine.labels(&self.of.home.name, name).map(|(label, value)| format!("--label={label}={value}"))
    }
}
