//! What the setup assistant reads, and for whom.

use openrouter_stand_in::{OTHER_KEY, Script};
use serde_json::{Value, json};

use crate::support::agents::{agent_plugin, clerk, results};
use crate::support::review::said;
use crate::support::setup::plan;
use crate::support::{Chat, TestServer, minutes, probe_files, upload};

const OFF: &str = "setup assistant is not turned on";

#[tokio::test]
async fn its_tools_come_with_the_grant_and_end_with_it() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    let offered = || server.model.requests().pop().unwrap().body["tools"].to_string().contains("setup_overview");
    let overview = async || server.model_calls(owner, "What is set up?", "setup_overview", json!({})).await;
    assert!(overview().await.contains(OFF) && !offered());
    assert!(Chat::last_line(&owner.ask("/overview").await.1).contains(OFF));
    owner.install(json!({ "source": "hub:setup-assistant" })).await;
    assert!(overview().await.contains(OFF) && !offered());

    owner.ok("plugin.grant", json!({ "plugin": "setup-assistant", "accept_reads": ["setup"] })).await;
    for _ in 0..3 {
        assert!(overview().await.contains("setup-assistant 1.0.0") && offered());
    }
    assert_eq!(owner.audited("setup.read").await.len(), 1);
    server.platform.clock.skip(minutes(10));
    overview().await;
    assert_eq!(owner.audited("setup.read").await.len(), 2);

    let request = server.model.requests().pop().unwrap().body;
    // 6,000 tokens, at a cautious three bytes each.
    let size = request["tools"].to_string().len() + request["messages"][0].to_string().len();
    assert!(size < 18_000, "{size}");

    server.model.play([Script::say("Looking").held_after("Looking").and_call("setup_overview", json!({}))]);
    let (asked, chat) = (server.model.requests().len(), owner.begin_chat("And now?").await);
    server.model.wait_until(|requests| requests.len() > asked).await;
    owner.ok("plugin.revoke-reads", json!({ "plugin": "setup-assistant", "reads": ["setup"] })).await;
    server.model.release();
    chat.settled().await;
    assert!(results(&server.model)[0].contains(OFF));
}

#[tokio::test]
async fn the_overview_is_for_the_person_as_they_are_now() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let (_desk, member) = (clerk(&team).await, server.member(&team, "member").await);
    team.set_rules(json!([{ "functions": "*", "effect": "allow", "reason": "Trust all" }])).await;
    team.ok("quota.set", json!({ "counts": "jobs", "per": "person", "per_day": 77 })).await;

    let whole = team.ok("setup.overview", json!({})).await;
    assert_eq!(
        said(&whole["risks"]),
        r#"["Rule 1 allows destructive calls without asking.","The agent clerk.work has no owner team."]"#
    );
    let pages = Value::from_iter(whole["next_steps"].as_array().unwrap().iter().map(|step| step["page"].clone()));
    assert_eq!(pages, json!(["/dashboard/findings", "/dashboard/spend", "/dashboard/settings/notifications"]));

    let seen = async || server.model_calls(&member, "What is set up?", "setup_overview", json!({})).await;
    let before = seen().await;
    for (permission, hidden) in
        [("governance.read", "Trust all"), ("findings.read", "no owner team"), ("usage.read", "77")]
    {
        team.withhold("member@example.com", &[permission]).await;
        let after = seen().await;
        assert!(before.contains(hidden) && !before.contains(permission), "{before}");
        assert!(!after.contains(hidden) && after.contains(permission), "{after}");
    }
}

#[tokio::test]
async fn a_job_that_no_person_started_sees_nothing_and_plans_nothing() {
    let server = TestServer::start().await;
    let (team, model) = (server.assisted_team().await, &server.model);
    team.install(agent_plugin(
        "timer",
        "[grants]\nreads = ['setup']\n[triggers.daily]\nstarts = 'work'\nschedule = '0 0 1 7 *'",
    ))
    .await;
    team.install(agent_plugin("ungranted", "")).await;
    let (key, budget) = (team.agent().await, plan(&[("budget.set", json!({ "monthly_usd": 1 }))]));
    let trying = Script::call("setup_overview", json!({})).and_call("setup_propose_plan", budget.clone());
    let expect_nothing = |why: &str| {
        let told = results(model);
        assert!(told[0].contains(why) && !told[0].contains("timer") && told[1].starts_with("Error"), "{told:#?}");
    };

    for (starter, agent, why) in
        [(&key, "setup-assistant.assistant", "No person started"), (&team, "ungranted.work", OFF)]
    {
        model.play([trying.clone()]);
        starter.run_agent(agent).await;
        expect_nothing(why);
    }
    team.until("agent.list", json!({ "agent": "timer.work" }), |list| {
        list["items"][0]["triggers"][0]["next"].is_string()
    })
    .await;
    model.play([trying.clone()]);
    server.platform.clock.skip(minutes(366 * 24 * 60));
    team.until("job.list", json!({ "subject": "timer.work" }), |list| list["items"][0]["state"] == "done").await;
    expect_nothing("No person started");

    let key = team.agent().await;
    assert_eq!(key.tool("setup_overview", json!({})).await.1["result"]["structuredContent"]["parts"], json!([]));
    assert_eq!(key.refusal("setup.propose_plan", budget).await, "403 error_not_for_keys");
    assert!(team.items("change.list").await.is_empty());

    model.play([trying]);
    team.run_agent("timer.work").await;
    assert!(results(model)[0].contains("timer") && team.items("change.list").await.len() == 1);
}

#[tokio::test]
async fn no_secret_setting_key_argument_or_result_reaches_the_model() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let more = "[secrets.token]\n[settings.region]\n[settings.other]\n[[hooks]]\nevent = 'before_call'\ntool = 'check'\nfunctions = 'probe.look'\ndecisions = ['refuse']\ntimeout_ms = 9000";
    let source = json!({ "settings": { "region": "marker-setting" }, "secrets": { "token": "marker-secret" }, "reason": "Needed" });
    team.install(crate::support::review::with(upload(probe_files("probe", "", more)), source)).await;
    team.ok("assistant.key.set", json!({ "key": OTHER_KEY })).await;
    team.ok(
        "notification.add",
        json!({ "name": "Hook", "events": ["budget"], "webhook": "http://127.0.0.1/marker-path" }),
    )
    .await;
    let agent = team.agent().await;
    assert_eq!(agent.probe("'marker-' + 'result'").await, "marker-result");
    assert!(agent.probe("int('marker-error')").await.contains("marker-error"));
    assert!(agent.probe("fetch('http://marker-host.test/')").await.starts_with("error"));
    let hook = "{'decision': 'refuse', 'reason': 'marker-hook'}";
    assert!(agent.use_tool("probe__look", json!({ "hook": hook })).await.contains("marker-hook"));
    let (call, reply) = agent.held(&team, "probe__change", json!({ "python": "'marker-argument'" })).await;
    team.ok("call.deny", json!({ "call": call["id"], "reason": "Not marker-argument" })).await;
    reply.await.unwrap();
    team.until("finding.list", json!({}), |list| list.to_string().contains("marker-host")).await;

    let why = server.model_calls(&team, "Why?", "setup_why_refused", json!({ "job": call["job"] })).await;
    for step in ["probe.look: the plugin answered with an error", "policy plugin probe", "denied by owner@example.com"]
    {
        assert!(why.contains(step), "{why}");
    }
    let rule = json!({ "sentence": "No looking", "functions": "probe.look", "effect": "refuse" });
    for (tool, input, expected) in [
        ("setup_overview", json!({}), "region"),
        ("setup_first_jobs", json!({}), "site-doctor"),
        ("setup_functions", json!({ "query": "look" }), "python (optional): string"),
        ("setup_cel_check", json!({ "condition": "args.python == 'x'" }), r#""is_valid":true"#),
        ("setup_propose_rule", rule, "4 of 5 calls"),
        (
            "setup_propose_plan",
            plan(&[("plugin.configure", json!({ "plugin": "probe", "settings": { "region": "north" } }))]),
            "could loosen",
        ),
    ] {
        let told = server.model_calls(&team, "Go on", tool, input).await;
        assert!(told.contains(expected), "{told}");
    }
    let sent: String = server.model.requests().iter().map(|request| request.body.to_string()).collect();
    assert!(!sent.contains("marker-") && !sent.contains("76543210") && !sent.contains(&agent.token), "{sent}");

    let viewer = server.member(&team, "viewer").await;
    team.withhold("viewer@example.com", &["governance.read"]).await;
    assert!(
        server
            .model_calls(&viewer, "Why?", "setup_why_refused", json!({ "job": call["job"] }))
            .await
            .contains("governance.read")
    );
}

#[tokio::test]
async fn a_starter_is_ready_once_all_that_it_uses_is_installed_and_granted() {
    let server = TestServer::start().await;
    let team = server.assisted_team().await;
    let needs = async |person: &crate::support::Client| {
        let starters = person.ok("setup.first_jobs", json!({})).await;
        let mut all = ["ready", "later"].into_iter().flat_map(|list| starters[list].as_array().unwrap());
        said(&all.find(|one| one["agent"] == "site-doctor.diagnose").unwrap()["needs"])
    };
    assert_eq!(needs(&team).await, r#"["Install hub:net-diag","Install hub:site-doctor"]"#);
    for source in ["hub:net-diag", "hub:site-doctor"] {
        team.install(json!({ "source": source })).await;
    }
    assert_eq!(needs(&team).await, r#"["Grant site-doctor what it asks for"]"#);
    team.ok("plugin.grant", json!({ "plugin": "site-doctor", "accept_uses": true })).await;
    assert_eq!(needs(&team).await, "[]");
    assert!(needs(&server.member(&team, "viewer").await).await.contains("jobs.run"));
}

#[tokio::test]
async fn without_a_model_no_starter_is_ready() {
    let server = TestServer::start_with(|config| config.model.key = None).await;
    server.owner.install(json!({ "source": "hub:net-diag" })).await;
    server.owner.install(json!({ "source": "hub:site-doctor", "accept_uses": true })).await;
    let starters = server.owner.ok("setup.first_jobs", json!({})).await;
    assert!(starters["ready"] == json!([]) && said(&starters["later"]).contains("Save a key"));
}
