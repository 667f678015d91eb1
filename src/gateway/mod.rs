//! Deciding, recording and forwarding a call. None leaves before its record is safely stored.

mod admit;
mod allowance;
mod answer;
mod call;
mod catalog;
mod collections;
mod held;
mod hooks;
mod mandate;
mod open_job;
mod pass;
mod prune;
mod record;
mod recorder;
mod trace;
mod watch;

pub use allowance::{AllowanceView, EndAllowance, ListAllowances};
pub use answer::{ApproveCall, CountCalls, DenyCall, HeldCall, HeldState, ListCalls, ShowCall};
pub use call::{Address, HOLD_LIMIT, Request};
pub use catalog::Tool;
pub use held::{CallId, PATH as CALL_PATH};
pub use mandate::{Mandate, Progress};
pub use pass::Pass;
pub use prune::{EraseCalls, prune};
pub use record::{Facts, Outcome, Recorded, Verdict};
pub use recorder::{flush, record_calls};
pub use trace::{CallRecord, ShowTrace, TracedCall};
pub use watch::Watch;
