use std::fs;

use serde_json::{Value, json};

use crate::support::ledger::{BROKEN, Ledger, Runs};
use crate::support::review::{said, with};
use crate::support::{Browser, Chat, Installation, Storage, TestServer, in_time, minutes, sql};

fn reasons(backups: &[Value]) -> Vec<&str> {
    backups.iter().map(|backup| backup["reason"].as_str().unwrap()).collect()
}

/// What must hold on every runner.
pub async fn is_backed_up_restored_and_updated(app: &Ledger) {
    let owner = &app.owner;
    let files = "[os.makedirs('a/' + 'long' * 50, 0o750), open('a/big', 'wb').write(os.urandom(9 << 20)), open('a/empty', 'w').close(), \
                 os.link('a/big', 'a/same'), os.symlink('/etc/passwd', 'a/link'), os.mkfifo('pipe'), open(b'a/\\xff', 'w').write('x')]";
    app.browser.run(files).await;
    let listing = "[(ascii(n), s.st_mode, s.st_uid, s.st_size * os.path.isfile('a/' + n), int(s.st_mtime) * (n == 'big')) \
                   for n in sorted(os.listdir('a')) for s in [os.lstat('a/' + n)]] + [__import__('zlib').crc32(open('a/same', 'rb').read())]";
    let before = app.browser.run(listing).await;
    owner.finish("app.backup", app.input()).await;
    assert_eq!(app.notes_by_restic().await, "first");

    app.note("second").await;
    app.browser.run("__import__('shutil').rmtree('a')").await;
    assert_eq!(owner.refusal("app.restore", app.input()).await, "400 error_not_ticked");
    owner.finish("app.restore", app.ticked()).await;
    assert_eq!((app.state().await, app.browser.run(listing).await), ("1 first".to_owned(), before));
    assert_eq!(reasons(&app.backups().await), ["before_restore", "asked"]);
    let undo = with(app.ticked(), json!({ "backup": app.backups().await[0]["id"] }));
    owner.finish("app.restore", undo).await;
    assert_eq!((app.state().await, app.notes_by_restic().await), ("1 first second".to_owned(), "first".to_owned()));
    owner.finish("app.restore", app.ticked()).await;

    app.offer("2", BROKEN).await;
    assert!(
        app.failure("app.update")
            .await
            .contains("Version 2 was not taken, and the app stays on 1 with its data. The app quit")
    );
    assert_eq!(app.state().await, "1 first");
    assert!(owner.ok("app.diagnose", app.input()).await["log"].to_string().contains("cannot migrate"));
    app.offer("3", "").await;
    app.note("third").await;
    owner.finish("app.update", app.input()).await;
    assert_eq!(
        (app.state().await.as_str(), &owner.app(&app.id).await["update_ready"]),
        ("3 first third", &json!(false))
    );

    let oldest = app.backups().await.pop().unwrap();
    owner.finish("app.restore", with(app.ticked(), json!({ "backup": oldest["id"] }))).await;
    assert_eq!(app.state().await, "1 first");
}

#[tokio::test]
async fn an_app_is_backed_up_restored_and_updated_while_it_writes() {
    let server = TestServer::start().await;
    let app = Ledger::start(&server.owner, Runs::BuiltIn).await;
    is_backed_up_restored_and_updated(&app).await;
    let home = fs::read_dir(server.platform.config.data.join("apps").join(&app.id)).unwrap();
    assert_eq!(
        home.filter(|entry| entry.as_ref().unwrap().file_name().to_str().unwrap().starts_with("data")).count(),
        1
    );

    server.owner.finish("app.remove", app.ticked()).await;
    let mut left = walkdir::WalkDir::new(server.platform.config.data.join("backups")).into_iter().flatten();
    assert!(left.all(|entry| entry.file_type().is_dir()));
}

#[tokio::test]
async fn backups_at_a_service_outlast_their_app_as_a_leftover_that_can_be_restored() {
    let server = TestServer::start().await;
    let (owner, storage) = (&server.owner, Storage::for_backups(&server.owner).await);
    let app = Ledger::start(owner, Runs::BuiltIn).await;
    let password = owner.ok("app.login", app.input()).await;
    owner.finish("app.backup", app.input()).await;
    assert_eq!(app.notes_by_restic().await, "first");
    assert_eq!(owner.refusal("connection.remove", json!({ "connection": "Offsite" })).await, "409 error_holds_backups");

    let top = format!("countersign/{}/{}", owner.workspace().await, app.id);
    storage.copy(&top, &format!("{top}-lookalike")).await;
    storage.copy(&format!("{top}/config"), &format!("{top}/notes.txt")).await;
    assert!(owner.items("leftover.list").await.is_empty());
    owner.finish("app.remove", app.ticked()).await;
    let [leftover] = &owner.items("leftover.list").await[..] else { panic!() };
    assert!(said(&leftover["text"]) == "Backups of Ledger, at: Offsite" && leftover["bytes"].as_u64() > Some(1000));

    owner.finish("app.restore-new", json!({ "app": leftover["app"] })).await;
    assert_eq!(owner.ok("app.login", json!({ "app": "Ledger" })).await, password);
    owner.ok("app.audience.set", json!({ "app": "Ledger", "audience": "anyone" })).await;
    assert_eq!(app.other("Ledger").await.state().await, "1 first");

    assert_eq!(owner.refusal("leftover.remove", json!({ "leftover": leftover["id"] })).await, "400 error_not_ticked");
    owner.finish("leftover.remove", json!({ "leftover": leftover["id"], "ticked": true })).await;
    assert!(owner.items("leftover.list").await.is_empty());
    let kept =
        ["/config", "/notes.txt", "-lookalike/config"].map(|name| storage.path(&format!("{top}{name}")).exists());
    assert_eq!(kept, [false, true, true]);
}

#[tokio::test]
async fn a_kept_app_without_a_recent_backup_is_a_finding_that_can_be_asked_about() {
    let server = TestServer::start().await;
    let (owner, app) = (&server.owner, Ledger::start(&server.owner, Runs::BuiltIn).await);
    let is_found = async || owner.finding_kinds().await.contains(&"app_upkeep".to_owned());
    assert!(!is_found().await);
    owner.ok("app.settings.set", json!({ "app": "Ledger", "backups": "never" })).await;
    assert!(is_found().await);

    let page = server.browser("owner@example.com").await.page("/dashboard/findings").await;
    let about = "finding:Ledger has no recent backup.";
    assert!(page.contains(&about.replace(':', "%3A").replace(' ', "%20")));
    owner.ok("chat.send", json!({ "text": "What now?", "about": about })).await;
    server.model.wait_until(|requests| requests.len() == 1).await;
    assert!(server.model.requests()[0].body.to_string().contains("Ledger has no recent backup"));

    owner.finish("app.backup", app.input()).await;
    assert!(!is_found().await);
    server.platform.clock.skip(minutes(15 * 24 * 60));
    assert!(is_found().await);
}

#[tokio::test]
async fn a_backup_that_fails_says_why_and_never_stops_the_app() {
    let server = TestServer::start().await;
    let (owner, mut storage) = (&server.owner, Storage::for_backups(&server.owner).await);
    storage.connect(owner, "Wrong", "other").await;
    owner.ok("connection.test", json!({ "connection": "Offsite" })).await;
    for op in ["connection.test", "backup.place.set"] {
        assert_eq!(owner.refusal(op, json!({ "connection": "Wrong" })).await, "409 problem_storage_refused");
    }
    let app = Ledger::start(owner, Runs::BuiltIn).await;
    storage.stop().await;
    assert!(app.failure("app.backup").await.contains("127.0.0.1"));
    assert_eq!(owner.finding_kinds().await, ["app_upkeep"]);

    let drive = tempfile::tempdir().unwrap();
    owner.ok("backup.place.set", json!({ "folder": drive.path() })).await;
    fs::remove_dir_all(drive.path().join("countersign")).unwrap();
    assert!(app.failure("app.backup").await.contains("connect it again"));
    assert_eq!((app.backups().await.len(), app.browser.run("open('starts').read()").await), (0, json!("x")));
    let guest = server.user("guest@example.com").await;
    assert_eq!(guest.refusal("backup.place.set", json!({ "folder": drive.path() })).await, "403 error_server_admin");
}

#[tokio::test]
async fn a_damaged_backup_restores_nothing_and_says_so() {
    let server = TestServer::start().await;
    let app = Ledger::start(&server.owner, Runs::BuiltIn).await;
    app.browser.run("open('photo', 'wb').write(os.urandom(1 << 20))").await;
    server.owner.finish("app.backup", app.input()).await;
    app.browser.run("os.remove('photo')").await;
    app.note("second").await;
    let files = walkdir::WalkDir::new(server.platform.config.data.join("backups")).into_iter().flatten();
    let pack = files.max_by_key(|entry| entry.metadata().unwrap().len()).unwrap().into_path();
    let mut bytes = fs::read(&pack).unwrap();
    bytes[500_000] ^= 1;
    fs::write(pack, bytes).unwrap();

    assert!(
        app.failure("app.restore")
            .await
            .starts_with("Nothing was restored, and the app is as it was. The backups are damaged")
    );
    assert_eq!(app.state().await, "1 first second");
}

#[tokio::test]
async fn no_backup_follows_a_link_out_of_the_app() {
    let server = TestServer::start().await;
    let (app, outside) = (Ledger::start(&server.owner, Runs::BuiltIn).await, tempfile::tempdir().unwrap());
    fs::write(outside.path().join("private"), vec![1; 4 << 20]).unwrap();
    app.browser
        .run(&format!(
            "os.symlink({:?}, 'out'), os.symlink({:?}, 'file')",
            outside.path(),
            outside.path().join("private")
        ))
        .await;
    server.owner.finish("app.backup", app.input()).await;
    server.owner.finish("app.restore", app.ticked()).await;
    assert!(app.backups().await.iter().all(|backup| backup["bytes"].as_u64() < Some(4 << 20)));
    assert_eq!(app.browser.run("os.readlink('out')").await, json!(outside.path()));
    assert_eq!(
        std::os::unix::fs::MetadataExt::uid(&outside.path().join("private").metadata().unwrap()),
        nix::unistd::geteuid().as_raw()
    );
}

#[tokio::test]
async fn an_app_has_one_job_and_a_card_restores_the_backup_that_it_showed() {
    let server = TestServer::start().await;
    let (owner, app) = (&server.owner, Ledger::start(&server.owner, Runs::BuiltIn).await);
    assert_eq!(owner.refusal("app.restore", app.ticked()).await, "404 error_no_backup_yet");
    assert_eq!(owner.refusal("app.update", app.input()).await, "409 error_up_to_date");
    app.offer("2", "").await;
    let started = owner.ok("app.backup", app.input()).await;
    for op in ["app.backup", "app.update", "app.restore", "app.stop", "app.remove"] {
        assert_eq!(owner.refusal(op, app.ticked()).await, "409 error_app_busy");
    }
    owner.job_end(&started).await;

    let (chat, shown) = owner.ask("/restore ledger").await;
    app.note("second").await;
    owner.finish("app.backup", app.input()).await;
    owner.finish("card.confirm", with(Chat::click(&shown["cards"][0]), json!({ "ticked": true }))).await;
    chat.settled().await;
    assert_eq!(app.state().await, "1 first");
}

#[tokio::test]
async fn a_kept_app_is_backed_up_and_updated_at_night_and_old_backups_go() {
    let server = TestServer::start().await;
    let (owner, app) = (&server.owner, Ledger::start(&server.owner, Runs::BuiltIn).await);
    let night = async || {
        let last = app.backups().await.first().cloned();
        server.platform.clock.skip(minutes(24 * 60));
        owner.until("backup.list", app.input(), |list| list["items"].get(0) != last.as_ref()).await;
        app.state().await
    };
    app.offer("2", "").await;
    assert_eq!(night().await, "1 first");
    assert_eq!(owner.finding_kinds().await, ["kit_unsaved", "shared_disk"]);
    owner.ok("backup.kit.export", json!({})).await;
    assert_eq!(owner.finding_kinds().await, ["shared_disk"]);

    assert_eq!(
        owner.refusal("app.settings.set", with(app.input(), json!({ "backups_kept": 0 }))).await,
        "400 error_backups_kept"
    );
    owner.ok("app.settings.set", with(app.input(), json!({ "backups_kept": 2, "name": "Books" }))).await;
    night().await;
    owner.ok("app.settings.set", with(app.input(), json!({ "auto_update": true }))).await;
    night().await;
    owner.until("app.status", app.input(), |app| app["version"] == "2").await;
    assert_eq!(app.state().await, "2 first");
    assert_eq!(reasons(&app.backups().await).into_iter().filter(|reason| *reason == "scheduled").count(), 2);
    let before_update = app.backups().await.into_iter().find(|backup| backup["reason"] == "before_update").unwrap();
    owner.finish("app.restore", with(app.input(), json!({ "backup": before_update["id"], "ticked": true }))).await;
    night().await;
    assert_eq!(night().await, "1 first");
    assert_eq!(owner.audited("app.update").await.len(), 1);
}

#[tokio::test]
async fn the_time_that_the_server_was_down_counts_against_an_apps_uptime() {
    let mut installation = Installation::new().await;
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    let label = owner.probe_app("probe").await.split(['/', '.']).nth(2).unwrap().to_owned();
    owner.ok("app.settings.set", json!({ "app": "probe", "status_page": true })).await;
    server.terminate().await;
    let earlier = "INSERT INTO uptime SELECT id, changed_at / 86400000 - 3, 1, 1, changed_at - 259200000 FROM apps";
    sql(&installation.database, earlier, &[]).await;

    let server = installation.serve().await;
    let shown = async || Browser::new(&server.url).page(&format!("/status/{label}")).await;
    in_time(async { while !shown().await.contains("Up in 0") {} }).await.unwrap();
}

#[tokio::test]
async fn a_status_page_is_public_only_once_it_is_turned_on() {
    let server = TestServer::start().await;
    let (owner, app) = (&server.owner, json!({ "app": "Probe <b>" }));
    let label = owner.probe_app("Probe <b>").await.split(['/', '.']).nth(2).unwrap().to_owned();
    assert_eq!(server.stranger().get(&format!("/status/{label}")).await.status(), 404);
    owner.ok("app.settings.set", with(app.clone(), json!({ "status_page": true }))).await;
    let mut events = owner.request(reqwest::Method::GET, "events").send().await.unwrap();
    server.platform.clock.skip(minutes(1));
    let shown = async || server.stranger().page(&format!("/status/{label}")).await;
    crate::support::in_time(async { while events.chunk().await.is_ok() && !shown().await.contains("Up in 100%") {} })
        .await
        .unwrap();
    assert!(shown().await.contains("Probe &lt;b&gt;"));
}

#[tokio::test]
async fn a_connections_new_key_reaches_its_apps_and_outdates_the_recovery_kit() {
    let server = TestServer::start().await;
    let (owner, _storage) = (&server.owner, Storage::for_backups(&server.owner).await);
    let app = crate::support::Browser::new(&owner.probe_app("probe").await);
    owner.finish("app.connect", json!({ "app": "probe", "connection": "offsite" })).await;
    owner.ok("backup.kit.export", json!({})).await;
    assert_eq!(owner.ok("backup.place.show", json!({})).await["has_kit"], true);
    let offsite = json!({ "connection": "offsite" });
    let renewal = |user: &str, password: &str| with(offsite.clone(), json!({ "user": user, "password": password }));
    assert_eq!(owner.refusal("connection.renew", renewal("other", " ")).await, "400 error_no_password");
    assert_eq!(owner.refusal("connection.renew", renewal("two words", "key")).await, "400 error_one_word");

    owner.ok("connection.renew", renewal("other", "a-later-key")).await;
    owner.until("app.status", json!({ "app": "probe" }), |app| app["job"].is_null()).await;
    assert_eq!(app.run("os.environ['S3_ACCESS_KEY'] + ' ' + os.environ['S3_SECRET_KEY']").await, "other a-later-key");
    assert_eq!(owner.refusal("connection.test", offsite.clone()).await, "409 problem_storage_refused");
    assert_eq!(owner.ok("backup.place.show", json!({})).await["has_kit"], false);
    assert!(!json!(owner.items("audit.list").await).to_string().contains("a-later-key"));

    owner.ok("connection.renew", renewal("someone", "open-sesame")).await;
    owner.ok("connection.test", offsite).await;
}

#[tokio::test]
async fn an_app_reaches_a_connection_only_while_it_has_it() {
    let server = TestServer::start().await;
    let (owner, storage) = (&server.owner, Storage::start().await);
    storage.connect(owner, "Files", "open-sesame").await;
    let app = crate::support::Browser::new(&owner.probe_app("probe").await);
    let given = json!({ "app": "probe", "connection": "files" });
    owner.finish("app.connect", given.clone()).await;
    let endpoint = app.run("print(os.environ['S3_SECRET_KEY']) or os.environ['S3_ENDPOINT']").await;
    let reach = format!("__import__('urllib.request').request.urlopen({endpoint})");
    assert_eq!(app.run(&reach).await, "HTTPError");
    assert!(!owner.ok("app.logs", json!({ "app": "probe" })).await.to_string().contains("open-sesame"));
    assert_eq!(owner.refusal("connection.remove", json!({ "connection": "files" })).await, "409 error_in_use_by");

    owner.finish("app.connect", with(given, json!({ "given": false }))).await;
    assert_eq!(
        (app.run(&reach).await, app.run("'S3_SECRET_KEY' in os.environ").await),
        (json!("URLError"), json!(false))
    );
}
