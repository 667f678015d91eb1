use countersign_domain::audit::ListAudit;
use countersign_domain::base::{Language, Result};
use countersign_domain::deletion::DeleteAccount;
use countersign_domain::ops::audit::Record;
use countersign_domain::ops::{Operation, Via};
use countersign_domain::people::{
    Account, ChangePassword, CreateToken, Familiarity, ListTokens, Listed, RevokeToken, UpdateAccount, View,
};
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use super::audit::Records;
use crate::components::{Choice, Choices, Credentials, Expiry, Field, Form, PageHeader, Panel, TickBox};
use crate::web::{Page, Scene, Section, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let (account, records) = (visit.bearer.account.clone(), done_on_server(&visit).await?);
    let tokens = visit.read(ListTokens {}).await?.items;
    Ok(Page::new(phrase!(nav_account), Section::Account, move || {
        view! {
            <PageHeader title=t!(nav_account) lead=account.email.clone() />
            <Preferences account />
            <Panel id="password" title=t!(field_password)>
                <Form op=ChangePassword::NAME id="set-password">
                    <Field name="current" label=t!(field_current_password) kind="password" autocomplete="current-password" />
                    <Field name="new" label=t!(field_new_password) kind="password" autocomplete="new-password" hint=t!(new_password_hint) />
                    <button class="button">{t!(button_change_password)}</button>
                </Form>
            </Panel>
            <Tokens tokens />
            {(!records.is_empty()).then(|| view! { <section class="stack" id="done-on-server"><h2>{t!(done_by_server_admin)}</h2><Records records /></section> })}
            <Panel id="deletion" title=t!(delete_account)>
                <Form op=DeleteAccount::NAME id="delete-account">
                    <p>{t!(delete_account_lead)}</p>
                    <Field name="password" label=t!(field_your_password) kind="password" autocomplete="current-password" />
                    <TickBox text=phrase!(tick_delete_account) />
                    <button class="button danger">{t!(delete_account)}</button>
                </Form>
            </Panel>
        }
    }))
}

#[component]
fn Preferences(account: Account) -> impl IntoView {
    let language =
        |language: &Language| Choice { value: language.to_string(), label: language.name().to_owned(), hint: None };
    let view = |view: &View| {
        let hint = match view {
            View::Simple => t!(view_simple_hint),
            View::Detailed => t!(view_detailed_hint),
        };
        Choice { value: view.to_string(), label: say(&view.label()), hint: Some(hint) }
    };
    let familiarity = |level: &Familiarity| Choice { value: level.to_string(), label: say(&level.label()), hint: None };
    let levels = Familiarity::VARIANTS.iter().map(familiarity).collect();
    let (languages, views) =
        (Language::VARIANTS.iter().map(language).collect(), View::VARIANTS.iter().map(view).collect());
    view! {
        <Panel id="profile" title=t!(profile)>
            <Form op=UpdateAccount::NAME id="set-profile" says_saved=true>
                <Field name="name" label=t!(field_your_name) value=account.name autocomplete="name" />
                <Choices name="language" label=t!(field_language) choices=languages chosen=account.language.to_string() />
                <button class="button">{t!(save)}</button>
            </Form>
        </Panel>
        <Panel id="view" title=t!(dashboard_and_assistant)>
            <Form op=UpdateAccount::NAME id="set-view" says_saved=true>
                <Choices name="view" label=t!(field_view) choices=views chosen=account.view.to_string() />
                <Choices name="familiarity" label=t!(field_familiarity) choices=levels chosen=account.familiarity.to_string() />
                <button class="button">{t!(save)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}

#[component]
fn Tokens(tokens: Vec<Listed>) -> impl IntoView {
    let choices = vec![
        Choice { value: false.to_string(), label: t!(token_may_not_approve), hint: None },
        Choice { value: true.to_string(), label: t!(token_may_approve), hint: Some(t!(token_may_approve_hint)) },
    ];
    view! {
        <Panel id="tokens" title=t!(personal_tokens)>
            <p class="muted">{t!(personal_tokens_lead)}</p>
            <Credentials items=tokens revoke=RevokeToken::NAME field="token" />
            <Form op=CreateToken::NAME id="create-token" reveals="token">
                <Field name="name" label=t!(field_token_name) />
                <Choices name="may_approve" label=t!(field_may) choices chosen=false.to_string() />
                <Expiry />
                <button class="button">{t!(create_token)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}

/// What `countersign admin` has done to this account, newest first.
pub(super) async fn done_on_server(visit: &Scene) -> Result<Vec<Record>> {
    let platform = &visit.site.platform;
    let at_home = visit.bearer.act(platform, Some(&visit.bearer.account.personal_workspace)).await?;
    Ok(platform.read(&at_home, ListAudit { via: Some(Via::Shell), ..ListAudit::default() }).await?.items)
}
