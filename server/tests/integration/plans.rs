//! Plans and drafted rules, from the chat to their outcome.

use serde_json::{Value, json};

use crate::support::review::{said, steps};
use crate::support::setup::plan;
use crate::support::{Desk, TestServer, probe_files, upload};

fn outcomes(change: &Value) -> Vec<String> {
    change["calls"].as_array().unwrap().iter().map(|call| said(&call["outcome"]["state"])).collect()
}

#[tokio::test]
async fn a_plan_changes_nothing_until_it_is_applied_as_the_approver() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let (member, admin, _slack) =
        (server.member(&team, "member").await, server.member(&team, "admin").await, team.connect_slack().await);
    team.withhold("admin@example.com", &["budgets.write"]).await;
    let calls = plan(&[
        ("plugin.install", json!({ "source": "hub:net-diag" })),
        ("plugin.config.set", json!({ "plugin": "net-diag" })),
        ("budget.set", json!({ "monthly_usd": "$200" })),
        ("channel.bind", json!({ "channel": "general" })),
        (
            "notification.add",
            json!({ "name": "Approvals", "events": ["approval"], "channel": "#general", "webhook": null }),
        ),
        ("plugin.install", json!({ "source": "hub:follow-up" })),
    ]);
    let before = team.audited("").await.len();
    let told = server.model_calls(&member, "Set us up", "setup_propose_plan", calls.clone()).await;
    assert_eq!(server.model_calls(&member, "Once more", "setup_propose_plan", calls).await, told);
    assert_eq!(team.audited("").await[before..], ["setup.read", "change.file"]);
    assert_eq!((team.items("plugin.list").await.len(), team.items("channel.list").await.len()), (1, 1));

    let shown = admin.items("change.list").await.remove(0);
    assert_eq!(
        (&shown["kind"], &shown["requester"], &shown["has_moved"]),
        (&json!("assistant_plan"), &json!("member@example.com"), &json!(false))
    );
    assert_eq!(shown["calls"][1]["delta"]["target"]["name"], "net-diag");
    assert_eq!(member.ok("change.show", json!({ "change": shown["id"] })).await["digest"], shown["digest"]);
    admin.job_end(&admin.ok("change.approve", json!({ "change": shown["id"], "digest": shown["digest"] })).await).await;
    let applied = admin.ok("change.show", json!({ "change": shown["id"] })).await;
    assert_eq!(outcomes(&applied), ["applied", "applied", "refused", "applied", "applied", "refused"]);
    assert!(said(&applied["calls"][2]["outcome"]).contains("budgets.write"));

    let trail = team.items("audit.list").await;
    for record in &trail[..4] {
        assert_eq!(
            [&record["who"], &record["via"], &record["job"]],
            [&json!("admin@example.com"), &json!("assistant"), &shown["plan"]["job"]]
        );
    }
    let job = json!({ "job": shown["plan"]["job"] });
    assert_eq!([member.call("job.show", job.clone()).await.0, team.call("job.show", job).await.0], [200, 404]);

    let (stopped, command) =
        (json!({ "plugin": "follow-up" }), &applied["calls"][5]["outcome"]["reason"]["args"]["command"]);
    assert_eq!(team.refusal("plugin.show", stopped.clone()).await, "404 error_no_plugin");
    assert_eq!(*command, shown["plan"]["remarks"][0]["args"]["command"]);
    team.command_line().await.shell(command.as_str().unwrap(), "").await;
    assert_eq!(team.ok("plugin.show", stopped).await["grants"]["reads"], json!(["records:actions"]));
}

#[tokio::test]
async fn a_drafted_rule_is_tried_and_decides_nothing_until_it_is_turned_on() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let (_desk, agent) = (Desk::installed(&team).await, team.agent().await);
    let read = async |n: u32| agent.use_tool("desk__read", json!({ "n": n })).await;
    for n in [1, 50, 60] {
        read(n).await;
    }
    let draft = async |condition: &str, must_match: Value, must_not_match: Value| {
        let rule = json!({ "sentence": "Never read over ten", "functions": "desk.read", "effect": "refuse", "condition": condition,
            "must_match": must_match, "must_not_match": must_not_match });
        server.model_calls(&team, "Never read over ten", "setup_propose_rule", rule).await
    };
    let (high, low) = (json!([{ "n": 11 }]), json!([{ "n": 10 }]));
    for (condition, told) in [
        ("args.txet == 'a'", "Did you mean “text”"),
        ("isRude(args.text)", "Rules can only test"),
        ("args.n >= 10", "must not match"),
        ("args.n > 11", "must match"),
    ] {
        let refusal = draft(condition, high.clone(), low.clone()).await;
        assert!(refusal.contains(told), "{refusal}");
    }
    assert!(draft("args.n > 10", high.clone(), json!([])).await.contains("must_not_match"));
    assert_eq!(team.ok("change.list", json!({ "waiting": true })).await["items"], json!([]));

    assert!(draft("args.n > 10", high, low).await.contains("2 of 3 calls"));
    let change = team.items("change.list").await.remove(0);
    assert_eq!(
        change["plan"]["examples"][1],
        json!({ "function": "desk.read", "arguments": { "n": 10 }, "matches": false })
    );
    assert_eq!(team.ok("policy.replay", change["plan"]["replay"].clone()).await["examples"][0]["arguments"]["n"], 60);
    team.approve(&change["id"]).await;
    assert_eq!(read(50).await, "done");
    team.ok("policy.rule.mode", json!({ "number": 1, "mode": "on" })).await;
    assert!(read(50).await.starts_with("error: Refused: Never read over ten"));
}

#[tokio::test]
async fn a_plan_made_for_an_older_policy_undoes_no_later_rule() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    let shadow = json!({ "functions": "*", "effect": "allow", "reason": "Try", "mode": "shadow" });
    let change = owner
        .ok("setup.propose_plan", plan(&[("policy.set", json!({ "rules": [shadow], "reason": "Try" }))]))
        .await["change"]
        .clone();
    owner.set_rules(json!([{ "functions": "*", "effect": "refuse" }])).await;
    let shown = owner.ok("change.show", json!({ "change": change })).await;
    let approved = owner.ok("change.approve", json!({ "change": change, "digest": shown["digest"] })).await;
    assert_eq!(owner.job_end(&approved).await["state"], "failed");
    assert_eq!(owner.ok("policy.show", json!({})).await["rules"][0]["effect"], "refuse");
}

#[tokio::test]
async fn a_plan_is_no_way_round_a_second_admin() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let (admin, member) = (server.member(&team, "admin").await, server.member(&team, "member").await);
    let report =
        team.ok("plugin.install", upload(probe_files("probe", "hosts = ['{settings.host}']", "[settings.host]"))).await;
    assert_eq!(steps(&report), ["done"]);
    let moved = plan(&[("plugin.configure", json!({ "plugin": "probe", "settings": { "host": "other.test" } }))]);
    assert!(
        member.call("setup.propose_plan", moved.clone()).await.1["detail"].as_str().unwrap().contains("settings.write")
    );

    let change = team.ok("setup.propose_plan", moved).await["change"].clone();
    let digest = team.ok("change.show", json!({ "change": change })).await["digest"].clone();
    assert_eq!(
        team.refusal("change.approve", json!({ "change": change, "digest": digest })).await,
        "403 error_own_request"
    );
    assert_eq!(outcomes(&admin.approve(&change).await), ["applied"]);
}

#[tokio::test]
async fn quick_commands_explain_and_plan_with_no_model() {
    let server = TestServer::start_with(|config| config.model.key = None).await;
    let team = server.assisted_team().await;
    let _desk = Desk::installed(&team).await;
    team.set_rules(json!([{ "functions": "desk.read", "effect": "refuse", "reason": "Closed" }])).await;
    team.agent().await.use_tool("desk__read", json!({})).await;
    for (line, found) in [
        ("/overview", "desk 1.0.0"),
        ("/why", "desk.read: refused. Rule 1: Closed"),
        ("/starters", "minutes.write-up"),
        ("/functions purge", "desk.purge"),
        ("/check args.n > 1", "is_valid"),
        ("/install net-diag", "Install the plugin net-diag"),
        ("/budget 200,50", "Set the monthly budget"),
        ("/rule Never purge", "Never purge"),
    ] {
        let shown = team.ask(line).await.1;
        assert!(said(&shown["messages"][1]["result"]).contains(found), "{shown:#}");
    }
    assert_eq!(said(&team.items("change.list").await[0]["calls"][0]["delta"]["changes"][0]["after"]), "$200.50");
    assert_eq!(team.refusal("chat.send", json!({ "text": "/budget" })).await, "400 error_command_argument");
}

#[tokio::test]
async fn a_step_is_shown_and_applied_on_the_plugin_that_an_earlier_one_installs() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let calls = plan(&[
        ("plugin.install", json!({ "source": "hub:net-diag" })),
        ("plugin.config.set", json!({ "plugin": "net-diag", "budgets": { "monthly_usd": 5 } })),
    ]);
    let change = team.ok("setup.propose_plan", calls).await["change"].take();
    let shown = team.ok("change.show", json!({ "change": change })).await;
    assert_eq!(said(&shown["calls"][1]["delta"]["changes"]), r#"[{"after":"$5.00","field":"Monthly budget"}]"#);
    assert_eq!(outcomes(&team.approve(&change).await), ["applied", "applied"]);
    assert_eq!(team.ok("plugin.config.show", json!({ "plugin": "net-diag" })).await["budgets"]["monthly_usd"], 5.0);
}
