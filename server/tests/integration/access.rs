//! Walks every operation and page as people who should not get in.

use std::collections::BTreeMap;
use std::fmt::Write;

use countersign_app::PAGES;
use countersign_domain::ops::{Access, Role};
use countersign_domain::registry;
use openrouter_stand_in::KEY;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::{Browser, Chat, Client, PASSWORD, TestServer};

/// In the name of everything that belongs to the team.
const MARK: &str = "teamsecret";

struct World {
    server: TestServer,
    team: Client,
    /// A valid input for each operation, naming the team's things where it names any.
    cases: BTreeMap<&'static str, (Value, Names)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Names {
    Nothing,
    TeamThing,
    OwnersChat,
}

async fn world() -> World {
    use Names::*;
    let server = TestServer::start().await;
    let team = server.team().await;
    server.probe_app(&team, MARK).await;
    let job = team.finish("app.restart", json!({ "app": MARK })).await["id"].clone();
    let (chat, shown) = team.ask(&format!("/stop {MARK}")).await;
    let (app, card) = (json!({ "app": team.app(MARK).await["id"] }), Chat::click(&shown["cards"][0]));

    let mut cases = BTreeMap::from([
        ("account.update", (json!({ "name": "Somebody" }), Nothing)),
        ("account.password.set", (json!({ "current": PASSWORD, "new": PASSWORD }), Nothing)),
        ("workspace.create", (json!({ "name": "Other" }), Nothing)),
        ("assistant.key.set", (json!({ "key": KEY }), Nothing)),
        ("catalog.show", (json!({ "recipe": "radicale" }), Nothing)),
        ("job.show", (json!({ "job": job }), TeamThing)),
        ("app.audience.set", (json!({ "app": MARK, "audience": "members" }), TeamThing)),
        ("chat.send", (json!({ "conversation": chat.id, "text": "/status" }), OwnersChat)),
    ]);
    let lists = "account.show workspace.list audit.list assistant.key.show assistant.key.remove runner.show catalog.search app.list chat.list";
    cases.extend(lists.split(' ').map(|op| (op, (json!({}), Nothing))));
    let on_apps = "app.status app.diagnose app.logs app.login app.start app.stop app.restart app.keep app.remove";
    cases.extend(on_apps.split(' ').map(|op| (op, (app.clone(), TeamThing))));
    cases.extend(["chat.show", "chat.stop", "chat.retry"].map(|op| (op, (chat.input(), OwnersChat))));
    cases.extend(["card.confirm", "card.decline"].map(|op| (op, (card.clone(), OwnersChat))));
    World { server, team, cases }
}

#[tokio::test]
async fn every_operation_keeps_to_its_workspace_its_person_and_its_permission() {
    let World { server, team, cases } = world().await;
    let stranger = Client::new(&format!("http://{}", server.address), "csign_unknown");
    let outsider = server.user("outsider@example.com").await;
    let intruder = outsider.within(&team.workspace().await);
    let (viewer, admin) = (server.member(&team, "viewer").await, server.member(&team, "admin").await);
    let before = team.items("audit.list").await;

    for entry in server.platform.registry.entries() {
        let op = entry.name;
        let (input, names) = cases.get(op).unwrap_or_else(|| panic!("{op} has no case")).clone();
        assert_eq!(stranger.refusal(op, input.clone()).await, "401 error_unauthenticated", "{op}");
        assert_eq!(intruder.refusal(op, input.clone()).await, "404 error_no_workspace", "{op}");

        let (status, output) = outsider.call(op, input.clone()).await;
        assert!(
            if names == Names::Nothing { status < 500 && !output.to_string().contains(MARK) } else { status == 404 },
            "{op}: {output}"
        );

        let (status, output) = viewer.call(op, input.clone()).await;
        match entry.access {
            Access::Permission(permission) if !Role::Viewer.permissions().contains(&permission) => {
                assert!(
                    status == 403 && output["detail"].as_str().unwrap().contains(&permission.to_string()),
                    "{op}: {output}"
                );
            }
            _ => assert_eq!(status, if names == Names::OwnersChat { 404 } else { 200 }, "{op}: {output}"),
        }
        if names == Names::OwnersChat {
            assert_eq!(admin.call(op, input.clone()).await.0, 404, "{op}");
            assert_eq!(server.owner.call(op, input).await.0, 404, "{op}, from the owner's other workspace");
        }
    }
    assert_eq!(cases.len(), server.platform.registry.entries().count());
    assert_eq!(team.items("audit.list").await, before);
    assert!(admin.items("chat.list").await.is_empty());
}

#[tokio::test]
async fn every_page_form_and_stream_keeps_to_its_workspace() {
    let World { server, team, cases } = world().await;
    server.user("outsider@example.com").await;
    let (mut stranger, mut outsider) = (server.stranger(), server.browser("outsider@example.com").await);
    let (workspace, chat) = (team.workspace().await, cases["chat.show"].0["conversation"].as_str().unwrap());
    let app = team.app(MARK).await["id"].as_str().unwrap().to_owned();
    let shown = format!("?drawer=open&chat={chat}");
    assert!(server.browser("owner@example.com").await.page(&format!("/dashboard/apps{shown}")).await.contains(MARK));

    for (pattern, _) in PAGES {
        let path = pattern.replace("{name}", &app);
        let stop = [("_op", "app.stop"), ("_workspace", &workspace), ("app", &app)];
        for response in [stranger.get(&path).await, stranger.post(&path, &stop).await] {
            assert!(Browser::location(&response).starts_with("/sign-in"), "{path}");
        }
        Browser::hear(&mut stranger.stream(&path).await, "event: leave").await;

        assert!(!outsider.page(&format!("{path}{shown}")).await.contains(MARK), "{path}");
        assert!(!Browser::hear(&mut outsider.stream(&path).await, "</aside>").await.contains(MARK), "{path}");
        assert_eq!(outsider.get(&format!("{path}?workspace={workspace}")).await.status(), 404, "{path}");
        assert_eq!(outsider.post(&path, &stop).await.status(), 404, "{path}");
    }
    assert_eq!(outsider.get(&format!("/open/{app}")).await.status(), 404);
    assert_eq!(team.app(MARK).await["state"], "running");
}

#[tokio::test]
async fn a_control_that_one_may_not_use_stays_visible_with_the_reason() {
    let server = TestServer::start().await;
    server.member(&server.team().await, "member").await;
    let page = server.browser("member@example.com").await.page("/dashboard/settings/assistant").await;
    let form = page.split(r#"id="set-key""#).nth(1).unwrap().split("</form>").next().unwrap();
    assert!(
        form.contains("<fieldset disabled") && form.contains("Save key") && form.contains("models.manage"),
        "{form}"
    );
}

#[test]
fn roles_against_operations() {
    let mut table = String::new();
    for entry in registry::operations().entries() {
        let may =
            |role: &&Role| !matches!(entry.access, Access::Permission(needed) if !role.permissions().contains(&needed));
        let roles: Vec<String> = Role::VARIANTS.iter().filter(may).map(Role::to_string).collect();
        let reach = match (entry.command, entry.is_write()) {
            (None, _) => "-",
            (Some(_), false) => "lookup",
            (Some(_), true) => "card",
        };
        writeln!(
            table,
            "{:24} {:6} {reach:7} {}",
            entry.name,
            if entry.is_write() { "write" } else { "read" },
            roles.join(" ")
        )
        .unwrap();
    }
    insta::assert_snapshot!(table);
}
