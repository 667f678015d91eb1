use serde_json::json;

use crate::support::agents::agent_plugin;
use crate::support::review::TRIAGE;
use crate::support::{Desk, TestServer};

#[tokio::test]
async fn each_finding_closes_when_it_is_mended() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = server.team().await;
    assert!(team.finding_kinds().await.is_empty());
    team.install(desk.source(TRIAGE)).await;
    team.ok("plugin.configure", json!({ "plugin": "desk", "settings": { "queue": "support" } })).await;
    team.install(agent_plugin("bold", "risk = 'high'\nowner = 'Sales'")).await;
    assert_eq!(
        team.finding_kinds().await,
        ["budget_unset", "high_risk", "missing_secret", "risky_combination", "no_owner"]
    );
    assert!(!server.member(&team, "viewer").await.finding_kinds().await.contains(&"missing_secret".to_owned()));

    for (op, input, mended) in [
        ("budget.set", json!({ "monthly_usd": 200 }), "budget_unset"),
        ("plugin.remove", json!({ "plugin": "bold", "ticked": true }), "high_risk"),
        ("secret.set", json!({ "plugin": "desk", "name": "token", "value": "opensesame" }), "missing_secret"),
        (
            "plugin.switch",
            json!({ "plugin": "desk", "policy": { "send": "ask" }, "reason": "Careful" }),
            "risky_combination",
        ),
        ("plugin.config.set", json!({ "plugin": "desk", "owners": { "triage": "Support" } }), "no_owner"),
    ] {
        assert_eq!(team.finding_kinds().await[0], mended);
        team.see_through(op, input).await;
    }
    assert!(team.finding_kinds().await.is_empty());
}

#[tokio::test]
async fn many_findings_come_in_pages_with_none_left_out() {
    let server = TestServer::start().await;
    let agents: String = (1..20).map(|n| format!("[agents.agent-{n}]\nprompt = 'Do it.'\n")).collect();
    for name in ["one", "two", "three"] {
        server.owner.install(agent_plugin(name, &agents)).await;
    }
    let first = server.owner.ok("finding.list", json!({ "about": "plugins" })).await;
    let second = server.owner.ok("finding.list", json!({ "about": "plugins", "cursor": first["next"] })).await;
    let items = [&first, &second].map(|page| page["items"].as_array().unwrap());
    let texts: std::collections::HashSet<_> = items.into_iter().flatten().map(|one| one["text"].to_string()).collect();
    assert_eq!((items.map(Vec::len), texts.len(), &second["next"]), ([50, 10], 60, &json!(null)));
}
