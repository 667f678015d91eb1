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
