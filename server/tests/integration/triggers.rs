//! Jobs that no person starts.

use countersign_domain::notify::signature::sign;
use data_encoding::HEXLOWER;
use hmac::{Hmac, KeyInit, Mac};
use openrouter_stand_in::{KEY, Script};
use serde_json::{Value, json};

use crate::support::agents::{SIGNING_SECRET, agent_plugin};
use crate::support::{Browser, Client, Installation, TestServer, http, in_time, minutes, sql};

const YEARLY: &str = "[triggers.yearly]\nstarts = 'work'\nschedule = '0 0 1 7 *'";

/// When the schedule is next due, once that is no longer `before`.
async fn next_due(owner: &Client, before: &Value) -> Value {
    let next = |agents: &Value| agents["items"][0]["triggers"][0]["next"].clone();
    next(&owner.until("agent.list", json!({}), |agents| next(agents).is_string() && next(agents) != *before).await)
}

#[tokio::test]
async fn a_schedule_fires_once_however_far_the_clock_jumps() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    owner.install(agent_plugin("timer", YEARLY)).await;
    let due = next_due(owner, &Value::Null).await;
    assert!(owner.jobs_of("timer.work").await.is_empty());

    server.platform.clock.skip(minutes(3 * 366 * 24 * 60));
    let due = next_due(owner, &due).await;
    let jobs = owner.jobs_of("timer.work").await;
    let job = json!({ "job": jobs[0]["id"] });
    assert_eq!((jobs.len(), &owner.job_over(&job).await["state"]), (1, &json!("done")));
    assert_eq!(owner.ok("job.result", job).await["origin"], "schedule");

    owner.see_through("plugin.update", agent_plugin("timer", &format!("risk = 'low'\n{YEARLY}"))).await;
    assert_eq!(next_due(owner, &Value::Null).await, due);
    owner.see_through("plugin.config.set", json!({ "plugin": "timer", "schedules": { "yearly": "off" } })).await;
    assert_eq!(server.rows(&["schedules"]).await, 0);
}

#[tokio::test]
async fn a_schedule_that_was_missed_fires_once_and_a_clock_that_goes_back_repeats_nothing() {
    let mut installation = Installation::new().await;
    installation.env.push(("OPENROUTER_API_KEY", KEY.to_owned()));
    let mut server = installation.serve().await;
    let owner = installation.owner(&server).await;
    owner.install(agent_plugin("timer", YEARLY)).await;
    let due = next_due(&owner, &Value::Null).await;

    // A time that has passed; a restart; and a time that was worked out by a clock years ahead.
    for change in ["due_at = 1", "due_at = due_at", "due_at = due_at * 2, planned_at = planned_at * 2"] {
        server.kill().await;
        sql(&installation.database, &format!("UPDATE schedules SET {change}"), &[]).await;
        server = installation.serve().await;
        owner.until("agent.list", json!({}), |agents| agents["items"][0]["triggers"][0]["next"] == due).await;
        let jobs = owner.jobs_of("timer.work").await;
        assert_eq!((jobs.len(), &owner.job_over(&json!({ "job": jobs[0]["id"] })).await["state"]), (1, &json!("done")));
    }
    assert_eq!(installation.model.requests().len(), 1);
}

#[test]
fn a_signature_is_the_one_that_standard_webhooks_publishes() {
    let signature = sign(
        &"whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw".into(),
        "msg_p5jXN8AQM9LWM0D4loKWxJek",
        "1614265330",
        br#"{"test": 2432232314}"#,
    );
    assert_eq!(signature.unwrap(), "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
}

#[tokio::test]
async fn an_event_with_a_bad_old_or_replayed_signature_starts_nothing() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    owner.install(agent_plugin("shop", "[triggers.order]\nstarts = 'work'\nevent = 'order.placed'")).await;
    let source =
        owner.ok("event.source.add", json!({ "name": "Till", "events": ["order.placed", "order.paid"] })).await;
    let other = owner.ok("event.source.add", json!({ "name": "Other" })).await;
    let send = async |signer: &Value, id: &str, age: i64, signed: &str, body: &str| {
        let time = (server.platform.clock.now().0 / 1000 - age).to_string();
        let signature = sign(&signer["secret"].as_str().unwrap().into(), id, &time, signed.as_bytes()).unwrap();
        let request =
            http().post(source["url"].as_str().unwrap()).header("webhook-id", id).header("webhook-timestamp", time);
        request
            .header("webhook-signature", format!("v1,AAAA {signature}"))
            .body(body.to_owned())
            .send()
            .await
            .unwrap()
            .status()
            .as_u16()
    };
    let [placed, paid, refunded] = ["placed", "paid", "refunded"]
        .map(|kind| json!({ "type": format!("order.{kind}"), "data": "Teapot", "key": other["secret"] }).to_string());

    assert_eq!(send(&other, "1", 0, &placed, &placed).await, 401);
    assert_eq!(send(&source, "1", 0, &paid, &placed).await, 401);
    assert_eq!(
        [send(&source, "1", 400, &placed, &placed).await, send(&source, "1", -400, &placed, &placed).await],
        [401, 401]
    );
    assert_eq!(send(&source, "1", 0, &refunded, &refunded).await, 400);
    assert_eq!(send(&source, "2", 0, &paid, &paid).await, 202);
    assert!(owner.jobs_of("shop.work").await.is_empty());

    let mut statuses = futures::future::join_all((0..5).map(|_| send(&source, "1", 0, &placed, &placed))).await;
    statuses.sort_unstable();
    assert_eq!(statuses, [202, 409, 409, 409, 409]);
    server.model.wait_until(|requests| requests.len() == 1).await;
    let task = server.model.requests()[0].body["messages"][1]["content"].to_string();
    assert!(task.contains("<untrusted>") && task.contains("Teapot") && !task.contains("whsec_"), "{task}");

    owner.ok("event.source.remove", json!({ "name": "till" })).await;
    assert_eq!(send(&source, "3", 0, &placed, &placed).await, 401);
    assert_eq!(owner.jobs_of("shop.work").await.len(), 1);
}

#[tokio::test]
async fn a_confined_app_sends_events_as_its_source_and_reaches_nothing_else_of_the_console() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    owner.install(agent_plugin("shop", "[triggers.order]\nstarts = 'work'\nevent = 'order.placed'")).await;
    let source = owner.ok("event.source.add", json!({ "name": "Till" })).await;
    let app = Browser::new(&owner.probe_app("probe").await);
    owner.finish("app.events.set", json!({ "app": "probe", "source": "TILL" })).await;
    assert_eq!(app.run("print(os.environ['EVENTS_SECRET']) or os.environ['EVENTS_SECRET']").await, source["secret"]);

    let (time, body) = ((server.platform.clock.now().0 / 1000).to_string(), r#"{"type": "order.placed"}"#);
    let signature = sign(&source["secret"].as_str().unwrap().into(), "1", &time, body.as_bytes()).unwrap();
    let headers = json!({ "webhook-id": "1", "webhook-timestamp": time, "webhook-signature": signature });
    // With no word of a proxy, as most programs would connect.
    let post = |path: &str, headers: &Value| {
        let connection = "__import__('http.client').client.HTTPConnection(os.environ['EVENTS_URL'].split('/')[2])";
        format!("(c := {connection}).request('POST', {path}, b'{body}', {headers}) or c.getresponse().status")
    };
    assert_eq!(app.run(&post("os.environ['EVENTS_URL']", &json!({}))).await, 401);
    assert_eq!(app.run(&post("'/api/v1/app.list'", &headers)).await, 404);
    assert_eq!(app.run(&post("os.environ['EVENTS_URL']", &headers)).await, 202);
    assert_eq!(owner.jobs_of("shop.work").await.len(), 1);
    assert!(!owner.ok("app.logs", json!({ "app": "probe" })).await.to_string().contains("whsec_"));

    assert_eq!(owner.refusal("event.source.remove", json!({ "name": "till" })).await, "409 error_in_use_by");
    owner.finish("app.events.set", json!({ "app": "probe" })).await;
    assert_eq!(app.run("[name for name in os.environ if 'EVENTS' in name]").await, json!([]));
    owner.ok("event.source.remove", json!({ "name": "till" })).await;
}

#[tokio::test]
async fn a_mention_is_answered_once_in_its_thread_and_the_answer_pings_nobody() {
    let server = TestServer::start().await;
    let (owner, slack) = (&server.owner, server.owner.connect_slack().await);
    owner.install(agent_plugin("helper", "[triggers.asked]\nstarts = 'work'\nchannel = '#Ops'")).await;
    let url = format!("http://{}/slack/{}/chat", server.address, owner.workspace().await);
    let send = async |secret: &str, body: Value| {
        let (time, body) = (server.platform.clock.now().0 / 1000, body.to_string());
        let mac =
            Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap().chain_update(format!("v0:{time}:{body}"));
        let request = http()
            .post(&url)
            .header("x-slack-signature", format!("v0={}", HEXLOWER.encode(&mac.finalize().into_bytes())));
        request.header("x-slack-request-timestamp", time).body(body).send().await.unwrap()
    };
    let mention = |id: &str, channel: &str, bot: Option<&str>| {
        let event = json!({ "type": "app_mention", "channel": channel, "text": "<@U01> is 1 &lt; 2?", "ts": "17.5", "bot_id": bot });
        json!({ "type": "event_callback", "event_id": id, "event": event })
    };

    let verified = send(SIGNING_SECRET, json!({ "type": "url_verification", "challenge": "abc" })).await;
    assert_eq!(verified.json::<Value>().await.unwrap(), json!({ "challenge": "abc" }));
    assert_eq!(send("guessed", mention("Ev0", "C02", None)).await.status(), 401);
    server.model.play([Script::say("Yes <!channel> <https://other.test|see>")]);
    for body in [
        mention("Ev1", "C01", None),
        mention("Ev2", "C02", Some("B02")),
        mention("Ev3", "C02", None),
        mention("Ev3", "C02", None),
    ] {
        assert_eq!(send(SIGNING_SECRET, body).await.status(), 200);
    }
    let reply = in_time(slack.wait_until(|memory| !memory.messages.is_empty())).await.unwrap().remove(0);
    assert_eq!((reply.channel.as_str(), reply.thread.as_deref(), reply.has_markup), ("#ops", Some("17.5"), false));
    assert!(reply.text.starts_with("Yes &lt;!channel&gt;"));
    assert_eq!(owner.jobs_of("helper.work").await.len(), 1);
}
