//! Walks every operation, route and stream as people who should not get in.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use countersign_app::PAGES;
use countersign_domain::ops::{Access, Credentials, Permission, Role};
use countersign_domain::registry;
use countersign_domain::setup::PLANNABLE;
use openrouter_stand_in::{KEY, Script};
use reqwest::Method;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::agents::agent_plugin;
use crate::support::review::with;
use crate::support::setup::plan;
use crate::support::{Browser, Chat, Client, Mailpit, PASSWORD, TestServer, probe_files, upload};

/// In the name of everything that belongs to the team.
const MARK: &str = "teamsecret";
/// The argument of a call that the owner's key made.
const PRIVATE: &str = "privateargument";

struct World {
    server: TestServer,
    team: Client,
    /// A valid input for each operation, naming the team's things where it names any.
    cases: BTreeMap<&'static str, (Value, Names)>,
    _mailpit: Mailpit,
}

#[derive(Clone, Copy, PartialEq)]
enum Names {
    Nothing,
    /// Something that every member may see.
    Shared,
    /// Something that only admins may see.
    Managed,
    /// Something that only the owner, whose it is, may see.
    Private,
}

async fn world() -> World {
    use Names::*;
    let server = TestServer::start().await;
    let team = server.team().await;
    team.probe_app(MARK).await;
    let job = team.finish("app.backup", json!({ "app": MARK })).await["id"].clone();
    let compose = json!({ "name": MARK, "file": "services: { web: { image: web, ports: [80] } }" });
    team.ok("recipe.compose.add", compose.clone()).await;
    let (chat, shown) = team.ask(&format!("/stop {MARK}")).await;
    let (app, card) = (json!({ "app": team.app(MARK).await["id"] }), Chat::click(&shown["cards"][0]));
    let (member, invited) = (format!("{MARK}@example.com"), format!("{MARK}2@example.com"));
    let member = server.invited(&team, &member, "member").await.ok("account.show", json!({})).await["id"].clone();
    team.invite(&invited, "member").await;
    let [key, token] =
        [team.ok("key.create", json!({ "name": MARK })).await, team.ok("token.create", json!({ "name": MARK })).await];
    let change = team.with_token(key["token"].as_str().unwrap()).ok("app.stop", app.clone()).await["change"].clone();
    let digest = team.ok("change.show", json!({ "change": change })).await["digest"].clone();

    let (plugin, more) =
        (json!({ "plugin": MARK }), "[secrets.token]\nrequired = false\n[connections.smtp]\nkind = 'smtp'");
    let source = upload(probe_files(MARK, "", more));
    team.install(source.clone()).await;
    let reviewed = json!({ "digest": team.inspect(source).await["digest"] });
    let mut mailpit = Mailpit::new();
    mailpit.start().await;
    let smtp =
        json!({ "name": MARK, "server": mailpit.smtp, "from": "a@example.com", "security": "none", "password": "" });
    team.ok("connection.smtp.add", smtp.clone()).await;
    team.ok("model.alias.set", json!({ "alias": MARK, "model": "vendor/quick" })).await;
    let rule = json!({ "functions": format!("{MARK}.look"), "effect": "ask", "reason": MARK, "mode": "shadow" });
    team.set_rules(json!([rule])).await;
    let agent = team.with_token(key["token"].as_str().unwrap());
    let (call, _) = agent.held(&team, &format!("{MARK}__change"), json!({ "python": PRIVATE })).await;
    let (function, other) = (format!("{MARK}.look"), json!({ "functions": "*", "effect": "ask", "reason": "Other" }));

    let (slack, name, worker) = (team.connect_slack().await, json!({ "name": MARK }), "worker.work");
    team.install(agent_plugin("worker", &format!("description = '{MARK}'\n[grants]\nuses = ['{MARK}.change']"))).await;
    server.model.play([Script::say(PRIVATE).and_call(&format!("{MARK}__change"), json!({}))]);
    let run = json!({ "job": team.run_agent(worker).await["id"] });
    let provider = json!({ "name": MARK, "url": server.model.url, "key": "" });
    let notification = json!({ "name": MARK, "events": ["budget"], "channel": "#ops" });
    let quota = json!({ "counts": "jobs", "per": "agent", "only": format!("{MARK}.other"), "per_day": 1 });
    for (op, input) in [
        ("model.provider.add", &provider),
        ("notification.add", &notification),
        ("quota.set", &quota),
        ("event.source.add", &name),
    ] {
        team.ok(op, input.clone()).await;
    }

    let mut cases = BTreeMap::from([
        ("setup.cel_check", (json!({ "condition": "true", "functions": function }), Shared)),
        ("setup.propose_rule", (json!({ "sentence": "No", "functions": function, "effect": "refuse" }), Shared)),
        ("setup.propose_plan", (plan(&[("plugin.configure", plugin.clone())]), Shared)),
        ("recipe.compose.add", (with(compose, json!({ "name": "Other" })), Nothing)),
        ("app.start-on", (json!({ "recipe": MARK, "runner": "local" }), Shared)),
        ("app.connect", (json!({ "app": MARK, "connection": MARK }), Shared)),
        ("catalog.source.remove", (json!({ "name": "other" }), Shared)),
        ("leftover.remove", (json!({ "leftover": "other" }), Managed)),
        ("runner.remove", (json!({ "runner": "other" }), Shared)),
        ("runner.ssh.add", (json!({ "name": "Other", "address": "" }), Nothing)),
        ("runner.tls.add", (json!({ "name": "Other", "address": "", "file": "" }), Nothing)),
        (
            "connection.s3.add",
            (json!({ "name": "Files", "url": "", "bucket": "", "key_id": "", "secret_key": "" }), Nothing),
        ),
        ("agent.run", (json!({ "agent": worker, "text": "Go" }), Shared)),
        ("model.provider.add", (with(provider, json!({ "name": "other" })), Nothing)),
        ("notification.add", (with(notification, json!({ "name": "Other" })), Nothing)),
        ("quota.set", (with(quota, json!({ "only": "other.agent" })), Nothing)),
        ("quota.remove", (json!({ "name": format!("jobs/agent/{MARK}.other") }), Shared)),
        (
            "connection.slack.add",
            (json!({ "name": "Chat", "url": slack.url, "token": "other", "signing_secret": "" }), Nothing),
        ),
        ("channel.bind", (json!({ "channel": "#general", "connection": MARK }), Shared)),
        ("channel.unbind", (json!({ "channel": "#ops" }), Shared)),
        ("plugin.install", (json!({ "source": "hub:time" }), Nothing)),
        ("plugin.inspect", (json!({ "source": "hub:time" }), Nothing)),
        ("plugin.grant", (json!({ "plugin": MARK, "accept_model": true }), Shared)),
        ("plugin.revoke", (json!({ "plugin": MARK, "model": true }), Shared)),
        ("plugin.revoke-reads", (json!({ "plugin": MARK, "reads": ["setup"] }), Shared)),
        ("plugin.connect", (json!({ "plugin": MARK, "name": "smtp", "connection": MARK }), Shared)),
        ("connection.smtp.add", (with(smtp, json!({ "name": "Other" })), Nothing)),
        ("model.alias.set", (json!({ "alias": "fast", "model": "vendor/quick" }), Nothing)),
        ("model.alias.remove", (json!({ "alias": MARK }), Shared)),
        ("hub.index.add", (json!({ "url": "" }), Nothing)),
        ("hub.index.remove", (json!({ "name": "other" }), Shared)),
        (
            "policy.duty.add",
            (json!({ "duty": { "one": "read", "other": "write", "mark": "flag", "reason": "Other" } }), Nothing),
        ),
        ("policy.duty.remove", (json!({ "number": 9 }), Shared)),
        ("plugin.accept", (json!({ "plugin": MARK, "digest": "" }), Shared)),
        ("secret.set", (json!({ "plugin": MARK, "name": "token", "value": "Other" }), Shared)),
        ("secret.remove", (json!({ "plugin": MARK, "name": "token" }), Shared)),
        ("job.trace", (json!({ "job": call["job"] }), Shared)),
        ("policy.set", (json!({ "rules": [] }), Nothing)),
        ("policy.import", (json!({ "file": "rules: []" }), Nothing)),
        ("policy.restore", (json!({ "version": 1 }), Nothing)),
        ("policy.rule.remove", (json!({ "number": 9 }), Shared)),
        ("policy.rule.move", (json!({ "number": 9, "to": 1 }), Shared)),
        ("policy.rule.mode", (json!({ "number": 9, "mode": "on" }), Shared)),
        ("policy.preset.add", (json!({ "preset": "refuse_unknown" }), Nothing)),
        ("policy.four-eyes", (json!({ "on": true }), Nothing)),
        ("account.password.set", (json!({ "current": PASSWORD, "new": PASSWORD }), Nothing)),
        ("account.delete", (json!({ "password": PASSWORD }), Nothing)),
        ("assistant.key.set", (json!({ "key": KEY }), Nothing)),
        ("audit.export", (json!({ "format": "csv" }), Nothing)),
        ("catalog.show", (json!({ "recipe": "radicale" }), Nothing)),
        ("manual.search", (json!({ "question": "cost" }), Nothing)),
        ("invitation.create", (json!({ "email": "new@example.com" }), Nothing)),
        ("server.runner.allow", (json!({ "workspace": team.workspace().await, "allowed": false }), Nothing)),
        ("job.show", (json!({ "job": job }), Shared)),
        ("app.audience.set", (json!({ "app": MARK, "audience": "members" }), Shared)),
        ("member.role.set", (json!({ "member": member, "role": "viewer" }), Shared)),
        ("member.permission.set", (json!({ "member": member, "permission": "apps.read", "granted": false }), Shared)),
        ("invitation.revoke", (json!({ "email": invited }), Managed)),
        ("key.revoke", (json!({ "key": key["id"] }), Managed)),
        ("change.approve", (json!({ "change": change, "digest": digest }), Managed)),
        ("token.revoke", (json!({ "token": token["id"] }), Private)),
        ("chat.send", (json!({ "conversation": chat.id, "text": "/status" }), Private)),
        ("chat.rename", (json!({ "conversation": chat.id, "title": "Taken" }), Private)),
        ("chat.delete", (json!({ "conversation": chat.id, "ticked": true }), Private)),
    ]);
    for (ops, input, names) in [
        (
            "account.show workspace.list workspace.show workspace.leave workspace.delete audit.list assistant.key.show assistant.key.remove \
             runner.show catalog.search app.list chat.list token.list key.list invitation.list change.list change.count server.workspace.list \
             hub.list plugin.list finding.list job.list call.list call.count policy.show policy.history policy.export policy.replay \
             hub.index.list connection.list model.alias.list model.alias.seed model.provider.list agent.list spend.show budget.show \
             quota.list channel.list notification.list event.source.list server.cap.list setup.overview setup.first_jobs setup.functions \
             backup.place.show backup.place.set backup.kit.export catalog.source.list leftover.list",
            json!({}),
            Nothing,
        ),
        (
            "account.update workspace.create workspace.rename key.create token.create event.source.add",
            json!({ "name": "Other" }),
            Nothing,
        ),
        (
            "app.status app.diagnose app.logs app.login app.start app.stop app.restart app.keep app.remove",
            app.clone(),
            Shared,
        ),
        ("app.backup app.restore app.restore-new app.update app.settings.set backup.list", app, Shared),
        ("recipe.export recipe.compose.export recipe.remove", json!({ "recipe": MARK }), Shared),
        ("recipe.save catalog.source.add", json!({ "file": "" }), Nothing),
        ("link.read link.allow", json!({ "url": "" }), Nothing),
        ("member.list member.remove", json!({ "member": member }), Shared),
        ("change.show change.reject change.withdraw", json!({ "change": change }), Managed),
        ("chat.show chat.stop chat.retry chat.export", chat.input(), Private),
        (
            "plugin.review plugin.switch plugin.config.switch plugin.config.show plugin.config.export plugin.config.set",
            plugin.clone(),
            Shared,
        ),
        ("plugin.update", reviewed, Shared),
        ("connection.test connection.remove", json!({ "connection": MARK }), Shared),
        ("plugin.show plugin.logs plugin.remove plugin.configure function.list", plugin, Shared),
        ("plugin.host.approve plugin.host.revoke", json!({ "plugin": MARK, "host": "other.test" }), Shared),
        ("plugin.folder.share plugin.folder.unshare", json!({ "plugin": MARK, "folder": "/srv" }), Shared),
        ("call.show call.approve call.deny", json!({ "call": call["id"] }), Managed),
        ("policy.rule.save policy.rule.check", json!({ "rule": other }), Nothing),
        ("policy.try function.label", json!({ "function": function }), Shared),
        ("card.confirm card.decline", card, Private),
        ("job.result job.stop setup.why_refused", run, Shared),
        ("budget.set server.cap.set", json!({ "monthly_usd": 5 }), Nothing),
        ("model.provider.remove notification.test notification.remove event.source.remove", name, Shared),
    ] {
        cases.extend(ops.split_whitespace().map(|op| (op, (input.clone(), names))));
    }
    World { server, team, cases, _mailpit: mailpit }
}

#[tokio::test]
async fn every_operation_keeps_to_its_workspace_its_person_and_its_permission() {
    let World { server, team, cases, _mailpit } = world().await;
    let stranger = team.with_token("csign_unknown");
    let outsider = server.user("outsider@example.com").await;
    let intruder = outsider.within(&team.workspace().await);
    let (viewer, admin) = (server.member(&team, "viewer").await, server.member(&team, "admin").await);
    let agent = team.issue("key.create", json!({ "name": "Almighty", "permissions": Permission::VARIANTS })).await;
    let before = team.audited("").await;

    for entry in server.platform.registry.entries() {
        let op = entry.name;
        let (input, names) = cases.get(op).unwrap_or_else(|| panic!("{op} has no case")).clone();
        assert_eq!(stranger.refusal(op, input.clone()).await, "401 error_unauthenticated", "{op}");
        assert_eq!(intruder.refusal(op, input.clone()).await, "404 error_no_workspace", "{op}");

        let (status, output) = outsider.call(op, input.clone()).await;
        match (entry.access, names) {
            (Access::ServerAdmin, _) => assert_eq!(status, 403, "{op}"),
            (_, Names::Nothing) => assert!(status < 500 && !output.to_string().contains(MARK), "{op}: {output}"),
            _ => assert!(status == 404 || output["code"] == "error_rule_covers_nothing", "{op}: {output}"),
        }

        let (status, output) = viewer.call(op, input.clone()).await;
        match (entry.access, names) {
            (Access::Permission(permission), _) if !Role::Viewer.permissions().contains(&permission) => {
                assert!(
                    status == 403 && output["detail"].as_str().unwrap().contains(&permission.to_string()),
                    "{op}: {output}"
                );
            }
            (Access::ServerAdmin, _) => assert_eq!(status, 403, "{op}"),
            (_, Names::Managed | Names::Private) => assert_eq!(status, 404, "{op}: {output}"),
            _ if entry.makes_plan() => assert_eq!(output["state"], "waiting", "{op}: {output}"),
            _ => assert!(status == 200 || output["code"] == "error_not_ticked", "{op}: {output}"),
        }
        if names == Names::Private {
            assert_eq!(admin.call(op, input.clone()).await.0, 404, "{op}");
        }

        let (status, output) = agent.call(op, input).await;
        match (entry.credentials, names) {
            (Credentials::Person | Credentials::Consent, _) => assert_eq!(output["code"], "error_not_for_keys", "{op}"),
            (Credentials::Any, Names::Managed | Names::Private) => assert_eq!(status, 404, "{op}: {output}"),
            _ if op == "agent.run" => assert!(output["job"].is_string(), "{output}"),
            _ if entry.is_write() => assert!(output["state"] == "waiting" || status == 409, "{op}: {output}"),
            _ => assert_eq!(status, 200, "{op}: {output}"),
        }
    }
    assert_eq!(cases.len(), server.platform.registry.entries().count());
    assert_eq!(team.audited("").await.into_iter().filter(|op| op != "change.file").count(), before.len() - 1);
    assert!(admin.items("chat.list").await.is_empty());
    assert_eq!(
        server.owner.call("chat.show", cases["chat.show"].0.clone()).await.0,
        404,
        "from the owner's other workspace"
    );
}

#[tokio::test]
async fn every_page_form_and_stream_keeps_to_its_workspace_and_its_person() {
    let World { server, team, cases, _mailpit } = world().await;
    server.user("outsider@example.com").await;
    server.member(&team, "viewer").await;
    let (mut outsider, mut viewer) =
        (server.browser("outsider@example.com").await, server.browser("viewer@example.com").await);
    let (mut stranger, mut agent) = (server.stranger(), server.stranger());
    agent.cookies.insert("countersign_session".to_owned(), team.agent().await.token);
    let named = |op: &str, field: &str| cases[op].0[field].as_str().unwrap();
    let (workspace, app, said) = (team.workspace().await, named("app.stop", "app"), format!("/stop {MARK}"));
    let shown = format!("?drawer=open&chat={}", named("chat.show", "conversation"));
    assert!(server.browser("owner@example.com").await.page(&format!("/dashboard/apps{shown}")).await.contains(&said));

    let names = [
        app,
        named("change.show", "change"),
        named("member.remove", "member"),
        named("call.show", "call"),
        named("job.trace", "job"),
        named("job.result", "job"),
        named("agent.run", "agent"),
        named("plugin.update", "digest"),
        "1",
    ];
    for path in
        PAGES.iter().flat_map(|(pattern, _)| names.map(|name| pattern.replace("{name}", name))).collect::<BTreeSet<_>>()
    {
        let stop = [("_op", "app.stop"), ("_workspace", &workspace), ("app", app)];
        for nobody in [&mut stranger, &mut agent] {
            for response in [nobody.get(&path).await, nobody.post(&path, &stop).await] {
                assert!(Browser::location(&response).starts_with("/sign-in"), "{path}");
            }
            Browser::hear(&mut nobody.stream(&path).await, "event: leave").await;
        }
        for (person, unseen, status) in [(&mut outsider, MARK, 404), (&mut viewer, &said, 403)] {
            assert!(!person.page(&format!("{path}{shown}")).await.contains(unseen), "{path}");
            assert!(!Browser::hear(&mut person.stream(&path).await, "</aside>").await.contains(unseen), "{path}");
            assert_eq!(person.post(&path, &stop).await.status(), status, "{path}");
        }
        assert!(!viewer.page(&path).await.contains(PRIVATE), "{path}");
        assert_eq!(outsider.get(&format!("{path}?workspace={workspace}")).await.status(), 404, "{path}");
    }
    for pattern in PAGES.iter().map(|(pattern, _)| pattern).filter(|pattern| pattern.contains("plugins/{name}")) {
        assert_eq!(outsider.get(&pattern.replace("{name}", MARK)).await.status(), 404, "{pattern}");
    }
    assert_eq!(team.app(MARK).await["state"], "running");
}

#[tokio::test]
async fn every_other_route_has_a_case() {
    let World { server, team, cases, _mailpit } = world().await;
    let outsider = server.user("outsider@example.com").await;
    let mut foreign = server.browser("outsider@example.com").await;
    server.member(&team, "viewer").await;
    let mut viewer = server.browser("viewer@example.com").await;
    let (workspace, foreign_key) = (team.workspace().await, outsider.agent().await.token);
    let open = format!("/open/{}", cases["app.stop"].0["app"].as_str().unwrap());
    let chat = format!("/download/chat.export?conversation={}", cases["chat.show"].0["conversation"].as_str().unwrap());
    let sign_in = server.stranger().page("/sign-in").await;
    let style = sign_in.split('"').find(|part| part.ends_with("style.css")).unwrap();

    // The status for a stranger, another workspace's owner, a viewer, and another workspace's API key.
    let routes = [
        ("/", "/", [303, 303, 303, 303]),
        ("/dashboard/settings", "/dashboard/settings", [303, 303, 303, 303]),
        ("/healthz", "/healthz", [200, 200, 200, 200]),
        (&style.replace("style.css", "{name}"), style, [200, 200, 200, 200]),
        ("/sign-in", "/sign-in", [200, 200, 200, 200]),
        ("/sign-out", "/sign-out", [405, 405, 405, 405]),
        ("/forgot-password", "/forgot-password", [200, 200, 200, 200]),
        ("/reset-password", "/reset-password?token=guessed", [404, 404, 404, 404]),
        ("/welcome", "/welcome?token=guessed", [404, 404, 404, 404]),
        ("/join", "/join?token=guessed", [404, 404, 404, 404]),
        ("/status/{name}", "/status/guessed", [404, 404, 404, 404]),
        ("/open/{app}", &open, [303, 404, 303, 303]),
        ("/download/{name}", &chat, [303, 404, 404, 303]),
        ("/download/{name}", "/download/audit.export?format=csv", [303, 200, 403, 303]),
        ("/download/{name}", "/download/workspace.create?name=Planted", [303, 404, 404, 303]),
        ("/api/v1/openapi.json", "/api/v1/openapi.json", [200, 200, 200, 200]),
        ("/api/v1/events", "/api/v1/events", [401, 401, 401, 404]),
        ("/api/v1/{*name}", "/api/v1/app.list", [401, 401, 401, 404]),
        ("/api/v1/plugin.schema.json", "/api/v1/plugin.schema.json", [200, 200, 200, 200]),
        ("/mcp/countersign", "/mcp/countersign", [401, 401, 401, 404]),
        ("/mcp", "/mcp", [401, 401, 401, 405]),
        ("/events/{workspace}/{name}", &format!("/events/{workspace}/other"), [405, 405, 405, 405]),
        ("/slack/{workspace}/{name}", &format!("/slack/{workspace}/chat"), [405, 405, 405, 405]),
        ("/mcp/plugins/{name}", "/mcp/plugins/desk", [401, 401, 401, 405]),
    ];
    for (_, path, expected) in &routes {
        let with_key = server
            .stranger()
            .request(Method::GET, path)
            .bearer_auth(&foreign_key)
            .header("countersign-workspace", &workspace);
        let responses = [
            server.stranger().get(path).await,
            foreign.get(path).await,
            viewer.get(path).await,
            with_key.send().await.unwrap(),
        ];
        assert_eq!(responses.each_ref().map(|response| response.status().as_u16()), *expected, "{path}");
        for response in responses {
            assert!(!response.text().await.unwrap().contains(MARK), "{path}");
        }
    }

    // axum lists its routes only in its debug output.
    let router = format!("{:?}", countersign::console::router(&server.platform).unwrap());
    let served: BTreeSet<&str> =
        router.split('"').filter(|part| part.starts_with('/') && !part.contains("__private__")).collect();
    assert_eq!(
        served,
        routes.iter().map(|(pattern, ..)| *pattern).chain(PAGES.iter().map(|(pattern, _)| *pattern)).collect()
    );
}

#[test]
fn roles_against_operations() {
    let mut table = String::new();
    for entry in registry::operations().entries() {
        let may =
            |role: &&Role| !matches!(entry.access, Access::Permission(needed) if !role.permissions().contains(&needed));
        let roles: Vec<String> = Role::VARIANTS.iter().filter(may).map(Role::to_string).collect();
        let who = if entry.access == Access::ServerAdmin { "server admin".to_owned() } else { roles.join(" ") };
        let (kind, reach) = if entry.is_write() { ("write", "card") } else { ("read", "lookup") };
        let reach = match entry.command {
            Some(_) if entry.makes_plan() => "propose",
            Some(_) => reach,
            None if PLANNABLE.iter().any(|(name, ..)| *name == entry.name) => "plan",
            None => "-",
        };
        writeln!(table, "{:24} {kind:6} {:7} {:8} {who}", entry.name, reach, entry.credentials).unwrap();
    }
    insta::assert_snapshot!(table);
}
