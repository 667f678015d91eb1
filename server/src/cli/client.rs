//! The API, as the command line calls it.

use anyhow::{Context, Result, anyhow, bail};
use countersign_domain::base::{Name, Secret};
use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value, json};
use url::Url;

use crate::api::WORKSPACE_HEADER;

pub struct Client {
    http: reqwest::Client,
    url: Url,
    token: Secret,
    pub workspace: Option<String>,
}

impl Client {
    pub fn new(url: Url, token: Secret) -> Result<Self> {
        let builder = reqwest::Client::builder().connect_timeout(std::time::Duration::from_secs(10));
        // Loading the system's certificates takes longer than the request itself.
        let builder = if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder };
        Ok(Self { http: builder.build()?, url, token, workspace: None })
    }

    /// In the workspace with this id or name.
    pub async fn within(mut self, workspace: Option<String>) -> Result<Self> {
        self.workspace = match workspace.filter(|name| !name.is_empty()) {
            Some(name) if !name.starts_with("ws-") => Some(self.workspace_called(&name).await?),
            id => id,
        };
        Ok(self)
    }

    pub async fn call(&self, op: &str, input: &Value) -> Result<Value> {
        self.send(self.request(Method::POST, op)?.json(input)).await?.json().await.with_context(|| self.not_ours())
    }

    /// Reads again whenever the server says that something changed, until `is_over`.
    pub async fn watch(&self, op: &str, input: &Value, mut is_over: impl FnMut(&Value) -> bool) -> Result<Value> {
        let mut events = self.send(self.request(Method::GET, "events")?).await?;
        while events.chunk().await.is_ok_and(|chunk| chunk.is_some()) {
            let output = self.call(op, input).await?;
            if is_over(&output) {
                return Ok(output);
            }
        }
        bail!("the connection to the server broke; the work goes on there")
    }

    async fn workspace_called(&self, wanted: &str) -> Result<String> {
        let list = match self.call("workspace.list", &json!({})).await {
            Ok(list) => list,
            // An API key knows only its own.
            Err(_) => json!({ "items": [self.call("workspace.show", &json!({})).await?] }),
        };
        let is_called = |item: &&Value| {
            Name::key(item.get("name").and_then(Value::as_str).unwrap_or("personal")) == Name::key(wanted)
        };
        let items = list.get("items").and_then(Value::as_array).into_iter().flatten();
        match items.filter(is_called).filter_map(|item| item.get("id")?.as_str()).collect::<Vec<_>>().as_slice() {
            [id] => Ok((*id).to_owned()),
            [] => bail!("you are in no workspace called {wanted}; `countersign workspace list` shows them"),
            ids => bail!("several workspaces are called {wanted}; give one of their ids: {}", ids.join(", ")),
        }
    }

    fn request(&self, method: Method, name: &str) -> Result<RequestBuilder> {
        let request =
            self.http.request(method, self.url.join(&format!("/api/v1/{name}"))?).bearer_auth(self.token.expose());
        Ok(self.workspace.iter().fold(request, |request, workspace| request.header(WORKSPACE_HEADER, workspace)))
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response> {
        let response = request
            .send()
            .await
            .map_err(reqwest::Error::without_url)
            .with_context(|| format!("cannot reach {}", self.url))?;
        if response.status().is_success() {
            return Ok(response);
        }
        let problem: Value = response.json().await.with_context(|| self.not_ours())?;
        let hint = match problem.get("code").and_then(Value::as_str) {
            Some("error_reason_needed") => "\nAdd --reason.",
            Some("error_not_ticked") => "\nAdd --ticked to agree.",
            Some(
                "error_no_app" | "error_no_change" | "error_no_plugin" | "error_no_call" | "error_personal_workspace",
            ) if self.workspace.is_none() => "\nFor a team, add --workspace NAME or set COUNTERSIGN_WORKSPACE.",
            _ => "",
        };
        Err(anyhow!("{}{hint}", problem.get("detail").and_then(Value::as_str).with_context(|| self.not_ours())?))
    }

    fn not_ours(&self) -> String {
        format!("{} does not answer as a Countersign server", self.url)
    }
}
