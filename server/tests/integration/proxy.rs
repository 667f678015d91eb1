use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::support::{Browser, TestServer, minutes};

#[tokio::test]
async fn an_app_neither_gets_nor_sets_the_consoles_cookies() {
    let server = TestServer::start().await;
    let app = Browser::new(&server.owner.probe_app("probe").await);
    let request = app
        .request(Method::GET, "/")
        .header("cookie", "a=1; countersign_session=secret; __Host-countersign_session=secret; b=2");
    let response = request.header("x-forwarded-for", "10.9.8.7").send().await.unwrap();
    assert_eq!(response.headers().get_all("set-cookie").iter().collect::<Vec<_>>(), ["own=1; Path=/; HttpOnly"]);
    assert!(!response.headers().contains_key("clear-site-data"));
    let seen: Value = response.json().await.unwrap();
    assert_eq!((&seen["cookie"], &seen["x-forwarded-for"]), (&json!("a=1; b=2"), &json!("127.0.0.1")));
}

#[tokio::test]
async fn the_console_is_not_served_on_an_apps_host() {
    let server = TestServer::start().await;
    let mut unknown = Browser::new(&format!("http://gone.localhost:{}", server.address.port()));
    assert_eq!(unknown.get("/sign-in").await.status(), 404);
}

#[tokio::test]
async fn websockets_and_large_uploads_pass() {
    let server = TestServer::start().await;
    let app = Browser::new(&server.owner.probe_app("probe").await);
    let uploaded = app.request(Method::POST, "/upload").body(vec![0; 200 << 20]).send().await.unwrap();
    assert_eq!(uploaded.json::<u64>().await.unwrap(), 200 << 20);

    let response = app
        .request(Method::GET, "/")
        .header("connection", "upgrade")
        .header("upgrade", "websocket")
        .send()
        .await
        .unwrap();
    let mut socket = BufReader::new(response.upgrade().await.unwrap());
    socket.write_all(b"hello\n").await.unwrap();
    assert_eq!(socket.lines().next_line().await.unwrap().unwrap(), "HELLO");
}

#[tokio::test]
async fn reached_by_a_bare_address_each_app_has_a_port() {
    let server = TestServer::start_with(|config| config.public_url.set_host(Some("nas.test")).unwrap()).await;
    let url = server.owner.probe_app("probe").await;
    assert!(url.starts_with("http://nas.test:") && !url.contains(&server.address.port().to_string()));

    // Browsers send a cookie to every port of its host.
    let (mut app, mut neighbour) = (Browser::new(&url), Browser::new(&server.owner.probe_app("neighbour").await));
    app.get("/").await;
    neighbour.cookies = app.cookies.clone();
    assert_eq!(app.get("/").await.json::<Value>().await.unwrap()["cookie"], "own=1");
    assert_eq!(neighbour.get("/").await.json::<Value>().await.unwrap()["cookie"], Value::Null);
}

#[tokio::test]
async fn an_app_for_members_admits_them_only_while_they_are() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let mut app = Browser::new(&team.probe_app("probe").await);
    let mut other_app = Browser::new(&team.probe_app("other").await);
    for name in ["probe", "other"] {
        team.ok("app.audience.set", json!({ "app": name, "audience": "members" })).await;
    }
    server.member(&team, "viewer").await;
    let mut console = server.browser("viewer@example.com").await;

    assert_eq!(app.post("/run", &[]).await.status(), 403);
    let to_console = Browser::location(&app.get("/page?x=1").await).replace(&console.origin, "");
    let ticket = Browser::location(&console.get(&to_console).await).replace(&app.origin, "");
    assert_eq!(other_app.get(&ticket).await.status(), 403);
    assert_eq!(Browser::location(&app.get(&ticket).await), format!("{}/page?x=1", app.origin));
    let seen: Value = app.clone().get("/page").await.json().await.unwrap();
    assert_eq!(seen["cookie"], Value::Null);

    let from_neighbour = app.request(Method::POST, "/run").header("origin", &other_app.origin).body("1");
    assert_eq!(from_neighbour.send().await.unwrap().status(), 403);
    server.platform.clock.skip(minutes(2));
    assert_eq!(app.get(&ticket).await.status(), 403);
    assert_eq!(app.run("1").await, 1);
    team.ok("member.remove", json!({ "member": "viewer@example.com" })).await;
    assert_eq!(app.get("/page").await.status(), 303);
}
