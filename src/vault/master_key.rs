use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::Secret;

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

    /// Replaces the file in one step that survives a power cut. Its mode is 0600.
    pub fn write(&self, key: &Secret) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        writeln!(file, "{}", key.expose())?;
        file.as_file().sync_all()?;
        file.persist(self.path())?;
        File::open(&self.folder)?.sync_all()
    }
}
