//! The ways in and out: the address guard, the egress proxy and Unix sockets.

mod egress;
mod guard;
pub mod socket;

pub use egress::EgressProxy;
pub use guard::{Guard, GuardError, is_public};
