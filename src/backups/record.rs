//! What is known of each backup. The repository is the truth, and these rows are copied from it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString};

use super::{Place, Shelf};
use crate::base::{Phrase, Result, Timestamp};
use crate::db::{Conn, Json, sql, text_column};
use crate::ops::WorkspaceId;
use crate::phrase;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, FromRow)]
pub struct Backup {
    /// The start of its snapshot's id in restic.
    pub id: String,
    pub made_at: Timestamp,
    pub reason: Reason,
    /// Of the app.
    pub version: String,
    /// Of the app's files, before compression.
    #[sqlx(try_from = "i64")]
    pub bytes: u64,
    pub place: Json<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    Asked,
    Scheduled,
    BeforeRestore,
    BeforeUpdate,
}

text_column!(Reason);

impl Reason {
    pub fn label(self) -> Phrase {
        match self {
            Self::Asked => phrase!(backup_asked),
            Self::Scheduled => phrase!(backup_scheduled),
            Self::BeforeRestore => phrase!(backup_before_restore),
            Self::BeforeUpdate => phrase!(backup_before_update),
        }
    }

    /// These are counted apart, so that a few failed updates cannot push out the regular ones.
    pub fn is_precaution(self) -> bool {
        matches!(self, Self::BeforeRestore | Self::BeforeUpdate)
    }
}

impl Backup {
    pub fn label(&self) -> Phrase {
        let time = format!("{:.16} UTC", self.made_at.to_string().replace('T', " "));
        phrase!(backup_label, time = time, reason = self.reason.label(),)
    }

    /// Newest first.
    pub async fn of_app(conn: &mut Conn, workspace: &WorkspaceId, app: &str) -> Result<Vec<Self>> {
        sql!("SELECT * FROM backups WHERE workspace_id = $1 AND app_id = $2 ORDER BY made_at DESC", workspace, app)
            .all(conn)
            .await
    }
}

impl Shelf {
    /// Makes these the ones that are known to be on it.
    pub async fn record(&self, backups: &[Backup]) -> Result<()> {
        let Self { workspace, app, place, .. } = self;
        let mut conn = self.platform.db.write(workspace.as_str()).await?;
        sql!("DELETE FROM backups WHERE workspace_id = $1 AND app_id = $2 AND place = $3", workspace, app, Json(place))
            .execute(&mut conn)
            .await?;
        for Backup { id, made_at, reason, version, bytes, place } in backups {
            let query = sql!(
                "INSERT INTO backups (workspace_id, app_id, id, made_at, reason, version, bytes, place)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
                workspace,
                app,
                id,
                *made_at,
                *reason,
                version,
                i64::try_from(*bytes)?,
                place,
            );
            query.execute(&mut conn).await?;
        }
        conn.announce(workspace.as_str());
        conn.commit().await
    }
}
