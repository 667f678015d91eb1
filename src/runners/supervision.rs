//! The apps that this process has started, on any runner: whether they live, and whether they answer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hyper::header::HOST;
use hyper::{Request, StatusCode};
use tokio::task::JoinHandle;

use super::{EXITS_TOPIC, Home, Runner};
use crate::base::{Error, Phrase, Result};
use crate::net::socket;
use crate::ops::Platform;
use crate::phrase;
use crate::sandbox::Stopper;

const START_LIMIT: Duration = Duration::from_secs(5 * 60);
const CHECK_LIMIT: Duration = Duration::from_secs(10);
const CHECK_WHILE_STARTING_EVERY: Duration = Duration::from_millis(50);

pub(super) struct Supervised {
    stopper: Stopper,
    ended: JoinHandle<()>,
    exit_code: Arc<OnceLock<u64>>,
    health: Arc<Health>,
}

pub(super) struct Health {
    path: Option<String>,
    host: String,
    /// Whether the last check got a wrong answer. The log then keeps what the app says about checks.
    is_failing: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liveness {
    /// This process has not started it, or has stopped it.
    Absent,
    Alive,
    Exited(u64),
}

impl Health {
    pub(super) fn new(path: Option<String>, host: &str) -> Arc<Self> {
        Arc::new(Self { path, host: host.to_owned(), is_failing: AtomicBool::new(false) })
    }

    pub(super) fn is_about_a_passing_check(&self, line: &str) -> bool {
        // The path may begin the app's other addresses, or be that of its sign-in form.
        let mut words = line.split(|c: char| c.is_whitespace() || "\"'=,".contains(c));
        self.path.as_ref().is_some_and(|path| path != "/" && words.any(|word| word == path))
            && !line.contains("POST")
            && !self.is_failing.load(Ordering::Relaxed)
    }

    /// Asking for a login is an answer.
    fn accepts(&self, status: StatusCode) -> bool {
        status.as_u16() < if self.path.is_some() { 400 } else { 500 } || status == StatusCode::UNAUTHORIZED
    }
}

impl Home {
    /// Watches an app whose `life` gives its exit code, and returns once it answers.
    pub(super) async fn supervise(
        &self,
        platform: &Platform,
        stopper: Stopper,
        health: Arc<Health>,
        life: impl Future<Output = Option<u64>> + Send + 'static,
    ) -> Result<()> {
        let exit_code = Arc::new(OnceLock::new());
        let (db, reported) = (platform.db.clone(), Arc::clone(&exit_code));
        let ended = tokio::spawn(async move {
            reported.set(life.await.unwrap_or(u8::MAX.into())).ok();
            db.announce(EXITS_TOPIC);
        });
        let supervised = Supervised { stopper, ended, exit_code, health };
        platform.shared::<Runner>().supervised.lock().insert(self.name.clone(), supervised);

        let answering = async {
            while self.failed_check(platform).await.is_some() {
                if let Liveness::Exited(code) = self.liveness(platform) {
                    return Err(Error::conflict(phrase!(problem_exited, code = code)));
                }
                platform.clock.sleep(CHECK_WHILE_STARTING_EVERY).await;
            }
            Ok(())
        };
        let answered = platform.clock.timeout(START_LIMIT, answering).await;
        answered.unwrap_or_else(|| Err(Error::conflict(phrase!(problem_no_answer, wait = START_LIMIT))))
    }

    pub fn liveness(&self, platform: &Platform) -> Liveness {
        match platform.shared::<Runner>().supervised.lock().get(&self.name) {
            Some(one) => one.exit_code.get().map_or(Liveness::Alive, |code| Liveness::Exited(*code)),
            None => Liveness::Absent,
        }
    }

    /// How the app fails to answer at its health path, if it does.
    pub async fn failed_check(&self, platform: &Platform) -> Option<Phrase> {
        let health = platform.shared::<Runner>().supervised.lock().get(&self.name).map(|one| one.health.clone());
        let check = async {
            let Health { path, host, .. } = health.as_deref()?;
            let request = Request::get(path.as_deref().unwrap_or("/")).header(HOST, host).body(String::new()).ok()?;
            let response = socket::send(self.connect().await.ok()?, request).await.ok()?;
            let status = response.status();
            // Hanging up early makes some programs log an error.
            http_body_util::BodyExt::collect(http_body_util::Limited::new(response.into_body(), 1 << 20)).await.ok();
            Some(status)
        };
        let Some((status, health)) = platform.clock.timeout(CHECK_LIMIT, check).await.flatten().zip(health) else {
            return Some(phrase!(problem_no_answer, wait = CHECK_LIMIT));
        };
        let is_failing = !health.accepts(status);
        health.is_failing.store(is_failing, Ordering::Relaxed);
        is_failing.then(|| phrase!(problem_check, status = u64::from(status.as_u16())))
    }

    /// Returns once nothing of this machine runs in this home.
    pub(super) async fn stop(&self, platform: &Platform) -> Result<()> {
        let supervised = platform.shared::<Runner>().supervised.lock().remove(&self.name);
        if let Some(supervised) = supervised {
            supervised.stop().await;
        }
        self.vacated().await
    }
}

impl Supervised {
    pub(super) async fn stop(self) {
        self.stopper.stop();
        self.ended.await.ok();
    }
}
