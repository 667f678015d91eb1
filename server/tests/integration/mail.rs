use serde_json::{Value, json};

use crate::support::{Browser, Mailpit, PASSWORD, TestServer, minutes};

fn link(server: &TestServer, mail: &Value) -> String {
    mail["Text"].as_str().unwrap().split_whitespace().last().unwrap().replace(&format!("http://{}", server.address), "")
}

#[tokio::test]
async fn an_invitation_is_mailed_in_its_language_and_outlasts_an_outage() {
    let mut mailpit = Mailpit::new();
    let server = TestServer::start_with(|config| config.mail = mailpit.config()).await;
    let team = server.team().await;
    team.ok("workspace.rename", json!({ "name": "Größe\r\nBcc: x@example.com" })).await;
    let invited = team.ok("invitation.create", json!({ "email": "New@Example.com", "language": "de" })).await;
    assert_eq!(invited["mailed"], true);

    mailpit.start().await;
    server.platform.clock.skip(minutes(5));
    let mail = mailpit.next().await;
    assert_eq!((&mail["To"][0]["Address"], mail["Bcc"].as_array().map_or(0, Vec::len)), (&json!("new@example.com"), 0));
    assert!(mail["Subject"].as_str().unwrap().contains("Größe Bcc: x@example.com"));
    assert!(mail["Text"].as_str().unwrap().contains("sieben Tage"), "{mail}");
    assert_eq!(
        server.stranger().post(&link(&server, &mail), &[("name", "New"), ("password", PASSWORD)]).await.status(),
        303
    );
}

#[tokio::test]
async fn a_forgotten_password_is_reset_by_mail_once_and_tells_nothing_of_who_has_an_account() {
    let mut mailpit = Mailpit::new();
    mailpit.start().await;
    let server = TestServer::start_with(|config| config.mail = mailpit.config()).await;
    let ask = async |email| {
        let response = server.stranger().post("/forgot-password", &[("email", email)]).await;
        (response.status(), response.text().await.unwrap())
    };
    assert_eq!(ask("nobody@example.com").await, ask("Owner@example.com").await);
    let expired = link(&server, &mailpit.next().await);
    server.platform.clock.skip(minutes(61));
    assert_eq!(server.stranger().get(&expired).await.status(), 404);

    let mut old_session = server.browser("owner@example.com").await;
    ask("owner@example.com").await;
    let (link, mut browser) = (link(&server, &mailpit.next().await), server.stranger());
    assert_eq!(browser.post(&link, &[("password", "short")]).await.status(), 400);
    assert_eq!(Browser::location(&browser.post(&link, &[("password", "a new password")]).await), "/dashboard");
    assert_eq!(browser.post(&link, &[("password", "another password")]).await.status(), 404);
    assert_eq!(
        (browser.get("/dashboard").await.status().as_u16(), old_session.get("/dashboard").await.status().as_u16()),
        (200, 303)
    );
    assert_eq!(server.owner.refusal("account.show", json!({})).await, "401 error_unauthenticated");
    assert_eq!(mailpit.get("messages").await["total"], 2);

    for _ in 0..3 {
        ask("nobody@example.com").await;
    }
    assert_eq!(ask("nobody@example.com").await.0, 429);
}
