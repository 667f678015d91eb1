use countersign_domain::base::{Language, Result};
use countersign_domain::ops::{Operation, Role};
use countersign_domain::people::{
    CreateInvitation, Invitation, ListInvitations, ListMembers, Member, RevokeInvitation,
};
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use super::settings::SettingsHeader;
use crate::components::{
    ActionButton, Ago, Badge, Choice, Choices, Empty, Field, Form, Glyph, LocalOnly, NextPage, Panel, Select, Tone,
};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let members = visit.read_query::<ListMembers>(&["cursor"]).await?;
    let invitations = visit.read(ListInvitations {}).await.map(|list| list.items).unwrap_or_default();
    Ok(Page::new(phrase!(tab_members), Section::Settings, move || {
        let content = if visit.is_personal() {
            view! {
                <Empty glyph=Glyph::Person title=t!(members_personal_title) text=t!(members_personal_text)>
                    <a class="button" href=paths::NEW_TEAM>{t!(new_team)}</a>
                </Empty>
            }
            .into_any()
        } else {
            view! {
                <ul class="rows">{members.items.into_iter().map(member).collect_view()} {invitations.into_iter().map(invited).collect_view()}</ul>
                <NextPage cursor=members.next />
                <Invite />
            }
            .into_any()
        };
        view! { <SettingsHeader tab=paths::MEMBERS /> {content} }
    }))
}

fn member(Member { id, email, name, rights }: Member) -> impl IntoView {
    let is_adjusted = !(rights.added.is_empty() && rights.withheld.is_empty());
    let role = if is_adjusted { t!(role_adjusted, role = rights.role.label()) } else { say(&rights.role.label()) };
    view! {
        <li>
            <div class="grow">
                <a class="title" href=paths::named(paths::MEMBER, id.as_str())>{name}</a>
                <p class="muted">{email}</p>
            </div>
            <Badge tone=Tone::Neutral text=role />
        </li>
    }
}

fn invited(Invitation { id, email, role, expires_at, .. }: Invitation) -> impl IntoView {
    view! {
        <li>
            <div class="grow">
                <p class="title">{email.clone()}</p>
                <p class="muted">{say(&role.label())} " · " {t!(field_expires)} " " <Ago time=expires_at /></p>
            </div>
            <Badge tone=Tone::Caution text=t!(invited) />
            <ActionButton op=RevokeInvitation::NAME id=format!("revoke-{id}") label=t!(revoke) fixed=vec![("email", email)] />
        </li>
    }
}

#[component]
fn Invite() -> impl IntoView {
    let visit = scene();
    let languages =
        Language::VARIANTS.iter().map(|language| (language.to_string(), language.name().to_owned())).collect();
    let chosen = visit.actor.language.to_string();
    let has_mail = visit.site.platform.config.mail.is_some();
    view! {
        <Panel id="invite" title=t!(invite_someone)>
            <Form op=CreateInvitation::NAME id="create-invitation" reveals="link">
                <Field name="email" label=t!(field_email) kind="email" hint=if has_mail { t!(invite_hint_mail) } else { t!(invite_hint_link) } />
                <Choices name="role" label=t!(field_role) choices=roles() chosen=Role::Member.to_string() />
                {has_mail.then(|| view! { <Select name="language" label=t!(field_mail_language) options=languages chosen /> })}
                <button class="button primary">{t!(invite)}</button>
            </Form>
            <LocalOnly />
        </Panel>
    }
    .into_any()
}

pub(super) fn roles() -> Vec<Choice> {
    let choice = |role: &Role| {
        let hint = match role {
            Role::Viewer => t!(role_viewer_hint),
            Role::Member => t!(role_member_hint),
            Role::Admin => t!(role_admin_hint),
            Role::Owner => t!(role_owner_hint),
        };
        Choice { value: role.to_string(), label: say(&role.label()), hint: Some(hint) }
    };
    Role::VARIANTS.iter().map(choice).collect()
}
