//! Between HTTP and the views: who is asking, what they posted, and how a page is sent.

#[macro_use]
mod scene;

pub mod cookies;
mod dashboard;
mod document;
mod download;
mod live;
mod page;
pub mod paths;
mod submission;
mod visit;

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::{HeaderMap, StatusCode};
use countersign_domain::base::{Config, Error, ErrorKind, Language};
use countersign_domain::ops::Platform;
pub use dashboard::{Loader, dashboard};
pub use document::standalone;
pub use download::download;
pub use page::{Page, Section};
pub use scene::{Scene, say, scene};
pub use submission::Rejected;
pub use visit::{Visit, Waiting};

/// What every handler needs.
#[derive(Clone)]
pub struct Site {
    pub platform: Platform,
    /// The folder that styles and scripts are served from.
    pub assets: Arc<str>,
    /// False in a build without the wasm target.
    pub has_scripts: bool,
}

/// The language for someone who is not signed in.
pub fn language_of(headers: &HeaderMap) -> Language {
    headers.get(ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).map(Language::preferred).unwrap_or_default()
}

pub fn status_of(error: &Error) -> StatusCode {
    match error.kind {
        ErrorKind::Invalid => StatusCode::BAD_REQUEST,
        ErrorKind::Unauthenticated => StatusCode::UNAUTHORIZED,
        ErrorKind::Forbidden => StatusCode::FORBIDDEN,
        ErrorKind::NotFound => StatusCode::NOT_FOUND,
        ErrorKind::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        ErrorKind::Conflict | ErrorKind::Misplaced => StatusCode::CONFLICT,
        ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorKind::Throttled(_) => StatusCode::TOO_MANY_REQUESTS,
        ErrorKind::Upstream => StatusCode::BAD_GATEWAY,
        ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// We speak no TLS, so a console at an HTTPS address has a proxy in front, whose last entry can be believed.
pub fn client_address(config: &Config, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| config.uses_https());
    forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()).unwrap_or(peer)
}
