use std::collections::BTreeMap;
use std::net::SocketAddr;

use axum::Form;
use axum::extract::{ConnectInfo, Query, State};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect, Response};
use countersign_domain::people::{self, NewToken, first_run};
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Field, Notice, PlainForm, Tone};
use crate::web::{Rejected, Site, client_address, cookies, language_of, paths, standalone, status_of};

pub(super) type Fields = BTreeMap<String, String>;

/// Sends a stranger to sign in, and afterwards back to what they asked for.
pub fn to_sign_in(site: &Site, request: &Parts) -> Response {
    let wanted = request.uri.path_and_query().map(|wanted| wanted.as_str()).filter(|wanted| *wanted != paths::HOME);
    let address =
        wanted.map_or(paths::SIGN_IN.to_owned(), |wanted| paths::with_query(paths::SIGN_IN, &[("next", wanted)]));
    let mut response = Redirect::to(&address).into_response();
    site.jar().sweep(&mut response, cookies::SESSION, request.uri.path());
    response
}

pub(super) async fn show(State(site): State<Site>, Query(query): Query<Fields>, headers: HeaderMap) -> Response {
    match query.get(paths::DEMO_SESSION).filter(|_| site.platform.config.is_demo) {
        Some(session) => with_session(&site, session, paths::HOME),
        None => page(&site, &headers, None).await.into_response(),
    }
}

pub(super) async fn submit(
    State(site): State<Site>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    Query(query): Query<Fields>,
    headers: HeaderMap,
    Form(typed): Form<Fields>,
) -> Response {
    let field = |name: &str| typed.get(name).map(String::as_str).unwrap_or_default();
    let from = client_address(&site.platform.config, from.ip(), &headers);
    match people::sign_in(&site.platform, field("email"), &field("password").into(), from).await {
        Ok(session) => signed_in(&site, session, paths::local(query.get("next").map(String::as_str))),
        Err(error) => {
            (status_of(&error), page(&site, &headers, Some(Rejected::new(error, typed))).await).into_response()
        }
    }
}

pub(super) fn signed_in(site: &Site, session: NewToken, next: &str) -> Response {
    with_session(site, &session.reveal(), next)
}

fn with_session(site: &Site, session: &str, next: &str) -> Response {
    let mut response = Redirect::to(next).into_response();
    site.jar().set(&mut response, cookies::SESSION, Some(session));
    response
}

pub(super) async fn sign_out(State(site): State<Site>, request: Parts) -> Response {
    if let Ok(bearer) = site.bearer(&request).await
        && let Err(error) = bearer.sign_out(&site.platform).await
    {
        return super::notice(&site, language_of(&request.headers), &error);
    }
    let mut response = Redirect::to(paths::SIGN_IN).into_response();
    site.jar().set(&mut response, cookies::SESSION, None);
    response
}

async fn page(site: &Site, headers: &HeaderMap, rejected: Option<Rejected>) -> Html<String> {
    let is_claimed = first_run::is_claimed(&mut site.platform.db.read()).await.unwrap_or(true);
    standalone(site, language_of(headers), phrase!(sign_in), || {
        view! {
            {(!is_claimed).then(|| view! { <Notice tone=Tone::Neutral text=t!(sign_in_unclaimed) /> })}
            <PlainForm id="sign-in" rejected>
                <Field name="email" label=t!(field_email) kind="email" autocomplete="username" />
                <Field name="password" label=t!(field_password) kind="password" autocomplete="current-password" />
                <button class="button primary">{t!(sign_in)}</button>
            </PlainForm>
            <a href=paths::FORGOT_PASSWORD>{t!(forgot_password)}</a>
        }
    })
}
