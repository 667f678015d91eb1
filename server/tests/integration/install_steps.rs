//! Applying the choices of a review, in order, as far as the person may.

use serde_json::{Value, json};

use crate::support::review::{TRIAGE, said, steps, with};
use crate::support::{Client, Desk, TestServer, probe_files, upload};

const TOKEN: &str = "the-desks-own-token";

fn choices() -> Value {
    json!({
        "aliases": { "fast": "vendor/quick" },
        "settings": { "queue": "first line" },
        "secrets": { "token": TOKEN },
        "policy": { "desk.read": "refuse", "desk.send": "ask" },
        "reason": "It's new",
    })
}

/// A team in which the desk's host is permitted, so that an install does not wait.
async fn team_with(server: &TestServer, desk: &Desk) -> Client {
    let team = server.team().await;
    team.install(json!({ "source": desk.url, "name": "earlier" })).await;
    team
}

#[tokio::test]
async fn the_choices_apply_in_order_and_the_switches_as_one_change() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = team_with(&server, &desk).await;
    let before = team.audited("").await.len();
    let unexplained = with(desk.source(TRIAGE), json!({ "policy": { "read": "ask" } }));
    assert_eq!(team.refusal("plugin.install", unexplained).await, "400 error_switch_reason");

    let report = team.ok("plugin.install", with(desk.source(TRIAGE), choices())).await;
    assert_eq!(steps(&report), ["done"; 5]);
    assert_eq!(
        team.audited("").await[before..],
        ["plugin.install", "model.alias.set", "plugin.configure", "secret.set", "plugin.switch"]
    );
    assert_eq!(team.items("policy.history").await.len(), 1);
    assert_eq!([team.decides("desk.read").await, team.decides("desk.send").await], ["refuse", "ask"]);
    assert!(!format!("{report}{:?}", team.items("audit.list").await).contains(TOKEN));
}

#[tokio::test]
async fn what_someone_may_not_do_remains_and_its_functions_ask_meanwhile() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = team_with(&server, &desk).await;
    let admin = server.member(&team, "admin").await;
    team.withhold("admin@example.com", &["models.manage", "settings.write", "secrets.write", "governance.write"]).await;
    let report = admin.ok("plugin.install", with(desk.source(TRIAGE), choices())).await;
    assert_eq!(
        steps(&report),
        [
            "done",
            "models.manage: countersign model alias set fast vendor/quick",
            "settings.write: countersign plugin configure desk --reason \"It's new\" --settings 'queue=first line'",
            "secrets.write: countersign secret set desk token",
            "governance.write: countersign plugin switch desk --policy 'desk.read=refuse' --policy 'desk.send=ask' --reason \"It's new\"",
        ]
    );
    assert_eq!([team.decides("desk.read").await, team.decides("desk.send").await], ["ask", "ask"]);

    let cli = server.owner.command_line().await;
    for step in &report["steps"].as_array().unwrap()[1..] {
        cli.shell(step["command"].as_str().unwrap(), TOKEN).await;
    }
    assert_eq!([team.decides("desk.read").await, team.decides("desk.send").await], ["refuse", "ask"]);
    assert_eq!(team.finding_kinds().await, ["budget_unset", "no_owner"]);
}

#[tokio::test]
async fn an_install_that_breaks_before_its_switches_leaves_those_functions_asking() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = team_with(&server, &desk).await;
    server.refuse_inserts("policies").await;
    let report = team.ok("plugin.install", with(desk.source(TRIAGE), choices())).await;
    assert_eq!(report["steps"][4]["state"], "remaining");
    let (call, _) = team.agent().await.held(&team, "desk__read", json!({})).await;
    assert!(said(&call).contains("has not been applied yet"), "{call}");
    assert!(desk.called().is_empty());
}

#[tokio::test]
async fn a_new_host_makes_every_step_remain_and_no_secret_is_kept() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = server.team().await;
    let report = team.ok("plugin.install", with(desk.source(TRIAGE), choices())).await;
    let remaining = steps(&report);
    assert_eq!(
        remaining[0],
        format!("changes.review: countersign change approve {}", report["change"].as_str().unwrap())
    );
    let permissions: Vec<_> = remaining.iter().map(|step| step.split(':').next().unwrap()).collect();
    assert_eq!(permissions, ["changes.review", "models.manage", "settings.write", "secrets.write", "governance.write"]);
    assert!(team.items("plugin.list").await.is_empty() && server.rows(&["secrets"]).await == 0);
    assert_eq!(server.rows(&[&format!("pending WHERE body LIKE '%{TOKEN}%'")]).await, 0);

    let cli = server.owner.command_line().await;
    for (position, step) in report["steps"].as_array().unwrap().iter().enumerate() {
        cli.shell(step["command"].as_str().unwrap(), TOKEN).await;
        assert_eq!(team.decides("desk.read").await, if position < 4 { "ask" } else { "refuse" });
    }
    team.set_rules(json!([])).await;
    assert_eq!(team.agent().await.use_tool("desk__read", json!({})).await, "done");
    assert_eq!(desk.state().calls[0].1, Some(format!("Bearer {TOKEN}")));
}

#[tokio::test]
async fn a_looser_switch_waits_only_under_four_eyes_and_by_the_configuration_path_always() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = team_with(&server, &desk).await;
    let admin = server.member(&team, "admin").await;
    let switched = |function: &str, effect: &str| json!({ "policy": { function: effect }, "reason": "Chosen" });
    assert_eq!(
        steps(&team.ok("plugin.install", with(desk.source(""), switched("desk.post", "allow"))).await),
        ["done"; 2]
    );

    let configure = async |function, effect| {
        team.ok("plugin.config.switch", with(switched(function, effect), json!({ "plugin": "desk" }))).await
    };
    assert!(configure("desk.read", "ask").await["change"].is_null());
    let change = configure("desk.purge", "allow").await["change"].take();
    let digest = team.ok("change.show", json!({ "change": change })).await["digest"].take();
    assert_eq!(team.call("change.approve", json!({ "change": change, "digest": digest })).await.0, 403);
    admin.approve(&change).await;
    assert_eq!(team.decides("desk.purge").await, "allow");

    team.ok("policy.four-eyes", json!({ "on": true })).await;
    assert_eq!(
        steps(&team.ok("plugin.update", with(desk.source(""), switched("desk.post", "refuse"))).await),
        ["done"; 2]
    );
    let report = team.ok("plugin.update", with(desk.source(""), switched("desk.send", "allow"))).await;
    assert!(steps(&report)[1].starts_with("changes.review: countersign change approve cr-"));
    assert_eq!(team.decides("desk.send").await, "ask");
    admin.approve(&report["steps"][1]["change"]).await;
    assert_eq!(team.decides("desk.send").await, "allow");
}

#[tokio::test]
async fn an_exported_configuration_sets_up_another_workspace() {
    let server = TestServer::start().await;
    let more = "[settings.queue]\n[secrets.token]\nrequired = false\n[agents.sorter]\nprompt = 'Sort.'\n\
                [triggers.daily]\nstarts = 'sorter'\nschedule = '0 7 * * *'";
    let (owner, source) = (&server.owner, upload(probe_files("probe", "", more)));
    let choices = json!({ "settings": { "queue": "007" }, "secrets": { "token": TOKEN }, "policy": { "change": "allow" }, "reason": "Ours" });
    owner.install(with(source.clone(), choices)).await;
    let rest = json!({ "models": { "sorter": "fast" }, "budgets": { "monthly_usd": 20 }, "egress": ["api.example.com"], "schedules": { "daily": "0 9 * * 1" } });
    owner.see_through("plugin.config.set", with(rest, json!({ "plugin": "probe", "reason": "Ours" }))).await;
    let exported = owner.ok("plugin.config.export", json!({ "plugin": "probe" })).await["text"].take();
    assert!(!exported.to_string().contains(TOKEN));

    let team = server.team().await;
    let admin = server.member(&team, "admin").await;
    let as_saved = format!("\u{feff}# Ours\r\n{}", exported.as_str().unwrap().replace('\n', "\r\n"));
    let report =
        team.ok("plugin.install", with(source.clone(), json!({ "config": as_saved, "reason": "As at home" }))).await;
    assert_eq!(steps(&report)[..3], ["done"; 3], "with four eyes off, a looser switch under tools: applies");
    admin.approve(&report["steps"][3]["change"]).await;
    assert_eq!(team.ok("plugin.config.export", json!({ "plugin": "probe" })).await["text"], exported);

    for (config, cause) in [
        ("tols: {}", "unknown field"),
        ("# Nothing", "is empty"),
        ("plugin: other", "and not other"),
        ("schedules: { daily: soon }", "not a schedule"),
    ] {
        let problem = team.call("plugin.update", with(source.clone(), json!({ "config": config }))).await.1;
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[tokio::test]
async fn a_secret_waits_for_the_setting_that_says_where_it_goes() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = team_with(&server, &desk).await;
    let entry = json!({ "url": format!("${{BASE:-{}}}", desk.url), "headers": { "Authorization": "Bearer ${TOKEN}" } });
    let choices = json!({ "text": json!({ "own": entry }).to_string(), "settings": { "BASE": "https://own.invalid/mcp" }, "secrets": { "TOKEN": TOKEN } });
    let report = team.ok("plugin.install", choices).await;
    let host = &report["screen"]["reaches"]["hosts"][1];
    assert_eq!((&host["host"], &host["needs_approval"]), (&json!("own.invalid"), &json!(true)));
    assert_eq!(
        (&steps(&report)[2], server.rows(&["secrets"]).await),
        (&"secrets.write: countersign secret set own TOKEN".to_owned(), 0)
    );
}

#[tokio::test]
async fn one_admin_cannot_lift_a_chosen_refusal_that_waits_for_a_second() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = team_with(&server, &desk).await;
    server.member(&team, "admin").await;
    team.ok("policy.four-eyes", json!({ "on": true })).await;
    team.ok(
        "plugin.install",
        with(desk.source(""), json!({ "policy": { "post": "allow", "desk.read": "refuse" }, "reason": "Both" })),
    )
    .await;
    let lifted = team
        .ok("plugin.switch", json!({ "plugin": "desk", "policy": { "desk.read": "allow" }, "reason": "Alone" }))
        .await;
    assert_eq!((&lifted["state"], team.decides("desk.read").await), (&json!("waiting"), "ask".to_owned()));
}
