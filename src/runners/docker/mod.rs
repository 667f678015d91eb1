//! Docker engines as runners, driven through Docker's own command line, which agrees on a version with any engine.

mod engine;
mod images;
mod owned;
mod project;
mod remote;
mod ssh;
mod tool;
mod volumes;

pub use engine::{Engine, LOCAL};
pub use owned::{Owned, OwnedKind};
pub(super) use project::Project;
pub use remote::{AddSshRunner, AddTlsRunner, Remote, RemoveRunner};
