use openrouter_stand_in::Script;
use serde_json::json;

use crate::support::{Chat, TestServer};

#[tokio::test]
async fn the_last_twenty_are_listed_and_older_ones_are_found() {
    let server = TestServer::start().await;
    server.model.play([Script::say("Die ÜBERSICHT zeigt 100% davon.")]);
    let (oldest, _) = server.owner.ask("Hello").await;
    for _ in 0..20 {
        server.owner.ask("/status").await;
    }
    let listed = server.owner.items("chat.list").await;
    assert!(listed.len() == 20 && listed.iter().all(|chat| chat["id"] != oldest.id));

    server.owner.ok("chat.rename", json!({ "conversation": oldest.id, "title": "Año nuevo" })).await;
    for query in ["übersicht  Zeigt", "zeigt nuevo übersicht", "%", "AÑO"] {
        let found = server.owner.ok("chat.list", json!({ "query": query })).await["items"].clone();
        assert_eq!(
            json!([found[0]["id"], found[0]["title"], found[1]]),
            json!([oldest.id, "Año nuevo", null]),
            "{query}"
        );
    }
    assert_eq!(server.owner.ok("chat.list", json!({ "query": "übersicht zebra" })).await["items"], json!([]));
}

#[tokio::test]
async fn a_conversation_is_exported_and_deleted_with_its_cards() {
    let server = TestServer::start().await;
    let (chat, _) = server.owner.ask("Hello").await;
    let card = chat.say("/start radicale").await["cards"][0].clone();
    let exported = server.owner.ok("chat.export", chat.input()).await;
    assert_eq!(
        exported["text"],
        "Hello\n\nYou: Hello\n\nAssistant: Okay.\n\nYou: /start radicale\n\n[Start Radicale]\n"
    );

    server.owner.ok("chat.delete", json!({ "conversation": chat.id, "ticked": true })).await;
    assert_eq!(server.owner.refusal("card.confirm", Chat::click(&card)).await, "404 error_no_card");
    assert_eq!(server.rows(&["conversations", "conversation_entries", "pending"]).await, 0);
}

#[tokio::test]
async fn the_model_is_told_how_to_talk_and_answers_from_the_manual() {
    let server = TestServer::start().await;
    server.owner.ok("account.update", json!({ "familiarity": "not_at_all", "language": "de" })).await;
    server.model.play([Script::call("manual_search", json!({ "question": "what does it cost" }))]);
    server.owner.ask("Was kostet das?").await;
    let messages = server.model.requests()[1].body["messages"].clone();
    assert!(
        messages[1]["content"]
            .as_str()
            .unwrap()
            .contains("Interface language: Deutsch. Familiar with technology: Not at all.")
    );
    assert!(messages[3]["content"].as_str().unwrap().contains("billed by OpenRouter"));
}

#[tokio::test]
async fn a_message_with_one_of_our_keys_is_neither_stored_nor_sent() {
    let server = TestServer::start().await;
    for key in [server.owner.agent().await.token, server.owner.token.clone()] {
        assert_eq!(
            server.owner.refusal("chat.send", json!({ "text": format!("Use \"{key}\".") })).await,
            "400 error_message_has_key"
        );
    }
    assert_eq!((server.rows(&["conversations"]).await, server.model.requests().len()), (0, 0));
    server.owner.ask("Does a key begin with sk-or-v1?").await;
}
