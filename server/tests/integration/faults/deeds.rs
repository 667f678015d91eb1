//! What people do during a fault run. Any of it may fail.

use std::cell::{Cell, RefCell};

use fastrand::Rng;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::ledger::Ledger;
use crate::support::{Browser, Client, Installation, PASSWORD, Process};

pub struct People {
    pub owner: Client,
    admin: Client,
    member: Client,
    agent: Client,
    pub acknowledged: RefCell<Acknowledged>,
    /// Makes each budget, call and note different from all others.
    count: Cell<u32>,
    approved_calls: RefCell<Vec<Value>>,
}

#[derive(Default)]
pub struct Acknowledged {
    pub budgets: Vec<u32>,
    pub approvals: Vec<Value>,
    pub notes: Vec<String>,
}

impl People {
    pub async fn join(installation: &Installation, server: &Process) -> Self {
        let owner = installation.owner(server).await;
        let owner = owner.within(owner.ok("workspace.create", json!({ "name": "Team" })).await["id"].as_str().unwrap());
        let join = async |role: &str| {
            let link = owner.invite(&format!("{role}@example.com"), role).await;
            Browser::new(&server.url).post(&link, &[("name", role), ("password", PASSWORD)]).await;
            owner.with_token(installation.output(&format!("admin token {role}@example.com"), "").await.trim())
        };
        let (admin, member, agent) = (join("admin").await, join("member").await, owner.agent().await);
        owner.ok("budget.set", json!({ "monthly_usd": 100 })).await;
        Self {
            owner,
            admin,
            member,
            agent,
            acknowledged: RefCell::default(),
            count: 100.into(),
            approved_calls: RefCell::default(),
        }
    }

    pub async fn act(&self, mut rng: Rng, app: &Ledger) -> Option<()> {
        let (number, boss) = (self.count.replace(self.count.get() + 1) + 1, rng.choice([&self.owner, &self.admin])?);
        let text = json!({ "text": format!("call {number}") });
        match rng.u8(..16) {
            0 => {
                boss.attempt("budget.set", json!({ "monthly_usd": number, "reason": "More" })).await?;
                self.acknowledged.borrow_mut().budgets.push(number);
            }
            1 => {
                let op = rng.choice(["app.start", "app.start", "app.start", "app.start", "app.stop", "app.backup"])?;
                boss.attempt(op, app.input()).await?;
            }
            2 if rng.u8(..4) == 0 => drop(self.agent.attempt("app.restart", app.input()).await?),
            3 => {
                let changes = boss.attempt("change.list", json!({})).await?;
                let change = changes["items"].as_array()?.iter().find(|change| change["state"] == "waiting")?;
                boss.attempt("change.approve", json!({ "change": change["id"], "digest": change["digest"] })).await?;
                self.acknowledged.borrow_mut().approvals.push(change["id"].clone());
            }
            2 | 4 => drop(self.agent.attempt_tool("desk__read", text).await?),
            5 => drop(self.agent.attempt_tool("desk__post", text).await?),
            6 | 7 => {
                let call = json!({ "call": boss.attempt("call.list", json!({})).await?["items"].get(0)?["id"] });
                self.approved_calls.borrow_mut().push(call.clone());
                boss.attempt("call.approve", call).await?;
            }
            8 | 9 => {
                let call = self.approved_calls.borrow().iter().rev().take(3).nth(rng.usize(..3))?.clone();
                self.agent.attempt_tool("countersign__resume", call).await?;
            }
            10 => drop(self.member.attempt("chat.send", text).await?),
            11 => drop(self.member.attempt("agent.run", json!({ "agent": "clerk.work", "text": "Go" })).await?),
            _ => {
                let insert = format!("query(\"INSERT INTO notes VALUES ('n{number}')\")");
                let answer = app.browser.request(Method::POST, "/run").body(insert).send().await.ok()?;
                (answer.text().await.ok()? == "[]")
                    .then(|| self.acknowledged.borrow_mut().notes.push(format!("n{number}")));
            }
        }
        Some(())
    }
}
