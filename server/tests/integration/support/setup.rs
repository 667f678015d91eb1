//! Making the stand-in model use the setup assistant's tools.

use openrouter_stand_in::Script;
use serde_json::{Value, json};

use super::agents::results;
use super::{Client, TestServer, minutes};

pub fn plan(calls: &[(&str, Value)]) -> Value {
    json!({ "summary": "As you asked", "calls": Value::from_iter(calls.iter().map(|(op, input)| json!({ "op": op, "input": input }))) })
}

impl TestServer {
    /// A team with the setup assistant.
    pub async fn assisted_team(&self) -> Client {
        let team = self.team().await;
        team.install(json!({ "source": "hub:setup-assistant", "accept_reads": ["setup"] })).await;
        team
    }

    /// The person writes `text`, and the model calls a tool. Answers what it is told.
    pub async fn model_calls(&self, person: &Client, text: &str, tool: &str, input: Value) -> String {
        self.platform.clock.skip(minutes(1));
        self.model.play([Script::call(tool, input)]);
        person.ask(text).await;
        results(&self.model).pop().unwrap()
    }
}
