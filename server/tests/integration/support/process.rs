use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use openrouter_stand_in::StandIn;
use tempfile::TempDir;
use test_database::TestDatabase;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use super::{BINARY, Client, PASSWORD, free_address, in_time};

const NOBODY: u32 = 65534;

/// The real binary with a data folder, as someone would install it.
pub struct Installation {
    pub database: TestDatabase,
    pub model: StandIn,
    pub env: Vec<(&'static str, String)>,
    /// What to run the binary under.
    pub wrapper: Vec<&'static str>,
    binary: PathBuf,
    user: Option<u32>,
    /// Outside the data folder.
    scratch: TempDir,
}

pub struct Process {
    child: Child,
    lock: File,
    pub url: String,
    pub stdout: Lines<BufReader<ChildStdout>>,
}

impl Installation {
    pub async fn new() -> Self {
        let (database, model) = (TestDatabase::create().await.unwrap(), StandIn::start().await.unwrap());
        let scratch = TempDir::new().unwrap();
        let mut env = vec![
            ("COUNTERSIGN_DATA", database.folder().display().to_string()),
            ("COUNTERSIGN_LISTEN", free_address()),
            ("OPENROUTER_BASE_URL", model.url.clone()),
            ("OPENROUTER_API_KEY", String::new()),
            ("XDG_CONFIG_HOME", scratch.path().display().to_string()),
            ("DOCKER_HOST", "none".to_owned()),
            ("LC_ALL", "C".to_owned()),
        ];
        env.extend(database.url().map(|url| ("COUNTERSIGN_DATABASE_URL", url.to_owned())));
        Self { database, model, env, wrapper: Vec::new(), binary: BINARY.into(), user: None, scratch }
    }

    /// On another data folder, with the same database, model and master key. This one must have been started.
    pub async fn replica(&self) -> Self {
        let mut replica = Self::new().await;
        let is_own = |name: &str| ["COUNTERSIGN_DATA", "COUNTERSIGN_LISTEN"].contains(&name);
        replica.env.extend(self.env.iter().filter(|(name, _)| !is_own(name)).cloned());
        replica.env.push(("COUNTERSIGN_MASTER_KEY", fs::read_to_string(self.data().join("master.key")).unwrap()));
        replica
    }

    /// When the tests run as root, hands the installation to an ordinary user.
    pub fn unprivileged(mut self) -> Self {
        if nix::unistd::Uid::effective().is_root() {
            self.binary = self.scratch.path().join("countersign");
            // By another process, or a fork in a parallel test could hold the copy open for writing.
            assert!(std::process::Command::new("cp").arg(BINARY).arg(&self.binary).status().unwrap().success());
            for folder in [self.scratch.path(), self.database.folder()] {
                std::os::unix::fs::chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
            }
            self.env.extend([
                ("HOME", self.scratch.path().display().to_string()),
                ("PATH", "/usr/local/bin:/usr/bin:/bin".to_owned()),
            ]);
            self.user = Some(NOBODY);
        }
        self
    }

    pub async fn run(&self, arguments: &[&str], stdin: &str) -> Output {
        let mut child = self.command(arguments).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).await.ok();
        in_time(child.wait_with_output()).await.unwrap().unwrap()
    }

    /// What a command that must succeed prints.
    pub async fn output(&self, line: &str, stdin: &str) -> String {
        let output = self.run(&line.split(' ').collect::<Vec<_>>(), stdin).await;
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a line that begins with `countersign` as a shell reads it. It must succeed.
    pub async fn shell(&self, line: &str, stdin: &str) {
        let words = shlex::split(line.strip_prefix("countersign ").unwrap()).unwrap();
        let output = self.run(&words.iter().map(String::as_str).collect::<Vec<_>>(), stdin).await;
        assert!(output.status.success(), "{line}: {output:?}");
    }

    /// From now on, all three streams of a command are one terminal, whose text is its output.
    pub fn in_a_terminal(&mut self) {
        self.wrapper =
            vec!["python3", "-c", "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"];
    }

    /// What a command that must fail says.
    pub async fn error(&self, arguments: &[&str], stdin: &str) -> String {
        let output = self.run(arguments, stdin).await;
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }

    pub async fn serve(&mut self) -> Process {
        let log = File::options().create(true).append(true).open(self.log()).unwrap();
        let mut child = self.command(&["serve"]).stderr(log).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
        let banner =
            stdout.next_line().await.unwrap().unwrap_or_else(|| panic!("{}", fs::read_to_string(self.log()).unwrap()));
        let url = banner.rsplit(' ').next().unwrap().to_owned();
        Process { child, lock: File::open(self.data().join("server.lock")).unwrap(), url, stdout }
    }

    /// A server admin, made on the command line.
    pub async fn owner(&self, server: &Process) -> Client {
        let added = self.run(&["admin", "add-user", "owner@example.com", "--server-admin"], PASSWORD).await;
        assert!(added.status.success(), "{added:?}");
        let token = self.run(&["admin", "token", "owner@example.com"], "").await.stdout;
        Client::new(&server.url, String::from_utf8(token).unwrap().trim())
    }

    pub fn data(&self) -> &Path {
        self.database.folder()
    }

    pub fn log(&self) -> PathBuf {
        self.scratch.path().join("server.log")
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let words = [self.wrapper.as_slice(), &[self.binary.to_str().unwrap()], arguments].concat();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).envs(self.env.clone()).current_dir("/").stdout(Stdio::piped()).kill_on_drop(true);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }
}

impl Process {
    /// As a power cut would.
    pub async fn kill(mut self) {
        self.child.kill().await.unwrap();
        // A program that it was just starting keeps its lock and its port for a moment.
        self.lock.lock().unwrap();
        self.lock.unlock().unwrap();
    }

    pub async fn terminate(mut self) {
        let pid = nix::unistd::Pid::from_raw(self.child.id().unwrap().try_into().unwrap());
        nix::sys::signal::kill(pid, nix::sys::signal::SIGTERM).unwrap();
        assert!(in_time(self.child.wait()).await.unwrap().unwrap().success());
    }
}
