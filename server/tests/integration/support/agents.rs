//! Plugins with agents, and their jobs.

use openrouter_stand_in::StandIn;
use serde_json::{Value, json};
use slack_stand_in::{Slack, TOKEN};

use super::review::with;
use super::{Client, Desk, upload};

pub const SIGNING_SECRET: &str = "8f742231b10e8888abcd99yyyzzz85a5";

/// An install's input for a plugin whose agent `work` is followed by `more`. All that it asks for is granted.
pub fn agent_plugin(name: &str, more: &str) -> Value {
    let manifest =
        format!("name = '{name}'\nversion = '1.0.0'\ndescription = 'Works'\n[agents.work]\nprompt = 'Do it.'\n{more}");
    with(
        upload([("plugin.toml", manifest)]),
        json!({ "accept_uses": true, "accept_provides": true, "accept_reads": true }),
    )
}

/// The agent `clerk.work`, which may read and post at the desk.
pub async fn clerk(client: &Client) -> Desk {
    let desk = Desk::installed(client).await;
    client.install(agent_plugin("clerk", "[grants]\nuses = ['desk.read', 'desk.post']")).await;
    desk
}

/// What the model was last told of its calls.
pub fn results(model: &StandIn) -> Vec<String> {
    let messages = model.requests().pop().unwrap().body["messages"].take();
    let results = messages.as_array().unwrap().iter().filter(|message| message["role"] == "tool");
    results.map(|message| message["content"].as_str().unwrap().to_owned()).collect()
}

impl Client {
    /// Answers the input that names the job.
    pub async fn start_agent(&self, agent: &str) -> Value {
        json!({ "job": self.ok("agent.run", json!({ "agent": agent, "text": "Get on with it" })).await["job"] })
    }

    /// Answers the job once it has ended or waits.
    pub async fn run_agent(&self, agent: &str) -> Value {
        self.job_end(&self.start_agent(agent).await).await
    }

    pub async fn job_over(&self, job: &Value) -> Value {
        self.until("job.show", job.clone(), |job| job["state"] == "done" || job["state"] == "failed").await
    }

    pub async fn jobs_of(&self, agent: &str) -> Vec<Value> {
        self.ok("job.list", json!({ "subject": agent })).await["items"].as_array().unwrap().clone()
    }

    pub async fn finding_kinds(&self) -> Vec<String> {
        self.items("finding.list").await.iter().map(|finding| finding["kind"].as_str().unwrap().to_owned()).collect()
    }

    /// Adds the connection `chat`, and binds `#ops`.
    pub async fn connect_slack(&self) -> Slack {
        let slack = Slack::start().await.unwrap();
        self.ok(
            "connection.slack.add",
            json!({ "name": "chat", "url": slack.url, "token": TOKEN, "signing_secret": SIGNING_SECRET }),
        )
        .await;
        self.ok("channel.bind", json!({ "channel": "#ops" })).await;
        slack
    }
}
