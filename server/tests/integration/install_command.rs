//! `plugin install` and `plugin update`, with a terminal and without one.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Installation, TestServer, probe_files};

const QUESTION: &str = "Install probe, and grant what is shown as granted? [y/N]";
const AGENT: &str = r#"
[functions.change]
type = "write"
sends_out = true
outside_input = true
[[policy]]
functions = "change"
effect = "allow"
reason = "routine"
[grants]
uses = ["mail.send", "mail.list"]
reads = ["setup"]
model = true
[agents.sorter]
prompt = "Sort."
"#;

async fn prepared() -> (TestServer, Installation, TempDir) {
    let (server, folder) = (TestServer::start().await, TempDir::new().unwrap());
    probe_files("probe", "", AGENT)
        .iter()
        .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let cli = server.owner.command_line().await;
    (server, cli, folder)
}

async fn grants(server: &TestServer) -> Value {
    server.owner.call("plugin.show", json!({ "plugin": "probe" })).await.1["grants"].take()
}

fn has_sections(text: &str) -> bool {
    let positions = ["\nNeeds", "\nMay do", "\nReaches"].map(|heading| text.find(heading));
    positions[0].is_some() && positions.is_sorted()
}

#[tokio::test]
async fn in_a_terminal_it_shows_the_review_and_asks_once() {
    let (server, mut cli, folder) = prepared().await;
    cli.in_a_terminal();
    let arguments = ["plugin", "install", folder.path().to_str().unwrap()];
    let declined = cli.run(&arguments, "n\n").await;
    assert!(!declined.status.success() && grants(&server).await.is_null());

    let shown = cli.output(&arguments.join(" "), "y\n").await;
    let (before, after) = shown.split_once(QUESTION).unwrap();
    assert!(has_sections(before) && !after.contains("[y/N]") && !after.contains("May do"), "{shown}");
    assert!(
        before.contains("The agent sorter joins private data") && before.contains("--policy 'probe.change=ask'"),
        "{shown}"
    );
    let granted = grants(&server).await;
    assert_eq!((&granted["uses"], &granted["model"]), (&json!(["mail.list", "mail.send"]), &json!(true)));
}

#[tokio::test]
async fn in_a_terminal_yes_and_json_keep_it_from_asking() {
    let (server, mut cli, folder) = prepared().await;
    cli.in_a_terminal();
    let folder = folder.path().display();
    assert!(!cli.output(&format!("plugin install {folder} --yes"), "").await.contains("[y/N]"));
    assert!(!cli.output(&format!("plugin update {folder} --json"), "").await.contains("[y/N]"));
    cli.env.push(("COUNTERSIGN_YES", "1".to_owned()));
    assert!(has_sections(&cli.output(&format!("plugin update {folder}"), "").await));
    assert_eq!(grants(&server).await["uses"], json!([]));
}

#[tokio::test]
async fn without_a_terminal_it_never_asks_and_grants_only_what_is_named() {
    let (server, cli, folder) = prepared().await;
    let folder = folder.path().display();
    let shown = cli.output(&format!("plugin install {folder} --accept-uses mail.list --accept-reads"), "n\n").await;
    assert!(
        has_sections(&shown) && !shown.contains("[y/N]") && shown.contains("Not granted (--accept-model)"),
        "{shown}"
    );
    let granted = grants(&server).await;
    assert_eq!(
        [&granted["uses"], &granted["reads"], &granted["model"]],
        [&json!(["mail.list"]), &json!(["setup"]), &json!(false)]
    );

    cli.output("plugin grant probe --accept-model", "").await;
    cli.output("plugin revoke-reads probe setup", "").await;
    let report: Value = serde_json::from_str(&cli.output(&format!("plugin update {folder} --json"), "").await).unwrap();
    assert_eq!(report["screen"]["may_do"]["combinations"][0]["agent"], "sorter");
    let granted = grants(&server).await;
    assert_eq!([&granted["reads"], &granted["model"]], [&json!([]), &json!(true)]);
}

#[tokio::test]
async fn a_switch_needs_a_reason_first_and_remaining_steps_fail_the_command() {
    let (server, mut cli, folder) = prepared().await;
    let arguments = [
        "plugin",
        "install",
        folder.path().to_str().unwrap(),
        "--policy",
        "probe.look=refuse",
        "--policy",
        "sends_out=ask",
    ];
    assert!(cli.error(&arguments, "").await.contains("COUNTERSIGN_REASON") && grants(&server).await.is_null());
    cli.env.push(("COUNTERSIGN_REASON", "People do that".to_owned()));
    cli.output(&arguments.join(" "), "").await;
    assert_eq!(
        [server.owner.decides("probe.look").await, server.owner.decides("probe.change").await],
        ["refuse", "ask"]
    );

    let config = folder.path().join(".probe.yaml");
    std::fs::write(
        &config,
        cli.output("plugin config export probe", "").await.replace("egress: []", "egress: [api.example.com]"),
    )
    .unwrap();
    let updated = cli.run(&["plugin", "update", arguments[2], "--config", config.to_str().unwrap()], "").await;
    let shown = String::from_utf8([updated.stdout, updated.stderr].concat()).unwrap();
    assert!(
        !updated.status.success() && shown.contains("Needs changes.review\n  countersign change approve cr-"),
        "{shown}"
    );
}
