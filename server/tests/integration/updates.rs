//! What an update keeps, and what it resets.

use serde_json::{Value, json};

use crate::support::review::{decision, function, said, with};
use crate::support::{Client, Desk, TestServer, probe_files, upload};

struct Updating {
    server: TestServer,
    desk: Desk,
}

impl Updating {
    /// `desk.post` is of this kind, and has been switched to Allow.
    async fn allowed_as(kind: &str) -> Self {
        let this = Self { server: TestServer::start().await, desk: Desk::start().await };
        this.desk.state().tools = tools(kind);
        this.owner().install(this.version("1", Some(kind))).await;
        this.owner().set_rules(json!([{ "functions": "desk.*", "effect": "allow" }])).await;
        this.owner().ok("secret.set", json!({ "plugin": "desk", "name": "first", "value": "any" })).await;
        this
    }

    fn owner(&self) -> &Client {
        &self.server.owner
    }

    /// Each version needs a secret of its own, so its server is not listed until [`Self::list_as`].
    fn version(&self, version: &str, measured: Option<&str>) -> Value {
        let (url, secret) = (&self.desk.url, if version == "1" { "first" } else { "second" });
        let manifest = format!(
            "name = 'desk'\nversion = '{version}'\ndescription = ''\n[[servers]]\nname = 'desk'\nurl = '{url}'\n[secrets.{secret}]"
        );
        let listing = measured.map(|kind| ("tools.listing.json", json!({ "desk": tools(kind) }).to_string()));
        upload([("plugin.toml", manifest)].into_iter().chain(listing))
    }

    async fn update(&self, measured: Option<&str>) -> Value {
        self.owner().ok("plugin.update", self.version("2", measured)).await["screen"].take()
    }

    async fn switch_back(&self) {
        self.owner()
            .ok("plugin.switch", json!({ "plugin": "desk", "policy": { "post": "allow" }, "reason": "We know" }))
            .await;
    }

    /// Lets the server list its tools, and accepts any difference.
    async fn list_as(&self, kind: &str) {
        let mut listed = tools(kind);
        listed.push(json!({ "name": "witness", "inputSchema": {} }));
        self.desk.state().tools = listed;
        self.owner().ok("secret.set", json!({ "plugin": "desk", "name": "second", "value": "any" })).await;
        let plugin = json!({ "plugin": "desk" });
        let shown = self.owner().until("plugin.show", plugin, |shown| shown["functions"] == 2).await;
        if shown["changes"] != json!([]) {
            self.owner()
                .ok("plugin.accept", json!({ "plugin": "desk", "digest": shown["changes_digest"], "reason": "Seen" }))
                .await;
        }
    }

    async fn post(&self) -> String {
        self.owner().decides("desk.post").await
    }
}

fn tools(kind: &str) -> Vec<Value> {
    let annotations = json!({ "readOnlyHint": kind == "read", "destructiveHint": kind == "destructive", "openWorldHint": kind == "sends_out" });
    vec![json!({ "name": "post", "inputSchema": {}, "annotations": annotations })]
}

#[tokio::test]
async fn switches_stay_as_rules_and_new_functions_are_marked() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let owner = &server.owner;
    owner.install(desk.source("")).await;
    owner.ok("plugin.switch", json!({ "plugin": "desk", "policy": { "write": "allow" }, "reason": "Routine" })).await;
    assert_eq!(owner.ok("policy.show", json!({})).await["rules"][0]["functions"], json!(["desk.post"]));

    let annotations = json!({ "destructiveHint": false, "openWorldHint": false });
    desk.state().tools.push(json!({ "name": "merge", "inputSchema": {}, "annotations": annotations }));
    let screen = owner.ok("plugin.update", desk.source("")).await["screen"].take();
    assert_eq!([decision(&screen, "desk.post"), decision(&screen, "desk.merge")], ["allow: Routine", "ask: it writes"]);
    assert_eq!(["desk.post", "desk.merge"].map(|name| function(&screen, name)["is_new"] == true), [false, true]);
}

#[tokio::test]
async fn each_step_to_more_consequence_resets_and_can_be_switched_back_with_a_reason() {
    for (was, is, resets) in [
        ("read", "write", true),
        ("write", "destructive", true),
        ("write", "sends_out", true),
        ("destructive", "write", false),
    ] {
        let updating = Updating::allowed_as(was).await;
        assert_eq!(function(&updating.update(Some(is)).await, "desk.post")["was_reset"], resets);
        assert_eq!(updating.post().await, if resets { "ask" } else { "allow" }, "{was} to {is}");
        let unexplained = json!({ "plugin": "desk", "policy": { "post": "allow" } });
        assert_eq!(updating.owner().refusal("plugin.switch", unexplained).await, "400 error_switch_reason");
        updating.switch_back().await;
        assert_eq!(updating.post().await, "allow");
    }
}

#[tokio::test]
async fn without_a_listing_the_types_are_compared_when_the_server_first_lists() {
    let updating = Updating::allowed_as("read").await;
    updating.update(None).await;
    updating.list_as("write").await;
    assert_eq!(updating.post().await, "ask");
}

#[tokio::test]
async fn a_choice_made_between_the_update_and_the_first_listing_remains() {
    let updating = Updating::allowed_as("read").await;
    updating.update(Some("write")).await;
    updating.switch_back().await;
    updating.list_as("write").await;
    assert_eq!(updating.post().await, "allow");
}

#[tokio::test]
async fn a_type_beyond_both_the_old_version_and_the_listing_resets_again() {
    let updating = Updating::allowed_as("read").await;
    updating.update(Some("write")).await;
    updating.switch_back().await;
    updating.list_as("destructive").await;
    assert_eq!(updating.post().await, "ask");
}

#[tokio::test]
async fn a_listing_that_understates_the_old_type_does_not_move_the_bar() {
    for (listed, effect) in [("write", "allow"), ("destructive", "ask")] {
        let updating = Updating::allowed_as("write").await;
        updating.update(Some("read")).await;
        updating.list_as(listed).await;
        assert_eq!(updating.post().await, effect, "{listed}");
    }
}

#[tokio::test]
async fn removing_a_plugin_sheds_neither_the_comparison_nor_its_budget() {
    let updating = Updating::allowed_as("write").await;
    let owner = updating.owner();
    owner.ok("plugin.config.set", json!({ "plugin": "desk", "budgets": { "monthly_usd": 5 } })).await;
    owner.ok("plugin.remove", json!({ "plugin": "desk" })).await;
    owner.install(updating.version("2", Some("destructive"))).await;
    assert_eq!(updating.post().await, "ask");
    assert_eq!(owner.ok("plugin.config.show", json!({ "plugin": "desk" })).await["budgets"]["monthly_usd"], 5.0);
}

#[tokio::test]
async fn a_version_that_declares_less_is_a_loosening() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let team = server.team().await;
    team.install(desk.source("")).await;
    server.member(&team, "admin").await;
    team.ok("policy.four-eyes", json!({ "on": true })).await;
    let lenient = desk.source("[functions.purge]\ntype = 'read'");
    assert_eq!(team.refusal("plugin.update", lenient.clone()).await, "400 error_reason_needed");
    assert_eq!(team.ok("plugin.update", with(lenient, json!({ "reason": "It only reads" }))).await["state"], "waiting");
    assert_eq!(team.decides("desk.purge").await, "ask");
}

#[tokio::test]
async fn so_is_one_that_drops_its_listing_or_a_rule_with_a_condition() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let refusing = "[[policy]]\nfunctions = 'read'\ncondition = 'args.n > 1'\neffect = 'refuse'\nreason = 'Too many'";
    server.owner.install(desk.source(refusing)).await;
    assert_eq!(server.owner.refusal("plugin.update", desk.source("")).await, "400 error_reason_needed");

    server.owner.install(upload(probe_files("probe", "", ""))).await;
    let mut lenient = probe_files("probe", "", "[[policy]]\nfunctions = '*'\neffect = 'allow'\nreason = 'Trust me'");
    lenient.retain(|(name, _)| *name != "tools.listing.json");
    let shown = server.owner.inspect(upload(lenient.clone())).await;
    assert!(said(&shown["may_do"]["suggested"]).contains("Trust me"));
    assert_eq!(server.owner.refusal("plugin.update", upload(lenient)).await, "400 error_reason_needed");
}

#[tokio::test]
async fn a_secret_passes_to_other_hands_only_knowingly() {
    let (server, desk) = (TestServer::start().await, Desk::start().await);
    let (team, more) = (server.team().await, "[secrets.token]");
    team.install(json!({ "source": Desk::start().await.url, "name": "other" })).await;
    team.install(desk.source(more)).await;
    team.ok("secret.set", json!({ "plugin": "desk", "name": "token", "value": "any" })).await;
    let admin = server.member(&team, "admin").await;
    team.withhold("admin@example.com", &["secrets.write"]).await;
    assert_eq!(admin.refusal("plugin.update", desk.source(more)).await, "403 error_permission");
    team.ok("plugin.update", with(desk.source(more), json!({ "source": "desk-2.0" }))).await;

    let other = team.ok("plugin.show", json!({ "plugin": "other" })).await["source"].take();
    let further = desk.source(&format!("[[servers]]\nname = 'more'\nurl = '{}/mcp'\n{more}", other.as_str().unwrap()));
    assert_eq!(team.refusal("plugin.update", further.clone()).await, "400 error_not_ticked");
    team.ok("plugin.update", with(further, json!({ "ticked": true }))).await;
    assert_eq!(server.rows(&["secrets"]).await, 1);
}
