//! `plugin.toml`.

mod agents;
mod grants;
mod server;

use std::collections::{BTreeMap, BTreeSet};

pub use agents::{Agent, Flow, Risk, Trigger, check_schedule};
pub use grants::{Grants, Imported, ImportedHook};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use server::Server;

use super::template;
use super::values::{ConnectionSlot, SecretSlot, Setting};
use crate::base::{Language, Phrase, closest};
use crate::net::{Host, web_address};
use crate::phrase;
use crate::policy::condition::Condition;
use crate::policy::{Effect, FunctionType, Rule, Selector, Selectors, Traits};

/// The gateway's own tools have this prefix.
pub(super) const RESERVED_NAME: &str = "countersign";
const MAX_NAME_CHARACTERS: usize = 32;
pub(super) const MAX_DESCRIPTION_CHARACTERS: usize = 1000;
const MAX_SERVERS: usize = 20;
const MAX_ITEMS: usize = 100;
const MAX_HOOK_MILLIS: u16 = 10_000;

/// What a plugin is, needs and reaches.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Lower-case letters, digits and hyphens.
    pub name: String,
    pub version: String,
    pub description: String,
    pub homepage: Option<String>,
    /// The description in other languages, by their codes.
    #[serde(default)]
    pub translations: BTreeMap<String, String>,
    /// What its local servers may reach: `host`, `host:port`, `*.domain` or `*`.
    #[serde(default)]
    pub hosts: Vec<String>,
    #[serde(default)]
    pub servers: Vec<Server>,
    #[serde(default)]
    pub settings: BTreeMap<String, Setting>,
    #[serde(default)]
    pub secrets: BTreeMap<String, SecretSlot>,
    #[serde(default)]
    pub connections: BTreeMap<String, ConnectionSlot>,
    /// What its tools do, by their own names, in place of their MCP annotations.
    #[serde(default)]
    pub functions: BTreeMap<String, Declaration>,
    /// Rules for its own tools, which decide where no rule of the workspace does.
    #[serde(default)]
    pub policy: Vec<Suggestion>,
    #[serde(default)]
    pub hooks: Vec<Hook>,
    #[serde(default)]
    pub agents: BTreeMap<String, Agent>,
    #[serde(default)]
    pub flows: BTreeMap<String, Flow>,
    #[serde(default)]
    pub triggers: BTreeMap<String, Trigger>,
    #[serde(default)]
    pub grants: Grants,
    /// Written by an import, and not by authors.
    pub imported: Option<Imported>,
}

/// With a `type`, what is left out is false. Without, it is what the tool's annotations say.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    #[serde(rename = "type")]
    kind: Option<FunctionType>,
    sends_out: Option<bool>,
    private_data: Option<bool>,
    outside_input: Option<bool>,
    /// It never does better than Ask.
    requires_approval: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Suggestion {
    functions: Selectors,
    condition: Option<String>,
    effect: SuggestedEffect,
    reason: Option<String>,
    /// What a judge would be asked.
    pub question: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum SuggestedEffect {
    Allow,
    Ask,
    /// There is no judge yet, so it asks.
    Judge,
    Refuse,
}

/// A tool of this plugin that is asked about other plugins' calls. It can only make a decision stricter.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    pub event: HookEvent,
    pub functions: Selectors,
    pub tool: String,
    /// What it may answer besides `allow`. Anything else, and any failure, asks.
    pub decisions: BTreeSet<Effect>,
    pub timeout_ms: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HookEvent {
    BeforeCall,
}

impl Manifest {
    pub const FILE: &str = "plugin.toml";

    pub fn parse(text: &str) -> Result<Self, Phrase> {
        let at = |offset: usize, cause: Phrase| {
            phrase!(
                file_at_line,
                line = text.get(..offset).unwrap_or_default().matches('\n').count() + 1,
                cause = cause
            )
        };
        let manifest: Self = toml::from_str(text)
            .map_err(|error| at(error.span().unwrap_or_default().start, Phrase::verbatim(error.message())))?;
        manifest.check().map_err(|problem| Self::locate(text, problem))?;
        Ok(manifest)
    }

    /// Adds the line to a problem, as far as what it quotes can be found there.
    pub(super) fn locate(text: &str, problem: Phrase) -> Phrase {
        let quoted =
            ["name", "host", "schedule", "server", "text", "what"].into_iter().find_map(|name| problem.text_of(name));
        let is_word = |c: char| c.is_alphanumeric() || "_-".contains(c);
        let holds = |line: &str, word: &str| {
            line.match_indices(word).any(|(at, _)| {
                !line.get(..at).unwrap_or_default().ends_with(is_word)
                    && !line.get(at + word.len()..).unwrap_or_default().starts_with(is_word)
            })
        };
        let mut lines = text.lines().zip(1_usize..).filter(|(line, _)| !line.trim_start().starts_with('#'));
        match quoted.and_then(|word| lines.find(|(line, _)| holds(line, word))) {
            Some((_, line)) => phrase!(file_at_line, line = line, cause = problem),
            None => problem,
        }
    }

    pub fn json_schema() -> serde_json::Value {
        schemars::schema_for!(Self).to_value()
    }

    pub fn description_in(&self, language: Language) -> &str {
        self.translations.get(&language.to_string()).unwrap_or(&self.description)
    }

    /// The grants that it asks for.
    pub fn asked(&self) -> Grants {
        let hooks =
            self.imported.as_ref().is_some_and(|imported| !imported.hooks.is_empty() || !imported.commands.is_empty());
        Grants { hooks, ..self.grants.clone() }
    }

    pub fn server(&self, name: &str) -> Option<&Server> {
        self.servers.iter().find(|server| server.name == name)
    }

    pub(super) fn traits(&self, tool: &str, annotated: Traits) -> Traits {
        let Some(declared) = self.functions.get(tool) else { return annotated };
        let usual = declared.kind.map_or(annotated, |kind| Traits { kind, ..Traits::default() });
        Traits {
            kind: usual.kind,
            sends_out: declared.sends_out.unwrap_or(usual.sends_out),
            private_data: declared.private_data.unwrap_or(usual.private_data),
            outside_input: declared.outside_input.unwrap_or(usual.outside_input),
            requires_approval: declared.requires_approval.unwrap_or(false) || annotated.requires_approval,
        }
    }

    /// The suggested policy, with functions by their full names. A tool called `read` is not the group.
    pub(super) fn suggested_rules(&self, is_tool: impl Fn(&str) -> bool) -> Vec<Rule> {
        let prefix = format!("{}.", self.name);
        let in_full = |selector: &Selector| match (selector, selector.to_string()) {
            (Selector::Group(_), name) if !is_tool(&name) => selector.clone(),
            (_, name) => format!("{prefix}{}", name.strip_prefix(&prefix).unwrap_or(&name)).as_str().into(),
        };
        let rule = |Suggestion { functions, condition, effect, reason, question }: &Suggestion| {
            let effect = match effect {
                SuggestedEffect::Allow => Effect::Allow,
                SuggestedEffect::Ask | SuggestedEffect::Judge => Effect::Ask,
                SuggestedEffect::Refuse => Effect::Refuse,
            };
            let reason = reason.as_ref().or(question.as_ref()).cloned().unwrap_or_default();
            Rule { condition: condition.clone(), ..Rule::new(functions.iter().map(in_full).collect(), effect, reason) }
        };
        self.policy.iter().map(rule).collect()
    }

    pub(super) fn check(&self) -> Result<(), Phrase> {
        require_name(&self.name)?;
        require(self.name != RESERVED_NAME, || phrase!(manifest_name, name = &self.name, limit = MAX_NAME_CHARACTERS))?;
        require(is_version(&self.version), || phrase!(manifest_version, what = "version"))?;
        for (what, count, limit) in [
            ("description", self.description.chars().count(), MAX_DESCRIPTION_CHARACTERS),
            ("servers", self.servers.len(), MAX_SERVERS),
            ("hosts", self.hosts.len(), MAX_ITEMS),
            ("settings", self.settings.len(), MAX_ITEMS),
            ("secrets", self.secrets.len(), MAX_ITEMS),
            ("connections", self.connections.len(), MAX_SERVERS),
            ("agents", self.agents.len(), MAX_ITEMS),
            ("flows", self.flows.len(), MAX_ITEMS),
            ("triggers", self.triggers.len(), MAX_ITEMS),
            ("grants", self.grants.uses.len() + self.grants.provides.len() + self.grants.reads.len(), MAX_ITEMS),
            ("policy", self.policy.len(), MAX_ITEMS),
            ("hooks", self.hooks.len(), MAX_SERVERS),
        ] {
            require(count <= limit, || phrase!(manifest_too_many, what = what, limit = limit))?;
        }
        for name in self.settings.keys().chain(self.secrets.keys()).chain(self.connections.keys()) {
            let is_plain =
                !name.starts_with('-') && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
            require(is_plain && (1..=64).contains(&name.len()), || phrase!(manifest_value_name, name = name))?;
        }
        for (name, setting) in &self.settings {
            setting.default.clone().map(|default| setting.accept(name, default)).transpose()?;
        }
        for host in &self.hosts {
            self.check_placeholders(host, false)?;
            if template::placeholders(host).next().is_none() {
                host.parse::<Host>().map_err(|_| phrase!(error_host, host = host))?;
            }
        }
        for (position, server) in self.servers.iter().enumerate() {
            let is_first = self.servers.iter().position(|other| other.name == server.name) == Some(position);
            require(is_first, || phrase!(manifest_server_twice, server = &server.name))?;
            self.check_server(server)?;
        }
        for Suggestion { condition, effect, reason, question, .. } in &self.policy {
            condition.as_deref().map(Condition::parse).transpose().map_err(|flaw| {
                let text = condition.as_deref().unwrap_or_default().trim().lines().next().unwrap_or_default();
                phrase!(manifest_condition, text = text, problem = flaw.phrase())
            })?;
            let is_judge = *effect == SuggestedEffect::Judge;
            require(question.is_some() == is_judge && (is_judge || reason.is_some()), || {
                phrase!(manifest_suggestion, what = "policy")
            })?;
        }
        self.grants.check(&self.name)?;
        self.check_agents()?;
        require(self.hooks.iter().all(|hook| (1..=MAX_HOOK_MILLIS).contains(&hook.timeout_ms)), || {
            phrase!(manifest_too_many, what = "timeout_ms", limit = usize::from(MAX_HOOK_MILLIS))
        })
    }

    fn check_server(&self, server: &Server) -> Result<(), Phrase> {
        require_name(&server.name)?;
        let is_one_kind = match &server.url {
            Some(_) => server.command.is_empty() && server.env.is_empty(),
            None => !server.command.is_empty() && server.headers.is_empty(),
        };
        require(is_one_kind, || phrase!(manifest_server_kind, server = &server.name))?;
        if let Some(url) = server.url.as_ref().filter(|url| !url.starts_with('{')) {
            let is_web = web_address(&template::fill(url, |_| Some("1".to_owned())).unwrap_or_default());
            require(is_web.is_some(), || phrase!(manifest_url, server = &server.name))?;
        }
        require(server.package().is_some() == server.runs_a_package(), || {
            phrase!(manifest_package, server = &server.name)
        })?;
        server.command.iter().try_for_each(|argument| self.check_placeholders(argument, server.runs_a_package()))?;
        let private = server.url.iter().chain(server.headers.values()).chain(server.env.values());
        private.into_iter().try_for_each(|text| self.check_placeholders(text, true))
    }

    /// Anyone on the machine can read a command's arguments, so secrets stay out of them. A package's
    /// arguments are handed over unseen.
    fn check_placeholders(&self, text: &str, may_hold_secrets: bool) -> Result<(), Phrase> {
        let settings = self.settings.keys().map(|name| format!("settings.{name}"));
        let fields = self
            .connections
            .iter()
            .flat_map(|(name, slot)| slot.kind.fields().iter().map(move |field| format!("connections.{name}.{field}")));
        let settings = settings.chain(fields);
        let known: Vec<String> = settings.chain(self.secrets.keys().map(|name| format!("secrets.{name}"))).collect();
        for placeholder in template::placeholders(text).filter(|placeholder| placeholder.contains('.')) {
            require(known.iter().any(|name| name == placeholder), || {
                closest(placeholder, known.iter().map(String::as_str))
            })?;
            require(may_hold_secrets || !template::is_secret(placeholder), || {
                phrase!(manifest_secret_exposed, name = placeholder)
            })?;
        }
        Ok(())
    }
}

/// What is left of any text as the name of a plugin or a server.
pub fn tidy_name(text: &str) -> String {
    format!("{:.MAX_NAME_CHARACTERS$}", crate::base::slug(text)).trim_end_matches('-').to_owned()
}

pub(super) fn is_version(text: &str) -> bool {
    (1..=40).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || ".+-".contains(c))
}

/// No dot and no underscore, since those part a plugin's name from a function's.
fn require_name(name: &str) -> Result<(), Phrase> {
    require(!name.is_empty() && name == tidy_name(name), || {
        phrase!(manifest_name, name = format!("{name:.100}"), limit = MAX_NAME_CHARACTERS)
    })
}

fn require(holds: bool, problem: impl FnOnce() -> Phrase) -> Result<(), Phrase> {
    if holds { Ok(()) } else { Err(problem()) }
}

#[cfg(test)]
#[test]
fn fuzz_manifests() {
    let seeds = [
        include_str!("../../../catalog/hub/follow-up/plugin.toml"),
        include_str!("../../../catalog/hub/git/plugin.toml"),
        include_str!("../../../catalog/hub/github/plugin.toml"),
        include_str!("../../../catalog/hub/mail/plugin.toml"),
        include_str!("../../../catalog/hub/release-notes/plugin.toml"),
        include_str!("../../../catalog/hub/secret-guard/plugin.toml"),
    ];
    crate::base::fuzz(&seeds, |text| {
        Manifest::parse(text).map(|manifest| drop((manifest.asked(), manifest.suggested_rules(|_| true))))
    });
}
