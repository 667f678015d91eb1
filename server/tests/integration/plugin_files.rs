//! Manifests and listings as people write them, and the commands of an author.

use std::fs;

use serde_json::json;

use crate::support::{Installation, TestServer, upload};

const MANIFEST: &str = "name = \"desk\"\nversion = \"1.0.0\"\ndescription = \"Für Tickets\"\n\n\
                        [[servers]]\nname = \"one\"\ncommand = [\"python3\", \"server.py\"]\n";

#[tokio::test]
async fn a_bad_plugin_is_refused_with_its_file_and_the_cause() {
    let server = TestServer::start().await;
    let tool = json!([{ "name": "post", "inputSchema": {} }]);
    let (listing, twice) = (json!({ "one": tool }).to_string(), json!({ "one": tool, "two": tool }).to_string());
    let many: Vec<_> = (0..4001).map(|n| json!({ "name": format!("t{n}"), "inputSchema": {} })).collect();
    let with = |more: &str| format!("{MANIFEST}{more}");
    for (manifest, listing, expected) in [
        (with("comand = []"), &listing, "plugin.toml: line 8: unknown field `comand`"),
        (MANIFEST.replace("desk", "My_Desk"), &listing, "plugin.toml: line 1: “My_Desk” cannot be a name"),
        (with("url = 'https://example.com'"), &listing, "needs either a url"),
        (with("[functions.pots]\ntype = 'read'"), &listing, "Did you mean “post”?"),
        (with("env = { A = '{secrets.tokn}' }\n[secrets.token]"), &listing, "Did you mean “secrets.token”?"),
        (with("[secrets.token]").replace("server.py", "{secrets.token}"), &listing, "can stand only in env"),
        (
            with("[[policy]]\nfunctions = 'post'\ncondition = '1 +'\neffect = 'ask'\nreason = 'a'"),
            &listing,
            "ends too early",
        ),
        (with("[triggers.a]\nstarts = 'nobody'\nevent = 'x'"), &listing, "plugin.toml: line 9: "),
        (with("[grants]\nreads = ['everything']"), &listing, "line 9: “everything” must be setup"),
        (format!("hosts = ['https://example.com']\n{MANIFEST}"), &listing, "is not a host such as"),
        (with("[[servers]]\nname = 'two'\ncommand = ['x']"), &twice, "The servers one and two both list the tool post"),
        (with(""), &"{\"one\": [".to_owned(), "tools.listing.json: EOF while parsing a list at line 1"),
        (with(""), &json!({ "one": many }).to_string(), "up to 4000 functions"),
        (with(""), &listing.replace("{}", &format!("{}1{}", r#"{"a":"#.repeat(124), "}".repeat(124))), "64 levels"),
        (with(&"#".repeat(1_100_000)), &listing, "larger than the limit"),
    ] {
        let source = upload([("plugin.toml", &manifest), ("tools.listing.json", listing)]);
        let (status, problem) = server.owner.call("plugin.install", source).await;
        assert!(status == 400 && problem["detail"].as_str().unwrap().contains(expected), "{expected}: {problem}");
    }
    let utf16: Vec<u8> = MANIFEST.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (source, expected) in [
        (upload([("plugin.toml", utf16)]), "not UTF-8"),
        (upload([("inner/plugin.toml", MANIFEST)]), "no plugin there"),
        (upload([("plugin.toml", MANIFEST), ("../escape", "")]), "cannot have this path"),
        (upload([("plugin.toml", MANIFEST), ("/etc/escape", "")]), "cannot have this path"),
        (upload([("plugin.toml", MANIFEST), ("plugin.toml/inner", "")]), "cannot have this path"),
        (json!({ "source": "hub:tme" }), "Did you mean “time”?"),
        (json!({ "source": "/etc" }), "from the command line"),
    ] {
        let problem = server.owner.call("plugin.install", source).await.1;
        assert!(problem.to_string().contains(expected), "{expected}: {problem}");
    }
    assert!(server.owner.items("plugin.list").await.is_empty());

    let as_saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    server
        .owner
        .ok("plugin.install", upload([("plugin.toml", as_saved(MANIFEST)), ("tools.listing.json", as_saved(&listing))]))
        .await;
    assert_eq!(server.owner.items("plugin.list").await[0]["description"], "Für Tickets");
}

#[tokio::test]
async fn an_author_makes_measures_tests_and_installs_a_plugin() {
    let mut installation = Installation::new().await;
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("Greeter");
    let folder = path.to_str().unwrap();
    installation.output(&format!("plugin init {folder}"), "").await;
    assert!(installation.error(&["plugin", "init", folder], "").await.contains("already has"));
    assert!(installation.output(&format!("plugin test {folder}"), "").await.contains("1 tools"));

    let code = fs::read_to_string(path.join("server.py")).unwrap();
    fs::write(path.join("server.py"), "raise SystemExit('A typo')").unwrap();
    assert!(installation.error(&["plugin", "measure", folder], "").await.contains("A typo"));
    fs::write(path.join("server.py"), code.replace("greet", "welcome")).unwrap();
    assert!(installation.error(&["plugin", "test", folder], "").await.contains("out of date for greet, welcome"));
    installation.output(&format!("plugin measure {folder}"), "").await;
    let checked = installation.output(&format!("plugin check {folder}"), "").await;
    assert!(checked.contains("greeter.welcome  read   allow"), "{checked}");

    let process = installation.serve().await;
    let owner = installation.owner(&process).await;
    installation.env.extend([("COUNTERSIGN_URL", process.url.clone()), ("COUNTERSIGN_TOKEN", owner.token.clone())]);
    std::os::unix::fs::symlink("/etc/passwd", path.join("data.txt")).unwrap();
    assert!(installation.error(&["plugin", "install", folder], "").await.contains("leads out of the folder"));
    fs::rename(path.join("data.txt"), path.join(".env")).unwrap();
    installation.output(&format!("plugin install {folder}"), "").await;
    assert!(owner.agent().await.use_tool("greeter__welcome", json!({ "name": "you" })).await.contains("you"));
    installation.output("plugin logs greeter", "").await;

    installation.output("policy rule save functions=greeter.* effect=refuse reason=Closed", "").await;
    let exported = installation.output("policy export", "").await;
    installation.output("policy import - --reason Open", &exported.replace("refuse", "allow")).await;
    assert!(installation.output("policy show", "").await.contains("1. Allow: greeter.*, with the reason “Closed”"));
}
