//! pip, npm or micromamba, told to run none of what they fetch, and to use the index that the machine is set up with.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use url::Url;

use super::code::PYTHON_PACKAGES;
use super::layout::{Layout, text};
use super::toolchain::{Toolchain, output};
use super::{Files, Runtime, conda};
use crate::base::{Error, Result};
use crate::phrase;

pub(super) struct Installer<'a> {
    toolchain: &'a Toolchain,
    /// By the variable that tells the installer.
    settings: BTreeMap<&'static str, String>,
}

impl<'a> Installer<'a> {
    /// Makes the files fit for it. `None` if they name no packages.
    pub(super) async fn for_files(toolchain: Option<&'a Toolchain>, files: &mut Files) -> Result<Option<Self>> {
        files.remove(".npmrc");
        let requirements =
            String::from_utf8_lossy(files.get("requirements.txt").map(Vec::as_slice).unwrap_or_default());
        if let Some(word) = requirements.lines().find_map(runs_code) {
            return Err(Error::conflict(phrase!(error_requirement, text = word)));
        }
        let names_packages = |toolchain: &&Toolchain| match toolchain.runtime {
            Runtime::Python => files.contains_key("requirements.txt"),
            Runtime::Node => files.contains_key("package.json"),
            Runtime::Conda => true,
        };
        let Some(toolchain) = toolchain.filter(names_packages) else { return Ok(None) };
        let settings = index_settings(toolchain).await;
        if toolchain.runtime == Runtime::Conda {
            conda::add_addresses(files, settings.get(conda::CHANNELS).map(String::as_str))?;
        }
        Ok(Some(Self { toolchain, settings }))
    }

    /// For a sandbox whose working folder has the files, which the program will find in `installed`.
    pub(super) fn set_command(&self, layout: &mut Layout, files: &Files, installed: &Path, scratch: &Path) {
        layout.set("TMPDIR", text(scratch));
        layout.set("HOME", text(scratch));
        let arguments = match self.toolchain.runtime {
            Runtime::Python => pip_arguments(files),
            Runtime::Node => npm_arguments(self.toolchain, files),
            Runtime::Conda => {
                let program = text(&layout.readable(self.toolchain.executable.clone(), "/run/micromamba"));
                [vec![program], conda::arguments(&layout.spec.working_folder, installed, scratch)].concat()
            }
        };
        layout.spec.command.extend(arguments);
    }

    /// Gives the sandbox the machine's index and certificates. Answers the index's host and port, which
    /// it may reach even at a private address.
    pub(super) fn set_index(mut self, layout: &mut Layout) -> Vec<String> {
        let (configured, variable, inherited) = match self.toolchain.runtime {
            Runtime::Python => ("PIP_CERT", "PIP_CERT", "REQUESTS_CA_BUNDLE"),
            Runtime::Node => ("npm_config_cafile", "NODE_EXTRA_CA_CERTS", "NODE_EXTRA_CA_CERTS"),
            Runtime::Conda => ("MAMBA_SSL_VERIFY", "MAMBA_SSL_VERIFY", "REQUESTS_CA_BUNDLE"),
        };
        let mut bundles = self.settings.remove(configured).into_iter().chain(std::env::var(inherited));
        if let Some(bundle) = bundles.find_map(|bundle| Path::new(&bundle).canonicalize().ok()) {
            let seen = layout.readable(bundle, "/run/certificates.pem");
            layout.set(variable, text(&seen));
        }
        self.settings.iter().for_each(|(variable, value)| layout.set(variable, value));
        let authority = |url: Url| Some(format!("{}:{}", url.host_str()?, url.port_or_known_default()?));
        self.settings.values().flat_map(|value| Url::parse(value)).filter_map(authority).collect()
    }
}

/// Where the machine gets packages.
async fn index_settings(toolchain: &Toolchain) -> BTreeMap<&'static str, String> {
    let (listing, wanted): (_, &[(&str, &str)]) = match toolchain.runtime {
        Runtime::Python => (
            output(&toolchain.executable, ["-m", "pip", "config", "list"]).await,
            &[("index-url", "PIP_INDEX_URL"), ("trusted-host", "PIP_TRUSTED_HOST"), ("cert", "PIP_CERT")],
        ),
        Runtime::Node => {
            let npm = toolchain.npm().unwrap_or_default();
            let arguments = ["config", "get", "registry", "cafile"].map(OsStr::new);
            (
                output(&toolchain.executable, [npm.as_os_str()].into_iter().chain(arguments)).await,
                &[("registry", "npm_config_registry"), ("cafile", "npm_config_cafile")],
            )
        }
        Runtime::Conda => (
            output(&toolchain.executable, ["config", "list", "--all", "channel_alias", "ssl_verify"]).await,
            &[("channel_alias", conda::CHANNELS), ("ssl_verify", "MAMBA_SSL_VERIFY")],
        ),
    };
    let mut settings = BTreeMap::new();
    let between = if toolchain.runtime == Runtime::Conda { ": " } else { "=" };
    // pip puts a section in front of each name, and the environment's, which wins, first.
    for (name, value) in listing.unwrap_or_default().lines().rev().filter_map(|line| line.split_once(between)) {
        let variable = wanted.iter().find(|(setting, _)| name.rsplit('.').next() == Some(setting));
        if let Some((_, variable)) = variable.filter(|_| value != "null") {
            settings.insert(*variable, value.trim_matches('\'').to_owned());
        }
    }
    settings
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
