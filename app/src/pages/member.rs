use countersign_domain::base::{Error, Phrase, Result};
use countersign_domain::ops::{Access, Operation, Permission, Role};
use countersign_domain::people::{ListMembers, Member, RemoveMember, SetPermission, SetRole};
use leptos::prelude::*;
use strum::VariantArray;

use super::members::roles;
use crate::components::{ActionButton, Badge, Choices, Form, PageHeader, Panel, Tone};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let found = visit.read(ListMembers { member: Some(visit.name.clone()), cursor: None }).await?.items.pop();
    let member = found.ok_or_else(|| Error::internal("a member was neither found nor refused"))?;
    Ok(Page::new(Phrase::verbatim(&member.name), Section::Settings, move || {
        let (changed, removed) = (vec![("member", member.id.to_string())], vec![("member", member.id.to_string())]);
        let role = member.rights.role;
        let permissions = Permission::VARIANTS.iter().map(|one| permission(&member, *one)).collect_view();
        let was_refused = visit.rejected.as_ref().is_some_and(|rejected| rejected.form.starts_with("permission"));
        view! {
            <PageHeader title=member.name.clone() lead=member.email.clone()>
                <a class="button" href=paths::MEMBERS>{t!(all_members)}</a>
            </PageHeader>
            <div class="panel">
                <Form op=SetRole::NAME id="set-role" fixed=changed says_saved=true>
                    <Choices name="role" label=t!(field_role) choices=roles() chosen=role.to_string() />
                    <button class="button">{t!(save)}</button>
                </Form>
            </div>
            <details class="panel" id="permissions" open=was_refused || !visit.is_simple()>
                <summary>{t!(single_permissions)}</summary>
                <p class="muted">{if role == Role::Owner { t!(error_owner_has_all) } else { t!(single_permissions_lead) }}</p>
                <ul class="rows">{permissions}</ul>
            </details>
            <Panel id="removal" title=t!(removal)>
                <p>{t!(remove_member_lead)}</p>
                <ActionButton op=RemoveMember::NAME id="remove-member" label=t!(remove_member) fixed=removed class="button danger" next=paths::MEMBERS />
            </Panel>
        }
    }))
}

fn permission(member: &Member, permission: Permission) -> AnyView {
    let rights = &member.rights;
    let is_held = rights.permissions().contains(&permission);
    let (tone, text) = match is_held {
        true if rights.added.contains(&permission) => (Tone::Caution, t!(permission_added)),
        true => (Tone::Good, t!(yes)),
        false if rights.withheld.contains(&permission) => (Tone::Caution, t!(permission_withheld)),
        false => (Tone::Neutral, t!(no)),
    };
    let label = if is_held { t!(withhold) } else { t!(add) };
    let fixed = vec![
        ("member", member.id.to_string()),
        ("permission", permission.to_string()),
        ("granted", (!is_held).to_string()),
    ];
    let denial = scene().denial(SetPermission::ACCESS).or_else(|| scene().denial(Access::Permission(permission)));
    let control = (rights.role != Role::Owner).then(|| match denial {
        // The role's form above gives the reason in full, and once is enough.
        Some(reason) => view! { <button class="button" disabled title=reason>{label}</button> }.into_any(),
        None => view! { <ActionButton op=SetPermission::NAME id=format!("permission-{permission}") label fixed /> }
            .into_any(),
    });
    view! {
        <li>
            <div class="grow">
                <p>{say(&permission.label())}</p>
                <code class="muted">{permission.to_string()}</code>
            </div>
            <Badge tone text />
            {control}
        </li>
    }
    .into_any()
}
