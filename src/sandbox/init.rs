//! Process 1 of a sandbox: starts the command, relays its sockets and reaps what it leaves.

use std::net::Ipv4Addr;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::{Context, Result};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{Signal, killpg};
use nix::sys::wait::{WaitStatus, wait};
use nix::unistd::Pid;
use tokio::net::{TcpListener, TcpStream};

use super::{Relay, Spec, detour};
use crate::net::socket;

/// How long the command has to save and exit when asked to stop.
pub(super) const GRACE: Duration = Duration::from_secs(10);

pub(super) fn run(spec: Spec) -> Result<u8> {
    // The command runs as the same user, and could otherwise trace this process and outlive the server.
    nix::sys::prctl::set_dumpable(false)?;
    // Leaves the server's terminal, into which the command could otherwise type.
    nix::unistd::setsid().ok();

    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    runtime.block_on(start_relays(&spec))?;
    for (path, contents) in &spec.files {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, contents).with_context(|| format!("writing {}", path.display()))?;
    }

    let (program, arguments) = spec.command.split_first().context("the command is empty")?;
    let command = Command::new(program)
        .args(arguments)
        .env_clear()
        .envs(&spec.env)
        .current_dir(&spec.working_folder)
        .stdin(if spec.talks { Stdio::inherit() } else { Stdio::null() })
        .process_group(0)
        .spawn()
        .with_context(|| format!("starting {program}"))?;
    let command = Pid::from_raw(command.id().try_into()?);
    thread::spawn(move || stop_with_the_server(command));

    let code = reap_until(command)?;
    killpg(command, Signal::SIGKILL).ok();
    Ok(code)
}

async fn start_relays(spec: &Spec) -> io::Result<()> {
    if let Some(Relay { socket, port }) = spec.ingress.clone() {
        let listener = socket::listen(&socket)?;
        tokio::spawn(async move {
            while let Ok((outside, _)) = listener.accept().await {
                tokio::spawn(async move {
                    let inside = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
                    inside.set_nodelay(true)?;
                    socket::splice(outside, inside).await;
                    io::Result::Ok(())
                });
            }
        });
    }
    if let Some(Relay { socket, port }) = spec.egress.clone() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        if spec.confined && !spec.detours.is_empty() {
            detour::start(&spec.detours, &socket).await?;
        }
        tokio::spawn(async move {
            while let Ok((inside, _)) = listener.accept().await {
                if let Ok(outside) = socket::connect(&socket).await {
                    tokio::spawn(socket::splice(inside, outside));
                }
            }
        });
    }
    Ok(())
}

fn stop_with_the_server(command: Pid) {
    // Waits for the hang-up without reading, since the input may be the command's.
    while poll(&mut [PollFd::new(io::stdin().as_fd(), PollFlags::empty())], PollTimeout::NONE) == Err(Errno::EINTR) {}
    killpg(command, Signal::SIGTERM).ok();
    thread::sleep(GRACE);
    killpg(command, Signal::SIGKILL).ok();
}

/// Answers the command's exit code, in the shell's convention.
fn reap_until(command: Pid) -> Result<u8> {
    loop {
        match wait()? {
            WaitStatus::Exited(pid, code) if pid == command => return Ok(code.try_into()?),
            WaitStatus::Signaled(pid, signal, _) if pid == command => return Ok(128 + signal as u8),
            _ => {}
        }
    }
}
