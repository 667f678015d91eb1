use serde_json::json;

use crate::support::{Chat, TestServer};

#[tokio::test]
async fn commands_look_up_and_raise_cards_with_no_key_and_no_model() {
    let server = TestServer::start_with(|config| config.model.key = None).await;
    assert_eq!(server.owner.refusal("chat.send", json!({ "text": "Hello" })).await, "409 error_no_model");
    server.owner.probe_app("my probe").await;

    let (chat, shown) = server.owner.ask("/find Fotos sichern").await;
    assert_eq!(shown["messages"][1]["result"]["items"][0]["id"], "copyparty");
    assert_eq!(chat.say("/status").await["messages"][3]["result"]["items"][0]["name"], "my probe");
    assert_eq!(chat.say("/Status \"My Probe\"").await["messages"][5]["result"]["responding"], true);

    let shown = chat.answer("card.confirm", &chat.say("/stop my probe").await["cards"][0]).await;
    assert_eq!(
        (&shown["cards"][0]["job"]["state"], &server.owner.app("my probe").await["state"]),
        (&json!("done"), &json!("stopped"))
    );
    assert_eq!(chat.say("/start my probe").await["cards"][1]["delta"]["target"]["name"], "my probe");
    assert_eq!(chat.say("/start Radicale").await["cards"][2]["delta"]["button"]["key"], "button_start_trial");
    assert!(server.model.requests().is_empty());
}

#[tokio::test]
async fn a_mistyped_command_says_how_to_mend_it() {
    let server = TestServer::start().await;
    let (_, problem) = server.owner.call("chat.send", json!({ "text": "/fnid calendar" })).await;
    assert!(problem["detail"].as_str().unwrap().contains("/find"));
    assert_eq!(server.owner.refusal("chat.send", json!({ "text": "/restart" })).await, "400 error_command_argument");
    assert_eq!(
        Chat::last_line(&server.owner.ask("/restart wiki").await.1),
        r#"notice: There is no app called "wiki" here."#
    );
}

#[tokio::test]
async fn the_model_later_sees_what_a_command_found() {
    let server = TestServer::start().await;
    let (chat, _) = server.owner.ask("/find wiki").await;
    assert_eq!(Chat::last_line(&chat.say("Is that one good?").await), "assistant: Okay.");
    assert!(server.model.requests()[0].body.to_string().contains("TiddlyWiki"));
}
