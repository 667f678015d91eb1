//! Finds the machine's interpreters, and the package index that it is set up with.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde::Deserialize;
use tokio::process::Command;

use super::{Runtime, conda};

const MIN_PYTHON: [u32; 2] = [3, 10];
const MIN_NODE: [u32; 2] = [20, 0];

/// Each prints its real path, since a version manager's shim does not work in a sandbox.
const DESCRIBE_PYTHON: &str = "import json, os, pip, sys; \
    print(json.dumps({'executable': os.path.realpath(sys._base_executable), 'version': sys.version_info[:2]}))";
const DESCRIBE_NODE: &str =
    "JSON.stringify({ executable: process.execPath, version: [parseInt(process.versions.node), 0] })";

#[derive(Debug, Deserialize)]
pub(super) struct Toolchain {
    #[serde(skip)]
    pub(super) runtime: Runtime,
    pub(super) executable: PathBuf,
    /// What must stay the same for installed packages to keep working.
    pub(super) version: [u32; 2],
}

impl Toolchain {
    pub(super) async fn find(runtime: Runtime) -> Option<Self> {
        let (candidates, arguments, minimum): (&[&str], &[&str], _) = match runtime {
            Runtime::Python => (&["/usr/bin/python3", "python3"], &["-I", "-c", DESCRIBE_PYTHON], MIN_PYTHON),
            Runtime::Node => (&["node"], &["-p", DESCRIBE_NODE], MIN_NODE),
            Runtime::Conda => return Self::find_micromamba().await,
        };
        for candidate in candidates {
            let found = output(candidate, arguments).await.and_then(|json| serde_json::from_str::<Self>(&json).ok());
            let is_usable =
                |found: &Self| found.version >= minimum && (runtime != Runtime::Node || found.npm().is_some());
            if let Some(found) = found.filter(is_usable) {
                return Some(Self { runtime, ..found });
            }
        }
        None
    }

    /// What it installs does not depend on its version.
    async fn find_micromamba() -> Option<Self> {
        let executable = std::env::split_paths(&std::env::var_os("PATH")?)
            .find_map(|folder| folder.join("micromamba").canonicalize().ok())?;
        let is_recent = output(&executable, ["create", "--help"]).await?.contains("--skip-run-link-scripts");
        is_recent.then_some(Self { runtime: Runtime::Conda, executable, version: [0, 0] })
    }

    /// What a sandbox must be shown besides `/usr`. Not the whole prefix, which may be a home folder.
    pub(super) fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let prefix = self
            .executable
            .ancestors()
            .nth(2)
            .filter(|prefix| !prefix.starts_with("/usr") && *prefix != Path::new("/"));
        prefix
            .into_iter()
            .flat_map(|prefix| ["bin", "lib"].map(|folder| prefix.join(folder)))
            .filter(|folder| folder.is_dir())
    }

    pub(super) fn npm(&self) -> Option<PathBuf> {
        self.executable.with_file_name("npm").canonicalize().ok()
    }

    /// Where the machine gets packages, as the variables that tell the installer so.
    pub(super) async fn index_settings(&self) -> BTreeMap<&'static str, String> {
        let (listing, wanted): (_, &[(&str, &str)]) = match self.runtime {
            Runtime::Python => (
                output(&self.executable, ["-m", "pip", "config", "list"]).await,
                &[("index-url", "PIP_INDEX_URL"), ("trusted-host", "PIP_TRUSTED_HOST"), ("cert", "PIP_CERT")],
            ),
            Runtime::Node => {
                let npm = self.npm().unwrap_or_default();
                let arguments = ["config", "get", "registry", "cafile"].map(OsStr::new);
                (
                    output(&self.executable, [npm.as_os_str()].into_iter().chain(arguments)).await,
                    &[("registry", "npm_config_registry"), ("cafile", "npm_config_cafile")],
                )
            }
            Runtime::Conda => (
                output(&self.executable, ["config", "list", "--all", "channel_alias", "ssl_verify"]).await,
                &[("channel_alias", conda::CHANNELS), ("ssl_verify", "MAMBA_SSL_VERIFY")],
            ),
        };
        let mut settings = BTreeMap::new();
        let between = if self.runtime == Runtime::Conda { ": " } else { "=" };
        // pip puts a section in front of each name, and the environment's, which wins, first.
        for (name, value) in listing.unwrap_or_default().lines().rev().filter_map(|line| line.split_once(between)) {
            let variable = wanted.iter().find(|(setting, _)| name.rsplit('.').next() == Some(setting));
            if let Some((_, variable)) = variable.filter(|_| value != "null") {
                settings.insert(*variable, value.trim_matches('\'').to_owned());
            }
        }
        settings
    }
}

/// Asks one of the machine's own tools. It gets only the variables that configure such tools.
async fn output(program: impl AsRef<OsStr>, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Option<String> {
    const PASSED: [&str; 11] =
        ["PATH", "HOME", "XDG_", "PIP_", "PYENV_", "NPM_CONFIG_", "CONDA", "MAMBA", "ASDF_", "MISE_", "VOLTA_"];
    let is_passed =
        |name: &OsStr| PASSED.iter().any(|prefix| name.to_string_lossy().to_uppercase().starts_with(prefix));
    let mut command = Command::new(program);
    command.args(arguments).env_clear().envs(std::env::vars_os().filter(|(name, _)| is_passed(name)));
    let output = command.current_dir("/").stdin(Stdio::null()).kill_on_drop(true).output().await.ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}
