//! Everything served at the console's own address.

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::routing::get;
use countersign_app::Site;
use countersign_domain::ops::Platform;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::{api, assets, mcp};

pub const MAX_BODY_BYTES: usize = 1 << 20;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        CONTENT_SECURITY_POLICY,
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (CACHE_CONTROL, "no-store"),
    (REFERRER_POLICY, "same-origin"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub fn router(platform: &Platform) -> anyhow::Result<Router> {
    let site = Site { platform: platform.clone(), assets: assets::FOLDER.into(), has_scripts: assets::HAS_SCRIPTS };
    let db = platform.db.clone();
    let health = async move || {
        if db.is_reachable().await { (StatusCode::OK, "ok") } else { (StatusCode::SERVICE_UNAVAILABLE, "no database") }
    };
    let router = countersign_app::router(site)
        .merge(assets::router())
        .merge(api::router(platform.clone()))
        .merge(mcp::router(platform.clone()))
        .route("/healthz", get(health))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(CsrfLayer::new().add_trusted_origin(platform.config.console_url(""))?)
        .layer(CatchPanicLayer::new());
    Ok(HEADERS.into_iter().fold(router, |router, (name, value)| {
        router.layer(SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value)))
    }))
}
