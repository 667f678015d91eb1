//! Looks out from inside a real app's sandbox.

use serde_json::json;

use crate::support::{Browser, Installation};

async fn assert_confined(mut installation: Installation) {
    installation.env.push(("OPENROUTER_API_KEY", openrouter_stand_in::KEY.to_owned()));
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    let app = Browser::new(&owner.probe_app("first").await);
    let neighbour = Browser::new(&owner.probe_app("second").await);
    let neighbour_home = installation.data().join("apps").join(owner.app("second").await["id"].as_str().unwrap());
    neighbour.run("open('private', 'w').write('x')").await;
    let neighbour_port = neighbour
        .run("globals().setdefault('listener', socket.create_server(('127.0.0.1', 0))).getsockname()[1]")
        .await;
    assert!(neighbour_home.join("data/private").exists());

    let connect =
        |port: &dyn std::fmt::Display| format!("socket.create_connection(('127.0.0.1', {port})) and 'connected'");
    assert_eq!(neighbour.run(&connect(&neighbour_port)).await, "connected");
    let status = |field: &str| format!("open('/proc/self/status').read().split('{field}:')[1].split()[0]");
    for (attempt, result) in [
        (format!("open({:?}).read()", installation.data().join("master.key")), json!("FileNotFoundError")),
        (format!("os.listdir({:?})", installation.data()), json!("FileNotFoundError")),
        (format!("open({:?}).read()", neighbour_home.join("data/private")), json!("FileNotFoundError")),
        (format!("socket.socket(socket.AF_UNIX).connect({:?})", "/run/egress/socket"), json!("FileNotFoundError")),
        (connect(&server.url.rsplit(':').next().unwrap()), json!("ConnectionRefusedError")),
        (connect(&neighbour_port), json!("ConnectionRefusedError")),
        ("os.listdir('.')".into(), json!(["starts"])),
        ("open('/etc/shadow').read()".into(), json!("FileNotFoundError")),
        ("open('/app/planted', 'w').write('x')".into(), json!("OSError")),
        ("open('/proc/1/environ').read()".into(), json!("PermissionError")),
        ("len([name for name in os.listdir('/proc') if name.isdigit()])".into(), json!(2)),
        ("open('/proc/net/route').read().count('\\n') <= 1".into(), json!(true)),
        ("[name for name in os.environ if 'OPENROUTER' in name or 'COUNTERSIGN' in name]".into(), json!([])),
        ("os.getuid() == 0".into(), json!(false)),
        (status("CapEff"), json!("0000000000000000")),
        (status("NoNewPrivs"), json!("1")),
        ("len(bytearray(3 << 30))".into(), json!("MemoryError")),
        ("__import__('resource').getrlimit(6)".into(), json!([512, 512])),
    ] {
        assert_eq!(app.run(&attempt).await, result, "{attempt}");
    }
    assert_ne!(std::os::unix::fs::MetadataExt::uid(&neighbour_home.join("data/private").metadata().unwrap()), 0);
    assert_eq!(owner.ok("runner.show", json!({})).await["unconfined"], false);

    neighbour.run("[os.makedirs('locked/inner'), os.chmod('locked', 0)]").await;
    owner.finish("app.remove", json!({ "app": "second", "ticked": true })).await;
    assert!(!neighbour_home.exists());
    server.terminate().await;
}

/// In CI that user is root.
#[tokio::test]
async fn an_app_is_confined_under_the_user_who_runs_the_tests() {
    assert_confined(Installation::new().await).await;
}

#[tokio::test]
async fn an_app_is_confined_under_an_ordinary_user() {
    assert_confined(Installation::new().await.unprivileged()).await;
}

#[tokio::test]
async fn where_no_sandbox_can_be_made_only_the_server_admins_choice_runs_apps() {
    let mut installation = Installation::new().await;
    // A user namespace that allows no further ones, as on a system that has them turned off.
    let forbid = r#"echo 0 > /proc/sys/user/max_user_namespaces && exec "$@""#;
    installation.wrapper = vec!["unshare", "--map-root-user", "sh", "-c", forbid, "sh"];
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    let (status, refusal) = owner.call("app.start", json!({ "recipe": "radicale" })).await;
    assert!(status == 409 && refusal["detail"].as_str().unwrap().contains("--allow-unconfined"), "{refusal}");
    server.terminate().await;

    installation.env.push(("COUNTERSIGN_ALLOW_UNCONFINED", "1".to_owned()));
    let server = installation.serve().await;
    assert_eq!(owner.ok("runner.show", json!({})).await["unconfined"], true);
    owner.finish("app.start", json!({ "recipe": "radicale" })).await;
    server.terminate().await;
}
