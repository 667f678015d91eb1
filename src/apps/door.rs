//! Who gets through to an app.
//!
//! An app for members lives at an origin of its own, which never sees the console's cookie. So the
//! console gives a signed-in member a short-lived ticket, and the app's door swaps it for a pass.

use std::time::Duration;

use reqwest::Upgraded;
use serde::{Deserialize, Serialize};
use tokio::net::UnixStream;
use tokio_util::either::Either;

use super::app::App;
use super::{AppId, AppState, Audience};
use crate::base::{Error, Result, Timestamp};
use crate::db::sql;
use crate::ops::{Access, Permission, Platform};
use crate::people::{Bearer, CredentialId};
use crate::phrase;
use crate::replicas::Replica;

/// Where on an app's origin a ticket is handed in.
pub const ENTER_PATH: &str = "/.countersign/enter";
const TICKET_LIFETIME: Duration = Duration::from_secs(60);
const TICKET: &str = "app ticket";
const PASS: &str = "app pass";

pub struct Door(App);

#[derive(Serialize, Deserialize)]
struct Ticket {
    pass: Pass,
    /// The path to go on to.
    to: String,
    expires_at: Timestamp,
}

/// Good for as long as the session it names lasts and its person may see the app.
#[derive(Serialize, Deserialize)]
struct Pass {
    app: AppId,
    session: CredentialId,
}

impl Door {
    pub async fn at_label(platform: &Platform, label: &str) -> Result<Self> {
        Self::found(sql!("SELECT * FROM apps WHERE label = $1", label).optional(&mut platform.db.read()).await?)
    }

    pub async fn at_port(platform: &Platform, port: u16) -> Result<Self> {
        Self::found(
            sql!("SELECT * FROM apps WHERE port = $1", i64::from(port)).optional(&mut platform.db.read()).await?,
        )
    }

    pub async fn of(platform: &Platform, app: &AppId) -> Result<Self> {
        Self::found(App::by_id(&mut platform.db.read(), app).await?)
    }

    pub async fn ports(platform: &Platform) -> Result<Vec<u16>> {
        let ports: Vec<(i64,)> = sql!("SELECT port FROM apps").all(&mut platform.db.read()).await?;
        ports.into_iter().map(|(port,)| Ok(port.try_into()?)).collect()
    }

    pub fn app(&self) -> &AppId {
        &self.0.id
    }

    /// The app's origin, with no slash at the end.
    pub fn origin(&self, platform: &Platform) -> String {
        self.0.url(&platform.config).trim_end_matches('/').to_owned()
    }

    pub fn is_for_members(&self) -> bool {
        self.0.audience == Audience::Members
    }

    /// To the app's port, on whichever replica it is. `None` while it is down.
    pub async fn connect(&self, platform: &Platform) -> Option<Either<UnixStream, Upgraded>> {
        let app = Some(&self.0).filter(|app| app.state == AppState::Running)?;
        match Replica::of(platform, &app.machine).await.ok()? {
            None => app.home(platform).connect().await.ok().map(Either::Left),
            Some(replica) => replica.connect(platform, app.id.as_str()).await.ok().map(Either::Right),
        }
    }

    /// The address that lets this member in, and takes them on to the path `to`.
    pub async fn ticket_url(&self, platform: &Platform, bearer: &Bearer, to: &str) -> Result<String> {
        self.require_member(platform, bearer).await?;
        let pass = Pass { app: self.0.id.clone(), session: bearer.id.clone() };
        let ticket = Ticket { pass, to: to.to_owned(), expires_at: platform.clock.now() + TICKET_LIFETIME };
        Ok(format!("{}{ENTER_PATH}?{}", self.origin(platform), platform.vault.issue(TICKET, &ticket)?))
    }

    /// Answers a pass, and the address to go on to.
    pub fn redeem(&self, platform: &Platform, ticket: &str) -> Result<(String, String)> {
        let is_valid = |ticket: &Ticket| ticket.pass.app == self.0.id && ticket.expires_at > platform.clock.now();
        let ticket = platform
            .vault
            .redeem(TICKET, ticket)
            .filter(is_valid)
            .ok_or_else(|| Error::forbidden(phrase!(error_ticket)))?;
        let to = format!("{}/{}", self.origin(platform), ticket.to.trim_start_matches('/'));
        Ok((platform.vault.issue(PASS, &ticket.pass)?, to))
    }

    /// Checked for each request, so signing out or leaving the workspace shuts the door at once.
    pub async fn admits(&self, platform: &Platform, pass: &str) -> bool {
        let Some(pass) = platform.vault.redeem::<Pass>(PASS, pass).filter(|pass| pass.app == self.0.id) else {
            return false;
        };
        match Bearer::of_id(platform, &pass.session).await {
            Ok(bearer) => self.require_member(platform, &bearer).await.is_ok(),
            Err(_) => false,
        }
    }

    async fn require_member(&self, platform: &Platform, bearer: &Bearer) -> Result<()> {
        let actor = bearer.act(platform, Some(&self.0.workspace_id)).await.map_err(|_| absent())?;
        actor.require(Access::Permission(Permission::AppsRead))
    }

    fn found(app: Option<App>) -> Result<Self> {
        app.map(Self).ok_or_else(absent)
    }
}

fn absent() -> Error {
    Error::not_found(phrase!(error_no_app_here))
}
