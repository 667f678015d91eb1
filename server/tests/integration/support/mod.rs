pub mod agents;
mod browser;
mod client;
mod desk;
mod forge;
mod gateway;
mod mailpit;
mod process;
pub mod review;
mod server;
pub mod setup;

pub use browser::Browser;
pub use client::{Chat, Client};
pub use desk::Desk;
pub use forge::Forge;
pub use gateway::{probe_files, text, upload};
pub use mailpit::Mailpit;
pub use process::{Installation, Process};
pub use server::{PASSWORD, TestServer, sql};

pub const BINARY: &str = env!("CARGO_BIN_EXE_countersign");

pub const fn minutes(count: u64) -> std::time::Duration {
    std::time::Duration::from_secs(count * 60)
}

/// Follows no redirect, and ignores any proxy that the machine is set up with.
pub fn http() -> reqwest::Client {
    let builder = reqwest::Client::builder().tls_certs_only([]).no_proxy();
    builder.redirect(reqwest::redirect::Policy::none()).build().unwrap()
}

/// Fails the test instead of hanging it.
pub async fn in_time<T>(work: impl Future<Output = T>) -> Option<T> {
    tokio::time::timeout(minutes(3), work).await.ok()
}
