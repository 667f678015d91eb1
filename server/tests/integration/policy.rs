use serde_json::{Value, json};

use crate::support::{Client, Desk, TestServer, minutes, probe_files, upload};

async fn tried(client: &Client, function: &str) -> String {
    let decision = client.ok("policy.try", json!({ "function": function })).await["decision"].clone();
    format!("{} {}", decision["effect"].as_str().unwrap(), decision["basis"].to_string().replace('"', ""))
}

#[tokio::test]
async fn a_rule_comes_before_the_plugins_suggestion_and_that_before_its_declarations() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let owner = &server.owner;
    desk.state().tools.push(json!({ "name": "plain", "inputSchema": {}, "annotations": { "title": "Plain" } }));
    let more =
        "[functions.send]\ntype = 'read'\n[[policy]]\nfunctions = ['read']\neffect = 'refuse'\nreason = 'Closed'";
    owner.install(desk.source(more)).await;
    let functions = owner.ok("function.list", json!({ "plugin": "DESK" })).await;
    let groups: Vec<&Value> =
        functions["items"].as_array().unwrap().iter().map(|function| &function["group"]).collect();
    assert_eq!(groups, ["unknown", "write", "destructive", "read", "read"]);
    for (function, expected) in [("read", "refuse suggested"), ("send", "allow declared"), ("plain", "ask declared")] {
        assert_eq!(tried(owner, &format!("desk.{function}")).await, expected);
    }

    let asking = json!([{ "functions": "desk.read", "effect": "ask" }]);
    assert_eq!(owner.set_rules(asking).await["comparison"], "looser", "than the suggested refusal");
    assert_eq!(tried(owner, "desk.read").await, "ask {rule:1}");
    let label = json!({ "function": "desk.send", "label": { "type": "read", "sends_out": true } });
    assert_eq!(owner.ok("function.label", label).await["comparison"], "stricter");
    assert_eq!(tried(owner, "desk.send").await, "ask declared");
    owner.set_rules(json!([{ "functions": "read", "effect": "allow" }])).await;
    assert_eq!(tried(owner, "desk.send").await, "ask declared", "allowing reads lets nothing out");
}

#[tokio::test]
async fn a_rule_that_cannot_mean_what_it_says_is_refused_with_a_suggestion() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    for (fields, expected) in [
        (json!({ "condition": "args.txt == 'a'" }), "Rule 1: At character 5: There is no “txt”. Did you mean “text”?"),
        (json!({ "functions": "desk.pots" }), "Did you mean “desk.post”?"),
        (json!({ "functions": "desk__post" }), "Did you mean “desk.post”?"),
        (json!({ "functions": "desk" }), "Did you mean “desk.*”?"),
        (json!({ "functions": "destructve" }), "Did you mean “destructive”?"),
        (json!({ "functions": [] }), "it names no function"),
        (json!({ "caller": "My key" }), "A caller is a key's id"),
        (json!({ "reason": " " }), "It needs a reason"),
        (json!({ "condition": "(".repeat(100_000) }), "nested too deeply"),
    ] {
        let mut rule = json!({ "functions": "desk.*", "effect": "refuse", "reason": "No" });
        rule.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let (status, problem) = owner.call("policy.set", json!({ "rules": [rule] })).await;
        assert!(status == 400 && problem["detail"].as_str().unwrap().contains(expected), "{problem}");
    }
    let many = vec![json!({ "functions": "*", "effect": "ask", "reason": "Yes" }); 1001];
    assert_eq!(owner.refusal("policy.set", json!({ "rules": many })).await, "400 manifest_too_many");
    assert_eq!(owner.ok("policy.show", json!({})).await["version"], 0);
}

#[tokio::test]
async fn a_shadow_rule_is_recorded_and_replayed_and_decides_only_once_it_is_on() {
    let server = TestServer::start().await;
    let team = server.team().await;
    let (desk, agent) = (Desk::installed(&team).await, team.agent().await);
    for (days_later, n) in [(0, 9), (8, 1), (0, 8), (1, 7)] {
        server.platform.clock.skip(minutes(days_later * 24 * 60));
        agent.use_tool("desk__read", json!({ "n": n })).await;
    }
    let rule = json!({ "functions": "desk.read", "condition": "args.n > 5", "effect": "refuse", "mode": "shadow" });
    assert_eq!(team.set_rules(json!([rule])).await["comparison"], "same");
    assert_eq!(agent.use_tool("desk__read", json!({ "n": 6 })).await, "done");
    assert_eq!(team.trace(|_| true).await[0]["shadow"]["effect"], "refuse");

    let replay = team.ok("policy.replay", json!({ "turn_on": 1 })).await;
    assert_eq!((&replay["calls"], &replay["changed"]), (&json!(4), &json!(3)));
    assert_eq!(replay["by_function"], json!([{ "of": "desk.read", "from": "allow", "to": "refuse", "count": 3 }]));
    assert_eq!(replay["by_rule"][0]["of"], json!({ "rule": 1 }));
    assert_eq!((&replay["by_day"][6]["changed"], &replay["by_day"][7]["calls"]), (&json!({ "refuse": 1 }), &json!(2)));
    assert_eq!(replay["examples"][0]["arguments"], json!({ "n": 6 }));
    let viewer = server.member(&team, "viewer").await;
    assert_eq!(viewer.ok("policy.replay", json!({ "turn_on": 1 })).await["examples"], json!([]));
    assert_eq!(viewer.refusal("policy.replay", json!({ "rules": [] })).await, "403 error_permission");
    assert_eq!(desk.called().len(), 5);

    assert_eq!(
        team.refusal("policy.rule.mode", json!({ "number": 1, "mode": "on", "base": 0 })).await,
        "409 error_policy_moved"
    );
    assert_eq!(team.ok("policy.rule.mode", json!({ "number": 1, "mode": "on" })).await["comparison"], "stricter");
    assert!(agent.use_tool("desk__read", json!({ "n": 6 })).await.starts_with("error: Refused"));
}

/// Seeded policies and calls. Against a policy that refuses everything, replay must report just the
/// decisions that were made live, even after the plugin has gone.
#[tokio::test]
async fn replaying_the_live_policy_changes_nothing_and_repeats_each_live_decision() {
    let server = TestServer::start().await;
    let mut state = 1_u64;
    let mut pick = |options: &[Value]| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        options[(state >> 33) as usize % options.len()].clone()
    };
    let texts = |texts: &[&str]| {
        texts.iter().map(|text| if text.is_empty() { Value::Null } else { json!(text) }).collect::<Vec<_>>()
    };
    for _ in 0..6 {
        let team = server.team().await;
        let (desk, agent) = (Desk::installed(&team).await, team.agent().await);
        let rules = (0..5).map(|_| {
            json!({
                "functions": pick(&texts(&["desk.*", "read", "write", "sends_out", "desk.p*"])),
                "effect": pick(&texts(&["allow", "refuse"])),
                "after": pick(&texts(&["", "", "private_data", "desk.send"])),
                "condition": pick(&texts(&["", "args.n > 1", "call.private_data", "size(job.called) > 2"])),
                "mode": pick(&texts(&["on", "on", "shadow"])),
            })
        });
        team.set_rules(rules.chain([json!({ "functions": "*", "effect": "allow" })]).collect()).await;
        for _ in 0..30 {
            let tool = pick(&texts(&["desk__read", "desk__post", "desk__send", "desk__purge"]));
            agent.use_tool(tool.as_str().unwrap(), pick(&[json!({}), json!({ "n": 1 }), json!({ "n": 2 })])).await;
        }
        team.ok("plugin.remove", json!({ "plugin": "desk" })).await;
        let live = team.ok("policy.show", json!({})).await["rules"].clone();
        let replay = team.ok("policy.replay", json!({ "rules": live })).await;
        assert_eq!((&replay["calls"], &replay["changed"]), (&json!(30), &json!(0)));
        let refusing = json!({ "rules": [{ "functions": "*", "effect": "refuse", "reason": "No" }] });
        assert_eq!(team.ok("policy.replay", refusing).await["changed"], desk.called().len());
    }
}

#[tokio::test]
async fn the_policy_goes_through_yaml_unchanged_and_bad_yaml_changes_nothing() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    let rule = json!({ "functions": "*", "origin": ["event"], "condition": "args.text == 'a: #b'\n|| true", "effect": "ask", "reason": "no" });
    owner.set_rules(json!([rule])).await;
    owner.ok("policy.preset.add", json!({ "preset": "ask_sending_after_private_data" })).await;
    owner
        .ok("function.label", json!({ "function": "desk.read", "label": { "type": "write" }, "reason": "Seen" }))
        .await;
    let policy = async || {
        let shown = owner.ok("policy.show", json!({})).await;
        (shown["rules"].clone(), shown["labels"].clone())
    };
    let (before, exported) =
        (policy().await, owner.ok("policy.export", json!({})).await["text"].as_str().unwrap().to_owned());
    owner.ok("policy.restore", json!({ "version": 0, "reason": "Afresh" })).await;
    let as_saved = format!("\u{feff}{}", exported.replace('\n', "\r\n"));
    owner.ok("policy.import", json!({ "file": as_saved, "reason": "Back" })).await;
    assert_eq!(policy().await, before);

    let bomb: String = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    for file in [
        "",
        "rules:\n  - effect: maybe",
        "rules: []\nrules: []",
        "rules: []\n---\nrules: []",
        &format!("a0: &a0 x\n{bomb}"),
        &"[".repeat(9999),
    ] {
        assert_eq!(
            owner.refusal("policy.import", json!({ "file": file, "reason": "Oops" })).await,
            "400 error_yaml",
            "{file:.30}"
        );
    }
    assert_eq!(policy().await, before);
}

#[tokio::test]
async fn a_hook_only_makes_a_decision_stricter_and_one_that_fails_asks() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    let hook = "[[hooks]]\nevent = 'before_call'\nfunctions = 'desk.*'\ntool = 'check'\ndecisions = ['ask']\ntimeout_ms = 10000";
    owner.install(upload(probe_files("probe", "", hook))).await;
    let agent = owner.agent().await;
    assert!(!agent.tool_names("").await.contains(&"probe__check".to_owned()));
    assert_eq!(agent.use_tool("desk__read", json!({})).await, "done");
    assert_eq!(agent.held(owner, "desk__post", json!({})).await.0["reason"]["key"], "reason_writes");

    for (answer, reason) in [
        ("{'decision': 'ask', 'reason': 'Looks odd'}", "reason_hook"),
        ("{'decision': 'refuse'}", "reason_hook_undeclared"),
        ("1 / 0", "reason_hook_failed"),
    ] {
        let (call, reply) = agent.held(owner, "desk__read", json!({ "hook": answer })).await;
        assert_eq!((&call["reason"]["key"], &call["needs_approver"]), (&json!(reason), &json!(true)), "{answer}");
        reply.abort();
    }
    let hanging = agent.held(owner, "desk__read", json!({ "hook": "runs.append('hung') or threading.Event().wait()" }));
    let time_passes = async {
        while agent.probe("'hung' in runs").await != "True" {}
        server.platform.clock.skip(std::time::Duration::from_secs(11));
    };
    assert_eq!(tokio::join!(hanging, time_passes).0.0["reason"]["key"], "reason_hook_late");
    assert_eq!(desk.called(), ["read"]);
}
