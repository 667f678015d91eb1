//! Metering, budgets, quotas, and the cap on the server's key.

use futures::future::join_all;
use openrouter_stand_in::{Ending, OTHER_KEY, Script, chunk};
use serde_json::{Value, json};

use crate::support::agents::{agent_plugin, clerk};
use crate::support::review::said;
use crate::support::{Chat, Client, TestServer, minutes};

pub fn costing(dollars: f64) -> Script {
    let mut last = chunk(json!({ "content": "Done" }), Some("stop"));
    last["usage"] = json!({ "prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000, "cost": dollars });
    Script::raw([last], Ending::Done)
}

/// Starts them together, and answers those that were not refused, once they have ended.
async fn fifty_jobs(client: &Client) -> Vec<Value> {
    let started =
        join_all((0..50).map(|_| client.call("agent.run", json!({ "agent": "clerk.work", "text": "Go" })))).await;
    let mut jobs = Vec::new();
    for (_, output) in started.into_iter().filter(|(status, _)| *status < 300) {
        jobs.push(client.job_over(&json!({ "job": output["job"] })).await);
    }
    jobs
}

#[tokio::test]
async fn fifty_jobs_pass_a_budget_by_one_call_at_most_and_commands_go_on_working() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, clerk(&server.owner).await);
    owner.ok("budget.set", json!({ "monthly_usd": "$2,50" })).await;
    server.model.play(vec![costing(0.3); 50]);
    let jobs = fifty_jobs(owner).await;
    let refused = jobs.iter().filter(|job| job["failure"]["key"] == "budget_is_spent").count();
    assert_eq!((server.model.requests().len(), refused), (9, 41));
    let spend = owner.ok("spend.show", json!({})).await;
    assert_eq!(
        spend["budget"],
        json!({ "monthly_usd": spend["budget"]["monthly_usd"], "spent_usd": 2.7, "level": "spent" })
    );
    assert_eq!(spend["by_agent"], json!([{ "name": "clerk.work", "calls": 9, "tokens": 9000, "cost_usd": 2.7 }]));
    assert!(owner.finding_kinds().await.contains(&"budget_spent".to_owned()));

    let (chat, shown) = owner.ask("Hello").await;
    assert!(Chat::last_line(&shown).contains("budget of $2.50 for the month is spent"), "{shown:#}");
    assert_eq!(chat.say("/start radicale").await["cards"][0]["state"], "waiting");
    assert_eq!(server.model.requests().len(), 9);

    owner.ok("budget.set", json!({ "monthly_usd": 3 })).await;
    assert!(owner.finding_kinds().await.contains(&"budget_nearly_spent".to_owned()));
    server.platform.clock.skip(minutes(32 * 24 * 60));
    assert_eq!(owner.ok("budget.show", json!({})).await["spent_usd"], 0.0);
    assert_eq!(owner.ok("spend.show", json!({ "month": spend["month"] })).await["total"]["cost_usd"], 2.7);
    assert_eq!(owner.refusal("spend.show", json!({ "month": "January" })).await, "400 error_month");
}

#[tokio::test]
async fn a_plugins_budget_stops_only_its_own_agents() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    for name in ["dear", "cheap"] {
        owner.install(agent_plugin(name, "")).await;
    }
    owner.see_through("plugin.config.set", json!({ "plugin": "dear", "budgets": { "monthly_usd": 1 } })).await;
    server.model.play([costing(1.0)]);
    owner.run_agent("dear.work").await;
    assert_eq!(owner.run_agent("dear.work").await["failure"]["key"], "plugin_budget_is_spent");
    assert_eq!(owner.run_agent("cheap.work").await["state"], "done");
}

#[tokio::test]
async fn fifty_jobs_pass_no_quota_and_the_next_day_it_starts_again() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, clerk(&server.owner).await);
    owner.ok("quota.set", json!({ "counts": "jobs", "per": "person", "per_day": 20 })).await;
    for (per, only) in [("person", "nobody@example.com"), ("key", "key-other")] {
        let misspelt = json!({ "counts": "calls", "per": per, "only": only, "per_day": 7 });
        assert_eq!(owner.refusal("quota.set", misspelt).await, "404 unknown_name");
    }
    owner.ok("quota.set", json!({ "counts": "calls", "per": "agent", "only": "clerk.work", "per_day": 7 })).await;
    server.model.play(vec![Script::call("desk__read", json!({})); 20]);
    assert_eq!((fifty_jobs(owner).await.len(), desk.called().len()), (20, 7));
    assert_eq!(owner.refusal("agent.run", json!({ "agent": "clerk.work", "text": "Go" })).await, "409 quota_is_used");

    owner.ok("quota.set", json!({ "counts": "calls", "per": "key", "per_day": 5 })).await;
    let agent = owner.agent().await;
    let told = join_all((0..50).map(|_| agent.use_tool("desk__read", json!({})))).await;
    assert_eq!(told.iter().filter(|text| text.contains("at most 5 a day for each API key")).count(), 45, "{told:?}");
    assert_eq!(owner.agent().await.use_tool("desk__read", json!({})).await, "done");

    server.platform.clock.skip(minutes(24 * 60));
    assert_eq!(agent.use_tool("desk__read", json!({})).await, "done");
    assert_eq!(owner.run_agent("clerk.work").await["state"], "done");
}

#[tokio::test]
async fn the_cap_on_the_servers_key_follows_a_person_into_a_new_team() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    server.model.play([costing(10.0)]);
    owner.ask("Hello").await;
    let team = server.team().await;
    assert!(Chat::last_line(&team.ask("Hello").await.1).contains("on the server's key are spent"));
    assert_eq!(Chat::last_line(&server.member(&team, "member").await.ask("Hello").await.1), "assistant: Okay.");

    team.ok("assistant.key.set", json!({ "key": OTHER_KEY })).await;
    assert_eq!(Chat::last_line(&team.ask("Hello").await.1), "assistant: Okay.");
    owner.ok("server.cap.set", json!({ "person": " Owner@example.com", "monthly_usd": 11 })).await;
    assert_eq!(Chat::last_line(&owner.ask("Hello").await.1), "assistant: Okay.");
    assert_eq!(owner.items("server.cap.list").await[1]["spent_usd"], 10.00014);
}

#[tokio::test]
async fn inviting_oneself_brings_no_more_of_the_servers_key() {
    let server = TestServer::start().await;
    let guest = server.user("guest@example.com").await;
    let team = guest.within(guest.ok("workspace.create", json!({ "name": "Mine" })).await["id"].as_str().unwrap());
    let twin = server.invited(&team, "twin@example.com", "member").await;
    assert!(Chat::last_line(&twin.ask("Hello").await.1).contains("may not spend on the server's key"));
    server.owner.ok("server.cap.set", json!({ "person": "twin@example.com", "monthly_usd": 1 })).await;
    assert_eq!(Chat::last_line(&twin.ask("Hello").await.1), "assistant: Okay.");
    server.owner.ok("server.cap.set", json!({ "person": "twin@example.com", "monthly_usd": 0 })).await;
    assert!(Chat::last_line(&twin.ask("Hello").await.1).contains("may not spend on the server's key"));
    server.owner.ok("server.cap.reset", json!({ "person": "twin@example.com" })).await;
    assert_eq!(Chat::last_line(&twin.ask("Hello").await.1), "assistant: Okay.");
}

#[tokio::test]
async fn a_stopped_reply_is_charged_by_an_estimate() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    owner.install(agent_plugin("clerk", "")).await;
    server.model.play([Script::say("A long reply").held_after("long")]);
    let job = owner.start_agent("clerk.work").await;
    server.model.wait_until(|requests| requests.len() == 1).await;
    owner.ok("job.stop", job.clone()).await;
    server.model.wait_until(|requests| requests[0].hung_up).await;
    let charged = owner.until("job.show", job, |job| job["cost_usd"] != 0.0).await;
    assert_eq!(said(&charged["failure"]), "Stopped by owner@example.com.");
    assert_eq!(server.rows(&["reservations"]).await, 0);
}
