//! Finds the machine's interpreters.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde::Deserialize;
use tokio::process::Command;

use super::Runtime;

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
}

/// Asks one of the machine's own tools. It gets only the variables that configure such tools.
pub(super) async fn output(
    program: impl AsRef<OsStr>,
    arguments: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Option<String> {
    const PASSED: [&str; 11] =
        ["PATH", "HOME", "XDG_", "PIP_", "PYENV_", "NPM_CONFIG_", "CONDA", "MAMBA", "ASDF_", "MISE_", "VOLTA_"];
    let is_passed =
        |name: &OsStr| PASSED.iter().any(|prefix| name.to_string_lossy().to_uppercase().starts_with(prefix));
    let mut command = Command::new(program);
    command.args(arguments).env_clear().envs(std::env::vars_os().filter(|(name, _)| is_passed(name)));
    let output = command.current_dir("/").stdin(Stdio::null()).kill_on_drop(true).output().await.ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}
