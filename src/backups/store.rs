//! Files by key, in a folder or a bucket. Every call blocks.

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::os::unix::fs::{DirBuilderExt, FileExt};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use nix::fcntl::{PosixFadviseAdvice, posix_fadvise};
use tokio::runtime::Handle;

use crate::base::{Error, Result, disk};
use crate::connections::Bucket;
use crate::phrase;

/// Ends the name of a file that is still being written.
pub(super) const PARTIAL: &str = ".partial";
/// Smaller files are written even to a disk that is nearly full, since making room takes some.
const LARGE_BYTES: usize = 64 << 10;

pub(super) enum Store {
    Folder(PathBuf),
    Bucket(Box<Bucket>, Handle),
}

impl Store {
    /// Every key below a folder, with its size.
    pub(super) fn list(&self, folder: &str) -> Result<Vec<(String, u64)>> {
        let root = match self {
            Self::Folder(root) => root,
            Self::Bucket(bucket, runtime) => return runtime.block_on(bucket.list(&format!("{folder}/"), false)),
        };
        let mut found = Vec::new();
        for entry in walkdir::WalkDir::new(root.join(folder)) {
            let entry = entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path())));
            if let Some((about, path)) = present(entry.map_err(io::Error::from))?.filter(|(about, _)| about.is_file()) {
                found.push((path.strip_prefix(root)?.display().to_string(), about.len()));
            }
        }
        Ok(found)
    }

    /// The names of those directly below a folder.
    pub(super) fn folders(&self, folder: &str) -> Result<Vec<String>> {
        match self {
            Self::Folder(root) => {
                let entries = present(fs::read_dir(root.join(folder)))?.into_iter().flatten().flatten();
                Ok(entries
                    .filter(|entry| entry.path().is_dir())
                    .flat_map(|entry| entry.file_name().into_string())
                    .collect())
            }
            Self::Bucket(bucket, runtime) => {
                let keys = runtime.block_on(bucket.list(&format!("{folder}/"), true))?;
                Ok(keys
                    .iter()
                    .filter_map(|(key, _)| key.trim_end_matches('/').rsplit('/').next())
                    .map(str::to_owned)
                    .collect())
            }
        }
    }

    pub(super) fn get(&self, key: &str, range: Option<Range<u64>>) -> Result<Option<Bytes>> {
        match (self, range) {
            (Self::Bucket(bucket, runtime), range) => runtime.block_on(bucket.get(key, range)),
            (Self::Folder(root), None) => present(fs::read(root.join(key)).map(Bytes::from)),
            (Self::Folder(root), Some(range)) => {
                let mut bytes = vec![0; (range.end - range.start).try_into()?];
                let read = File::open(root.join(key)).and_then(|file| file.read_exact_at(&mut bytes, range.start));
                present(read.map(|()| bytes.into()))
            }
        }
    }

    /// Returns once it has been read back the same.
    pub(super) fn put(&self, key: &str, bytes: Bytes) -> Result<()> {
        match self {
            Self::Bucket(bucket, runtime) => runtime.block_on(bucket.put(key, bytes.clone()))?,
            Self::Folder(root) => {
                if bytes.len() > LARGE_BYTES {
                    disk::require_room(root, bytes.len() as u64)?;
                }
                write_durably(&root.join(key), &bytes).map_err(disk::failure)?;
            }
        }
        match self.get(key, None)? {
            Some(stored) if stored == bytes => Ok(()),
            _ => Err(Error::conflict(phrase!(problem_read_back))),
        }
    }

    pub(super) fn delete(&self, key: &str) -> Result<()> {
        match self {
            Self::Bucket(bucket, runtime) => runtime.block_on(bucket.delete(key)),
            Self::Folder(root) => present(fs::remove_file(root.join(key))).map(drop),
        }
    }

    /// A bucket has no empty folders.
    pub(super) fn delete_if_empty(&self, folder: &str) {
        if let Self::Folder(root) = self {
            let entries = walkdir::WalkDir::new(root.join(folder)).contents_first(true).into_iter().flatten();
            entries.for_each(|entry| drop(fs::remove_dir(entry.path())));
        }
    }
}

fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let mut file = tempfile::Builder::new().suffix(PARTIAL).tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    // So that it is read back from the disk, and not from memory.
    posix_fadvise(file.as_file(), 0, 0, PosixFadviseAdvice::POSIX_FADV_DONTNEED).ok();
    file.persist(path)?;
    folder.ancestors().take(2).try_for_each(|folder| File::open(folder)?.sync_all())
}

fn present<T>(result: io::Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(disk::failure),
    }
}
