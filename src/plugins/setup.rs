//! A workspace's plugins and policy in the form that decides calls, remembered while its generation lasts.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{Plugin, PluginId, listing};
use crate::base::{Error, Name, Result, closest};
use crate::db::{Conn, sql};
use crate::ops::{Context, Platform, WorkspaceId, generation};
use crate::policy::{
    Comparison, Doubt, Engine, Function, FunctionType, Plan, Policy, Rule, Selector, Selectors, Traits, Version,
    compare,
};
use crate::{phrase, vault};

/// The most that real clients take.
const MAX_EXPOSED_CHARACTERS: usize = 64;
/// As MCP has it for a tool that says nothing of itself.
const UNKNOWN: Traits = Traits {
    kind: FunctionType::Unknown,
    sends_out: true,
    private_data: false,
    outside_input: true,
    requires_approval: false,
};
/// The methods that read from a plugin without a tool. Each is decided as a function of that name.
pub const READS: [&str; 3] = ["resources/read", "prompts/get", "completion/complete"];

pub struct Setup {
    pub generation: i64,
    pub plugins: BTreeMap<String, Arc<Installed>>,
    pub with_hooks: Vec<Arc<Installed>>,
    pub ruling: Arc<Ruling>,
    /// The one replica on which its local servers run, so that each has one copy of what it saves.
    pub machine: Option<String>,
    plans: Mutex<HashMap<String, Arc<Plan>>>,
}

/// The policy in force.
pub struct Ruling {
    pub version: i64,
    pub policy: Policy,
    pub engine: Engine,
}

pub struct Installed {
    pub plugin: Plugin,
    /// Changes whenever the plugin does.
    pub revision: i64,
    /// By their tools' own names.
    pub functions: BTreeMap<String, Arc<Offered>>,
    by_exposed_name: HashMap<String, Arc<Offered>>,
    pub suggested: Arc<[Rule]>,
}

pub struct Offered {
    pub function: Function,
    pub server: String,
    /// Such as `desk__post`.
    pub exposed_name: String,
    pub definition: Value,
    /// False while no definition of it has been accepted.
    pub is_listed: bool,
}

#[derive(Default)]
struct Remembered {
    setups: Mutex<HashMap<String, Arc<Setup>>>,
    /// Held while a workspace's is built, so that the calls which arrive meanwhile do not each build it too.
    turns: Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>,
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
                let policy = Version::policy(conn, workspace, version).await?.unwrap_or_default();
                tokio::task::spawn_blocking(move || Ruling { version, engine: Engine::new(&policy), policy })
                    .await?
                    .into()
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
        Ok(Arc::new(Self { generation, plugins, with_hooks, ruling, machine, plans: Mutex::default() }))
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

    /// By its full name.
    pub fn function(&self, typed: &str) -> Result<&Arc<Offered>> {
        let found =
            typed.trim().split_once('.').and_then(|(plugin, tool)| self.plugins.get(plugin)?.functions.get(tool));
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

impl Installed {
    pub(super) fn suggestions(plugin: &Plugin) -> Arc<[Rule]> {
        plugin.manifest.suggested_rules(|name| plugin.listing.tools().any(|(_, tool, _)| tool == name)).into()
    }

    pub fn new(plugin: Plugin, revision: i64) -> Self {
        let Plugin { manifest, listing, offered, .. } = &plugin;
        let suggested = Self::suggestions(&plugin);
        let changed = listing.differences(offered);
        let (mut functions, mut by_exposed_name) = (BTreeMap::new(), HashMap::new());
        let accepted = listing.tools().map(|tool| (tool, true));
        for ((server, tool, definition), is_listed) in accepted.chain(offered.tools().map(|tool| (tool, false))) {
            if functions.contains_key(tool) || manifest.hooks.iter().any(|hook| hook.tool == tool) {
                continue;
            }
            let name = format!("{}.{tool}", manifest.name);
            let is_pending = plugin.awaited.contains(&name).then_some(Doubt::SwitchPending);
            let offered = Arc::new(Offered {
                function: Function {
                    name,
                    declared: manifest.traits(tool, listing::annotated(definition)),
                    doubt: changed.contains_key(tool).then_some(Doubt::Changed).or(is_pending),
                    suggested: Arc::clone(&suggested),
                },
                server: server.to_owned(),
                exposed_name: exposed_name(&manifest.name, tool),
                definition: definition.clone(),
                is_listed,
            });
            by_exposed_name.entry(offered.exposed_name.clone()).or_insert_with(|| Arc::clone(&offered));
            functions.insert(tool.to_owned(), offered);
        }
        Self { plugin, revision, functions, by_exposed_name, suggested }
    }

    /// A server that is not listed yet may have any tool, of which nothing is known.
    pub fn tool(&self, name: &str) -> Option<Arc<Offered>> {
        let is_possible = name.len() <= MAX_EXPOSED_CHARACTERS && !name.contains(char::is_control);
        let unlisted = || Some(self.unlisted(name, self.plugin.unlisted().next().filter(|_| is_possible)?, UNKNOWN));
        self.functions.get(name).cloned().or_else(unlisted)
    }

    pub fn exposed(&self, name: &str) -> Option<Arc<Offered>> {
        self.by_exposed_name.get(name).cloned().or_else(|| self.tool(name.split_once("__")?.1))
    }

    /// One of the [`READS`], as the function that the policy decides it as.
    pub fn reading(&self, method: &str, server: &str) -> Option<Arc<Offered>> {
        let traits = Traits { kind: FunctionType::Read, private_data: true, ..Traits::default() };
        READS.contains(&method).then(|| self.unlisted(method, server, traits))
    }

    /// Those of its functions that these full names or patterns are for.
    pub fn named_by<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Arc<Offered>> {
        let own = names.filter(|name| name.split('.').next() == Some(self.plugin.name()));
        let named: Selectors = own.map(Selector::from).collect();
        let functions = self.functions.values().filter(|_| named.iter().len() > 0);
        functions.filter(|one| named.includes(&one.function.name, Traits::default())).cloned().collect()
    }

    /// Its functions, and a stand-in for each other thing that its suggested policy may decide.
    fn decided(&self) -> Vec<Arc<Offered>> {
        let selectors = self.suggested.iter().flat_map(|rule| rule.functions.iter()).map(ToString::to_string);
        let named = selectors.filter_map(|name| self.tool(name.split_once('.').map_or(&name, |(_, tool)| tool)));
        let reads = READS.iter().filter_map(|method| self.reading(method, "")).filter(|_| !self.suggested.is_empty());
        self.functions.values().cloned().chain(named).chain(reads).collect()
    }

    fn unlisted(&self, name: &str, server: &str, declared: Traits) -> Arc<Offered> {
        let (full_name, suggested) = (format!("{}.{name}", self.plugin.name()), Arc::clone(&self.suggested));
        let doubt = self.plugin.awaited.contains(&full_name).then_some(Doubt::SwitchPending);
        Arc::new(Offered {
            function: Function { name: full_name, declared, doubt, suggested },
            server: server.to_owned(),
            exposed_name: exposed_name(self.plugin.name(), name),
            definition: json!({}),
            is_listed: false,
        })
    }
}

impl Offered {
    /// A function of which only the full name is known.
    pub fn unknown(name: &str) -> Self {
        let (plugin, tool) = name.split_once('.').unwrap_or(("", name));
        let function = Function { name: name.to_owned(), declared: UNKNOWN, doubt: None, suggested: [].into() };
        Self {
            function,
            server: String::new(),
            exposed_name: exposed_name(plugin, tool),
            definition: json!({}),
            is_listed: false,
        }
    }

    pub fn description(&self) -> &str {
        self.definition.get("description").and_then(Value::as_str).unwrap_or_default()
    }

    pub fn input_schema(&self) -> Option<&Value> {
        self.definition.get("inputSchema")
    }
}

/// A name that had to be changed ends in a hash, so that it stays apart from every other.
fn exposed_name(plugin: &str, tool: &str) -> String {
    let whole = format!("{plugin}__{tool}");
    let safe = whole.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    if safe == whole && whole.len() <= MAX_EXPOSED_CHARACTERS {
        return whole;
    }
    format!("{safe:.width$}_{:.8}", vault::digest(tool), width = MAX_EXPOSED_CHARACTERS - 9)
}
