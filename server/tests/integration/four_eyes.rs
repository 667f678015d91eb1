use serde_json::{Value, json};

use crate::support::{Client, TestServer, probe_files, upload};

fn allowing() -> Value {
    json!({ "rules": [{ "functions": "desk.*", "effect": "allow", "reason": "Trusted" }], "reason": "We know it well" })
}

async fn own_approval(client: &Client, waiting: &Value) -> String {
    let shown = client.ok("change.show", json!({ "change": waiting["change"] })).await;
    client.refusal("change.approve", json!({ "change": shown["id"], "digest": shown["digest"] })).await
}

#[tokio::test]
async fn a_loosening_needs_a_reason_and_with_four_eyes_a_second_admin() {
    let server = TestServer::start().await;
    let team = server.team().await;
    assert_eq!(team.refusal("policy.four-eyes", json!({ "on": true })).await, "409 error_one_reviewer");
    assert_eq!(team.refusal("policy.set", json!({ "rules": allowing()["rules"] })).await, "400 error_reason_needed");
    let token = team.issue("token.create", json!({ "name": "Found by an agent" })).await;
    let waiting = token.ok("policy.set", allowing()).await;
    team.ok("change.withdraw", json!({ "change": waiting["change"] })).await;

    let admin = server.member(&team, "admin").await;
    team.ok("policy.four-eyes", json!({ "on": true })).await;
    let waiting = team.ok("policy.set", allowing()).await;
    assert_eq!(own_approval(&team, &waiting).await, "403 error_own_request");
    assert_eq!(team.ok("policy.show", json!({})).await["rules"], json!([]));
    assert_eq!(admin.approve(&waiting["change"]).await["decision"]["self_approved"], false);
    let newest = team.items("policy.history").await.remove(0);
    assert_eq!((&newest["who"], &newest["reason"]), (&json!("admin@example.com"), &json!("We know it well")));

    assert_eq!(team.ok("policy.set", json!({ "rules": [] })).await["comparison"], "stricter");

    assert_eq!(team.finding_kinds().await, [""; 0]);
    admin.ok("workspace.leave", json!({ "ticked": true })).await;
    assert_eq!(team.finding_kinds().await, ["reviewer_missing"]);
}

#[tokio::test]
async fn one_admin_cannot_get_round_four_eyes() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (admin, _member) = (server.member(&team, "admin").await, server.member(&team, "member").await);
    let hook =
        "[[hooks]]\nevent = 'before_call'\nfunctions = 'read'\ntool = 'check'\ndecisions = ['ask']\ntimeout_ms = 9000";
    team.install(upload(probe_files("probe", "", hook))).await;
    let earlier_link = team.invite("puppet@example.com", "admin").await;
    team.set_rules(allowing()["rules"].clone()).await;
    team.set_rules(json!([])).await;
    team.ok("policy.four-eyes", json!({ "on": true })).await;

    for (op, mut input) in [
        ("policy.four-eyes", json!({ "on": false })),
        ("policy.restore", json!({ "version": 1 })),
        ("policy.import", json!({ "file": "rules: [{ functions: '*', effect: allow, reason: All }]" })),
        ("function.label", json!({ "function": "probe.change", "label": { "type": "read" } })),
        ("function.label", json!({ "function": "probe.look", "label": { "type": "write" } })),
        (
            "member.permission.set",
            json!({ "member": "member@example.com", "permission": "governance.write", "granted": true }),
        ),
        ("plugin.remove", json!({ "plugin": "probe" })),
        ("member.remove", json!({ "member": "admin@example.com" })),
        ("member.role.set", json!({ "member": "member@example.com", "role": "admin" })),
        (
            "member.permission.set",
            json!({ "member": "admin@example.com", "permission": "changes.review", "granted": false }),
        ),
    ] {
        input["reason"] = "Alone".into();
        assert_eq!(own_approval(&team, &team.ok(op, input).await).await, "403 error_own_request", "{op}");
    }
    assert_eq!(
        team.refusal("invitation.create", json!({ "email": "a@example.com", "role": "admin" })).await,
        "409 error_invite_reviewer"
    );
    assert_eq!(server.stranger().get(&earlier_link).await.status(), 404);
    assert_eq!(
        team.ok("member.role.set", json!({ "member": "member@example.com", "role": "viewer" })).await["role"],
        "viewer"
    );

    let promotion = admin.items("change.list").await.remove(1);
    admin.approve(&promotion["id"]).await;
    assert_eq!(team.ok("policy.show", json!({})).await["reviewers"]["count"], 3);
}

#[tokio::test]
async fn a_new_host_needs_a_second_admin_wherever_there_has_ever_been_one() {
    let server = TestServer::start().await;
    let team = server.team().await;
    team.install(upload(probe_files("probe", "", ""))).await;
    let host = |name: &str| json!({ "plugin": "probe", "host": name });
    let waiting = team.ok("plugin.host.approve", host("one.test")).await;
    assert_eq!(team.approve(&waiting["change"]).await["decision"]["self_approved"], true);

    server.member(&team, "admin").await;
    team.ok("member.remove", json!({ "member": "admin@example.com" })).await;
    assert_eq!(
        own_approval(&team, &team.ok("plugin.host.approve", host("two.test")).await).await,
        "403 error_own_request"
    );
    assert_eq!(team.call("plugin.host.revoke", host("one.test")).await.0, 200);
}

#[tokio::test]
async fn one_admin_cannot_break_a_policy_plugin_by_its_secret() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let more = "[secrets.token]\n[[hooks]]\nevent = 'before_call'\nfunctions = 'read'\ntool = 'check'\ndecisions = ['refuse']\ntimeout_ms = 9000";
    team.install(upload(probe_files("probe", "", more))).await;
    let secret = json!({ "plugin": "probe", "name": "token", "value": "the first one" });
    team.ok("secret.set", secret.clone()).await;
    server.member(&team, "admin").await;
    team.ok("policy.four-eyes", json!({ "on": true })).await;
    assert_eq!(team.refusal("secret.set", secret).await, "409 error_remove_secret_first");
    let removal = team.ok("secret.remove", json!({ "plugin": "probe", "name": "token", "reason": "Lost" })).await;
    assert_eq!(own_approval(&team, &removal).await, "403 error_own_request");
}
