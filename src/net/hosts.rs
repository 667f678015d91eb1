use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

const WEB_PORTS: [u16; 2] = [80, 443];

/// What a plugin may reach: `host` on the web's two ports, `host:port`, `*.domain`, or `*` for anything.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct Host {
    pub name: String,
    port: Option<u16>,
}

impl Host {
    pub fn of(name: &str, port: u16) -> Option<Self> {
        let exact = format!("{name}:{port}").parse::<Self>().ok().filter(|host| !host.name.contains('*'))?;
        Some(Self { port: exact.port.filter(|port| !WEB_PORTS.contains(port)), ..exact })
    }

    pub fn of_url(url: &Url) -> Option<Self> {
        Self::of(url.host_str()?, url.port_or_known_default()?)
    }

    pub fn ports(&self) -> &[u16] {
        if self.port.is_some() { self.port.as_slice() } else { &WEB_PORTS }
    }

    pub fn admits(&self, name: &str, port: u16) -> bool {
        let name = name.trim_end_matches('.').to_ascii_lowercase();
        match self.name.strip_prefix('*') {
            Some("") if self.port.is_none() => true,
            Some(ending) => name.ends_with(ending) && self.ports().contains(&port),
            None => name == self.name && self.ports().contains(&port),
        }
    }

    /// Whether it admits all that `other` does.
    pub fn includes(&self, other: &Self) -> bool {
        other.ports().iter().all(|port| self.admits(&other.name, *port)) && (other.name != "*" || self.port.is_none())
    }
}

impl FromStr for Host {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a host such as api.example.com, db.example.com:5432 or *.example.com";
        let (name, port) = match typed.trim().rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
            Some((name, port)) => (name, Some(port.parse().ok().filter(|port| *port > 0).ok_or(EXPECTED)?)),
            None => (typed.trim(), None),
        };
        let (wildcard, domain) = name.strip_prefix("*.").map_or(("", name), |domain| ("*.", domain));
        let is_plain = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:[]".contains(c));
        let name = match url::Host::parse(domain.trim_end_matches('.')).map(|host| host.to_string()) {
            _ if name == "*" => name.to_owned(),
            Ok(domain) if is_plain(&domain) && domain.len() <= 253 => format!("{wildcard}{domain}"),
            _ => return Err(EXPECTED),
        };
        Ok(Self { name, port })
    }
}

impl TryFrom<String> for Host {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        typed.parse()
    }
}

impl From<Host> for String {
    fn from(host: Host) -> Self {
        host.to_string()
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_admits_only_what_it_names() {
        for (pattern, name, port, expected) in [
            (" API.example.com ", "api.example.com.", 443, true),
            ("api.example.com", "api.example.com", 22, false),
            ("db.example.com:5432", "db.example.com", 443, false),
            ("*.example.com", "a.b.example.com", 80, true),
            ("*.example.com", "notexample.com", 80, false),
            ("bücher.example", "xn--bcher-kva.example", 443, true),
            ("[::1]:25", "[::1]", 25, true),
            ("*", "example.com", 22, true),
        ] {
            assert_eq!(pattern.parse::<Host>().unwrap().admits(name, port), expected, "{pattern} {name}");
        }
        for typed in ["", "https://example.com", "example.com/path", "a*.example.com", "example.com:0", "a b"] {
            assert!(typed.parse::<Host>().is_err(), "{typed}");
        }
    }
}
