pub mod agents;
mod balancer;
mod browser;
mod client;
mod desk;
mod docker;
mod forge;
mod gateway;
pub mod ledger;
mod mailpit;
mod process;
pub mod review;
mod server;
pub mod setup;
mod storage;

pub use balancer::Balancer;
pub use browser::Browser;
pub use client::{Chat, Client};
pub use desk::Desk;
pub use docker::Docker;
pub use forge::Forge;
pub use gateway::{probe_files, text, upload};
pub use mailpit::Mailpit;
pub use process::{Installation, Process};
pub use server::{PASSWORD, TestServer, connect, connect_to, sql};
pub use storage::{SmallDisk, Storage};

pub const BINARY: &str = env!("CARGO_BIN_EXE_countersign");

pub const fn minutes(count: u64) -> std::time::Duration {
    std::time::Duration::from_secs(count * 60)
}

/// Follows no redirect, and ignores any proxy that the machine is set up with.
pub fn http() -> reqwest::Client {
    let builder = reqwest::Client::builder().tls_certs_only([]).no_proxy();
    builder.redirect(reqwest::redirect::Policy::none()).build().unwrap()
}

/// Only root can start a Docker engine or mount a disk.
pub fn lacks_root() -> bool {
    let lacks = !nix::unistd::Uid::effective().is_root();
    // Past the capture, which would hide it since the test passes.
    let notice = format!("SKIPPED, since it needs root: {}\n", std::thread::current().name().unwrap_or_default());
    lacks.then(|| std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()));
    lacks
}

/// Several servers can share only PostgreSQL.
pub fn lacks_postgres() -> bool {
    std::env::var_os(test_database::POSTGRES_VARIABLE).is_none()
}

/// It stays bound with nothing listening, so a server can take it, again after a restart, and no other test gets it.
pub fn free_address() -> String {
    let socket = Box::leak(Box::new(tokio::net::TcpSocket::new_v4().unwrap()));
    socket.set_reuseaddr(true).unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    socket.local_addr().unwrap().to_string()
}

pub async fn listening(address: &str) {
    in_time(async { while tokio::net::TcpStream::connect(address).await.is_err() {} }).await.unwrap();
}

/// What a command that must succeed prints.
pub async fn output(command: &mut tokio::process::Command) -> String {
    let output = command.output().await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Fails the test instead of hanging it.
pub async fn in_time<T>(work: impl Future<Output = T>) -> Option<T> {
    tokio::time::timeout(minutes(3), work).await.ok()
}
