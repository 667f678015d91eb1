//! Installing plugins, and calling them as an MCP client would.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::{Client, in_time};

impl Client {
    pub fn mcp_request(&self, method: Method, path: &str) -> RequestBuilder {
        self.request(method, &format!("../../mcp{path}")).header("accept", "application/json, text/event-stream")
    }

    /// One request with no handshake. Answers the status and the last message.
    pub async fn mcp(&self, path: &str, method: &str, params: Value) -> (u16, Value) {
        let body = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let response = self.mcp_request(Method::POST, path).json(&body).send().await.unwrap();
        let (status, text) = (response.status().as_u16(), in_time(response.text()).await.unwrap().unwrap());
        let last = text.lines().filter_map(|line| line.strip_prefix("data: ")).next_back().unwrap_or(&text);
        (status, serde_json::from_str(last).unwrap_or_default())
    }

    /// Calls a function through the gateway, and answers its [`text`].
    pub async fn use_tool(&self, name: &str, arguments: Value) -> String {
        text(self.mcp("", "tools/call", json!({ "name": name, "arguments": arguments })).await)
    }

    /// The same where the server may be down. Answers all that came back.
    pub async fn attempt_tool(&self, name: &str, arguments: Value) -> Option<String> {
        let params = json!({ "name": name, "arguments": arguments });
        let body = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
        self.mcp_request(Method::POST, "").json(&body).send().await.ok()?.error_for_status().ok()?.text().await.ok()
    }

    /// Evaluates an expression in the plugin `probe`.
    pub async fn probe(&self, python: &str) -> String {
        self.use_tool("probe__look", json!({ "python": python })).await
    }

    pub async fn tool_names(&self, path: &str) -> Vec<String> {
        let listed = self.mcp(path, "tools/list", json!({})).await.1;
        listed["result"]["tools"]
            .as_array()
            .unwrap()
            .iter()
            .map(|tool| tool["name"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Makes a call that must be held. Answers it as `approver` sees it, and what the caller will be told.
    pub async fn held(&self, approver: &Client, name: &str, arguments: Value) -> (Value, JoinHandle<String>) {
        let (caller, name, before) = (self.clone(), name.to_owned(), approver.items("call.list").await);
        let is_new = |call: &&Value| before.iter().all(|old| old["id"] != call["id"]);
        let reply = tokio::spawn(async move { caller.use_tool(&name, arguments).await });
        let newest = |list: &Value| list["items"].as_array().unwrap().iter().find(is_new).cloned();
        (newest(&approver.until("call.list", json!({}), |list| newest(list).is_some()).await).unwrap(), reply)
    }

    /// Runs an operation, approves the request that it may become, and waits for its job.
    pub async fn see_through(&self, op: &str, input: Value) {
        let mut output = self.ok(op, input).await;
        if output["state"] == "waiting" {
            let approved = self.approve(&output["change"]).await;
            output = approved["calls"][0]["outcome"].clone();
        }
        if output["job"].is_string() {
            let job = self.job_end(&output).await;
            assert_eq!(job["state"], "done", "{job:#}");
        }
    }

    pub async fn install(&self, source: Value) {
        self.see_through("plugin.install", source).await;
    }

    /// Answers the request once it has been applied.
    pub async fn approve(&self, change: &Value) -> Value {
        let shown = self.ok("change.show", json!({ "change": change })).await;
        self.finish("change.approve", json!({ "change": change, "digest": shown["digest"] })).await;
        self.ok("change.show", json!({ "change": change })).await
    }

    /// Each is like `{ "functions": …, "effect": … }`, and gets a reason if it has none.
    pub async fn set_rules(&self, mut rules: Value) -> Value {
        for rule in rules.as_array_mut().unwrap() {
            rule.as_object_mut().unwrap().entry("reason").or_insert("the rule says so".into());
        }
        self.ok("policy.set", json!({ "rules": rules, "reason": "For a test" })).await
    }

    /// The newest job's calls, newest first, once `is_complete`.
    pub async fn trace(&self, is_complete: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let job = self.items("job.list").await.into_iter().find(|job| job["starter"].is_string()).unwrap();
        let read =
            async || self.ok("job.trace", json!({ "job": job["id"] })).await["items"].as_array().unwrap().clone();
        in_time(async { while !is_complete(&read().await) {} }).await.unwrap();
        read().await
    }
}

/// A tool's text, after `error: ` if it failed; else the code of the fault, or the status.
pub fn text((status, message): (u16, Value)) -> String {
    match (message["result"]["content"][0]["text"].as_str(), &message["error"]["code"]) {
        (Some(text), _) if message["result"]["isError"] == true => format!("error: {text}"),
        (Some(text), _) => text.to_owned(),
        (None, Value::Null) => status.to_string(),
        (None, code) => code.to_string(),
    }
}

/// An install's input for a folder with these files.
pub fn upload<T: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'static str, T)>) -> Value {
    let files = files.into_iter().map(|(path, contents)| (path, data_encoding::BASE64.encode(contents.as_ref())));
    json!({ "source": "folder", "files": Value::from_iter(files) })
}

/// A local plugin with the tools `look`, `change` and `check`. `top` and `more` go before and after its server.
pub fn probe_files(name: &str, top: &str, more: &str) -> Vec<(&'static str, String)> {
    let tool = |name: &str, is_read: bool| {
        let schema = json!({ "type": "object", "properties": { "python": { "type": "string" } } });
        json!({ "name": name, "inputSchema": schema, "annotations": { "readOnlyHint": is_read, "openWorldHint": false } })
    };
    let tools = json!([tool("look", true), tool("change", false), tool("check", true)]);
    let manifest = format!(
        "name = '{name}'\nversion = '1.0.0'\ndescription = 'Misbehaves'\n{top}\n\
         [[servers]]\nname = 'main'\ncommand = ['python3', 'probe.py']\n{more}"
    );
    vec![
        ("plugin.toml", manifest),
        ("probe.py", include_str!("probe_plugin.py").to_owned()),
        ("tools.json", tools.to_string()),
        ("tools.listing.json", json!({ "main": tools }).to_string()),
    ]
}
