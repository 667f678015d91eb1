//! Every operation and every kind of durable work.

use crate::ops::{Entry, Platform, Registry};
use crate::queue::Worker;
use crate::{apps, assistant, audit, changes, deletion, jobs, mail, manual, models, people, runners};

pub fn operations() -> Registry {
    Registry::from_iter([
        Entry::read::<people::ShowAccount>(),
        Entry::write::<people::UpdateAccount>(),
        Entry::write::<people::ChangePassword>(),
        Entry::write::<deletion::DeleteAccount>(),
        Entry::read::<people::ListTokens>(),
        Entry::write::<people::CreateToken>(),
        Entry::write::<people::RevokeToken>(),
        Entry::read::<people::ListWorkspaces>(),
        Entry::read::<people::ShowWorkspace>(),
        Entry::write::<people::CreateWorkspace>(),
        Entry::write::<people::RenameWorkspace>(),
        Entry::write::<people::LeaveTeam>(),
        Entry::write::<deletion::DeleteTeam>(),
        Entry::read::<people::ListMembers>(),
        Entry::write::<people::SetRole>(),
        Entry::write::<people::SetPermission>(),
        Entry::write::<people::RemoveMember>(),
        Entry::read::<people::ListInvitations>(),
        Entry::write::<people::CreateInvitation>(),
        Entry::write::<people::RevokeInvitation>(),
        Entry::read::<people::ListKeys>(),
        Entry::write::<people::CreateKey>(),
        Entry::write::<people::RevokeKey>(),
        Entry::read::<people::ListAllWorkspaces>(),
        Entry::write::<people::AllowRunner>(),
        Entry::read::<audit::ListAudit>(),
        Entry::read::<audit::ExportAudit>(),
        Entry::read::<changes::ListChanges>(),
        Entry::read::<changes::CountChanges>(),
        Entry::read::<changes::ShowChange>(),
        Entry::write::<changes::ApproveChange>(),
        Entry::write::<changes::RejectChange>(),
        Entry::write::<changes::WithdrawChange>(),
        Entry::read::<manual::SearchManual>(),
        Entry::read::<jobs::ShowJob>(),
        Entry::read::<models::ShowKey>(),
        Entry::write::<models::SetKey>(),
        Entry::write::<models::RemoveKey>(),
        Entry::read::<runners::ShowRunner>(),
        Entry::read::<apps::catalog::SearchCatalog>(),
        Entry::read::<apps::catalog::ShowRecipe>(),
        Entry::read::<apps::ListApps>(),
        Entry::read::<apps::ShowApp>(),
        Entry::read::<apps::DiagnoseApp>(),
        Entry::read::<apps::ShowLogs>(),
        Entry::read::<apps::ShowLogin>(),
        Entry::write::<apps::StartApp>(),
        Entry::write::<apps::StopApp>(),
        Entry::write::<apps::RestartApp>(),
        Entry::write::<apps::KeepApp>(),
        Entry::write::<apps::RemoveApp>(),
        Entry::write::<apps::SetAudience>(),
        Entry::read::<assistant::ListChats>(),
        Entry::read::<assistant::ShowChat>(),
        Entry::read::<assistant::ExportChat>(),
        Entry::write::<assistant::RenameChat>(),
        Entry::write::<assistant::DeleteChat>(),
        Entry::write::<assistant::SendMessage>(),
        Entry::write::<assistant::StopTurn>(),
        Entry::write::<assistant::RetryTurn>(),
        Entry::write::<assistant::ConfirmCard>(),
        Entry::write::<assistant::DeclineCard>(),
    ])
}

pub fn worker(platform: &Platform) -> Worker<Platform> {
    Worker::new(platform.db.clone(), platform.clock.clone(), platform.machine.clone(), platform.clone())
        .handling::<apps::Converge>()
        .handling::<assistant::Turn>()
        .handling::<changes::ApplyChange>()
        .handling::<mail::SendMail>()
}
