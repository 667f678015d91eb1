//! Following an invitation's link.

use super::member::{self, require_invitable};
use super::password::PasswordHash;
use super::{ACCOUNTS, Account, Invitation, NewToken, View, credential, team_name, workspace};
use crate::base::{Dollars, Error, Language, Name, Result, Secret};
use crate::db::{Conn, Json, sql};
use crate::ops::audit::Record;
use crate::ops::{Access, Credential, Delta, Permission, Platform, Role, Via, WorkspaceId};
use crate::phrase;
use crate::vault::digest;

pub const PATH: &str = "/join";

/// An invitation that still holds.
pub struct Offer {
    pub invitation: Invitation,
    pub team: String,
    pub inviter: Account,
    /// Whether the invited address has an account, which must then sign in to accept.
    pub has_account: bool,
}

impl Offer {
    pub async fn find(platform: &Platform, token: &Secret) -> Result<Self> {
        Self::load(platform, &mut platform.db.read(), token).await
    }

    /// An invitation is worth no more than its inviter's rights are now.
    async fn load(platform: &Platform, conn: &mut Conn, token: &Secret) -> Result<Self> {
        let void = || Error::not_found(phrase!(error_invitation_link));
        let query = sql!(
            "SELECT * FROM invitations WHERE digest = $1 AND expires_at > $2",
            digest(token.expose().trim()),
            platform.clock.now()
        );
        let invitation: Invitation = query.optional(conn).await?.ok_or_else(void)?;
        let inviter = Account::load(conn, &invitation.inviter).await?;
        let actor = inviter.act(conn, &invitation.workspace_id, Credential::Delegated).await?;
        actor.require(Access::Permission(Permission::MembersManage)).map_err(|_| void())?;
        require_invitable(conn, &actor, invitation.role).await.map_err(|_| void())?;
        let has_account = Account::by_email(conn, &invitation.email).await?.is_some();
        Ok(Self { team: team_name(conn, &invitation.workspace_id).await?, invitation, inviter, has_account })
    }

    /// The offer again, inside the transaction that will use it up.
    async fn begin(platform: &Platform, token: &Secret) -> Result<(Conn, Self)> {
        let workspace = Self::find(platform, token).await?.invitation.workspace_id;
        let mut conn = platform.db.write(workspace.as_str()).await?;
        conn.include(ACCOUNTS).await?;
        let offer = Self::load(platform, &mut conn, token).await?;
        Ok((conn, offer))
    }

    async fn admit(self, platform: &Platform, conn: &mut Conn, account: &Account) -> Result<WorkspaceId> {
        let Invitation { id, email, role, workspace_id, .. } = self.invitation;
        if account.email != email {
            return Err(Error::forbidden(phrase!(error_invitation_for_other, email = email)));
        }
        workspace::require_room(conn, &account.id).await?;
        sql!("DELETE FROM invitations WHERE id = $1", id).execute(conn).await?;
        member::store(conn, &workspace_id, &account.id, &role.into()).await?;
        let delta = Delta::new(phrase!(change_join, inviter = self.inviter.email)).change(
            phrase!(field_role),
            None,
            role.label(),
        );
        Record::new(platform.clock.now(), Via::Console, "member.join", delta)
            .by(&email)
            .append(conn, &workspace_id)
            .await?;
        Ok(workspace_id)
    }
}

/// Answers the team that was joined.
pub async fn accept(platform: &Platform, token: &Secret, account: &Account) -> Result<WorkspaceId> {
    let (mut conn, offer) = Offer::begin(platform, token).await?;
    let team = offer.admit(platform, &mut conn, account).await?;
    conn.commit().await.map(|()| team)
}

/// Creates the invited account and signs it in. Admins begin in their inviter's view, others in the simple one.
pub async fn register(
    platform: &Platform,
    token: &Secret,
    name: &str,
    password: &Secret,
    language: Language,
) -> Result<NewToken> {
    Offer::find(platform, token).await?;
    let (name, password) = (Name::parse("name", name)?, PasswordHash::new("password", password).await?);
    let (mut conn, offer) = Offer::begin(platform, token).await?;
    let view = if offer.invitation.role >= Role::Admin { offer.inviter.view } else { View::Simple };
    let account = Account::new(offer.invitation.email.clone(), name.as_str(), language, view);
    account.create(&mut conn, password).await?;
    // Anyone can make a team and invite themself, and each account would bring a new allowance on the server's key.
    sql!(
        "INSERT INTO server_key_caps (person, cap) SELECT $1, $2 WHERE NOT EXISTS (
             SELECT 1 FROM members JOIN people ON id = person_id WHERE workspace_id = $3 AND server_admin = 1)",
        &account.id,
        Json(Dollars::whole(0)),
        &offer.invitation.workspace_id,
    )
    .execute(&mut conn)
    .await?;
    offer.admit(platform, &mut conn, &account).await?;
    let session = credential::begin_session(&mut conn, &account.id, platform.clock.now()).await?;
    conn.commit().await.map(|()| session)
}
