//! Just past each limit on what is read from outside, a server with little memory refuses by name and goes on.

use serde_json::{Value, json};

use crate::support::review::said;
use crate::support::setup::plan;
use crate::support::{Browser, Client, Forge, Installation, Process, probe_files, upload};

const MIB: usize = 1 << 20;

async fn start() -> (Installation, Process, Client) {
    let mut installation = Installation::new().await;
    installation
        .env
        .extend([("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned()), ("TOKIO_WORKER_THREADS", "2".to_owned())]);
    installation.wrapper = vec!["prlimit", "--data=400000000:unlimited"];
    let server = installation.serve().await;
    let owner = installation.owner(&server).await;
    (installation, server, owner)
}

fn plugin(more: &str, tools: usize) -> Value {
    let manifest = format!(
        "name = 'big'\nversion = '1'\ndescription = ''\n[[servers]]\nname = 'a'\nurl = 'https://a.test'\n{more}"
    );
    let tools = (0..tools).map(|number| json!({ "name": format!("t{number}"), "inputSchema": { "type": "object" } }));
    upload([("plugin.toml", manifest), ("tools.listing.json", json!({ "a": Value::from_iter(tools) }).to_string())])
}

#[tokio::test]
async fn what_people_send_is_refused_past_its_limit_and_changes_nothing() {
    let ((_installation, _server, owner), forge) = (start().await, Forge::start().await);
    let page = forge.publish("page", "x".repeat(4 * MIB + 1));
    let rule = |condition: &str| json!({ "functions": "*", "effect": "ask", "reason": "Why", "condition": condition });
    let rules = |count: usize, condition: &str| json!({ "rules": vec![rule(condition); count] });
    let compose = |file: String| json!({ "name": "Big", "file": file });
    let deep = format!("rules: {}{}", "[".repeat(100_000), "]".repeat(100_000));
    let aliases = (1..12).map(|level| format!("x-{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)));
    let aliases = format!("x-0: &a0 lol\n{}services: {{ web: {{ image: web }} }}", String::from_iter(aliases));
    let services = (0..41).map(|number| format!("\n  s{number}: {{ image: web }}"));
    // First, since the cap also counts the stack that is reserved to parse a condition.
    owner.ok("policy.set", rules(1000, "true")).await;
    let before = owner.audited("").await;

    for (op, input, named) in [
        ("workspace.create", json!({ "name": "x".repeat(MIB) }), "1048576 bytes"),
        ("workspace.create", json!({ "name": "x".repeat(61) }), "60"),
        ("chat.send", json!({ "text": "é".repeat(4001) }), "4000"),
        ("plugin.inspect", plugin(&format!("#{}", "x".repeat(MIB)), 1), "1048576 bytes"),
        (
            "plugin.inspect",
            plugin(&String::from_iter((0..101).map(|number| format!("[secrets.s{number}]\n"))), 1),
            "100",
        ),
        ("plugin.inspect", plugin(&format!("deep = {}", "[".repeat(100_000)), 1), "recursion"),
        ("plugin.inspect", plugin("", 4001), "4000"),
        ("plugin.inspect", upload([("plugin.toml", "x".repeat(8 * MIB + 1))]), "8388608 bytes"),
        ("policy.import", json!({ "file": deep }), "limit"),
        ("recipe.compose.add", compose(deep.replace("rules", "services")), "limit"),
        ("recipe.compose.add", compose(aliases), "50000"),
        ("recipe.compose.add", compose(format!("#{}", "x".repeat(256 << 10))), "262144"),
        ("recipe.compose.add", compose(format!("services:{}", String::from_iter(services))), "40"),
        ("policy.set", rules(1001, "true"), "1000"),
        ("policy.set", rules(1, &format!("'{}' == ''", "x".repeat(1993))), "2000"),
        ("policy.set", rules(1, &format!("{}true{}", "(".repeat(17), ")".repeat(17))), "deep"),
        ("setup.propose_plan", plan(&vec![("budget.set", json!({ "monthly_usd": 1 })); 13]), "12"),
        ("link.read", json!({ "url": page }), "4194304 bytes"),
    ] {
        let (status, problem) = owner.call(op, input).await;
        assert!(
            [400, 413].contains(&status) && said(&problem["detail"]).contains(named),
            "{op} {named}: {problem:.400}"
        );
    }
    assert_eq!(owner.audited("").await, before);
    assert_eq!(owner.agent().await.use_tool("any__tool", json!({ "text": "x".repeat(4 * MIB) })).await, "413");
    let review = owner.ok("plugin.inspect", plugin("", 4000)).await;
    assert_eq!(review["may_do"]["functions"][3999]["exceptions"]["more"], 995);
}

#[tokio::test]
async fn what_programs_send_is_cut_off_at_its_limit() {
    let (_installation, _server, owner) = start().await;
    owner.install(upload(probe_files("probe", "", ""))).await;
    let agent = owner.agent().await;
    assert!(agent.probe(&format!("'x' * {}", 16 * MIB)).await.contains("more than 16777216 bytes"));
    assert_eq!(agent.probe(&format!("'x' * {}", 15 * MIB)).await.len(), 15 * MIB);

    let app = Browser::new(&owner.probe_app("probe").await);
    app.run("print('x' * 4097, 'y' * (1 << 26), 'short', sep='\\n')").await;
    let log = owner.until("app.logs", json!({ "app": "probe" }), |log| log.to_string().contains("short")).await;
    assert_eq!(log.to_string().matches("[> 4096 B]").count(), 2);
}
