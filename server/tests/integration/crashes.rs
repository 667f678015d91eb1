//! Kills the real binary at awkward moments.

use openrouter_stand_in::{KEY, Script};
use serde_json::json;

use crate::support::{Browser, Chat, Client, Installation, Process};

async fn start() -> (Installation, Process, Client) {
    let mut installation = Installation::new().await;
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    owner.ok("assistant.key.set", json!({ "key": KEY })).await;
    (installation, server, owner)
}

#[tokio::test]
async fn before_the_first_word_the_turn_is_taken_up_again() {
    let (mut installation, server, owner) = start().await;
    installation.model.play([
        Script::call("app_list", json!({})),
        Script::say("Never").held_after(""),
        Script::say("No apps."),
    ]);
    let chat = owner.begin_chat("What runs?").await;
    installation.model.wait_until(|requests| requests.len() == 2).await;
    server.kill().await;

    let _server = installation.serve().await;
    assert_eq!(
        Chat::lines(&chat.settled().await),
        ["user: What runs?", "tool: Check your apps", "assistant: No apps."]
    );
    assert!(installation.model.requests().iter().all(|request| request.violation.is_none()));
}

#[tokio::test]
async fn after_the_first_word_the_text_stays_and_the_model_is_not_asked_again_unbidden() {
    let (mut installation, server, owner) = start().await;
    installation.model.play([Script::say("Half of it").held_after("Half"), Script::say("All of it")]);
    let chat = owner.begin_chat("Hello").await;
    owner.until("chat.show", chat.input(), |shown| shown["draft"] == "Half ").await;
    server.kill().await;

    let _server = installation.serve().await;
    let lines = Chat::lines(&chat.settled().await);
    assert!(
        lines[1].starts_with("assistant: Half") && lines[2] == "notice: The answer broke off. Try again.",
        "{lines:?}"
    );
    assert_eq!(installation.model.requests().len(), 1);
    owner.ok("chat.retry", chat.input()).await;
    assert_eq!(Chat::lines(&chat.settled().await), ["user: Hello", "assistant: All of it"]);
}

#[tokio::test]
async fn a_card_outlives_the_server_and_its_start_runs_once() {
    let (mut installation, server, owner) = start().await;
    installation.model.play([Script::call("app_start", json!({ "recipe": "radicale" })), Script::say("It runs.")]);
    let (chat, shown) = owner.ask("A calendar, please").await;
    server.kill().await;

    let mut server = installation.serve().await;
    let started = owner.ok("card.confirm", Chat::click(&shown["cards"][0])).await;
    for step in ["step_install", "step_start"] {
        owner.until("job.show", json!({ "job": started["job"] }), |job| job["steps"].to_string().contains(step)).await;
        server.kill().await;
        server = installation.serve().await;
    }
    assert_eq!(Chat::last_line(&chat.settled().await), "assistant: It runs.");
    let apps = owner.until("app.list", json!({}), |apps| apps["items"][0]["responding"] == true).await;
    assert_eq!(apps["items"].as_array().unwrap().len(), 1);
    assert_eq!(owner.refusal("card.confirm", Chat::click(&shown["cards"][0])).await, "409 error_decided");
    assert_eq!(owner.audited("app.").await, ["app.start"]);
    assert!(installation.model.requests().iter().all(|request| request.violation.is_none()));
    server.terminate().await;
}

#[tokio::test]
async fn after_a_restart_each_app_is_as_it_should_be_once_and_with_its_data() {
    let (mut installation, server, owner) = start().await;
    let app = Browser::new(&owner.probe_app("running").await);
    owner.probe_app("stopped").await;
    owner.finish("app.stop", json!({ "app": "stopped" })).await;
    // A second copy of the app could not take this lock.
    let lock = "__import__('fcntl').flock(globals().setdefault('held', open('lock', 'w')), 6)";
    app.run(lock).await;
    server.kill().await;

    let server = installation.serve().await;
    owner.until("app.status", json!({ "app": "running" }), |app| app["responding"] == true).await;
    assert_eq!((app.run("open('starts').read()").await, app.run(lock).await), (json!("xx"), json!(null)));
    assert_eq!(owner.app("stopped").await["state"], "stopped");

    let home = installation.data().join("apps").join(owner.app("running").await["id"].as_str().unwrap());
    server.terminate().await;
    std::fs::File::open(home.join("data/lock")).unwrap().try_lock().unwrap();
}

#[tokio::test]
async fn an_approval_that_was_acknowledged_is_applied_once() {
    let (mut installation, mut server, owner) = start().await;
    owner.probe_app("probe").await;
    let agent = owner.agent().await;
    for round in 1..=3 {
        let change = json!({ "change": agent.ok("app.restart", json!({ "app": "probe" })).await["change"] });
        let digest = owner.ok("change.show", change.clone()).await["digest"].clone();
        owner.ok("change.approve", json!({ "change": change["change"], "digest": digest })).await;
        server.kill().await;

        server = installation.serve().await;
        let applied = owner.until("change.show", change, |shown| shown["state"] == "approved").await;
        assert_eq!(applied["calls"][0]["outcome"]["state"], "applied");
        assert_eq!(owner.audited("app.restart").await.len(), round);
    }
    server.terminate().await;
}
