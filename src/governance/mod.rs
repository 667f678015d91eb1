//! Reading and changing the tool policy. It lives above plugins and the gateway, since a rule is checked
//! against the functions and replayed over the calls.

mod change;
mod check;
mod edits;
mod file;
mod four_eyes;
mod replay;
mod show;

pub use change::{Edit, Saved};
pub use check::check_rule;
pub(crate) use edits::edits_policy;
pub use edits::{
    AddDuty, AddPreset, LabelFunction, MoveRule, RemoveDuty, RemoveRule, RestorePolicy, SaveRule, SetMode, SetPolicy,
};
pub use file::{ExportPolicy, ImportPolicy};
pub use four_eyes::SetFourEyes;
pub use replay::{Example, Replay, ReplayPolicy, Shift};
pub use show::{CheckRule, Checked, ListVersions, PolicyView, ShowPolicy, Tried, TryCall};
