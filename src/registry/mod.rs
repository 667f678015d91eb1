//! Every operation and every kind of durable work.

use crate::ops::{Entry, Platform, Registry, audit};
use crate::queue::Worker;
use crate::{apps, assistant, jobs, models, people, runners};

pub fn operations() -> Registry {
    Registry::from_iter([
        Entry::read::<people::ShowAccount>(),
        Entry::write::<people::UpdateAccount>(),
        Entry::write::<people::ChangePassword>(),
        Entry::read::<people::ListWorkspaces>(),
        Entry::write::<people::CreateWorkspace>(),
        Entry::read::<audit::ListAudit>(),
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
}
