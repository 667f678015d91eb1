//! The one binary: HTTP wiring, the API, the proxy in front of apps, and the command line.

mod api;
mod assets;
pub mod cli;
mod console;
mod openapi;
mod proxy;
mod server;

pub use server::Server;
