use serde_json::{Value, json};

use crate::backups::is_backed_up_restored_and_updated;
use crate::support::ledger::{Ledger, Runs, probe_recipe};
use crate::support::review::said;
use crate::support::{Docker, Forge, TestServer, lacks_root, minutes};

#[tokio::test]
async fn an_app_in_docker_is_backed_up_restored_and_updated_while_it_writes() {
    if lacks_root() {
        return;
    }
    let docker = Docker::start().await;
    let server = docker.server().await;
    let (owner, app) = (&server.owner, Ledger::start(&server.owner, Runs::InDocker).await);
    let key = app.browser.run("open('/undeclared/key', 'w').write(os.environ['KEY']) and os.environ['KEY']").await;
    app.browser.run("os.chown('/undeclared/key', 999, 999)").await;
    is_backed_up_restored_and_updated(&app).await;
    let kept = "[open('/undeclared/key').read(), os.environ['KEY'], os.stat('/undeclared/key').st_uid]";
    assert_eq!(app.browser.run(kept).await, json!([key, key, 999]));
    assert_eq!(docker.shell("docker volume ls --quiet | wc -l; docker ps --all --quiet | wc -l").await, "2\n1");
    assert!(docker.shell("docker port $(docker ps --quiet)").await.contains("127.0.0.1:"));

    let renamed = probe_recipe(Runs::InDocker, "4", "").replace("data:/data", "other:/data");
    owner.ok("recipe.save", json!({ "recipe": "ledger", "file": renamed })).await;
    assert!(app.failure("app.update").await.contains("no place for the data in “data”"));

    docker.shell("docker volume create unrelated").await;
    owner.finish("app.remove", app.ticked()).await;
    assert_eq!(docker.shell("docker volume ls --quiet; docker ps --all --quiet").await, "unrelated");
}

#[tokio::test]
async fn a_crash_in_docker_is_explained_and_a_lost_volume_is_not_made_anew() {
    if lacks_root() {
        return;
    }
    let docker = Docker::start().await;
    let server = docker.server().await;
    let (owner, app) = (&server.owner, Ledger::start(&server.owner, Runs::InDocker).await);
    owner.finish("app.backup", app.input()).await;
    app.browser.run("[print(n) for n in range(99)], print('cannot log in with', os.environ['KEY']), os._exit(3)").await;
    let found =
        owner.until("app.diagnose", app.input(), |found| said(&found["jobs"][0]["title"]).contains("code 3")).await;
    assert!(
        found["log"].as_array().unwrap().len() <= 60 && found["log"].to_string().contains("cannot log in with ••••••"),
        "{found:#}"
    );
    assert_eq!(app.state().await, "1 first");

    owner.finish("app.stop", app.input()).await;
    docker.shell("docker volume rm $(docker volume ls --quiet | grep 'data$')").await;
    assert!(app.failure("app.start").await.contains("data is missing"));
    owner.finish("app.stop", app.input()).await;
    owner.finish("app.restore", app.ticked()).await;
    owner.finish("app.start", app.input()).await;
    assert_eq!(app.state().await, "1 first");
}

#[tokio::test]
async fn an_engine_behind_ssh_runs_apps_and_keeps_leftovers_that_only_we_made() {
    if lacks_root() {
        return;
    }
    let mut docker = Docker::start().await;
    docker.serve_ssh().await;
    let server = TestServer::start().await;
    let owner = &server.owner;
    assert_eq!(owner.refusal("app.start", json!({ "recipe": "immich" })).await, "409 runner_needs_docker");
    let added = owner.ok("runner.ssh.add", json!({ "name": "Attic", "address": " ssh://root@127.0.0.1/" })).await;
    assert!(said(&owner.ok("runner.show", json!({})).await["engines"][0]["problem"]).contains("Permission denied"));
    docker.authorise(added["public_key"].as_str().unwrap());
    let app = Ledger::start(owner, Runs::InDocker).await;
    owner.finish("app.backup", app.input()).await;
    assert_eq!(app.notes_by_restic().await, "first");
    assert_eq!(owner.refusal("runner.remove", json!({ "runner": "attic" })).await, "409 error_in_use_by");

    docker.authorise("");
    // Ends the connections that are open.
    docker.shell("ss --kill dport = 22").await;
    server.platform.clock.skip(minutes(1));
    owner.until("finding.list", json!({}), |list| list.to_string().contains("runner_silent")).await;
    assert!(owner.finish("app.remove", app.ticked()).await["steps"].to_string().contains("step_left_over"));
    assert_eq!(owner.ok("leftover.list", json!({})).await["unsearched"].as_array().unwrap().len(), 1);

    docker.authorise(added["public_key"].as_str().unwrap());
    let copy = r#"one=$(docker volume ls --quiet | head -1)
        docker volume create $(docker volume inspect $one --format '{{range $k, $v := .Labels}}--label {{$k}}={{$v}} {{end}}') $one-copy"#;
    let lookalike = docker.shell(copy).await;
    let leftovers = owner.items("leftover.list").await;
    assert_eq!(Vec::from_iter(leftovers.iter().map(|one| &one["kind"])), ["container", "volume", "volume"]);
    assert!(leftovers.iter().any(|one| one["kind"] == "volume" && one["bytes"].as_u64() > Some(1000)));
    let too_early = json!({ "leftover": leftovers[1]["id"], "ticked": true });
    assert_eq!(owner.refusal("leftover.remove", too_early).await, "409 error_leftover_in_use");
    for leftover in leftovers {
        owner.finish("leftover.remove", json!({ "leftover": leftover["id"], "ticked": true })).await;
    }
    let remains =
        "docker volume ls --quiet; docker ps --all --quiet; docker network ls --quiet --filter name=countersign";
    assert_eq!(docker.shell(remains).await, lookalike);
    owner.ok("runner.remove", json!({ "runner": "attic" })).await;
}

#[tokio::test]
async fn an_engine_behind_tls_builds_and_runs_what_a_link_leads_to() {
    if lacks_root() {
        return;
    }
    let docker = Docker::start().await;
    let (server, forge) = (docker.server().await, Forge::start().await);
    let guest = server.user("guest@example.com").await;
    let built_in = json!({ "workspace": guest.workspace().await, "runner": "built_in", "allowed": true });
    server.owner.ok("server.runner.allow", built_in).await;
    assert_eq!(guest.refusal("app.start", json!({ "recipe": "immich" })).await, "409 runner_not_allowed");
    let runner = |file: String| json!({ "name": "Attic", "address": Docker::TLS, "file": file });
    assert_eq!(
        guest.refusal("runner.tls.add", runner(docker.shell("cat key.pem").await)).await,
        "400 error_runner_certificates"
    );
    guest.ok("runner.tls.add", runner(docker.shell("cat ca.pem cert.pem key.pem").await.replace('\n', "\r\n"))).await;

    let dockerfile = "FROM python:local\nCOPY index.html /site/\nEXPOSE 8000\nSTOPSIGNAL SIGINT\n\
                      CMD [\"python3\", \"-m\", \"http.server\", \"-d\", \"/site\"]";
    let url = forge.commit("site", [("Dockerfile", dockerfile), ("index.html", "As it was read")]).await;
    let recipe: Value = guest.ok("link.read", json!({ "url": url })).await["recipe"]["id"].clone();
    assert_eq!(
        guest.refusal("app.start-on", json!({ "recipe": recipe, "runner": "local" })).await,
        "409 runner_not_allowed"
    );
    guest.finish("app.start-on", json!({ "recipe": recipe, "runner": "attic" })).await;
    let anyone = json!({ "app": "site", "audience": "anyone" });
    assert_eq!(guest.refusal("app.audience.set", anyone).await, "400 error_not_ticked");
    let app = guest.ok("app.audience.set", json!({ "app": "site", "audience": "anyone", "ticked": true })).await;
    assert_eq!(crate::support::Browser::new(app["url"].as_str().unwrap()).page("/").await, "As it was read");
    assert_eq!(app["runner"], "Attic");
}
