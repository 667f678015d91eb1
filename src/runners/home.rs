use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tokio::net::UnixStream;

use crate::base::Result;
use crate::net::socket;
use crate::ops::Platform;

/// One program's folder on this machine. A sandbox sees only some of the folders inside it.
#[derive(Clone)]
pub struct Home {
    pub(super) name: String,
    path: PathBuf,
}

impl Home {
    pub fn of(platform: &Platform, name: &str) -> Self {
        Self { name: name.to_owned(), path: platform.config.data.join("apps").join(name) }
    }

    /// A connection to the program's port.
    pub async fn connect(&self) -> io::Result<UnixStream> {
        socket::connect(&self.path("ingress/socket")).await
    }

    /// Whether the program has saved anything.
    pub fn holds_files(&self) -> bool {
        fs::read_dir(self.path("data")).is_ok_and(|mut entries| entries.next().is_some())
    }

    /// Deletes everything. It follows no link, so nothing outside is touched.
    pub async fn erase(&self) -> Result<()> {
        self.workshop().vacated().await?;
        remove(&self.path).await
    }

    pub(super) fn workshop(&self) -> Self {
        Self { name: self.name.clone(), path: self.path("workshop") }
    }

    pub(super) fn path(&self, within: &str) -> PathBuf {
        self.path.join(within)
    }

    pub(super) fn folder(&self, within: &str) -> io::Result<PathBuf> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.path)?;
        let folder = self.path(within);
        fs::create_dir_all(&folder)?;
        // Whatever the umask, a sandbox's user must be able to enter what it is shown.
        fs::set_permissions(&folder, Permissions::from_mode(0o755))?;
        Ok(folder)
    }

    /// An empty folder to fill, and then to [`publish`](Self::publish).
    pub(super) async fn staging(&self) -> Result<PathBuf> {
        remove(&self.path("staging")).await?;
        Ok(self.folder("staging")?)
    }

    /// Gives what was staged its name, so that after a power cut it is either whole or absent.
    pub(super) async fn publish(&self, from: PathBuf, name: &str) -> Result<()> {
        let (home, to) = (self.path.clone(), self.path(name));
        Ok(tokio::task::spawn_blocking(move || {
            let home = File::open(home)?;
            nix::unistd::syncfs(&home)?;
            fs::rename(from, to)?;
            home.sync_all()
        })
        .await??)
    }

    /// Waits until no sandbox uses this home, not even one left by a server that was killed.
    pub async fn vacated(&self) -> Result<()> {
        if let Ok(lock) = File::open(self.path("lock")) {
            tokio::task::spawn_blocking(move || lock.lock()).await??;
        }
        Ok(())
    }
}

pub(super) async fn remove(folder: &Path) -> Result<()> {
    let folder = folder.to_owned();
    match tokio::task::spawn_blocking(move || make_writable(&folder).and_then(|()| fs::remove_dir_all(&folder))).await?
    {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// A program may leave read-only folders, which only root could empty. It follows no link.
fn make_writable(top: &Path) -> io::Result<()> {
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            folders.extend(entry.file_type()?.is_dir().then(|| entry.path()));
        }
    }
    Ok(())
}
