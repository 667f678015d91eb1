//! A workspace's plugins and policy in the form that decides calls, remembered while its generation lasts.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Installed, Offered, Plugin, PluginId};
use crate::base::{Error, Name, Result, Shared, closest};
use crate::db::{Conn, sql};
use crate::ops::{Context, Platform, WorkspaceId, generation};
use crate::phrase;
use crate::policy::{Comparison, Engine, Plan, Policy, Rule, Version, compare, plugin_and_tool};

pub struct Setup {
    pub generation: i64,
    pub plugins: BTreeMap<String, Arc<Installed>>,
    pub with_hooks: Vec<Arc<Installed>>,
    pub ruling: Arc<Ruling>,
    /// The one replica on which its local servers run, so that each has one copy of what it saves.
    pub machine: Option<String>,
    /// What others have worked out from it alone.
    pub derived: Shared,
    plans: Mutex<HashMap<String, Arc<Plan>>>,
}

/// The policy in force.
pub struct Ruling {
    pub version: i64,
    pub policy: Arc<Policy>,
    pub engine: Engine,
}

#[derive(Default)]
struct Remembered {
    setups: Mutex<HashMap<String, Arc<Setup>>>,
    /// Held while a workspace's is built, so that the calls which arrive meanwhile do not each build it too.
    turns: Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>,
}

impl Ruling {
    /// Without compiling anew if it is the very policy in force.
    pub fn engine_for(&self, policy: &Policy) -> Cow<'_, Engine> {
        if std::ptr::eq(policy, &*self.policy) { Cow::Borrowed(&self.engine) } else { Cow::Owned(Engine::new(policy)) }
    }
}

impl Setup {
    pub async fn of(cx: &mut Context) -> Result<Arc<Self>> {
        Self::current(&cx.platform, &mut cx.conn, &cx.actor.workspace).await
    }

    pub async fn current(platform: &Platform, conn: &mut Conn, workspace: &WorkspaceId) -> Result<Arc<Self>> {
        // Read first: whatever changes after this makes what follows look stale, and never the reverse.
        let generation = generation::of(conn, workspace).await?;
        let generation = generation.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))?;
        let remembered = platform.shared::<Remembered>();
        let recall = || remembered.setups.lock().get(workspace.as_str()).cloned();
        if let Some(known) = recall().filter(|known| known.generation == generation) {
            return Ok(known);
        }
        // What a transaction sees may be rolled back, and it must not wait while it holds a connection.
        if conn.is_transaction() {
            return Self::build(conn, workspace, generation, recall()).await;
        }
        let turn = Arc::clone(remembered.turns.lock().entry(workspace.to_string()).or_default());
        let _turn = turn.lock().await;
        if let Some(known) = recall().filter(|known| known.generation >= generation) {
            return Ok(known);
        }
        let setup = Self::build(conn, workspace, generation, recall()).await?;
        remembered.setups.lock().insert(workspace.to_string(), Arc::clone(&setup));
        Ok(setup)
    }

    /// Takes over from `known` whatever has not changed.
    async fn build(
        conn: &mut Conn,
        workspace: &WorkspaceId,
        generation: i64,
        known: Option<Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let version = Version::latest(conn, workspace).await?;
        let ruling = match known.as_ref().filter(|known| known.ruling.version == version) {
            Some(known) => Arc::clone(&known.ruling),
            None => {
                let policy = Arc::new(Version::policy(conn, workspace, version).await?.unwrap_or_default());
                let ruling = Ruling { version, engine: Engine::new(&policy), policy };
                tokio::task::spawn_blocking(move || {
                    ruling.engine.warm_up();
                    Arc::new(ruling)
                })
                .await?
            }
        };
        let rows: Vec<(PluginId, String, i64, Option<String>)> =
            sql!("SELECT id, name, revision, machine FROM plugins WHERE workspace_id = $1", workspace)
                .all(conn)
                .await?;
        let machine = rows.iter().find_map(|(.., machine)| machine.clone());
        let mut plugins = BTreeMap::<String, Arc<Installed>>::new();
        for (id, name, revision, _) in rows {
            let same = known.as_ref().and_then(|known| known.plugins.get(&name));
            let installed = match same.filter(|same| same.plugin.id == id && same.revision == revision) {
                Some(same) => Some(Arc::clone(same)),
                None => Plugin::load(conn, workspace, &id).await?.map(|plugin| Installed::new(plugin, revision).into()),
            };
            plugins.extend(installed.map(|installed| (name, installed)));
        }
        let with_hooks = plugins.values().filter(|one| !one.plugin.manifest.hooks.is_empty()).cloned().collect();
        let (derived, plans) = Default::default();
        Ok(Arc::new(Self { generation, plugins, with_hooks, ruling, machine, derived, plans }))
    }

    /// The machine of its local servers, if that is another.
    pub fn elsewhere(&self, platform: &Platform) -> Option<&str> {
        self.machine.as_deref().filter(|machine| *machine != platform.machine)
    }

    pub fn plugin(&self, typed: &str) -> Result<&Arc<Installed>> {
        let name = Name::key(typed);
        self.plugins.get(&name).ok_or_else(|| Error::not_found(phrase!(error_no_plugin, name = format!("{name:.100}"))))
    }

    pub fn functions(&self) -> impl Iterator<Item = &Arc<Offered>> {
        self.plugins.values().flat_map(|installed| installed.functions.values())
    }

    pub fn covered_by(&self, rule: &Rule) -> impl Iterator<Item = &Arc<Offered>> {
        self.functions().filter(|one| rule.covers(&one.function.name, self.ruling.policy.traits(&one.function)))
    }

    /// By its full name.
    pub fn function(&self, typed: &str) -> Result<&Arc<Offered>> {
        let (plugin, tool) = plugin_and_tool(typed.trim());
        let found = self.plugins.get(plugin).and_then(|installed| installed.functions.get(tool));
        let names = self.functions().map(|offered| offered.function.name.as_str());
        found.ok_or_else(|| Error::not_found(closest(typed, names)).at("function"))
    }

    /// The functions that a grant's names and patterns are for. Of one that is not installed, nothing is known.
    pub fn named_by(&self, names: &BTreeSet<String>) -> Vec<Arc<Offered>> {
        let plugins = self.plugins.values().filter(|_| !names.is_empty());
        let mut found: Vec<_> = plugins.flat_map(|one| one.named_by(names.iter().map(String::as_str))).collect();
        for name in names.iter().filter(|name| !name.contains(['*', '?'])) {
            if found.iter().all(|one| one.function.name != *name) {
                found.push(Offered::unknown(name).into());
            }
        }
        found
    }

    /// For the installed plugins, with `candidate` in place of any of its name.
    pub fn compare(&self, old: &Policy, new: &Policy, candidate: Option<&Installed>) -> Comparison {
        let is_replaced =
            |one: &Installed| candidate.is_some_and(|candidate| candidate.plugin.name() == one.plugin.name());
        let plugins = self.plugins.values().map(Arc::as_ref).filter(|one| !is_replaced(one)).chain(candidate);
        let decided: Vec<_> = plugins.flat_map(Installed::decided).collect();
        let hooks = self.with_hooks.iter().flat_map(|installed| &installed.plugin.manifest.hooks);
        let hooked: Vec<_> = hooks.map(|hook| &hook.functions).collect();
        compare(old, new, &decided.iter().map(|offered| &offered.function).collect::<Vec<_>>(), &hooked)
    }

    pub fn plan(&self, offered: &Offered) -> Arc<Plan> {
        if let Some(known) = self.plans.lock().get(&offered.function.name) {
            return Arc::clone(known);
        }
        let plan = Arc::new(self.ruling.engine.plan(&offered.function));
        if offered.is_listed {
            self.plans.lock().insert(offered.function.name.clone(), Arc::clone(&plan));
        }
        plan
    }
}
