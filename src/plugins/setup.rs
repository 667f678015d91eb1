//! A workspace's plugins and policy in the form that decides calls, remembered while its generation lasts.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{Plugin, PluginId, listing};
use crate::base::{Error, Name, Result, closest};
use crate::db::{Conn, sql};
use crate::ops::{Context, Platform, WorkspaceId, generation};
use crate::policy::{Engine, Function, FunctionType, Plan, Policy, Rule, Traits, Version};
use crate::{phrase, vault};

/// The most that real clients take.
const MAX_EXPOSED_CHARACTERS: usize = 64;
/// The methods that read from a plugin without a tool. Each is decided as a function of that name.
pub const READS: [&str; 3] = ["resources/read", "prompts/get", "completion/complete"];

pub struct Setup {
    pub generation: i64,
    pub plugins: BTreeMap<String, Arc<Installed>>,
    pub with_hooks: Vec<Arc<Installed>>,
    pub ruling: Arc<Ruling>,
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
struct Remembered(Mutex<HashMap<String, Arc<Setup>>>);

impl Setup {
    pub async fn of(cx: &mut Context) -> Result<Arc<Self>> {
        Self::current(&cx.platform, &mut cx.conn, &cx.actor.workspace).await
    }

    pub async fn current(platform: &Platform, conn: &mut Conn, workspace: &WorkspaceId) -> Result<Arc<Self>> {
        // Read first: whatever changes after this makes what follows look stale, and never the reverse.
        let generation = generation::of(conn, workspace).await?;
        let generation = generation.ok_or_else(|| Error::not_found(phrase!(error_no_workspace)))?;
        let remembered = platform.shared::<Remembered>();
        let known = remembered.0.lock().get(workspace.as_str()).cloned();
        if let Some(known) = known.as_ref().filter(|known| known.generation == generation) {
            return Ok(Arc::clone(known));
        }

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
        let rows: Vec<(PluginId, String, i64)> =
            sql!("SELECT id, name, revision FROM plugins WHERE workspace_id = $1", workspace).all(conn).await?;
        let mut plugins = BTreeMap::<String, Arc<Installed>>::new();
        for (id, name, revision) in rows {
            let same = known.as_ref().and_then(|known| known.plugins.get(&name));
            let installed = match same.filter(|same| same.plugin.id == id && same.revision == revision) {
                Some(same) => Some(Arc::clone(same)),
                None => Plugin::load(conn, workspace, &id).await?.map(|plugin| Installed::new(plugin, revision).into()),
            };
            plugins.extend(installed.map(|installed| (name, installed)));
        }
        let with_hooks = plugins.values().filter(|one| !one.plugin.manifest.hooks.is_empty()).cloned().collect();
        let setup = Arc::new(Self { generation, plugins, with_hooks, ruling, plans: Mutex::default() });
        if !conn.is_transaction() {
            remembered.0.lock().insert(workspace.to_string(), Arc::clone(&setup));
        }
        Ok(setup)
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
    pub(super) fn new(plugin: Plugin, revision: i64) -> Self {
        let Plugin { manifest, listing, offered, .. } = &plugin;
        let suggested = manifest.suggested_rules(|name| listing.tools().any(|(_, tool, _)| tool == name)).into();
        let changed = listing.differences(offered);
        let (mut functions, mut by_exposed_name) = (BTreeMap::new(), HashMap::new());
        let accepted = listing.tools().map(|tool| (tool, true));
        for ((server, tool, definition), is_listed) in accepted.chain(offered.tools().map(|tool| (tool, false))) {
            if functions.contains_key(tool) || manifest.hooks.iter().any(|hook| hook.tool == tool) {
                continue;
            }
            let offered = Arc::new(Offered {
                function: Function {
                    name: format!("{}.{tool}", manifest.name),
                    declared: manifest.traits(tool, listing::annotated(definition)),
                    is_changed: changed.contains_key(tool),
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
        let unknown = Traits { sends_out: true, outside_input: true, ..Traits::default() };
        let unlisted = || Some(self.unlisted(name, self.plugin.unlisted().next().filter(|_| is_possible)?, unknown));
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

    /// Its functions, and a stand-in for each other thing that its suggested policy may decide.
    pub fn decided(&self) -> Vec<Arc<Offered>> {
        let selectors = self.suggested.iter().flat_map(|rule| &rule.functions.0).map(ToString::to_string);
        let named = selectors.filter_map(|name| self.tool(name.split_once('.').map_or(&name, |(_, tool)| tool)));
        let reads = READS.iter().filter_map(|method| self.reading(method, "")).filter(|_| !self.suggested.is_empty());
        self.functions.values().cloned().chain(named).chain(reads).collect()
    }

    fn unlisted(&self, name: &str, server: &str, declared: Traits) -> Arc<Offered> {
        let (full_name, suggested) = (format!("{}.{name}", self.plugin.name()), Arc::clone(&self.suggested));
        Arc::new(Offered {
            function: Function { name: full_name, declared, is_changed: false, suggested },
            server: server.to_owned(),
            exposed_name: exposed_name(self.plugin.name(), name),
            definition: json!({}),
            is_listed: false,
        })
    }
}

impl Offered {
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
