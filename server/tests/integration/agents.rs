//! Agents' jobs: starting, waiting for a person, stopping, and outlasting the server.

use openrouter_stand_in::{KEY, Refusal, Script};
use serde_json::json;

use crate::support::agents::{agent_plugin, clerk, results};
use crate::support::review::{said, with};
use crate::support::{Installation, TestServer, minutes, probe_files, upload};

#[tokio::test]
async fn a_job_calls_through_the_gateway_and_its_words_are_for_its_starter() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (desk, member, viewer) =
        (clerk(&team).await, server.member(&team, "member").await, server.member(&team, "viewer").await);
    server.model.play([Script::call("desk__read", json!({ "text": "ticket-77" })), Script::say("One is open.")]);
    let job = member.run_agent("Clerk.Work").await;
    assert_eq!((&job["state"], &job["tokens"], &job["cost_usd"]), (&json!("done"), &json!(2000), &json!(0.00028)));
    assert_eq!(desk.called(), ["read"]);
    assert!(results(&server.model)[0].contains("<untrusted>"));

    let input = json!({ "job": job["id"] });
    for (reader, may_read) in [(&member, true), (&team, true), (&viewer, false), (&member.agent().await, false)] {
        assert_eq!(reader.ok("job.result", input.clone()).await["answer"] == "One is open.", may_read);
    }
    let [own, other] = [member.ok("job.trace", input.clone()).await, viewer.ok("job.trace", input).await];
    assert!(own.to_string().contains("ticket-77") && !other.to_string().contains("ticket-77"));
    assert_eq!(other["items"][0]["decision"]["effect"], "allow");

    assert_eq!(member.refusal("agent.run", json!({ "agent": "clerk.work", "text": " " })).await, "400 error_task");
    let misspelt = member.call("agent.run", json!({ "agent": "clerk.wrok", "text": "Go" })).await.1;
    assert!(misspelt["detail"].as_str().unwrap().contains("clerk.work"), "{misspelt}");
    assert_eq!(
        member
            .command_line()
            .await
            .output(&format!("agent run clerk.work Go --workspace {}", team.workspace().await), "")
            .await,
        "Okay.\n"
    );
}

#[tokio::test]
async fn no_secret_of_the_workspace_reaches_an_agents_model() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, clerk(&server.owner).await);
    let secret = owner.ok("event.source.add", json!({ "name": "Till" })).await["secret"].take();
    server.model.play([Script::call("desk__read", json!({ "text": secret }))]);
    owner.job_over(&owner.ok("agent.run", json!({ "agent": "clerk.work", "text": secret })).await).await;
    let mut told = vec![server.model.requests()[0].body["messages"].to_string(), results(&server.model).remove(0)];
    owner.set_rules(json!([{ "functions": "desk.read", "effect": "refuse", "reason": secret }])).await;
    server.model.play([Script::call("desk__read", json!({}))]);
    owner.run_agent("clerk.work").await;
    told.push(results(&server.model).remove(0));
    assert!(told.iter().all(|text| text.contains("••••••") && !text.contains("whsec_")), "{told:?}");
}

#[tokio::test]
async fn a_key_starts_only_the_agents_of_its_plugins_and_its_job_ends_with_it() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, clerk(&server.owner).await);
    let limited = owner.issue("key.create", json!({ "name": "Desk", "plugins": ["desk"] })).await;
    assert_eq!(limited.call("agent.run", json!({ "agent": "clerk.work", "text": "Go" })).await.0, 404);

    let key = owner.ok("key.create", json!({ "name": "Cron" })).await;
    let agent = owner.with_token(key["token"].as_str().unwrap());
    server.model.play([Script::say("Now").held_after("Now").and_call("desk__read", json!({}))]);
    let job = agent.start_agent("clerk.work").await;
    server.model.wait_until(|requests| requests.len() == 1).await;
    assert_eq!(agent.ok("job.result", job.clone()).await["origin"], "api_key");
    owner.ok("key.revoke", json!({ "key": key["id"] })).await;
    server.model.release();
    assert_eq!(owner.job_over(&job).await["state"], "failed");
    assert!(desk.called().is_empty());
}

#[tokio::test]
async fn a_held_call_is_denied_expires_or_is_withdrawn_with_its_job() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, clerk(&server.owner).await);
    let held = async || {
        server.model.play([Script::call("desk__post", json!({ "text": "Hello" }))]);
        let job = owner.run_agent("clerk.work").await;
        assert_eq!(job["state"], "waiting");
        (json!({ "job": job["id"] }), json!({ "call": owner.items("call.list").await[0]["id"] }))
    };

    let (job, call) = held().await;
    owner.ok("call.deny", with(call, json!({ "reason": "Not today" }))).await;
    assert_eq!(owner.job_over(&job).await["state"], "done");
    assert!(results(&server.model)[0].contains("Not today"));

    let (job, _) = held().await;
    server.platform.clock.skip(minutes(4 * 24 * 60));
    owner.job_over(&job).await;
    assert!(results(&server.model)[0].contains("Nobody answered in time"));

    let (job, call) = held().await;
    owner.ok("job.stop", job.clone()).await;
    assert_eq!(said(&owner.job_over(&job).await["failure"]), "Stopped by owner@example.com.");
    assert_eq!(owner.refusal("call.approve", call).await, "409 error_decided");
    assert!(desk.called().is_empty());
}

#[tokio::test]
async fn a_flow_hands_each_answer_on_and_a_job_that_never_ends_is_ended() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    owner
        .install(agent_plugin("pair", "[agents.check]\nprompt = 'Check it.'\n[flows.both]\nagents = ['work', 'check']"))
        .await;
    server.model.play([Script::say("A draft"), Script::say("Checked")]);
    let job = owner.run_agent("pair.both").await;
    assert_eq!(owner.ok("job.result", json!({ "job": job["id"] })).await["answer"], "Checked");
    let second = server.model.requests()[1].body["messages"].to_string();
    assert!(second.contains("Check it.") && second.contains("A draft") && !second.contains("Do it."), "{second}");

    server.model.play(vec![Script::call("nothing", json!({})); 40]);
    assert_eq!(owner.run_agent("pair.work").await["failure"]["key"], "turn_too_long");
    assert_eq!(server.model.requests().len(), 2 + 30);
}

#[tokio::test]
async fn a_job_outlasts_a_busy_provider() {
    let server = TestServer::start().await;
    server.owner.install(agent_plugin("clerk", "")).await;
    server.model.play([Refusal { retry_after: Some(30), ..Refusal::new(429, "Rate limited", json!({})) }.into()]);
    let job = server.owner.start_agent("clerk.work").await;
    while server.owner.ok("job.show", job.clone()).await["state"] == "running" && server.model.requests().len() < 2 {
        server.platform.clock.skip(std::time::Duration::from_secs(2));
    }
    let ended = server.owner.job_over(&job).await;
    assert_eq!((&ended["state"], server.model.requests().len()), (&json!("done"), 2));
    assert_eq!(ended["steps"][0]["what"]["key"], "step_model_busy");
}

#[tokio::test]
async fn a_job_waits_across_a_crash_and_a_call_that_was_cut_short_is_not_made_again() {
    let mut installation = Installation::new().await;
    installation
        .env
        .extend([("OPENROUTER_API_KEY", KEY.to_owned()), ("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned())]);
    let (server, model) = (installation.serve().await, installation.model.clone());
    let owner = installation.owner(&server).await;
    let desk = clerk(&owner).await;
    model.play([Script::call("desk__post", json!({ "text": "Posted" }))]);
    let job = json!({ "job": owner.run_agent("clerk.work").await["id"] });
    server.kill().await;

    let server = installation.serve().await;
    owner.ok("call.approve", json!({ "call": owner.items("call.list").await[0]["id"] })).await;
    assert_eq!(owner.job_over(&job).await["state"], "done");
    assert_eq!((desk.called(), model.requests().len()), (vec!["post".to_owned()], 2));

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    owner
        .install(upload(probe_files("probe", &format!("hosts = ['{address}']"), "[agents.work]\nprompt = 'Do it.'")))
        .await;
    model
        .play([Script::call("probe__look", json!({ "python": format!("greeting('127.0.0.1', {})", address.port()) }))]);
    let job = owner.start_agent("probe.work").await;
    let _in_mid_call = listener.accept().await.unwrap();
    server.kill().await;

    let _server = installation.serve().await;
    assert_eq!(owner.job_over(&job).await["state"], "done");
    assert!(results(&model)[0].contains("may have been carried out"));
    assert_eq!(owner.ok("job.trace", job).await["items"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_turn_of_the_assistant_is_a_job_that_nobody_else_sees() {
    let server = TestServer::start().await;
    let team = server.team().await;
    server.member(&team, "member").await.ask("Hello").await;
    assert_eq!(server.rows(&["jobs"]).await, 1);
    assert!(team.items("job.list").await.is_empty());
    assert_eq!(team.ok("spend.show", json!({})).await["by_person"][0]["name"], "member@example.com");
}
