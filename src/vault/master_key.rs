use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::base::{Secret, disk};

/// The master key's file in the data folder.
pub struct MasterKeyFile {
    folder: PathBuf,
}

impl MasterKeyFile {
    pub fn in_folder(data: &Path) -> Self {
        Self { folder: data.to_owned() }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join("master.key")
    }

    pub fn read(&self) -> io::Result<Option<Secret>> {
        match fs::read_to_string(self.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(read?.into())),
        }
    }

    pub fn write(&self, key: &Secret) -> io::Result<()> {
        disk::write_privately(&self.path(), &format!("{}\n", key.expose()))
    }
}
