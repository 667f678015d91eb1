use axum::Form;
use axum::extract::{Query, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Response};
use countersign_domain::base::{ErrorKind, Language, Secret};
use countersign_domain::people::first_run::{self, Claim, Purpose};
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use super::notice;
use super::sign_in::{Fields, signed_in};
use crate::components::{Choice, Choices, Field, PlainForm};
use crate::web::{Rejected, Site, language_of, paths, standalone, status_of};

pub(super) async fn show(State(site): State<Site>, Query(query): Query<Fields>, headers: HeaderMap) -> Response {
    let language = language_of(&headers);
    match first_run::require_valid(&mut site.platform.db.read(), &secret(&query, "token")).await {
        Ok(()) => page(&site, language, None).into_response(),
        Err(error) => notice(&site, language, &error),
    }
}

pub(super) async fn submit(
    State(site): State<Site>,
    Query(query): Query<Fields>,
    headers: HeaderMap,
    Form(typed): Form<Fields>,
) -> Response {
    let language = language_of(&headers);
    let field = |name: &str| typed.get(name).cloned().unwrap_or_default();
    let claim = Claim {
        token: secret(&query, "token"),
        name: field("name"),
        email: field("email"),
        password: secret(&typed, "password"),
        purpose: field("purpose").parse().unwrap_or(Purpose::Person),
    };
    match first_run::claim(&site.platform, claim, language).await {
        Ok(session) => signed_in(&site, session, paths::HOME),
        Err(error) if error.kind == ErrorKind::NotFound => notice(&site, language, &error),
        Err(error) => (status_of(&error), page(&site, language, Some(Rejected::new(error, typed)))).into_response(),
    }
}

pub(super) fn secret(fields: &Fields, name: &str) -> Secret {
    fields.get(name).cloned().unwrap_or_default().into()
}

fn page(site: &Site, language: Language, rejected: Option<Rejected>) -> Html<String> {
    let choice = |purpose: &Purpose| {
        let (label, hint) = match purpose {
            Purpose::Person => (t!(purpose_person), t!(purpose_person_hint)),
            Purpose::Household => (t!(purpose_household), t!(purpose_household_hint)),
            Purpose::Company => (t!(purpose_company), t!(purpose_company_hint)),
        };
        Choice { value: purpose.to_string(), label, hint: Some(hint) }
    };
    standalone(site, language, phrase!(first_run_title), move || {
        view! {
            <p class="muted">{t!(first_run_lead)}</p>
            <PlainForm id="first-run" rejected>
                <Field name="name" label=t!(field_your_name) autocomplete="name" />
                <Field name="email" label=t!(field_email) kind="email" autocomplete="username" />
                <Field name="password" label=t!(field_password) kind="password" autocomplete="new-password" hint=t!(password_hint) />
                <Choices name="purpose" label=t!(purpose) choices=Purpose::VARIANTS.iter().map(choice).collect() chosen=Purpose::Person.to_string() />
                <button class="button primary">{t!(create_account)}</button>
            </PlainForm>
        }
    })
}
