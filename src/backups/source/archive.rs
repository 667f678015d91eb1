//! The entries of a tar stream. The library reads several files at once, so a thread sets each aside as it comes.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};

use rustic_core::jiff::Timestamp;
use rustic_core::repofile::{Metadata, NodeType};
use tar::EntryType;

use super::{Entries, Entry, Reader, STANDS_FOR_HARD_LINK, mode_of};

/// A larger file waits on disk for its turn.
const BUFFERED_BYTES: usize = 4 << 20;

pub(super) fn entries(archive: Reader, aside: PathBuf) -> Entries {
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || hand_on(archive, &aside, &sender).map_err(|error| sender.send(Err(error)).ok()));
    Box::new(receiver.into_iter())
}

fn hand_on(archive: Reader, aside: &Path, sender: &SyncSender<io::Result<Entry>>) -> io::Result<()> {
    let mut archive = tar::Archive::new(io::BufReader::with_capacity(1 << 20, archive));
    for found in archive.entries()? {
        let mut found = found?;
        let (header, path) = (found.header(), PathBuf::from_iter(found.path()?.components()));
        let target = found.link_name()?.unwrap_or_default().into_owned();
        let (kind, links) = match header.entry_type() {
            EntryType::Directory => (NodeType::Dir, 0),
            EntryType::Regular => (NodeType::File, 0),
            EntryType::Symlink => (NodeType::from_link(&target), 0),
            // Its content went by with an earlier entry.
            EntryType::Link => {
                let to_top: PathBuf = path.iter().skip(1).map(|_| Path::new("..")).collect();
                (NodeType::from_link(&to_top.join(target)), STANDS_FOR_HARD_LINK)
            }
            _ => continue,
        };
        let about = Metadata {
            mode: mode_of(&kind, header.mode()?),
            mtime: header.mtime()?.try_into().ok().and_then(|seconds| Timestamp::from_second(seconds).ok()),
            uid: header.uid()?.try_into().ok(),
            gid: header.gid()?.try_into().ok(),
            size: found.size(),
            links,
            ..Metadata::default()
        };
        let mut content = tempfile::spooled_tempfile_in(BUFFERED_BYTES, aside);
        io::copy(&mut found, &mut content)?;
        content.rewind()?;
        let entry = Entry { path, kind, about, content: Some(Box::new(content)) };
        sender.send(Ok(entry)).map_err(|_| io::ErrorKind::BrokenPipe)?;
    }
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)
}
