use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use super::member::require_invitable;
use super::{Account, Member, NewToken, email, join, team_name};
use crate::base::{Error, Id, Identified, Language, Result, Secret, Timestamp};
use crate::db::sql;
use crate::mail::Letter;
use crate::ops::throttle::{self, Limit};
use crate::ops::{
    Access, Context, Credentials, Delta, List, Nothing, Operation, Outcome, Permission, PersonId, Read, Role,
    WorkspaceId, Write,
};
use crate::phrase;
use crate::vault::{digest, random_secret};

const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
/// Each may send a mail in the server's name.
const INVITATIONS: Limit = Limit { attempts: 100, window: Duration::from_secs(3600) };

#[derive(Clone, Serialize, JsonSchema, FromRow)]
pub struct Invitation {
    pub id: Id<Invitation>,
    pub email: String,
    pub role: Role,
    pub expires_at: Timestamp,
    #[serde(skip)]
    pub(super) workspace_id: WorkspaceId,
    #[serde(skip)]
    pub(super) inviter: PersonId,
}

impl Identified for Invitation {
    const PREFIX: &str = "invitation";
}

/// Invites someone to the team, by a link that works once within seven days. It replaces an earlier
/// invitation to the same address.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateInvitation {
    pub email: String,
    /// By default, member.
    pub role: Option<Role>,
    /// Of the mail. By default, yours.
    pub language: Option<Language>,
}

#[derive(Serialize, JsonSchema)]
pub struct Invited {
    /// Shown this once.
    pub link: NewToken,
    /// False if the server has no mail set up; then pass the link on yourself.
    pub mailed: bool,
}

impl Operation for CreateInvitation {
    const NAME: &str = "invitation.create";
    const ACCESS: Access = Access::Permission(Permission::MembersManage);
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Invited;
}

impl Write for CreateInvitation {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (email, role) = (email::parse(&self.email)?, self.role.unwrap_or(Role::Member));
        team_name(&mut cx.conn, &cx.actor.workspace).await?;
        require_invitable(&mut cx.conn, &cx.actor, role).await?;
        if Member::find(cx, &email).await?.is_some() {
            return Err(Error::conflict(phrase!(error_already_member, email = email)).at("email"));
        }
        Ok(Delta::new(phrase!(change_invite, email = email)).change(phrase!(field_role), None, role.label()))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Invited>> {
        let (now, email, token) = (cx.now(), email::parse(&self.email)?, random_secret::<20>()?);
        let Context { platform, actor, conn, .. } = cx;
        let bucket = format!("invitations/{}", actor.person);
        throttle::attempt(conn, now, &bucket, &[INVITATIONS], |wait| phrase!(error_too_many_guesses, wait = wait))
            .await?;
        sql!(
            "DELETE FROM invitations WHERE workspace_id = $1 AND (email = $2 OR expires_at <= $3)",
            &actor.workspace,
            &email,
            now
        )
        .execute(conn)
        .await?;
        sql!(
            "INSERT INTO invitations (id, digest, workspace_id, inviter, email, role, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
            Id::<Invitation>::generate(),
            digest(token.expose()),
            &actor.workspace,
            &actor.person,
            &email,
            self.role.unwrap_or(Role::Member),
            now + LIFETIME,
        )
        .execute(conn)
        .await?;

        let link = Secret::from(platform.config.console_url(&format!("{}?token={}", join::PATH, token.expose())));
        let (team, inviter) = (team_name(conn, &actor.workspace).await?, Account::load(conn, &actor.person).await?);
        let letter = Letter {
            to: &email,
            language: self.language.unwrap_or(actor.language),
            subject: phrase!(mail_invitation_subject, team = &team),
            text: phrase!(mail_invitation_text, name = inviter.name, email = inviter.email, team = team),
            link: &link,
        };
        let mailed = letter.post(platform, conn).await?;
        Ok(Outcome::done(Invited { link: NewToken(link), mailed }))
    }
}

/// Lists the invitations that are still open.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListInvitations {}

impl Operation for ListInvitations {
    const NAME: &str = "invitation.list";
    const ACCESS: Access = Access::Permission(Permission::MembersManage);

    type Output = List<Invitation>;
}

impl Read for ListInvitations {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let query = sql!(
            "SELECT * FROM invitations WHERE workspace_id = $1 AND expires_at > $2 ORDER BY id DESC",
            &cx.actor.workspace,
            cx.now()
        );
        query.all(&mut cx.conn).await.map(List::whole)
    }
}

/// Makes an invitation's link stop working.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeInvitation {
    /// The address that was invited.
    pub email: String,
}

impl Operation for RevokeInvitation {
    const NAME: &str = "invitation.revoke";
    const ACCESS: Access = Access::Permission(Permission::MembersManage);

    type Output = Nothing;
}

impl Write for RevokeInvitation {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let email = email::normalise(&self.email);
        if !(ListInvitations {}).read(cx).await?.items.iter().any(|invitation| invitation.email == email) {
            return Err(Error::not_found(phrase!(error_no_invitation, email = email)));
        }
        Ok(Delta::new(phrase!(change_revoke_invitation, email = email)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let query = sql!(
            "DELETE FROM invitations WHERE workspace_id = $1 AND email = $2",
            &cx.actor.workspace,
            email::normalise(&self.email)
        );
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }
}
