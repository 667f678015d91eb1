//! A team's members. Nobody hands out or takes away a permission they lack, and a team keeps an owner.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use super::{email, team_name};
use crate::base::{Error, Phrase, Result};
use crate::db::{Conn, sql};
use crate::ops::request::Request;
use crate::ops::{
    Access, Actor, Context, Credentials, Delta, List, Nothing, Operation, Outcome, Permission, PersonId, Reach, Read,
    Reviewers, Rights, Role, Scrutiny, WorkspaceId, Write,
};
use crate::phrase;

/// An admin could give one of these to a second account of their own, and then approve its requests.
const FILES_LOOSENINGS: [Permission; 3] =
    [Permission::GovernanceWrite, Permission::PluginsWrite, Permission::SettingsWrite];

#[derive(Clone, Serialize, JsonSchema, FromRow)]
pub struct Member {
    pub id: PersonId,
    pub email: String,
    pub name: String,
    #[serde(flatten)]
    #[sqlx(flatten)]
    pub rights: Rights,
}

pub(super) async fn store(conn: &mut Conn, workspace: &WorkspaceId, person: &PersonId, rights: &Rights) -> Result<()> {
    let query = sql!(
        "INSERT INTO members (workspace_id, person_id, role, added, withheld) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (workspace_id, person_id) DO UPDATE SET role = $3, added = $4, withheld = $5",
        workspace,
        person,
        rights.role,
        &rights.added,
        &rights.withheld,
    );
    query.execute(conn).await?;
    Reviewers::remember_second(conn, workspace).await
}

pub async fn has_other_owner(conn: &mut Conn, workspace: &WorkspaceId, person: &PersonId) -> Result<bool> {
    sql!(
        "SELECT role FROM members WHERE workspace_id = $1 AND person_id <> $2 AND role = $3",
        workspace,
        person,
        Role::Owner
    )
    .exists(conn)
    .await
}

/// With four eyes on, one admin alone cannot bring in a reviewer.
pub(super) async fn require_invitable(conn: &mut Conn, actor: &Actor, role: Role) -> Result<()> {
    require_peer(conn, actor, &role.into()).await?;
    let reviews = role.permissions().contains(&Permission::ChangesReview);
    if reviews && Scrutiny::Reviewers.needs_second(&Reviewers::of(conn, &actor.workspace).await?) {
        return Err(Error::conflict(phrase!(error_invite_reviewer)).at("role"));
    }
    Ok(())
}

/// Refuses unless the actor has all of these rights themselves.
async fn require_peer(conn: &mut Conn, actor: &Actor, other: &Rights) -> Result<()> {
    let own = Rights::of(conn, &actor.workspace, &actor.person).await?;
    if other.role == Role::Owner && own.role != Role::Owner {
        return Err(Error::forbidden(phrase!(error_owners_only)));
    }
    actor.require_all(&other.permissions())
}

impl Member {
    /// By email address or id.
    pub(super) async fn find(cx: &mut Context, typed: &str) -> Result<Option<Self>> {
        let query = sql!(
            "SELECT * FROM members JOIN people ON id = person_id WHERE workspace_id = $1 AND (email = $2 OR id = $2)",
            &cx.actor.workspace,
            email::normalise(typed),
        );
        query.optional(&mut cx.conn).await
    }

    async fn named(cx: &mut Context, typed: &str) -> Result<Self> {
        Self::find(cx, typed).await?.ok_or_else(|| Error::not_found(phrase!(error_no_member, email = typed)))
    }

    /// Checks that the actor may give this member the rights `after`, or with none, remove them.
    async fn preview(&self, cx: &mut Context, title: Phrase, after: Option<&Rights>) -> Result<Delta> {
        team_name(&mut cx.conn, &cx.actor.workspace).await?;
        for rights in [&self.rights].into_iter().chain(after) {
            require_peer(&mut cx.conn, &cx.actor, rights).await?;
        }
        let stays_owner = after.is_some_and(|after| after.role == Role::Owner);
        if !stays_owner && !has_other_owner(&mut cx.conn, &cx.actor.workspace, &self.id).await? {
            return Err(Error::conflict(phrase!(error_last_owner)));
        }
        let (held, will_hold) = (self.rights.permissions(), after.map(Rights::permissions).unwrap_or_default());
        let is_reviewed = (&held ^ &will_hold).contains(&Permission::ChangesReview)
            || FILES_LOOSENINGS.iter().any(|permission| will_hold.contains(permission) && !held.contains(permission));
        let scrutiny = is_reviewed.then_some(Scrutiny::Reviewers);
        let delta = Delta::new(title).under(scrutiny).change(
            phrase!(field_role),
            self.rights.role.label(),
            after.map(|after| after.role.label()),
        );
        let Some(after) = after else { return Ok(delta) };
        let exceptions = [&self.rights, after].into_iter().flat_map(|rights| rights.added.union(&rights.withheld));
        let holds =
            |rights: &Rights, permission: &Permission| Phrase::yes_or_no(rights.permissions().contains(permission));
        Ok(exceptions.collect::<std::collections::BTreeSet<_>>().into_iter().fold(delta, |delta, permission| {
            delta.change(
                Phrase::verbatim(&permission.to_string()),
                holds(&self.rights, permission),
                holds(after, permission),
            )
        }))
    }

    async fn apply(self, cx: &mut Context, rights: Rights) -> Result<Outcome<Self>> {
        store(&mut cx.conn, &cx.actor.workspace, &self.id, &rights).await?;
        Ok(Outcome::done(Self { rights, ..self }))
    }

    /// Their API keys, invitations, cards and waiting requests in this team go with the membership.
    async fn remove(self, cx: &mut Context) -> Result<Outcome<Nothing>> {
        sql!("DELETE FROM members WHERE workspace_id = $1 AND person_id = $2", &cx.actor.workspace, self.id)
            .execute(&mut cx.conn)
            .await?;
        Request::withdraw_orphaned(&mut cx.conn, &cx.actor.workspace).await?;
        Ok(Outcome::done(Nothing {}))
    }
}

/// Lists the workspace's members with their roles.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListMembers {
    /// Only the one with this email address or id.
    pub member: Option<String>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Operation for ListMembers {
    const NAME: &str = "member.list";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = List<Member>;
}

impl Read for ListMembers {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        if let Some(member) = self.member {
            return Ok(List::whole(vec![Member::named(cx, &member).await?]));
        }
        let query = sql!(
            "SELECT * FROM members JOIN people ON id = person_id
             WHERE workspace_id = $1 AND email > $2 ORDER BY email LIMIT $3",
            &cx.actor.workspace,
            self.cursor.unwrap_or_default(),
            Self::Output::LIMIT,
        );
        Ok(List::page(query.all(&mut cx.conn).await?, |member: &Member| member.email.clone()))
    }
}

/// Gives a member a role. A new role replaces their added and withheld permissions.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetRole {
    /// Their email address.
    pub member: String,
    pub role: Role,
}

impl SetRole {
    fn applied_to(&self, member: &Member) -> Rights {
        if member.rights.role == self.role { member.rights.clone() } else { self.role.into() }
    }
}

impl Operation for SetRole {
    const NAME: &str = "member.role.set";
    const ACCESS: Access = Access::Permission(Permission::MembersManage);
    const REACH: Reach<Self> = Reach::request();
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Member;
}

impl Write for SetRole {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let member = Member::named(cx, &self.member).await?;
        member.preview(cx, phrase!(change_member, email = &member.email), Some(&self.applied_to(&member))).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Member>> {
        let member = Member::named(cx, &self.member).await?;
        let rights = self.applied_to(&member);
        member.apply(cx, rights).await
    }
}

/// Adds one permission to a member's role, or withholds one from it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPermission {
    /// Their email address.
    pub member: String,
    pub permission: Permission,
    pub granted: bool,
}

impl Operation for SetPermission {
    const NAME: &str = "member.permission.set";
    const ACCESS: Access = Access::Permission(Permission::MembersManage);
    const REACH: Reach<Self> = Reach::request();
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Member;
}

impl Write for SetPermission {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let member = Member::named(cx, &self.member).await?;
        // Otherwise a team could be left with nobody who may give a permission back.
        if member.rights.role == Role::Owner {
            return Err(Error::conflict(phrase!(error_owner_has_all)));
        }
        let after = member.rights.clone().with(self.permission, self.granted);
        member.preview(cx, phrase!(change_member, email = &member.email), Some(&after)).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Member>> {
        let member = Member::named(cx, &self.member).await?;
        let rights = member.rights.clone().with(self.permission, self.granted);
        member.apply(cx, rights).await
    }
}

/// Takes someone out of the team, and ends the API keys they made in it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveMember {
    /// Their email address.
    pub member: String,
}

impl Operation for RemoveMember {
    const NAME: &str = "member.remove";
    const ACCESS: Access = Access::Permission(Permission::MembersManage);
    const REACH: Reach<Self> = Reach::request();
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Write for RemoveMember {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let member = Member::named(cx, &self.member).await?;
        member.preview(cx, phrase!(change_remove_member, email = &member.email), None).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        Member::named(cx, &self.member).await?.remove(cx).await
    }
}

/// Takes you out of the team, and ends the API keys you made in it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LeaveTeam {}

impl Operation for LeaveTeam {
    const NAME: &str = "workspace.leave";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

impl Write for LeaveTeam {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let own = cx.actor.email.clone();
        let delta = Member::named(cx, &own).await?.preview(cx, phrase!(change_leave), None).await?;
        // Nobody needs leave to go.
        Ok(delta.under(None).irreversible(phrase!(tick_leave)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let own = cx.actor.email.clone();
        Member::named(cx, &own).await?.remove(cx).await
    }
}

pub async fn is_member(cx: &mut Context, email: &str) -> Result<bool> {
    let query = sql!(
        "SELECT id FROM people JOIN members ON person_id = id WHERE workspace_id = $1 AND email = $2",
        &cx.actor.workspace,
        email
    );
    query.exists(&mut cx.conn).await
}
