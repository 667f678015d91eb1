//! Backups in restic's format: a repository for each app, in a folder or a bucket.

mod backend;
mod kit;
mod place;
mod record;
mod repository;
pub mod server;
mod shelf;
mod source;
mod store;
mod unpack;

pub use kit::ExportKit;
pub use place::{Choice, Place, PlaceStatus, SetPlace, ShowPlace};
pub use record::{Backup, Reason};
pub use repository::Repository;
pub use shelf::Shelf;

/// The file beside the data in each backup, which says what app it is of.
const DESCRIPTION: &str = "app.json";
/// The tag of a backup that was made of a stopped app, and checked.
const COMPLETE: &str = "complete";
