//! The HTTP client for addresses that people and plugins supply.

use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::redirect::Policy;
use serde_json::Value;
use url::Url;

use super::Guard;
use crate::base::{Error, ErrorKind, Language, Result};
use crate::phrase;

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// Below the five seconds after which Node and uvicorn hang up, so that no request is sent into a closing connection.
const IDLE_LIMIT: Duration = Duration::from_secs(4);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(120);
const MAX_JSON_BYTES: usize = 4 << 20;
const MAX_REDIRECTS: usize = 3;

struct Resolver {
    guard: Guard,
    port: u16,
}

impl Guard {
    /// A client for the origin of `url` alone. It follows no redirect to another, which would carry secrets there.
    pub async fn client(&self, url: &Url) -> Result<reqwest::Client> {
        let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
        // A bare address never reaches the resolver, and cannot change after this.
        self.resolve(host, port).await.map_err(|error| Error::new(ErrorKind::Upstream, error.phrase(host)))?;
        let origin = url.origin();
        let redirects = Policy::custom(move |attempt| {
            let stays = attempt.url().origin() == origin && attempt.previous().len() <= MAX_REDIRECTS;
            if stays { attempt.follow() } else { attempt.stop() }
        });
        let builder = reqwest::Client::builder().no_proxy().dns_resolver(Resolver { guard: self.clone(), port });
        // Loading the system's certificates takes milliseconds.
        let builder = if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder };
        let builder = builder.user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION"))).redirect(redirects);
        Ok(builder.connect_timeout(CONNECT_LIMIT).pool_idle_timeout(IDLE_LIMIT).build()?)
    }

    /// The body at `url`, which gets no credentials and so may redirect anywhere that is allowed.
    pub async fn download(&self, url: &Url, limit: usize) -> Result<Vec<u8>> {
        let mut url = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let host = url.host_str().unwrap_or_default().to_owned();
            let failed = |cause: String| {
                Error::new(ErrorKind::Upstream, phrase!(error_unreachable, host = &host, cause = cause))
            };
            let broken = |error: reqwest::Error| failed(error.without_url().to_string());
            let mut response =
                self.client(&url).await?.get(url.clone()).timeout(DOWNLOAD_LIMIT).send().await.map_err(broken)?;
            if let Some(next) =
                response.headers().get("location").and_then(|to| response.url().join(to.to_str().ok()?).ok())
            {
                url = next;
                continue;
            }
            if !response.status().is_success() {
                return Err(failed(response.status().to_string()));
            }
            let body = read_up_to(&mut response, limit).await.map_err(broken)?;
            return body.ok_or_else(|| Error::new(ErrorKind::TooLarge, phrase!(error_source_large, bytes = limit)));
        }
        Err(Error::new(ErrorKind::Upstream, phrase!(error_redirects)))
    }
}

/// A password in it would be shown wherever the address is.
pub fn web_address(text: &str) -> Option<Url> {
    let url = Url::parse(text.trim()).ok()?;
    (matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()).then_some(url)
}

/// Null if the body is no JSON, or more than any service that we ask has reason to send.
pub async fn read_json(mut response: reqwest::Response) -> Value {
    serde_json::from_slice(&read_up_to(&mut response, MAX_JSON_BYTES).await.ok().flatten().unwrap_or_default())
        .unwrap_or_default()
}

/// `None` if it is over the limit.
pub async fn read_up_to(response: &mut reqwest::Response, limit: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await?.filter(|_| body.len() <= limit) {
        body.extend_from_slice(&chunk);
    }
    Ok((body.len() <= limit).then_some(body))
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let (guard, port) = (self.guard.clone(), self.port);
        Box::pin(async move {
            match guard.resolve(name.as_str(), port).await {
                Ok(addresses) => Ok(Box::new(addresses.into_iter()) as Addrs),
                Err(error) => Err(error.phrase(name.as_str()).say(Language::English).into()),
            }
        })
    }
}
