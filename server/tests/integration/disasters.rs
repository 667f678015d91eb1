//! The server is killed, its disk fills, or its machine is lost, and the apps' data is not.

use serde_json::{Value, json};

use crate::support::ledger::{BROKEN, Ledger, Runs};
use crate::support::{Client, Docker, Installation, SmallDisk, Storage, lacks_root};

const STEPS: [(&str, &[&str]); 3] = [
    ("app.backup", &["step_back_up", "step_pause", "step_start", "step_verify"]),
    (
        "app.restore",
        &["step_open_backup", "step_back_up", "step_pause", "step_verify", "step_unpack", "step_try_version"],
    ),
    ("app.update", &["step_back_up", "step_pause", "step_verify", "step_unpack", "step_try_version"]),
];

async fn reach_step(owner: &Client, op: &str, input: Value, step: &str) -> Value {
    let started = owner.ok(op, input).await;
    let has_reached = |job: &Value| job["state"] != "running" || job["steps"].to_string().contains(step);
    owner.until("job.show", json!({ "job": started["job"] }), has_reached).await;
    started
}

async fn outlives_kills(mut installation: Installation, runs: Runs, only_every: usize) {
    let mut server = installation.serve().await;
    let owner = installation.owner(&server).await;
    let app = Ledger::start(&owner, runs).await;
    let (mut version, mut notes) = (1, "first".to_owned());
    for (op, step) in
        STEPS.iter().flat_map(|(op, steps)| steps.iter().map(move |step| (*op, *step))).step_by(only_every)
    {
        let mut input = app.ticked();
        match op {
            "app.restore" => {
                owner.finish("app.backup", app.input()).await;
                input["backup"] = app.backups().await[0]["id"].clone();
                app.note("undone").await;
            }
            _ => {
                app.note(step).await;
                notes = format!("{notes} {step}");
                version += usize::from(op == "app.update");
                app.offer(&version.to_string(), "").await;
            }
        }
        let started = reach_step(&owner, op, input, step).await;
        server.kill().await;
        server = installation.serve().await;
        let job = owner.job_end(&started).await;
        assert_eq!(
            (&job["state"], app.state().await),
            (&json!("done"), format!("{version} {notes}")),
            "{op} {step}: {job:#}"
        );
    }

    app.offer("broken", BROKEN).await;
    let started = reach_step(&owner, "app.update", app.input(), "step_try_version").await;
    server.kill().await;
    server = installation.serve().await;
    assert_eq!(
        (&owner.job_end(&started).await["state"], app.state().await),
        (&json!("failed"), format!("{version} {notes}"))
    );
    assert_eq!(app.notes_by_restic().await, notes);

    let neighbour = crate::support::Browser::new(&owner.probe_app("neighbour").await);
    let started = reach_step(&owner, "app.remove", app.ticked(), "step_stop").await;
    for step in ["step_delete", "never"] {
        server.kill().await;
        server = installation.serve().await;
        let has_reached = |job: &Value| job["state"] != "running" || job["steps"].to_string().contains(step);
        owner.until("job.show", json!({ "job": started["job"] }), has_reached).await;
    }
    owner
        .until("app.list", json!({}), |apps| apps["items"][1].is_null() && apps["items"][0]["responding"] == true)
        .await;
    assert!(neighbour.run("open('starts').read()").await.as_str().unwrap().len() > 1);
    assert!(owner.items("leftover.list").await.is_empty());
    server.terminate().await;
}

#[tokio::test]
async fn killing_the_server_at_each_step_loses_nothing() {
    outlives_kills(Installation::new().await.unprivileged(), Runs::BuiltIn, 1).await;
}

#[tokio::test]
async fn killing_the_server_loses_nothing_in_docker_either() {
    if lacks_root() {
        return;
    }
    let docker = Docker::start().await;
    let mut installation = Installation::new().await;
    installation.env.push(("DOCKER_HOST", format!("unix://{}", docker.socket().display())));
    outlives_kills(installation, Runs::InDocker, 2).await;
}

#[tokio::test]
async fn filling_the_disk_at_each_step_loses_nothing() {
    if lacks_root() {
        return;
    }
    SmallDisk::prepare();
    let mut installation = Installation::new().await;
    let disks = ["apps", "backups"].map(|folder| SmallDisk::at(&installation.data().join(folder)));
    let server = installation.serve().await;
    let owner = &installation.owner(&server).await;
    let app = Ledger::start(owner, Runs::BuiltIn).await;
    owner.finish("app.backup", app.input()).await;
    let mut failures = 0;
    for (number, (op, step)) in
        STEPS.iter().flat_map(|(op, steps)| steps.iter().map(move |step| (*op, *step))).enumerate()
    {
        app.browser.run("open('photo', 'wb').write(os.urandom(1 << 20))").await;
        app.offer(&number.to_string(), "# changed").await;
        let started = reach_step(owner, op, app.ticked(), step).await;
        disks.iter().for_each(SmallDisk::fill);
        let job = owner.job_end(&started).await;
        failures += usize::from(job["state"] == "failed");
        assert!(!job["failure"].to_string().contains("error_internal"), "{job:#}");
        assert!(owner.finding_kinds().await.contains(&"low_space".to_owned()) || op != "app.backup");
        disks.iter().for_each(SmallDisk::clear);
        owner.finish("app.restart", app.input()).await;
        assert!(app.state().await.ends_with(" first"), "{op} {step}: {job:#}");
    }
    assert!(failures > 2, "{failures}");
    // However quick the steps are, these two get as far as unpacking.
    app.offer("last", "").await;
    for op in ["app.restore", "app.update"] {
        disks[0].fill();
        assert!(app.failure(op).await.contains("room"));
        disks[0].clear();
        owner.finish("app.restart", app.input()).await;
        assert!(app.state().await.ends_with(" first"));
    }
    assert_eq!(app.notes_by_restic().await, "first");
    disks.iter().for_each(SmallDisk::fill);
    owner.finish("app.remove", app.ticked()).await;
    server.terminate().await;
}

#[tokio::test]
async fn a_new_machine_gets_the_server_and_backups_that_it_never_knew_of() {
    let mut lost = Installation::new().await;
    lost.env.push(("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned()));
    let server = lost.serve().await;
    let owner = lost.owner(&server).await;
    let (_storage, app) = (Storage::for_backups(&owner).await, Ledger::start(&owner, Runs::BuiltIn).await);
    let safe = tempfile::tempdir().unwrap();
    let file = safe.path().join("server.tar").display().to_string();
    lost.output(&format!("admin backup {file}"), "").await;
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&file).unwrap()) & 0o777, 0o600);
    assert!(lost.error(&["admin", "restore", &file], "").await.contains("another server"));
    app.note("later").await;
    owner.finish("app.backup", app.input()).await;
    owner.probe_app("Unknown").await;
    owner.finish("app.backup", json!({ "app": "Unknown" })).await;
    let address = server.url.replace("http://", "");
    server.terminate().await;
    assert!(lost.error(&["admin", "restore", &file], "").await.contains("has accounts already"));
    assert!(Installation::new().await.error(&["admin", "backup", &file], "").await.contains("holds no installation"));

    let mut new = Installation::new().await;
    new.env.extend([("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned()), ("COUNTERSIGN_LISTEN", address)]);
    assert!(new.error(&["admin", "restore", "/etc/passwd"], "").await.contains("is not a file from"));
    new.output(&format!("admin restore {file}"), "").await;
    let server = new.serve().await;
    let is_at_rest = |app: &Value| app["problem"]["key"] == "problem_data_missing";
    owner.until("app.status", app.input(), |app| is_at_rest(app) && app["last_backup"].is_string()).await;
    assert_eq!(owner.ok("backup.list", app.input()).await["items"].as_array().unwrap().len(), 1);
    owner.finish("app.stop", app.input()).await;
    owner.finish("app.restore", app.ticked()).await;
    owner.finish("app.start", app.input()).await;
    assert_eq!(app.state().await, "1 first later");
    owner.finish("app.restore-new", json!({ "app": owner.items("leftover.list").await[0]["app"] })).await;
    assert_eq!(owner.app("Unknown").await["responding"], true);
    server.terminate().await;
}

#[tokio::test]
async fn the_service_gets_the_servers_settings_and_no_token() {
    let mut installation = Installation::new().await.unprivileged();
    installation.env.extend([
        ("COUNTERSIGN_TOKEN", "private".to_owned()),
        ("COUNTERSIGN_MODEL", "a$b`c`".to_owned()),
        ("COUNTERSIGN_MAIL_FROM", "\"A\" <a@example.com>".to_owned()),
    ]);
    let folder = installation.log().with_file_name("config");
    installation.env.push(("XDG_CONFIG_HOME", folder.display().to_string()));
    installation.output("service install --no-start", "").await;
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let (unit, settings) = (read("systemd/user/countersign.service"), read("countersign/service.env"));
    assert!(unit.contains("countersign\" serve\n") && unit.contains("service.env"), "{unit}");
    assert!(
        settings.contains(r#"COUNTERSIGN_MAIL_FROM="\"A\" <a@example.com>""#) && !settings.contains("private"),
        "{settings}"
    );
    assert!(settings.contains(installation.data().to_str().unwrap()));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#". "$0"; printf %s "$COUNTERSIGN_MODEL""#]).arg(folder.join("countersign/service.env"));
    assert_eq!(shell.output().unwrap().stdout, b"a$b`c`");

    installation.output("service install --no-start", "").await;
    installation.env.retain(|(name, _)| *name != "COUNTERSIGN_MAIL_FROM");
    assert!(
        installation
            .error(&["service", "install", "--no-start"], "")
            .await
            .contains("would lose COUNTERSIGN_MAIL_FROM")
    );
    assert_eq!(read("countersign/service.env"), settings);
}
