//! Accounts, workspaces and credentials.

mod account;
pub mod admin;
mod api_key;
mod credential;
pub mod email;
pub mod first_run;
mod invitation;
pub mod join;
mod member;
mod password;
pub mod password_reset;
mod preferences;
mod runner_access;
mod sign_in;
mod token;
mod unattended;
mod workspace;

pub(crate) use account::ACCOUNTS;
pub use account::{Account, Familiarity, ShowAccount, View};
pub use api_key::{CreateKey, ListKeys, RevokeKey};
pub use credential::{Bearer, CredentialId, Issued, Listed, NewToken, SESSION_LIFETIME};
pub use invitation::{CreateInvitation, Invitation, ListInvitations, RevokeInvitation};
pub use member::{LeaveTeam, ListMembers, Member, RemoveMember, SetPermission, SetRole, is_member};
pub use password::{ChangePassword, Reauthenticated};
pub use preferences::UpdateAccount;
pub use runner_access::{AllowRunner, ListAllWorkspaces, ServerRunner, ServerRunners, WorkspaceOnServer};
pub use sign_in::sign_in;
pub use token::{CreateToken, ListTokens, RevokeToken};
pub use unattended::unattended;
pub use workspace::{CreateWorkspace, ListWorkspaces, Membership, RenameWorkspace, ShowWorkspace};
pub(crate) use {
    member::has_other_owner,
    workspace::{memberships, team_name},
};
