//! A shelf, as the backup library sees it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;
use parking_lot::Mutex;
use rustic_core::{BytesList, ErrorKind, FileType, Id, ReadBackend, RusticError, RusticResult, WriteBackend};

use super::Shelf;
use crate::base::{Error, Result};
use crate::phrase;

/// The first thing that went wrong. The library passes over some failures, and loses the cause of others.
#[derive(Clone, Default)]
pub(super) struct Fault {
    first: Arc<Mutex<Option<Error>>>,
    is_of_writing: Arc<AtomicBool>,
}

impl Fault {
    pub(super) fn note(&self, error: Error) -> Box<RusticError> {
        self.first.lock().get_or_insert(error);
        RusticError::new(ErrorKind::Backend, "the storage failed")
    }

    pub(super) fn has_occurred(&self) -> bool {
        self.first.lock().is_some()
    }

    pub(super) fn is_of_writing(&self) -> bool {
        self.is_of_writing.load(Ordering::Relaxed)
    }

    pub(super) fn or<T>(&self, result: RusticResult<T>) -> Result<T> {
        match (self.first.lock().take(), result) {
            (Some(error), _) => Err(error),
            (None, result) => result.map_err(|error| damaged(&error.display_log())),
        }
    }
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::conflict(phrase!(problem_backup_damaged, cause = format!("{cause:.300}")))
}

pub(super) struct Backend {
    pub(super) shelf: Shelf,
    pub(super) fault: Fault,
}

impl Backend {
    fn key(&self, kind: FileType, id: &Id) -> String {
        let name = id.to_hex().to_string();
        self.shelf.key(&match kind {
            FileType::Config => "config".to_owned(),
            FileType::Pack => format!("data/{name:.2}/{name}"),
            _ => format!("{}/{name}", kind.dirname()),
        })
    }

    fn read(&self, kind: FileType, id: &Id, range: Option<Range<u64>>) -> RusticResult<Bytes> {
        let key = self.key(kind, id);
        let found = self.shelf.store.get(&key, range).and_then(|found| found.ok_or_else(|| damaged(&key)));
        found.map_err(|error| self.fault.note(error))
    }
}

impl ReadBackend for Backend {
    fn location(&self) -> String {
        self.shelf.app.clone()
    }

    fn list_with_size(&self, kind: FileType) -> RusticResult<Vec<(Id, u32)>> {
        let (store, folder) = (&self.shelf.store, self.shelf.key(kind.dirname()));
        let with_id = |(key, size): (String, u64)| Some((key.rsplit('/').next()?.parse().ok()?, size.try_into().ok()?));
        let listed = match kind {
            FileType::Config => store
                .get(&folder, None)
                .map(|found| Vec::from_iter(found.map(|bytes| (Id::default(), bytes.len() as u32)))),
            _ => store.list(&folder).map(|keys| keys.into_iter().filter_map(with_id).collect()),
        };
        listed.map_err(|error| self.fault.note(error))
    }

    fn read_full(&self, kind: FileType, id: &Id) -> RusticResult<Bytes> {
        self.read(kind, id, None)
    }

    fn read_partial(&self, kind: FileType, id: &Id, _: bool, offset: u32, length: u32) -> RusticResult<Bytes> {
        self.read(kind, id, Some(offset.into()..u64::from(offset) + u64::from(length)))
    }

    fn warmup_path(&self, kind: FileType, id: &Id) -> String {
        self.key(kind, id)
    }
}

impl WriteBackend for Backend {
    fn write_bytes(&self, kind: FileType, id: &Id, _: bool, content: BytesList) -> RusticResult<()> {
        let written = self.shelf.store.put(&self.key(kind, id), content.slice().concat().into());
        self.fault.is_of_writing.fetch_or(written.is_err(), Ordering::Relaxed);
        written.map_err(|error| self.fault.note(error))
    }

    fn remove(&self, kind: FileType, id: &Id, _: bool) -> RusticResult<()> {
        self.shelf.store.delete(&self.key(kind, id)).map_err(|error| self.fault.note(error))
    }
}
