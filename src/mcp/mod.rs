//! The Model Context Protocol in both of its eras, as far as a gateway needs it.
//!
//! Messages stay JSON, so that what a newer server says reaches a newer client whole.

mod connection;
pub mod headers;
mod http;
mod inbox;
mod message;
mod peer;
mod stdio;

pub use connection::{Breakdown, Connection};
pub use inbox::Inbox;
pub use message::{Fault, Message, Object, Reply, error_result, is_error, is_input_required, object};
pub use peer::{Event, Peer};

/// Stateless: each request says its version and capabilities, and a server asks by answering.
pub const MODERN: &str = "2026-07-28";
/// These begin with `initialize`, and a server asks by requests of its own. The newest is first.
pub const LEGACY: [&str; 3] = ["2025-11-25", "2025-06-18", "2025-03-26"];

/// The capabilities by which a client lets a server ask it something.
pub const ASKABLE: [&str; 3] = ["elicitation", "sampling", "roots"];

/// The most that a plugin may send at once.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// Keys of `_meta`.
pub mod meta {
    pub const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
    pub const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
    pub const CLIENT: &str = "io.modelcontextprotocol/clientInfo";
    pub const SERVER: &str = "io.modelcontextprotocol/serverInfo";
    pub const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
    pub const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";
    pub const PROGRESS: &str = "progressToken";
}

/// How we name ourselves, to clients and to servers.
pub fn implementation() -> serde_json::Value {
    serde_json::json!({ "name": "countersign", "version": env!("CARGO_PKG_VERSION") })
}
