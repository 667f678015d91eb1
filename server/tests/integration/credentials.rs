use serde_json::json;

use crate::support::{Chat, TestServer, minutes};

#[tokio::test]
async fn a_plain_token_acts_as_its_person_but_has_no_way_to_approve() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let plain = team.issue("token.create", json!({ "name": "Script" })).await;
    plain.probe_app("probe").await;
    let (_, shown) = plain.ask("/stop probe").await;
    let change = plain.agent().await.ok("app.stop", json!({ "app": "probe" })).await["change"].clone();
    let digest = plain.ok("change.show", json!({ "change": change })).await["digest"].clone();
    for (op, input) in [
        ("card.confirm", Chat::click(&shown["cards"][0])),
        ("change.approve", json!({ "change": change, "digest": digest })),
        ("token.create", json!({ "name": "Better", "may_approve": true })),
        ("invitation.create", json!({ "email": "agent@example.com", "role": "admin" })),
    ] {
        assert_eq!(plain.refusal(op, input).await, "403 error_consent", "{op}");
    }
    let approving = team.issue("token.create", json!({ "name": "Mine", "may_approve": true })).await;
    approving.ok("card.confirm", Chat::click(&shown["cards"][0])).await;
}

#[tokio::test]
async fn tokens_and_keys_are_shown_once_expire_and_end_when_revoked() {
    let server = TestServer::start().await;
    for kind in ["token", "key"] {
        let create = format!("{kind}.create");
        assert_eq!(server.owner.refusal(&create, json!({ "name": "A", "expires_in_days": 0 })).await, "400 error_days");
        let expiring = server.owner.issue(&create, json!({ "name": "A", "expires_in_days": 1 })).await;
        let revoked = server.owner.issue(&create, json!({ "name": "B" })).await;
        let listed = server.owner.items(&format!("{kind}.list")).await;
        assert!(!json!([listed, server.owner.items("audit.list").await]).to_string().contains("csign_"));
        assert_eq!(
            (expiring.call("app.list", json!({})).await.0, revoked.tool("app_list", json!({})).await.0),
            (200, 200)
        );

        server.owner.ok(&format!("{kind}.revoke"), json!({ kind: listed[0]["id"] })).await;
        server.platform.clock.skip(minutes(24 * 60));
        assert_eq!(
            (expiring.call("app.list", json!({})).await.0, revoked.tool("app_list", json!({})).await.0),
            (401, 401)
        );
    }
}

#[tokio::test]
async fn a_key_has_one_workspace_and_at_most_its_makers_present_permissions() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let member = server.member(&team, "member").await;
    let (agent, reader) =
        (member.agent().await, member.issue("key.create", json!({ "name": "R", "permissions": ["apps.read"] })).await);
    let start = json!({ "recipe": "radicale" });
    assert_eq!(agent.call("app.start", start.clone()).await.0, 202);
    assert_eq!(reader.refusal("app.start", start.clone()).await, "403 error_permission");
    let elsewhere = agent.within(member.ok("account.show", json!({})).await["personal_workspace"].as_str().unwrap());
    assert_eq!(elsewhere.refusal("app.list", json!({})).await, "404 error_no_workspace");

    team.ok("member.role.set", json!({ "member": "member@example.com", "role": "viewer" })).await;
    assert_eq!(agent.refusal("app.start", start).await, "403 error_permission");

    team.agent().await;
    assert_eq!((member.items("key.list").await.len(), team.items("key.list").await.len()), (2, 3));
}
