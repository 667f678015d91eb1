//! Where a workspace's backups go.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::unistd::{AccessFlags, Uid, access};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use super::store::Store;
use crate::base::{Error, Phrase, Result};
use crate::connections::{Connection, Service};
use crate::db::{Conn, Json, sql};
use crate::ops::{
    Access, Context, Delta, Named, Nothing, Operation, Outcome, Permission, Platform, Prepare, Read, WorkspaceId, Write,
};
use crate::phrase;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// The server's data folder.
    #[default]
    Server,
    Folder(PathBuf),
    /// An S3 connection, by name.
    Connection(String),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Choice {
    pub place: Place,
    /// Whether a recovery kit was fetched since the place was chosen.
    pub has_kit: bool,
}

impl Named for Choice {
    const KIND: &str = "backup_place";

    fn name(&self) -> &str {
        ""
    }
}

impl Choice {
    pub async fn of(conn: &mut Conn, workspace: &WorkspaceId) -> Result<Self> {
        Ok(Self::load(conn, workspace, "").await?.unwrap_or_default())
    }
}

impl Place {
    /// The present one, and each that is known to hold a backup, of one app or of any.
    pub async fn used(conn: &mut Conn, workspace: &WorkspaceId, app: Option<&str>) -> Result<Vec<Self>> {
        let query = sql!(
            "SELECT DISTINCT place FROM backups WHERE workspace_id = $1 AND app_id = COALESCE($2, app_id)",
            workspace,
            app
        );
        let (present, earlier) = (Choice::of(conn, workspace).await?.place, query.all::<(Json<Self>,)>(conn).await?);
        let earlier = earlier.into_iter().map(|(Json(place),)| place).filter(|place| *place != present);
        Ok([present.clone()].into_iter().chain(earlier).collect())
    }

    pub fn label(&self) -> Phrase {
        match self {
            Self::Server => phrase!(place_server),
            Self::Folder(path) => Phrase::verbatim(&path.display().to_string()),
            Self::Connection(name) => Phrase::verbatim(name),
        }
    }

    /// Unless it is at an outside service.
    pub fn folder(&self, platform: &Platform) -> Option<PathBuf> {
        match self {
            Self::Server => Some(platform.config.data.join("backups")),
            Self::Folder(path) => Some(path.clone()),
            Self::Connection(_) => None,
        }
    }

    pub fn shares_disk_with_data(&self, platform: &Platform) -> bool {
        let disk = |path: &Path| path.ancestors().find_map(|path| path.metadata().ok()).map(|about| about.dev());
        self.folder(platform).is_some_and(|folder| disk(&folder) == disk(&platform.config.data))
    }

    pub(super) async fn store(&self, platform: &Platform, workspace: &WorkspaceId) -> Result<Store> {
        match self {
            // Else an unplugged drive's backups would land on the disk that it is mounted on.
            Self::Folder(path) if !path.join(folder_of(workspace)).is_dir() => {
                Err(Error::conflict(phrase!(problem_place_missing, place = self.label())))
            }
            _ => self.open(platform, workspace).await,
        }
    }

    async fn open(&self, platform: &Platform, workspace: &WorkspaceId) -> Result<Store> {
        let Self::Connection(name) = self else { return Ok(Store::Folder(self.folder(platform).unwrap_or_default())) };
        let conn = &mut platform.db.read();
        match &Connection::load(conn, workspace, name).await? {
            Some(connection @ Connection { service: Service::S3(s3), .. }) => {
                let secret = connection.secret(platform, conn, workspace, Connection::PASSWORD).await?;
                Ok(Store::Bucket(Box::new(s3.open(platform, secret).await?), Handle::current()))
            }
            _ => Err(Error::conflict(phrase!(problem_place_missing, place = self.label()))),
        }
    }
}

/// Holds a folder for each app.
pub(super) fn folder_of(workspace: &WorkspaceId) -> String {
    format!("countersign/{workspace}")
}

/// Shows where backups go.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowPlace {}

#[derive(Serialize, JsonSchema)]
pub struct PlaceStatus {
    pub place: Place,
    pub shares_disk_with_data: bool,
    pub has_kit: bool,
}

impl Operation for ShowPlace {
    const NAME: &str = "backup.place.show";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = PlaceStatus;
}

impl Read for ShowPlace {
    async fn read(self, cx: &mut Context) -> Result<PlaceStatus> {
        let Choice { place, has_kit } = Choice::of(&mut cx.conn, &cx.actor.workspace).await?;
        Ok(PlaceStatus { shares_disk_with_data: place.shares_disk_with_data(&cx.platform), place, has_kit })
    }
}

/// Chooses where new backups go; with neither field, to the server's data folder. Earlier ones stay where they are.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPlace {
    /// The name of an S3 connection.
    pub connection: Option<String>,
    /// A folder on the server, such as on another disk. Only a server admin may choose one.
    pub folder: Option<String>,
}

impl Operation for SetPlace {
    const NAME: &str = "backup.place.set";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);

    type Output = Nothing;
}

impl Prepare<SetPlace> for Place {
    async fn prepare(set: &SetPlace, cx: &mut Context) -> Result<Self> {
        let (place, field) = match (&set.connection, &set.folder) {
            (Some(name), None) => {
                let chosen = Connection::choose(cx, Some(name), |service| matches!(service, Service::S3(_))).await?;
                (Self::Connection(chosen.map(|connection| connection.name).unwrap_or_default()), "connection")
            }
            (None, Some(typed)) => {
                cx.actor.require(Access::ServerAdmin)?;
                let path = Path::new(typed.trim())
                    .canonicalize()
                    .ok()
                    .filter(|path| typed.trim().starts_with('/') && path.is_dir());
                let path = path.filter(|path| !path.starts_with(&cx.platform.config.data));
                let path = path.ok_or_else(|| Error::invalid("folder", phrase!(error_backup_folder)))?;
                access(&path, AccessFlags::W_OK).map_err(|_| {
                    let (folder, user) = (path.display().to_string(), Uid::effective().to_string());
                    Error::invalid("folder", phrase!(error_folder_closed, folder = folder, user = user))
                })?;
                (Self::Folder(path), "folder")
            }
            (None, None) => {
                // To someone who cannot name a folder, the one that a server admin chose is "on this server".
                return Ok(match Choice::of(&mut cx.conn, &cx.actor.workspace).await?.place {
                    folder @ Self::Folder(_) if cx.actor.require(Access::ServerAdmin).is_err() => folder,
                    _ => Self::Server,
                });
            }
            (Some(_), Some(_)) => return Err(Error::invalid("folder", phrase!(error_one_place))),
        };
        let (store, key) =
            (place.open(&cx.platform, &cx.actor.workspace).await?, folder_of(&cx.actor.workspace) + "/test");
        let tried = spawn_blocking(move || store.put(&key, "test".into()).and_then(|()| store.delete(&key))).await?;
        tried.map(|()| place).map_err(|error| error.of_input(field))
    }
}

impl Write for SetPlace {
    type Prepared = Place;

    async fn preview(&self, cx: &mut Context, place: &Place) -> Result<Delta> {
        let before = Choice::of(&mut cx.conn, &cx.actor.workspace).await?.place;
        Ok(Delta::new(phrase!(change_backup_place)).change(phrase!(field_backup_place), before.label(), place.label()))
    }

    async fn apply(self, cx: &mut Context, place: Place) -> Result<Outcome<Nothing>> {
        let before = Choice::of(&mut cx.conn, &cx.actor.workspace).await?;
        Choice { has_kit: before.has_kit && before.place == place, place }
            .put(cx)
            .await
            .map(|()| Outcome::done(Nothing {}))
    }
}
