//! The ways in and out: the address guard, the egress proxy and Unix sockets.

mod client;
mod egress;
mod guard;
mod hosts;
pub mod socket;

pub use client::{read_json, read_up_to, web_address};
pub use egress::{EVENTS_HOST, EgressProxy, Outlet};
pub use guard::{Guard, GuardError, is_public};
pub use hosts::Host;
