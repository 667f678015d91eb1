//! Everything served at the console's own address.

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;
use countersign_app::{Site, language_of, notice, paths};
use countersign_domain::base::{Error, ErrorKind};
use countersign_domain::ops::Platform;
use countersign_domain::phrase;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::{api, assets, inbound, mcp, metrics, replica};

pub const MAX_BODY_BYTES: usize = 1 << 20;

const SOURCES: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; \
    base-uri 'none'; frame-ancestors 'none'";

pub fn router(platform: &Platform) -> anyhow::Result<Router> {
    let site = assets::site(platform, "");
    let db = platform.db.clone();
    let health = async move || {
        if db.is_reachable().await { (StatusCode::OK, "ok") } else { (StatusCode::SERVICE_UNAVAILABLE, "no database") }
    };
    let router = countersign_app::router(site.clone())
        .merge(assets::router())
        .merge(api::router(platform.clone()))
        .merge(inbound::router(platform.clone()))
        .merge(mcp::router(platform.clone()))
        .merge(replica::router(platform.clone()))
        .route("/healthz", get(health));
    let header = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    // As one layer, since each of a router's boxes and clones all those inside it for every request.
    let router = router.layer((
        header(CONTENT_SECURITY_POLICY, SOURCES),
        header(CACHE_CONTROL, "no-store"),
        header(REFERRER_POLICY, "same-origin"),
        header(X_CONTENT_TYPE_OPTIONS, "nosniff"),
        CatchPanicLayer::new(),
        middleware::from_fn_with_state(site, explain_refusals),
        CsrfLayer::new().add_trusted_origin(platform.config.console_url(""))?,
        DefaultBodyLimit::max(MAX_BODY_BYTES),
    ));
    Ok(match platform.config.metrics_listen {
        Some(_) => router.layer(middleware::from_fn_with_state(platform.clone(), metrics::time)),
        None => router,
    })
}

/// Gives the bare refusals of axum and tower-http the words and the form of our own.
async fn explain_refusals(State(site): State<Site>, request: Request, next: Next) -> Response {
    let (language, path) = (language_of(request.headers()), request.uri().path().to_owned());
    let response = next.run(request).await;
    let is_bare = response.headers().get(CONTENT_TYPE).is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    let error = match response.status() {
        _ if !is_bare => return response,
        StatusCode::PAYLOAD_TOO_LARGE => {
            Error::new(ErrorKind::TooLarge, phrase!(error_too_large, limit = MAX_BODY_BYTES))
        }
        StatusCode::FORBIDDEN => Error::forbidden(phrase!(error_cross_site)),
        StatusCode::BAD_REQUEST => Error::not_found(phrase!(error_no_page)),
        _ => return response,
    };
    if path.starts_with("/api/") || path.starts_with(paths::GATEWAY) {
        api::problem(&error, language)
    } else {
        notice(&site, language, &error)
    }
}
