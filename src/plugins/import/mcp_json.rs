//! The list of servers that Claude Code, Claude Desktop, Cursor and VS Code keep.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use super::typed;
use super::variables::Input;
use crate::base::{Phrase, Result};
use crate::phrase;
use crate::plugins::manifest::{ImportedHook, Server};
use crate::plugins::tidy_name;
use crate::plugins::values::text;

/// Past the most that a manifest takes, and so enough to be refused there.
const MAX_READ: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    #[serde(rename = "type")]
    transport: String,
    #[serde(alias = "serverUrl", alias = "httpUrl")]
    url: Option<String>,
    headers: BTreeMap<String, Value>,
    headers_helper: Option<String>,
    oauth: Option<Value>,
    command: String,
    args: Vec<Value>,
    env: BTreeMap<String, Value>,
    /// In milliseconds; some clients take seconds.
    timeout: Option<f64>,
    disabled: bool,
}

#[derive(Deserialize)]
struct Prompt {
    id: String,
    #[serde(flatten)]
    input: Input,
}

/// If `only` is the name of a server, the others are left alone.
pub(super) fn read(draft: &mut Draft, file: &str, mut json: Value, only: Option<&str>) -> Result<()> {
    draft.described_in.push(file.to_owned());
    if let Some(inner) = json.get_mut("mcp").filter(|inner| inner.get("servers").is_some()) {
        json = inner.take();
    }
    let prompts: Vec<Prompt> =
        json.get_mut("inputs").map(|inputs| typed(file, inputs.take())).transpose()?.unwrap_or_default();
    draft.declared.extend(prompts.into_iter().map(|Prompt { id, input }| (id, Input { required: true, ..input })));

    let wrapped = ["mcpServers", "servers"].into_iter().find_map(|key| Some(json.get_mut(key)?.take()));
    let is_wrapped = wrapped.is_some();
    let mut servers: BTreeMap<String, Value> = typed(file, wrapped.unwrap_or(json))?;
    servers.retain(|_, entry| entry.is_object() && (is_wrapped || entry.get("command").or(entry.get("url")).is_some()));
    let mut servers: BTreeMap<String, Entry> = typed(file, servers.into_iter().collect())?;
    let is_wanted = |name: &String| Some(tidy_name(name).as_str()) == only;
    let is_picked = servers.keys().any(is_wanted);
    servers.retain(|name, entry| if is_picked { is_wanted(name) } else { !entry.disabled });
    if draft.manifest.name.is_empty() {
        draft.manifest.name = servers.keys().next().filter(|_| servers.len() == 1).cloned().unwrap_or_default();
        draft.manifest.description = servers.keys().cloned().collect::<Vec<_>>().join(", ");
    }
    for (name, entry) in servers.into_iter().take(MAX_READ) {
        draft.add_server(&name, |draft| entry.server(draft));
    }
    Ok(())
}

impl Entry {
    fn server(self, draft: &mut Draft) -> Result<Server, Phrase> {
        let texts = |values: &BTreeMap<String, Value>| -> BTreeMap<_, _> {
            values.iter().map(|(name, value)| (name.clone(), text(value))).collect()
        };
        let server = match &self.url {
            Some(_) if self.oauth.is_some() && self.headers.is_empty() => return Err(phrase!(import_oauth)),
            Some(url) => {
                let headers =
                    texts(&self.headers).iter().map(|(name, value)| (name.clone(), draft.value(name, value))).collect();
                let url = draft.address(url);
                draft.remote(&self.transport.to_lowercase(), url, headers)?
            }
            None if self.command.trim().is_empty() => return Err(phrase!(import_no_command)),
            None => {
                let words = [self.command.trim().to_owned()].into_iter().chain(self.args.iter().map(text));
                draft.local(words.collect(), &texts(&self.env))?
            }
        };
        if let Some(command) = self.headers_helper {
            draft
                .manifest
                .imported
                .get_or_insert_default()
                .hooks
                .push(ImportedHook { event: "headersHelper".to_owned(), command });
        }
        let timeout = self.timeout.and_then(|millis| std::time::Duration::try_from_secs_f64(millis / 1000.0).ok());
        let seconds = timeout.and_then(|timeout| u16::try_from(timeout.as_secs()).ok());
        Ok(Server { timeout_seconds: seconds.filter(|seconds| *seconds >= 10), ..server })
    }
}
