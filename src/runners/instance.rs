//! One program in its home: setting it up, starting it, checking it and stopping it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hyper::header::HOST;
use hyper::{Request, StatusCode};
use tokio::task::JoinHandle;

use super::layout::{Layout, text};
use super::log::Log;
use super::{Code, EXITS_TOPIC, Home, Login, Program, Runner};
use crate::base::{Error, Phrase, Result};
use crate::net::socket;
use crate::ops::Platform;
use crate::sandbox::{Process, Relay, Stopper};
use crate::{phrase, vault};

const PORT: u16 = 8080;
const SETUP_LIMIT: Duration = Duration::from_secs(5 * 60);
const START_LIMIT: Duration = Duration::from_secs(3 * 60);
const CHECK_LIMIT: Duration = Duration::from_secs(10);
const CHECK_WHILE_STARTING_EVERY: Duration = Duration::from_millis(50);

pub struct Instance {
    platform: Platform,
    home: Home,
    program: Program,
    code: Code,
    login: Option<Login>,
    health: Arc<Health>,
}

/// A started program.
pub(super) struct Sandbox {
    stopper: Stopper,
    ended: JoinHandle<()>,
    exit_code: Arc<std::sync::OnceLock<u64>>,
    health: Arc<Health>,
}

pub(super) struct Health {
    pub(super) path: String,
    /// Whether the last check got a wrong answer. The log then keeps what the program says about checks.
    pub(super) is_failing: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liveness {
    /// This process has not started it, or has stopped it.
    Absent,
    Alive,
    Exited(u64),
}

impl Instance {
    pub async fn new(platform: &Platform, home: Home, program: Program, login: Option<Login>) -> Result<Self> {
        let digest = vault::digest(serde_json::to_vec(&program.lock)?);
        let code = Code::new(platform, home.clone(), Some(program.runtime), &digest).await?;
        let health = Arc::new(Health { path: program.health.clone(), is_failing: AtomicBool::new(false) });
        Ok(Self { platform: platform.clone(), home, program, code, login, health })
    }

    pub fn is_installed(&self) -> bool {
        self.code.is_installed()
    }

    pub async fn install(&self) -> Result<()> {
        self.code
            .install(self.program.lock.iter().map(|(name, text)| (name.clone(), text.clone().into())).collect())
            .await
    }

    /// Makes the data folder, which appears only once it is complete.
    pub async fn set_up(&self) -> Result<()> {
        let staging = self.home.staging().await?;
        if let Some(arguments) = &self.program.setup
            && !self.code.run_to_end(&self.layout_for(arguments, staging)?.0, self.log()?, SETUP_LIMIT).await?
        {
            return Err(Error::conflict(phrase!(problem_setup)));
        }
        self.home.publish("data").await
    }

    /// Returns once the program answers. One that does not is stopped again.
    pub async fn start(&self) -> Result<()> {
        let (mut layout, port) = self.layout_for(&self.program.start, self.home.path("data"))?;
        let socket = layout.writable(self.home.folder("ingress")?, "/run/ingress").join("socket");
        layout.spec.ingress = Some(Relay { socket, port });
        self.supervise(Process::spawn(&self.platform.config.executable, &layout.spec)?)?;

        let answering = async {
            while self.home.failed_check(&self.platform).await.is_some() {
                if let Liveness::Exited(code) = self.home.liveness(&self.platform) {
                    return Err(Error::conflict(phrase!(problem_exited, code = code)));
                }
                self.platform.clock.sleep(CHECK_WHILE_STARTING_EVERY).await;
            }
            Ok(())
        };
        let answered = self.platform.clock.timeout(START_LIMIT, answering).await;
        let result = answered.unwrap_or_else(|| Err(Error::conflict(phrase!(problem_no_answer, wait = START_LIMIT))));
        if result.is_err() {
            self.home.stop(&self.platform).await?;
        }
        result
    }

    /// The sandbox for the program itself, and the port it is told to listen on.
    fn layout_for(&self, arguments: &[String], data: PathBuf) -> Result<(Layout, u16)> {
        let (mut layout, code) = self.code.layout()?;
        let config = layout.spec.working_folder.join("config");
        let data = layout.writable(data, "/data");
        let port = layout.port(PORT)?;
        let mut values = vec![
            ("{code}", text(&code)),
            ("{data}", text(&data)),
            ("{config}", text(&config)),
            ("{port}", port.to_string()),
        ];
        if let Some(Login { user, password }) = &self.login {
            values.extend([("{user}", user.clone()), ("{password}", password.expose().to_owned())]);
        }
        let fill =
            |template: &String| values.iter().fold(template.clone(), |text, (name, value)| text.replace(name, value));
        layout.spec.command.extend(arguments.iter().map(fill));
        layout.spec.env.extend(self.program.env.iter().map(|(name, value)| (name.clone(), fill(value))));
        layout.spec.files.extend(self.program.files.iter().map(|(name, contents)| (config.join(name), fill(contents))));
        layout.spec.working_folder = data;
        Ok((layout, port))
    }

    fn supervise(&self, process: Process) -> Result<()> {
        let (stopper, exit_code) = (process.stopper(), Arc::new(std::sync::OnceLock::new()));
        let (mut log, db, reported) = (self.log()?, self.platform.db.clone(), Arc::clone(&exit_code));
        let ended = tokio::spawn(async move {
            let status = process.wait(|line| log.write(line)).await;
            reported.get_or_init(|| {
                status.ok().and_then(|status| status.code()?.try_into().ok()).unwrap_or(u8::MAX.into())
            });
            db.announce(EXITS_TOPIC);
        });
        let sandbox = Sandbox { stopper, ended, exit_code, health: Arc::clone(&self.health) };
        self.platform.shared::<Runner>().sandboxes.lock().insert(self.home.name.clone(), sandbox);
        Ok(())
    }

    fn log(&self) -> Result<Log> {
        let secrets = self.login.iter().map(|login| login.password.clone()).collect();
        Log::open(&self.platform, &self.home, secrets, Some(Arc::clone(&self.health)))
    }
}

impl Home {
    pub fn liveness(&self, platform: &Platform) -> Liveness {
        match platform.shared::<Runner>().sandboxes.lock().get(&self.name) {
            Some(sandbox) => sandbox.exit_code.get().map_or(Liveness::Alive, |code| Liveness::Exited(*code)),
            None => Liveness::Absent,
        }
    }

    /// How the program fails to answer at its health path, if it does. Asking for a login is an answer.
    pub async fn failed_check(&self, platform: &Platform) -> Option<Phrase> {
        let health = platform.shared::<Runner>().sandboxes.lock().get(&self.name).map(|sandbox| sandbox.health.clone());
        let check = async {
            let request = Request::get(&health.as_ref()?.path).header(HOST, "localhost").body(String::new()).ok()?;
            let response = socket::send(self.connect().await.ok()?, request).await.ok()?;
            let status = response.status();
            // Hanging up early makes some programs log an error.
            http_body_util::BodyExt::collect(http_body_util::Limited::new(response.into_body(), 1 << 20)).await.ok();
            Some(status)
        };
        let Some(status) = platform.clock.timeout(CHECK_LIMIT, check).await.flatten() else {
            return Some(phrase!(problem_no_answer, wait = CHECK_LIMIT));
        };
        let is_failing = status.as_u16() >= 400 && status != StatusCode::UNAUTHORIZED;
        health?.is_failing.store(is_failing, Ordering::Relaxed);
        is_failing.then(|| phrase!(problem_check, status = u64::from(status.as_u16())))
    }

    /// Returns once nothing runs in this home.
    pub async fn stop(&self, platform: &Platform) -> Result<()> {
        let sandbox = platform.shared::<Runner>().sandboxes.lock().remove(&self.name);
        if let Some(sandbox) = sandbox {
            sandbox.stop().await;
        }
        self.vacated().await
    }
}

impl Sandbox {
    pub(super) async fn stop(self) {
        self.stopper.stop();
        self.ended.await.ok();
    }
}
