use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Desk, TestServer, in_time, minutes};

fn this(call: &Value) -> Value {
    json!({ "call": call["id"] })
}

#[tokio::test]
async fn an_approval_is_used_once_and_only_for_that_caller_and_those_arguments() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    let (agent, arguments) = (owner.agent().await, json!({ "text": "hello" }));
    let (call, reply) = agent.held(owner, "desk__post", arguments.clone()).await;
    assert_eq!((&call["function"], &call["arguments"]), (&json!("desk.post"), &arguments));

    server.platform.clock.skip(minutes(1));
    let pending = reply.await.unwrap();
    assert!(
        pending.starts_with("error: Pending") && pending.contains(&format!("/calls/{}?", call["id"].as_str().unwrap()))
    );
    assert_eq!(agent.refusal("call.approve", this(&call)).await, "403 error_not_for_keys");
    let token = owner.issue("token.create", json!({ "name": "Found by an agent" })).await;
    assert_eq!(token.refusal("call.approve", this(&call)).await, "403 error_consent");
    owner.ok("call.approve", this(&call)).await;
    assert_eq!(owner.refusal("call.approve", this(&call)).await, "409 error_decided");

    let other = owner.agent().await;
    let _held = (
        agent.held(owner, "desk__post", json!({ "text": "hello!" })).await,
        other.held(owner, "desk__post", arguments.clone()).await,
    );
    assert!(other.use_tool("countersign__resume", this(&call)).await.contains("no held call"));
    assert_eq!(desk.called(), [""; 0]);

    let mut repeats = [(); 4].map(|()| Box::pin(agent.use_tool("desk__post", arguments.clone())));
    assert_eq!(futures::future::select_all(&mut repeats).await.0, "hello");
    assert!(agent.use_tool("countersign__resume", this(&call)).await.contains("no held call"));
    assert_eq!(desk.called(), ["post"]);
    assert!(!json!(owner.items("audit.list").await).to_string().contains("hello"));
}

#[tokio::test]
async fn a_held_call_is_resumed_by_its_id_and_a_denied_one_returns_the_reason() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    let agent = owner.agent().await;
    let (call, reply) = agent.held(owner, "desk__post", json!({ "text": "first" })).await;
    server.platform.clock.skip(minutes(1));
    reply.await.unwrap();
    owner.ok("call.approve", this(&call)).await;
    assert_eq!(agent.use_tool("countersign__resume", this(&call)).await, "first");

    let (call, reply) = agent.held(owner, "desk__purge", json!({})).await;
    owner.ok("call.deny", json!({ "call": call["id"], "reason": "Not today" })).await;
    for told in [reply.await.unwrap(), agent.use_tool("desk__purge", json!({})).await] {
        assert!(told.starts_with("error: Refused: owner@example.com denied this call: Not today"), "{told}");
    }
    assert_eq!(desk.called(), ["post"]);
    let trace = owner.trace(|calls| calls[1]["outcome"] == "done").await;
    assert_eq!(trace.iter().map(|call| call["hold"].clone()).collect::<Vec<_>>(), ["denied", "used"]);
}

#[tokio::test]
async fn an_approval_does_not_outlast_a_stricter_rule_its_hour_or_the_plugins_version() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    let agent = owner.agent().await;
    let approved = async |n: u32| {
        let (call, reply) = agent.held(owner, "desk__post", json!({ "n": n })).await;
        server.platform.clock.skip(minutes(1));
        reply.await.unwrap();
        owner.ok("call.approve", this(&call)).await;
    };
    approved(1).await;
    owner.set_rules(json!([{ "functions": "desk.post", "effect": "refuse" }])).await;
    assert!(agent.use_tool("desk__post", json!({ "n": 1 })).await.starts_with("error: Refused"));
    owner.set_rules(json!([{ "functions": "desk.post", "effect": "ask" }])).await;
    agent.held(owner, "desk__post", json!({ "n": 1 })).await.1.abort();

    approved(2).await;
    server.platform.clock.skip(minutes(61));
    agent.held(owner, "desk__post", json!({ "n": 2 })).await.1.abort();

    approved(3).await;
    owner.ok("plugin.remove", json!({ "plugin": "desk" })).await;
    owner.install(desk.source("timeout_seconds = 9")).await;
    let (call, _) = agent.held(owner, "desk__post", json!({ "n": 3 })).await;
    assert_eq!(call["needs_approver"], true, "reinstalling does not shed the rule");
    assert_eq!(desk.called(), [""; 0]);
}

#[tokio::test]
async fn a_keys_maker_answers_a_default_and_only_an_approver_a_rule() {
    let server = TestServer::start().await;
    let (team, desk) = (server.team().await, Desk::start().await);
    team.install(desk.source("[functions.purge]\nrequires_approval = true")).await;
    let (member, other) =
        (server.member(&team, "member").await, server.invited(&team, "other@example.com", "member").await);
    let agent = member.agent().await;
    let (call, first) = agent.held(&member, "desk__post", json!({ "n": 1 })).await;
    let (_, second) = agent.held(&member, "desk__post", json!({ "n": 2 })).await;
    assert_eq!(other.refusal("call.approve", this(&call)).await, "404 error_no_call");
    member.ok("call.approve", json!({ "call": call["id"], "for_an_hour": true })).await;
    assert_eq!(
        [first.await.unwrap(), second.await.unwrap(), agent.use_tool("desk__post", json!({})).await],
        ["done"; 3]
    );
    assert!(member.items("call.list").await.is_empty());

    team.set_rules(json!([{ "functions": "desk.post", "effect": "ask" }, { "functions": "*", "effect": "allow" }]))
        .await;
    for tool in ["desk__post", "desk__purge"] {
        let (call, reply) = agent.held(&member, tool, json!({})).await;
        assert!(member.call("call.approve", this(&call)).await.1["detail"].as_str().unwrap().contains("calls.approve"));
        assert_eq!(
            team.refusal("call.approve", json!({ "call": call["id"], "for_an_hour": true })).await,
            "409 error_allowance"
        );
        team.ok("call.approve", this(&call)).await;
        assert_eq!(reply.await.unwrap(), "done");
    }

    team.set_rules(json!([])).await;
    server.platform.clock.skip(minutes(61));
    let (call, reply) = agent.held(&member, "desk__post", json!({})).await;
    team.ok("key.revoke", json!({ "key": call["caller"]["id"] })).await;
    assert_eq!(reply.await.unwrap(), "-32603");
    assert_eq!(team.ok("call.show", this(&call)).await["state"], "withdrawn");
    assert_eq!(desk.called().len(), 5);
}

#[tokio::test]
async fn an_allowance_is_seen_and_ended_by_who_may_answer_its_calls() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (desk, member, viewer) =
        (Desk::installed(&team).await, server.member(&team, "member").await, server.member(&team, "viewer").await);
    let agent = member.agent().await;
    let (call, reply) = agent.held(&member, "desk__post", json!({})).await;
    member.ok("call.approve", json!({ "call": call["id"], "for_an_hour": true })).await;
    assert_eq!(reply.await.unwrap(), "done");

    let given = team.items("call.allowance.list").await.remove(0);
    assert_eq!((&given["function"], &given["who"]), (&json!("desk.post"), &json!("member@example.com")));
    assert!(viewer.items("call.allowance.list").await.is_empty());
    let end = json!({ "allowance": given["id"] });
    assert_eq!(viewer.refusal("call.allowance.end", end.clone()).await, "404 error_no_allowance");
    assert_eq!(server.owner.refusal("call.allowance.end", end.clone()).await, "404 error_no_allowance");
    member.ok("call.allowance.end", end).await;
    assert_eq!(agent.held(&member, "desk__post", json!({ "n": 2 })).await.0["state"], "waiting");
    assert_eq!(desk.called().len(), 1);
}

#[tokio::test]
async fn a_call_that_its_client_cancelled_does_not_run_when_it_is_approved() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    let agent = owner.agent().await;
    let post = |body: Value| agent.mcp_request(Method::POST, "").json(&body).send();
    let held = post(json!({ "id": 7, "method": "tools/call", "params": { "name": "desk__post" } })).await.unwrap();
    post(json!({ "method": "notifications/cancelled", "params": { "requestId": 7 } })).await.unwrap();
    assert!(!in_time(held.text()).await.unwrap().unwrap().contains("data:"));

    let call = owner.items("call.list").await.remove(0);
    owner.ok("call.approve", this(&call)).await;
    agent.use_tool("desk__read", json!({})).await;
    assert_eq!(
        (desk.called(), &owner.ok("call.show", this(&call)).await["state"]),
        (vec!["read".to_owned()], &json!("approved"))
    );
}

#[tokio::test]
async fn a_call_that_is_resumed_many_times_at_once_runs_once_and_asks_no_more() {
    let server = TestServer::start().await;
    let (owner, desk, agent) = (&server.owner, Desk::installed(&server.owner).await, server.owner.agent().await);
    let (call, reply) = agent.held(owner, "desk__post", json!({})).await;
    server.platform.clock.skip(minutes(1));
    assert!(reply.await.unwrap().contains("Pending"));
    let call = json!({ "call": call["id"] });
    owner.ok("call.approve", call.clone()).await;
    futures::future::join_all((0..8).map(|_| agent.use_tool("countersign__resume", call.clone()))).await;
    assert_eq!((desk.called().len(), owner.items("call.list").await.len()), (1, 0));
}
