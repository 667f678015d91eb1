use std::path::Path;

use openrouter_stand_in::{KEY, OTHER_KEY, Refusal, Script};
use serde_json::{Value, json};

use crate::support::{Browser, Chat, Installation, TestServer};

#[tokio::test]
async fn a_wrong_key_is_refused_when_saved() {
    let server = TestServer::start().await;
    for key in ["", "hunter2", "sk-or-v1-unknown", "sk-or-v1-a\nb", "sk-or-ü", &KEY.repeat(99)] {
        assert_eq!(
            server.owner.refusal("assistant.key.set", json!({ "key": key })).await,
            "400 error_key_refused",
            "{key}"
        );
    }
    assert_eq!(server.owner.ok("assistant.key.show", json!({})).await["source"], "server");
}

#[tokio::test]
async fn a_key_that_cannot_be_checked_is_not_saved() {
    let closed = crate::support::free_address();
    let server =
        TestServer::start_with(|config| config.model.base_url = format!("http://{closed}").parse().unwrap()).await;
    assert_eq!(server.owner.refusal("assistant.key.set", json!({ "key": KEY })).await, "502 error_key_unchecked");
    assert!(Chat::last_line(&server.owner.ask("Hello").await.1).contains("could not be reached"));
}

#[tokio::test]
async fn the_workspaces_key_comes_first_and_never_falls_back() {
    let server = TestServer::start().await;
    let team = server.team().await;
    team.ok("assistant.key.set", json!({ "key": format!("  {OTHER_KEY}\n") })).await;
    server.model.play([Refusal::new(401, "User not found.", Value::Null).into()]);
    assert!(Chat::last_line(&team.ask("Hello").await.1).contains("does not accept the key"));
    server.owner.ask("Hello").await;
    team.ok("assistant.key.remove", json!({})).await;
    team.ask("Hello").await;
    assert_eq!(server.model.requests().iter().map(|request| &request.key).collect::<Vec<_>>(), [OTHER_KEY, KEY, KEY]);
}

#[tokio::test]
async fn a_secret_copied_to_another_workspace_does_not_open() {
    let server = TestServer::start().await;
    let team = server.team().await;
    team.ok("assistant.key.set", json!({ "key": OTHER_KEY })).await;
    server.sql("UPDATE secrets SET workspace_id = $1", &[&server.owner.workspace().await]).await;
    assert_eq!(server.owner.refusal("assistant.key.show", json!({})).await, "500 error_internal");
}

#[tokio::test]
async fn the_key_appears_in_no_file_log_page_or_prompt() {
    let mut installation = Installation::new().await;
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    let mut browser = Browser::new(&server.url).signed_in("owner@example.com").await;
    let settings = "/dashboard/settings/assistant";
    let mut seen = String::new();
    for key in [&format!("{KEY}x"), KEY] {
        seen += &browser
            .post(settings, &[("_op", "assistant.key.set"), ("_form", "set-key"), ("key", key)])
            .await
            .text()
            .await
            .unwrap();
    }
    let pasted = [("_op", "chat.send"), ("_form", "send"), ("text", &format!("Use {KEY} please"))];
    seen += &browser.post(settings, &pasted).await.text().await.unwrap();
    assert!(seen.contains("neither stored nor sent"));

    let echo = Refusal::new(400, &format!("Bad header: Bearer {KEY}"), Value::Null);
    let garbled = Script::raw([json!(KEY)], Default::default());
    installation.model.play([Script::call("app_list", json!({})), echo.into(), garbled]);
    let (chat, _) = owner.ask("Hello").await;
    seen += &chat.say("Again").await.to_string();
    for (pattern, _) in countersign_app::PAGES {
        seen += &browser.page(pattern).await;
    }
    assert!(seen.contains("ending in cdef"));
    seen += &json!(owner.items("audit.list").await).to_string();
    seen.extend(installation.model.requests().iter().map(|request| request.body.to_string()));
    server.terminate().await;

    seen += &(contents(installation.data()) + &contents(&installation.log()));
    if let Some(url) = installation.database.url() {
        let dump = std::process::Command::new("pg_dump").arg(url).output().unwrap();
        seen += &String::from_utf8(dump.stdout).unwrap();
    }
    assert!(seen.contains("assistant/openrouter-key"), "the database is among what was searched");
    let hex: String = KEY.bytes().map(|byte| format!("{byte:02x}")).collect();
    for secret in [KEY, &hex, &owner.token, crate::support::PASSWORD] {
        assert!(!seen.contains(secret), "{secret}");
    }
}

fn contents(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned(),
    }
}
