//! Two real servers on one PostgreSQL database, behind nginx.

use std::collections::BTreeSet;

use futures::future::join_all;
use openrouter_stand_in::{KEY, Script};
use serde_json::{Value, json};

use crate::support::agents::{agent_plugin, clerk};
use crate::support::ledger::{Ledger, Runs};
use crate::support::{
    Balancer, Browser, Chat, Client, Desk, Docker, Installation, Process, free_address, in_time, lacks_postgres,
    lacks_root, probe_files, sql, upload,
};

struct Pair {
    installations: [Installation; 2],
    servers: [Process; 2],
    /// The owner at each replica.
    at: [Client; 2],
    balanced: Client,
    _balancer: Balancer,
}

/// `None` on SQLite.
async fn pair() -> Option<Pair> {
    if lacks_postgres() {
        return None;
    }
    let (mut first, address) = (Installation::new().await, free_address());
    first.env.extend([("OPENROUTER_API_KEY", KEY.to_owned()), ("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned())]);
    let one = first.serve().await;
    let mut second = first.replica().await;
    let (other, owner) = (second.serve().await, first.owner(&one).await);
    let [a, b] = [&one, &other].map(|server| server.url.trim_start_matches("http://"));
    Some(Pair {
        _balancer: Balancer::start(&address, &[a, b]).await,
        at: [owner.at(&one.url), owner.at(&other.url)],
        balanced: owner.at(&format!("http://{address}")),
        installations: [first, second],
        servers: [one, other],
    })
}

#[tokio::test]
async fn a_turn_streams_from_both_and_its_cards_and_limits_hold_across_them() {
    let Some(Pair { installations, servers, at, balanced, _balancer }) = pair().await else { return };
    let model = &installations[0].model;
    let (chat, _) = at[0].ask("/status").await;
    let mut streams = Vec::new();
    for server in &servers {
        let mut browser = Browser::new(&server.url).signed_in("owner@example.com").await;
        browser.get(&format!("/dashboard/apps?drawer=open&chat={}", chat.id.as_str().unwrap())).await;
        let mut stream = browser.stream("/dashboard/apps").await;
        Browser::hear(&mut stream, "</aside>").await;
        streams.push(stream);
    }
    model.play([Script::say("Halfway there").held_after("Halfway").and_call("link_allow", json!({ "url": "a.test" }))]);
    at[0].ok("chat.send", json!({ "conversation": chat.id, "text": "Go" })).await;
    for stream in &mut streams {
        assert!(!Browser::hear(stream, "Halfway").await.contains("Halfway there"));
    }
    model.release();

    let click = Chat::click(&chat.settled().await["cards"][0]);
    let clicks = join_all(at.iter().map(|owner| owner.refusal("card.confirm", click.clone()))).await;
    assert_eq!(BTreeSet::from_iter(clicks), ["200 accepted", "409 error_decided"].map(String::from).into());
    assert_eq!(balanced.audited("link.").await, ["link.allow"]);
    let sent = join_all((0..10).map(|_| balanced.call("chat.send", json!({ "text": "Hello" })))).await;
    assert_eq!(sent.iter().filter(|(status, _)| *status == 429).count(), 3);
}

#[tokio::test]
async fn what_one_decides_holds_at_the_others_next_call() {
    let Some(Pair { installations: _kept, servers, at, balanced, _balancer }) = pair().await else { return };
    let desk = Desk::installed(&balanced).await;
    let made = at[0].ok("key.create", json!({ "name": "Agent" })).await;
    let agent = at[0].with_token(made["token"].as_str().unwrap()).at(&servers[1].url);
    let read = async || agent.use_tool("desk__read", json!({ "text": "read" })).await;

    let (call, reply) = agent.held(&at[0], "desk__post", json!({ "text": "posted" })).await;
    let clicks = join_all(at.iter().map(|owner| owner.call("call.approve", json!({ "call": call["id"] })))).await;
    assert_eq!((clicks[0].0 + clicks[1].0, reply.await.unwrap().as_str()), (200 + 409, "posted"));
    assert_eq!((read().await, read().await), ("read".into(), "read".into()));

    at[0].ok("quota.set", json!({ "counts": "calls", "per": "workspace", "per_day": 5 })).await;
    let spread = balanced.with_token(&agent.token);
    join_all((0..20).map(|_| spread.use_tool("desk__read", json!({ "text": "counted" })))).await;
    assert_eq!(desk.called().len(), 3 + 5);
    at[0].see_through("quota.remove", json!({ "name": at[0].items("quota.list").await[0]["name"] })).await;

    assert_eq!(read().await, "read");
    at[0].set_rules(json!([{ "functions": "desk.read", "effect": "refuse" }])).await;
    assert!(read().await.contains("the rule says so"));
    at[0].ok("key.revoke", json!({ "key": made["id"] })).await;
    assert_eq!(read().await, "401");
}

#[tokio::test]
async fn a_schedule_fires_once_and_a_budget_is_spent_once() {
    let Some(Pair { installations, servers: _running, at, balanced, _balancer }) = pair().await else { return };
    let (Installation { model, database, .. }, _desk) = (&installations[0], clerk(&balanced).await);
    balanced.install(agent_plugin("timer", "[triggers.yearly]\nstarts = 'work'\nschedule = '0 0 1 7 *'")).await;
    balanced.until("agent.list", json!({}), |agents| agents["items"][1]["triggers"][0]["next"].is_string()).await;
    sql(database, "UPDATE schedules SET due_at = 1", &[]).await;
    let fired = balanced
        .until("job.list", json!({ "subject": "timer.work" }), |jobs| jobs["items"][0]["state"] == "done")
        .await;

    balanced.ok("budget.set", json!({ "monthly_usd": 1 })).await;
    model.play(vec![crate::spend::costing(0.3); 20]);
    for job in join_all((0..20).map(|number| at[number % 2].start_agent("clerk.work"))).await {
        balanced.job_over(&job).await;
    }
    assert_eq!(model.requests().len(), 1 + 4);
    assert_eq!(Value::from(balanced.jobs_of("timer.work").await), fired["items"]);
}

#[tokio::test]
async fn what_runs_on_one_is_reached_through_the_other_and_never_copied() {
    let Some(Pair { installations, servers: [one, other], at, .. }) = pair().await else { return };
    at[0].probe_app("probe").await;
    let agent = at[1].agent().await;
    // The other replica now remembers this key, and a workspace with no local plugin.
    assert_eq!(agent.probe("len(runs)").await, "-32602");
    at[0].install(upload(probe_files("probe", "", ""))).await;
    let app = Browser::new(at[1].app("probe").await["url"].as_str().unwrap());
    assert_eq!(app.run("print('in the log') or 1 + 1").await, 2);
    at[1].until("app.logs", json!({ "app": "probe" }), |log| log.to_string().contains("in the log")).await;
    assert_eq!([agent.probe("len(runs)").await, agent.at(&one.url).probe("len(runs)").await], ["1", "2"]);
    at[1].finish("app.restart", json!({ "app": "probe" })).await;
    assert_eq!(installations[1].data().join("apps").read_dir().unwrap().count(), 0);

    let twin = installations[0].replica().await;
    std::fs::copy(installations[0].data().join("machine-id"), twin.data().join("machine-id")).unwrap();
    assert!(twin.error(&["serve"], "").await.contains("runs on a copy of this data folder"));

    one.kill().await;
    assert!(agent.probe("len(runs)").await.contains("The server that it runs on does not answer."));
    sql(&installations[0].database, "UPDATE replicas SET seen_at = 0", &[]).await;
    other.terminate().await;
    let [_, mut second] = installations;
    let _other = second.serve().await;
    at[1].until("app.status", json!({ "app": "probe" }), |app| app["problem"]["key"] == "problem_replica_down").await;

    assert_eq!(at[1].finding_kinds().await, ["replica_silent"]);
    let job = json!({ "job": at[1].ok("app.restart", json!({ "app": "probe" })).await["job"] });
    at[1].until("job.show", job, |job| job["steps"][0]["what"]["key"] == "step_await_replica").await;

    let lost = second.output("admin adopt", "").await;
    second.output(&format!("admin adopt {}", lost.split(' ').next().unwrap()), "").await;
    at[1].until("app.status", json!({ "app": "probe" }), |app| app["problem"]["key"] == "problem_data_missing").await;
    assert_eq!(agent.probe("len(runs)").await, "1");
    assert!(at[1].finding_kinds().await.is_empty());
    at[1].finish("app.remove", json!({ "app": "probe", "ticked": true })).await;
}

#[tokio::test]
async fn an_app_on_a_remote_runner_moves_when_its_replica_is_lost() {
    if lacks_postgres() || lacks_root() {
        return;
    }
    let docker = Docker::start().await;
    let Pair { installations: [first, mut second], servers: [one, other], at, .. } = pair().await.unwrap();
    let file = docker.shell("cat ca.pem cert.pem key.pem").await;
    at[0].ok("runner.tls.add", json!({ "name": "Attic", "address": Docker::TLS, "file": file })).await;
    let _storage = crate::support::Storage::for_backups(&at[0]).await;
    let mut app = Ledger::start(&at[0], Runs::InDocker).await;
    at[1].finish("app.backup", app.input()).await;
    app.note("second").await;

    one.kill().await;
    other.terminate().await;
    sql(&first.database, "UPDATE replicas SET seen_at = 0", &[]).await;
    let _other = second.serve().await;
    at[1].finish("app.restart", app.input()).await;
    app.owner = at[1].clone();
    let app = app.other(&app.id).await;
    assert_eq!(app.state().await, "1 first second");
    at[1].finish("app.restore", app.ticked()).await;
    assert_eq!(app.state().await, "1 first");
}

#[tokio::test]
async fn killing_one_under_load_loses_no_acknowledged_write_and_repeats_no_call() {
    let Some(Pair { installations, servers: [one, _other], at, balanced, _balancer }) = pair().await else { return };
    let desk = clerk(&balanced).await;
    let agent = balanced.agent().await;
    let person = async |person: usize| {
        let mut acknowledged = (Vec::new(), Vec::new(), Vec::new());
        for name in (0..12).map(|round| format!("{person}-{round}")) {
            acknowledged
                .0
                .extend(balanced.attempt("key.create", json!({ "name": name })).await.map(|key| key["id"].clone()));
            let reply = agent.attempt_tool("desk__read", json!({ "text": name })).await;
            acknowledged.1.extend(reply.filter(|reply| reply.contains(&format!("\"{name}\""))).map(|_| name));
            acknowledged.2.extend(balanced.attempt("agent.run", json!({ "agent": "clerk.work", "text": "Go" })).await);
        }
        acknowledged
    };
    let kill = async {
        installations[0].model.wait_until(|requests| requests.len() >= 20).await;
        one.kill().await;
    };
    let (people, ()) = in_time(async { tokio::join!(join_all((0..8).map(person)), kill) }).await.unwrap();

    // As when the lost replica's leases and reservations have run out.
    let lost = std::fs::read_to_string(installations[0].data().join("machine-id")).unwrap();
    let mut conn = crate::support::connect(&installations[0].database).await;
    sqlx::query("UPDATE tasks SET due_at = 0 WHERE owner = $1").bind(lost).execute(&mut conn).await.unwrap();
    sqlx::query("DELETE FROM reservations").execute(&mut conn).await.unwrap();

    let (keys, texts) = (at[1].all("key.list", json!({})).await, desk.texts());
    assert_eq!(at[1].all("audit.list", json!({ "op": "key.create" })).await.len(), keys.len());
    assert_eq!(BTreeSet::from_iter(&texts).len(), texts.len());
    for (made, called, started) in people {
        assert!(made.len() >= 10 && made.iter().all(|id| keys.iter().any(|key| key["id"] == *id)));
        assert!(called.len() >= 10 && called.iter().all(|text| texts.contains(text)));
        for job in started {
            assert_eq!(at[1].job_over(&json!({ "job": job["job"] })).await["state"], "done");
        }
    }
}
