use serde_json::json;

use crate::support::{PASSWORD, TestServer};

#[tokio::test]
async fn a_team_is_deleted_with_its_conversations_but_never_with_an_app() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (member, agent) = (server.member(&team, "member").await, team.agent().await);
    member.ask("/start radicale").await;
    team.probe_app("probe").await;
    let ticked = json!({ "ticked": true });
    assert_eq!(team.refusal("workspace.delete", ticked.clone()).await, "409 error_team_has_apps");
    assert_eq!(server.owner.refusal("workspace.delete", ticked.clone()).await, "409 error_personal_workspace");

    team.finish("app.remove", json!({ "app": "probe", "ticked": true })).await;
    assert_eq!(team.refusal("workspace.delete", json!({})).await, "400 error_not_ticked");
    team.ok("workspace.delete", ticked).await;
    assert_eq!((member.call("chat.list", json!({})).await.0, agent.call("app.list", json!({})).await.0), (404, 401));
    assert_eq!(server.rows(&["conversations", "conversation_entries", "pending", "jobs"]).await, 0);
    assert_eq!(server.owner.audited("workspace.").await, ["workspace.create", "workspace.delete"]);
}

#[tokio::test]
async fn an_account_is_deleted_with_its_conversations_once_it_strands_nothing() {
    let server = TestServer::start().await;
    let (team, owner) = (server.team().await, &server.owner);
    let admin = server.member(&team, "admin").await;
    for workspace in [&team, owner] {
        workspace.ask("/start radicale").await;
    }
    owner.probe_app("probe").await;
    let delete = json!({ "password": PASSWORD, "ticked": true });
    assert_eq!(
        owner.refusal("account.delete", json!({ "password": "wrong", "ticked": true })).await,
        "400 error_current_password"
    );
    assert_eq!(owner.refusal("account.delete", delete.clone()).await, "409 error_sole_owner");
    team.ok("member.role.set", json!({ "member": "admin@example.com", "role": "owner" })).await;
    assert_eq!(owner.refusal("account.delete", delete.clone()).await, "409 error_account_has_apps");
    owner.finish("app.remove", json!({ "app": "probe", "ticked": true })).await;
    assert_eq!(owner.refusal("account.delete", delete.clone()).await, "409 error_last_server_admin");
    countersign_domain::people::admin::add_user(&server.platform, "next@example.com", &PASSWORD.into(), true)
        .await
        .unwrap();

    owner.ok("account.delete", delete).await;
    assert_eq!(owner.refusal("account.show", json!({})).await, "401 error_unauthenticated");
    assert_eq!(server.rows(&["conversations", "conversation_entries", "pending"]).await, 0);
    assert_eq!(
        (admin.items("member.list").await.len(), admin.audited("account.").await),
        (1, vec!["account.delete".to_owned()])
    );
}

#[tokio::test]
async fn a_teams_calls_go_soon_after_it() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let _desk = crate::support::Desk::installed(&team).await;
    team.agent().await.use_tool("desk__read", json!({})).await;
    team.trace(|calls| calls.iter().any(|call| call["outcome"] == "done")).await;
    assert_eq!(server.rows(&["calls", "call_results"]).await, 2);
    team.ok("workspace.delete", json!({ "ticked": true })).await;
    crate::support::in_time(async { while server.rows(&["calls", "call_results"]).await > 0 {} }).await.unwrap();
}
