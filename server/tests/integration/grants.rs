//! What an agent may call, checked at each call.

use openrouter_stand_in::Script;
use serde_json::{Value, json};

use crate::support::agents::{agent_plugin, clerk, results};
use crate::support::review::with;
use crate::support::{Desk, TestServer, probe_files, upload};

const NOT_GRANTED: &str = "was not granted";

#[tokio::test]
async fn an_agent_calls_only_what_it_was_granted_whatever_the_policy_allows() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, clerk(&server.owner).await);
    owner.set_rules(json!([{ "functions": "*", "effect": "allow" }])).await;
    let others = ["desk__purge", "countersign__records_query", "desk.purge", "countersign__resume", "app_remove"];
    let others = others.map(|tool| tool.replace('.', "_"));
    server.model.play([others
        .iter()
        .fold(Script::default(), |script, tool| script.and_call(tool, json!({ "collection": "any" })))]);
    owner.run_agent("clerk.work").await;

    let offered = &server.model.requests()[0].body["tools"];
    assert_eq!(
        Value::from_iter(offered.as_array().unwrap().iter().map(|tool| tool["function"]["name"].clone())),
        json!(["desk__post", "desk__read"])
    );
    let told = results(&server.model);
    assert!(
        told.iter().all(|result| result.contains("error"))
            && told[..2].iter().all(|result| result.contains(NOT_GRANTED)),
        "{told:#?}"
    );
    assert!(desk.called().is_empty());
}

#[tokio::test]
async fn a_revoked_grant_ends_at_the_next_call_even_one_that_is_approved() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, clerk(&server.owner).await);
    let read = Script::call("desk__read", json!({}));
    server.model.play([read.clone(), Script { text: "Again".to_owned(), ..read }.held_after("Again")]);
    let job = owner.start_agent("clerk.work").await;
    server.model.wait_until(|requests| requests.len() == 2).await;
    owner.ok("plugin.revoke", json!({ "plugin": "clerk", "uses": ["desk.read"] })).await;
    server.model.release();
    assert_eq!(owner.job_over(&job).await["state"], "done");
    assert!(results(&server.model)[1].contains(NOT_GRANTED));

    server.model.play([Script::call("desk__post", json!({}))]);
    let job = json!({ "job": owner.run_agent("clerk.work").await["id"] });
    owner.ok("plugin.revoke", json!({ "plugin": "clerk", "uses": true })).await;
    owner.call("call.approve", json!({ "call": owner.items("call.list").await[0]["id"] })).await;
    owner.job_over(&job).await;
    assert_eq!(desk.called(), ["read"]);
}

#[tokio::test]
async fn one_plugin_fills_records_and_another_reads_them_and_its_answers() {
    let server = TestServer::start().await;
    let (owner, model) = (&server.owner, &server.model);
    owner.install(agent_plugin("writer", "[grants]\nprovides = ['tasks', 'salaries']")).await;
    owner.install(agent_plugin("reader", "[grants]\nreads = ['records:tasks', 'results:writer']")).await;
    let put = |collection: &str, key: &str, state: &str| json!({ "collection": collection, "key": key, "value": { "state": state } });
    let puts = [put("tasks", "paint", "open"), put("tasks", "sweep", "done"), put("salaries", "top", "high")];
    model.play([
        puts.into_iter().fold(Script::default(), |script, one| script.and_call("countersign__records_put", one)),
        Script::say("Three stored"),
    ]);
    owner.run_agent("writer.work").await;

    let reading =
        Script::call("countersign__records_query", json!({ "collection": "tasks", "where": { "state": "open" } }))
            .and_call("countersign__results", json!({ "plugin": "writer" }))
            .and_call("countersign__records_query", json!({ "collection": "salaries" }))
            .and_call("countersign__results", json!({ "plugin": "reader" }))
            .and_call("countersign__records_put", put("tasks", "paint", "done"));
    model.play([reading.clone()]);
    owner.run_agent("reader.work").await;
    let told = results(model);
    assert!(told[0].contains("paint") && !told[0].contains("sweep") && told[1].contains("Three stored"), "{told:#?}");
    assert!(told[2..].iter().all(|result| result.contains(NOT_GRANTED)), "{told:#?}");

    owner.install(agent_plugin("squatter", "[grants]\nprovides = ['tasks']")).await;
    model.play([reading.clone()]);
    owner.run_agent("squatter.work").await;
    assert!([0, 4].iter().all(|&call| results(model)[call].contains("Another plugin fills")));

    owner.ok("plugin.revoke", json!({ "plugin": "reader", "reads": true })).await;
    model.play([reading]);
    owner.run_agent("reader.work").await;
    assert!(results(model).iter().all(|result| result.contains(NOT_GRANTED)));
    owner.see_through("plugin.remove", json!({ "plugin": "writer", "ticked": true })).await;
    assert_eq!(server.rows(&["records"]).await, 0);
}

#[tokio::test]
async fn a_server_gets_a_model_call_only_with_its_grant_and_the_job_pays() {
    let server = TestServer::start().await;
    let (owner, model) = (&server.owner, &server.model);
    owner.install(upload(probe_files("probe", "", "[agents.work]\nprompt = 'Do it.'\n[grants]\nmodel = true"))).await;
    let asking = Script::call("probe__look", json!({ "python": "sample('Name a colour')" }));
    model.play([asking.clone()]);
    assert_eq!(owner.run_agent("probe.work").await["tokens"], 2000);
    assert!(results(model)[0].contains("not granted model calls"), "{:?}", results(model));

    owner.ok("plugin.grant", json!({ "plugin": "probe", "accept_model": true })).await;
    model.play([asking, Script::say("Teal")]);
    assert_eq!(owner.run_agent("probe.work").await["tokens"], 3000);
    assert!(results(model)[0].contains("Teal"));
}

#[tokio::test]
async fn a_switch_that_remains_to_be_applied_has_the_agents_ask_meanwhile() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (desk, admin) = (Desk::installed(&team).await, server.member(&team, "admin").await);
    team.withhold("admin@example.com", &["governance.write"]).await;
    let choices = json!({ "policy": { "desk.read": "refuse" }, "reason": "Not yet" });
    admin.ok("plugin.install", with(agent_plugin("clerk", "[grants]\nuses = ['desk.read']"), choices)).await;
    server.model.play([Script::default().and_call("desk__read", json!({}))]);
    assert_eq!(team.run_agent("clerk.work").await["state"], "waiting");
    assert_eq!(team.items("call.list").await[0]["reason"]["key"], "reason_switch_pending");
    assert!(desk.called().is_empty());
}
