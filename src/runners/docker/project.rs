//! An app on a Docker runner.

use std::time::Duration;

use futures::StreamExt;
use serde_json::Value;
use tokio::process::Child;
use tokio_util::codec::FramedRead;

use super::{Engine, LOCAL, OwnedKind, tool};
use crate::base::{Error, Result, Secret, mask_text};
use crate::compose::{Compose, Deployed, Mount, Variables};
use crate::net::socket;
use crate::phrase;
use crate::runners::log::Log;
use crate::runners::supervision::Health;
use crate::runners::{Containers, Deployment};
use crate::sandbox::{Lines, Stopper};

const UP_LIMIT: Duration = Duration::from_secs(10 * 60);
/// For a database to write everything out.
const STOP_SECONDS: &str = "30";
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Project<'a> {
    pub(super) of: &'a Deployment,
    pub(super) containers: &'a Containers,
    pub(super) engine: Engine,
    pub(super) name: String,
}

impl<'a> Project<'a> {
    pub async fn new(of: &'a Deployment, containers: &'a Containers) -> Result<Self> {
        let engine = Engine::named(&of.platform, &of.workspace, of.runner.as_deref().unwrap_or(LOCAL)).await?;
        Ok(Self { of, containers, engine, name: Self::name_for(&of.home.name) })
    }

    pub(super) fn name_for(app: &str) -> String {
        format!("countersign-{app}")
    }

    /// Read and checked anew each time, with the app's own values and the images that were pinned.
    pub fn compose(&self) -> Result<Compose> {
        let variables =
            Variables { written: self.containers.variables.clone(), ..self.of.surroundings.variables.clone() };
        let mut compose = Compose::read(&self.containers.compose, &variables).map_err(Error::conflict)?;
        self.containers.check(&compose, &self.of.platform, &self.of.workspace)?;
        for (name, service) in &mut compose.services {
            let Some(pin) = self.containers.pins.get(name) else { continue };
            service.image.clone_from(&pin.image);
            for path in &pin.volumes {
                if service.mounts.iter().all(|mount| mount.target != *path) {
                    service.mounts.push(Mount::unnamed(name, path));
                }
            }
        }
        Ok(compose)
    }

    pub async fn start(&self) -> Result<()> {
        let (Deployment { platform, home, surroundings, .. }, compose) = (self.of, self.compose()?);
        let Containers { service, port, health, .. } = self.containers;
        let health = Health::new(health.clone(), surroundings.variables.host());
        let secrets: Vec<Secret> = compose.generated.values().map(|value| value.as_str().into()).collect();
        let mut log = self.of.log(secrets.clone(), Some(health.clone()))?;
        if let Err(said) = self.up(&compose).await? {
            follow(self.compose_command(&["logs", "--no-color", "--tail", "40"]).await?.spawn()?, &mut log, &self.name)
                .await;
            return self.engine.explained(Err(mask_text(&said, &[&secrets[..], &surroundings.secrets].concat()))).await;
        }

        let container = format!("{}-{service}", self.name);
        let port = match compose.services.get(service).is_some_and(|one| one.uses_host_network()) {
            true => Some(*port),
            // One that has quit already has none.
            false => {
                let opened =
                    tool::output(&mut self.engine.command(&["port", &container, &port.to_string()]), b"").await;
                opened.ok().and_then(|opened| opened.rsplit(':').next()?.parse().ok())
            }
        };
        let listener = socket::listen(&home.folder("ingress")?.join("socket"))?;
        let output = self.compose_command(&["logs", "--no-color", "--follow"]).await?.spawn()?;
        let exit = self.engine.command(&["wait", &container]).spawn()?;
        let (engine, name, stopper) = (self.engine.clone(), self.name.clone(), Stopper::default());
        let stopped = stopper.stopped();
        let life = async move {
            let relay = async {
                while let Ok((outside, _)) = listener.accept().await {
                    port.into_iter().zip([outside]).for_each(|(port, outside)| engine.relay(outside, port));
                }
            };
            let exited = async {
                let code = tool::outcome(exit).await;
                tokio::time::sleep(LAST_WORDS).await;
                code.ok()?.parse().ok()
            };
            tokio::select! {
                code = exited => code,
                _ = async { tokio::join!(relay, follow(output, &mut log, &name)) } => None,
                () = stopped => None,
            }
        };
        home.supervise(platform, stopper, health, life).await
    }

    /// Ends and deletes its containers and their network. Its volumes stay.
    pub async fn down(&self) -> Result<()> {
        self.engine.soon(self.compose_command(&["down", "--remove-orphans", "--timeout", STOP_SECONDS]).await?).await?;
        self.release().await;
        // Copying the data of one that still runs would give a backup that cannot be trusted.
        for container in self.engine.owned(OwnedKind::Container, Some(&self.of.home.name)).await? {
            self.engine.delete(&container).await?;
        }
        Ok(())
    }

    async fn up(&self, compose: &Compose) -> Result<Result<String, String>> {
        let file = compose.render(&Deployed {
            project: &self.name,
            volumes: &self.volume_prefix(&self.of.data),
            service: &self.containers.service,
            port: self.containers.port,
            address: self.engine.address(),
            labels: &|name| Value::from_iter(self.engine.labels(&self.of.home.name, name)),
        });
        let mut up = self.compose_command(&["--file", "-", "up", "--detach", "--pull", "never"]).await?;
        let done = self.of.platform.clock.timeout(UP_LIMIT, tool::output(&mut up, file.as_bytes())).await;
        done.ok_or_else(|| Error::conflict(phrase!(problem_no_answer, wait = UP_LIMIT)))
    }

    /// In an empty folder, where Compose finds no file of its own accord.
    async fn compose_command(&self, arguments: &[&str]) -> Result<tokio::process::Command> {
        let mut command = self.engine.compose(&[&["--project-name", &self.name], arguments].concat()).await?;
        command.current_dir(self.engine.folder());
        Ok(command)
    }
}

async fn follow(mut child: Child, log: &mut Log, project: &str) -> Option<()> {
    let lines = |stream: Box<dyn tokio::io::AsyncRead + Send + Unpin>| FramedRead::new(stream, Lines::default());
    let mut both =
        futures::stream::select(lines(Box::new(child.stdout.take()?)), lines(Box::new(child.stderr.take()?)));
    while let Some(Ok(line)) = both.next().await {
        log.write(line.strip_prefix(project).map_or(&line, |rest| rest.trim_start_matches('-')));
    }
    Some(())
}
