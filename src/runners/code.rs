//! A program's files and the packages that they name, installed without running any of them.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::installer::Installer;
use super::layout::{Layout, text};
use super::log::Log;
use super::toolchain::Toolchain;
use super::{Home, Published, Runtime, conda, equipment, home};
use crate::base::{Error, Result};
use crate::ops::Platform;
use crate::sandbox::Process;
use crate::{phrase, vault};

const UNPACKED: &str = "unpacked";
const TIME_LIMIT: Duration = Duration::from_secs(15 * 60);
pub(super) const PYTHON_PACKAGES: &str = "python_modules";

/// By relative paths, which must not lead upwards.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Code {
    pub(super) platform: Platform,
    pub(super) home: Home,
    toolchain: Option<Arc<Toolchain>>,
    confined: bool,
    /// Changes with the interpreter too, so that a system upgrade leads to a fresh install.
    folder: String,
}

impl Code {
    /// `digest` names the files. Without a runtime, the program is one that the system can run itself.
    pub async fn new(platform: &Platform, home: Home, runtime: Option<Runtime>, digest: &str) -> Result<Self> {
        let (toolchain, confined) = equipment(platform, runtime).await?;
        let digest = vault::digest(format!("{:?}{digest}", toolchain.as_ref().map(|toolchain| toolchain.version)));
        Ok(Self { platform: platform.clone(), home, toolchain, confined, folder: format!("code/{digest:.16}") })
    }

    pub fn is_installed(&self) -> bool {
        self.home.path(&self.folder).is_dir()
    }

    pub async fn install(&self, files: Files) -> Result<()> {
        self.home.vacated().await?;
        self.add(files).await?;
        self.drop_others().await
    }

    /// Beside any other version, which may be running meanwhile.
    pub(super) async fn add(&self, mut files: Files) -> Result<()> {
        let installer = Installer::for_files(self.toolchain.as_deref(), &mut files).await?;
        // A home of its own, since only one sandbox runs in each.
        let workshop = self.home.workshop();
        workshop.vacated().await?;
        let staging = workshop.staging().await?;
        let folder = staging.clone();
        let files = tokio::task::spawn_blocking(move || write(&folder, &files).map(|()| files)).await??;

        if let Some(installer) = installer {
            let mut layout = self.bare_layout(&workshop)?;
            layout.spec.working_folder = layout.writable(staging.clone(), "/app");
            // Installers unpack everything before they move it, which is more than a sandbox's `/tmp` holds.
            home::remove(&workshop.path(UNPACKED)).await?;
            let unpacked = layout.writable(workshop.folder(UNPACKED)?, "/unpacked");
            installer.set_command(&mut layout, &files, &self.layout()?.1, &unpacked);
            let guard = self.platform.guard().with(installer.set_index(&mut layout));
            let _proxy = layout.egress(&workshop, guard, |_, _| true)?;
            if !self.run_to_end(&layout, Log::open(&self.platform, &self.home, Vec::new(), None)?, TIME_LIMIT).await? {
                // What it left may be what has filled the disk.
                return workshop.erase().await.and(Err(Error::conflict(phrase!(problem_install))));
            }
            home::remove(&workshop.path(UNPACKED)).await?;
        }
        self.home.folder("code")?;
        self.home.publish(staging, &self.folder).await
    }

    pub(super) async fn drop_others(&self) -> Result<()> {
        for entry in fs::read_dir(self.home.path("code"))? {
            let path = entry?.path();
            if path != self.home.path(&self.folder) {
                home::remove(&path).await?;
            }
        }
        Ok(())
    }

    /// The script of a package that is installed here.
    pub fn script_of(&self, package: &Published) -> String {
        package.script(&self.home.path(&self.folder))
    }

    /// A sandbox with the installed code in it, and where that is.
    pub(super) fn layout(&self) -> Result<(Layout, PathBuf)> {
        let mut layout = self.bare_layout(&self.home)?;
        let code = layout.readable(self.home.path(&self.folder), "/app");
        match self.toolchain.as_ref().map(|toolchain| toolchain.runtime) {
            Some(Runtime::Python) => {
                layout.set("PYTHONPATH", text(&code.join(PYTHON_PACKAGES)));
                layout.set("PYTHONUNBUFFERED", "1");
            }
            Some(Runtime::Conda) => layout.search_first(&code.join(conda::PREFIX).join("bin")),
            Some(Runtime::Node) | None => {}
        }
        Ok((layout, code))
    }

    /// Answers whether it succeeded in time.
    pub(super) async fn run_to_end(&self, layout: &Layout, mut log: Log, limit: Duration) -> Result<bool> {
        let ended = Process::spawn(&self.platform.config.executable, &layout.spec)?.wait(move |line| log.write(line));
        Ok(self.platform.clock.timeout(limit, ended).await.transpose()?.is_some_and(|status| status.success()))
    }

    fn bare_layout(&self, home: &Home) -> Result<Layout> {
        let layout = Layout::new(&self.platform, home, self.confined)?;
        let interpreter = self.toolchain.as_deref().filter(|toolchain| toolchain.runtime != Runtime::Conda);
        Ok(interpreter.into_iter().fold(layout, Layout::interpreted_by))
    }
}

/// Whatever the umask, the sandbox's user can read and run each.
fn write(top: &Path, files: &Files) -> std::io::Result<()> {
    for (name, contents) in files {
        let path = top.join(name);
        fs::create_dir_all(path.parent().unwrap_or(top))?;
        fs::write(&path, contents)?;
        for made in path.ancestors().take_while(|made| *made != top) {
            fs::set_permissions(made, Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}
