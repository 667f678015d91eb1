//! Talking to a language model, and the keys, providers and aliases that say which.

mod alias;
mod assembly;
mod client;
mod failure;
mod key;
mod provider;
mod transport;

pub use alias::{Alias, ListAliases, RemoveAlias, SeedAliases, SetAlias};
pub use assembly::{Reply, ToolCall};
pub use client::{Listener, Model, Prompt};
pub use failure::Failure;
pub use key::{KeySource, KeyStatus, RemoveKey, SetKey, ShowKey};
pub use provider::{AddProvider, ListProviders, Provider, RemoveProvider};
