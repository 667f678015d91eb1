//! Walks every operation, route and stream as people who should not get in.

mod world;

use std::collections::BTreeSet;
use std::fmt::Write;

use countersign_app::PAGES;
use countersign_domain::ops::{Access, Credentials, Permission, Role};
use countersign_domain::registry;
use countersign_domain::setup::PLANNABLE;
use reqwest::Method;
use serde_json::json;
use strum::VariantArray;
use world::{MARK, Names, PRIVATE, World, world};

use crate::support::Browser;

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
        ("/.countersign/replica", "/.countersign/replica", [404, 404, 404, 404]),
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
        ("/mcp/plugins/{name}", "/mcp/plugins/desk", [401, 401, 401, 404]),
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
