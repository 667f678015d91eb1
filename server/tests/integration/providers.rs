//! A workspace's own model providers, and its aliases.

use openrouter_stand_in::{KEY, MODEL, OTHER_KEY, StandIn};
use serde_json::json;

use crate::support::agents::agent_plugin;
use crate::support::{Chat, TestServer};

#[tokio::test]
async fn the_servers_key_reaches_no_endpoint_and_no_model_that_a_workspace_chose() {
    let (server, own) = (TestServer::start().await, StandIn::start().await.unwrap());
    let owner = &server.owner;
    let ask = async || Chat::last_line(&owner.ask("Hello").await.1);
    owner.ok("model.provider.add", json!({ "name": "Local", "url": format!("{}/", own.url), "key": "" })).await;
    owner.ok("model.alias.set", json!({ "alias": "default", "model": format!("local/{MODEL}") })).await;
    assert!(ask().await.contains("The provider local refuses its key"));

    owner.ok("model.provider.remove", json!({ "name": "local" })).await;
    assert!(ask().await.contains("which was removed"));
    owner.ok("model.provider.add", json!({ "name": "local", "url": own.url, "key": OTHER_KEY })).await;
    assert_eq!(ask().await, "assistant: Okay.");
    let drawer = server.browser("owner@example.com").await.page("/dashboard/apps?drawer=open").await;
    assert!(drawer.contains(&format!("own provider at {}", own.url)) && !drawer.contains("goes to OpenRouter"));

    owner.ok("model.alias.set", json!({ "alias": "default", "model": "vendor/dearest" })).await;
    assert!(ask().await.contains("The server's key is not for the model vendor/dearest"));
    assert!(own.requests().iter().all(|request| request.key != KEY) && server.model.requests().is_empty());
    assert!(!owner.ok("model.provider.list", json!({})).await.to_string().contains(OTHER_KEY));
}

#[tokio::test]
async fn a_provider_must_be_one_that_the_guard_allows() {
    let server = TestServer::start_with(|config| config.allow_hosts.clear()).await;
    let (status, refusal) =
        server.owner.call("model.provider.add", json!({ "name": "own", "url": server.model.url, "key": "" })).await;
    assert!(status >= 400 && refusal["detail"].as_str().unwrap().contains("127.0.0.1"), "{refusal}");
}

#[tokio::test]
async fn seeding_names_the_missing_aliases_from_the_first_provider() {
    let server = TestServer::start().await;
    let owner = &server.owner;
    assert_eq!(owner.refusal("model.alias.seed", json!({})).await, "409 error_no_provider");
    for name in ["zeta", "alpha"] {
        owner.ok("model.provider.add", json!({ "name": name, "url": server.model.url, "key": OTHER_KEY })).await;
        server.platform.clock.skip(std::time::Duration::from_secs(1));
    }
    owner.ok("model.alias.set", json!({ "alias": "strong", "model": "vendor/kept" })).await;
    let seeded = |alias: &str| json!({ "alias": alias, "provider": "zeta", "model": MODEL });
    let kept = json!({ "alias": "strong", "provider": null, "model": "vendor/kept" });
    assert_eq!(
        owner.ok("model.alias.seed", json!({})).await["items"],
        json!([seeded("default"), seeded("fast"), kept])
    );

    owner.install(agent_plugin("poet", "model = 'lyrical'")).await;
    assert_eq!(owner.run_agent("poet.work").await["failure"]["key"], "error_no_alias");
}
