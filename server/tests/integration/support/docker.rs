use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;

use nix::sched::{CloneFlags, setns, unshare};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;
use tokio::process::Command;

use super::{TestServer, in_time, listening, output};

/// No image can be pulled here, so one is made of the machine's Python.
const MAKE_IMAGE: &str = r#"
    library=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')
    linked=$(ldd /usr/bin/python3 "$library"/lib-dynload/*.so | grep -o '\s/[^ ]*' | sort -u)
    tar -ch --exclude test --exclude 'config-*' --exclude sitecustomize.py /usr/bin/python3 "$library" $linked 2>/dev/null |
        docker import --change 'VOLUME /undeclared' - python:local"#;
const MAKE_KEYS: &str = r#"
    new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'
    $new -subj /CN=authority -keyout ca.key -out ca.pem
    signed='-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE'
    $new $signed -subj /CN=engine -addext subjectAltName=IP:127.0.0.1 -keyout engine.key -out engine.pem
    $new $signed -subj /CN=client -keyout key.pem -out cert.pem
    ssh-keygen -q -t ed25519 -N '' -f host"#;

/// A real Docker engine. This thread and all that it starts move into a network of their own, away from the machine's.
pub struct Docker {
    folder: TempDir,
    daemons: Vec<std::process::Child>,
    machine_network: File,
}

impl Docker {
    pub const TLS: &str = "127.0.0.1:2376";

    pub async fn start() -> Self {
        let machine_network = File::open("/proc/thread-self/ns/net").unwrap();
        unshare(CloneFlags::CLONE_NEWNET).unwrap();
        let mut docker = Self { folder: TempDir::new().unwrap(), daemons: Vec::new(), machine_network };
        docker.shell(&format!("ip link set lo up; echo {{}} > daemon.json\n{MAKE_KEYS}")).await;
        // Its mounts are its own too, and go when it does.
        docker.daemon(
            "unshare --mount dockerd --config-file daemon.json --data-root $PWD/data --exec-root $PWD/run --pidfile $PWD/pid \
             --containerd-namespace $(basename $PWD | tr -d .) --shutdown-timeout 1 -H $DOCKER_HOST -H tcp://127.0.0.1:2376 \
             --tlsverify --tlscacert ca.pem --tlscert engine.pem --tlskey engine.key",
        );
        in_time(async { while !docker.command("docker info").output().await.unwrap().status.success() {} })
            .await
            .unwrap();
        docker.shell(MAKE_IMAGE).await;
        docker
    }

    /// One that finds this engine on its own machine.
    pub async fn server(&self) -> TestServer {
        TestServer::start_with(|config| config.docker_socket = Some(self.socket())).await
    }

    /// Lets root in at 127.0.0.1 with the keys in [`Self::authorise`].
    pub async fn serve_ssh(&mut self) {
        self.daemon(
            "unshare --mount sh -c 'mount -t tmpfs none /run && mkdir /run/sshd && exec $(command -v sshd) -D -f /dev/null -h $PWD/host \
             -o ListenAddress=127.0.0.1 -o PidFile=none -o StrictModes=no -o UsePAM=yes -o AuthorizedKeysFile=$PWD/authorised \
             -o SetEnv=DOCKER_HOST=$DOCKER_HOST'",
        );
        listening("127.0.0.1:22").await;
    }

    pub fn authorise(&self, key: &str) {
        fs::write(self.folder.path().join("authorised"), key).unwrap();
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("docker.sock")
    }

    /// In the engine's folder, with `docker` aimed at it.
    pub async fn shell(&self, script: &str) -> String {
        output(&mut self.command(script)).await
    }

    fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-ec", script]).current_dir(self.folder.path()).env("DOCKER_CONFIG", self.folder.path());
        command.env("DOCKER_HOST", format!("unix://{}", self.socket().display()));
        command
    }

    fn daemon(&mut self, line: &str) {
        let mut command = self.command(&format!("exec {line}")).into_std();
        self.daemons.push(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    }
}

impl Drop for Docker {
    fn drop(&mut self) {
        self.command("docker rm --force $(docker ps --all --quiet)").into_std().output().ok();
        for daemon in &mut self.daemons {
            kill(Pid::from_raw(daemon.id().try_into().unwrap()), Signal::SIGTERM).ok();
            daemon.wait().ok();
        }
        setns(&self.machine_network, CloneFlags::CLONE_NEWNET).ok();
    }
}
