use openrouter_stand_in::{KEY, Script};
use serde_json::json;

use crate::support::{Browser, Chat, PASSWORD, TestServer, minutes};

const NEW_PERSON: [(&str, &str); 2] = [("name", "New"), ("password", PASSWORD)];

#[tokio::test]
async fn an_invitation_works_once_and_only_while_it_and_its_inviter_hold() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let admin = server.member(&team, "admin").await;
    let joins = async |link: &str| server.stranger().post(link, &NEW_PERSON).await.status() == 303;

    let link = team.invite("once@example.com", "viewer").await;
    assert!(server.stranger().page(&link).await.contains("Join Team"));
    let (first, second) = tokio::join!(joins(&link), joins(&link));
    assert!(first != second);

    let (replaced, revoked) =
        (team.invite("twice@example.com", "admin").await, team.invite("twice@example.com", "viewer").await);
    assert!(!joins(&replaced).await);
    team.ok("invitation.revoke", json!({ "email": "TWICE@example.com" })).await;
    assert!(!joins(&revoked).await);

    let by_demoted = admin.invite("friend@example.com", "admin").await;
    team.ok("member.role.set", json!({ "member": "admin@example.com", "role": "member" })).await;
    assert!(!joins(&by_demoted).await);

    let late = team.invite("late@example.com", "viewer").await;
    server.platform.clock.skip(minutes(7 * 24 * 60));
    assert!(!joins(&late).await);
    assert_eq!(team.items("member.list").await.len(), 3);
}

#[tokio::test]
async fn someone_with_an_account_joins_only_as_themselves() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let guest = server.user("guest@example.com").await;
    let link = team.invite("guest@example.com", "member").await;
    for mut other in [server.stranger(), server.browser("owner@example.com").await] {
        assert!(Browser::location(&other.get(&link).await).starts_with("/sign-in?next=%2Fjoin"));
        assert!(other.post(&link, &NEW_PERSON).await.status().is_client_error());
    }
    server.browser("guest@example.com").await.post(&link, &[]).await;
    assert_eq!(guest.items("workspace.list").await[1]["role"], "member");
    assert_eq!(
        team.refusal("invitation.create", json!({ "email": "guest@example.com" })).await,
        "409 error_already_member"
    );
    assert_eq!(
        guest.refusal("invitation.create", json!({ "email": "x@example.com" })).await,
        "409 error_personal_workspace"
    );
}

#[tokio::test]
async fn single_permissions_are_added_and_withheld() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let member = server.member(&team, "member").await;
    let set =
        |permission, granted| json!({ "member": "member@example.com", "permission": permission, "granted": granted });
    team.ok("member.permission.set", set("models.manage", true)).await;
    team.ok("member.permission.set", set("apps.read", false)).await;
    member.ok("assistant.key.set", json!({ "key": KEY })).await;
    assert_eq!(member.refusal("app.list", json!({})).await, "403 error_permission");

    let changed = team.ok("member.role.set", json!({ "member": "member@example.com", "role": "viewer" })).await;
    assert_eq!((&changed["added"], &changed["withheld"]), (&json!([]), &json!([])));
    let record = team.items("audit.list").await[0].to_string();
    assert!(
        record.contains("role_viewer") && record.contains("models.manage") && record.contains("apps.read"),
        "{record}"
    );
}

#[tokio::test]
async fn nobody_hands_out_what_they_lack_and_a_team_keeps_an_owner() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let admin = server.member(&team, "admin").await;
    server.member(&team, "viewer").await;
    let set = |who: &str, permission, granted| json!({ "member": format!("{who}@example.com"), "permission": permission, "granted": granted });
    let role = |who: &str, role| json!({ "member": format!("{who}@example.com"), "role": role });
    team.ok("member.permission.set", set("admin", "audit.read", false)).await;

    for (op, input, refusal) in [
        ("member.permission.set", set("admin", "audit.read", true), "403 error_permission"),
        ("member.permission.set", set("viewer", "audit.read", true), "403 error_permission"),
        ("member.role.set", role("viewer", "admin"), "403 error_permission"),
        ("invitation.create", json!({ "email": "x@example.com", "role": "admin" }), "403 error_permission"),
        ("key.create", json!({ "name": "Key", "permissions": ["audit.read"] }), "403 error_permission"),
        ("member.role.set", role("admin", "owner"), "403 error_owners_only"),
        ("member.role.set", role("owner", "viewer"), "403 error_owners_only"),
        ("member.remove", json!({ "member": "owner@example.com" }), "403 error_owners_only"),
    ] {
        assert_eq!(admin.refusal(op, input.clone()).await, refusal, "{op} {input}");
    }
    assert_eq!(team.refusal("member.role.set", role("owner", "admin")).await, "409 error_last_owner");
    assert_eq!(
        team.refusal("member.permission.set", set("owner", "members.manage", false)).await,
        "409 error_owner_has_all"
    );

    team.ok("member.role.set", role("admin", "owner")).await;
    let leave = json!({ "ticked": true });
    let left = tokio::join!(team.refusal("workspace.leave", leave.clone()), admin.refusal("workspace.leave", leave));
    let mut left = <[String; 2]>::from(left);
    left.sort();
    assert_eq!(left, ["200 accepted", "409 error_last_owner"]);
}

#[tokio::test]
async fn a_removed_member_loses_everything_at_once_and_gets_none_of_it_back_by_returning() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let member = server.member(&team, "member").await;
    let (agent, card) = (member.agent().await, member.ask("/start radicale").await.1["cards"][0].clone());
    let mut page = server.browser("member@example.com").await.stream("/dashboard/apps").await;
    Browser::hear(&mut page, "event: fragment").await;
    let mut events = member.request(reqwest::Method::GET, "events").send().await.unwrap();
    server.model.play([Script::say("Half of it").held_after("Half")]);
    let chat = member.begin_chat("Hello").await;
    agent.ok("app.start", json!({ "recipe": "radicale" })).await;
    server.model.wait_until(|requests| requests.len() == 1).await;

    team.ok("member.remove", json!({ "member": "member@example.com" })).await;
    Browser::hear(&mut page, "event: leave").await;
    while events.chunk().await.unwrap().is_some() {}
    server.model.wait_until(|requests| requests[0].hung_up).await;
    assert_eq!(member.refusal("app.list", json!({})).await, "404 error_no_workspace");

    let link = team.invite("member@example.com", "member").await;
    server.browser("member@example.com").await.post(&link, &[]).await;
    chat.settled().await;
    assert_eq!(team.items("change.list").await[0]["state"], "withdrawn");
    assert_eq!(member.refusal("card.confirm", Chat::click(&card)).await, "404 error_no_card");
    assert_eq!(agent.refusal("app.list", json!({})).await, "401 error_unauthenticated");
}

#[tokio::test]
async fn the_server_admin_decides_who_runs_apps() {
    let server = TestServer::start().await;
    let guest = server.user("guest@example.com").await;
    let workspace = guest.workspace().await;
    let allow = |allowed| json!({ "workspace": workspace, "runner": "built_in", "allowed": allowed });
    server
        .owner
        .ok("server.runner.allow", json!({ "workspace": workspace, "runner": "docker", "allowed": true }))
        .await;
    assert_eq!(guest.refusal("app.start", json!({ "recipe": "radicale" })).await, "409 runner_not_allowed");
    assert_eq!(guest.refusal("server.runner.allow", allow(true)).await, "403 error_server_admin");
    server.owner.ok("server.runner.allow", allow(true)).await;
    guest.probe_app("probe").await;

    server.owner.ok("server.runner.allow", allow(false)).await;
    guest.until("app.status", json!({ "app": "probe" }), |app| app["state"] == "stopped").await;
    assert_eq!(guest.refusal("app.start", json!({ "app": "probe" })).await, "409 runner_not_allowed");
    assert_eq!(guest.audited("server.").await.len(), 3);
}

#[tokio::test]
async fn rights_that_are_lost_while_a_write_waits_do_not_count() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (platform, admin) = (&server.platform, server.member(&team, "admin").await);
    let bearer = countersign_domain::people::Bearer::of_token(platform, &admin.token).await.unwrap();
    let loaded_before = bearer.act(platform, Some(&team.workspace().await.into())).await.unwrap();
    team.ok("member.role.set", json!({ "member": "admin@example.com", "role": "viewer" })).await;

    let undo = json!({ "member": "admin@example.com", "role": "admin" });
    let refusal =
        platform.run(&loaded_before, platform.registry.find("member.role.set").unwrap(), undo).await.err().unwrap();
    assert_eq!(refusal.phrase.key(), "error_permission");
}
