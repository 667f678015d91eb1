//! A team with sample data, made by the operations and calls that anyone could make.

pub mod desk;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use countersign_domain::base::{Language, Secret};
use countersign_domain::gateway::{self, Address, Pass, Request};
use countersign_domain::mcp::{Event, Object, Peer, object};
use countersign_domain::ops::{Actor, Platform};
use countersign_domain::people::{Bearer, admin, join};
use countersign_domain::vault::random_secret;
use serde_json::{Value, json};
use url::Url;

use crate::api;

const OWNER: &str = "owner@example.com";
const MEMBER: &str = "member@example.com";
const MANIFEST: &str = include_str!("../../../catalog/demo/plugin.toml");
const DAY: Duration = Duration::from_hours(24);
/// How many tickets are answered on each day, the last of which is today.
const TICKETS_A_DAY: [u64; 7] = [9, 14, 11, 16, 7, 12, 10];
/// How far behind the platform's clock must start.
pub const HISTORY: Duration = Duration::from_hours(24 * (TICKETS_A_DAY.len() as u64 - 1));

struct Person<'a> {
    platform: &'a Platform,
    actor: Actor,
}

/// Lives through the week, and answers a session of the team's owner. `desk` is where [`desk::router`] is served.
pub async fn fill(platform: &Platform, desk: &str) -> Result<String> {
    let (owner, member) = found_team(platform).await?;
    let files = [
        ("plugin.toml", MANIFEST.replace("ADDRESS", desk)),
        ("tools.listing.json", json!({ "desk": desk::tools() }).to_string()),
    ];
    let files = Value::from_iter(files.map(|(name, text)| (name, data_encoding::BASE64.encode(text.as_bytes()))));
    let asked = owner.run("plugin.install", json!({ "source": "sample", "files": files })).await?;
    // It reaches a host that nobody has approved yet.
    owner.approve(&text(&asked, "change")?).await?;
    owner.run("plugin.install", json!({ "source": "hub:setup-assistant", "accept_reads": ["setup"] })).await?;
    let rules = json!([
        { "functions": "desk.delete_ticket", "effect": "ask", "reason": "A person decides what is deleted" },
        {
            "functions": "desk.reply", "condition": "domains(args).exists(domain, domain != 'example.com')",
            "effect": "refuse", "reason": "Never reply outside example.com", "mode": "shadow",
        },
    ]);
    owner.run("policy.set", json!({ "rules": rules })).await?;

    let key = text(&member.run("key.create", json!({ "name": "Support bot" })).await?, "token")?;
    work_a_week(platform, &key).await?;
    hold_a_call(platform, key).await?;
    let calls = json!([
        { "op": "budget.set", "input": { "monthly_usd": 200 } },
        { "op": "quota.set", "input": { "counts": "calls", "per": "key", "per_day": 500 } },
    ]);
    member.run("setup.propose_plan", json!({ "summary": "Put limits on what agents may use", "calls": calls })).await?;

    let session = admin::session(platform, OWNER).await?.reveal();
    Bearer::of_session(platform, &session).await?.switch_to(platform, &owner.actor.workspace).await?;
    Ok(session)
}

async fn found_team(platform: &Platform) -> Result<(Person<'_>, Person<'_>)> {
    // Nobody needs to know it, since the link signs them in.
    let password = random_secret::<20>()?;
    admin::add_user(platform, OWNER, &password, true).await?;
    let made =
        Person::of(platform, OWNER, None).await?.run("workspace.create", json!({ "name": "Sample team" })).await?;
    let team = text(&made, "id")?;
    let owner = Person::of(platform, OWNER, Some(&team)).await?;
    let invited = owner.run("invitation.create", json!({ "email": MEMBER, "role": "member" })).await?;
    let link: Url = text(&invited, "link")?.parse()?;
    let token = link.query_pairs().next().map(|(_, token)| Secret::from(&*token)).context("a link with no token")?;
    join::register(platform, &token, "member", &password, Language::default()).await?;
    Ok((owner, Person::of(platform, MEMBER, Some(&team)).await?))
}

async fn work_a_week(platform: &Platform, key: &str) -> Result<()> {
    let (mut tickets, peer) = (1..desk::TICKETS, Peer::new(false, Object::new()).0);
    for (day, count) in TICKETS_A_DAY.into_iter().enumerate() {
        platform.clock.skip(if day == 0 { Duration::ZERO } else { DAY });
        call(platform, key, "list_tickets", json!({}), &peer).await?;
        for ticket in tickets.by_ref().take(count.try_into()?) {
            let to = format!("requester-{ticket}@example.{}", if ticket % 3 == 0 { "net" } else { "com" });
            let reply = json!({ "ticket": ticket, "to": to, "text": "We have mended it. Please try again." });
            for (tool, arguments) in [
                ("read_ticket", json!({ "ticket": ticket })),
                ("reply", reply),
                ("close_ticket", json!({ "ticket": ticket })),
            ] {
                ensure!(call(platform, key, tool, arguments, &peer).await?, "the sample plugin failed at {tool}");
            }
        }
    }
    Ok(gateway::flush(platform).await?)
}

/// Returns once it is held. Like a real client, the caller keeps asking, so an approval does run it.
async fn hold_a_call(platform: &Platform, key: String) -> Result<()> {
    let (platform, (peer, mut events)) = (platform.clone(), Peer::new(false, Object::new()));
    tokio::spawn(async move {
        let attempt = async || call(&platform, &key, "delete_ticket", json!({ "ticket": 42 }), &peer).await;
        loop {
            let asked = platform.clock.now();
            // Only a call that is still pending takes this long.
            if !matches!(attempt().await, Ok(false)) || platform.clock.now().since(asked) < gateway::HOLD_LIMIT {
                return;
            }
        }
    });
    ensure!(matches!(events.recv().await, Some(Event::Delay)), "the sample call was not held");
    Ok(())
}

/// Answers whether it succeeded.
async fn call(platform: &Platform, key: &str, tool: &str, arguments: Value, peer: &Peer) -> Result<bool> {
    let address = Address::Tool { plugin: "desk".to_owned(), tool: tool.to_owned() };
    let request = Request { address, arguments: object(arguments), continuation: Object::new() };
    let reply = Pass::of(platform, key).await?.call(request, peer).await?;
    Ok(reply.is_ok_and(|result| !result.contains_key("isError")))
}

impl<'a> Person<'a> {
    async fn of(platform: &'a Platform, email: &str, team: Option<&str>) -> Result<Self> {
        let bearer = Bearer::of_session(platform, &admin::session(platform, email).await?.reveal()).await?;
        Ok(Self { platform, actor: bearer.act(platform, team.map(|team| team.to_owned().into()).as_ref()).await? })
    }

    /// Returns once the request is applied.
    async fn approve(&self, change: &str) -> Result<()> {
        let mut changes = self.platform.db.watch(self.actor.workspace.as_str());
        let show = async |field: &str| text(&self.run("change.show", json!({ "change": change })).await?, field);
        self.run("change.approve", json!({ "change": change, "digest": show("digest").await? })).await?;
        while show("state").await? == "applying" {
            changes.changed_or_soon().await;
        }
        Ok(())
    }

    async fn run(&self, op: &str, input: Value) -> Result<Value> {
        let completion = self.platform.run(&self.actor, self.platform.registry.find(op)?, input).await?;
        Ok(api::output(self.platform, &self.actor, completion))
    }
}

fn text(output: &Value, field: &str) -> Result<String> {
    output.get(field).and_then(Value::as_str).map(str::to_owned).with_context(|| format!("no {field} in the answer"))
}
