//! What the review shows before anything is installed.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::review::{TRIAGE, decision, function, said, with};
use crate::support::{Desk, TestServer, probe_files, upload};

#[tokio::test]
async fn needs_lists_values_and_grants_and_hides_what_the_reader_may_not_see() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = server.team().await;
    let more = "[connections.smtp]\nkind = 'smtp'\n[grants]\nuses = ['mail.send']\nprovides = ['tickets']\n\
                reads = ['records:orders', 'results:shop']\nmodel = true";
    let source = desk.source(&format!("{TRIAGE}{more}"));
    let needs = team.inspect(source.clone()).await["needs"].take();
    assert_eq!(
        needs["secrets"],
        json!([{ "name": "token", "description": "From the desk", "required": true, "is_set": false }])
    );
    assert_eq!(
        (&needs["settings"][0]["example"], &needs["connections"][0]["choices"]),
        (&json!("support"), &json!([]))
    );
    assert_eq!(needs["aliases"], json!(["fast"]));
    let asked = needs["grants"].as_array().unwrap().iter().map(|grant| said(&grant["sentence"])).collect::<Vec<_>>();
    assert_eq!(
        asked,
        [
            "Its agents call other plugins' functions: mail.send",
            "It fills records: tickets",
            "It reads: records:orders, results:shop",
            "It makes model calls in the name of the job that called it",
        ]
    );

    team.install(source.clone()).await;
    team.ok("model.alias.set", json!({ "alias": "fast", "model": "vendor/quick" })).await;
    team.ok("secret.set", json!({ "plugin": "desk", "name": "token", "value": "hidden-value" })).await;
    team.ok("plugin.configure", json!({ "plugin": "desk", "settings": { "queue": "private-queue" } })).await;
    let screen = team.inspect(source.clone()).await;
    let needs = &screen["needs"];
    assert_eq!(
        (&needs["secrets"][0]["is_set"], &needs["settings"][0]["value"]),
        (&json!(true), &json!("private-queue"))
    );
    assert!(needs["aliases"] == json!([]) && !screen.to_string().contains("hidden-value"));

    let admin = server.member(&team, "admin").await;
    team.withhold("admin@example.com", &["secrets.read", "settings.read", "connections.manage"]).await;
    let screen = admin.inspect(source).await;
    let needs = &screen["needs"];
    assert!(needs["secrets"][0]["is_set"].is_null() && needs["connections"][0]["choices"].is_null());
    assert!(needs["settings"][0]["is_visible"] == false && !screen.to_string().contains("private-queue"));
}

#[tokio::test]
async fn a_default_is_the_workspace_rule_else_the_suggestion_else_the_declaration() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let owner = &server.owner;
    desk.state().tools.push(json!({ "name": "odd", "inputSchema": {} }));
    let screen = owner.inspect(desk.source("")).await;
    let groups =
        ["read", "post", "send", "purge", "odd"].map(|tool| said(&function(&screen, &format!("desk.{tool}"))["group"]));
    assert_eq!(groups, ["read", "write", "sends_out", "destructive", "unknown"]);
    assert_eq!(decision(&screen, "desk.read"), "allow: read-only");
    assert_eq!(decision(&screen, "desk.purge"), "ask: the author marked it destructive");

    let source = desk.source("[[policy]]\nfunctions = 'post, purge'\neffect = 'allow'\nreason = 'they can be undone'");
    owner
        .set_rules(json!([{ "functions": "destructive", "effect": "refuse", "reason": "Nothing is deleted here" }]))
        .await;
    let screen = owner.inspect(source.clone()).await;
    assert_eq!(decision(&screen, "desk.purge"), "refuse: Nothing is deleted here");
    assert_eq!(decision(&screen, "desk.post"), "allow: they can be undone (suggested by desk)");
    owner.install(source).await;
    let tried = owner.ok("policy.try", json!({ "function": "desk.post" })).await;
    assert_eq!(said(&tried["decision"]["reason"]), "they can be undone (suggested by desk)");
}

#[tokio::test]
async fn a_function_that_requires_approval_has_no_switch_and_a_judge_asks() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let more = "[functions.post]\nrequires_approval = true\n[[policy]]\nfunctions = 'read'\neffect = 'judge'\nquestion = 'Is it theirs?'";
    let screen = server
        .owner
        .inspect(with(desk.source(more), json!({ "policy": { "write": "allow", "sends_out": "refuse" } })))
        .await;
    assert_eq!(decision(&screen, "desk.post"), "ask: set by the plugin");
    assert_eq!(decision(&screen, "desk.send"), "refuse: your switch");
    let read = function(&screen, "desk.read");
    assert_eq!((&read["decision"]["effect"], &read["question"]), (&json!("ask"), &json!("Is it theirs?")));

    for (policy, refusal) in [
        (json!({ "desk.post": "allow" }), "400 error_no_switch"),
        (json!({ "desk.raed": "ask" }), "400 unknown_name_like"),
    ] {
        assert_eq!(
            server.owner.refusal("plugin.inspect", with(desk.source(more), json!({ "policy": policy }))).await,
            refusal
        );
    }
    assert_eq!(
        server.owner.call("plugin.inspect", with(desk.source(""), json!({ "policy": { "read": "judge" } }))).await.0,
        400
    );
}

#[tokio::test]
async fn a_switch_on_a_granted_function_holds_only_for_the_plugins_own_agents() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    let manifest = "name = 'helper'\nversion = '1'\ndescription = ''\n[grants]\nuses = ['desk.post']\n[agents.writer]\nprompt = 'Write.'";
    let choices = json!({ "accept_uses": true, "policy": { "desk.post": "allow" }, "reason": "It only drafts" });
    let report = owner.ok("plugin.install", with(upload([("plugin.toml", manifest)]), choices)).await;
    assert_eq!(decision(&report["screen"], "desk.post"), "allow: It only drafts");
    for (caller, effect) in
        [("agent:helper.writer", "allow"), ("agent:other.writer", "ask"), ("owner@example.com", "ask")]
    {
        let tried = owner.ok("policy.try", json!({ "function": "desk.post", "caller": caller })).await;
        assert_eq!(tried["decision"]["effect"], effect, "{caller}");
    }
}

#[tokio::test]
async fn a_policy_plugin_shows_its_hooks() {
    let server = TestServer::start().await;
    let hook = server.owner.inspect(json!({ "source": "hub:secret-guard" })).await["may_do"]["hooks"][0].take();
    assert_eq!(
        (&hook["event"], hook["decisions"].is_array(), hook["timeout_ms"].is_u64()),
        (&json!("before_call"), true, true)
    );
}

#[tokio::test]
async fn inspecting_runs_nothing_and_a_server_with_no_listing_offers_its_switches_later() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    let mut files = probe_files("probe", "", "[secrets.token]");
    files.retain(|(name, _)| *name != "tools.listing.json");
    let screen = owner.inspect(upload(files)).await;
    assert_eq!((&screen["may_do"]["unlisted"], &screen["may_do"]["functions"]), (&json!(["main"]), &json!([])));
    assert!(owner.items("plugin.list").await.is_empty() && owner.items("job.list").await.is_empty());

    owner.install(json!({ "digest": screen["digest"] })).await;
    let (call, reply) = owner.agent().await.held(owner, "probe__look", json!({})).await;
    owner.ok("call.deny", json!({ "call": call["id"] })).await;
    assert!(reply.await.unwrap().starts_with("error"));

    owner.ok("secret.set", json!({ "plugin": "probe", "name": "token", "value": "any" })).await;
    owner.until("finding.list", json!({}), |list| list["items"][0]["kind"] == "switches_offered").await;
    assert_eq!(owner.decides("probe.look").await, "allow");
    owner.ok("plugin.switch", json!({ "plugin": "probe" })).await;
    assert!(owner.items("finding.list").await.is_empty());
}

#[tokio::test]
async fn reaches_marks_new_hosts_and_those_that_serve_anyones_files() {
    let server = TestServer::start().await;
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    let known = desk.url.replace("http://", "").replace("/mcp", "");
    let top = format!("hosts = ['{known}', 'raw.githubusercontent.com', 'api.example.com']");
    let more = format!(
        "{}[triggers.new]\nstarts = 'triage'\nevent = 'ticket.new'",
        TRIAGE.split_once('\n').unwrap().1.split("[[policy]]").next().unwrap()
    );
    let source = upload(probe_files("probe", &top, &more));
    let reaches = owner.inspect(source.clone()).await["reaches"].take();
    let marks =
        |host: &Value| (said(&host["host"]), host["needs_approval"] == true, host["serves_public_files"] == true);
    assert_eq!(
        reaches["hosts"].as_array().unwrap().iter().map(marks).collect::<Vec<_>>(),
        [
            (known, false, false),
            ("api.example.com".into(), true, false),
            ("raw.githubusercontent.com".into(), true, true)
        ]
    );
    let starts =
        ["a mention in #support starts morning", "the event ticket.new starts triage", "The flow morning runs triage"];
    assert_eq!((said(&reaches["starts"]), &reaches["secrets"]), (json!(starts).to_string(), &json!(["token"])));
    owner.install(source).await;
    assert_eq!(owner.items("plugin.list").await.len(), 2);
}

#[tokio::test]
async fn the_decision_on_the_screen_is_the_one_that_the_gateway_makes() {
    const TOOLS: [&str; 4] = ["read", "post", "send", "purge"];
    let effect = || prop::sample::select(&["allow", "ask", "refuse"][..]);
    let names = || {
        prop::sample::select(
            &["desk.read", "desk.post", "desk.send", "desk.purge", "read", "write", "sends_out", "destructive"][..],
        )
    };
    let selector = || prop_oneof![names(), Just("desk.*"), Just("desk.p*")];
    let rule = (selector(), effect(), 0..6).prop_map(|(functions, effect, kind)| match kind {
        0 => json!({ "functions": functions, "effect": effect, "mode": "shadow" }),
        1 => json!({ "functions": functions, "effect": effect, "condition": "has(args.n) && args.n > 5" }),
        2 => json!({ "functions": functions, "effect": effect, "caller": "agent:other.one" }),
        _ => json!({ "functions": functions, "effect": effect }),
    });
    let suggestion = (selector(), effect()).prop_map(|(functions, effect)| {
        format!("[[policy]]\nfunctions = '{functions}'\neffect = '{effect}'\nreason = 'Suggested'\n")
    });
    let case = (
        prop::collection::vec(rule, 0..4),
        prop::collection::vec(suggestion, 0..3),
        prop::collection::btree_map(names(), effect(), 0..4),
        any::<bool>(),
    );

    let (server, mut runner) = (TestServer::start().await, TestRunner::deterministic());
    let (owner, desk) = (&server.owner, Desk::installed(&server.owner).await);
    owner.install(json!({ "source": desk.url, "name": "keeps-the-host-permitted" })).await;
    let agent = owner.agent().await;
    for _ in 0..40 {
        let (rules, suggested, mut switches, is_guarded) = case.new_tree(&mut runner).unwrap().current();
        switches.retain(|name, _| !is_guarded || *name != "desk.purge");
        owner.set_rules(json!(rules)).await;
        owner.ok("plugin.remove", json!({ "plugin": "desk", "ticked": true })).await;
        let source = desk.source(&format!("{}[functions.purge]\nrequires_approval = {is_guarded}", suggested.concat()));
        let screen = owner.inspect(with(source.clone(), json!({ "policy": switches }))).await;
        owner.ok("plugin.install", with(source, json!({ "policy": switches, "reason": "Chosen" }))).await;

        for tool in TOOLS {
            let (shown, name) =
                (said(&function(&screen, &format!("desk.{tool}"))["decision"]["effect"]), format!("desk__{tool}"));
            let case = format!("{tool} under {rules:?}, {suggested:?} and {switches:?}");
            if let Some(chosen) = switches.get(format!("desk.{tool}").as_str()) {
                assert_eq!(shown, *chosen, "{case}");
            }
            assert_eq!(owner.decides(&format!("desk.{tool}")).await, shown, "{case}");
            match shown.as_str() {
                "allow" => assert_eq!(agent.use_tool(&name, json!({})).await, "done", "{case}"),
                "refuse" => assert!(agent.use_tool(&name, json!({})).await.starts_with("error: Refused"), "{case}"),
                _ => {
                    let (call, reply) = agent.held(owner, &name, json!({ "text": case })).await;
                    owner.ok("call.deny", json!({ "call": call["id"] })).await;
                    reply.await.unwrap();
                }
            }
        }
    }
}

#[tokio::test]
async fn the_switch_on_read_holds_for_resources_too() {
    let server = TestServer::start().await;
    let (owner, _desk) = (&server.owner, Desk::installed(&server.owner).await);
    owner.ok("plugin.switch", json!({ "plugin": "desk", "policy": { "read": "refuse" }, "reason": "Closed" })).await;
    let reply = owner.agent().await.mcp("/plugins/desk", "resources/read", json!({ "uri": "desk://tickets" })).await.1;
    assert!(reply["error"]["message"].as_str().unwrap().contains("Closed"), "{reply}");
}

#[tokio::test]
async fn saving_one_setting_keeps_those_that_you_cannot_see() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = server.team().await;
    team.install(desk.source("[settings.queue]\n[settings.region]")).await;
    team.ok("plugin.configure", json!({ "plugin": "desk", "settings": { "queue": "support" } })).await;
    let admin = server.member(&team, "admin").await;
    team.withhold("admin@example.com", &["settings.read"]).await;
    admin.ok("plugin.configure", json!({ "plugin": "desk", "settings": { "queue": "", "region": "north" } })).await;
    let settings = team.ok("plugin.config.show", json!({ "plugin": "desk" })).await["settings"].take();
    assert_eq!(settings, json!({ "queue": "support", "region": "north" }));
}
