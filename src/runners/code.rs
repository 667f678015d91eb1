//! A program's files and the packages that they name, installed without running any of them.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures::future::OptionFuture;
use url::Url;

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
        files.remove(".npmrc");
        let requirements =
            String::from_utf8_lossy(files.get("requirements.txt").map(Vec::as_slice).unwrap_or_default());
        if let Some(word) = requirements.lines().find_map(runs_code) {
            return Err(Error::conflict(phrase!(error_requirement, text = word)));
        }
        // A home of its own, since only one sandbox runs in each.
        let workshop = self.home.workshop();
        workshop.vacated().await?;
        let staging = workshop.staging().await?;
        let installer = self.toolchain.as_deref().filter(|toolchain| names_packages(toolchain.runtime, &files));
        let settings = OptionFuture::from(installer.map(Toolchain::index_settings)).await.unwrap_or_default();
        if installer.is_some_and(|toolchain| toolchain.runtime == Runtime::Conda) {
            conda::add_addresses(&mut files, settings.get(conda::CHANNELS).map(String::as_str))?;
        }
        let folder = staging.clone();
        let files = tokio::task::spawn_blocking(move || write(&folder, &files).map(|()| files)).await??;

        if let Some(toolchain) = installer {
            let mut layout = self.bare_layout(&workshop)?;
            layout.spec.working_folder = layout.writable(staging.clone(), "/app");
            // Installers unpack everything before they move it, which is more than a sandbox's `/tmp` holds.
            home::remove(&workshop.path(UNPACKED)).await?;
            let unpacked = layout.writable(workshop.folder(UNPACKED)?, "/unpacked");
            layout.set("TMPDIR", text(&unpacked));
            layout.set("HOME", text(&unpacked));
            let arguments = match toolchain.runtime {
                Runtime::Python => pip_arguments(&files),
                Runtime::Node => npm_arguments(toolchain, &files),
                Runtime::Conda => {
                    let program = text(&layout.readable(toolchain.executable.clone(), "/run/micromamba"));
                    [vec![program], conda::arguments(&layout.spec.working_folder, &self.layout()?.1, &unpacked)]
                        .concat()
                }
            };
            layout.spec.command.extend(arguments);
            let index_hosts = follow_index_settings(toolchain.runtime, settings, &mut layout);
            let guard = self.platform.guard().with(index_hosts);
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

/// The first word of a requirement that is more than a name, version, marker or hash. Paths, addresses
/// and options can all make pip build something.
fn runs_code(line: &str) -> Option<&str> {
    let is_file = |word: &str| {
        [".whl", ".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".xz", ".txz", ".lz", ".tlz", ".lzma"]
            .iter()
            .any(|ending| word.to_lowercase().split([';', '[', '=']).next().is_some_and(|name| name.ends_with(ending)))
    };
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
    words.find(|word| {
        let is_plain = !word.starts_with(['-', '.']) && !word.contains(['/', '@', ':', '$', '\0']) && !is_file(word);
        !(is_plain && (*word == "\\" || !word.contains('\\'))) && !word.starts_with("--hash=")
    })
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

/// Gives the installer the machine's index and certificates. Answers the index's host and port, which
/// it may reach even at a private address.
fn follow_index_settings(runtime: Runtime, mut settings: BTreeMap<&str, String>, layout: &mut Layout) -> Vec<String> {
    let (certificates, inherited) = match runtime {
        Runtime::Python => (["PIP_CERT", "PIP_CERT"], "REQUESTS_CA_BUNDLE"),
        Runtime::Node => (["npm_config_cafile", "NODE_EXTRA_CA_CERTS"], "NODE_EXTRA_CA_CERTS"),
        Runtime::Conda => (["MAMBA_SSL_VERIFY", "MAMBA_SSL_VERIFY"], "REQUESTS_CA_BUNDLE"),
    };
    let [configured, variable] = certificates;
    let mut bundles = settings.remove(configured).into_iter().chain(std::env::var(inherited));
    if let Some(bundle) = bundles.find_map(|bundle| Path::new(&bundle).canonicalize().ok()) {
        let seen = layout.readable(bundle, "/run/certificates.pem");
        layout.set(variable, text(&seen));
    }
    settings.iter().for_each(|(variable, value)| layout.set(variable, value));
    let authority = |url: Url| Some(format!("{}:{}", url.host_str()?, url.port_or_known_default()?));
    settings.values().flat_map(|value| Url::parse(value)).filter_map(authority).collect()
}

fn names_packages(runtime: Runtime, files: &Files) -> bool {
    match runtime {
        Runtime::Python => files.contains_key("requirements.txt"),
        Runtime::Node => files.contains_key("package.json"),
        Runtime::Conda => true,
    }
}

/// A lock is followed to the letter.
fn pip_arguments(files: &Files) -> Vec<String> {
    let is_locked = files.get("requirements.txt").is_some_and(|file| String::from_utf8_lossy(file).contains("--hash"));
    // Isolated, or a `pip.py` among the files would run instead.
    let options = format!(
        "-Impip install --requirement requirements.txt --target {PYTHON_PACKAGES} {} --only-binary :all: \
         --no-cache-dir --no-input --disable-pip-version-check --progress-bar off --retries 2",
        if is_locked { "--require-hashes --no-deps" } else { "" },
    );
    options.split_whitespace().map(str::to_owned).collect()
}

fn npm_arguments(toolchain: &Toolchain, files: &Files) -> Vec<String> {
    let options = format!(
        "{} --ignore-scripts --git /bin/false --omit dev --no-audit --no-fund --no-update-notifier --fetch-retry-mintimeout 1000",
        if files.contains_key("package-lock.json") { "ci" } else { "install" },
    );
    toolchain.npm().as_deref().map(text).into_iter().chain(options.split_whitespace().map(str::to_owned)).collect()
}
