//! Reviewing a plugin before it is installed or updated, and the choices made there. The dialog and the
//! command line draw one and the same [`Screen`].

mod candidate;
mod choices;
mod combination;
mod config;
mod gate;
mod grant;
mod install;
mod may_do;
mod screen;
mod steps;
mod switch;

pub use choices::{Accepted, Choices};
pub use combination::{Combination, DutyPair, held_together};
pub use config::{Configuration, ExportConfig, SetConfig, ShowConfig};
pub use gate::RunGate;
pub use grant::{GrantPlugin, RevokeGrants, RevokeReads};
pub use install::{InspectPlugin, InstallPlugin, UpdatePlugin};
pub use may_do::{MayDo, ReviewPlugin, ShownFunction};
pub use screen::{AskedGrant, Needs, ReachedHost, Reaches, Screen};
pub use steps::{Step, StepState, stop_in_plan};
pub use switch::{SwitchByConfig, SwitchFunctions};
