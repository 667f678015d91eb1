//! A plugin's files, pinned by their hash from the moment they are fetched.

use std::collections::BTreeMap;
use std::time::Duration;

use data_encoding::BASE64;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Eval, Listing, Manifest, Provenance};
use crate::base::{Error, ErrorKind, Phrase, Result, Timestamp};
use crate::db::{Conn, Json, sql};
use crate::ops::WorkspaceId;
use crate::runners::Files;
use crate::{phrase, vault};

const MAX_FILES: usize = 1000;
const MAX_MANIFEST_BYTES: usize = 1 << 20;
/// Longer than a change request waits.
const KEPT_UNUSED: Duration = Duration::from_secs(8 * 24 * 3600);

/// Each file's content in Base64, by its path in the folder.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Upload(BTreeMap<String, String>);

pub struct Package {
    pub provenance: Provenance,
    pub digest: String,
    pub manifest: Manifest,
    pub listing: Listing,
    /// By their paths.
    pub evals: BTreeMap<String, Eval>,
    pub files: Files,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    provenance: Provenance,
    files: Upload,
}

impl Package {
    pub const MAX_BYTES: usize = 8 << 20;

    pub fn open(provenance: Provenance, files: Files) -> Result<Self> {
        if files.len() > MAX_FILES || files.values().map(Vec::len).sum::<usize>() > Self::MAX_BYTES {
            return Err(Self::too_large());
        }
        let is_part =
            |part: &str| !["", ".", ".."].contains(&part) && part.len() < 256 && !part.contains(char::is_control);
        let is_inside_a_file = |path: &str| {
            path.match_indices('/').any(|(end, _)| path.get(..end).is_some_and(|top| files.contains_key(top)))
        };
        if let Some(path) =
            files.keys().find(|path| path.len() > 1024 || !path.split('/').all(is_part) || is_inside_a_file(path))
        {
            return Err(in_file(&format!("{path:.100}"), phrase!(file_path)));
        }
        let written = text(&files, Manifest::FILE)?.ok_or_else(|| in_file(Manifest::FILE, phrase!(file_missing)))?;
        if written.len() > MAX_MANIFEST_BYTES {
            return Err(in_file(Manifest::FILE, phrase!(error_too_large, limit = MAX_MANIFEST_BYTES)));
        }
        let manifest = Manifest::parse(written).map_err(|problem| in_file(Manifest::FILE, problem))?;
        let listing: Listing = serde_json::from_str(text(&files, Listing::FILE)?.unwrap_or("{}"))
            .map_err(|error| in_file(Listing::FILE, Phrase::verbatim(&error.to_string())))?;
        listing.check(&manifest).map_err(|problem| in_file(Listing::FILE, problem))?;
        listing
            .check_named_in(&manifest)
            .map_err(|problem| in_file(Manifest::FILE, Manifest::locate(written, problem)))?;
        let hashes: Vec<_> = files.iter().map(|(path, contents)| (path, vault::digest(contents))).collect();
        Ok(Self {
            digest: vault::digest(serde_json::to_vec(&(&provenance, hashes))?),
            evals: Eval::all_in(&files, &manifest)?,
            provenance,
            manifest,
            listing,
            files,
        })
    }

    pub fn too_large() -> Error {
        Error::new(ErrorKind::TooLarge, phrase!(error_package_large, files = MAX_FILES, bytes = Self::MAX_BYTES))
    }

    pub async fn load(conn: &mut Conn, workspace: &WorkspaceId, digest: &str) -> Result<Self> {
        let query = sql!("SELECT package FROM packages WHERE workspace_id = $1 AND digest = $2", workspace, digest);
        let stored: Option<Json<Stored>> = query.value(conn).await?;
        let Json(Stored { provenance, files }) = stored.ok_or_else(|| Error::not_found(phrase!(error_no_package)))?;
        Self::open(provenance, files.try_into()?)
    }

    /// Also drops those that nothing has used for long.
    pub(super) async fn store(&self, conn: &mut Conn, workspace: &WorkspaceId, now: Timestamp) -> Result<()> {
        sql!(
            "DELETE FROM packages WHERE workspace_id = $1 AND fetched_at < $2
                 AND digest NOT IN (SELECT digest FROM plugins WHERE workspace_id = $1)",
            workspace,
            now - KEPT_UNUSED,
        )
        .execute(conn)
        .await?;
        let query = sql!(
            "INSERT INTO packages (workspace_id, digest, fetched_at, package) VALUES ($1, $2, $3, $4)
             ON CONFLICT (workspace_id, digest) DO UPDATE SET fetched_at = $3",
            workspace,
            &self.digest,
            now,
            Json(Stored { provenance: self.provenance.clone(), files: (&self.files).into() }),
        );
        query.execute(conn).await.map(drop)
    }
}

impl From<&Files> for Upload {
    fn from(files: &Files) -> Self {
        Self(files.iter().map(|(path, contents)| (path.clone(), BASE64.encode(contents))).collect())
    }
}

impl TryFrom<Upload> for Files {
    type Error = Error;

    fn try_from(Upload(files): Upload) -> Result<Self> {
        let decode = |(path, encoded): (String, String)| match BASE64.decode(encoded.as_bytes()) {
            Ok(contents) => Ok((path, contents)),
            Err(_) => Err(in_file(&format!("{path:.100}"), phrase!(file_not_base64))),
        };
        files.into_iter().map(decode).collect()
    }
}

fn text<'a>(files: &'a Files, path: &str) -> Result<Option<&'a str>> {
    files.get(path).map(|bytes| text_of(path, bytes)).transpose()
}

pub(super) fn text_of<'a>(path: &str, bytes: &'a [u8]) -> Result<&'a str> {
    // Notepad writes a byte-order mark.
    Ok(str::from_utf8(bytes).map_err(|_| in_file(path, phrase!(file_not_utf8)))?.trim_start_matches('\u{feff}'))
}

pub(super) fn in_file(file: &str, problem: Phrase) -> Error {
    Error::invalid("source", phrase!(error_in_file, file = file, problem = problem))
}
