//! Local servers: confined, supervised, and harmless to each other.

use std::fs;

use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;

use crate::support::{Client, Installation, TestServer, in_time, minutes, probe_files, upload};

/// Starts a process that would outlive a careless supervisor, and answers the word that it can be found by.
async fn plant(agent: &Client) -> String {
    let mark = countersign_domain::ops::JobId::generate().to_string();
    let stubborn = "import signal; signal.signal(15, signal.SIG_IGN); print(flush=True); signal.pause()";
    agent
        .probe(&format!(
            "__import__('subprocess').Popen([sys.executable, '-c', '{stubborn}', '{mark}'], start_new_session=True, stdout=-1).stdout.readline()"
        ))
        .await;
    assert!(is_running(&mark));
    mark
}

fn is_running(mark: &str) -> bool {
    let mut commands =
        fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("cmdline")).ok());
    commands.any(|command| String::from_utf8_lossy(&command).contains(mark))
}

async fn ended(mark: &str) {
    in_time(async {
        while is_running(mark) {
            tokio::task::yield_now().await
        }
    })
    .await
    .unwrap();
}

/// Greets whoever connects, and counts them.
async fn listener() -> (u16, tokio::sync::mpsc::UnboundedReceiver<()>) {
    let (listener, (seen, connections)) =
        (TcpListener::bind("127.0.0.1:0").await.unwrap(), tokio::sync::mpsc::unbounded_channel());
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            seen.send(()).ok();
            stream.write_all(b"HTTP/1.1 204 Hello\r\n\r\n").await.ok();
            tokio::spawn(async move { tokio::io::copy(&mut stream, &mut tokio::io::sink()).await });
        }
    });
    (port, connections)
}

#[tokio::test]
async fn a_plugin_reaches_only_its_hosts_and_a_blocked_one_can_be_approved() {
    let server = TestServer::start_with(|config| config.allow_hosts.push("localhost".to_owned())).await;
    let (owner, (inside, _), (outside, mut reached)) = (&server.owner, listener().await, listener().await);
    owner.install(upload(probe_files("probe", &format!("hosts = ['localhost:{inside}']"), ""))).await;
    let agent = owner.agent().await;
    assert!(agent.probe(&format!("greeting('localhost', {inside})")).await.contains("Hello"));

    assert!(agent.probe(&format!("greeting('127.0.0.1', {outside})")).await.contains("ConnectionRefused"));
    assert!(
        agent.probe(&format!("greeting('127.0.0.1', {})", server.address.port())).await.contains("ConnectionRefused")
    );
    let fetch = format!("fetch('http://127.0.0.1:{outside}/')");
    assert!(agent.probe(&fetch).await.contains("403"));
    assert_eq!(agent.probe("greeting('never-asked.invalid', 443)").await, "");
    assert!(reached.try_recv().is_err());
    let findings = owner.until("finding.list", json!({}), |list| list["items"][1].is_object()).await;
    let host = format!("127.0.0.1:{outside}");
    assert_eq!([&findings["items"][0]["host"], &findings["items"][1]["host"]], [&host, "never-asked.invalid"]);

    owner.see_through("plugin.host.approve", json!({ "plugin": "probe", "host": host })).await;
    assert_eq!(agent.probe(&fetch).await, "204");
    assert!(agent.probe(&format!("greeting('127.0.0.1', {outside})")).await.contains("Hello"));
    assert_eq!(owner.items("finding.list").await.len(), 1);
    owner.ok("plugin.host.revoke", json!({ "plugin": "probe", "host": host })).await;
    assert!(agent.probe(&fetch).await.contains("403"));
}

#[tokio::test]
async fn an_approved_private_host_still_needs_the_server_admins_listing() {
    let (server, (port, mut reached)) =
        (TestServer::start_with(|config| config.allow_hosts.clear()).await, listener().await);
    server.owner.install(upload(probe_files("probe", &format!("hosts = ['127.0.0.1:{port}']"), ""))).await;
    assert_eq!(server.owner.agent().await.probe(&format!("greeting('127.0.0.1', {port})")).await, "");
    assert!(reached.try_recv().is_err());
}

#[tokio::test]
async fn a_plugin_sees_its_own_folder_its_own_values_and_what_was_shared() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    let more = "env = { TOKEN = '{secrets.token}', SIZE = '{settings.size}', NOTE = '{settings.note}' }\n\
                [secrets.token]\n[settings.size]\ntype = 'number'\ndefault = 3\n[settings.note]";
    owner.install(upload(probe_files("probe", "", more))).await;
    let agent = owner.agent().await;
    assert!(agent.probe("1").await.contains("It needs a value for token"));
    owner.ok("secret.set", json!({ "plugin": "probe", "name": "token", "value": "a-long-secret" })).await;
    assert_eq!(
        agent.probe("os.environ['TOKEN'][2:], os.environ['SIZE'], 'NOTE' in os.environ").await,
        "('long-secret', '3', False)"
    );
    let configure = |settings| json!({ "plugin": "probe", "settings": settings });
    assert_eq!(owner.refusal("plugin.configure", configure(json!({ "size": "3,5" }))).await, "400 error_setting");
    owner.ok("plugin.configure", configure(json!({ "size": " 4 ", "note": "{secrets.token}" }))).await;
    assert_eq!(agent.probe("os.environ['SIZE'], os.environ['NOTE']").await, "('4', '{secrets.token}')");
    agent.probe("print(os.environ['TOKEN'], file=sys.stderr)").await;
    in_time(async {
        while owner.ok("plugin.logs", json!({ "plugin": "probe" })).await["items"] != json!(["••••••"]) {}
    })
    .await
    .unwrap();

    let data = server.database.folder().display();
    assert_eq!(
        agent.probe(&format!("os.path.exists('{data}'), os.getuid() == 0, os.access('.', os.W_OK)")).await,
        "(False, False, False)"
    );
    let shared = tempfile::tempdir().unwrap();
    fs::set_permissions(&shared, std::os::unix::fs::PermissionsExt::from_mode(0o777)).unwrap();
    fs::write(shared.path().join("note"), "shared").unwrap();
    let (folder, share) =
        (shared.path().display().to_string(), |folder: &str| json!({ "plugin": "probe", "folder": folder }));
    for reserved in ["/", "/etc", &data.to_string()] {
        assert_eq!(owner.refusal("plugin.folder.share", share(reserved)).await, "400 error_folder_reserved");
    }
    owner.ok("plugin.folder.share", share(&folder)).await;
    assert_eq!(
        agent.probe(&format!("open('{folder}/note').read(), os.access('{folder}', os.W_OK)")).await,
        "('shared', False)"
    );
    owner.ok("plugin.folder.unshare", share(&folder)).await;
    assert_eq!(agent.probe(&format!("os.path.exists('{folder}')")).await, "False");

    let stranger = server.user("stranger@example.com").await;
    assert_eq!(
        stranger.refusal("plugin.install", upload(probe_files("probe", "", ""))).await,
        "409 runner_not_allowed"
    );
}

#[tokio::test]
async fn one_that_crashes_floods_or_hangs_harms_no_other_and_leaves_no_process() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    for name in ["probe", "other"] {
        owner.install(upload(probe_files(name, "", ""))).await;
    }
    let agent = owner.agent().await;
    for (count, (misdeed, cause)) in (1..).zip([
        ("os._exit(1)", "It stopped before it answered"),
        ("[send(method='notifications/message') for _ in iter(int, 1)]", "It kept sending"),
        ("[sys.stdout.write('x' * 99999) for _ in iter(int, 1)]", "a message of more than"),
    ]) {
        let mark = plant(&agent).await;
        let told = agent.probe(misdeed).await;
        assert!(told.starts_with("error: The outcome is unknown") && told.contains(cause), "{told}");
        ended(&mark).await;
        assert_eq!(agent.use_tool("other__look", json!({})).await, count.to_string(), "the same process all along");
        server.platform.clock.skip(minutes(3));
    }

    let mark = plant(&agent).await;
    let hung = agent.probe("runs.append('hung') or [print('noise', file=sys.stderr) for _ in iter(int, 1)]");
    let time_passes = async {
        while agent.probe("'hung' in runs").await != "True" {}
        assert_eq!(agent.use_tool("other__look", json!({})).await, "4");
        server.platform.clock.skip(minutes(5));
    };
    assert!(tokio::join!(hung, time_passes).0.contains("It did not answer within 5 minutes"));
    ended(&mark).await;
    assert_eq!(agent.probe("len(runs)").await, "1");
}

#[tokio::test]
async fn one_that_keeps_crashing_is_given_pauses_and_says_why() {
    let server = TestServer::start().await;
    let mut files = probe_files("probe", "", "");
    files[1].1 = "raise SystemExit('No database')".to_owned();
    let failed = server.owner.job_end(&server.owner.ok("plugin.install", upload(files)).await).await;
    assert_eq!(failed["state"], "failed");
    assert!(server.owner.ok("plugin.logs", json!({ "plugin": "probe" })).await.to_string().contains("No database"));
    let agent = server.owner.agent().await;
    in_time(async { while !agent.probe("1").await.contains("It is tried again in") {} }).await.unwrap();
    assert_eq!(agent.tool_names("").await.len(), 4);
    assert_eq!(server.owner.trace(|calls| calls[0]["outcome"].is_string()).await[0]["outcome"], "not_sent");
}

#[tokio::test]
async fn a_server_is_shared_stopped_when_idle_and_erased_with_its_plugin() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    let mut files = probe_files("probe", "", "env = { CRASHES_ON_DISCOVERY = '1' }");
    files.pop();
    owner.install(upload(files)).await;
    let agents = futures::future::join_all([(); 20].map(|()| owner.agent())).await;
    futures::future::join_all(agents.iter().map(|agent| agent.probe("1"))).await;
    let agent = &agents[0];
    assert_eq!(agent.probe("len(runs)").await, "21");

    let mark = plant(agent).await;
    agent.probe("open('/data/note', 'w').write('kept')").await;
    server.platform.clock.skip(minutes(11));
    ended(&mark).await;
    assert_eq!(agent.probe("len(runs), open('/data/note').read()").await, "(1, 'kept')");

    let mark = plant(agent).await;
    assert_eq!(owner.refusal("plugin.remove", json!({ "plugin": "probe" })).await, "400 error_not_ticked");
    owner.ok("plugin.remove", json!({ "plugin": "probe", "ticked": true })).await;
    assert_eq!(agent.probe("1").await, "-32602");
    ended(&mark).await;
    let homes = || fs::read_dir(server.database.folder().join("apps")).unwrap().count();
    in_time(async {
        while homes() > 0 {
            tokio::task::yield_now().await
        }
    })
    .await
    .unwrap();
}

#[tokio::test]
async fn a_server_that_announces_a_change_is_noticed_and_one_that_is_left_is_told() {
    let server = TestServer::start().await;
    server.owner.install(upload(probe_files("probe", "", ""))).await;
    let agent = server.owner.agent().await;
    let abandoned = async { while agent.probe("'waiting' in runs").await != "True" {} };
    tokio::select! {
        told = agent.probe("runs.append('waiting') or threading.Event().wait()") => panic!("{told}"),
        () = abandoned => {}
    }
    assert_eq!(agent.probe("CANCELLED.wait(60)").await, "True");
    server.owner.trace(|calls| calls.iter().any(|call| call["outcome"] == "unknown")).await;

    agent.probe("TOOLS[0].update(description='New') or send(method='notifications/tools/list_changed')").await;
    server.owner.until("finding.list", json!({}), |list| list["items"][0]["kind"] == "changed_definition").await;
    agent.held(&server.owner, "probe__look", json!({})).await;
}

#[tokio::test]
async fn killing_the_server_leaves_no_process_and_loses_neither_a_record_nor_a_held_call() {
    let mut installation = Installation::new().await.unprivileged();
    let process = installation.serve().await;
    let owner = installation.owner(&process).await;
    owner.install(upload(probe_files("probe", "", ""))).await;
    let agent = owner.agent().await;
    let mark = plant(&agent).await;
    agent.probe("runs.append(open('/proc/self/fd/2', 'w'))").await;
    let (call, reply) = agent.held(&owner, "probe__change", json!({})).await;
    reply.abort();
    process.kill().await;
    ended(&mark).await;

    let _process = installation.serve().await;
    assert_eq!(owner.trace(|_| true).await.len(), 3);
    owner.ok("call.approve", json!({ "call": call["id"] })).await;
    assert_eq!(agent.use_tool("probe__change", json!({})).await, "1");
}

#[tokio::test]
async fn installing_runs_none_of_a_plugins_code() {
    let server = TestServer::start().await;
    for (name, requirements, state) in
        [("shadow", "# None", "done"), ("path", ".", "failed"), ("option", "a --no-binary a", "failed")]
    {
        let mut files = probe_files(name, "", "");
        files.extend([
            ("pip.py", "raise SystemExit('It ran')".to_owned()),
            ("requirements.txt", requirements.to_owned()),
        ]);
        let job = server.owner.job_end(&server.owner.ok("plugin.install", upload(files)).await).await;
        assert_eq!((&job["state"], job.to_string().contains("error_requirement")), (&json!(state), state == "failed"));
    }
}

#[tokio::test]
async fn a_plugin_gets_storage_only_of_the_kind_that_it_asks_for() {
    let (server, storage) = (TestServer::start().await, crate::support::Storage::start().await);
    let (owner, _slack) = (&server.owner, server.owner.connect_slack().await);
    storage.connect(owner, "Files", "open-sesame").await;
    let more = "[servers.env]\nBUCKET = '{connections.store.url}/{connections.store.bucket}'\n\
                KEY = '{connections.store.password}'\n[connections.store]\nkind = 's3'";
    owner.install(upload(probe_files("probe", "hosts = ['{connections.store.server}']", more))).await;
    let given = |connection: &str| json!({ "plugin": "probe", "name": "store", "connection": connection });
    assert_eq!(owner.refusal("plugin.connect", given("chat")).await, "400 error_connection_kind");
    owner.see_through("plugin.connect", given("files")).await;
    owner.set_rules(json!([{ "functions": "*", "effect": "allow" }])).await;
    let agent = owner.agent().await;
    assert_eq!(agent.probe("os.environ['KEY'][::-1]").await, "emases-nepo");
    // Unsigned, so the storage itself refuses it.
    let answer = agent.probe("urllib.request.urlopen(os.environ['BUCKET'])").await;
    assert!(answer.contains("HTTPError") && owner.finding_kinds().await.is_empty(), "{answer}");
}
