//! The files of an upload, an archive or a repository, held in memory. Nothing of them is ever unpacked to disk.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::GzDecoder;
use tar::EntryType;

use crate::base::{Error, ErrorKind, Result};
use crate::phrase;
use crate::plugins::Package;
use crate::plugins::package::in_file;
use crate::runners::Files;

const MAX_ENTRIES: usize = 50_000;
const GZIP: &[u8] = &[0x1f, 0x8b];

#[derive(Default)]
pub struct Tree {
    files: Files,
    /// Each link's target, or `None` if it leads out.
    links: BTreeMap<String, Option<String>>,
}

impl Tree {
    pub const MAX_BYTES: usize = 64 << 20;
    /// The name of a file that came by itself, and is known by its content.
    pub const ONLY_FILE: &str = "(file)";

    /// A single archive is opened, and the one folder that archives usually hold is entered.
    pub fn of_upload(files: Files) -> Result<Self> {
        let tree = match files.values().next().filter(|_| files.len() == 1).map(Vec::as_slice) {
            Some(only) if only.starts_with(GZIP) => Self::of_archive(GzDecoder::new(only))?,
            Some(only) if only.get(257..262) == Some(b"ustar") => Self::of_archive(only)?,
            _ => return Ok(Self { files, ..Self::default() }),
        };
        let tops = || tree.files.keys().map(|path| path.split_once('/').map(|(top, _)| top));
        match tops().next().flatten().filter(|top| tops().all(|other| other == Some(top)) && !top.starts_with('.')) {
            Some(top) => Ok(Self { files: tree.within(top, Self::MAX_BYTES)?, ..Self::default() }),
            None => Ok(tree),
        }
    }

    pub fn of_archive(tar: impl Read) -> Result<Self> {
        let too_large = || Error::new(ErrorKind::TooLarge, phrase!(error_source_large, bytes = Self::MAX_BYTES));
        let broken =
            |error: std::io::Error| Error::invalid("source", phrase!(error_archive, cause = error.to_string()));
        // Past the limit it is refused below. This only ends a header that never does.
        let (mut archive, mut tree, mut total) =
            (tar::Archive::new(tar.take(2 * Self::MAX_BYTES as u64)), Self::default(), 0);
        for (count, entry) in archive.entries().map_err(broken)?.enumerate() {
            let mut entry = entry.map_err(broken)?;
            total = entry.size().saturating_add(total);
            if total > Self::MAX_BYTES as u64 || count >= MAX_ENTRIES {
                return Err(too_large());
            }
            let written = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let path = resolve("", &written).filter(|_| !written.split('/').any(|part| part == ".."));
            let path = path.ok_or_else(|| in_file(&format!("{written:.100}"), phrase!(file_path)))?;
            let target =
                entry.link_name_bytes().map(|target| String::from_utf8_lossy(&target).into_owned()).unwrap_or_default();
            match entry.header().entry_type() {
                EntryType::Regular | EntryType::Continuous => {
                    let mut contents = Vec::new();
                    entry.read_to_end(&mut contents).map_err(broken)?;
                    tree.files.insert(path, contents);
                }
                EntryType::Symlink => {
                    drop(tree.links.insert(path.clone(), resolve(path.rsplit_once('/').unwrap_or_default().0, &target)))
                }
                EntryType::Link => drop(tree.links.insert(path, resolve("", &target))),
                _ => {}
            }
        }
        Ok(tree)
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    pub fn is_one_file(&self) -> bool {
        self.files.contains_key(Self::ONLY_FILE)
    }

    /// Of the file at `top`, or of those below it.
    pub fn paths_at(&self, top: &str) -> Vec<&str> {
        let near =
            self.files.range(top.to_owned()..).map(|(path, _)| path.as_str()).take_while(|path| path.starts_with(top));
        near.filter(|path| top.is_empty() || path.as_bytes().get(top.len()).is_none_or(|next| *next == b'/')).collect()
    }

    /// The files of one plugin. A link to elsewhere in the tree becomes a copy; one that leads out is refused.
    pub fn folder(&self, folder: &str) -> Result<Files> {
        self.within(folder, Package::MAX_BYTES)
    }

    fn within(&self, folder: &str, mut budget: usize) -> Result<Files> {
        let mut files = Files::new();
        let mut copy = |from: &str, to: &str| {
            for (rest, contents) in under(&self.files, from) {
                budget = budget.checked_sub(contents.len() + rest.len() + 1).ok_or_else(Package::too_large)?;
                let separator = if to.is_empty() || rest.is_empty() { "" } else { "/" };
                files.insert(format!("{to}{separator}{rest}"), contents.clone());
            }
            Ok::<_, Error>(())
        };
        copy(folder, "")?;
        for (path, target) in under(&self.links, folder) {
            copy(target.as_deref().ok_or_else(|| in_file(&format!("{path:.100}"), phrase!(file_link_out)))?, path)?;
        }
        Ok(files)
    }
}

/// The entry at `top` and those below it, by what follows `top` in their paths.
fn under<'a, T>(entries: &'a BTreeMap<String, T>, top: &'a str) -> impl Iterator<Item = (&'a str, &'a T)> {
    let near = entries.range(top.to_owned()..).map_while(move |(path, entry)| Some((path.strip_prefix(top)?, entry)));
    near.filter_map(move |(rest, entry)| match rest.strip_prefix('/') {
        _ if top.is_empty() || rest.is_empty() => Some((rest, entry)),
        rest => Some((rest?, entry)),
    })
}

/// `path` as seen from the top, if it stays inside.
pub(in crate::plugins) fn resolve(from: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in from.split('/').chain(Some(path).filter(|path| !path.starts_with('/'))?.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
