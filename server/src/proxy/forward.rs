//! Passes one request to an app and its answer back, keeping the console's cookies out of both.

use std::net::IpAddr;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{CONNECTION, COOKIE, HOST, SET_COOKIE, UPGRADE};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Version};
use axum::response::Response;
use countersign_app::cookies;
use countersign_domain::net::socket;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};

/// They describe one connection, or claim what only we may say.
const NOT_FORWARDED: [&str; 9] = [
    "connection",
    "keep-alive",
    "proxy-authorization",
    "proxy-connection",
    "te",
    "upgrade",
    "forwarded",
    "x-real-ip",
    "expect",
];

pub struct Forwarding {
    pub client: Option<IpAddr>,
    pub is_https: bool,
    /// Where apps share a host, browsers send each one's cookies to all. So those that hold a login are
    /// stored under this prefix, and given back only to this app.
    pub cookie_prefix: Option<String>,
}

pub async fn forward(
    app: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    mut request: Request,
    forwarding: Forwarding,
) -> anyhow::Result<Response> {
    let Forwarding { client, is_https, cookie_prefix } = forwarding;
    let client_upgrade = hyper::upgrade::on(&mut request);
    *request.version_mut() = Version::HTTP_11;
    let headers = request.headers_mut();
    let upgrade = headers.get(UPGRADE).cloned();
    strip_connection_headers(headers);
    if let Some(protocol) = upgrade {
        headers.extend([(CONNECTION, HeaderValue::from_static("upgrade")), (UPGRADE, protocol)]);
    }
    strip_our_cookies(headers, cookie_prefix.as_deref())?;
    headers.insert("x-forwarded-for", client.map(|client| client.to_string()).unwrap_or_default().try_into()?);
    headers.insert("x-forwarded-proto", HeaderValue::from_static(if is_https { "https" } else { "http" }));
    if let Some(host) = headers.get(HOST).cloned() {
        headers.insert("x-forwarded-host", host);
    }

    let mut response = socket::send(app, request).await?;
    *response.version_mut() = Version::HTTP_11;
    if response.status() == StatusCode::SWITCHING_PROTOCOLS {
        let app_upgrade = hyper::upgrade::on(&mut response);
        tokio::spawn(async {
            if let (Ok(client), Ok(app)) = tokio::join!(client_upgrade, app_upgrade) {
                socket::splice(TokioIo::new(client), TokioIo::new(app)).await;
            }
        });
    } else {
        strip_connection_headers(response.headers_mut());
    }
    confine_cookies(response.headers_mut(), cookie_prefix.as_deref());
    Ok(response.map(Body::new))
}

fn strip_connection_headers(headers: &mut HeaderMap) {
    for name in NOT_FORWARDED {
        headers.remove(name);
    }
}

fn strip_our_cookies(headers: &mut HeaderMap, prefix: Option<&str>) -> anyhow::Result<()> {
    let restored =
        |pair: String| prefix.and_then(|prefix| pair.strip_prefix(prefix)).map_or(pair.clone(), str::to_owned);
    let others: Vec<String> = cookies::pairs(headers).map(restored).filter(|pair| !cookies::is_ours(pair)).collect();
    headers.remove(COOKIE);
    if !others.is_empty() {
        headers.insert(COOKIE, others.join("; ").try_into()?);
    }
    Ok(())
}

/// An app sets cookies for its own host alone, and can neither set nor clear ours.
fn confine_cookies(headers: &mut HeaderMap, prefix: Option<&str>) {
    let is_domain =
        |attribute: &str| attribute.split('=').next().is_some_and(|name| name.trim().eq_ignore_ascii_case("domain"));
    let lines = headers.get_all(SET_COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let confined: Vec<HeaderValue> = lines
        .filter(|line| !cookies::is_ours(line))
        .flat_map(|line| {
            let parts = line.split(';').enumerate().filter(|(index, part)| *index == 0 || !is_domain(part));
            let parts: Vec<&str> = parts.map(|(_, part)| part).collect();
            // Scripts cannot read these, so none misses their old name.
            let is_private = parts.iter().any(|part| part.trim().eq_ignore_ascii_case("httponly"));
            let line = parts.join(";");
            match prefix {
                Some(prefix) if is_private => vec![format!("{prefix}{line}")],
                // It takes the place of a private one of its name, as when an app signs someone out.
                Some(prefix) => removal(format!("{prefix}{line}")).into_iter().chain([line]).collect(),
                None => vec![line],
            }
        })
        .flat_map(HeaderValue::try_from)
        .collect();
    headers.remove(SET_COOKIE);
    headers.remove("clear-site-data");
    for line in confined {
        headers.append(SET_COOKIE, line);
    }
}

fn removal(line: String) -> Option<String> {
    let mut cookie = cookie::Cookie::parse(line).ok()?;
    cookie.make_removal();
    Some(cookie.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signing_out_of_an_app_on_a_port_removes_its_renamed_cookie() {
        let mut headers = HeaderMap::from_iter([(SET_COOKIE, HeaderValue::from_static("sid=; Path=/x; Max-Age=0"))]);
        confine_cookies(&mut headers, Some("app1_"));
        let lines =
            headers.get_all(SET_COOKIE).iter().map(|line| cookie::Cookie::parse(line.to_str().unwrap()).unwrap());
        let seen = lines.map(|one| format!("{} {:?} {}", one.name(), one.path(), one.max_age().unwrap().is_zero()));
        assert_eq!(Vec::from_iter(seen), [r#"app1_sid Some("/x") true"#, r#"sid Some("/x") true"#]);
    }
}
