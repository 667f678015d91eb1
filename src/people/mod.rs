//! Accounts, workspaces and credentials.

mod account;
pub mod admin;
mod credential;
mod email;
pub mod first_run;
mod password;
mod preferences;
mod sign_in;
mod workspace;

pub use account::{Account, ShowAccount, View};
pub use credential::{Bearer, CredentialId, NewToken, SESSION_LIFETIME};
pub use password::ChangePassword;
pub use preferences::UpdateAccount;
pub use sign_in::sign_in;
pub use workspace::{CreateWorkspace, ListWorkspaces, Membership, has_server_admin_owner};
