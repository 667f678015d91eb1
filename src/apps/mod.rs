//! Apps: the catalog they come from, what people do to them, and the work that makes it so.

mod app;
mod backup;
pub mod catalog;
mod chore;
mod connect;
mod converge;
mod create;
pub mod door;
mod keep;
mod leftovers;
mod lifecycle;
mod login;
pub mod reconciler;
mod recount;
mod schedule;
mod settings;
mod start;
mod status;
mod surroundings;
mod takeover;
mod update;
pub mod uptime;

pub use app::{AppId, AppState, Audience, CHANGES_TOPIC};
pub use backup::{BackUpApp, ListBackups, RestoreApp, RestoreAsNew};
pub use connect::{ConnectApp, Holders, SetEventSource, require_none_with};
pub use converge::Converge;
pub use keep::KeepApp;
pub use leftovers::{EraseLeftover, Leftover, LeftoverKind, Leftovers, ListLeftovers, RemoveLeftover};
pub use lifecycle::{RemoveApp, RestartApp, StopApp};
pub use login::{AppLogin, SetAudience, ShowLogin};
pub use recount::Recount;
pub use settings::{AppSettings, Frequency, SetSettings};
pub use start::{StartApp, StartAppOn};
pub use status::{AppStatus, DiagnoseApp, Diagnosis, ListApps, ShowApp, ShowLogs, Survey};
pub use update::UpdateApp;
