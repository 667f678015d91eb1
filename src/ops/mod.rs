//! Operations: who may do what, and the one path by which anything is read or changed.

mod actor;
pub mod audit;
mod delta;
mod entry;
mod fields;
pub mod generation;
pub mod keyring;
mod list;
mod metrics;
mod named;
mod operation;
pub mod outbox;
pub mod pending;
mod permission;
mod plan;
mod platform;
mod proposer;
pub mod request;
mod review;
mod run;
pub mod secrets;
pub mod throttle;

pub use actor::{Access, Actor, Credential, Credentials, JobId, PersonId, Via, WorkspaceId};
pub use delta::{Change, Delta, Target};
pub use entry::{Entry, Registry, parse};
pub use fields::Field;
pub use list::{Excerpt, List};
pub use named::Named;
pub(crate) use named::{lists_named, removes_named};
pub use operation::{
    Command, Completion, Context, Nothing, Operation, Outcome, Prepare, Reach, Read, Sequel, Shorthand, Write,
};
pub use permission::{Permission, Rights, Role};
pub use plan::{Filed, Plan, PlanNotes, Propose, Sample};
pub use platform::Platform;
pub use proposer::{Errand, Proposal, Proposer, ToolResult};
pub use request::ChangeId;
pub use review::{Reviewers, Scrutiny};
pub use run::{REASON, Staged, TICKED};
