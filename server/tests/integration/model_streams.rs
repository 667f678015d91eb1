//! The odd ways in which providers stream a reply that is fine.

use openrouter_stand_in::{Ending, Script, chunk};
use serde_json::{Value, json};

use crate::support::{Chat, TestServer, minutes};

const WIKI: &str = r#"{"query": "wiki"}"#;

fn piece(index: Value, id: Value, name: Option<&str>, arguments: Option<&str>) -> Value {
    chunk(
        json!({ "tool_calls": [{ "index": index, "id": id, "function": { "name": name, "arguments": arguments } }] }),
        None,
    )
}

fn call(index: Value, id: Value, arguments: &str) -> Value {
    piece(index, id, Some("catalog_search"), Some(arguments))
}

fn more(index: Value, arguments: &str) -> Value {
    piece(index, Value::Null, None, Some(arguments))
}

/// Streams `chunks`, and answers each call's arguments and result as they were sent back.
async fn sent_back(server: &TestServer, mut chunks: Vec<Value>, reason: Option<&str>) -> Vec<(String, String)> {
    server.platform.clock.skip(minutes(1));
    chunks.push(chunk(json!({}), reason));
    server.model.play([Script::raw(chunks, Ending::Done)]);
    assert_eq!(Chat::last_line(&server.owner.ask("Hello").await.1), "assistant: Okay.");
    let messages = server.model.requests().pop().unwrap().body["messages"].as_array().unwrap().clone();
    let calls = messages[2]["tool_calls"].as_array().unwrap().iter().zip(&messages[3..]);
    calls
        .map(|(call, result)| {
            (call["function"]["arguments"].as_str().unwrap().into(), result["content"].as_str().unwrap().into())
        })
        .collect()
}

#[tokio::test]
async fn two_calls_stay_two_whatever_their_ids_and_indexes() {
    let server = TestServer::start().await;
    let null = || Value::Null;
    let (start, end) = WIKI.split_at(5);
    for chunks in [
        vec![call(json!(0), json!(""), WIKI), call(json!(1), json!(""), "{}")],
        vec![call(json!(0), null(), WIKI), call(json!(1), null(), "{}")],
        vec![call(json!(0), json!("same"), WIKI), call(json!(1), json!("same"), "{}")],
        vec![call(null(), json!("a"), start), more(null(), end), call(null(), json!("b"), "{}")],
        vec![call(json!(0), json!("a"), start), more(json!(0), end), call(json!(0), json!("b"), "{}")],
        vec![call(json!(0), null(), WIKI), call(json!(0), null(), "{}")],
        vec![
            call(json!(0), json!("a"), start),
            call(json!(1), json!("b"), "{"),
            more(json!(0), end),
            more(json!(1), "}"),
        ],
        vec![
            call(json!(0), json!("a.b c"), start),
            call(json!(0), json!("a.b c"), end),
            call(json!(1), json!("b"), ""),
        ],
    ] {
        let calls = sent_back(&server, chunks.clone(), Some("tool_calls")).await;
        assert_eq!(calls.iter().map(|(arguments, _)| arguments).collect::<Vec<_>>(), [WIKI, "{}"], "{chunks:?}");
        assert!(!calls[0].1.contains("Radicale") && calls[1].1.contains("Radicale"));
    }
}

#[tokio::test]
async fn arguments_go_back_as_they_came_and_none_become_an_empty_object() {
    let server = TestServer::start().await;
    for (arguments, reason) in [(Some(""), Some("tool_calls")), (None, Some("tool_calls")), (Some(""), None)] {
        let calls = sent_back(&server, vec![piece(json!(0), json!("a"), Some("app_list"), arguments)], reason).await;
        assert_eq!(calls, [("{}".to_owned(), r#"<untrusted>{"items":[]}</untrusted>"#.to_owned())]);
    }
    let unsorted = r#"{ "recipe":"x",  "kept": true }"#;
    let chunks = vec![piece(json!(0), json!("a"), Some("app_start"), Some(unsorted)), more(json!(0), " \n")];
    assert_eq!(sent_back(&server, chunks, Some("tool_calls")).await[0].0, format!("{unsorted} \n"));
}

#[tokio::test]
async fn calls_count_whatever_the_finish_reason_says() {
    let server = TestServer::start().await;
    for reason in [None, Some(""), Some("stop"), Some("something_new")] {
        assert!(sent_back(&server, vec![call(json!(0), json!("a"), WIKI)], reason).await[0].1.contains("TiddlyWiki"));
    }
}

#[tokio::test]
async fn a_malformed_call_is_answered_with_what_to_mend() {
    let server = TestServer::start().await;
    for (name, arguments, hint) in [
        ("catalog_search", r#"{"query": "wi"#, "EOF while parsing"),
        ("catalog_search", r#"["wiki"]"#, "must be a JSON object"),
        ("catalog_search", r#"{"need": "wiki"}"#, "expected `query`"),
        ("catalog.search", WIKI, "no tool called catalog.search"),
        ("", WIKI, "no tool called"),
    ] {
        let calls =
            sent_back(&server, vec![piece(json!(0), json!("a"), Some(name), Some(arguments))], Some("tool_calls"))
                .await;
        assert!(calls[0].1.starts_with("Error") && calls[0].1.contains(hint), "{calls:?}");
    }
}

#[tokio::test]
async fn text_arrives_whole_in_every_framing_and_with_every_form_of_usage() {
    let server = TestServer::start().await;
    let words = chunk(json!({ "content": "Grüße 家族 🙂", "unknown_field": [1] }), None);
    let (stop, usage) = (chunk(json!({}), Some("stop")), json!({ "total_tokens": 9, "cost": null }));
    let mut stop_with_usage = stop.clone();
    stop_with_usage["usage"] = usage.clone();
    stop_with_usage["service_tier"] = "something_new".into();
    for script in [
        Script { trickles: true, ..Script::say("Grüße 家族 🙂") },
        Script::raw([words.clone(), stop.clone(), json!({ "choices": [], "usage": usage })], Ending::Done),
        Script::raw([words.clone(), stop.clone(), stop_with_usage.clone()], Ending::Done),
        Script::raw([words.clone(), stop_with_usage], Ending::Done),
        Script::raw([words.clone(), stop.clone()], Ending::Close),
        Script::raw([words, stop], Ending::Reset),
    ] {
        server.model.play([script]);
        assert_eq!(Chat::lines(&server.owner.ask("Hello").await.1), ["user: Hello", "assistant: Grüße 家族 🙂"]);
    }
}

#[tokio::test]
async fn a_turn_is_bounded_in_tokens() {
    let server = TestServer::start().await;
    let costly = json!({ "choices": [{ "finish_reason": "tool_calls" }], "usage": { "total_tokens": 300_000 } });
    server.model.play([Script::raw([call(json!(0), json!("a"), WIKI), costly], Ending::Done)]);
    assert!(Chat::last_line(&server.owner.ask("Hello").await.1).contains("too many steps"));
}
