use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::interpolate::Scope;
use super::{Mount, Source, check_name, is_of_name, items_of, text_of};
use crate::base::Phrase;
use crate::phrase;

/// They act only inside the container, and go to Docker with their variables filled in.
const PASSED: &str = "cap_drop command depends_on dns entrypoint extra_hosts group_add healthcheck hostname init links \
    platform read_only shm_size stdin_open stop_grace_period stop_signal tmpfs tty ulimits user working_dir";
/// They go to Docker only with a server admin's permit.
const OF_THE_HOST: &str =
    "cap_add cgroup devices gpus ipc network_mode pid privileged runtime security_opt sysctls userns_mode uts";
/// We decide these ourselves.
const REPLACED: &str =
    "cpus deploy exclude_from_hc labels logging mem_limit mem_reservation pids_limit pull_policy restart";
const BACKENDS: [&str; 9] =
    ["postgres", "mysql", "mariadb", "redis", "valkey", "mongo", "clickhouse", "memcached", "minio"];

#[derive(Default)]
pub struct Service {
    pub image: String,
    pub environment: BTreeMap<String, String>,
    pub mounts: Vec<Mount>,
    /// Other names by which its neighbours call it.
    pub(super) aliases: Vec<String>,
    /// Whether a template asks for an address to be led to it.
    pub is_routed: bool,
    pub(super) routed_port: Option<u16>,
    /// Those that it seems to listen on, the likeliest first.
    pub(super) ports: Vec<u16>,
    /// Those that it wants opened on the host.
    pub published: Vec<u16>,
    pub(super) passed: Map<String, Value>,
}

impl Service {
    pub(super) fn read(name: &str, written: &Value, scope: &mut Scope) -> Result<Self, Phrase> {
        let mut service = Self::default();
        scope.own.clear();
        service.read_environment(written.get("environment").unwrap_or(&Value::Null), scope)?;
        for (key, value) in written.as_object().into_iter().flatten() {
            let mut value = value.clone();
            match key.as_str() {
                "environment" => {}
                "volumes" => {
                    for mount in items_of(&value)? {
                        service.mounts.extend(Mount::read(name, mount, scope)?);
                    }
                }
                // With an image too, there is nothing that must be built.
                "build" if written.get("image").is_some() => {}
                _ if key.starts_with("x-") || is_among(key, REPLACED) => {}
                _ => scope.fill_all(&mut value).and_then(|()| service.take(key, value))?,
            }
        }
        let check = service.passed.get("healthcheck").map(Value::to_string).unwrap_or_default();
        let after_host = ["localhost:", "127.0.0.1:"].into_iter().flat_map(|host| check.split(host).skip(1));
        service.ports.extend(after_host.filter_map(leading_number).collect::<Vec<_>>());
        let is_image = |c: char| is_of_name(c) || "/:@".contains(c);
        if !service.image.starts_with(|c: char| c.is_ascii_alphanumeric()) || !service.image.chars().all(is_image) {
            return Err(phrase!(compose_image, text = format!("{:.100}", service.image)));
        }
        Ok(service)
    }

    fn take(&mut self, key: &str, value: Value) -> Result<(), Phrase> {
        match key {
            "image" => self.image = text_of(&value)?,
            "container_name" => self.aliases.extend(Some(text_of(&value)?).filter(|name| check_name(name).is_ok())),
            "networks" => {
                let lists =
                    value.as_object().into_iter().flatten().filter_map(|(_, one)| one.get("aliases")?.as_array());
                self.aliases.extend(lists.flatten().flat_map(text_of));
            }
            "ports" | "expose" => {
                for port in items_of(&value)? {
                    let port = text_of(port.get("target").unwrap_or(port))?;
                    let inside = port.rsplit(':').next().and_then(leading_number);
                    self.ports.extend(inside.filter(|inside| *inside != 22 && !port.ends_with("/udp")));
                    self.published.extend(inside.filter(|_| key == "ports"));
                }
            }
            _ if value.is_null() || (key == "privileged" && value == false) => {}
            _ if is_among(key, PASSED) || is_among(key, OF_THE_HOST) => drop(self.passed.insert(key.to_owned(), value)),
            _ => return Err(phrase!(compose_unsupported, key = format!("{key:.60}"))),
        }
        Ok(())
    }

    fn read_environment(&mut self, written: &Value, scope: &mut Scope) -> Result<(), Phrase> {
        let of_map = |(name, value): (&String, &Value)| match value {
            Value::Null => Ok(name.clone()),
            value => text_of(value).map(|value| format!("{name}={value}")),
        };
        let lines: Result<Vec<String>, Phrase> = match written.as_object() {
            Some(map) => map.iter().map(of_map).collect(),
            None => items_of(written)?.iter().map(text_of).collect(),
        };
        for line in lines? {
            let (name, value) = line.split_once('=').unwrap_or((&line, ""));
            let is_route = ["SERVICE_URL_", "SERVICE_FQDN_"].iter().any(|start| name.starts_with(start))
                && (value.is_empty() || value.starts_with('/'));
            if is_route {
                self.is_routed = true;
                self.routed_port = self.routed_port.or(name.rsplit('_').next().and_then(|port| port.parse().ok()));
            }
            let is_bare = is_route || !line.contains('=');
            scope.met_unset = false;
            let value = match is_bare && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                true => scope.fill(&format!("${name}{value}"))?,
                false => scope.fill(value)?,
            };
            // Many programs take an empty variable for a wrong setting, and an absent one for their default.
            if !(name.is_empty() || value.is_empty() && (scope.met_unset || is_bare)) {
                scope.own.insert(name.to_owned(), value);
            }
        }
        self.environment = scope.own.clone();
        Ok(())
    }

    pub(super) fn host_access(&self) -> impl Iterator<Item = String> {
        let is_stricter = |value: &Value| {
            let is_one = |option: &Value| option.as_str().is_some_and(|text| text.starts_with("no-new-privileges"));
            value.as_array().is_some_and(|options| options.iter().all(is_one))
        };
        let keys = self.passed.iter().filter(move |(key, value)| is_among(key, OF_THE_HOST) && !is_stricter(value));
        let paths =
            self.mounts.iter().filter_map(|one| if let Source::Host(path) = &one.source { Some(path) } else { None });
        keys.map(|(key, value)| format!("{key} {:.60}", value.to_string().replace('"', ""))).chain(paths.cloned())
    }

    pub fn uses_host_network(&self) -> bool {
        self.passed.get("network_mode").is_some_and(|mode| mode == "host")
    }

    pub(super) fn is_backend(&self) -> bool {
        let name = self.image.rsplit('/').next().unwrap_or_default();
        BACKENDS.iter().any(|backend| name.starts_with(backend))
    }
}

fn is_among(key: &str, keys: &str) -> bool {
    keys.split_whitespace().any(|known| known == key)
}

fn leading_number(text: &str) -> Option<u16> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
