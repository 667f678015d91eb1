//! Where an invitation's link leads. Opening it changes nothing, since mail scanners open links too.

use axum::Form;
use axum::extract::{Query, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use countersign_domain::base::{Language, Result};
use countersign_domain::people::join::{self, Offer};
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use super::first_run::secret;
use super::sign_in::{Fields, signed_in};
use super::{notice, to_sign_in};
use crate::components::{Field, PlainForm, Select};
use crate::web::{Rejected, Site, language_of, paths, standalone, status_of};

pub(super) async fn show(State(site): State<Site>, Query(query): Query<Fields>, request: Parts) -> Response {
    page(&site, &request, &query, None).await
}

pub(super) async fn submit(
    State(site): State<Site>,
    Query(query): Query<Fields>,
    request: Parts,
    Form(typed): Form<Fields>,
) -> Response {
    match accept(&site, &request, &query, &typed).await {
        Ok(response) => response,
        Err(error) => {
            let status = status_of(&error);
            (status, page(&site, &request, &query, Some(Rejected::new(error, typed))).await).into_response()
        }
    }
}

async fn accept(site: &Site, request: &Parts, query: &Fields, typed: &Fields) -> Result<Response> {
    let (platform, token) = (&site.platform, secret(query, "token"));
    if Offer::find(platform, &token).await?.has_account {
        let team = join::accept(platform, &token, &site.bearer(request).await?.account).await?;
        return Ok(Redirect::to(&paths::with_query(paths::HOME, &[("workspace", team.as_str())])).into_response());
    }
    let language =
        typed.get("language").and_then(|language| language.parse().ok()).unwrap_or(language_of(&request.headers));
    let name = typed.get("name").map(String::as_str).unwrap_or_default();
    Ok(signed_in(
        site,
        join::register(platform, &token, name, &secret(typed, "password"), language).await?,
        paths::HOME,
    ))
}

async fn page(site: &Site, request: &Parts, query: &Fields, rejected: Option<Rejected>) -> Response {
    let bearer = site.bearer(request).await.ok();
    let language = bearer.as_ref().map_or(language_of(&request.headers), |bearer| bearer.account.language);
    let Offer { invitation, team, inviter, has_account } =
        match Offer::find(&site.platform, &secret(query, "token")).await {
            Ok(offer) => offer,
            Err(error) => return notice(site, language, &error),
        };
    if has_account && bearer.is_none_or(|bearer| bearer.account.email != invitation.email) {
        return to_sign_in(site, request);
    }
    let page = standalone(site, language, phrase!(join_title, team = team), || {
        let languages =
            Language::VARIANTS.iter().map(|language| (language.to_string(), language.name().to_owned())).collect();
        let lead = t!(join_lead, inviter = inviter.email, email = invitation.email, role = invitation.role.label());
        let account = move || {
            view! {
                <Field name="name" label=t!(field_your_name) autocomplete="name" />
                <Field name="password" label=t!(field_password) kind="password" autocomplete="new-password" hint=t!(password_hint) />
                <Select name="language" label=t!(field_language) options=languages chosen=language.to_string() />
            }
        };
        view! {
            <p class="muted">{lead}</p>
            <PlainForm id="join" rejected>
                {(!has_account).then(account)}
                <button class="button primary">{t!(join)}</button>
            </PlainForm>
        }
    });
    page.into_response()
}
