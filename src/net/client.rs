//! The HTTP client for addresses that people and plugins supply.

use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::redirect::Policy;
use url::Url;

use super::Guard;
use crate::base::{Error, ErrorKind, Language, Result};
use crate::phrase;

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// Below the five seconds after which Node and uvicorn hang up, so that no request is sent into a closing connection.
const IDLE_LIMIT: Duration = Duration::from_secs(4);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(120);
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
            let mut body = Vec::new();
            while let Some(chunk) = response.chunk().await.map_err(broken)? {
                body.extend_from_slice(&chunk);
                if body.len() > limit {
                    return Err(Error::new(ErrorKind::TooLarge, phrase!(error_source_large, bytes = limit)));
                }
            }
            return Ok(body);
        }
        Err(Error::new(ErrorKind::Upstream, phrase!(error_redirects)))
    }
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
