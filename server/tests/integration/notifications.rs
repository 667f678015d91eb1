use axum::http::{HeaderMap, StatusCode};
use countersign_domain::notify::signature::verify;
use openrouter_stand_in::Script;
use serde_json::{Value, json};

use crate::support::agents::{agent_plugin, clerk};
use crate::support::review::said;
use crate::support::{Installation, Mailpit, TestServer, in_time, minutes};

#[tokio::test]
async fn a_held_call_is_announced_without_its_arguments_and_one_target_that_is_down_holds_up_no_other() {
    let (server, mut mailpit) = (TestServer::start().await, Mailpit::new());
    let (owner, slack, _desk) = (&server.owner, server.owner.connect_slack().await, clerk(&server.owner).await);
    owner.ok("connection.smtp.add", json!({ "name": "Post", "server": mailpit.smtp, "from": "a@example.com", "security": "none", "password": "" })).await;
    owner
        .ok(
            "notification.add",
            json!({ "name": "Approvals", "events": ["approval"], "email": [" Lead@Example.com"], "channel": "OPS" }),
        )
        .await;
    server.model.play([Script::call("desk__post", json!({ "text": "confidential" }))]);
    owner.run_agent("clerk.work").await;

    let posted = in_time(slack.wait_until(|memory| memory.messages.len() == 1)).await.unwrap().remove(0).text;
    let call = owner.items("call.list").await[0]["id"].clone();
    assert!(
        posted.contains("desk.post") && posted.contains(call.as_str().unwrap()) && !posted.contains("confidential"),
        "{posted}"
    );
    let undelivered =
        |list: &Value| list["items"].as_array().unwrap().iter().find(|one| one["kind"] == "undelivered").cloned();
    let finding =
        undelivered(&owner.until("finding.list", json!({}), |list| undelivered(list).is_some()).await).unwrap();
    assert!(said(&finding["text"]).contains("lead@example.com"));

    mailpit.start().await;
    server.platform.clock.skip(minutes(10));
    assert_eq!(mailpit.next().await["To"][0]["Address"], "lead@example.com");
    owner.until("finding.list", json!({}), |list| undelivered(list).is_none()).await;
}

#[tokio::test]
async fn messages_outlast_an_outage_a_crash_and_the_rate_limit() {
    let mut installation = Installation::new().await;
    installation.env.push(("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned()));
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    let slack = owner.connect_slack().await;
    owner.ok("notification.add", json!({ "name": "<!here>", "events": ["finding"], "channel": "#ops" })).await;
    slack.set_down(true);
    for _ in 0..5 {
        owner.ok("notification.test", json!({ "name": "<!here>" })).await;
    }
    owner.until("finding.list", json!({}), |list| list["items"][0]["kind"] == "undelivered").await;
    server.kill().await;

    slack.set_down(false);
    let _server = installation.serve().await;
    let messages = in_time(slack.wait_until(|memory| memory.messages.len() == 5)).await.unwrap();
    assert!(messages.iter().all(|message| message.text.contains("&lt;!here&gt;") && !message.has_markup));
}

#[tokio::test]
async fn a_webhook_is_signed_and_sent_again_under_the_same_id() {
    let server = TestServer::start().await;
    let (owner, (heard, mut requests)) = (&server.owner, tokio::sync::mpsc::unbounded_channel());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let webhook = format!("http://{}/hook/hidden", listener.local_addr().unwrap());
    let refuse = async move |headers: HeaderMap, body: String| {
        heard.send((headers, body)).map(|()| StatusCode::BAD_GATEWAY).unwrap()
    };
    tokio::spawn(async {
        axum::serve(listener, axum::Router::new().route("/hook/hidden", axum::routing::post(refuse))).await
    });
    owner.install(agent_plugin("clerk", "owner = 'Support'")).await;
    let added = owner
        .ok("notification.add", json!({ "name": "Hook", "events": ["finding"], "webhook": webhook, "language": "de" }))
        .await;
    for op in ["notification.list", "audit.list"] {
        assert!(!owner.ok(op, json!({})).await.to_string().contains("hidden"), "{op}");
    }

    let mut ids = Vec::new();
    for _ in 0..2 {
        server.platform.clock.skip(minutes(1));
        let (headers, body) = in_time(requests.recv()).await.unwrap().unwrap();
        let [id, time, signature] =
            ["id", "timestamp", "signature"].map(|name| headers[format!("webhook-{name}")].to_str().unwrap());
        assert!(verify(
            &added["secret"].as_str().unwrap().into(),
            id,
            time,
            body.as_bytes(),
            signature,
            server.platform.clock.now()
        ));
        assert!(body.contains(r#""type":"finding""#) && body.contains("Arbeitsbereich"), "{body}");
        ids.push(id.to_owned());
    }
    assert_eq!(ids[0], ids[1]);
}

#[tokio::test]
async fn what_cannot_work_is_refused_when_it_is_set_up() {
    let server = TestServer::start_with(|config| config.mail = Mailpit::new().config()).await;
    let owner = &server.owner;
    assert_eq!(owner.refusal("channel.bind", json!({ "channel": "#ops" })).await, "409 error_no_chat");
    let slack = owner.connect_slack().await;
    owner.ok("connection.test", json!({ "connection": "chat" })).await;
    assert_eq!(owner.refusal("channel.bind", json!({ "channel": "#board" })).await, "400 error_not_in_channel");
    owner
        .ok(
            "connection.slack.add",
            json!({ "name": "old", "url": slack.url, "token": "xoxb-revoked", "signing_secret": "" }),
        )
        .await;
    assert_eq!(
        owner.call("connection.test", json!({ "connection": "old" })).await.1["detail"],
        "The chat refused (invalid_auth). Check its token, and that the app was invited to the channel."
    );
    assert_eq!(owner.refusal("channel.bind", json!({ "channel": "#ops" })).await, "400 error_choose_connection");

    for (more, code) in [
        (json!({}), "400 error_notification"),
        (json!({ "channel": "#general" }), "400 error_channel_unbound"),
        (json!({ "webhook": "ftp://example.com" }), "400 error_web_address"),
        (json!({ "email": ["stranger@example.com"] }), "400 error_needs_mail_server"),
        (json!({ "email": ["owner@example.com"] }), "200 accepted"),
    ] {
        assert_eq!(
            owner
                .refusal(
                    "notification.add",
                    crate::support::review::with(json!({ "name": "Rule", "events": ["budget"] }), more)
                )
                .await,
            code
        );
    }
}
