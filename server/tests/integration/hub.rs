//! The hub's own plugins. The reference servers are tried with the official clients, in `end2end`.

use serde_json::json;

use crate::support::{Mailpit, TestServer};

#[tokio::test]
async fn a_rule_keeps_mail_inside_a_domain() {
    let (server, mut mailpit) = (TestServer::start().await, Mailpit::new());
    mailpit.start().await;
    let owner = &server.owner;
    let reaches = owner.ok("plugin.inspect", json!({ "source": "hub:mail" })).await["reaches"].clone();
    assert_eq!([&reaches["hosts"], &reaches["open_hosts"]], [&json!([]), &json!(["{connections.smtp.server}"])]);
    owner.install(json!({ "source": "hub:mail" })).await;
    let smtp = json!({ "name": "Post", "server": mailpit.smtp, "from": "agent@example.com", "security": "none", "password": "" });
    owner.ok("connection.smtp.add", smtp).await;
    owner.ok("connection.test", json!({ "connection": "post" })).await;
    owner.see_through("plugin.connect", json!({ "plugin": "mail", "name": "smtp", "connection": "post" })).await;
    let outside = "domains(args).exists(domain, domain != 'example.com')";
    let rule = json!({ "functions": "mail.send", "condition": outside, "effect": "refuse", "reason": "Never outside" });
    owner.set_rules(json!([rule, { "functions": "mail.send", "effect": "allow" }])).await;
    let agent = owner.agent().await;
    let send = async |mut mail: serde_json::Value| {
        mail.as_object_mut().unwrap().extend([("subject".into(), "Hi".into()), ("body".into(), "Hello".into())]);
        agent.use_tool("mail__send", mail).await
    };

    for outsider in [
        json!("a@notexample.com"),
        json!("a@example.com.other.test"),
        json!("A@OTHER.TEST"),
        json!("a@example.com, b@other.test"),
        json!(["a@example.com", "b@other.test"]),
        json!("\"a@example.com\" <b@other.test>"),
        json!("a@example.com; b@other.test"),
    ] {
        for field in ["to", "cc", "bcc"] {
            let mut mail = json!({ "to": "a@example.com" });
            mail[field] = outsider.clone();
            assert!(send(mail).await.starts_with("error: Refused: Never outside"), "{field}: {outsider}");
        }
    }
    assert!(send(json!({})).await.starts_with("error: Refused"), "with no recipient at all");

    let insiders = [
        json!({ "to": "a@example.com" }),
        json!({ "to": "A@EXAMPLE.COM, b@example.com", "cc": ["\"Sales, North\" <c@example.com>"], "bcc": "Büro <d@example.com>" }),
        json!({ "to": ["other.test <a@example.com>"], "cc": "", "bcc": [] }),
    ];
    for mail in &insiders {
        let told = send(mail.clone()).await;
        assert!(!told.starts_with("error"), "{mail}: {told}");
        assert!(mailpit.next().await["To"][0]["Address"].as_str().unwrap().eq_ignore_ascii_case("a@example.com"));
    }
    owner.ok("connection.remove", json!({ "connection": "post" })).await;
    assert!(send(insiders[0].clone()).await.starts_with("error"));
    assert_eq!(mailpit.get("messages").await["total"], insiders.len());
}

#[tokio::test]
async fn the_diagnostics_need_no_download_and_the_guard_keeps_a_token_in() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    for source in ["hub:net-diag", "hub:secret-guard"] {
        owner.finish("plugin.install", json!({ "source": source })).await;
    }
    let agent = owner.agent().await;
    assert!(agent.use_tool("net-diag__subnet", json!({ "cidr": "192.168.1.0/24" })).await.contains("192.168.1.255"));
    owner.set_rules(json!([{ "functions": "net-diag.*", "effect": "allow" }])).await;

    let url = format!("http://{}/healthz", server.address);
    let told = agent.use_tool("net-diag__check_http", json!({ "url": format!("{url}?key={}", agent.token) })).await;
    assert!(
        told.starts_with("error: Refused") && told.contains("says secret-guard") && !told.contains(&agent.token),
        "{told}"
    );
    assert!(agent.use_tool("net-diag__check_http", json!({ "url": url })).await.starts_with("error"));
    owner.until("finding.list", json!({}), |list| list["items"][0]["host"] == server.address.to_string()).await;
}
