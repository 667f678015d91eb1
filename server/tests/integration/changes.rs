use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::{Client, TestServer, minutes};

struct Scene {
    server: TestServer,
    team: Client,
    agent: Client,
}

/// A team with a running app called "probe", and an agent.
async fn scene() -> Scene {
    let server = TestServer::start().await;
    let team = server.team().await;
    team.probe_app("probe").await;
    Scene { agent: team.agent().await, server, team }
}

/// Files a request, and answers the input that names it.
async fn ask(agent: &Client, op: &str, input: Value) -> Value {
    let (status, output) = agent.call(op, input).await;
    assert_eq!((status, &output["state"]), (202, &json!("waiting")), "{output}");
    json!({ "change": output["change"] })
}

async fn approval(reviewer: &Client, change: &Value) -> Value {
    json!({ "change": change["change"], "digest": reviewer.ok("change.show", change.clone()).await["digest"] })
}

fn probe() -> Value {
    json!({ "app": "probe" })
}

#[tokio::test]
async fn a_keys_removal_waits_for_a_ticked_box_and_runs_once_under_the_approver() {
    let Scene { server, team, agent } = scene().await;
    let admin = server.member(&team, "admin").await;
    let change = ask(&agent, "app.remove", json!({ "app": "probe", "ticked": true, "reason": " Unused " })).await;
    assert_eq!(ask(&agent, "app.remove", json!({ "app": "PROBE" })).await, change);
    let shown = team.ok("change.show", change.clone()).await;
    assert_eq!(
        json!([shown["kind"], shown["requester"], shown["reason"], shown["calls"][0]["permission"]]),
        json!(["app_change", "Agent (owner@example.com)", "Unused", "apps.write"])
    );

    let mut approval = approval(&team, &change).await;
    assert_eq!(admin.refusal("change.approve", approval.clone()).await, "400 error_not_ticked");
    approval["ticked"] = true.into();
    assert_eq!(agent.refusal("change.approve", approval.clone()).await, "403 error_not_for_keys");
    assert_eq!(team.app("probe").await["state"], "running");

    let clicks = join_all(
        [&team, &admin].repeat(4).into_iter().map(|reviewer| reviewer.refusal("change.approve", approval.clone())),
    )
    .await;
    assert_eq!(clicks.iter().filter(|click| *click == "409 error_decided").count(), 7, "{clicks:?}");
    let done = agent.until("change.show", change.clone(), |change| change["state"] == "approved").await;
    assert_eq!(team.job_end(&done["calls"][0]["outcome"]).await["state"], "done");

    let removals = team.ok("audit.list", json!({ "op": "app.remove" })).await["items"].clone();
    assert_eq!(
        json!([removals[0]["who"], removals[0]["change"], removals[0]["via"], removals[1]]),
        json!([done["decision"]["who"], change["change"], "api", null])
    );
    assert_eq!(team.audited("change.").await, ["change.file", "change.approve"]);
}

#[tokio::test]
async fn over_mcp_even_a_persons_token_only_asks() {
    let Scene { team, server: _server, .. } = scene().await;
    let (_, reply) = team.tool("app_remove", json!({ "app": "probe", "ticked": true })).await;
    let change = json!({ "change": reply["result"]["structuredContent"]["change"] });
    assert_eq!(team.ok("change.show", change).await["via"], "mcp");
    assert_eq!(team.app("probe").await["state"], "running");
    assert_eq!(team.tool("app_status", json!({ "app": "none" })).await.1["result"]["isError"], true);
    for hidden in ["change_approve", "app_login", "key_create", "chat_list"] {
        assert_eq!(team.tool(hidden, json!({})).await.1["error"]["code"], -32602, "{hidden}");
    }
}

#[tokio::test]
async fn an_approval_is_for_the_delta_that_was_shown() {
    let Scene { team, agent, server: _server } = scene().await;
    let change = ask(&agent, "app.start", json!({ "recipe": "radicale" })).await;
    let outdated = approval(&team, &change).await;
    team.ok("app.start", json!({ "recipe": "radicale" })).await;
    assert_eq!(team.refusal("change.approve", outdated).await, "409 error_change_moved");

    let shown = team.ok("change.show", change.clone()).await;
    assert_eq!(
        json!([shown["state"], shown["has_moved"], shown["calls"][0]["delta"]["title"]["args"]["name"]]),
        json!(["waiting", true, "Radicale 2"])
    );
    team.finish("change.approve", approval(&team, &change).await).await;
    assert_eq!(team.app("Radicale 2").await["recipe"], "radicale");
}

#[tokio::test]
async fn a_successor_of_the_same_name_is_spared() {
    let Scene { server: _server, team, agent } = scene().await;
    let change = ask(&agent, "app.stop", probe()).await;
    team.finish("app.remove", json!({ "app": "probe", "ticked": true })).await;
    team.probe_app("probe").await;
    assert_eq!(team.ok("change.show", change.clone()).await["calls"][0]["obstacle"]["key"], "error_target_replaced");
    let approved = team.ok("change.approve", approval(&team, &change).await).await;
    assert_eq!(team.job_end(&approved).await["state"], "failed");
    assert_eq!(team.app("probe").await["state"], "running");
}

#[tokio::test]
async fn calls_run_in_order_and_a_refused_one_leaves_the_others() {
    let Scene { server, team, agent } = scene().await;
    let mut calls = Vec::new();
    for op in ["app.stop", "app.restart", "app.remove"] {
        let shown = team.ok("change.show", ask(&agent, op, probe()).await).await;
        calls.push(json!({ "op": op, "input": probe(), "delta": shown["calls"][0]["delta"] }));
    }
    // Agents file one call at a time, so the three are joined here.
    let change = json!({ "change": team.items("change.list").await[0]["id"] });
    let body = json!({ "kind": "app_change", "requester": "Agent", "via": "api", "filed_at": "2027-01-01T00:00:00Z", "calls": calls, "outcomes": [] });
    server
        .sql("UPDATE pending SET body = $1 WHERE id = $2", &[&body.to_string(), change["change"].as_str().unwrap()])
        .await;

    let mut approval = approval(&team, &change).await;
    approval["ticked"] = true.into();
    team.job_end(&team.ok("change.approve", approval).await).await;
    let shown = team.ok("change.show", change).await;
    let outcomes: Vec<_> = shown["calls"].as_array().unwrap().iter().map(|call| &call["outcome"]["state"]).collect();
    assert_eq!(outcomes, ["applied", "refused", "applied"]);
    assert_eq!(team.audited("app.").await, ["app.start", "app.stop", "app.remove"]);
}

#[tokio::test]
async fn a_call_that_the_approver_may_not_make_is_refused_and_reported() {
    let Scene { server, team, agent } = scene().await;
    let reviewer = server.member(&team, "viewer").await;
    let change = ask(&agent, "app.stop", probe()).await;
    assert_eq!(reviewer.refusal("change.show", change.clone()).await, "404 error_no_change");
    team.ok(
        "member.permission.set",
        json!({ "member": "viewer@example.com", "permission": "changes.review", "granted": true }),
    )
    .await;

    reviewer.job_end(&reviewer.ok("change.approve", approval(&reviewer, &change).await).await).await;
    assert_eq!(
        agent.ok("change.show", change).await["calls"][0]["outcome"]["reason"]["args"]["permission"],
        "apps.write"
    );
    assert_eq!(team.app("probe").await["state"], "running");
}

#[tokio::test]
async fn a_request_is_rejected_withdrawn_or_expires() {
    let Scene { server, team, agent } = scene().await;
    let (rejected, withdrawn) = (ask(&agent, "app.stop", probe()).await, ask(&agent, "app.restart", probe()).await);
    let expired = ask(&agent, "app.remove", probe()).await;
    assert_eq!(team.ok("change.count", json!({})).await["waiting"], 3);
    assert!(team.agent().await.items("change.list").await.is_empty());

    team.ok("change.reject", json!({ "change": rejected["change"], "note": "Still in use" })).await;
    agent.ok("change.withdraw", withdrawn.clone()).await;
    server.platform.clock.skip(minutes(7 * 24 * 60));
    for (change, state) in [(&rejected, "rejected"), (&withdrawn, "withdrawn"), (&expired, "expired")] {
        assert_eq!(agent.ok("change.show", change.clone()).await["state"], state);
        assert_eq!(team.call("change.approve", approval(&team, change).await).await.0, 409);
    }
    assert_eq!(agent.ok("change.show", rejected).await["decision"]["note"], "Still in use");
    assert_eq!(team.ok("change.count", json!({})).await["waiting"], 0);
}

#[tokio::test]
async fn an_agent_cannot_flood_the_reviewers() {
    let server = TestServer::start().await;
    let agent = server.owner.agent().await;
    let start = |name: usize| json!({ "recipe": "radicale", "name": name.to_string() });
    assert_eq!(
        agent.refusal("app.start", json!({ "recipe": "radicale", "reason": "x".repeat(1001) })).await,
        "400 error_note_long"
    );
    for name in 0..20 {
        ask(&agent, "app.start", start(name)).await;
    }
    assert_eq!(agent.refusal("app.start", start(20)).await, "409 error_too_many_requests");
}

#[tokio::test]
async fn a_member_sees_and_withdraws_what_their_own_key_has_asked_for() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (member, viewer) = (server.member(&team, "member").await, server.member(&team, "viewer").await);
    let change = member.agent().await.ok("app.start", json!({ "recipe": "radicale" })).await["change"].take();
    assert_eq!([member.items("change.list").await.len(), viewer.items("change.list").await.len()], [1, 0]);
    assert_eq!(team.refusal("change.withdraw", json!({ "change": change })).await, "403 error_not_requester");
    member.ok("change.withdraw", json!({ "change": change })).await;
    assert_eq!(member.items("change.list").await[0]["state"], "withdrawn");
}
