//! Reading reviews and reports.

use serde_json::{Value, json};

use super::Client;

/// For [`super::Desk::source`]: a secret, a setting and an agent that combines all three.
pub const TRIAGE: &str = r##"headers = { Authorization = "Bearer {secrets.token}" }
[secrets.token]
description = "From the desk"
[settings.queue]
required = true
example = "support"
[agents.triage]
prompt = "Sort the tickets."
model = "fast"
[flows.morning]
agents = ["triage"]
[triggers.mention]
starts = "morning"
channel = "#support"
[[policy]]
functions = "send"
effect = "allow"
reason = "replies are routine"
"##;

impl Client {
    pub async fn inspect(&self, input: Value) -> Value {
        self.ok("plugin.inspect", input).await
    }

    /// What the gateway decides for a key's call.
    pub async fn decides(&self, function: &str) -> String {
        let tried = self.ok("policy.try", json!({ "function": function })).await;
        tried["decision"]["effect"].as_str().unwrap().to_owned()
    }

    pub async fn withhold(&self, member: &str, permissions: &[&str]) {
        for permission in permissions {
            self.ok("member.permission.set", json!({ "member": member, "permission": permission, "granted": false }))
                .await;
        }
    }
}

pub fn with(mut input: Value, more: Value) -> Value {
    input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    input
}

/// A phrase, or all of those in a value, in English.
pub fn said(value: &Value) -> String {
    let words = countersign_domain::base::text::in_words(value, countersign_domain::base::Language::default());
    words.as_str().map_or_else(|| words.to_string(), str::to_owned)
}

pub fn function<'a>(screen: &'a Value, name: &str) -> &'a Value {
    let all = ["functions", "granted"].into_iter().flat_map(|list| screen["may_do"][list].as_array().unwrap());
    all.into_iter().find(|function| function["name"] == name).unwrap_or_else(|| panic!("{name} in {screen:#}"))
}

/// As in "ask: it writes".
pub fn decision(screen: &Value, name: &str) -> String {
    let decision = &function(screen, name)["decision"];
    format!("{}: {}", said(&decision["effect"]), said(&decision["reason"]))
}

/// Each step as "done", or as its permission and its command without the workspace.
pub fn steps(report: &Value) -> Vec<String> {
    let step = |step: &Value| match step["command"].as_str() {
        Some(command) => format!("{}: {}", said(&step["permission"]), command.split(" --workspace").next().unwrap()),
        None => said(&step["state"]),
    };
    report["steps"].as_array().unwrap().iter().map(step).collect()
}
