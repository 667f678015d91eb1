//! Our cookies. All are host-only and out of scripts' reach, and the app proxy lets none of them through.

use std::time::Duration;

use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use cookie::{Cookie, SameSite};
use countersign_domain::people::SESSION_LIFETIME;

const PREFIX: &str = "countersign_";
/// Browsers let no other host set a cookie with this prefix, but accept it only over HTTPS.
const HOST_ONLY: &str = "__Host-";

pub const SESSION: &str = "session";
pub(crate) const DRAWER: &str = "drawer";
pub(crate) const CHAT: &str = "chat";

/// Reads and writes cookies for one origin.
#[derive(Clone, Copy)]
pub struct Jar {
    pub secure: bool,
}

impl Jar {
    /// Two of one name count as none, since an app on a neighbouring port or host planted one of them.
    pub fn get(self, headers: &HeaderMap, name: &str) -> Option<String> {
        let name = self.full_name(name);
        let mut values =
            pairs(headers).filter_map(|pair| Some(pair.strip_prefix(&name)?.strip_prefix('=')?.to_owned()));
        values.next().filter(|_| values.next().is_none())
    }

    /// `None` removes the cookie.
    pub fn set(self, response: &mut Response, name: &str, value: Option<&str>) {
        let lifetime = value.map_or(Duration::ZERO, |_| SESSION_LIFETIME);
        let cookie = Cookie::build((self.full_name(name), super::paths::encode(value.unwrap_or_default())))
            .path("/")
            .http_only(true)
            .secure(self.secure)
            .same_site(SameSite::Lax)
            .max_age(lifetime.try_into().unwrap_or_default());
        append(response, &cookie.to_string());
    }

    /// Removes copies that an app's script planted at `path` or above it, which would block signing in for good.
    pub fn sweep(self, response: &mut Response, name: &str, path: &str) {
        for (end, _) in path.match_indices('/').skip(1).chain([(path.len(), "")]) {
            let removal = Cookie::build((self.full_name(name), "")).path(path.get(..end).unwrap_or_default()).removal();
            append(response, &removal.to_string());
        }
    }

    pub fn full_name(self, name: &str) -> String {
        format!("{}{PREFIX}{name}", if self.secure { HOST_ONLY } else { "" })
    }
}

fn append(response: &mut Response, line: &str) {
    if let Ok(line) = HeaderValue::try_from(line) {
        response.headers_mut().append(SET_COOKIE, line);
    }
}

/// Each `name=value` that the browser sent.
pub fn pairs(headers: &HeaderMap) -> impl Iterator<Item = String> {
    let lines = headers.get_all(COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    lines.flat_map(|line| line.split(';').map(|pair| pair.trim().to_owned()).collect::<Vec<_>>())
}

/// Whether a `name=value` is one of ours. A nameless cookie counts by its value, as browsers send it back.
pub fn is_ours(pair: &str) -> bool {
    pair.trim_start_matches(['=', ' ', '\t']).trim_start_matches(HOST_ONLY).starts_with(PREFIX)
}
