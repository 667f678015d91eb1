//! What one replica asks of another. Each request is signed, names whom it is for, and soon expires.

use std::time::Duration;

use bytes::Bytes;
use hyper::header::{CONNECTION, HOST, UPGRADE};
use hyper::http::request::Parts;
use reqwest::{Client, Method, RequestBuilder, Response, Upgraded};
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;

use super::{Replica, down};
use crate::base::{Result, Timestamp};
use crate::ops::Platform;

pub const PATH: &str = "/.countersign/replica";
/// What the connection is upgraded to for [`Favour::Connect`].
pub const PROTOCOL: &str = "countersign-tunnel";
const PURPOSE: &str = "favour";
const LIFETIME: Duration = Duration::from_secs(60);
const ANSWER_LIMIT: Duration = Duration::from_secs(3);
/// Marks a request that was passed on, so that it never goes round in a circle.
const PASSED_ON: &str = "countersign-passed-on";

#[derive(Serialize, Deserialize)]
pub enum Favour {
    Ping,
    Log { home: String, lines: usize },
    Connect { home: String },
}

#[derive(Default)]
struct Pool(OnceCell<Client>);

impl Favour {
    pub fn redeem(platform: &Platform, ticket: &str) -> Option<Self> {
        let (favour, machine, expires_at): (Self, String, Timestamp) = platform.vault.redeem(PURPOSE, ticket)?;
        (machine == platform.machine && expires_at > platform.clock.now()).then_some(favour)
    }
}

impl Replica {
    pub(super) async fn answers(&self, platform: &Platform) -> bool {
        self.ask(platform, Favour::Ping).await.is_ok()
    }

    pub async fn log_tail(&self, platform: &Platform, home: &str, lines: usize) -> Result<Vec<String>> {
        self.ask(platform, Favour::Log { home: home.to_owned(), lines }).await?.json().await.map_err(|_| down())
    }

    /// To the port of the program that lives there.
    pub async fn connect(&self, platform: &Platform, home: &str) -> Result<Upgraded> {
        self.ask(platform, Favour::Connect { home: home.to_owned() }).await?.upgrade().await.map_err(|_| down())
    }

    /// Has it answer a client's request in our place. `None` if the request has not left, and so is still ours.
    pub async fn pass_on(&self, platform: &Platform, request: &Parts, body: Bytes) -> Result<Option<Response>> {
        if request.headers.contains_key(PASSED_ON) {
            return Ok(None);
        }
        let (path, mut headers) = (request.uri.path(), request.headers.clone());
        for name in [HOST, CONNECTION] {
            headers.remove(name);
        }
        let request = self.request(platform, request.method.clone(), path).await?;
        match request.headers(headers).header(PASSED_ON, "yes").body(body).send().await {
            Err(error) if error.is_connect() => Ok(None),
            sent => sent.map(Some).map_err(|_| down()),
        }
    }

    async fn ask(&self, platform: &Platform, favour: Favour) -> Result<Response> {
        let ticket = platform.vault.issue(PURPOSE, &(&favour, &self.machine, platform.clock.now() + LIFETIME))?;
        let mut request = self.request(platform, Method::GET, PATH).await?.bearer_auth(ticket);
        if matches!(favour, Favour::Connect { .. }) {
            request = request.header(CONNECTION, "upgrade").header(UPGRADE, PROTOCOL);
        }
        let answer = platform.clock.timeout(ANSWER_LIMIT, request.send()).await;
        answer.and_then(|answer| answer.and_then(Response::error_for_status).ok()).ok_or_else(down)
    }

    /// The address is one that a server admin gave, so it does not go through the guard.
    async fn request(&self, platform: &Platform, method: Method, path: &str) -> Result<RequestBuilder> {
        let new = async || {
            let builder = Client::builder().no_proxy().tls_certs_only([]).connect_timeout(ANSWER_LIMIT);
            builder.redirect(reqwest::redirect::Policy::none()).build()
        };
        let pool = platform.shared::<Pool>();
        Ok(pool.0.get_or_try_init(new).await?.request(method, format!("http://{}{path}", self.address)))
    }
}
