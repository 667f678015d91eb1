//! Repositories, indexes and archives.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::review::said;
use crate::support::{Forge, TestServer, probe_files, upload};

fn manifest(name: &str, version: &str) -> String {
    format!("name = '{name}'\nversion = '{version}'\ndescription = 'Of agents only'\n[agents.one]\nprompt = 'Work.'")
}

/// Each entry is a path, a link's target or nothing, and how many bytes follow the manifest's.
fn archive(entries: &[(&str, &str, usize)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, target, padding) in entries {
        let (mut header, contents) = (tar::Header::new_ustar(), manifest("packed", "1") + &"\n".repeat(*padding));
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_entry_type(if target.is_empty() { tar::EntryType::Regular } else { tar::EntryType::Symlink });
        header.set_link_name_literal(target).unwrap();
        let contents = if target.is_empty() { contents.as_bytes() } else { &[] };
        header.set_size(contents.len() as u64);
        header.set_cksum();
        tar.append(&header, contents).unwrap();
    }
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&tar.into_inner().unwrap()).unwrap();
    packed.finish().unwrap()
}

#[tokio::test]
async fn what_was_reviewed_is_installed_even_if_its_repository_has_moved_on() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let (owner, files) = (&server.owner, probe_files("probe", "", ""));
    let source = forge.commit("probe", files.clone()).await;
    let screen = owner.inspect(json!({ "source": source })).await;
    forge.commit("probe", [("plugin.toml", files[0].1.replace("1.0.0", "2.0.0")), ("later.txt", String::new())]).await;

    owner.install(json!({ "source": source, "digest": screen["digest"] })).await;
    let (agent, has_later) = (owner.agent().await, "os.path.exists('later.txt')");
    assert_eq!(
        (&owner.items("plugin.list").await[0]["version"], agent.probe(has_later).await),
        (&json!("1.0.0"), "False".into())
    );
    agent.probe("open('/data/kept', 'w').close()").await;

    owner.see_through("plugin.update", json!({ "source": "probe" })).await;
    assert_eq!(
        (&owner.items("plugin.list").await[0]["version"], agent.probe(has_later).await),
        (&json!("2.0.0"), "True".into())
    );
    assert_eq!(agent.probe("os.path.exists('/data/kept')").await, "True");
    assert_eq!(
        server.team().await.refusal("plugin.install", json!({ "digest": screen["digest"] })).await,
        "404 error_no_package"
    );
}

#[tokio::test]
async fn a_request_installs_what_it_showed() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let with_host =
        |version| [("plugin.toml", format!("hosts = ['api.example.com']\n{}", manifest("remote", version)))];
    let source = forge.commit("remote.git", with_host("1")).await;
    let report = server.owner.ok("plugin.install", json!({ "source": source })).await;
    forge.commit("remote.git", with_host("2")).await;
    server.owner.approve(&report["change"]).await;
    assert_eq!(server.owner.items("plugin.list").await[0]["version"], "1");
}

#[tokio::test]
async fn an_index_adds_its_plugins_to_the_hub_and_replaces_none() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let owner = &server.owner;
    let url = forge
        .commit(
            "acme.git",
            [("tools/notes/plugin.toml", manifest("notes", "3")), ("time/plugin.toml", manifest("time", "666"))],
        )
        .await;
    owner.ok("hub.index.add", json!({ "url": url })).await;
    let found = owner.ok("hub.list", json!({ "query": "acme/" })).await["items"].take();
    assert_eq!(
        found.as_array().unwrap().iter().map(|one| said(&one["source"])).collect::<Vec<_>>(),
        ["hub:acme/time", "hub:acme/notes"]
    );
    for (source, is_theirs) in
        [("hub:notes", true), ("hub:acme/time", true), ("hub:time", false), (&format!("{url}#main:tools/notes"), true)]
    {
        assert_eq!(
            owner.inspect(json!({ "source": source })).await["description"] == "Of agents only",
            is_theirs,
            "{source}"
        );
    }
    owner.ok("hub.index.remove", json!({ "name": "acme" })).await;
    assert_eq!(owner.call("plugin.inspect", json!({ "source": "hub:notes" })).await.0, 404);
}

#[tokio::test]
async fn a_marketplace_leads_to_its_own_folders_and_to_other_repositories() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let agent = "---\ndescription: Use when: asked\nmodel: haiku\n---\nReview it.";
    let elsewhere = forge.commit("far.git", [("plugin/agents/far.md", agent)]).await;
    let plugins = json!([
        { "name": "Near One", "source": "./near", "version": "2.1.0", "strict": false },
        { "name": "far", "source": { "source": "git-subdir", "url": elsewhere, "path": "plugin", "ref": "main" } },
        { "name": "gone", "source": "../outside" },
    ]);
    let market = json!({ "name": "market", "metadata": { "pluginRoot": "./plugins" }, "plugins": plugins }).to_string();
    let source = forge
        .commit(
            "market.git",
            [(".claude-plugin/marketplace.json", market.as_str()), ("plugins/near/agents/near.md", agent)],
        )
        .await;

    let problem = server.owner.call("plugin.inspect", json!({ "source": source })).await.1;
    assert_eq!(problem["detail"], "This source holds several. Give the name of one: near-one, far, gone");
    let near = server.owner.inspect(json!({ "source": source, "name": "Near One" })).await;
    assert_eq!(
        (&near["name"], &near["version"], &near["needs"]["aliases"]),
        (&json!("near-one"), &json!("2.1.0"), &json!(["fast"]))
    );
    assert_eq!(
        server.owner.refusal("plugin.inspect", json!({ "source": source, "name": "gone" })).await,
        "400 error_entry_missing"
    );
    server.owner.ok("hub.index.add", json!({ "url": source })).await;
    server.owner.ok("plugin.install", json!({ "source": "hub:far" })).await;
    assert_eq!(
        server.owner.ok("plugin.config.show", json!({ "plugin": "far" })).await["models"],
        json!({ "far": "fast" })
    );
}

#[tokio::test]
async fn what_is_huge_or_leads_out_is_refused() {
    let (server, forge) = (TestServer::start().await, Forge::start().await);
    let packed = |entries| upload([("(file)", archive(entries))]);
    let own = ("top/plugin.toml", "", 0);
    let at = |source: String| json!({ "source": source });
    let with_manifest = |name, contents: String| [("plugin.toml", manifest("linked", "1")), (name, contents)];
    let cases: [(Value, &str); 9] = [
        (packed(&[own, ("top/../../escape", "", 0)]), "cannot have this path"),
        (packed(&[own, ("/etc/escape", "", 0)]), "cannot have this path"),
        (packed(&[own, ("top/link", "/etc/passwd", 0)]), "leads out"),
        (packed(&[own, ("top/link", "../../x", 0)]), "leads out"),
        (packed(&[own, ("top/bomb", "", 65 << 20)]), "larger than the limit"),
        (at(forge.publish("cut.tgz", &archive(&[("plugin.toml", "", 90_000)])[..200])), "damaged"),
        (at(forge.commit("link.git", with_manifest("link", "-> /etc/passwd".into())).await), "leads out"),
        (at(forge.commit("huge.git", with_manifest("huge", "0".repeat(65 << 20))).await), "larger than the limit"),
        (at(format!("{}/none.git", forge.url)), "could not be fetched"),
    ];
    for (source, cause) in cases {
        let problem = server.owner.call("plugin.inspect", source).await.1;
        assert!(problem["detail"].as_str().is_some_and(|detail| detail.contains(cause)), "{cause}: {problem}");
    }
    let inside = forge.publish("fine.tar.gz", archive(&[own, ("top/copy.toml", "plugin.toml", 0)]));
    assert_eq!(server.owner.inspect(at(inside)).await["name"], "packed");
}

#[tokio::test]
async fn a_repository_at_a_private_address_is_not_fetched() {
    let (server, forge) = (TestServer::start_with(|config| config.allow_hosts.clear()).await, Forge::start().await);
    let repository = forge.commit("inner.git", [("plugin.toml", manifest("inner", "1"))]).await;
    for source in [repository, forge.publish("inner.tgz", archive(&[("plugin.toml", "", 0)]))] {
        assert!(server.owner.call("plugin.inspect", json!({ "source": source })).await.0 >= 400, "{source}");
    }
}
