//! Writing to a disk. Backups and copies leave some room, so that the apps and the database can still write.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{Error, Phrase, Result};
use crate::phrase;

const RESERVE: u64 = 256 << 20;

pub struct Room {
    pub free: u64,
    pub total: u64,
}

impl Room {
    pub fn at(path: &Path) -> io::Result<Self> {
        let disk = nix::sys::statvfs::statvfs(path)?;
        Ok(Self { free: disk.blocks_available() * disk.fragment_size(), total: disk.blocks() * disk.fragment_size() })
    }

    pub fn is_low(&self) -> bool {
        self.free < (self.total / 10).min(10 << 30)
    }
}

pub fn require_room(path: &Path, bytes: u64) -> Result<()> {
    let Room { free, total } = Room::at(path).map_err(failure)?;
    match bytes + RESERVE.min(total / 20) {
        // Some network drives tell no size.
        needed if needed > free && total > 0 => {
            Err(Error::conflict(phrase!(problem_no_room, needed = Phrase::bytes(needed), free = Phrase::bytes(free))))
        }
        _ => Ok(()),
    }
}

/// Unlike other failures of ours, a person can mend a disk's, and so is told.
pub fn failure(cause: io::Error) -> Error {
    Error::conflict(phrase!(problem_disk, cause = format!("{:.300}", format!("{:#}", anyhow::Error::from(cause)))))
}

/// Replaces a file in one step that survives a power cut. Only this user can read it.
pub fn write_privately(path: &Path, contents: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    File::open(folder)?.sync_all()
}
