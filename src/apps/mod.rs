//! Apps: the catalog they come from, what people do to them, and the work that makes it so.

mod app;
pub mod catalog;
mod converge;
pub mod door;
mod keep;
mod lifecycle;
mod login;
pub mod reconciler;
mod start;
mod status;

pub use app::{AppId, AppState, Audience, CHANGES_TOPIC};
pub use converge::Converge;
pub use keep::KeepApp;
pub use lifecycle::{RemoveApp, RestartApp, StopApp};
pub use login::{AppLogin, SetAudience, ShowLogin};
pub use start::StartApp;
pub use status::{AppStatus, DiagnoseApp, Diagnosis, ListApps, ShowApp, ShowLogs};
