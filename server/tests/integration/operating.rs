//! What whoever runs the server relies on: stopping it, watching it, and moving it.

use openrouter_stand_in::{KEY, Script};
use serde_json::{Value, json};

use crate::support::{
    Browser, Chat, Client, Desk, Installation, PASSWORD, Process, TestServer, free_address, http, in_time,
    lacks_postgres,
};

async fn start(installation: &mut Installation) -> (Process, Client) {
    installation
        .env
        .extend([("OPENROUTER_API_KEY", KEY.to_owned()), ("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned())]);
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    (server, owner)
}

#[tokio::test]
async fn a_server_that_is_stopped_finishes_what_it_has_begun_and_takes_nothing_new() {
    let mut installation = Installation::new().await;
    let (server, owner) = start(&mut installation).await;
    let (desk, agent) = (Desk::installed(&owner).await, owner.agent().await);
    let mut page = Browser::new(&server.url).signed_in("owner@example.com").await.stream("/dashboard").await;
    let (_, held) = agent.held(&owner, "desk__post", json!({})).await;
    installation.model.play([Script::say("Half and whole").held_after("Half")]);
    let chat = owner.begin_chat("Hello").await;
    installation.model.wait_until(|requests| requests.len() == 1).await;
    let gate = desk.state().gate.clone();
    let (gate, address) = (gate.write().await, server.url.replace("http://", ""));

    let stop = async {
        in_time(async { while owner.trace(|_| true).await.len() < 2 || desk.called().is_empty() {} }).await.unwrap();
        let finish = async {
            in_time(async { while tokio::net::TcpStream::connect(&address).await.is_ok() {} }).await.unwrap();
            while page.chunk().await.unwrap().is_some() {}
            installation.model.release();
            drop(gate);
        };
        tokio::join!(server.terminate(), finish);
    };
    assert_eq!(tokio::join!(agent.use_tool("desk__read", json!({ "text": "answered" })), stop).0, "answered");
    assert!(held.await.unwrap().contains("Pending: this call has not run"));

    let _server = installation.serve().await;
    assert_eq!(Chat::lines(&chat.settled().await), ["user: Hello", "assistant: Half and whole"]);
}

#[tokio::test]
async fn metrics_and_json_logs_count_what_happens_and_hold_no_secret_or_message() {
    const PRIVATE: &str = "tellnobody";
    let (mut installation, address) = (Installation::new().await, free_address());
    installation
        .env
        .extend([("COUNTERSIGN_METRICS_LISTEN", address.clone()), ("COUNTERSIGN_LOG_FORMAT", "json".to_owned())]);
    let (server, owner) = start(&mut installation).await;
    let (_desk, agent) = (Desk::installed(&owner).await, owner.agent().await);
    owner.ok("assistant.key.set", json!({ "key": KEY })).await;
    installation.model.play([Script::say(PRIVATE), openrouter_stand_in::Refusal::wrapped(PRIVATE).into()]);
    owner.ask(PRIVATE).await.0.say(PRIVATE).await;
    agent.use_tool("desk__read", json!({ "text": PRIVATE })).await;
    owner.call("app.status", json!({ "app": PRIVATE })).await;
    owner.call(PRIVATE, json!({})).await;
    let mut browser = Browser::new(&server.url).signed_in("owner@example.com").await;
    assert_eq!(browser.get(&format!("/dashboard/apps/{PRIVATE}?token={PRIVATE}")).await.status(), 404);
    assert_eq!(browser.get("/metrics").await.status(), 404);

    let metrics = http().get(format!("http://{address}/metrics")).send().await.unwrap().text().await.unwrap();
    for line in [
        r#"countersign_tool_calls_total{decision="allow"} 1"#,
        r#"countersign_operation_seconds_count{op="chat.send",outcome="done"} 2"#,
        r#"countersign_request_seconds_count{route="/dashboard/apps/{name}",status="404"} 1"#,
        r#"countersign_model_microdollars{by="assistant"}"#,
    ] {
        assert!(metrics.contains(line), "{line} in {metrics}");
    }
    server.terminate().await;
    let log = std::fs::read_to_string(installation.log()).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["op"] == "app.status" && line["outcome"] == "refused" && line["via"] == "api")
    );
    for secret in [PRIVATE, KEY, PASSWORD, &owner.token, &agent.token, "owner@example.com"] {
        assert!(!log.contains(secret) && !metrics.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn an_installation_moves_from_sqlite_to_postgres_whole() {
    if lacks_postgres() {
        return;
    }
    let mut installation = Installation::new().await;
    let url = installation.database.url().unwrap().to_owned();
    installation.env.push(("COUNTERSIGN_DATABASE_URL", String::new()));
    let (server, owner) = start(&mut installation).await;
    let (app, _desk, agent) =
        (Browser::new(&owner.probe_app("probe").await), Desk::installed(&owner).await, owner.agent().await);
    agent.use_tool("desk__read", json!({ "text": "before" })).await;
    let (chat, shown) = owner.ask("/stop probe").await;
    let (calls, trail) = (owner.trace(|calls| calls[0]["outcome"] == "done").await, owner.items("audit.list").await);
    let command = ["admin", "move-to-postgres"];
    assert!(installation.error(&command, &url).await.contains("another server is already using"));
    server.terminate().await;

    assert!(installation.error(&command, "mysql://host").await.contains("give a URL such as"));
    installation.output(&command.join(" "), &format!(" {url}\r\n")).await;
    assert!(installation.error(&["serve"], "").await.contains("it was moved to PostgreSQL"));
    installation.env.push(("COUNTERSIGN_DATABASE_URL", url));
    let _server = installation.serve().await;
    owner.until("app.status", json!({ "app": "probe" }), |app| app["responding"] == true).await;
    assert_eq!(app.run("open('starts').read()").await, "xx");
    let moved = owner.items("audit.list").await;
    assert_eq!(owner.trace(|_| true).await, calls);
    assert!(moved.ends_with(&trail) && moved[0]["op"] == "admin.move_to_postgres", "{moved:#?}");
    assert_eq!(agent.use_tool("desk__read", json!({ "text": "after" })).await, "after");
    chat.answer("card.confirm", &shown["cards"][0]).await;
    assert_eq!(owner.app("probe").await["state"], "stopped");
}

#[tokio::test]
async fn a_server_admin_lists_a_private_host_and_takes_it_back() {
    let (server, desk) = (TestServer::start_with(|config| config.allow_hosts.clear()).await, Desk::start().await);
    let (owner, source) = (&server.owner, json!({ "source": desk.url, "name": "desk" }));
    let host = desk.url.trim_start_matches("http://").trim_end_matches("/mcp");
    assert_eq!(
        owner.refusal("server.host.allow", json!({ "host": "*.test", "allowed": true })).await,
        "400 error_private_host"
    );
    for (allowed, expected) in [(false, "error_private_address"), (true, "accepted"), (false, "error_private_address")]
    {
        owner.ok("server.host.allow", json!({ "host": format!(" {host} "), "allowed": allowed })).await;
        assert!(owner.refusal("plugin.inspect", source.clone()).await.ends_with(expected));
        assert_eq!(owner.ok("server.host.list", json!({})).await["hosts"] == json!([host]), allowed);
    }
}

#[tokio::test]
async fn the_doctor_tells_what_is_missing_from_what_would_stop_the_server() {
    let mut installation = Installation::new().await;
    installation.output("doctor", "").await;
    assert_eq!(installation.data().read_dir().unwrap().count(), 0);
    let server = installation.serve().await;
    let report = installation.output("doctor", "").await;
    for line in [
        "ok       The sandbox",
        "ok       Python",
        "missing  Docker with Compose",
        "missing  Mail: Set COUNTERSIGN_SMTP_URL",
    ] {
        assert!(report.contains(line), "{line} in {report}");
    }
    server.terminate().await;

    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    std::fs::remove_file(installation.data().join("master.key")).unwrap();
    let output = installation.run(&["doctor", "--listen", &taken.local_addr().unwrap().to_string()], "").await;
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        !output.status.success() && report.matches("fault ").count() == 2 && report.contains("Put it back at"),
        "{report}"
    );
}
