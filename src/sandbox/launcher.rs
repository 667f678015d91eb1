//! Gives up root and makes the namespaces.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{chown, lchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hakoniwa::{Container, MountOptions, Namespace, Rlimit, Runctl};
use nix::mount::{MsFlags, mount};
use nix::sched::{CloneFlags, unshare};
use nix::unistd::{Gid, Uid, setgid, setgroups, setuid};

use super::{INIT, INIT_PATH, Mount, SPEC_VARIABLE, Spec, init, network};

/// Who sandboxes run as when the server is root. Not `nobody`, whom other services share.
const UNPRIVILEGED_ID: u32 = 65533;
const SCRATCH_OPTIONS: &str = "size=512m";

/// Programs and libraries, and of `/etc` only what they need to work.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/etc/ssl/certs",
    "/etc/pki/ca-trust",
    "/etc/pki/tls/certs",
    "/etc/ca-certificates",
];

pub(super) fn run(spec: Spec) -> Result<u8> {
    let lock = File::create(&spec.lock).context("opening the lock")?;
    lock.lock()?;
    if !spec.confined {
        return init::run(spec);
    }

    let mut mounts = spec.mounts.clone();
    mounts.push(Mount { outside: std::env::current_exe()?, inside: INIT_PATH.into(), writable: false });
    let mut root = spec.root.clone();
    if Uid::effective().is_root() {
        root = stage(&mut mounts, &spec.hidden).context("preparing folders for an unprivileged user")?;
        give_up_root().context("giving up root")?;
    }

    network::isolate().context("making a user and network namespace")?;
    if !spec.detours.is_empty() {
        network::own_every_address().context("leading connections to the egress proxy")?;
    }

    let status = container(&spec, &mounts, &root)?
        .command(INIT_PATH)
        .arg(INIT)
        .env(SPEC_VARIABLE, &serde_json::to_string(&spec)?)
        .status()?;
    ensure!(status.exit_code.is_some(), "{}", status.reason);
    Ok(u8::try_from(status.code).unwrap_or(u8::MAX))
}

fn container(spec: &Spec, mounts: &[Mount], root: &Path) -> Result<Container> {
    let mut container = Container::new();
    for namespace in [Namespace::Ipc, Namespace::Uts, Namespace::Cgroup] {
        container.unshare(namespace);
    }
    let (uid, gid) = (Uid::current(), Gid::current());
    container
        .rootdir(root)
        .runctl(Runctl::MountFallback)
        .hostname("localhost")
        .devfsmount("/dev")
        .dir("/etc", 0o755)
        .file("/etc/hosts", "127.0.0.1 localhost\n")
        .file("/etc/resolv.conf", "nameserver 127.0.0.1\n")
        .file("/etc/passwd", &format!("app:x:{uid}:{gid}::/tmp:/bin/false\n"))
        .file("/etc/group", &format!("app:x:{gid}:\n"))
        .setrlimit(Rlimit::Core, 0, 0)
        .setrlimit(Rlimit::Data, spec.limits.memory_bytes, spec.limits.memory_bytes)
        .setrlimit(Rlimit::Nproc, spec.limits.processes, spec.limits.processes);
    if spec.limits.file_bytes < u64::MAX {
        container.setrlimit(Rlimit::Fsize, spec.limits.file_bytes, spec.limits.file_bytes);
    }

    let system: Vec<Mount> = SYSTEM.iter().filter(|path| Path::new(path).exists()).map(Mount::shared).collect();
    let mut scratch = vec![PathBuf::from("/tmp"), PathBuf::from("/dev/shm")];
    for shown in system.iter().chain(&spec.mounts) {
        if let Ok(within) =
            spec.hidden.strip_prefix(fs::canonicalize(&shown.outside).as_ref().unwrap_or(&shown.outside))
        {
            scratch.push(shown.inside.join(within));
        }
    }
    for folder in scratch {
        let options = MountOptions::NOSUID | MountOptions::NODEV;
        container.mount("tmpfs", text(&folder)?, "tmpfs", options, Some(SCRATCH_OPTIONS.to_owned()));
    }
    for Mount { outside, inside, writable } in system.iter().chain(mounts) {
        if *writable {
            container.bindmount_rw(text(outside)?, text(inside)?);
        } else {
            container.bindmount_ro(text(outside)?, text(inside)?);
        }
    }
    Ok(container)
}

/// The unprivileged user cannot walk into root's folders, so each mount is first bound below a
/// fresh `/tmp` that only this process sees. Answers a folder there to use as the sandbox's root.
fn stage(mounts: &mut [Mount], data: &Path) -> Result<PathBuf> {
    const NONE: Option<&str> = None;
    unshare(CloneFlags::CLONE_NEWNS)?;
    mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE)?;
    // Opened first, because some may lie in the `/tmp` that is about to be covered.
    let sources = mounts.iter().map(|shown| File::open(&shown.outside)).collect::<Result<Vec<_>, _>>()?;
    mount(Some("tmpfs"), "/tmp", Some("tmpfs"), MsFlags::empty(), Some("mode=755"))?;

    for (index, (shown, source)) in mounts.iter_mut().zip(sources).enumerate() {
        // A folder that an admin shared keeps its owner.
        let is_ours = shown.outside.starts_with(data);
        shown.outside = format!("/tmp/{index}").into();
        if source.metadata()?.is_dir() {
            fs::create_dir(&shown.outside)?;
        } else {
            File::create(&shown.outside)?;
        }
        let source = format!("/proc/self/fd/{}", source.as_raw_fd());
        mount(Some(source.as_str()), &shown.outside, NONE, MsFlags::MS_BIND | MsFlags::MS_REC, NONE)?;
        if shown.writable && is_ours {
            hand_over(&shown.outside)?;
        }
    }
    let root = PathBuf::from("/tmp/root");
    fs::create_dir(&root)?;
    hand_over(&root)?;
    Ok(root)
}

fn hand_over(folder: &Path) -> Result<()> {
    Ok(chown(folder, Some(UNPRIVILEGED_ID), Some(UNPRIVILEGED_ID))?)
}

/// Makes files that the server wrote a sandbox's own. It follows no link.
pub fn hand_over_all(top: &Path) -> std::io::Result<()> {
    let entries = Uid::effective().is_root().then(|| walkdir::WalkDir::new(top)).into_iter();
    entries.flatten().try_for_each(|entry| lchown(entry?.path(), Some(UNPRIVILEGED_ID), Some(UNPRIVILEGED_ID)))
}

fn give_up_root() -> Result<()> {
    setgroups(&[])?;
    setgid(Gid::from_raw(UNPRIVILEGED_ID))?;
    setuid(Uid::from_raw(UNPRIVILEGED_ID))?;
    // Changing user hands our `/proc` files to root, and the id map is written through them.
    Ok(nix::sys::prctl::set_dumpable(true)?)
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{} is not UTF-8", path.display()))
}
