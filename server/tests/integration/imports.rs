//! What was written for other programs, as a source.

use serde_json::{Value, json};

use crate::support::review::{said, with};
use crate::support::{Desk, Forge, TestServer, probe_files, upload};

fn pasted(file: Value) -> Value {
    json!({ "text": file.to_string() })
}

/// With a `?` after each that is optional.
fn names(screen: &Value, kind: &str) -> Vec<String> {
    let name = |one: &Value| format!("{}{}", said(&one["name"]), if one["required"] == true { "" } else { "?" });
    screen["needs"][kind].as_array().unwrap().iter().map(name).collect()
}

#[tokio::test]
async fn a_pasted_token_is_asked_for_again_and_never_stored() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let owner = &server.owner;
    desk.state().token = Some("typed-later");
    let text = format!(
        "\u{feff}{{ // Mine\r\n \"mcpServers\": {{ \"My Desk\": {{ \"url\": \"{}\", \"headers\": {{ \"Authorization\": \"Bearer pasted-token\" }}, }} }} }}",
        desk.url
    );
    let screen = owner.inspect(json!({ "text": text })).await;
    assert_eq!((&screen["name"], names(&screen, "secrets")), (&json!("my-desk"), vec!["Authorization".to_owned()]));
    assert!(said(&screen["notes"]).contains("It was not kept"));

    owner.install(json!({ "digest": screen["digest"] })).await;
    assert_eq!(server.rows(&["plugins WHERE plugin LIKE '%pasted-token%'"]).await, 0);
    owner.ok("secret.set", json!({ "plugin": "my-desk", "name": "Authorization", "value": "typed-later" })).await;
    owner.until("plugin.show", json!({ "plugin": "my-desk" }), |plugin| plugin["functions"] == 4).await;
    assert_eq!(owner.agent().await.use_tool("my-desk__read", json!({})).await, "done");
}

#[tokio::test]
async fn variables_and_placeholders_become_settings_and_secrets() {
    let server = TestServer::start().await;
    let local = |args: Value, env: Value| pasted(json!({ "one": { "command": "npx", "args": args, "env": env } }));
    let prompts = json!([{ "id": "pin", "password": true }, { "id": "unused" }]);
    let remote = |host: &str| json!({ "url": format!("https://{host}/mcp"), "headers": { "Authorization": "Bearer real", "X-Team": "${TEAM}" } });
    let hidden = json!({ "A": "mongodb://u:pw@h1:1,h2:2/db", "B": "Server=x;Password=pw", "ACCESSTOKEN": "x", "C": "https://auth.test:8443/" });
    for (source, secrets, settings) in [
        (pasted(json!({ "a": remote("a.test"), "b": remote("b.test") })), "Authorization b_Authorization", "TEAM"),
        (
            local(json!(["a", "--no-auth", "serve", "--config", r#"{"apiKey": "x"}"#]), hidden),
            "A ACCESSTOKEN B config",
            "",
        ),
        (json!({ "source": "https://a.invalid/mcp?api_key=real" }), "api_key", ""),
        (
            local(
                json!(["-y", "a"]),
                json!({ "A_TOKEN": "${T}", "HOST": "${H:-a.test}", "MAX_TOKENS": 5, "USE_AUTH": true }),
            ),
            "T",
            "H?",
        ),
        (
            local(json!(["a", "--api-key", "YOUR_KEY", "--project=<id>", "/home/me"]), json!({})),
            "api-key",
            "argument_4? project",
        ),
        (
            local(json!(["a", "postgres://me:real@db.test/x"]), json!({ "OTHER": "ghp_0123456789abcdefghij" })),
            "OTHER argument_1",
            "",
        ),
        (
            local(
                json!(["mcp-remote", "https://a.test/mcp", "--header", "Authorization:${A}"]),
                json!({ "A": "Bearer real" }),
            ),
            "Authorization",
            "",
        ),
        (
            pasted(
                json!({ "servers": { "one": { "url": "https://a.test/?apiKey=real&v=${input:pin}" } }, "inputs": prompts }),
            ),
            "apiKey pin",
            "",
        ),
        (
            pasted(
                json!({ "one": { "command": "cmd", "args": ["/c", "pipx", "run", "a"], "env": { "A": "${env:B}" } } }),
            ),
            "",
            "B",
        ),
    ] {
        let screen = server.owner.inspect(source.clone()).await;
        assert_eq!(
            [names(&screen, "secrets").join(" "), names(&screen, "settings").join(" ")],
            [secrets, settings],
            "{source}"
        );
    }
}

#[tokio::test]
async fn a_server_that_cannot_run_here_is_left_out_with_the_cause() {
    let server = TestServer::start().await;
    for (entry, cause) in [
        (json!({ "command": "docker", "args": ["run", "-e", "TOKEN=${TOKEN}", "image"] }), "started with docker"),
        (json!({ "type": "sse", "url": "https://a.test/events" }), "transport “sse”"),
        (json!({ "command": "node", "args": ["/Users/me/index.js"] }), "“/Users/me/index.js”, which is not among"),
        (json!({ "command": "uvx", "args": ["--from", "git+https://a.test/a", "a"] }), "not a published package"),
        (json!({ "url": "https://a.test/mcp", "oauth": {} }), "OAuth"),
        (json!({}), "neither a command nor a url"),
    ] {
        let problem = server.owner.call("plugin.inspect", pasted(json!({ "mcpServers": { "odd": entry } }))).await.1;
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
        let both = pasted(json!({ "mcpServers": { "odd": entry, "fine": { "url": "https://b.test/mcp" } } }));
        let screen = server.owner.inspect(both.clone()).await;
        assert!(said(&screen["notes"]).contains(cause) && screen["reaches"]["secrets"] == json!([]), "{screen}");
        assert_eq!(server.owner.inspect(with(both, json!({ "name": "fine" }))).await["notes"], json!([]));
    }
    for (text, cause) in [
        ("{\n\"a\": [", "line 2"),
        (&format!("{{\"a\":{}", "[".repeat(50_000)), "depth"),
        ("{}", "no plugin there"),
        ("Hello", "no plugin there"),
    ] {
        let problem = server.owner.call("plugin.inspect", json!({ "text": text })).await.1;
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[tokio::test]
async fn a_registry_entry_is_read_in_either_spelling_and_from_the_apis_answer() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let entry = json!({
        "name": "com.example/mcp",
        "description": "Notes",
        "version": "1.2.0",
        "remotes": [{ "type": "sse", "url": "https://old.example.com/sse" }, {
            "type": "streamable-http",
            "url": "https://{region}.example.com/mcp",
            "variables": { "region": { "choices": ["eu", "us"], "default": "eu" } },
            "headers": [{ "name": "Authorization", "value": "Bearer {key}", "variables": { "key": { "isSecret": true, "isRequired": true } } }],
        }],
        "packages": null,
    });
    let snake = entry.to_string().replace("isSecret", "is_secret").replace("isRequired", "is_required");
    for text in [
        format!("```json\n{entry}\n```\n"),
        snake,
        json!({ "server": entry }).to_string(),
        json!({ "servers": [{ "server": entry }] }).to_string(),
    ] {
        let screen = server.owner.inspect(json!({ "source": forge.publish("server.json", &text) })).await;
        assert_eq!(
            [&screen["name"], &screen["version"], &screen["reaches"]["hosts"][0]["host"]],
            ["example", "1.2.0", "eu.example.com"]
        );
        assert_eq!([names(&screen, "secrets"), names(&screen, "settings")], [["key"], ["region?"]], "{text}");
    }
}

#[tokio::test]
async fn published_packages_are_installed_and_run_with_their_arguments() {
    let server = TestServer::start().await;
    let (owner, agent) = (&server.owner, server.owner.agent().await);
    let zone = json!({ "type": "named", "name": "--local-timezone", "isRequired": true, "isSecret": true });
    let package = json!({ "registryType": "pypi", "identifier": "mcp-server-time", "version": "2026.10.19", "packageArguments": [zone] });
    let entry = pasted(
        json!({ "name": "io.example/clock", "version": "${VERSION}", "packages": [{ "registryType": "oci" }, package] }),
    );
    owner.install(with(entry, json!({ "secrets": { "local-timezone": "Pacific/Chatham" } }))).await;
    let args = json!(["-y", "@modelcontextprotocol/server-filesystem@2026.8.31", "${CLAUDE_PLUGIN_DATA}"]);
    owner.install(pasted(json!({ "mcpServers": { "files": { "command": "npx", "args": args } } }))).await;

    owner.until("plugin.show", json!({ "plugin": "clock" }), |plugin| plugin["functions"] == 2).await;
    assert!(agent.use_tool("clock__get_current_time", json!({ "timezone": "UTC" })).await.contains("datetime"));
    assert!(agent.use_tool("files__list_allowed_directories", json!({})).await.contains("/data"));
    let command_lines =
        std::fs::read_dir("/proc").unwrap().filter_map(|entry| std::fs::read(entry.ok()?.path().join("cmdline")).ok());
    assert!(command_lines.into_iter().all(|line| !String::from_utf8_lossy(&line).contains("Pacific/Chatham")));
}

#[tokio::test]
async fn a_claude_code_plugin_brings_its_servers_and_agents_and_shows_its_hooks() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    let described =
        json!({ "name": "probe", "userConfig": { "pin": { "type": "string", "sensitive": true, "required": true } } });
    let env = json!({ "PIN": "${user_config.pin}", "API_KEY": "left-in-the-file" });
    let servers = json!({ "main": { "command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/probe.py"], "env": env } });
    let hooks = json!({ "hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "touch", "args": ["/data/ran"] }] }] } });
    let agent = "---\r\nname: Code Reviewer\r\ndescription: >\r\n  Use it: often\r\ntools:\r\n  - Bash\r\n  - mcp__plugin_probe_main__look\r\n---\r\nReview.";
    let mut files = probe_files("probe", "", "")[1..3].to_vec();
    files.extend(
        [(".claude-plugin/plugin.json", described), (".mcp.json", servers), ("hooks/hooks.json", hooks)]
            .map(|(path, json)| (path, json.to_string())),
    );
    files.extend(
        [("agents/reviewer.md", agent), ("commands/check.md", "Check."), ("skills/a/SKILL.md", "")]
            .map(|(path, text)| (path, text.to_owned())),
    );

    let report = owner
        .ok("plugin.install", with(upload(files), json!({ "secrets": { "pin": "4711", "API_KEY": "typed" } })))
        .await;
    let screen = &report["screen"];
    let imported =
        json!({ "hooks": [{ "event": "SessionStart", "command": "touch /data/ran" }], "commands": ["/check"] });
    assert_eq!((&screen["may_do"]["imported"], &screen["needs"]["grants"][0]["granted"]), (&imported, &Value::Null));
    assert!(said(&screen["notes"]).contains("skills"));
    assert_eq!(
        owner.ok("plugin.config.show", json!({ "plugin": "probe" })).await["models"],
        json!({ "code-reviewer": "default" })
    );
    owner.until("plugin.show", json!({ "plugin": "probe" }), |plugin| plugin["functions"] == 3).await;
    let seen = "os.environ['PIN'] == '4711', os.path.exists('.mcp.json'), os.path.exists('/data/ran')";
    assert_eq!(owner.agent().await.probe(seen).await, "(True, False, False)");
}
