//! Installs a program's locked packages, running none of their code.

use std::path::{Path, PathBuf};
use std::time::Duration;

use url::Url;

use super::layout::{Layout, text};
use super::toolchain::Toolchain;
use super::{Instance, Runtime, home};
use crate::base::{Error, Result};
use crate::net::{EgressProxy, Guard};
use crate::sandbox::Relay;
use crate::{phrase, vault};

const TIME_LIMIT: Duration = Duration::from_secs(15 * 60);
const PROXY_PORT: u16 = 3128;

impl Instance {
    pub fn is_installed(&self) -> bool {
        self.code_folder().is_dir()
    }

    pub async fn install(&self) -> Result<()> {
        let mut layout = self.layout()?;
        let code = layout.writable(self.home.staging().await?, "/app");
        layout.spec.files.extend(self.program.lock.iter().map(|(name, contents)| (code.join(name), contents.clone())));
        layout.spec.command.extend(installer_arguments(self.program.runtime, &self.toolchain));
        layout.spec.working_folder = code;

        let index_hosts = self.follow_index_settings(&mut layout).await;
        let guard = Guard::listing(self.platform.config.allow_hosts.iter().cloned().chain(index_hosts));
        let sockets = self.home.folder("egress")?;
        let _proxy = EgressProxy::start(&sockets.join("socket"), guard)?;
        let relay =
            Relay { socket: layout.readable(sockets, "/run/egress").join("socket"), port: layout.port(PROXY_PORT)? };
        for variable in ["http_proxy", "https_proxy"] {
            layout.set(variable, format!("http://127.0.0.1:{}", relay.port));
        }
        layout.spec.egress = Some(relay);

        if !self.run_to_end(&layout, TIME_LIMIT).await? {
            return Err(Error::conflict(phrase!(problem_install)));
        }
        home::remove(&self.home.path("code")).await?;
        self.home.folder("code")?;
        self.home.publish(&self.code_name()).await
    }

    pub(super) fn code_folder(&self) -> PathBuf {
        self.home.path(&self.code_name())
    }

    /// Changes with the interpreter, so that a system upgrade leads to a fresh install.
    fn code_name(&self) -> String {
        let digest = vault::digest(format!("{:?}{:?}", self.toolchain.version, self.program.lock));
        format!("code/{digest:.16}")
    }

    /// Gives the installer the machine's index and certificates. Answers the index's host and port, which
    /// it may reach even at a private address.
    async fn follow_index_settings(&self, layout: &mut Layout) -> Vec<String> {
        let mut settings = self.toolchain.index_settings(self.program.runtime).await;
        let (certificates, inherited) = match self.program.runtime {
            Runtime::Python => (["PIP_CERT", "PIP_CERT"], "REQUESTS_CA_BUNDLE"),
            Runtime::Node => (["npm_config_cafile", "NODE_EXTRA_CA_CERTS"], "NODE_EXTRA_CA_CERTS"),
        };
        let [configured, variable] = certificates;
        let bundle = settings.remove(configured).or_else(|| std::env::var(inherited).ok());
        if let Some(bundle) = bundle.and_then(|bundle| Path::new(&bundle).canonicalize().ok()) {
            let seen = layout.readable(bundle, "/run/certificates.pem");
            layout.set(variable, text(&seen));
        }
        settings.iter().for_each(|(variable, value)| layout.set(variable, value));
        let authority = |url: Url| Some(format!("{}:{}", url.host_str()?, url.port_or_known_default()?));
        settings.values().flat_map(|value| Url::parse(value)).filter_map(authority).collect()
    }
}

fn installer_arguments(runtime: Runtime, toolchain: &Toolchain) -> Vec<String> {
    let (installer, options) = match runtime {
        Runtime::Python => (
            "-mpip".to_owned(),
            "install --requirement requirements.txt --target lib --require-hashes --no-deps --only-binary :all: \
             --no-cache-dir --no-input --disable-pip-version-check --progress-bar off --retries 2",
        ),
        Runtime::Node => (
            text(&toolchain.npm().unwrap_or_default()),
            "ci --ignore-scripts --omit dev --no-audit --no-fund --no-update-notifier --fetch-retry-mintimeout 1000",
        ),
    };
    [installer].into_iter().chain(options.split_whitespace().map(str::to_owned)).collect()
}
