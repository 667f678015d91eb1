use std::net::IpAddr;

use serde_json::{Map, Value, json};

use super::{Compose, Mount, Source};

const MEMORY: &str = "4g";
const PROCESSES: u32 = 2048;

/// What a file is written for.
pub struct Deployed<'a> {
    /// Begins the name of each container.
    pub project: &'a str,
    /// Begins the name of each volume. They are made beforehand, so that Compose neither makes nor deletes any.
    pub volumes: &'a str,
    pub service: &'a str,
    pub port: u16,
    /// Where that port is opened.
    pub address: IpAddr,
    /// Those of the container with this name.
    pub labels: &'a dyn Fn(&str) -> Value,
}

impl Compose {
    /// As JSON, which is YAML too.
    pub fn render(&self, deployed: &Deployed) -> String {
        let (mut services, mut configs) = (Map::new(), Map::new());
        for (name, service) in &self.services {
            let (mut volumes, mut files) = (Vec::new(), Vec::new());
            for Mount { source, target, read_only, .. } in &service.mounts {
                let (kind, source) = match source {
                    Source::Volume(name) => ("volume", name.as_str()),
                    Source::Host(path) => ("bind", path.as_str()),
                    Source::Memory => ("tmpfs", ""),
                    Source::Text(text) => {
                        let id = format!("file-{}", configs.len());
                        files.push(json!({ "source": id, "target": target, "mode": 0o755 }));
                        // Compose takes an empty one for none.
                        configs.insert(id, json!({ "content": if text.is_empty() { "\n" } else { text } }));
                        continue;
                    }
                };
                volumes.push(json!({ "type": kind, "source": source, "target": target, "read_only": read_only }));
            }
            let (container, is_entrance) = (format!("{}-{name}", deployed.project), name == deployed.service);
            let mut written = service.passed.clone();
            let mut set = |key: &str, value: Value| written.insert(key.to_owned(), value);
            set("image", json!(service.image));
            set("labels", (deployed.labels)(&container));
            set("container_name", json!(container));
            set("environment", json!(service.environment));
            set("volumes", volumes.into());
            set("configs", files.into());
            // When the one that people open ends, we start the whole app again, with a back-off.
            set("restart", json!(if is_entrance { "no" } else { "on-failure" }));
            set("mem_limit", json!(MEMORY));
            set("pids_limit", json!(PROCESSES));
            set("logging", json!({ "driver": "json-file", "options": { "max-size": "5m", "max-file": "2" } }));
            if !service.passed.contains_key("network_mode") {
                set("networks", json!({ "default": { "aliases": service.aliases } }));
            }
            if is_entrance && !service.uses_host_network() {
                set("ports", json!([{ "target": deployed.port, "host_ip": deployed.address }]));
            }
            services.insert(name.clone(), written.into());
        }
        let volume =
            |name: &str| (name.to_owned(), json!({ "external": true, "name": format!("{}{name}", deployed.volumes) }));
        let volumes: Map<_, _> = self.volumes().into_iter().map(volume).collect();
        let file = json!({ "name": deployed.project, "services": services, "volumes": volumes, "configs": configs });
        // Every variable is filled in, and Compose must find none in the values.
        format!("{file:#}\n").replace('$', "$$")
    }
}
