use std::fs;
use std::os::fd::AsRawFd;

use anyhow::{Result, ensure};
use nix::libc;
use nix::net::if_::if_nametoindex;
use nix::sched::{CloneFlags, unshare};
use nix::sys::socket::{AddressFamily, MsgFlags, SockFlag, SockProtocol, SockType, recv, send, socket};
use nix::unistd::{Gid, Uid};

/// Moves this process into a network that has only a loopback interface.
///
/// The sandbox's own user namespace is made inside this one, so it has no say over that network.
pub(super) fn isolate() -> Result<()> {
    let (uid, gid) = (Uid::current(), Gid::current());
    unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNET)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{uid} {uid} 1"))?;
    fs::write("/proc/self/gid_map", format!("{gid} {gid} 1"))?;
    raise_loopback()
}

/// What `ip link set lo up` sends: a netlink header and an `ifinfomsg`.
fn raise_loopback() -> Result<()> {
    let up = libc::IFF_UP.to_ne_bytes();
    let request = [
        32_u32.to_ne_bytes().as_slice(),
        &libc::RTM_NEWLINK.to_ne_bytes(),
        &u16::try_from(libc::NLM_F_REQUEST | libc::NLM_F_ACK)?.to_ne_bytes(),
        &[0; 12],
        &if_nametoindex("lo")?.to_ne_bytes(),
        &up,
        &up,
    ]
    .concat();
    let netlink = socket(AddressFamily::Netlink, SockType::Raw, SockFlag::SOCK_CLOEXEC, SockProtocol::NetlinkRoute)?;
    send(netlink.as_raw_fd(), &request, MsgFlags::empty())?;
    let mut acknowledgement = [0; 20];
    recv(netlink.as_raw_fd(), &mut acknowledgement, MsgFlags::empty())?;
    ensure!(acknowledgement.ends_with(&[0; 4]), "the kernel refused to raise the loopback interface");
    Ok(())
}
