//! A backup's data as a tar stream, which either kind of runner can take.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rustic_core::repofile::{Node, NodeType, SnapshotFile};
use rustic_core::{ErrorKind, IndexedFullStatus, LsOptions, Repository, RusticError, RusticResult};
use tar::{Builder, EntryType, Header};

use super::source::{STANDS_FOR_HARD_LINK, permissions_of};
use crate::runners::Contents;

const BLOCK: u64 = 512;

pub(super) fn write(
    all: &Repository<IndexedFullStatus>,
    snapshot: &SnapshotFile,
    to: &mut dyn Write,
) -> RusticResult<()> {
    let failed = |error: io::Error| RusticError::with_source(ErrorKind::InputOutput, "writing the files", error);
    let mut archive = Builder::new(BufWriter::with_capacity(1 << 20, to));
    let top = all.node_from_snapshot_and_path(snapshot, "")?;
    for found in all.ls(&top, &LsOptions::default().recursive(true))? {
        let (path, node) = found?;
        if !path.starts_with(Contents::TOP) {
            continue;
        }
        append_header(&mut archive, &path, &node).map_err(failed)?;
        if node.is_file() {
            all.dump(&node, archive.get_mut())?;
            let padding = node.meta.size.next_multiple_of(BLOCK) - node.meta.size;
            io::copy(&mut io::Read::take(io::repeat(0), padding), archive.get_mut()).map_err(failed)?;
        }
    }
    archive.into_inner().and_then(|mut buffer| buffer.flush()).map_err(failed)
}

fn append_header(archive: &mut Builder<impl Write>, path: &Path, node: &Node) -> io::Result<()> {
    let (mut header, about) = (Header::new_gnu(), &node.meta);
    header.set_mode(permissions_of(about.mode.unwrap_or(0o700)));
    header.set_uid(about.uid.unwrap_or_default().into());
    header.set_gid(about.gid.unwrap_or_default().into());
    header.set_mtime(about.mtime.and_then(|time| time.as_second().try_into().ok()).unwrap_or_default());
    header.set_size(if node.is_file() { about.size } else { 0 });
    match &node.node_type {
        link @ NodeType::Symlink { .. } if about.links == STANDS_FOR_HARD_LINK => {
            header.set_entry_type(EntryType::Link);
            archive.append_link(
                &mut header,
                path,
                PathBuf::from_iter(link.to_link().iter().skip_while(|part| *part == "..")),
            )
        }
        link @ NodeType::Symlink { .. } => {
            header.set_entry_type(EntryType::Symlink);
            archive.append_link(&mut header, path, link.to_link())
        }
        _ => {
            header.set_entry_type(if node.is_dir() { EntryType::Directory } else { EntryType::Regular });
            archive.append_data(&mut header, path, io::empty())
        }
    }
}
