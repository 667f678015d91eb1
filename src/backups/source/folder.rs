//! Walks a folder that an app may be changing. The kernel refuses any link on the way to a file, so the app cannot
//! lead the walk out of it, however it times a swap.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::fcntl::{OFlag, OpenHow, ResolveFlag, openat2, readlinkat};
use rustic_core::jiff::{SignedDuration, Timestamp};
use rustic_core::repofile::{Metadata, NodeType};

use super::{Entries, Entry, mode_of};
use crate::runners::Contents;

/// A file that is mapped into memory can change for this long without its times showing it.
const UNSETTLED_FOR: SignedDuration = SignedDuration::from_secs(40);

pub(super) fn entries(folder: &Path, is_live: bool) -> io::Result<Entries> {
    let (top, mut ahead) = (Arc::new(File::open(folder)?), vec![PathBuf::new()]);
    let next = move || {
        let path = ahead.pop()?;
        let entry = entry(&top, &path, &mut ahead, is_live);
        Some(entry.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))))
    };
    Ok(Box::new(std::iter::from_fn(next).filter_map(Result::transpose)))
}

fn entry(top: &Arc<File>, path: &Path, ahead: &mut Vec<PathBuf>, is_live: bool) -> io::Result<Option<Entry>> {
    let handle = open(top, path, OFlag::O_PATH | OFlag::O_NOFOLLOW)?;
    let found = handle.metadata()?;
    let kind = if found.is_dir() {
        let names = fs::read_dir(format!("/proc/self/fd/{}", handle.as_raw_fd()))?.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.sort_unstable();
        ahead.extend(names.iter().rev().map(|name| path.join(name)));
        NodeType::Dir
    } else if found.is_symlink() {
        NodeType::from_link(Path::new(&readlinkat(&handle, "")?))
    } else if found.is_file() {
        NodeType::File
    } else {
        return Ok(None);
    };
    let time = |seconds: i64, nanoseconds: i64| Timestamp::new(seconds, nanoseconds.try_into().ok()?).ok();
    let (now, changed) = (Timestamp::now(), time(found.ctime(), found.ctime_nsec()));
    let is_unsettled = is_live && changed.is_none_or(|changed| now.duration_since(changed) < UNSETTLED_FOR);
    let about = Metadata {
        mode: mode_of(&kind, found.mode()),
        mtime: time(found.mtime(), found.mtime_nsec()),
        // A time that it never had makes the next pass read it again.
        ctime: if is_unsettled { Some(now) } else { changed },
        uid: Some(found.uid()),
        gid: Some(found.gid()),
        size: if found.is_file() { found.len() } else { 0 },
        ..Metadata::default()
    };
    let content =
        found.is_file().then(|| Box::new(Lazy { top: Arc::clone(top), path: path.to_owned(), file: None }) as _);
    Ok(Some(Entry { path: Path::new(Contents::TOP).join(path), kind, about, content }))
}

fn open(top: &File, path: &Path, flags: OFlag) -> io::Result<File> {
    let how = OpenHow::new()
        .flags(flags | OFlag::O_CLOEXEC)
        .resolve(ResolveFlag::RESOLVE_BENEATH | ResolveFlag::RESOLVE_NO_SYMLINKS);
    Ok(openat2(top, &Path::new(".").join(path), how)?.into())
}

/// Opened only if it is read, which an unchanged file is not.
struct Lazy {
    top: Arc<File>,
    path: PathBuf,
    file: Option<File>,
}

impl Read for Lazy {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            // It may have become a pipe, which would never answer.
            None => self.file.insert(open(&self.top, &self.path, OFlag::O_RDONLY | OFlag::O_NONBLOCK)?).read(buffer),
        }
    }
}
