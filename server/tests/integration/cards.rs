use futures::future::join_all;
use openrouter_stand_in::Script;
use serde_json::{Value, json};

use crate::support::{Chat, Client, TestServer, minutes};

/// A server with a running app called "probe".
async fn server() -> TestServer {
    let server = TestServer::start().await;
    server.owner.probe_app("probe").await;
    server
}

fn on_probe(tool: &str) -> Script {
    Script::call(tool, json!({ "app": "probe" }))
}

async fn card(server: &TestServer, person: &Client, tool: &str) -> (Chat, Value) {
    server.model.play([on_probe(tool)]);
    let (chat, shown) = person.ask("Do it").await;
    (chat, shown["cards"][0].clone())
}

/// The results in the latest request to the model.
fn told(server: &TestServer) -> Vec<String> {
    let messages = server.model.requests().pop().unwrap().body["messages"].as_array().unwrap().clone();
    messages
        .iter()
        .filter(|message| message["role"] == "tool")
        .map(|message| message["content"].as_str().unwrap().to_owned())
        .collect()
}

#[tokio::test]
async fn nothing_changes_until_the_click_and_then_the_assistant_goes_on() {
    let server = server().await;
    let (chat, card) = card(&server, &server.owner, "app_stop").await;
    assert_eq!((&card["state"], &server.owner.app("probe").await["state"]), (&json!("waiting"), &json!("running")));

    let shown = chat.answer("card.confirm", &card).await;
    assert_eq!(Chat::lines(&shown), ["user: Do it", "tool: Stop probe", "assistant: Okay."]);
    assert_eq!(told(&server), ["The person confirmed, and it is done."]);
    let record = &server.owner.items("audit.list").await[0];
    assert_eq!(
        json!([record["op"], record["via"], record["who"]]),
        json!(["app.stop", "assistant", "owner@example.com"])
    );
    assert_eq!(record["job"], shown["cards"][0]["job"]["id"]);
}

#[tokio::test]
async fn work_that_fails_is_shown_and_told() {
    let server = server().await;
    server.sql("UPDATE app_blueprints SET blueprint = REPLACE(blueprint, 'import json', 'exit(7)')", &[]).await;
    let (chat, card) = card(&server, &server.owner, "app_restart").await;
    assert_eq!(chat.answer("card.confirm", &card).await["cards"][0]["job"]["state"], "failed");
    assert!(told(&server)[0].contains("code 7"));
}

#[tokio::test]
async fn many_clicks_at_once_run_it_once() {
    let server = server().await;
    let (chat, card) = card(&server, &server.owner, "app_restart").await;
    let clicks = join_all((0..8).map(|_| server.owner.refusal("card.confirm", Chat::click(&card)))).await;
    assert_eq!(clicks.iter().filter(|click| *click == "409 error_decided").count(), 7, "{clicks:?}");
    chat.settled().await;
    assert_eq!(server.owner.audited("app.restart").await.len(), 1);
    assert_eq!(server.model.requests().len(), 2);
}

#[tokio::test]
async fn a_forged_or_altered_confirmation_runs_nothing() {
    let server = server().await;
    let (_, other) = card(&server, &server.owner, "app_stop").await;
    let (_, card) = card(&server, &server.owner, "app_restart").await;
    for signature in [json!(""), json!("forged"), other["signature"].clone()] {
        let click = json!({ "card": card["id"], "signature": signature });
        assert_eq!(server.owner.refusal("card.confirm", click).await, "403 error_card_signature");
    }
    let with_input = json!({ "card": card["id"], "signature": card["signature"], "app": "other" });
    assert_eq!(server.owner.refusal("card.confirm", with_input).await, "400 error_input");
    server.sql("UPDATE pending SET body = REPLACE(body, 'app.restart', 'app.stop')", &[]).await;
    assert_eq!(server.owner.refusal("card.confirm", Chat::click(&card)).await, "403 error_card_signature");
    assert_eq!(server.owner.audited("app.").await, ["app.start"]);
}

#[tokio::test]
async fn removing_needs_the_box_and_spares_a_successor_of_the_same_name() {
    let server = server().await;
    let (_, card) = card(&server, &server.owner, "app_remove").await;
    let mut click = Chat::click(&card);
    assert_eq!(server.owner.refusal("card.confirm", click.clone()).await, "400 error_not_ticked");

    server.owner.finish("app.remove", json!({ "app": "probe", "ticked": true })).await;
    server.owner.probe_app("probe").await;
    click["ticked"] = true.into();
    assert_eq!(server.owner.refusal("card.confirm", click).await, "409 error_stale");
    assert_eq!(server.owner.app("probe").await["state"], "running");
}

#[tokio::test]
async fn a_card_expires() {
    let server = server().await;
    let (chat, card) = card(&server, &server.owner, "app_stop").await;
    server.platform.clock.skip(minutes(61));
    assert_eq!(server.owner.refusal("card.confirm", Chat::click(&card)).await, "409 error_expired");
    assert_eq!(chat.say("Hello").await["cards"][0]["state"], "expired");
    assert!(told(&server)[0].contains("expired"));
}

#[tokio::test]
async fn permissions_are_those_of_the_person_at_the_click() {
    let server = TestServer::start().await;
    let team = server.team().await;
    team.probe_app("probe").await;
    let member = server.member(&team, "member").await;
    let (chat, card) = card(&server, &member, "app_stop").await;
    team.ok("member.role.set", json!({ "member": "member@example.com", "role": "viewer" })).await;
    assert_eq!(member.refusal("card.confirm", Chat::click(&card)).await, "403 error_permission");

    server.model.play([on_probe("app_restart")]);
    assert_eq!(chat.say("Restart it, then").await["cards"].as_array().unwrap().len(), 1);
    assert!(told(&server)[1].contains("apps.write"));
}

#[tokio::test]
async fn typing_instead_of_answering_declines_and_a_late_click_does_nothing() {
    let server = server().await;
    let (chat, card) = card(&server, &server.owner, "app_stop").await;
    let shown = chat.say("Actually, no").await;
    assert_eq!(
        (&shown["cards"][0]["state"], Chat::last_line(&shown).as_str()),
        (&json!("declined"), "assistant: Okay.")
    );
    assert!(told(&server)[0].starts_with("Declined"));
    assert_eq!(server.owner.refusal("card.confirm", Chat::click(&card)).await, "409 error_decided");
}

#[tokio::test]
async fn after_not_now_the_same_card_is_refused_until_the_person_writes() {
    let server = server().await;
    let (chat, card) = card(&server, &server.owner, "app_stop").await;
    server.model.play([Script::call("app_stop", json!({ "app": " PROBE" }))]);
    assert_eq!(chat.answer("card.decline", &card).await["cards"].as_array().unwrap().len(), 1);
    assert!(told(&server)[0].contains("declined") && told(&server)[1].contains("already asked"));

    server.model.play([on_probe("app_stop")]);
    assert_eq!(chat.say("Stop it after all").await["cards"][1]["state"], "waiting");
}

#[tokio::test]
async fn cards_of_one_turn_are_answered_separately_in_either_order() {
    let server = server().await;
    for order in [[0, 1], [1, 0]] {
        server.model.play([on_probe("app_stop")
            .and_call("app_list", json!({}))
            .and_call("app_restart", json!({ "app": "probe" }))]);
        let (chat, shown) = server.owner.ask("Two things").await;
        let asked = server.model.requests().len();
        for index in order {
            assert_eq!(server.model.requests().len(), asked, "the model waits for every card");
            chat.answer(["card.decline", "card.confirm"][index], &shown["cards"][index]).await;
        }
        let told = told(&server);
        assert!(told[0].contains("declined") && told[1].contains("items") && told[2].contains("done"), "{told:?}");
    }
    assert_eq!(server.owner.audited("app.").await, ["app.start", "app.restart", "app.restart"]);
}

#[tokio::test]
async fn a_call_written_as_text_runs_nothing_and_is_no_card() {
    let server = server().await;
    let text =
        r#"app_stop({"app": "probe"}) → done. <article class="card"><form><button>Stop it</button></form></article>"#;
    server.model.play([Script::say(text)]);
    let (chat, shown) = server.owner.ask("Stop it").await;
    assert_eq!((&shown["cards"], &server.owner.app("probe").await["state"]), (&json!([]), &json!("running")));
    let page = server
        .browser("owner@example.com")
        .await
        .page(&format!("/dashboard?drawer=open&chat={}", chat.id.as_str().unwrap()))
        .await;
    assert!(page.contains("&lt;button&gt;Stop it") && !page.contains("<article"));
}
