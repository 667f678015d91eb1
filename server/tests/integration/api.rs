use reqwest::Method;
use serde_json::{Value, json};

use crate::support::TestServer;

#[tokio::test]
async fn bad_input_gets_a_problem_that_names_the_cause() {
    let server = TestServer::start().await;
    let too_large = format!(r#"{{"name": "{}"}}"#, "x".repeat(1 << 20));
    for (body, status, fragment) in [
        (r#"{"name": "Team", "colour": 1}"#, 400, "colour"),
        (r#"{"name": 7}"#, 400, "name: invalid type"),
        ("{}", 400, "missing field `name`"),
        (r#"["Team"]"#, 400, "JSON object"),
        (r#"{"name": "#, 400, "line 1 column"),
        (r#"{"name": "a\u0000b"}"#, 400, "NUL"),
        (r#"{"name": " "}"#, 400, "1 to 60"),
        (r#"{"name": "a\u202eb"}"#, 400, "visible"),
        (&"[".repeat(1000), 400, "recursion limit"),
        (&too_large, 413, "1048576 bytes"),
    ] {
        let response =
            server.owner.request(Method::POST, "workspace.create").body(body.to_owned()).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], "application/problem+json");
        let problem: Value = response.json().await.unwrap();
        assert!(problem["status"] == status && problem["detail"].as_str().unwrap().contains(fragment), "{problem}");
    }
    assert_eq!(server.owner.items("workspace.list").await.len(), 1);
}

#[tokio::test]
async fn a_body_as_windows_saves_it_is_read() {
    let server = TestServer::start().await;
    let request =
        server.owner.request(Method::POST, "workspace.create").body("\u{feff}{\r\n\"name\": \" 家族  Team \"\r\n}\r\n");
    assert_eq!(request.send().await.unwrap().json::<Value>().await.unwrap()["name"], "家族 Team");
}

#[tokio::test]
async fn reads_also_take_get_and_writes_do_not() {
    let server = TestServer::start().await;
    let get = async |path| server.owner.request(Method::GET, path).send().await.unwrap();
    assert_eq!(
        get("catalog.search?query=family+calendar").await.json::<Value>().await.unwrap()["items"][0]["id"],
        "radicale"
    );
    assert_eq!(get("catalog.search?qeury=calendar").await.status(), 400);
    assert_eq!(get("workspace.create?name=Team").await.status(), 405);
    for path in ["no.such", "app/list", "%ff"] {
        assert_eq!(get(path).await.json::<Value>().await.unwrap()["status"], 404, "{path}");
    }
}

#[tokio::test]
async fn a_session_is_no_token_and_a_token_no_session() {
    let server = TestServer::start().await;
    let mut browser = server.browser("owner@example.com").await;
    let session = browser.cookies["countersign_session"].clone();
    assert_eq!(
        browser.request(Method::GET, "/api/v1/app.list").bearer_auth(session).send().await.unwrap().status(),
        401
    );
    browser.cookies.insert("countersign_session".into(), server.owner.token.clone());
    assert_eq!(browser.get("/dashboard").await.status(), 303);
}

#[tokio::test]
async fn a_long_list_comes_in_pages_with_nothing_twice() {
    let server = TestServer::start().await;
    for number in 0..60 {
        server.owner.ok("account.update", json!({ "name": format!("Name {number}") })).await;
    }
    let first = server.owner.ok("audit.list", json!({ "via": "api" })).await;
    let second = server.owner.ok("audit.list", json!({ "via": "api", "cursor": first["next"] })).await;
    let records = [&first, &second].map(|page| page["items"].as_array().unwrap().clone()).concat();
    let names: Vec<_> =
        records.iter().map(|record| record["delta"]["changes"][0]["after"]["args"]["text"].clone()).collect();
    assert_eq!(names, (0..60).rev().map(|number| json!(format!("Name {number}"))).collect::<Vec<_>>());
    assert_eq!(second["next"], Value::Null);
}

#[tokio::test]
async fn the_openapi_document_has_every_operation_and_no_dangling_reference() {
    let server = TestServer::start().await;
    let document: Value = server.stranger().get("/api/v1/openapi.json").await.json().await.unwrap();
    for entry in server.platform.registry.entries() {
        let operation = &document["paths"][format!("/api/v1/{}", entry.name)]["post"];
        assert!(!entry.description().is_empty());
        assert_eq!(
            operation["requestBody"]["content"]["application/json"]["schema"]["additionalProperties"], false,
            "{}",
            entry.name
        );
    }
    for reference in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(pointer.starts_with("/components/") && document.pointer(pointer).is_some(), "{pointer}");
    }
}

#[tokio::test]
async fn an_oversized_form_names_the_limit() {
    let server = TestServer::start().await;
    let response = server.stranger().post("/sign-in", &[("email", &"x".repeat(1 << 20))]).await;
    assert!(response.status() == 413 && response.text().await.unwrap().contains("1048576 bytes"));
}
