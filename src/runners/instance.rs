//! An app on the built-in runner.

use std::path::PathBuf;
use std::time::Duration;

use super::layout::{Layout, text};
use super::supervision::Health;
use super::{Code, Deployment, Program};
use crate::base::{Error, Result};
use crate::net::Outlet;
use crate::sandbox::{Process, Relay};
use crate::{phrase, vault};

const PORT: u16 = 8080;
const SETUP_LIMIT: Duration = Duration::from_secs(5 * 60);

pub(super) struct Instance<'a> {
    of: &'a Deployment,
    program: &'a Program,
    pub(super) code: Code,
}

impl<'a> Instance<'a> {
    pub(super) async fn new(of: &'a Deployment, program: &'a Program) -> Result<Self> {
        let digest = vault::digest(serde_json::to_vec(&program.lock)?);
        Ok(Self { of, program, code: Code::new(&of.platform, of.home.clone(), Some(program.runtime), &digest).await? })
    }

    pub(super) async fn install(&self) -> Result<()> {
        if self.code.is_installed() {
            return Ok(());
        }
        self.code.add(self.program.lock.iter().map(|(name, text)| (name.clone(), text.clone().into())).collect()).await
    }

    /// Makes the data folder, which appears only once it is complete.
    pub(super) async fn set_up(&self) -> Result<()> {
        let staging = self.of.home.staging().await?;
        if let Some(arguments) = &self.program.setup
            && !self
                .code
                .run_to_end(&self.layout_for(arguments, staging.clone())?.0, self.of.log([], None)?, SETUP_LIMIT)
                .await?
        {
            return Err(Error::conflict(phrase!(problem_setup)));
        }
        self.of.home.publish(staging, &self.of.data).await
    }

    pub(super) async fn start(&self) -> Result<()> {
        let Deployment { platform, home, data, surroundings, .. } = self.of;
        let (mut layout, port) = self.layout_for(&self.program.start, home.path(data))?;
        let socket = layout.writable(home.folder("ingress")?, "/run/ingress").join("socket");
        layout.spec.ingress = Some(Relay { socket, port });
        let hosts = Some(surroundings.hosts.clone()).filter(|hosts| !hosts.is_empty());
        let outlet = Outlet { guard: platform.guard(), events: Some(platform.config.events_socket()) };
        let proxy = hosts.map(|hosts| layout.reach(home, outlet, hosts, drop)).transpose()?;

        let health = Health::new(Some(self.program.health.clone()), surroundings.variables.host());
        let (mut log, process) =
            (self.of.log([], Some(health.clone()))?, Process::spawn(&platform.config.executable, &layout.spec)?);
        let stopper = process.stopper();
        let life = async move {
            let _proxy = proxy;
            process.wait(|line| log.write(line)).await.ok()?.code()?.try_into().ok()
        };
        home.supervise(platform, stopper, health, life).await
    }

    /// The sandbox for the program itself, and the port it is told to listen on.
    fn layout_for(&self, arguments: &[String], data: PathBuf) -> Result<(Layout, u16)> {
        let (mut layout, code) = self.code.layout()?;
        let (config, variables) = (layout.spec.working_folder.join("config"), &self.of.surroundings.variables);
        let data = layout.writable(data, "/data");
        let port = self.program.port.map_or_else(|| layout.port(PORT), Ok)?;
        let given = |name: &str| variables.given.get(name).cloned().unwrap_or_default();
        let values = [
            ("{code}", text(&code)),
            ("{data}", text(&data)),
            ("{config}", text(&config)),
            ("{port}", port.to_string()),
            ("{url}", variables.origin().to_owned()),
            ("{user}", given(super::Surroundings::USER)),
            ("{password}", given(super::Surroundings::PASSWORD)),
        ];
        let fill =
            |template: &String| values.iter().fold(template.clone(), |text, (name, value)| text.replace(name, value));
        layout.spec.command.extend(arguments.iter().map(fill));
        layout
            .spec
            .env
            .extend(variables.given.clone().into_iter().filter(|(name, _)| !name.starts_with("COUNTERSIGN_")));
        layout.spec.env.extend(self.program.env.iter().map(|(name, value)| (name.clone(), fill(value))));
        layout.spec.files.extend(self.program.files.iter().map(|(name, contents)| (config.join(name), fill(contents))));
        layout.spec.working_folder = data;
        Ok((layout, port))
    }
}
