use reqwest::Method;
use serde_json::json;

use crate::support::{Browser, Installation, PASSWORD, TestServer, minutes};

#[tokio::test]
async fn only_the_printed_link_claims_the_server_and_only_once() {
    let mut installation = Installation::new().await;
    let mut server = installation.serve().await;
    let link = loop {
        if let Some(path) = server.stdout.next_line().await.unwrap().unwrap().trim().strip_prefix(&server.url) {
            break path.to_owned();
        }
    };
    let form = |email| [("name", "Admin"), ("email", email), ("password", PASSWORD), ("purpose", "household")];
    let (mut one, mut two) = (Browser::new(&server.url), Browser::new(&server.url));
    assert_eq!(one.post("/welcome?token=guessed", &form("a@example.com")).await.status(), 404);

    let refused = one.post(&link, &form("not an address")).await.text().await.unwrap();
    assert!(
        refused.contains("not an email address") && refused.contains(r#"value="Admin""#) && !refused.contains(PASSWORD)
    );

    let forms = (form("a@example.com"), form("b@example.com"));
    let (first, second) = tokio::join!(one.post(&link, &forms.0), two.post(&link, &forms.1));
    let mut statuses = [first.status().as_u16(), second.status().as_u16()];
    let mut admin = if statuses[0] == 303 { one } else { two };
    statuses.sort();
    assert_eq!(statuses, [303, 404]);
    let home = admin.page("/").await;
    assert!(home.contains("Household") && home.contains("What do you need?"));
}

#[tokio::test]
async fn an_address_signs_in_however_it_is_typed_and_returns_only_into_the_console() {
    let server = TestServer::start().await;
    let form = [("email", "  Owner@EXAMPLE.com "), ("password", PASSWORD)];
    for (next, expected) in [
        ("/dashboard/apps", "/dashboard/apps"),
        ("//other.example", "/dashboard"),
        ("https://other.example", "/dashboard"),
    ] {
        let response = server.stranger().post(&format!("/sign-in?next={next}"), &form).await;
        assert_eq!(Browser::location(&response), expected);
        assert!(response.headers()["set-cookie"].to_str().unwrap().contains("HttpOnly; SameSite=Lax"));
    }
}

#[tokio::test]
async fn guessing_is_throttled_alike_for_real_and_unknown_accounts() {
    let server = TestServer::start().await;
    let attempt = async |email, password| {
        server.stranger().post("/sign-in", &[("email", email), ("password", password)]).await.status()
    };
    for email in ["owner@example.com", "nobody@example.com"] {
        for _ in 0..8 {
            assert_eq!(attempt(email, "wrong").await, 401);
        }
        assert_eq!(attempt(email, PASSWORD).await, 429);
    }
    server.platform.clock.skip(minutes(5));
    assert_eq!(attempt("owner@example.com", PASSWORD).await, 303);
}

#[tokio::test]
async fn a_session_ends_with_sign_out_a_new_password_or_time() {
    let server = TestServer::start().await;
    let is_in = async |browser: &Browser| browser.clone().get("/dashboard").await.status() == 200;

    let browser = server.browser("owner@example.com").await;
    let mut stream = browser.stream("/dashboard").await;
    Browser::hear(&mut stream, "event: fragment").await;
    browser.clone().post("/sign-out", &[]).await;
    Browser::hear(&mut stream, "event: leave").await;
    assert!(!is_in(&browser).await);

    let browser = server.browser("owner@example.com").await;
    let change = |current| json!({ "current": current, "new": PASSWORD });
    assert_eq!(server.owner.refusal("account.password.set", change("wrong")).await, "400 error_current_password");
    assert!(is_in(&browser).await);
    server.owner.ok("account.password.set", change(PASSWORD)).await;
    assert!(!is_in(&browser).await);

    let browser = server.browser("owner@example.com").await;
    server.platform.clock.skip(minutes(31 * 24 * 60));
    assert!(!is_in(&browser).await);
}

#[tokio::test]
async fn a_post_from_another_origin_is_refused() {
    let server = TestServer::start().await;
    let browser = server.browser("owner@example.com").await;
    let app_origin = format!("http://app.localhost:{}", server.address.port());
    for (name, value) in
        [("origin", app_origin.as_str()), ("origin", "http://127.0.0.1:1"), ("sec-fetch-site", "same-site")]
    {
        let request = browser
            .request(Method::POST, "/dashboard")
            .header(name, value)
            .form(&[("_op", "workspace.create"), ("name", "Planted")]);
        assert_eq!(request.send().await.unwrap().status(), 403);
    }
    assert_eq!(server.owner.items("workspace.list").await.len(), 1);
}

#[tokio::test]
async fn a_planted_second_session_cookie_signs_nobody_in() {
    let server = TestServer::start().await;
    let browser = server.browser("owner@example.com").await;
    let request = browser.request(Method::GET, "/dashboard").header("cookie", "countersign_session=planted");
    let response = request.send().await.unwrap();
    assert_eq!(response.status(), 303);
    assert!(
        response.headers()["set-cookie"]
            .to_str()
            .unwrap()
            .starts_with("countersign_session=; Path=/dashboard; Max-Age=0")
    );
}

#[tokio::test]
async fn only_behind_https_is_a_forwarded_address_believed() {
    for (public_url, status) in [("https://console.test", 303), ("http://console.test", 429)] {
        let server = TestServer::start_with(|config| config.public_url = public_url.parse().unwrap()).await;
        let attempt = async |from, password| {
            let request = server.stranger().request(Method::POST, "/sign-in").header("x-forwarded-for", from);
            request.form(&[("email", "owner@example.com"), ("password", password)]).send().await.unwrap().status()
        };
        for _ in 0..8 {
            attempt("192.0.2.7, 192.0.2.1", "wrong").await;
        }
        assert_eq!(attempt("192.0.2.7", PASSWORD).await, status);
    }
}

#[tokio::test]
async fn pages_and_errors_come_in_the_persons_language() {
    let server = TestServer::start().await;
    let sign_in =
        server.stranger().request(Method::GET, "/sign-in").header("accept-language", "fr-CH, es-MX;q=0.9, en;q=0.8");
    assert!(sign_in.send().await.unwrap().text().await.unwrap().contains(r#"<html lang="es""#));

    let team = server.team().await;
    team.ok("account.update", json!({ "language": "de" })).await;
    assert!(server.browser("owner@example.com").await.page("/dashboard").await.contains("Katalog"));
    assert!(team.call("app.status", json!({ "app": "x" })).await.1["detail"].as_str().unwrap().contains("keine App"));
    assert_eq!((team.audited("account").await.len(), server.owner.audited("account").await.len()), (0, 1));
}

#[tokio::test]
async fn what_the_command_line_did_to_an_account_is_shown_to_its_person() {
    let server = TestServer::start().await;
    let page = server.browser("owner@example.com").await.page("/dashboard/account").await;
    assert!(page.contains("Make a token that can act as you"));
}
