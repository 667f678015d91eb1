use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::db::text_column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub enum Permission {
    #[strum(serialize = "apps.read")]
    AppsRead,
    #[strum(serialize = "apps.write")]
    AppsWrite,
    #[strum(serialize = "settings.read")]
    SettingsRead,
    #[strum(serialize = "models.manage")]
    ModelsManage,
    #[strum(serialize = "audit.read")]
    AuditRead,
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

impl Permission {
    fn lowest_role(self) -> Role {
        match self {
            Self::AppsRead | Self::SettingsRead => Role::Viewer,
            Self::AppsWrite => Role::Member,
            Self::ModelsManage | Self::AuditRead => Role::Admin,
        }
    }
}

impl Role {
    pub fn permissions(self) -> BTreeSet<Permission> {
        Permission::VARIANTS.iter().copied().filter(|permission| permission.lowest_role() <= self).collect()
    }
}
