//! A team that has one of everything, and a valid input for each operation.

use std::collections::BTreeMap;

use openrouter_stand_in::{KEY, Script};
use serde_json::{Value, json};

use crate::support::agents::agent_plugin;
use crate::support::review::with;
use crate::support::setup::plan;
use crate::support::{Chat, Client, Mailpit, PASSWORD, TestServer, probe_files, upload};

/// In the name of everything that belongs to the team.
pub const MARK: &str = "teamsecret";
/// The argument of a call that the owner's key made.
pub const PRIVATE: &str = "privateargument";

pub struct World {
    pub server: TestServer,
    pub team: Client,
    /// A valid input for each operation, naming the team's things where it names any.
    pub cases: BTreeMap<&'static str, (Value, Names)>,
    pub _mailpit: Mailpit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    Nothing,
    /// Something that every member may see.
    Shared,
    /// Something that only admins may see.
    Managed,
    /// Something that only the owner, whose it is, may see.
    Private,
}

pub async fn world() -> World {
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
        ("app.events.set", (json!({ "app": MARK }), Shared)),
        ("catalog.source.remove", (json!({ "name": "other" }), Shared)),
        ("leftover.remove", (json!({ "leftover": "other" }), Managed)),
        ("call.allowance.end", (json!({ "allowance": "allowance-other" }), Managed)),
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
        (
            "server.runner.allow",
            (json!({ "workspace": team.workspace().await, "runner": "built_in", "allowed": false }), Nothing),
        ),
        ("server.host.allow", (json!({ "host": "nas.test", "allowed": true }), Nothing)),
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
             hub.list plugin.list finding.list job.list call.list call.count call.allowance.list policy.show policy.history policy.export policy.replay \
             hub.index.list connection.list model.alias.list model.alias.seed model.provider.list agent.list spend.show budget.show \
             quota.list channel.list notification.list event.source.list server.cap.list server.host.list setup.overview setup.first_jobs setup.functions \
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
        ("connection.renew", json!({ "connection": MARK, "password": "another-key" }), Shared),
        ("connection.test connection.remove", json!({ "connection": MARK }), Shared),
        ("plugin.show plugin.logs plugin.remove plugin.configure function.list", plugin, Shared),
        ("plugin.host.approve plugin.host.revoke", json!({ "plugin": MARK, "host": "other.test" }), Shared),
        ("plugin.folder.share plugin.folder.unshare", json!({ "plugin": MARK, "folder": "/srv" }), Shared),
        ("call.show call.approve call.deny", json!({ "call": call["id"] }), Managed),
        ("policy.rule.save policy.rule.check", json!({ "rule": other }), Nothing),
        ("policy.try function.label", json!({ "function": function }), Shared),
        ("card.confirm card.decline", card, Private),
        ("job.result job.stop setup.why_refused", run, Shared),
        ("server.cap.reset", json!({ "person": "owner@example.com" }), Nothing),
        ("budget.set server.cap.set", json!({ "monthly_usd": 5 }), Nothing),
        ("model.provider.remove notification.test notification.remove event.source.remove", name, Shared),
    ] {
        cases.extend(ops.split_whitespace().map(|op| (op, (input.clone(), names))));
    }
    World { server, team, cases, _mailpit: mailpit }
}
