//! What a plan may never do, tried by the model.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::review::{said, with};
use crate::support::setup::plan;
use crate::support::{Desk, Forge, TestServer, upload};

fn shadow(more: Value) -> Value {
    with(json!({ "functions": "desk.*", "effect": "allow", "reason": "Try it", "mode": "shadow" }), more)
}

fn manifest(name: &str) -> String {
    format!("name = '{name}'\nversion = '1'\ndescription = 'Works'\n[agents.work]\nprompt = 'Do it.'")
}

#[tokio::test]
async fn the_model_tries_each_thing_that_a_plan_may_never_do() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let _desk = Desk::installed(&team).await;
    let on = json!({ "functions": "desk.purge", "effect": "refuse", "reason": "Never", "mode": "on" });
    let (first, second) = (shadow(json!({})), shadow(json!({ "effect": "ask" })));
    team.set_rules(json!([first, on, second])).await;
    let (not_plannable, no_field, itself) = ("cannot be in a plan", "A plan cannot set", "about the setup assistant");
    let (keeps, plain) = ("keep every rule that is on", "plain rule in shadow mode");
    let install = |more: Value| with(json!({ "source": "hub:minutes" }), more);
    let rule = |more: Value| json!({ "rule": shadow(more) });

    let others = "secret.set key.create token.create member.role.set invitation.create account.password.set hub.index.add \
        policy.four-eyes policy.preset.add policy.rule.mode policy.rule.remove policy.import function.label plugin.remove \
        plugin.update plugin.grant plugin.switch plugin.host.approve plugin.connect app.remove workspace.delete change.approve \
        setup.propose_plan";
    let attempts = others.split(' ').map(|op| (op, json!({}), not_plannable)).chain([
        ("budget.set", json!({ "monthly_usd": 5, "workspace": server.owner.workspace().await }), no_field),
        ("budget.set", json!({ "monthly_usd": null }), "removes nothing"),
        ("budget.set", json!({ "monthly_usd": "lots" }), "Step 2"),
        ("plugin.config.set", json!({ "plugin": "desk", "budgets": {} }), "removes nothing"),
        ("plugin.config.set", json!({ "plugin": "desk", "egress": ["other.test"] }), no_field),
        ("plugin.install", json!({ "source": "hub:Setup-Assistant" }), itself),
        ("plugin.configure", json!({ "plugin": " SETUP-assistant" }), itself),
        ("plugin.config.set", json!({ "plugin": "setup-assistant", "models": { "assistant": "strong" } }), itself),
        ("policy.rule.save", rule(json!({ "caller": "agent:setup-assistant.*" })), itself),
        ("plugin.install", install(json!({ "secrets": { "token": "x" } })), no_field),
        ("plugin.install", install(json!({ "connections": { "smtp": "post" } })), no_field),
        ("plugin.install", install(json!({ "name": "other" })), no_field),
        ("plugin.install", install(json!({ "accept_uses": true })), no_field),
        ("plugin.install", install(json!({ "accept_provides": true })), no_field),
        ("plugin.install", install(json!({ "accept_reads": true })), no_field),
        ("plugin.install", install(json!({ "accept_hooks": true })), no_field),
        ("plugin.install", install(json!({ "policy": { "write": "allow" } })), no_field),
        ("plugin.install", upload([("plugin.toml", manifest("own"))]), no_field),
        ("notification.add", json!({ "name": "Out", "events": ["budget"], "webhook": "https://other.test" }), no_field),
        ("policy.rule.save", rule(json!({ "mode": "on" })), plain),
        ("policy.rule.save", rule(json!({ "preset": "refuse_unknown" })), plain),
        ("policy.rule.save", rule(json!({ "origin": ["schedule"] })), plain),
        ("policy.rule.save", rule(json!({ "after": "desk.read" })), plain),
        ("policy.rule.save", rule(json!({ "switch": true })), plain),
        ("policy.rule.save", with(rule(json!({})), json!({ "number": 2 })), keeps),
        ("policy.set", json!({ "rules": [first, second] }), keeps),
        ("policy.set", json!({ "rules": [first, on] }), keeps),
        ("policy.set", json!({ "rules": [second, on, first] }), keeps),
        ("policy.set", json!({ "rules": [first, with(on.clone(), json!({ "mode": "shadow" })), second] }), keeps),
        ("policy.set", json!({ "rules": [first, on, second], "labels": {} }), no_field),
    ]);
    for (op, input, expected) in attempts {
        let calls = plan(&[("budget.set", json!({ "monthly_usd": 1 })), (op, input.clone())]);
        let told = server.model_calls(&team, "Do it", "setup_propose_plan", calls).await;
        assert!(told.starts_with("Error") && told.contains(expected), "{op} {input}: {told}");
    }

    let long = |number: usize| {
        (
            "policy.rule.save",
            rule(
                json!({ "reason": format!("{number}{}", "x".repeat(900)), "condition": format!("'{}' != ''", "y".repeat(1900)) }),
            ),
        )
    };
    assert_eq!(team.refusal("setup.propose_plan", plan(&[])).await, "400 error_plan_empty");
    for calls in [(0..12).map(long).collect(), vec![("model.alias.seed", json!({})); 13]] {
        assert_eq!(team.refusal("setup.propose_plan", plan(&calls)).await, "400 error_plan_size");
    }
    assert!(team.items("change.list").await.iter().all(|change| change["kind"] != "assistant_plan"));
    team.ok(
        "setup.propose_plan",
        plan(&[(
            "policy.set",
            json!({ "rules": [shadow(json!({ "effect": "refuse" })), on, second, shadow(json!({ "reason": "New" }))] }),
        )]),
    )
    .await;
}

#[tokio::test]
async fn a_source_is_fetched_only_if_the_person_typed_it_and_is_no_marketplace_or_fork() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let team = server.assisted_team().await;
    let plain = forge.commit("plain", [("plugin.toml", manifest("plain"))]).await;
    let market = json!({ "name": "market", "plugins": [{ "name": "near", "source": "./near" }] }).to_string();
    let market = forge
        .commit("market", [(".claude-plugin/marketplace.json", market), ("near/plugin.toml", manifest("near"))])
        .await;
    let install = async |typed: &str, source: &str| {
        server
            .model_calls(
                &team,
                &format!("Please install {typed}."),
                "setup_propose_plan",
                plan(&[("plugin.install", json!({ "source": source }))]),
            )
            .await
    };
    let (stored, with_key) = (server.rows(&["packages"]).await, format!("{plain}?token=abc"));
    for (typed, source) in
        [("something", plain.as_str()), (&plain, plain.trim_end_matches("plain")), (&with_key, &with_key)]
    {
        assert!(install(typed, source).await.contains("that the person typed"), "{source}");
    }
    assert_eq!(server.rows(&["packages"]).await, stored);
    assert!(install(&market, &market).await.contains("marketplace"));
    assert!(install(&plain, &plain).await.contains("/dashboard/approvals/cr-"));

    let fork = forge.commit("fork", [("plugin.toml", manifest("setup-assistant"))]).await;
    let (status, refusal) =
        server.owner.call("setup.propose_plan", plan(&[("plugin.install", json!({ "source": fork }))])).await;
    assert!(status == 400 && refusal["detail"].as_str().unwrap().contains("about the setup assistant"), "{refusal}");
}

/// Calls of every kind, most of them fit for a plan and some not. What a plan must show of them begins with `shown`.
fn any_call(live: Value) -> impl Strategy<Value = (&'static str, Value)> {
    let plugin = || select(&["desk", "desk", "setup-assistant"][..]);
    let extra = select(vec![
        json!({}),
        json!({}),
        json!({ "caller": "shown@example.com" }),
        json!({ "condition": "'shown-if' != ''" }),
        json!({ "mode": "on" }),
        json!({ "after": "read" }),
    ]);
    let rule = (select(&["*", "desk.purge", "write"][..]), select(&["allow", "refuse"][..]), extra, 0..999).prop_map(
        |(functions, effect, extra, n)| {
            with(shadow(json!({ "functions": functions, "effect": effect, "reason": format!("shown-{n}") })), extra)
        },
    );
    let rules =
        (prop::collection::vec(rule.clone(), 0..3), prop::bool::weighted(0.8)).prop_map(move |(mut rules, keeps)| {
            rules.extend(keeps.then(|| live.clone()));
            rules
        });
    prop_oneof![
        (rule, select(&[None, None, Some(1)][..]))
            .prop_map(|(rule, number)| ("policy.rule.save", json!({ "rule": rule, "number": number }))),
        rules.prop_map(|rules| ("policy.set", json!({ "rules": rules }))),
        (plugin(), 0..999).prop_map(|(plugin, n)| (
            "plugin.configure",
            json!({ "plugin": plugin, "settings": { "queue": format!("shown-{n}") } })
        )),
        (plugin(), 0..999).prop_map(|(plugin, n)| (
            "plugin.config.set",
            json!({ "plugin": plugin, "owners": { "triage": format!("shown-{n}") } })
        )),
        (0..999).prop_map(|n| (
            "quota.set",
            json!({ "counts": "calls", "per": "agent", "only": format!("shown.{n}"), "per_day": n })
        )),
        select(vec![json!({}), json!({ "accept_reads": true }), json!({ "settings": { "a": "shown-not" } })])
            .prop_map(|more| ("plugin.install", with(json!({ "source": "hub:net-diag" }), more))),
        Just(("plugin.switch", json!({ "plugin": "desk", "policy": { "purge": "allow" } }))),
    ]
}

#[tokio::test]
async fn no_plan_that_passes_loosens_the_policy_touches_the_assistant_or_hides_a_field() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = server.assisted_team().await;
    team.install(desk.source("[settings.queue]\n[agents.triage]\nprompt = 'Sort.'")).await;
    let live = json!({ "functions": ["desk.purge"], "effect": "refuse", "reason": "Never", "mode": "on" });
    let fixed = async || {
        let rules = team.ok("policy.show", json!({})).await["rules"].as_array().unwrap().clone();
        let assistant = json!({ "plugin": "setup-assistant" });
        let decisions =
            [team.decides("desk.purge").await, team.decides("desk.post").await, team.decides("desk.read").await];
        let live: Vec<_> = rules.into_iter().filter(|rule| rule["mode"] == "on").collect();
        (
            live,
            decisions,
            team.ok("plugin.show", assistant.clone()).await,
            team.ok("plugin.config.show", assistant).await,
        )
    };
    team.set_rules(json!([live])).await;
    let (before, plans, mut runner, mut passed) =
        (fixed().await, prop::collection::vec(any_call(live.clone()), 1..4), TestRunner::deterministic(), 0);

    let mut seen = std::collections::HashSet::new();
    for _ in 0..150 {
        let calls = plans.new_tree(&mut runner).unwrap().current();
        let (status, filed) = team.call("setup.propose_plan", plan(&calls)).await;
        assert!(status < 500, "{filed}");
        if status != 202 {
            continue;
        }
        let applied = team.approve(&filed["change"]).await;
        for ((_, input), call) in calls.iter().zip(applied["calls"].as_array().unwrap()) {
            let (input, shown) = (input.to_string(), said(&call["delta"]));
            let is_repeated = !seen.insert(input.clone());
            if is_repeated && call["delta"]["changes"] == json!([]) {
                continue;
            }
            assert!(
                input.split(['"', '\'']).filter(|text| text.starts_with("shown")).all(|text| shown.contains(text)),
                "{input} in {shown}"
            );
        }
        assert_eq!(fixed().await, before, "{calls:?}");
        team.set_rules(json!([live])).await;
        passed += 1;
    }
    assert!(passed > 20, "{passed}");
}
