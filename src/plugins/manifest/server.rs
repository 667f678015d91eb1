use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::runners::{Published, Runtime};

const USUAL_TIMEOUT_SECONDS: u16 = 300;

/// An MCP server, with either a `url` or a `command`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Server {
    pub name: String,
    pub url: Option<String>,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    /// The program and its arguments. No shell reads them.
    #[serde(default)]
    pub command: Vec<String>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// How long a call may take. By default 300.
    pub timeout_seconds: Option<u16>,
}

impl Server {
    pub fn is_local(&self) -> bool {
        self.url.is_none()
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds.unwrap_or(USUAL_TIMEOUT_SECONDS).into())
    }

    /// The interpreter that runs it, if its command needs one.
    pub fn runtime(&self) -> Option<Runtime> {
        match self.command.first()?.as_str() {
            "python" | "python3" | "uvx" => Some(Runtime::Python),
            "node" | "npx" => Some(Runtime::Node),
            _ => None,
        }
    }

    pub(in crate::plugins) fn runs_a_package(&self) -> bool {
        matches!(self.command.first().map(String::as_str), Some("npx" | "uvx"))
    }

    /// The package that `npx` or `uvx` would fetch, and the arguments for it. We install it beforehand
    /// instead, since a running server has no way to a registry.
    pub fn package(&self) -> Option<(Published, &[String])> {
        let (mut words, mut from, mut with) =
            (self.command.get(1..).filter(|_| self.runs_a_package())?.iter(), None, Vec::new());
        let first = loop {
            let word = words.next()?.as_str();
            let (option, attached) = word.split_once('=').map_or((word, None), |(option, value)| (option, Some(value)));
            let mut value = || attached.or_else(|| words.next().map(String::as_str));
            match (option, self.runtime()?) {
                ("--from", Runtime::Python) | ("--package" | "-p", Runtime::Node) => from = value(),
                ("--with", Runtime::Python) => with.push(value()?),
                ("--python" | "-p", Runtime::Python) => drop(value()),
                (
                    "-y" | "--yes" | "-q" | "--quiet" | "--silent" | "--refresh" | "--no-cache" | "--prefer-online"
                    | "--",
                    _,
                ) => {}
                _ if word.starts_with('-') => return None,
                _ => break word,
            }
        };
        let published = Published::parse(self.runtime()?, from.unwrap_or(first), from.map(|_| first), &with)?;
        Some((published, words.as_slice()))
    }
}
