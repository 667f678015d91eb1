use serde_json::{Value, json};

use crate::support::{TestServer, minutes};

#[tokio::test]
async fn the_trail_is_filtered_by_operation_person_way_and_day() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let admin = server.member(&team, "admin").await;
    server.platform.clock.skip(minutes(3 * 24 * 60));
    admin.ok("workspace.rename", json!({ "name": "Later" })).await;
    let day = team.items("audit.list").await[0]["at"].as_str().unwrap().split('T').next().unwrap().to_owned();
    for (filter, expected) in [
        (json!({ "op": "MEMBER." }), vec!["member.join"]),
        (json!({ "who": " Admin@" }), vec!["workspace.rename", "member.join"]),
        (json!({ "who": "%" }), vec![]),
        (json!({ "via": "api" }), vec!["workspace.rename", "invitation.create"]),
        (json!({ "from": day, "to": day }), vec!["workspace.rename"]),
    ] {
        let found = team.ok("audit.list", filter.clone()).await;
        assert_eq!(
            found["items"].as_array().unwrap().iter().map(|record| record["op"].as_str().unwrap()).collect::<Vec<_>>(),
            expected,
            "{filter}"
        );
    }
    team.issue("key.create", json!({ "name": "Ärger" })).await.ok("app.start", json!({ "recipe": "radicale" })).await;
    assert_eq!(team.ok("audit.list", json!({ "who": "äRG" })).await["items"][0]["op"], "change.file");
    assert_eq!(team.refusal("audit.list", json!({ "from": "01/02/2027" })).await, "400 error_day");
}

#[tokio::test]
async fn an_export_is_whole_and_its_csv_holds_no_formula() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let agent = team.issue("key.create", json!({ "name": "=HYPERLINK(\"x\");+1" })).await;
    agent.ok("app.start", json!({ "recipe": "radicale" })).await;
    for _ in 0..11 {
        let copy = "INSERT INTO audit SELECT workspace_id, id || (SELECT 'x' || COUNT(*) FROM audit), at, who, who_key, via, op, delta, job, change, more_changes, rest FROM audit";
        server.sql(copy, &[]).await;
    }

    let mut browser = server.browser("owner@example.com").await;
    let response = browser.get("/download/audit.export?format=csv").await;
    assert_eq!(response.headers()["content-disposition"], r#"attachment; filename="audit.csv""#);
    let csv = response.text().await.unwrap();
    assert_eq!(csv.lines().count(), 1 + 4096);
    assert!(csv.contains(r#""'=HYPERLINK(""x"");'+1 (owner@example.com)""#));
    assert!(csv.split([',', ';', '\n']).all(|cell| !cell.trim_start_matches('"').starts_with(['=', '+', '-', '@'])));

    let lines = browser.page("/download/audit.export?format=jsonl&op=key.").await;
    let ids: std::collections::BTreeSet<String> =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["id"].to_string()).collect();
    assert_eq!((lines.lines().count(), ids.len()), (2048, 2048));
}

#[tokio::test]
async fn a_long_change_is_cut_short_in_a_list_and_whole_in_an_export() {
    let server = TestServer::start().await;
    let rule = |n| json!({ "functions": format!("later-{n}.*"), "effect": "refuse", "reason": format!("Reason {n}") });
    server.owner.set_rules((1..=60).map(rule).collect()).await;
    let listed = server.owner.items("audit.list").await.remove(0);
    // The reason for the change is one too.
    assert_eq!((listed["delta"]["changes"].as_array().unwrap().len(), &listed["more_changes"]), (20, &json!(41)));
    let part = server.owner.ok("audit.export", json!({ "format": "jsonl", "op": "policy." })).await;
    let exported: Value = serde_json::from_str(part["text"].as_str().unwrap()).unwrap();
    assert_eq!(exported["delta"]["changes"][59]["field"], "Rule 60");

    let mut browser = server.browser("owner@example.com").await;
    let [first, second] =
        [browser.page("/dashboard/policy").await, browser.page("/dashboard/policy?after_rule=50").await];
    assert!(first.contains("Reason 50") && !first.contains("Reason 51") && first.contains("after_rule=50"));
    assert!(second.contains("/dashboard/policy/rules/60") && !second.contains("Reason 50"));
}
