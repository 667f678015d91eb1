use axum::Form;
use axum::extract::{Query, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Response};
use countersign_domain::people::password_reset;
use countersign_domain::phrase;
use leptos::prelude::*;

use super::first_run::secret;
use super::notice;
use super::sign_in::{Fields, signed_in};
use crate::components::{Field, PlainForm};
use crate::web::{Rejected, Site, language_of, paths, standalone, status_of};

pub(super) async fn show_request(State(site): State<Site>, headers: HeaderMap) -> Html<String> {
    request_page(&site, &headers, None)
}

pub(super) async fn submit_request(
    State(site): State<Site>,
    headers: HeaderMap,
    Form(typed): Form<Fields>,
) -> Response {
    match password_reset::request(&site.platform, typed.get("email").map(String::as_str).unwrap_or_default()).await {
        Ok(()) => {
            standalone(&site, language_of(&headers), phrase!(forgot_password), || view! { <p>{t!(reset_sent)}</p> })
                .into_response()
        }
        Err(error) => {
            (status_of(&error), request_page(&site, &headers, Some(Rejected::new(error, typed)))).into_response()
        }
    }
}

fn request_page(site: &Site, headers: &HeaderMap, rejected: Option<Rejected>) -> Html<String> {
    standalone(site, language_of(headers), phrase!(forgot_password), || {
        if site.platform.config.mail.is_none() {
            return view! { <p>{t!(reset_no_mail)}</p> <pre class="snippet">"countersign admin reset-password EMAIL"</pre> }.into_any();
        }
        view! {
            <PlainForm id="forgot" rejected>
                <Field name="email" label=t!(field_email) kind="email" autocomplete="username" />
                <button class="button primary">{t!(send_reset_link)}</button>
            </PlainForm>
        }
        .into_any()
    })
}

pub(super) async fn show(State(site): State<Site>, Query(query): Query<Fields>, headers: HeaderMap) -> Response {
    page(&site, &query, &headers, None).await
}

pub(super) async fn submit(
    State(site): State<Site>,
    Query(query): Query<Fields>,
    headers: HeaderMap,
    Form(typed): Form<Fields>,
) -> Response {
    match password_reset::complete(&site.platform, &secret(&query, "token"), &secret(&typed, "password")).await {
        Ok(session) => signed_in(&site, session, paths::HOME),
        Err(error) => {
            (status_of(&error), page(&site, &query, &headers, Some(Rejected::new(error, typed))).await).into_response()
        }
    }
}

async fn page(site: &Site, query: &Fields, headers: &HeaderMap, rejected: Option<Rejected>) -> Response {
    let account =
        match password_reset::account(&site.platform, &mut site.platform.db.read(), &secret(query, "token")).await {
            Ok(account) => account,
            Err(error) => return notice(site, language_of(headers), &error),
        };
    let page = standalone(site, account.language, phrase!(button_change_password), || {
        view! {
            <p class="muted">{account.email}</p>
            <PlainForm id="reset" rejected>
                <Field name="password" label=t!(field_new_password) kind="password" autocomplete="new-password" hint=t!(password_hint) />
                <button class="button primary">{t!(button_change_password)}</button>
            </PlainForm>
        }
    });
    page.into_response()
}
