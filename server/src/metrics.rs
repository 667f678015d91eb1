//! Serves the figures to Prometheus, on a listener of their own.

use std::time::Instant;

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;
use countersign_domain::ops::Platform;

const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn router(platform: Platform) -> Router {
    let figures = async move || {
        let text = platform.metrics.render(&platform.db).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE);
        text.map(|text| ([(CONTENT_TYPE, FORMAT)], text))
    };
    Router::new().route("/metrics", get(figures))
}

/// By the route's pattern, since a path can hold a name or a token.
pub async fn time(State(platform): State<Platform>, request: Request, next: Next) -> Response {
    let (route, started) = (request.extensions().get::<MatchedPath>().cloned(), Instant::now());
    let response = next.run(request).await;
    let route = route.as_ref().map_or("", MatchedPath::as_str);
    platform.metrics.request(route, response.status().as_u16(), started.elapsed());
    response
}
