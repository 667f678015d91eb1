//! The one binary: HTTP wiring, the API, the proxy in front of apps, and the command line.

mod api;
mod assets;
pub mod cli;
pub mod console;
mod inbound;
mod mcp;
mod openapi;
mod proxy;
mod server;

pub use server::Server;
