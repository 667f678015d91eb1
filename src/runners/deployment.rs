//! One version of an app with one copy of its data, on either kind of runner.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::docker::Project;
use super::instance::Instance;
use super::log::Log;
use super::supervision::Health;
use super::{Blueprint, Home, home};
use crate::base::{Result, Secret, disk};
use crate::compose::Variables;
use crate::net::Host;
use crate::ops::{Platform, WorkspaceId};
use crate::sandbox;

#[derive(Clone)]
pub struct Deployment {
    pub platform: Platform,
    pub workspace: WorkspaceId,
    pub home: Home,
    /// The Docker runner's name, if the blueprint needs one.
    pub runner: Option<String>,
    pub blueprint: Blueprint,
    /// Names this copy of the data. A restore or an update makes another beside it.
    pub data: String,
    pub surroundings: Surroundings,
}

/// What an app is told, and what it may reach.
#[derive(Clone)]
pub struct Surroundings {
    pub variables: Variables,
    /// Masked in its log.
    pub secrets: Vec<Secret>,
    /// Those of its connections.
    pub hosts: Vec<Host>,
}

impl Surroundings {
    pub const USER: &str = "COUNTERSIGN_USER";
    pub const PASSWORD: &str = "COUNTERSIGN_PASSWORD";
}

/// An app's data, to be read.
pub enum Contents {
    Folder(PathBuf),
    /// A tar archive of one folder, [`Contents::TOP`].
    Archive(Box<dyn Read + Send>),
}

impl Contents {
    pub const TOP: &str = "data";
}

enum On<'a> {
    BuiltIn(Instance<'a>),
    Docker(Project<'a>),
}

impl Deployment {
    pub async fn is_installed(&self) -> Result<bool> {
        match self.on().await? {
            On::BuiltIn(instance) => Ok(instance.code.is_installed()),
            On::Docker(project) => project.is_installed().await,
        }
    }

    /// Fetches its code beside any other version's. `afresh` asks whether a tag has moved.
    pub async fn install(&mut self, afresh: bool) -> Result<()> {
        let pins = match self.on().await? {
            On::BuiltIn(instance) => return instance.install().await,
            On::Docker(project) => project.install(afresh).await?,
        };
        if let Blueprint::Containers(containers) = &mut self.blueprint {
            containers.pins = pins;
        }
        Ok(())
    }

    /// Deletes the code of other versions. Images stay, since other programs may use them.
    pub async fn drop_other_versions(&self) -> Result<()> {
        match self.on().await? {
            On::BuiltIn(instance) => instance.code.drop_others().await,
            On::Docker(_) => Ok(()),
        }
    }

    pub async fn set_up(&self) -> Result<()> {
        match self.on().await? {
            On::BuiltIn(instance) => instance.set_up().await,
            On::Docker(project) => project.make_volumes().await,
        }
    }

    /// Returns once the app answers. One that does not is stopped again.
    pub async fn start(&self) -> Result<()> {
        let started = match self.on().await? {
            On::BuiltIn(instance) => instance.start().await,
            On::Docker(project) => project.start().await,
        };
        if started.is_err() {
            self.stop().await?;
        }
        started
    }

    /// Stops whichever version of the app runs, on whichever copy of its data.
    pub async fn stop(&self) -> Result<()> {
        let down = match self.project().await {
            Ok(Some(project)) => project.down().await,
            other => other.map(drop),
        };
        self.home.stop(&self.platform).await.and(down)
    }

    /// False for containers with no volume.
    pub async fn keeps_data(&self) -> Result<bool> {
        self.project().await?.map_or(Ok(true), |project| Ok(!project.compose()?.volumes().is_empty()))
    }

    /// Whether all of it is there.
    pub async fn has_data(&self) -> Result<bool> {
        match self.project().await? {
            Some(project) => project.has_volumes().await,
            None => Ok(self.home.path(&self.data).is_dir()),
        }
    }

    pub async fn read_data<T: Send + 'static>(
        &self,
        read: impl FnOnce(Contents) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let folder = self.home.path(&self.data);
        match self.project().await? {
            Some(project) => project.copy_out(read).await,
            None => spawn_blocking(|| read(Contents::Folder(folder))).await?,
        }
    }

    /// Makes this copy of the data from the archive that `write` gives, whose files have `bytes` in all.
    pub async fn write_data(
        &self,
        bytes: u64,
        write: impl FnOnce(&mut dyn Write) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        if let Some(project) = self.project().await? {
            return project.copy_in(write).await;
        }
        let (staging, (reader, mut writer)) = (self.home.staging().await?, io::pipe()?);
        disk::require_room(&staging, bytes)?;
        let data = staging.join(Contents::TOP);
        let unpack = move || {
            let mut archive = tar::Archive::new(reader);
            archive.unpack(&staging)?;
            io::copy(&mut archive.into_inner(), &mut io::sink())?;
            sandbox::hand_over_all(&staging)
        };
        let (written, unpacked) = tokio::join!(spawn_blocking(move || write(&mut writer)), spawn_blocking(unpack));
        // Each side fails once the other has, and only one knows why.
        match (written?, unpacked?) {
            (Err(error), Err(cut)) if cut.kind() != io::ErrorKind::StorageFull => Err(error),
            (written, unpacked) => unpacked.map_err(disk::failure).and(written),
        }?;
        // A link in its place would show the app any folder of the host.
        if !data.symlink_metadata().map_err(disk::failure)?.is_dir() {
            return Err(disk::failure(io::ErrorKind::NotADirectory.into()));
        }
        self.home.publish(data, &self.data).await
    }

    /// Only this copy.
    pub async fn delete_data(&self) -> Result<()> {
        home::remove(&self.home.path("staging")).await?;
        match self.project().await? {
            Some(project) => project.delete_volumes(Some(&self.data)).await,
            None => home::remove(&self.home.path(&self.data)).await,
        }
    }

    /// Deletes every copy of its data on a Docker runner.
    pub async fn erase_volumes(&self) -> Result<()> {
        match self.project().await? {
            Some(project) => project.delete_volumes(None).await,
            None => Ok(()),
        }
    }

    /// A volume of this version for which `next` has no place, so that its data would be lost.
    pub async fn volume_dropped_by(&self, next: &Self) -> Result<Option<String>> {
        let Some((this, next)) = self.project().await?.zip(next.project().await?) else { return Ok(None) };
        Ok(this.compose()?.volumes().difference(&next.compose()?.volumes()).next().map(|name| (*name).to_owned()))
    }

    pub(super) fn log(&self, secrets: impl IntoIterator<Item = Secret>, health: Option<Arc<Health>>) -> Result<Log> {
        Log::open(
            &self.platform,
            &self.home,
            self.surroundings.secrets.iter().cloned().chain(secrets).collect(),
            health,
        )
    }

    async fn on(&self) -> Result<On<'_>> {
        match &self.blueprint {
            Blueprint::Program(program) => Instance::new(self, program).await.map(On::BuiltIn),
            Blueprint::Containers(containers) => Project::new(self, containers).await.map(On::Docker),
        }
    }

    /// Data can be kept and deleted without the interpreter that [`Self::on`] needs.
    async fn project(&self) -> Result<Option<Project<'_>>> {
        match &self.blueprint {
            Blueprint::Program(_) => Ok(None),
            Blueprint::Containers(containers) => Project::new(self, containers).await.map(Some),
        }
    }
}
