use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Browser, Client, TestServer, minutes};

async fn until_state(owner: &Client, app: &str, state: &str) -> Value {
    owner.until("app.status", json!({ "app": app }), |status| status["state"] == state).await
}

#[tokio::test]
async fn a_calendar_is_started_used_restarted_kept_and_removed() {
    let server = TestServer::start().await;
    let (owner, app) = (&server.owner, json!({ "app": "familien kalender" }));
    let (status, started) = owner.call("app.start", json!({ "recipe": "radicale", "name": "Familien Kalender" })).await;
    assert_eq!((status, &started["state"]), (202, &json!("starting")));
    let job = owner.job_end(&started).await;
    let steps: Vec<_> = job["steps"].as_array().unwrap().iter().map(|step| &step["what"]["key"]).collect();
    assert_eq!(steps, ["step_install", "step_set_up", "step_start"]);

    let login = owner.ok("app.login", app.clone()).await;
    let (phone, password) = (Browser::new(started["url"].as_str().unwrap()), login["password"].as_str().unwrap());
    let dav = async |method: &str, password: &str| {
        let request = phone.request(method.parse().unwrap(), "/family/shared/");
        request.basic_auth(login["user"].as_str().unwrap(), Some(password)).send().await.unwrap().status()
    };
    assert_eq!(dav("MKCALENDAR", "wrong").await, 401);
    assert_eq!(dav("MKCALENDAR", password).await, 201);

    owner.finish("app.stop", app.clone()).await;
    assert_eq!(dav("GET", password).await, 502);
    owner.finish("app.start", app.clone()).await;
    owner.finish("app.restart", app.clone()).await;
    assert_eq!(dav("GET", password).await, 200);
    assert_eq!(owner.ok("app.keep", app.clone()).await["kept"], true);
    assert!(owner.ok("app.logs", app.clone()).await.to_string().contains("Radicale server ready"));

    assert_eq!(owner.refusal("app.remove", app.clone()).await, "400 error_not_ticked");
    owner.finish("app.remove", json!({ "app": "Familien Kalender", "ticked": true })).await;
    assert_eq!(dav("GET", password).await, 404);
    assert!(!server.platform.config.data.join("apps").join(started["id"].as_str().unwrap()).exists());
    assert_eq!(
        owner.audited("app.").await,
        ["app.start", "app.stop", "app.start", "app.restart", "app.keep", "app.remove"]
    );
}

#[tokio::test]
async fn copyparty_takes_a_photo_only_with_its_password() {
    let server = TestServer::start().await;
    server.owner.finish("app.start", json!({ "recipe": "copyparty" })).await;
    let login = server.owner.ok("app.login", json!({ "app": "copyparty" })).await;
    let phone = Browser::new(server.owner.app("copyparty").await["url"].as_str().unwrap());
    let signed = |method| {
        phone.request(method, "/photo.jpg").basic_auth(login["user"].as_str().unwrap(), login["password"].as_str())
    };
    assert!(signed(Method::PUT).body(vec![7; 5 << 20]).send().await.unwrap().status().is_success());
    assert!(phone.request(Method::GET, "/photo.jpg").send().await.unwrap().status().is_client_error());
    assert_eq!(signed(Method::GET).send().await.unwrap().bytes().await.unwrap(), vec![7; 5 << 20]);
}

#[tokio::test]
async fn apps_with_no_login_are_for_members_and_stay_so() {
    let server = TestServer::start().await;
    for recipe in ["tiddlywiki", "datasette"] {
        server.owner.finish("app.start", json!({ "recipe": recipe })).await;
        let app = server.owner.app(recipe).await;
        assert_eq!((&app["responding"], &app["audience"]), (&json!(true), &json!("members")));
        assert_eq!(
            server.owner.refusal("app.audience.set", json!({ "app": recipe, "audience": "anyone" })).await,
            "409 error_no_login"
        );
    }
}

#[tokio::test]
async fn a_trial_warns_then_stops_and_keeps_its_data() {
    let server = TestServer::start().await;
    server.owner.probe_app("kept").await;
    let started = server.owner.finish("app.start", json!({ "recipe": "radicale" })).await;
    let mut browser = server.browser("owner@example.com").await;
    assert!(!browser.page("/dashboard").await.contains("The trial of Radicale ends"));
    server.platform.clock.skip(minutes(51));
    assert!(browser.page("/dashboard").await.contains("The trial of Radicale ends"));

    server.platform.clock.skip(minutes(10));
    until_state(&server.owner, "radicale", "stopped").await;
    assert!(
        server
            .platform
            .config
            .data
            .join("apps")
            .join(started["subject"].as_str().unwrap())
            .join("data/collections")
            .is_dir()
    );
    assert_eq!(server.owner.items("audit.list").await[0]["via"], "server");
    assert_eq!(server.owner.app("kept").await["state"], "running");
    assert!(
        server.owner.ok("app.start", json!({ "app": "radicale" })).await["trial_seconds_left"].as_u64().unwrap() > 3500
    );
}

#[tokio::test]
async fn a_crashed_app_comes_back_and_a_sick_one_is_seen() {
    let server = TestServer::start().await;
    let app = Browser::new(&server.owner.probe_app("probe").await);
    app.run("os._exit(3)").await;
    let diagnosis =
        server.owner.until("app.diagnose", json!({ "app": "probe" }), |found| found["jobs"][1].is_object()).await;
    assert_eq!(
        diagnosis["jobs"][0]["title"]["args"]["problem"],
        json!({ "key": "problem_exited", "args": { "code": 3 } })
    );
    until_state(&server.owner, "probe", "running").await;
    assert_eq!(app.run("open('starts').read()").await, "xx");

    app.run("setattr(Probe, 'healthy', False)").await;
    server.platform.clock.skip(minutes(1));
    server.owner.until("app.status", json!({ "app": "probe" }), |status| status["responding"] == false).await;
    assert_eq!(server.owner.app("probe").await["problem"]["args"]["status"], 503);
}

#[tokio::test]
async fn an_app_whose_data_is_gone_does_not_start_empty() {
    let server = TestServer::start().await;
    server.owner.probe_app("probe").await;
    let stopped = server.owner.finish("app.stop", json!({ "app": "probe" })).await;
    let data = server.platform.config.data.join("apps").join(stopped["subject"].as_str().unwrap()).join("data");
    std::fs::rename(&data, data.with_file_name("moved")).unwrap();

    let started = server.owner.ok("app.start", json!({ "app": "probe" })).await;
    assert_eq!(server.owner.job_end(&started).await["failure"]["key"], "problem_data_missing");
    assert!(!data.exists());
    std::fs::rename(data.with_file_name("moved"), &data).unwrap();
    until_state(&server.owner, "probe", "running").await;
}

#[tokio::test]
async fn a_download_that_does_not_match_its_lock_is_not_run() {
    let server = TestServer::start().await;
    server.owner.probe_app("probe").await;
    let lock = format!(r#""requirements.txt":"six==1.17.0 --hash=sha256:{}""#, "0".repeat(64));
    server
        .sql(r#"UPDATE app_blueprints SET blueprint = REPLACE(blueprint, '"requirements.txt":""', $1)"#, &[&lock])
        .await;
    let restarted = server.owner.ok("app.restart", json!({ "app": "probe" })).await;
    assert_eq!(server.owner.job_end(&restarted).await["failure"]["key"], "problem_install");
    assert!(
        server.owner.ok("app.logs", json!({ "app": "probe" })).await.to_string().contains("DO NOT MATCH THE HASHES")
    );
}

#[tokio::test]
async fn removing_does_not_wait_for_a_start_and_follows_no_link() {
    let server = TestServer::start().await;
    let started = server.owner.ok("app.start", json!({ "recipe": "datasette" })).await;
    server.owner.until("job.show", json!({ "job": started["job"] }), |job| job["steps"][0].is_object()).await;
    server.owner.finish("app.remove", json!({ "app": "datasette", "ticked": true })).await;
    assert_eq!(server.owner.job_end(&started).await["state"], "superseded");

    let app = Browser::new(&server.owner.probe_app("probe").await);
    app.run(&format!("os.symlink({:?}, 'link')", server.platform.config.data)).await;
    server.owner.finish("app.remove", json!({ "app": "probe", "ticked": true })).await;
    assert!(server.platform.config.data.join("master.key").exists());
    assert!(server.owner.items("app.list").await.is_empty());
}

#[tokio::test]
async fn logs_are_live_bounded_and_only_text() {
    let server = TestServer::start().await;
    let app = Browser::new(&server.owner.probe_app("probe").await);
    let mut page = server.browser("owner@example.com").await.stream("/dashboard/apps/probe").await;
    app.run(r"[print(n, 'x' * 1000) for n in range(5000)] and print('y' * 99999)").await;
    app.run(r"os.write(1, b'\x1b[31m<b>red\xff\x00</b>\x1b[0m\r\nthe end\n')").await;
    assert!(Browser::hear(&mut page, "the end").await.contains("&lt;b&gt;red\u{fffd}&lt;/b&gt;"));

    let diagnosis = server.owner.ok("app.diagnose", json!({ "app": "probe" })).await;
    assert_eq!(diagnosis["log"].as_array().unwrap().len(), 60);
    let logs = server.platform.config.data.join("apps").join(diagnosis["app"]["id"].as_str().unwrap()).join("logs");
    assert!(
        std::fs::read_dir(logs).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 2_200_000
    );
}

#[tokio::test]
async fn what_cannot_be_started_says_why() {
    let server = TestServer::start().await;
    server.owner.probe_app("probe").await;
    for (input, refusal) in [
        (json!({}), "400 error_recipe_or_app"),
        (json!({ "recipe": "radicale", "app": "probe" }), "400 error_recipe_or_app"),
        (json!({ "recipe": "minecraft" }), "404 error_no_recipe"),
        (json!({ "recipe": "radicale", "name": " PROBE" }), "409 error_name_taken"),
        (json!({ "recipe": "radicale", "name": ".." }), "400 error_name"),
        (json!({ "app": "probe" }), "409 error_already_started"),
    ] {
        assert_eq!(server.owner.refusal("app.start", input).await, refusal);
    }
    let guest = server.user("guest@example.com").await;
    assert_eq!(guest.refusal("app.start", json!({ "recipe": "radicale" })).await, "409 runner_not_allowed");

    for name in ["Radicale", "Radicale 2", "Radicale 3", "Radicale 4", "Radicale 5"] {
        assert_eq!(server.owner.ok("app.start", json!({ "recipe": "radicale" })).await["name"], name);
    }
    assert_eq!(server.owner.refusal("app.start", json!({ "recipe": "radicale" })).await, "409 error_too_many_trials");
}
