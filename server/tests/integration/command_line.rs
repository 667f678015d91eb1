//! The command line as a client of a running server.

use openrouter_stand_in::KEY;
use serde_json::{Value, json};

use crate::support::{Browser, Client, Installation, Process};

async fn signed_in() -> (Installation, Process, Client) {
    let mut installation = Installation::new().await;
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    installation.output(&format!("login {}", server.url), &format!(" {}\r\n", owner.token)).await;
    (installation, server, owner)
}

#[tokio::test]
async fn a_plan_is_shown_with_the_review_of_its_install_and_the_replay_of_its_rule() {
    let (cli, _server, owner) = signed_in().await;
    let rule = json!({ "functions": "*", "effect": "ask", "mode": "shadow", "reason": "Careful" });
    let calls = json!([
        { "op": "plugin.install", "input": { "source": "hub:net-diag" } },
        { "op": "policy.rule.save", "input": { "rule": rule } },
        { "op": "policy.replay", "input": {} },
    ]);
    let filed = owner.ok("setup.propose_plan", json!({ "summary": "Diagnose", "calls": calls })).await;
    let shown = cli.output(&format!("change show {}", filed["change"].as_str().unwrap()), "").await;
    for expected in ["assistant_plan", "Reaches", "subnet", "0 of 0 decisions would change"] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
}

#[tokio::test]
async fn an_app_is_started_with_progress_listed_and_removed() {
    let (cli, _server, _) = signed_in().await;
    let started = cli.run(&["app", "start", "radicale", "--name", "Kalender", "--kept"], "").await;
    assert!(String::from_utf8(started.stderr).unwrap().starts_with("Downloading the app …\nSetting it up …"));
    let table = cli.output("app list", "").await;
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().take(4).collect()).collect();
    assert_eq!(rows, [["NAME", "STATE", "RESPONDING", "KEPT"], ["Kalender", "running", "yes", "yes"]]);
    assert_eq!(
        serde_json::from_str::<Value>(&cli.output("app stop kalender --json", "").await).unwrap()["state"],
        "stopped"
    );

    assert!(cli.output("app start kalender", "").await.contains("running"));
    assert!(cli.error(&["app", "remove", "kalender"], "").await.contains("--ticked"));
    assert_eq!(cli.output("app remove kalender --ticked", "").await, "Done.\n");
    assert_eq!(cli.output("app list", "").await, "None.\n");
}

#[tokio::test]
async fn a_request_is_filed_with_a_key_and_approved_by_its_id_alone() {
    let (mut cli, _server, owner) = signed_in().await;
    owner.probe_app("probe").await;
    let key: Value = serde_json::from_str(
        &cli.output("key create Agent --permissions apps.read,apps.write --expires-in-days 7 --json", "").await,
    )
    .unwrap();
    cli.env.push(("COUNTERSIGN_TOKEN", key["token"].as_str().unwrap().to_owned()));
    cli.output("app stop probe --workspace personal", "").await;
    assert!(
        cli.output("app stop probe --reason Idle --workspace personal", "")
            .await
            .starts_with("Nothing has changed yet")
    );
    cli.env.pop();

    let id = owner.items("change.list").await[0]["id"].as_str().unwrap().to_owned();
    let shown = cli.output(&format!("change show {id}"), "").await;
    assert!(
        shown.contains("1. Stop probe") && shown.contains("State: Running → Stopped") && shown.contains("Idle"),
        "{shown}"
    );
    cli.output(&format!("change approve {id}"), "").await;
    owner.until("app.status", json!({ "app": "probe" }), |app| app["state"] == "stopped").await;
    assert!(cli.output("audit export csv --op app.stop", "").await.contains(&id));
}

#[tokio::test]
async fn a_card_is_confirmed_with_the_command_that_the_chat_prints() {
    let (cli, _server, owner) = signed_in().await;
    owner.probe_app("probe").await;
    let reply = String::from_utf8(cli.run(&["chat", "send", "/stop probe"], "").await.stdout).unwrap();
    cli.output(reply.lines().find_map(|line| line.split("To do it: countersign ").nth(1)).unwrap(), "").await;
    assert_eq!(owner.app("probe").await["state"], "stopped");
}

#[tokio::test]
async fn secrets_come_from_standard_input_and_workspaces_go_by_name() {
    let (cli, _server, _) = signed_in().await;
    cli.output("workspace create Familie", "").await;
    cli.output("assistant key set --workspace familie", KEY).await;
    assert!(cli.output("--workspace FAMILIE assistant key show", "").await.contains("cdef"));
    assert!(!cli.output("assistant key show", "").await.contains("cdef"));
    assert!(cli.error(&["app", "list", "--workspace", "Other"], "").await.contains("no workspace called Other"));
}

#[tokio::test]
async fn a_saved_token_goes_to_no_other_server_and_a_wrong_one_is_not_saved() {
    let (mut cli, server, _) = signed_in().await;
    assert!(cli.error(&["login", &server.url], "csign_wrong").await.contains("valid token"));
    cli.output("app list", "").await;
    cli.env.push(("COUNTERSIGN_URL", cli.model.url.replace("/api/v1", "")));
    assert!(cli.error(&["app", "list"], "").await.contains("not signed in"));
    cli.env.pop();
    cli.output("logout", "").await;
    assert!(cli.error(&["app", "list"], "").await.contains("countersign login"));
}

#[tokio::test]
async fn what_a_model_or_an_app_writes_cannot_steer_the_terminal() {
    let (cli, _server, owner) = signed_in().await;
    owner.ok("assistant.key.set", json!({ "key": KEY })).await;
    cli.model.play([openrouter_stand_in::Script::say("a\u{1b}]0;title\u{7}\u{9b}2J\rb")]);
    assert!(cli.output("chat send Hello", "").await.starts_with("a]0;title2Jb\n"));
    Browser::new(&owner.probe_app("probe").await).run(r"print('\x1b[2Jshown')").await;
    owner.until("app.logs", json!({ "app": "probe" }), |log| log.to_string().contains("shown")).await;
    assert_eq!(cli.output("app logs probe", "").await.lines().last(), Some("shown"));
}

#[tokio::test]
async fn completions_know_the_operations() {
    let cli = Installation::new().await;
    for shell in ["bash", "zsh", "fish"] {
        let script = cli.output(&format!("completions {shell}"), "").await;
        assert!(script.contains("approve") && script.contains("expires-in-days"), "{shell}");
    }
}
