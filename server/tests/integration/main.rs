//! The product through its real interfaces: HTTP, the command line, real databases and real apps.

#![expect(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic, reason = "a test fails by panicking")]

mod access;
mod accounts;
mod api;
mod apps;
mod cards;
mod chat;
mod cli;
mod commands;
mod confinement;
mod crashes;
mod keys;
mod model_errors;
mod model_streams;
mod proxy;
mod structure;
mod support;
