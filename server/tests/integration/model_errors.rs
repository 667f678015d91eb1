//! Each way that a provider fails gives plain words, and leaves the conversation usable.

use openrouter_stand_in::{Ending, Refusal, Script, chunk};
use serde_json::{Value, json};

use crate::support::{Chat, TestServer, minutes};

/// Plays `script` for each of the `attempts` expected, and checks the notice and the next turn.
async fn assert_fails(server: &TestServer, script: Script, attempts: usize, notice: &str) -> Value {
    server.platform.clock.skip(minutes(3));
    let before = server.model.requests().len();
    server.model.play(vec![script.clone(); attempts]);
    let (chat, shown) = server.owner.ask("Hello").await;
    let last = Chat::last_line(&shown);
    assert!(last.starts_with("notice: ") && last.contains(notice), "{last} for {script:?}");
    assert_eq!(
        (server.model.requests().len() - before, &shown["can_retry"], &shown["cards"]),
        (attempts, &json!(true), &json!([])),
        "{script:?}"
    );
    assert_eq!(Chat::last_line(&chat.say("Again").await), "assistant: Okay.");
    shown
}

fn status(status: u16, message: &str, metadata: Value) -> Script {
    Refusal::new(status, message, metadata).into()
}

fn at_once(refusal: Refusal) -> Script {
    Refusal { retry_after: Some(0), ..refusal }.into()
}

fn body(status: u16, body: &str) -> Refusal {
    Refusal { status, body: body.to_owned(), retry_after: None }
}

fn error_chunk(code: Value, metadata: Value) -> Value {
    let mut chunk = chunk(json!({ "content": "" }), Some("error"));
    chunk["error"] = json!({ "code": code, "message": "Failed", "metadata": metadata });
    chunk
}

fn text(text: &str) -> Value {
    chunk(json!({ "content": text }), None)
}

fn start_call(arguments: &str) -> Value {
    chunk(
        json!({ "tool_calls": [{ "index": 0, "id": "a", "function": { "name": "app_start", "arguments": arguments } }] }),
        None,
    )
}

#[tokio::test]
async fn final_refusals_are_explained_and_not_retried() {
    let server = TestServer::start().await;
    let kind = |name: &str| json!({ "error_type": name });
    let gone = json!({ "error": { "error_type": "not_found", "http_status": 404, "availability": { "code": "model_deprecated" } } });
    for (script, notice) in [
        (status(400, "Bad", kind("invalid_request")), "refused the request"),
        (status(400, "x/y is not a valid model ID", Value::Null), "model is not available"),
        (status(400, "Long", kind("context_length_exceeded")), "too long"),
        (status(400, "No", kind("content_policy_violation")), "declined to answer"),
        (status(400, "Provider returned error", json!({ "raw": { "error": "max_tokens" } })), "refused the request"),
        (Refusal::wrapped("Invalid signature").into(), "refused the request"),
        (status(401, "User not found.", kind("authentication")), "does not accept the key"),
        (status(402, "can only afford 9", json!({ "limit_source": "openrouter_credits" })), "no credit"),
        (status(402, "Limit", json!({ "limit_source": "openrouter_key_limit" })), "spending limit"),
        (status(403, "Flagged", json!({ "reasons": ["x"], "flagged_input": "Hello" })), "declined to answer"),
        (status(403, "Key limit exceeded", Value::Null), "spending limit"),
        (status(404, "No endpoints found", kind("not_found")), "model is not available"),
        (status(413, "Large", kind("payload_too_large")), "too long"),
        (status(422, "No", kind("unprocessable")), "refused the request"),
        (body(404, &gone.to_string()).into(), "model is not available"),
        (body(402, r#"{"error": {"code": "payment_required", "message": "No"}}"#).into(), "no credit"),
        (body(401, r#"{"error": {"message": "No"}}"#).into(), "does not accept the key"),
        (body(500, r#"{"error": {"code": 500, "type": "exceed_context_size_error"}}"#).into(), "too long"),
        (
            Refusal { retry_after: Some(600), ..Refusal::new(429, "Slow down", Value::Null) }.into(),
            "Try again in 10 minutes",
        ),
    ] {
        assert_fails(&server, script, 1, notice).await;
    }
}

#[tokio::test]
async fn passing_failures_are_retried_twice() {
    let server = TestServer::start().await;
    for code in [408, 500, 502, 503, 504, 524, 529] {
        assert_fails(
            &server,
            at_once(Refusal::new(code, "Provider returned error", Value::Null)),
            3,
            "has a problem right now",
        )
        .await;
    }
    let in_flight = Refusal::new(402, "Wait", json!({ "limit_source": "openrouter_in_flight_budget" }));
    let full =
        json!({ "error": { "http_status": 503, "availability": { "code": "capacity_exhausted", "retry_after": 0 } } });
    for (script, notice) in [
        (at_once(Refusal::new(429, "Slow down", Value::Null)), "too many requests"),
        (status(429, "Slow down", Value::Null), "Try again in 1 minute"),
        (at_once(in_flight), "too many requests"),
        (body(503, &full.to_string()).into(), "has a problem right now"),
        (at_once(body(502, "<html>Bad gateway</html>")), "has a problem right now"),
    ] {
        assert_fails(&server, script, 3, notice).await;
    }
}

#[tokio::test]
async fn a_retry_that_works_is_not_noticed() {
    let server = TestServer::start().await;
    for failure in [
        at_once(Refusal::new(429, "Slow down", Value::Null)),
        Script::raw([error_chunk(json!("server_error"), Value::Null)], Ending::Close),
    ] {
        server.model.play([failure]);
        assert_eq!(Chat::lines(&server.owner.ask("Hello").await.1), ["user: Hello", "assistant: Okay."]);
    }
}

#[tokio::test]
async fn stale_reasoning_is_dropped_and_the_request_sent_once_more() {
    let server = TestServer::start().await;
    server.model.play([
        Script::call("app_list", json!({})),
        Refusal::wrapped("thinking is bound to a different conversation").into(),
    ]);
    assert_eq!(Chat::last_line(&server.owner.ask("Hello").await.1), "assistant: Okay.");
    let has_reasoning: Vec<_> =
        server.model.requests().iter().map(|request| request.body.to_string().contains("reasoning_details")).collect();
    assert_eq!(has_reasoning, [false, true, false]);
}

#[tokio::test]
async fn once_text_is_shown_it_stays_and_nothing_is_retried() {
    let server = TestServer::start().await;
    let beside_choice = json!({ "choices": [{ "error": { "code": 502, "message": "Failed" } }] });
    for (after, ending, notice) in [
        (vec![error_chunk(json!(502), Value::Null)], Ending::Done, "has a problem"),
        (vec![error_chunk(json!("server_error"), Value::Null)], Ending::Close, "has a problem"),
        (
            vec![error_chunk(Value::Null, json!({ "error_type": "rate_limit_exceeded" }))],
            Ending::Close,
            "too many requests",
        ),
        (vec![beside_choice], Ending::Done, "has a problem"),
        (vec![chunk(json!({}), Some("error"))], Ending::Done, "broke off"),
        (vec![chunk(json!({}), Some("length"))], Ending::Done, "cut off"),
        (vec![], Ending::Close, "broke off"),
        (vec![], Ending::Reset, "broke off"),
    ] {
        let shown = assert_fails(&server, Script::raw([vec![text("Half")], after].concat(), ending), 1, notice).await;
        assert_eq!(Chat::lines(&shown)[1], "assistant: Half");
    }
}

#[tokio::test]
async fn a_reply_with_nothing_usable_runs_nothing() {
    let server = TestServer::start().await;
    let (whole, half) = (start_call(r#"{"recipe": "radicale"}"#), start_call(r#"{"recipe": "radi"#));
    let thought = chunk(json!({ "reasoning_details": [{ "type": "reasoning.text", "text": "Hm" }] }), None);
    for (chunks, ending, notice) in [
        (vec![error_chunk(json!(402), Value::Null)], Ending::Done, "no credit"),
        (vec![half.clone(), error_chunk(json!(400), Value::Null)], Ending::Close, "refused the request"),
        (vec![half], Ending::Close, "broke off"),
        (vec![whole.clone()], Ending::Reset, "broke off"),
        (vec![whole.clone()], Ending::Close, "broke off"),
        (vec![whole, chunk(json!({}), Some("length"))], Ending::Done, "cut off"),
        (vec![thought, chunk(json!({}), Some("length"))], Ending::Done, "cut off"),
        (vec![chunk(json!({ "refusal": "No" }), Some("content_filter"))], Ending::Done, "declined to answer"),
        (vec![chunk(json!({ "content": "" }), Some("stop"))], Ending::Done, "gave no answer"),
        (vec![chunk(json!({ "content": " \n" }), Some("stop"))], Ending::Done, "gave no answer"),
        (vec![], Ending::Done, "broke off"),
    ] {
        assert_fails(&server, Script::raw(chunks, ending), 1, notice).await;
    }
}

#[tokio::test]
async fn silence_and_endless_keep_alives_time_out() {
    let server = TestServer::start().await;
    for ending in [Ending::Silence, Ending::EndlessComments] {
        let before = server.model.requests().len();
        server.model.play([Script::raw([], ending)]);
        let chat = server.owner.begin_chat("Hello").await;
        server.model.wait_until(|requests| requests.len() > before).await;
        let has_ended = |shown: &Value| {
            server.platform.clock.skip(minutes(1));
            shown["running"] == false
        };
        assert!(
            Chat::last_line(&server.owner.until("chat.show", chat.input(), has_ended).await).contains("took too long")
        );
        server.model.wait_until(|requests| requests[before].hung_up).await;

        server.owner.ok("chat.retry", chat.input()).await;
        assert_eq!(Chat::lines(&chat.settled().await), ["user: Hello", "assistant: Okay."]);
        assert_eq!(server.owner.refusal("chat.retry", chat.input()).await, "409 error_nothing_to_retry");
    }
}
