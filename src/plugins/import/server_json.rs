//! The MCP registry's `server.json`, in each of its revisions, and its API's answers.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use super::variables::{Input, names_a_secret};
use super::{one_of, typed};
use crate::base::{Phrase, Result};
use crate::net::Host;
use crate::phrase;
use crate::plugins::manifest::{Server, is_version};
use crate::plugins::package::in_file;
use crate::plugins::tidy_name;
use crate::plugins::values::text;

pub(super) const FILE: &str = "server.json";
const GENERIC_NAMES: [&str; 3] = ["mcp", "mcp-server", "server"];
/// Where ToolHive's catalog says what each of a server's packages reaches.
const PERMISSIONS: &str = "/io.modelcontextprotocol.registry~1publisher-provided/io.github.stacklok";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Registered {
    name: String,
    description: String,
    version: String,
    version_detail: BTreeMap<String, Value>,
    #[serde(rename = "websiteUrl", alias = "website_url")]
    website: Option<String>,
    packages: Vec<Published>,
    remotes: Vec<Remote>,
    #[serde(rename = "_meta")]
    meta: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Published {
    #[serde(alias = "registry_type", alias = "registry_name")]
    registry_type: String,
    identifier: Option<String>,
    /// What the first revision called the identifier.
    name: String,
    version: String,
    transport: Value,
    #[serde(alias = "runtime_arguments")]
    runtime_arguments: Vec<Parameter>,
    #[serde(alias = "package_arguments")]
    package_arguments: Vec<Parameter>,
    #[serde(alias = "environment_variables")]
    environment_variables: Vec<Parameter>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Remote {
    #[serde(rename = "type", alias = "transport_type")]
    transport: String,
    url: String,
    headers: Vec<Parameter>,
    variables: BTreeMap<String, Input>,
}

/// An argument, a variable or a header.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Parameter {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    #[serde(rename = "valueHint", alias = "value_hint")]
    hint: Option<String>,
    value: Option<Value>,
    variables: BTreeMap<String, Input>,
    #[serde(flatten)]
    input: Input,
}

pub(super) fn is_one(json: &Value) -> bool {
    let is_named = |json: &Value| json.get("name").and_then(Value::as_str).is_some_and(|name| name.contains('/'));
    ["packages", "remotes", "servers"].iter().any(|key| json.get(key).is_some_and(Value::is_array))
        || is_named(json)
        || json.get("server").is_some_and(is_named)
}

pub(super) fn read(draft: &mut Draft, mut json: Value, wanted: Option<&str>) -> Result<()> {
    let listed = json.get_mut("servers").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or(vec![json]);
    let unwrapped =
        listed.into_iter().map(|mut one| typed(FILE, one.get_mut("server").map(Value::take).unwrap_or(one)));
    let registered: Registered = one_of(unwrapped.collect::<Result<_>>()?, wanted, Registered::short_name)?;
    let name = registered.short_name();
    if registered.packages.is_empty() && registered.remotes.is_empty() {
        return Err(in_file(FILE, phrase!(import_nothing_registered)));
    }

    // A remote server that names no header mostly wants OAuth, so a package comes before it.
    let (with_headers, plain): (Vec<_>, Vec<_>) =
        registered.remotes.iter().partition(|remote| !remote.headers.is_empty());
    let add_remote =
        |draft: &mut Draft, all: Vec<&Remote>| all.iter().any(|one| draft.add_server(&name, |draft| one.server(draft)));
    if add_remote(draft, with_headers)
        || registered.packages.iter().any(|one| draft.add_server(&name, |draft| one.server(draft)))
        || add_remote(draft, plain)
    {
        draft.forget_left_out();
    }
    if draft.manifest.servers.iter().any(Server::is_local) {
        draft.manifest.hosts = registered.hosts();
    }
    let Registered { description, version, version_detail, website, .. } = registered;
    draft.manifest.version = version_detail.get("version").map_or(version, text);
    (draft.manifest.name, draft.manifest.description, draft.manifest.homepage) = (name, description, website);
    Ok(())
}

impl Registered {
    /// `com.example/mcp` is called `example`.
    fn short_name(&self) -> String {
        let (owner, name) = self.name.rsplit_once('/').unwrap_or(("", &self.name));
        let is_generic = GENERIC_NAMES.contains(&name) && !owner.is_empty();
        tidy_name(if is_generic { owner.rsplit('.').next().unwrap_or(name) } else { name })
    }

    fn hosts(&self) -> Vec<String> {
        let packages =
            self.meta.pointer(PERMISSIONS).and_then(Value::as_object).into_iter().flat_map(|all| all.values());
        let named =
            packages.filter_map(|package| package.pointer("/permissions/network/outbound/allow_host")?.as_array());
        let hosts = named.flatten().map(text).map(|host| if host.starts_with('.') { format!("*{host}") } else { host });
        hosts.filter(|host| host.parse::<Host>().is_ok()).collect()
    }
}

impl Published {
    fn server(&self, draft: &mut Draft) -> Result<Server, Phrase> {
        let launcher = match self.registry_type.as_str() {
            "npm" => "npx",
            "pypi" => "uvx",
            other => return Err(phrase!(import_registry, name = format!("{other:.40}"))),
        };
        let transport = self.transport.get("type").and_then(Value::as_str).unwrap_or("stdio");
        if transport != "stdio" {
            return Err(phrase!(import_transport, name = format!("{transport:.40}")));
        }
        // A build often fills the version in, and leaves its placeholder or zeros in the repository.
        let version = Some(&self.version).filter(|version| is_version(version) && !version.starts_with("0.0.0"));
        let identifier = self.identifier.as_ref().unwrap_or(&self.name);
        let package = version.map_or(identifier.clone(), |version| format!("{identifier}@{version}"));
        let mut words =
            |parameters: &[Parameter]| -> Vec<String> { parameters.iter().flat_map(|one| one.words(draft)).collect() };
        let (options, arguments) = (words(&self.runtime_arguments), words(&self.package_arguments));
        let with = |options: &[String]| Server {
            command: [&[launcher.to_owned()], options, std::slice::from_ref(&package), &arguments].concat(),
            ..Server::default()
        };
        // Authors put all sorts here, even the package's own name.
        let is_same = |server: &Server| server.package().is_some_and(|(_, own)| own == arguments);
        let server = Some(with(&options)).filter(is_same).unwrap_or_else(|| with(&[]));
        let env = self
            .environment_variables
            .iter()
            .map(|one| (one.name.clone(), one.template(draft, &BTreeMap::new())))
            .collect();
        draft.runnable(Server { env, ..server })
    }
}

impl Remote {
    fn server(&self, draft: &mut Draft) -> Result<Server, Phrase> {
        let headers = self.headers.iter().map(|one| (one.name.clone(), one.template(draft, &self.variables))).collect();
        let url = with_variables(draft, &self.url, &self.variables);
        let url = draft.address(&url);
        draft.remote(&self.transport, url, headers)
    }
}

impl Parameter {
    fn words(&self, draft: &mut Draft) -> Vec<String> {
        let is_option = self.name.starts_with('-');
        let has_value = self.value.is_some() || self.input.default.is_some();
        let is_on = self.value.as_ref().or(self.input.default.as_ref()).is_some_and(|value| text(value) == "true");
        match self.kind.as_str() {
            "named" if self.input.format == "boolean" => {
                (is_on || (self.input.required && !has_value)).then(|| self.name.clone()).into_iter().collect()
            }
            "named" => vec![
                if is_option { self.name.clone() } else { format!("--{}", self.name) },
                self.template(draft, &BTreeMap::new()),
            ],
            _ if is_option && !has_value => vec![self.name.clone()],
            _ => vec![self.template(draft, &BTreeMap::new())],
        }
    }

    fn template(&self, draft: &mut Draft, shared: &BTreeMap<String, Input>) -> String {
        let name =
            Some(&self.name).filter(|name| !name.is_empty()).or(self.hint.as_ref()).map_or("argument", String::as_str);
        match self.value.as_ref().map(text) {
            Some(value) => {
                let variables = shared.clone().into_iter().chain(self.variables.clone()).collect();
                let is_secret = self.input.is_secret.unwrap_or_else(|| names_a_secret(name));
                let known: BTreeMap<_, _> = slots(&value)
                    .map(|slot| (slot.to_owned(), Input { is_secret: is_secret.then_some(true), ..self.input.clone() }))
                    .collect();
                let value =
                    with_variables(draft, &value, &known.into_iter().chain::<BTreeMap<_, _>>(variables).collect());
                draft.value(name, &value)
            }
            None => draft.ask(name, self.input.clone()),
        }
    }
}

/// With each `{slot}` declared, and written as the other formats write a variable.
fn with_variables(draft: &mut Draft, written: &str, variables: &BTreeMap<String, Input>) -> String {
    draft.declared.extend(variables.clone());
    let slots: BTreeSet<&str> = slots(written).collect();
    slots
        .iter()
        .fold(written.replace("${", "{"), |text, slot| text.replace(&format!("{{{slot}}}"), &format!("${{{slot}}}")))
}

fn slots(written: &str) -> impl Iterator<Item = &str> {
    let names = written.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    names
        .filter(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)))
        .take(100)
}
