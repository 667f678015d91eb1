use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString, VariantArray};

use super::{PersonId, WorkspaceId};
use crate::base::{Error, Phrase, Result};
use crate::db::{Conn, Json, sql, text_column};
use crate::phrase;

macro_rules! permissions {
    ($($variant:ident $name:literal $lowest_role:ident $label:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, JsonSchema, Display, VariantArray)]
        pub enum Permission {
            $(#[serde(rename = $name)] #[strum(serialize = $name)] $variant,)+
        }

        impl Permission {
            fn lowest_role(self) -> Role {
                match self { $(Self::$variant => Role::$lowest_role,)+ }
            }

            /// What it allows, in words.
            pub fn label(self) -> Phrase {
                match self { $(Self::$variant => phrase!($label),)+ }
            }
        }
    };
}

permissions! {
    AppsRead "apps.read" Viewer permission_apps_read,
    AppsWrite "apps.write" Member permission_apps_write,
    SettingsRead "settings.read" Viewer permission_settings_read,
    SettingsWrite "settings.write" Admin permission_settings_write,
    ModelsManage "models.manage" Admin permission_models_manage,
    ChangesReview "changes.review" Admin permission_changes_review,
    AuditRead "audit.read" Admin permission_audit_read,
    KeysCreate "keys.create" Member permission_keys_create,
    KeysManage "keys.manage" Admin permission_keys_manage,
    MembersManage "members.manage" Admin permission_members_manage,
    WorkspaceDelete "workspace.delete" Owner permission_workspace_delete,
    PluginsWrite "plugins.write" Admin permission_plugins_write,
    SecretsRead "secrets.read" Admin permission_secrets_read,
    SecretsWrite "secrets.write" Admin permission_secrets_write,
    ConnectionsManage "connections.manage" Admin permission_connections_manage,
    GovernanceRead "governance.read" Viewer permission_governance_read,
    GovernanceWrite "governance.write" Admin permission_governance_write,
    FindingsRead "findings.read" Viewer permission_findings_read,
    UsageRead "usage.read" Viewer permission_usage_read,
    BudgetsWrite "budgets.write" Admin permission_budgets_write,
    NotificationsManage "notifications.manage" Admin permission_notifications_manage,
    CallsApprove "calls.approve" Admin permission_calls_approve,
    JobsRun "jobs.run" Member permission_jobs_run,
    JobsRead "jobs.read" Admin permission_jobs_read,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Viewer,
    Member,
    Admin,
    Owner,
}

text_column!(Role);

impl Role {
    pub fn permissions(self) -> BTreeSet<Permission> {
        Permission::VARIANTS.iter().copied().filter(|permission| permission.lowest_role() <= self).collect()
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Viewer => phrase!(role_viewer),
            Self::Member => phrase!(role_member),
            Self::Admin => phrase!(role_admin),
            Self::Owner => phrase!(role_owner),
        }
    }
}

/// A member's role, with the single permissions that differ from it.
#[derive(Clone, Debug, Serialize, JsonSchema, FromRow)]
pub struct Rights {
    pub role: Role,
    pub added: Json<BTreeSet<Permission>>,
    pub withheld: Json<BTreeSet<Permission>>,
}

impl From<Role> for Rights {
    fn from(role: Role) -> Self {
        Self { role, added: Json(BTreeSet::new()), withheld: Json(BTreeSet::new()) }
    }
}

impl Rights {
    /// A workspace that the person is not in looks absent.
    pub async fn of(conn: &mut Conn, workspace: &WorkspaceId, person: &PersonId) -> Result<Self> {
        let rights = sql!("SELECT * FROM members WHERE workspace_id = $1 AND person_id = $2", workspace, person)
            .optional(conn)
            .await?;
        rights.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))
    }

    pub fn permissions(&self) -> BTreeSet<Permission> {
        &(&self.role.permissions() | &self.added) - &self.withheld
    }

    pub fn with(mut self, permission: Permission, granted: bool) -> Self {
        self.added.0.remove(&permission);
        self.withheld.0.remove(&permission);
        if granted != self.role.permissions().contains(&permission) {
            if granted { &mut self.added } else { &mut self.withheld }.0.insert(permission);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn rights_behave_as_a_plain_set(
            role in select(Role::VARIANTS),
            steps in prop::collection::vec((select(Permission::VARIANTS), any::<bool>()), 0..60),
        ) {
            let (mut rights, mut plain) = (Rights::from(role), role.permissions());
            for (permission, granted) in steps {
                rights = rights.with(permission, granted);
                if granted { plain.insert(permission) } else { plain.remove(&permission) };
            }
            prop_assert_eq!(rights.permissions(), plain);
            prop_assert!(rights.added.is_disjoint(&role.permissions()));
            prop_assert!(rights.withheld.is_subset(&role.permissions()));
        }
    }
}
