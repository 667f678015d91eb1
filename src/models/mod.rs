//! Talking to a language model, and the key that pays for it.

mod alias;
mod assembly;
mod client;
mod failure;
mod key;
mod transport;

pub use alias::{Alias, ListAliases, RemoveAlias, SetAlias};
pub use assembly::{Reply, ToolCall};
pub use client::{Listener, Model, Prompt};
pub use failure::Failure;
pub use key::{KeySource, KeyStatus, RemoveKey, SetKey, ShowKey};
