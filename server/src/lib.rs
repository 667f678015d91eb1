//! The one binary: HTTP wiring, the API, the proxy in front of apps, and the command line.

mod api;
mod assets;
pub mod cli;
pub mod console;
mod demo;
mod inbound;
mod mcp;
mod metrics;
mod openapi;
mod proxy;
mod replica;
mod server;

pub use server::Server;
