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

/// Lets the sandbox's first process answer at any IPv4 address and port. Nothing leaves the network for it.
pub(super) fn own_every_address() -> Result<()> {
    fs::write("/proc/sys/net/ipv4/ip_unprivileged_port_start", "0")?;
    // `ip route add local 0.0.0.0/0 dev lo`: an `rtmsg` and one attribute.
    let route = [
        [AddressFamily::Inet as u8, 0, 0, 0, libc::RT_TABLE_LOCAL, libc::RTPROT_BOOT, libc::RT_SCOPE_HOST].as_slice(),
        &[libc::RTN_LOCAL, 0, 0, 0, 0],
        &8_u16.to_ne_bytes(),
        &libc::RTA_OIF.to_ne_bytes(),
        &if_nametoindex("lo")?.to_ne_bytes(),
    ];
    tell_kernel(libc::RTM_NEWROUTE, libc::NLM_F_CREATE, &route.concat())
}

/// `ip link set lo up`: an `ifinfomsg`.
fn raise_loopback() -> Result<()> {
    let up = libc::IFF_UP.to_ne_bytes();
    tell_kernel(libc::RTM_NEWLINK, 0, [[0; 4], if_nametoindex("lo")?.to_ne_bytes(), up, up].as_flattened())
}

fn tell_kernel(kind: u16, flags: i32, body: &[u8]) -> Result<()> {
    const HEADER_BYTES: usize = 16;
    let request = [
        u32::try_from(HEADER_BYTES + body.len())?.to_ne_bytes().as_slice(),
        &kind.to_ne_bytes(),
        &u16::try_from(libc::NLM_F_REQUEST | libc::NLM_F_ACK | flags)?.to_ne_bytes(),
        &[0; 8],
        body,
    ]
    .concat();
    let netlink = socket(AddressFamily::Netlink, SockType::Raw, SockFlag::SOCK_CLOEXEC, SockProtocol::NetlinkRoute)?;
    send(netlink.as_raw_fd(), &request, MsgFlags::empty())?;
    let mut acknowledgement = [0; HEADER_BYTES + 4];
    recv(netlink.as_raw_fd(), &mut acknowledgement, MsgFlags::empty())?;
    ensure!(acknowledgement.ends_with(&[0; 4]), "the kernel refused to set up the loopback interface");
    Ok(())
}
