//! Compose files, read into what we allow and written out anew. Docker never sees the text that was given.

mod generated;
mod interpolate;
mod mount;
mod render;
mod service;

use std::collections::{BTreeMap, BTreeSet};

pub use generated::Variables;
use interpolate::Scope;
pub use mount::{Mount, Source};
pub use render::Deployed;
use serde_json::Value;
pub use service::Service;

use crate::base::Phrase;
use crate::phrase;

pub const MAX_BYTES: usize = 256 << 10;
const MAX_SERVICES: usize = 40;
/// Of keys and values, once aliases are filled in.
const MAX_NODES: usize = 50_000;

pub struct Compose {
    pub services: BTreeMap<String, Service>,
    /// Variables that must be given a value, and have none.
    pub missing: BTreeSet<String>,
    /// The user names, passwords and keys that were made up for it, by variable.
    pub generated: BTreeMap<String, String>,
}

impl Compose {
    pub fn read(text: &str, variables: &Variables) -> Result<Self, Phrase> {
        if text.len() > MAX_BYTES {
            return Err(phrase!(error_too_large, limit = MAX_BYTES));
        }
        // To Compose, `on` and `no` are words.
        let options =
            serde_saphyr::options! { strict_booleans: true, budget: serde_saphyr::budget! { max_nodes: MAX_NODES } };
        let file: Value = serde_saphyr::from_str_with_options(text, options)
            .map_err(|error| phrase!(error_yaml, cause = error.without_snippet().to_string()))?;
        let services = file.get("services").and_then(Value::as_object).filter(|services| !services.is_empty());
        let services = services.ok_or(phrase!(compose_no_services))?;
        if services.len() > MAX_SERVICES {
            return Err(phrase!(manifest_too_many, what = "services", limit = MAX_SERVICES));
        }
        file.as_object().into_iter().flatten().try_for_each(|(key, value)| check_top(key, value))?;

        let (mut scope, mut read) = (Scope::new(variables, &file), BTreeMap::new());
        // Compose starts those with a profile only when asked to.
        for (name, service) in services.iter().filter(|(_, service)| service.get("profiles").is_none()) {
            let service = check_name(name).and_then(|()| Service::read(name, service, &mut scope));
            read.insert(
                name.clone(),
                service.map_err(|problem| phrase!(error_in_file, file = name, problem = problem))?,
            );
        }
        check_folders(&read)?;
        Ok(Self { services: read, missing: scope.missing, generated: scope.generated })
    }

    /// What it asks of the host, such as `agent: /var/run/docker.sock`.
    pub fn host_access(&self) -> Vec<String> {
        let asked =
            self.services.iter().flat_map(|(name, service)| service.host_access().map(move |what| (name, what)));
        asked.map(|(name, what)| format!("{name}: {what}")).collect()
    }

    pub fn volumes(&self) -> BTreeSet<&str> {
        let mounts = self.services.values().flat_map(|service| &service.mounts);
        mounts.filter_map(|mount| if let Source::Volume(name) = &mount.source { Some(&**name) } else { None }).collect()
    }

    /// Whether a template names this port for an address, or names none.
    pub fn may_route(&self, port: u16) -> bool {
        let routed = || self.services.values().filter(|service| service.is_routed);
        routed().next().is_none() || routed().any(|service| service.routed_port.is_none_or(|named| named == port))
    }

    /// The service that people open and its port, as far as they are not given.
    pub fn entrance(&self, service: Option<&str>, port: Option<u16>) -> Result<(String, u16), Phrase> {
        let candidates = self.services.iter().filter(|(name, _)| service.is_none_or(|wanted| wanted == *name));
        let fitness = |one: &Service| {
            let has_port = port.is_some_and(|port| one.routed_port == Some(port) || one.ports.contains(&port));
            (one.is_routed, has_port, !one.is_backend(), !one.ports.is_empty(), one.passed.contains_key("depends_on"))
        };
        let (name, found) = candidates.rev().max_by_key(|(_, one)| fitness(one)).ok_or_else(|| {
            crate::base::closest(service.unwrap_or_default(), self.services.keys().map(String::as_str))
        })?;
        let port = port.or(found.routed_port).or(found.ports.first().copied()).or(found.is_routed.then_some(80));
        Ok((name.clone(), port.filter(|port| *port > 0).ok_or(phrase!(compose_no_port))?))
    }
}

fn check_top(key: &str, value: &Value) -> Result<(), Phrase> {
    match key {
        "services" | "version" | "name" | "networks" => Ok(()),
        _ if key.starts_with("x-") => Ok(()),
        // Each app gets new volumes, so one that names existing data would be empty against expectation.
        "volumes" => {
            let mut settings = value.as_object().into_iter().flatten().filter_map(|(_, one)| one.as_object()).flatten();
            match settings.find(|(key, value)| ["external", "driver_opts"].contains(&key.as_str()) && **value != false)
            {
                Some((key, _)) => Err(phrase!(compose_unsupported, key = format!("volumes: {key}"))),
                None => Ok(()),
            }
        }
        _ => Err(phrase!(compose_unsupported, key = format!("{key:.60}"))),
    }
}

/// Each folder becomes a volume of its own, so two services could not share files through one inside another.
fn check_folders(services: &BTreeMap<String, Service>) -> Result<(), Phrase> {
    let folders = services
        .iter()
        .flat_map(|(name, one)| one.mounts.iter().filter_map(move |mount| Some((name, mount.folder.as_ref()?))));
    for (service, inner) in folders.clone() {
        if let Some((_, outer)) =
            folders.clone().find(|(other, outer)| *other != service && *outer != inner && inner.starts_with(*outer))
        {
            return Err(phrase!(compose_nested_folders, inner = inner, outer = outer));
        }
    }
    Ok(())
}

fn check_name(name: &str) -> Result<(), Phrase> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_of_name);
    if is_plain && name.len() <= 63 { Ok(()) } else { Err(phrase!(compose_invalid, text = format!("{name:.60}"))) }
}

fn is_of_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-".contains(c)
}

/// A scalar as Compose reads it where it expects text.
fn text_of(value: &Value) -> Result<String, Phrase> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
        _ => Err(phrase!(compose_invalid, text = format!("{:.60}", value.to_string()))),
    }
}

fn items_of(value: &Value) -> Result<&[Value], Phrase> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        _ => Err(phrase!(compose_invalid, text = format!("{:.60}", value.to_string()))),
    }
}

#[cfg(test)]
mod tests;
