//! What one agent holds together: the flag, and duty rules.

use serde_json::{Value, json};

use crate::support::review::{TRIAGE, said, with};
use crate::support::{Desk, TestServer, upload};

fn clerk() -> Value {
    upload([(
        "plugin.toml",
        "name = 'clerk'\nversion = '1'\ndescription = ''\n[grants]\nuses = ['desk.post', 'desk.purge']\n[agents.tidy]\nprompt = 'Tidy.'",
    )])
}

#[tokio::test]
async fn an_agent_with_all_three_is_flagged_until_no_sender_is_allowed() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let flags = async |choices: Value| {
        server.owner.inspect(with(desk.source(TRIAGE), choices)).await["may_do"]["combinations"].take()
    };
    let expected = json!([{
        "agent": "triage",
        "private_data": ["desk.read"],
        "outside_input": ["desk.send", "a mention in #support"],
        "senders": ["desk.send"],
    }]);
    assert_eq!(said(&flags(json!({})).await), expected.to_string());
    for choices in [
        json!({ "close": ["triage"] }),
        json!({ "policy": { "desk.send": "refuse" } }),
        json!({ "policy": { "sends_out": "ask" } }),
    ] {
        assert_eq!(flags(choices).await, json!([]));
    }
    let narrow = desk.source(&TRIAGE.replace("model = \"fast\"", "functions = ['post', 'send']"));
    assert_eq!(server.owner.inspect(narrow).await["may_do"]["combinations"], json!([]), "it reads nothing private");

    server.owner.install(desk.source(TRIAGE)).await;
    assert_eq!(server.owner.decides("desk.send").await, "allow", "a flag refuses nothing");
    server
        .owner
        .ok("plugin.update", with(desk.source(TRIAGE), json!({ "close": ["triage"], "reason": "People send" })))
        .await;
    assert_eq!(server.owner.decides("desk.send").await, "ask");
}

#[tokio::test]
async fn a_duty_rule_refuses_an_install_and_a_later_grant_by_name() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    let duty = json!({ "one": "desk.post", "other": "destructive", "mark": "refuse", "reason": "Whoever writes must not erase" });
    owner.ok("policy.duty.add", json!({ "duty": duty })).await;
    let granted = with(clerk(), json!({ "accept_uses": true }));
    assert_eq!(owner.inspect(granted.clone()).await["may_do"]["duties"][0]["mark"], "refuse");
    let refusal = "Refused. The agent clerk.tidy would hold desk.post and desk.purge, which duty rule 1 keeps apart: Whoever writes must not erase";
    assert_eq!(owner.call("plugin.install", granted).await.1["detail"], refusal);

    owner.ok("plugin.install", with(clerk(), json!({ "accept_uses": ["desk.post"] }))).await;
    assert_eq!(
        owner.call("plugin.grant", json!({ "plugin": "clerk", "accept_uses": ["desk.purge"] })).await.1["detail"],
        refusal
    );
    assert_eq!(owner.ok("plugin.show", json!({ "plugin": "clerk" })).await["grants"]["uses"], json!(["desk.post"]));
    assert_eq!(owner.refusal("policy.duty.remove", json!({ "number": 1 })).await, "400 error_reason_needed");
}

#[tokio::test]
async fn a_flagged_pair_only_warns() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    owner
        .ok(
            "policy.duty.add",
            json!({ "duty": { "one": "desk.post", "other": "desk.purge", "mark": "flag", "reason": "Look twice" } }),
        )
        .await;
    let report = owner.ok("plugin.install", with(clerk(), json!({ "accept_uses": true }))).await;
    assert_eq!(
        (&report["screen"]["may_do"]["duties"][0]["mark"], &report["steps"][0]["state"]),
        (&json!("flag"), &json!("done"))
    );
    owner.ok("plugin.revoke", json!({ "plugin": "clerk", "uses": ["desk.purge"] })).await;
    let granted = owner.ok("plugin.grant", json!({ "plugin": "clerk", "accept_uses": true })).await;
    assert!(said(&granted["warnings"][0]["text"]).ends_with("Look twice"));
}

#[tokio::test]
async fn installing_the_functions_later_is_no_way_round_a_duty_rule() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let owner = &server.owner;
    owner
        .ok(
            "policy.duty.add",
            json!({ "duty": { "one": "write", "other": "destructive", "mark": "refuse", "reason": "Apart" } }),
        )
        .await;
    owner.ok("plugin.install", with(clerk(), json!({ "accept_uses": true }))).await;
    assert_eq!(owner.refusal("plugin.install", desk.source("")).await, "409 error_duty");
}

#[tokio::test]
async fn a_duty_rule_that_is_younger_than_the_install_raises_a_finding() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    owner.ok("plugin.install", with(clerk(), json!({ "accept_uses": true }))).await;
    let has_finding = async || owner.finding_kinds().await.contains(&"duty_pair".to_owned());
    assert!(!has_finding().await);
    let duty = json!({ "one": "write", "other": "destructive", "mark": "refuse", "reason": "Apart" });
    owner.ok("policy.duty.add", json!({ "duty": duty })).await;
    assert!(has_finding().await);
}
