//! Where an eval calls the assistant's tools: a workspace in a database of its own, which nothing ever works on.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::base::{Clock, Config, Error, Result};
use crate::db::sql;
use crate::ops::{Actor, Completion, Credential, Errand, Platform, Proposer, WorkspaceId};
use crate::people::{Account, admin};
use crate::plugins::{Eval, hub};
use crate::policy::Origin;
use crate::vault;

const PERSON: &str = "person@example.com";

pub(super) struct Stage {
    platform: Platform,
    person: Actor,
    _folder: TempDir,
}

impl Stage {
    pub(super) async fn new(real: &Platform) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let config = Config {
            allow_unconfined: real.config.allow_unconfined,
            ..Config::new(folder.path().to_owned(), real.config.executable.clone())?
        };
        let platform =
            Platform::open(config, Clock::default(), real.registry.clone()).await.map_err(Error::internal)?;
        admin::add_user(&platform, PERSON, &vault::random_secret::<20>()?, true).await?;
        let conn = &mut platform.db.read();
        let (id,) = sql!("SELECT id FROM people").one(conn).await?;
        let account = Account::load(conn, &id).await?;
        let person = account.act(conn, &account.personal_workspace, Credential::Session).await?;
        Ok(Self { platform, person, _folder: folder })
    }

    /// In a new team that has what the eval names. No address counts as typed, so nothing is ever fetched.
    pub(super) async fn set(&self, plugin: &str, eval: &Eval) -> Result<Proposer> {
        let team = self.run(&self.person, "workspace.create", json!({ "name": "Team" })).await?;
        let workspace = WorkspaceId::from(team.get("id").and_then(Value::as_str).unwrap_or_default().to_owned());
        let mut actor = Actor { workspace, ..self.person.clone() };
        self.run(
            &actor,
            "server.runner.allow",
            json!({ "workspace": actor.workspace, "runner": "built_in", "allowed": true }),
        )
        .await?;
        for name in &eval.installed {
            self.run(&actor, "plugin.install", json!({ "source": format!("{}{name}", hub::PREFIX) })).await?;
        }
        (actor.permissions, actor.credential, actor.is_server_admin) =
            (&actor.permissions - &eval.lacks, Credential::Delegated, false);
        let typed = eval.started_by.is_none_or(|origin| origin == Origin::Person).then(String::new);
        Ok(Proposer::new(&self.platform, actor, Errand { job: None, plugin: Some(plugin.to_owned()), typed }))
    }

    async fn run(&self, actor: &Actor, op: &str, input: Value) -> Result<Value> {
        self.platform.run(actor, self.platform.registry.find(op)?, input).await.map(Completion::into_output)
    }
}
