//! One plugin's functions, as the policy and clients see them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Plugin, listing};
use crate::policy::{Doubt, Effect, Function, FunctionType, Rule, Selector, Selectors, Traits, plugin_and_tool};
use crate::vault;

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
    pub definition: Arc<Value>,
    /// False while no definition of it has been accepted.
    pub is_listed: bool,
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
                definition: Arc::clone(definition),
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
        let unlisted = || {
            let server = self.plugin.unlisted().next().filter(|_| is_possible)?;
            // Its calls ask until it is listed, whatever the plugin would allow.
            let asking = |rule: &Rule| Rule { effect: rule.effect.max(Effect::Ask), ..rule.clone() };
            let suggested = self.suggested.iter().map(asking).collect();
            Some(self.unlisted(name, server, UNKNOWN, suggested))
        };
        self.functions.get(name).cloned().or_else(unlisted)
    }

    /// What an earlier version's function is in this one. If its server is not listed, what it would be if unchanged.
    pub fn successor(&self, earlier: &Offered) -> Option<Function> {
        let (tool, manifest) = (earlier.function.tool(), &self.plugin.manifest);
        let unchanged = || Function {
            declared: manifest.traits(tool, listing::annotated(&earlier.definition)),
            suggested: manifest.suggested_rules(|name| name == tool).into(),
            ..earlier.function.clone()
        };
        let listed = self.functions.get(tool).map(|offered| offered.function.clone());
        listed.or_else(|| self.plugin.unlisted().next().map(|_| unchanged()))
    }

    /// The [`READS`], if it has a server to answer them.
    pub fn readings(&self) -> impl Iterator<Item = Arc<Offered>> {
        READS.iter().filter_map(|method| self.reading(method, &self.plugin.manifest.servers.first()?.name))
    }

    pub fn switchable(&self) -> impl Iterator<Item = Arc<Offered>> {
        self.functions.values().cloned().chain(self.readings())
    }

    pub fn exposed(&self, name: &str) -> Option<Arc<Offered>> {
        self.by_exposed_name.get(name).cloned().or_else(|| self.tool(name.split_once("__")?.1))
    }

    /// One of the [`READS`], as the function that the policy decides it as.
    pub fn reading(&self, method: &str, server: &str) -> Option<Arc<Offered>> {
        let traits = Traits { kind: FunctionType::Read, private_data: true, ..Traits::default() };
        READS.contains(&method).then(|| self.unlisted(method, server, traits, Arc::clone(&self.suggested)))
    }

    /// Those of its functions that these full names or patterns are for.
    pub fn named_by<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Arc<Offered>> {
        let own = names.filter(|name| plugin_and_tool(name).0 == self.plugin.name());
        let named: Selectors = own.map(Selector::from).collect();
        let functions = self.functions.values().filter(|_| named.iter().len() > 0);
        functions.filter(|one| named.includes(&one.function.name, Traits::default())).cloned().collect()
    }

    /// Its functions, and a stand-in for each other thing that its suggested policy may decide.
    pub(super) fn decided(&self) -> Vec<Arc<Offered>> {
        let selectors = self.suggested.iter().flat_map(|rule| rule.functions.iter()).map(ToString::to_string);
        let named = selectors.filter_map(|name| self.tool(plugin_and_tool(&name).1));
        let reads = READS.iter().filter_map(|method| self.reading(method, "")).filter(|_| !self.suggested.is_empty());
        self.functions.values().cloned().chain(named).chain(reads).collect()
    }

    fn unlisted(&self, name: &str, server: &str, declared: Traits, suggested: Arc<[Rule]>) -> Arc<Offered> {
        let full_name = format!("{}.{name}", self.plugin.name());
        let doubt = self.plugin.awaited.contains(&full_name).then_some(Doubt::SwitchPending);
        Arc::new(Offered {
            function: Function { name: full_name, declared, doubt, suggested },
            server: server.to_owned(),
            exposed_name: exposed_name(self.plugin.name(), name),
            definition: json!({}).into(),
            is_listed: false,
        })
    }
}

impl Offered {
    /// A function of which only the full name is known.
    pub fn unknown(name: &str) -> Self {
        let (plugin, tool) = plugin_and_tool(name);
        let function = Function { name: name.to_owned(), declared: UNKNOWN, doubt: None, suggested: [].into() };
        Self {
            function,
            server: String::new(),
            exposed_name: exposed_name(plugin, tool),
            definition: json!({}).into(),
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
