//! An app's files, one after another, as the backup library takes them.

mod archive;
mod folder;

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rustic_core::repofile::{Metadata, Node, NodeType};
use rustic_core::{ReadSource, ReadSourceEntry, RusticResult};

use super::DESCRIPTION;
use super::backend::Fault;
use crate::base::{Result, disk};
use crate::runners::Contents;

type Reader = Box<dyn Read + Send>;
type Entries = Box<dyn Iterator<Item = io::Result<Entry>> + Send>;

/// A file, folder or link. Nothing else is backed up.
struct Entry {
    /// Beginning with [`Contents::TOP`].
    path: PathBuf,
    kind: NodeType,
    about: Metadata,
    content: Option<Reader>,
}

pub(super) struct Source {
    entries: Mutex<Option<Entries>>,
    is_live: bool,
    fault: Fault,
    offered: Arc<Mutex<(u64, u64)>>,
}

impl Source {
    pub(super) fn new(
        contents: Contents,
        description: Vec<u8>,
        is_live: bool,
        aside: PathBuf,
        fault: Fault,
    ) -> Result<Self> {
        let about = Metadata {
            size: description.len() as u64,
            mode: Some(0o600),
            mtime: Some(rustic_core::jiff::Timestamp::now()),
            ..Metadata::default()
        };
        let first = Entry {
            path: DESCRIPTION.into(),
            kind: NodeType::File,
            about,
            content: Some(Box::new(Cursor::new(description))),
        };
        let data = match contents {
            Contents::Folder(path) => folder::entries(&path, is_live).map_err(disk::failure)?,
            Contents::Archive(archive) => archive::entries(archive, aside),
        };
        let entries: Entries = Box::new([Ok(first)].into_iter().chain(data));
        Ok(Self { entries: Mutex::new(Some(entries)), is_live, fault, offered: Arc::default() })
    }

    /// How many files and bytes, to compare with what was saved.
    pub(super) fn offered(&self) -> (u64, u64) {
        *self.offered.lock()
    }
}

impl ReadSource for Source {
    type Open = Reader;
    type Iter = Box<dyn Iterator<Item = RusticResult<ReadSourceEntry<Reader>>> + Send>;

    fn size(&self) -> RusticResult<Option<u64>> {
        Ok(None)
    }

    fn entries(&self) -> Self::Iter {
        let (fault, is_live, offered) = (self.fault.clone(), self.is_live, Arc::clone(&self.offered));
        let same = fault.clone();
        let entries = self.entries.lock().take().into_iter().flatten().take_while(move |_| !same.has_occurred());
        Box::new(entries.filter(move |entry| entry.is_ok() || !is_live).map(move |entry| {
            let Entry { path, kind, about, content } = entry.map_err(|error| fault.note(disk::failure(error)))?;
            let node = Node::new_node(path.file_name().unwrap_or_default(), kind, about);
            if !node.is_dir() {
                let (files, bytes) = &mut *offered.lock();
                (*files, *bytes) = (*files + 1, *bytes + node.meta.size);
            }
            Ok(ReadSourceEntry { path, node, open: content })
        }))
    }
}

/// Permissions as restic writes them, which is as Go does.
fn mode_of(kind: &NodeType, permissions: u32) -> Option<u32> {
    let kind = match kind {
        NodeType::Dir => 1 << 31,
        NodeType::Symlink { .. } => 1 << 27,
        _ => 0,
    };
    let special = SPECIAL_BITS.iter().filter(|(unix, _)| permissions & unix != 0).map(|(_, go)| go).sum::<u32>();
    Some(kind | special | permissions & 0o777)
}

pub(super) fn permissions_of(mode: u32) -> u32 {
    mode & 0o777 | SPECIAL_BITS.iter().filter(|(_, go)| mode & go != 0).map(|(unix, _)| unix).sum::<u32>()
}

/// Set-group-id and sticky. Set-user-id is not kept.
const SPECIAL_BITS: [(u32, u32); 2] = [(0o2000, 1 << 22), (0o1000, 1 << 20)];
/// The count of links of a symbolic link that stands for a hard one.
pub(super) const STANDS_FOR_HARD_LINK: u64 = 2;
