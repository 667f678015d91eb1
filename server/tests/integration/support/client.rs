use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::ledger::{Runs, probe_recipe};
use super::{Installation, http, in_time};

/// Someone who uses the API with a token.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    url: String,
    pub token: String,
    workspace: Option<String>,
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        Self { http: http(), url: url.to_owned(), token: token.to_owned(), workspace: None }
    }

    pub fn within(&self, workspace: &str) -> Self {
        Self { workspace: Some(workspace.to_owned()), ..self.clone() }
    }

    /// The same person at another address.
    pub fn at(&self, url: &str) -> Self {
        Self { url: url.to_owned(), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: token.to_owned(), ..self.clone() }
    }

    /// The command line, signed in as this person.
    pub async fn command_line(&self) -> Installation {
        let mut cli = Installation::new().await;
        cli.env.extend([("COUNTERSIGN_URL", self.url.clone()), ("COUNTERSIGN_TOKEN", self.token.clone())]);
        cli
    }

    /// A client with the credential that `op` makes.
    pub async fn issue(&self, op: &str, input: Value) -> Self {
        self.with_token(self.ok(op, input).await["token"].as_str().unwrap())
    }

    /// An API key, used as agents do: with no workspace header.
    pub async fn agent(&self) -> Self {
        Self { workspace: None, ..self.issue("key.create", json!({ "name": "Agent" })).await }
    }

    /// The path of a new invitation's link.
    pub async fn invite(&self, email: &str, role: &str) -> String {
        let invited = self.ok("invitation.create", json!({ "email": email, "role": role })).await;
        invited["link"].as_str().unwrap().replace(&self.url, "")
    }

    /// Calls one of the assistant's tools over MCP.
    pub async fn tool(&self, name: &str, arguments: Value) -> (u16, Value) {
        self.mcp("/countersign", "tools/call", json!({ "name": name, "arguments": arguments })).await
    }

    pub async fn workspace(&self) -> String {
        match &self.workspace {
            Some(workspace) => workspace.clone(),
            None => self.ok("account.show", json!({})).await["personal_workspace"].as_str().unwrap().to_owned(),
        }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}/api/v1/{path}", self.url)).bearer_auth(&self.token);
        self.workspace.iter().fold(request, |request, workspace| request.header("Countersign-Workspace", workspace))
    }

    pub async fn call(&self, op: &str, input: Value) -> (u16, Value) {
        let response = self.request(Method::POST, op).json(&input).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    /// The output, if the server acknowledged it. It may be down.
    pub async fn attempt(&self, op: &str, input: Value) -> Option<Value> {
        self.request(Method::POST, op).json(&input).send().await.ok()?.error_for_status().ok()?.json().await.ok()
    }

    /// Every page.
    pub async fn all(&self, op: &str, mut input: Value) -> Vec<Value> {
        let mut items = Vec::new();
        loop {
            let page = self.ok(op, input.clone()).await;
            items.extend(page["items"].as_array().unwrap().clone());
            if page["next"].is_null() {
                return items;
            }
            input["cursor"] = page["next"].clone();
        }
    }

    pub async fn ok(&self, op: &str, input: Value) -> Value {
        let (status, output) = self.call(op, input).await;
        assert!(status < 300, "{op}: {output}");
        output
    }

    /// The status and code of the refusal, as in "404 error_no_app".
    pub async fn refusal(&self, op: &str, input: Value) -> String {
        let (status, output) = self.call(op, input).await;
        format!("{status} {}", output["code"].as_str().unwrap_or("accepted"))
    }

    pub async fn items(&self, op: &str) -> Vec<Value> {
        self.ok(op, json!({})).await["items"].as_array().unwrap().clone()
    }

    /// Reads again each time the server says that something changed.
    pub async fn until(&self, op: &str, input: Value, mut is_met: impl FnMut(&Value) -> bool) -> Value {
        let mut events = self.request(Method::GET, "events").send().await.unwrap();
        let mut last = Value::Null;
        let met = in_time(async {
            while events.chunk().await.unwrap().is_some() {
                last = self.ok(op, input.clone()).await;
                if is_met(&last) {
                    return true;
                }
            }
            false
        });
        assert_eq!(met.await, Some(true), "{op} stayed at {last:#}");
        last
    }

    pub async fn job_end(&self, started: &Value) -> Value {
        self.until("job.show", json!({ "job": started["job"] }), |job| job["state"] != "running").await
    }

    /// Runs an operation that starts a job, and waits for the job to succeed.
    pub async fn finish(&self, op: &str, input: Value) -> Value {
        let started = self.ok(op, input).await;
        let job = self.job_end(&started).await;
        assert_eq!(
            job["state"],
            "done",
            "{job:#} {:#}",
            self.call("app.logs", json!({ "app": job["subject"] })).await.1
        );
        job
    }

    /// Runs `probe.py` as a kept app that anyone may open, and answers its address.
    pub async fn probe_app(&self, name: &str) -> String {
        self.ok("recipe.save", json!({ "file": probe_recipe(Runs::BuiltIn, "1", "") })).await;
        self.finish("app.start", json!({ "recipe": "probe", "name": name, "kept": true })).await;
        self.app(name).await["url"].as_str().unwrap().to_owned()
    }

    pub async fn app(&self, name: &str) -> Value {
        self.ok("app.status", json!({ "app": name })).await
    }

    /// The operations in the audit trail that begin with `prefix`, oldest first.
    pub async fn audited(&self, prefix: &str) -> Vec<String> {
        let ops =
            self.items("audit.list").await.into_iter().rev().map(|record| record["op"].as_str().unwrap().to_owned());
        ops.filter(|op| op.starts_with(prefix)).collect()
    }

    /// Begins a conversation, without waiting for the reply.
    pub async fn begin_chat(&self, text: &str) -> Chat {
        Chat { client: self.clone(), id: self.ok("chat.send", json!({ "text": text })).await["conversation"].clone() }
    }

    /// Begins a conversation, and answers it as it stands when the assistant has finished.
    pub async fn ask(&self, text: &str) -> (Chat, Value) {
        let chat = self.begin_chat(text).await;
        let shown = chat.settled().await;
        (chat, shown)
    }
}

pub struct Chat {
    pub client: Client,
    pub id: Value,
}

impl Chat {
    pub fn input(&self) -> Value {
        json!({ "conversation": self.id })
    }

    pub async fn settled(&self) -> Value {
        self.client.until("chat.show", self.input(), |chat| chat["running"] == false).await
    }

    pub async fn say(&self, text: &str) -> Value {
        self.client.ok("chat.send", json!({ "conversation": self.id, "text": text })).await;
        self.settled().await
    }

    pub async fn answer(&self, op: &str, card: &Value) -> Value {
        self.client.ok(op, Self::click(card)).await;
        self.settled().await
    }

    pub fn click(card: &Value) -> Value {
        json!({ "card": card["id"], "signature": card["signature"] })
    }

    /// Each message of a shown conversation, as "role: text".
    pub fn lines(shown: &Value) -> Vec<String> {
        let line =
            |message: &Value| format!("{}: {}", message["role"].as_str().unwrap(), message["text"].as_str().unwrap());
        shown["messages"].as_array().unwrap().iter().map(line).collect()
    }

    pub fn last_line(shown: &Value) -> String {
        Self::lines(shown).pop().unwrap()
    }
}
