//! Where an app's door sends someone who has no pass yet.

use axum::extract::{Path, Query, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use countersign_domain::apps::door::Door;

use super::sign_in::Fields;
use super::{notice, to_sign_in};
use crate::web::Site;

pub(super) async fn redirect(
    State(site): State<Site>,
    Path(app): Path<String>,
    Query(query): Query<Fields>,
    request: Parts,
) -> Response {
    let Ok(bearer) = site.bearer(&request).await else { return to_sign_in(&site, &request) };
    let (Ok(app), to) = (app.parse(), query.get("to").map_or("/", String::as_str));
    match async { Door::of(&site.platform, &app).await?.ticket_url(&site.platform, &bearer, to).await }.await {
        Ok(url) => Redirect::to(&url).into_response(),
        Err(error) => notice(&site, bearer.account.language, &error),
    }
}
