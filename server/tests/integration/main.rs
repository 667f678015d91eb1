//! The product through its real interfaces: HTTP, the command line, real databases and real apps.

#![expect(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic, reason = "a test fails by panicking")]

mod access;
mod accounts;
mod admin;
mod api;
mod apps;
mod audit;
mod cards;
mod changes;
mod chat;
mod combinations;
mod command_line;
mod commands;
mod confinement;
mod conversations;
mod crashes;
mod credentials;
mod deletion;
mod four_eyes;
mod gateway;
mod held_calls;
mod hub;
mod imports;
mod install_command;
mod install_steps;
mod keys;
mod mail;
mod model_errors;
mod model_streams;
mod plugin_files;
mod plugin_servers;
mod policy;
mod proxy;
mod review;
mod sources;
mod structure;
mod support;
mod teams;
mod updates;
