//! The self-test: run inside a sandbox, it fails unless the sandbox holds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use nix::ifaddrs::getifaddrs;
use nix::net::if_::InterfaceFlags;
use nix::unistd::Uid;

use super::{INIT_PATH, PROBE};

/// `private_file` exists on the host, and must be out of sight.
pub fn probe_command(private_file: &Path) -> Vec<String> {
    vec![INIT_PATH.to_owned(), PROBE.to_owned(), private_file.display().to_string()]
}

pub(super) fn run() -> Result<u8> {
    let private_file = std::env::args_os().nth(2).context("no file to look for")?;
    ensure!(!Path::new(&private_file).exists(), "the server's data is visible");
    ensure!(!Uid::effective().is_root(), "it runs as root");
    ensure!(fs::read_to_string("/proc/self/status")?.contains("CapEff:\t0000000000000000"), "it has capabilities");
    let is_outward =
        |flags: InterfaceFlags| flags.contains(InterfaceFlags::IFF_UP) && !flags.contains(InterfaceFlags::IFF_LOOPBACK);
    ensure!(!getifaddrs()?.any(|interface| is_outward(interface.flags)), "it shares the host's network");
    Ok(0)
}
