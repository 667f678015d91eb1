//! HTTP for async-openai, in place of its own: that retries unseen and loses an error's status.

use std::sync::OnceLock;
use std::time::Duration;

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::error::OpenAIError;
use async_openai::middleware::HttpRequestFactory;
use reqwest::header::RETRY_AFTER;
use reqwest::{Request, Response};
use serde_json::Value;

use super::Failure;
use crate::base::{Result, Secret};
use crate::net::read_json;
use crate::ops::Platform;

/// Servers that ask for no key take any.
const NO_KEY: &str = "none";
const MAX_MODELS: usize = 500;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Made on first use, since loading the system's certificates costs time and memory.
#[derive(Default)]
struct Pool(OnceLock<reqwest::Client>);

/// One endpoint, with the key that is meant for it.
#[derive(Clone)]
pub(super) struct Transport {
    http: reqwest::Client,
    base_url: String,
    key: Secret,
}

impl Transport {
    pub(super) fn new(platform: &Platform, key: Secret) -> Result<Self> {
        let pool = platform.shared::<Pool>();
        let http = match pool.0.get() {
            Some(http) => http,
            None => {
                let builder = reqwest::Client::builder()
                    .connect_timeout(CONNECT_TIMEOUT)
                    .redirect(reqwest::redirect::Policy::none());
                let http = builder.build()?;
                pool.0.get_or_init(|| http)
            }
        };
        let base_url = platform.config.model.base_url.as_str().trim_end_matches('/').to_owned();
        Ok(Self { http: http.clone(), base_url, key })
    }

    /// An endpoint that a workspace chose.
    pub(super) async fn guarded(platform: &Platform, base_url: &str, key: Option<Secret>) -> Result<Self> {
        let http = platform.guard().client(&base_url.parse()?).await?;
        let key = key.filter(|key| !key.expose().is_empty()).unwrap_or_else(|| NO_KEY.into());
        Ok(Self { http, base_url: base_url.to_owned(), key })
    }

    pub(super) fn openai(&self) -> Result<Client<OpenAIConfig>, Failure> {
        // Every field is set, or the crate would read OpenAI's variables from the environment.
        let config = OpenAIConfig::new()
            .with_api_base(&self.base_url)
            .with_api_key(self.key()?)
            .with_org_id("")
            .with_project_id("");
        let transport = self.clone();
        let service = tower::service_fn(move |request: HttpRequestFactory| {
            let transport = transport.clone();
            async move {
                transport
                    .send(request.build().await?)
                    .await
                    .map(marking_close)
                    .map_err(|failure| OpenAIError::Boxed(Box::new(failure)))
            }
        });
        Ok(Client::build(self.http.clone(), config).with_http_service(service))
    }

    /// Asks `/key`, because the list of models answers any key or none.
    pub(super) async fn check_key(&self) -> Result<(), Failure> {
        self.get("key").await.map(drop)
    }

    pub(super) async fn models(&self) -> Result<Vec<String>, Failure> {
        let listed = read_json(self.get("models").await?).await;
        let models = listed.get("data").and_then(Value::as_array).ok_or(Failure::Rejected)?;
        let names = models
            .iter()
            .filter_map(|model| model.get("id")?.as_str())
            .filter(|name| name.len() <= 150 && name.bytes().all(|byte| byte.is_ascii_graphic()));
        Ok(names.take(MAX_MODELS).map(str::to_owned).collect())
    }

    async fn get(&self, path: &str) -> Result<Response, Failure> {
        let request = self.http.get(format!("{}/{path}", self.base_url)).bearer_auth(self.key()?).build();
        self.send(request.map_err(|_| Failure::Unreachable)?).await
    }

    /// async-openai panics on a key that does not fit in a header.
    fn key(&self) -> Result<&str, Failure> {
        let key = self.key.expose();
        if !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic()) {
            Ok(key)
        } else {
            Err(Failure::WrongKey)
        }
    }

    async fn send(&self, request: Request) -> Result<Response, Failure> {
        let response = self.http.execute(request).await.map_err(|error| {
            tracing::warn!("the model's provider is unreachable: {:#}", anyhow::Error::from(error.without_url()));
            Failure::Unreachable
        })?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let body = read_json(response).await;
        let error = body.get("error").unwrap_or(&Value::Null);
        Err(Failure::from_error(Some(status.as_u16().into()), error, retry_after.map(Duration::from_secs)))
    }
}

/// async-openai ends a stream alike for `[DONE]` and for a connection that merely closed. It stops reading at
/// `[DONE]`, so an event added after the body is seen only in the second case, and fails as not JSON.
fn marking_close(response: Response) -> Response {
    let mark = futures::stream::iter([Ok(bytes::Bytes::from_static(b"\n\ndata: closed early\n\n"))]);
    hyper::Response::new(reqwest::Body::wrap_stream(futures::StreamExt::chain(response.bytes_stream(), mark))).into()
}

impl From<OpenAIError> for Failure {
    fn from(error: OpenAIError) -> Self {
        match error {
            OpenAIError::Boxed(cause) => cause.downcast().map_or(Self::Interrupted, |failure| *failure),
            _ => Self::Interrupted,
        }
    }
}
