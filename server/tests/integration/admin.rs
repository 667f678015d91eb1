use std::fs;
use std::os::unix::fs::PermissionsExt;

use openrouter_stand_in::KEY;
use serde_json::json;

use crate::support::{Browser, Installation, PASSWORD};

#[tokio::test]
async fn accounts_are_made_and_reset_with_or_without_the_server() {
    let mut installation = Installation::new().await;
    assert!(installation.run(&["admin", "add-user", "User@Example.com"], "first password\r\n").await.status.success());
    assert!(
        installation.error(&["admin", "add-user", "user@example.com"], PASSWORD).await.contains("already an account")
    );
    assert!(
        installation.error(&["admin", "add-user", "new@example.com"], "short").await.contains("8 to 1000 characters")
    );
    assert!(
        installation.error(&["admin", "token", "new@example.com"], "").await.contains("no account for new@example.com")
    );

    let server = installation.serve().await;
    let mut browser = Browser::new(&server.url);
    assert_eq!(browser.get("/healthz").await.status(), 200);
    assert_eq!(
        browser.post("/sign-in", &[("email", "user@example.com"), ("password", "first password")]).await.status(),
        303
    );
    assert!(installation.run(&["admin", "reset-password", "user@example.com"], PASSWORD).await.status.success());
    assert_eq!(browser.get("/dashboard").await.status(), 303);
    browser.signed_in("user@example.com").await;
}

#[tokio::test]
async fn commands_that_meet_an_empty_folder_together_agree_on_it() {
    let installation = Installation::new().await;
    let commands = ["a", "b", "c", "d"].map(|name| format!("{name}@example.com"));
    let runs = commands.iter().map(async |email| installation.run(&["admin", "add-user", email], PASSWORD).await);
    for output in futures::future::join_all(runs).await {
        assert!(output.status.success(), "{output:?}");
    }
}

#[tokio::test]
async fn a_second_server_on_the_same_folder_is_refused() {
    let mut installation = Installation::new().await;
    let _server = installation.serve().await;
    assert!(
        installation.error(&["serve", "--listen", "127.0.0.1:0"], "").await.contains("another server is already using")
    );
}

#[tokio::test]
async fn the_master_key_is_private_can_be_rotated_and_must_be_right() {
    let mut installation = Installation::new().await;
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    owner.ok("assistant.key.set", json!({ "key": KEY })).await;
    let file = installation.data().join("master.key");
    let old = fs::read_to_string(&file).unwrap();
    assert!(installation.run(&["admin", "rotate-key"], "").await.status.success());
    let new = fs::read_to_string(&file).unwrap();
    let files =
        ["master.key", "countersign.db", "countersign.db-wal", "apps"].map(|name| installation.data().join(name));
    for private in files.iter().filter(|file| file.exists()) {
        assert_eq!(private.metadata().unwrap().permissions().mode() & 0o077, 0, "{private:?}");
    }
    server.terminate().await;

    fs::write(&file, old).unwrap();
    assert!(installation.error(&["serve"], "").await.contains("not the one this database was made with"));
    fs::remove_file(&file).unwrap();
    assert!(installation.error(&["serve"], "").await.contains("the master key is missing"));

    installation.env.push(("COUNTERSIGN_MASTER_KEY", new));
    let printed = installation.run(&["admin", "rotate-key"], "").await.stdout;
    installation.env.push(("COUNTERSIGN_MASTER_KEY", String::from_utf8(printed).unwrap()));
    let _server = installation.serve().await;
    assert_eq!(owner.ok("assistant.key.show", json!({})).await["last_four"], "cdef");
    assert!(!file.exists());
}
