//! The vocabulary that every subject shares.

mod clock;
mod config;
mod cost;
pub mod disk;
mod dollars;
mod error;
mod fuzz;
mod id;
mod name;
mod secret;
mod shared;
pub mod text;
mod yaml;

pub use clock::{Clock, Timestamp};
pub use config::{AppAddressing, Config, MailConfig, ModelConfig};
pub use cost::{Cost, Price};
pub use dollars::Dollars;
pub use error::{Error, ErrorKind, Result, refusable};
pub use id::{Id, Identified};
pub use name::{Name, closest, note, slug, visible};
pub use secret::{MASK, Secret, mask_text, mask_value};
pub use shared::Shared;
pub use text::{Language, Phrase};
pub use yaml::yaml;

#[cfg(test)]
pub use fuzz::fuzz;
