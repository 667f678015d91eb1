//! A command line that was written for someone's own computer, as a server of ours.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::variables::{is_a_secret, is_placeholder, names_a_secret};
use crate::base::Phrase;
use crate::phrase;
use crate::plugins::manifest::Server;
use crate::plugins::template;

/// It only carries stdio to a remote server, which we reach ourselves.
const BRIDGE: &str = "mcp-remote";

impl Draft<'_> {
    pub(super) fn remote(
        &mut self,
        transport: &str,
        url: String,
        headers: BTreeMap<String, String>,
    ) -> Result<Server, Phrase> {
        let path = url.split('?').next().unwrap_or_default();
        if ["sse", "ws", "websocket"].contains(&transport)
            || (transport.is_empty() && path.trim_end_matches('/').ends_with("/sse"))
        {
            return Err(phrase!(import_transport, name = if transport.is_empty() { "sse" } else { transport }));
        }
        Ok(Server { url: Some(url), headers, ..Server::default() })
    }

    pub(super) fn local(&mut self, written: Vec<String>, env: &BTreeMap<String, String>) -> Result<Server, Phrase> {
        let mut server = Server { command: without_wrappers(written), ..Server::default() };
        let package = server.package().map(|(package, arguments)| (package.name, arguments.to_vec()));
        if let Some((_, arguments)) = package.as_ref().filter(|(name, _)| name == BRIDGE) {
            return self.bridged(arguments, env);
        }
        let fixed = package.as_ref().map_or(1, |(_, arguments)| server.command.len() - arguments.len());
        let arguments = server.command.split_off(fixed.min(server.command.len()));
        if package.is_none() {
            server.command = server.command.iter().map(|program| self.expanded(program, false)).collect();
        }
        server.command.extend(self.arguments(&arguments));
        server.env = env.iter().map(|(name, value)| (name.clone(), self.value(name, value))).collect();
        self.runnable(server)
    }

    pub(super) fn runnable(&self, server: Server) -> Result<Server, Phrase> {
        let (program, arguments) = server.command.split_first().ok_or_else(|| phrase!(import_no_command))?;
        let script = match (program.as_str(), server.runtime()) {
            (
                "docker" | "podman" | "bun" | "deno" | "uv" | "dotnet" | "dnx" | "go" | "cargo" | "java" | "npm"
                | "pnpm" | "yarn",
                _,
            ) => {
                return Err(phrase!(import_program, name = program));
            }
            _ if server.runs_a_package() => {
                return server.package().is_some().then_some(server).ok_or_else(|| phrase!(import_not_published));
            }
            (_, Some(_)) => match arguments {
                [option, module, ..] if option == "-m" => Some(module.replace('.', "/")),
                _ => Some(arguments.iter().find(|argument| !argument.starts_with('-')).cloned().unwrap_or_default()),
            },
            _ => program.contains(['/', '\\', '{']).then(|| program.clone()),
        };
        let is_there = |script: &str| {
            let path = script.strip_prefix("{code}/").unwrap_or(script);
            let is_installed =
                path.trim_start_matches("./").starts_with("node_modules/") && self.place.has("package.json");
            is_installed
                || (!path.is_empty() && !self.place.files_at(path).is_empty())
                || self.place.has(&format!("{path}.py"))
        };
        if let Some(script) = script.filter(|script| !is_there(script)) {
            let written = template::placeholders(&script)
                .find_map(|name| self.manifest.settings.get(name.strip_prefix("settings.")?));
            let written = written.and_then(|setting| {
                setting.default.as_ref().and_then(|path| path.as_str()).or(setting.example.as_deref())
            });
            return Err(phrase!(import_no_file, name = format!("{:.100}", written.unwrap_or(&script))));
        }
        let exposed = arguments
            .iter()
            .flat_map(|argument| template::placeholders(argument))
            .find(|name| template::is_secret(name));
        exposed.map(|name| phrase!(manifest_secret_exposed, name = name)).map_or(Ok(server), Err)
    }

    /// Each value is named after the option that it follows.
    fn arguments(&mut self, written: &[String]) -> Vec<String> {
        let before = [None].into_iter().chain(written.iter().map(Some));
        let argument = |((argument, before), number): ((&String, Option<&String>), usize)| match argument
            .split_once('=')
        {
            Some((option, value)) if option.starts_with('-') || names_a_secret(option) && !is_a_secret(argument) => {
                format!("{option}={}", self.value(option, value))
            }
            None if argument.starts_with('-') => argument.clone(),
            _ => match before.filter(|before| before.starts_with("--") && !before.contains('=')) {
                Some(option) => self.value(option, argument),
                None => self.value(&format!("argument_{number}"), argument),
            },
        };
        written.iter().zip(before).zip(1..).map(argument).collect()
    }

    fn bridged(&mut self, arguments: &[String], env: &BTreeMap<String, String>) -> Result<Server, Phrase> {
        let url = arguments.iter().find(|one| one.starts_with(['h', '$']) || is_placeholder(one));
        let (url, mut headers) = (self.address(url.ok_or_else(|| phrase!(import_no_command))?), BTreeMap::new());
        let given = arguments.iter().zip(arguments.iter().skip(1)).filter(|(option, _)| *option == "--header");
        for (name, value) in given.filter_map(|(_, header)| header.split_once(':')) {
            let value = env
                .iter()
                .fold(value.trim().to_owned(), |value, (name, set)| value.replace(&format!("${{{name}}}"), set));
            headers.insert(name.trim().to_owned(), self.value(name.trim(), &value));
        }
        self.remote("", url, headers)
    }
}

/// With the launchers of other systems and tools turned into the two that we have.
fn without_wrappers(mut words: Vec<String>) -> Vec<String> {
    if let [line] = words.as_slice()
        && !line.contains('\\')
    {
        words = shlex::split(line).unwrap_or(words);
    }
    let is_shell = |words: &[String]| matches!(words, [shell, option, ..] if base_name(shell) == "cmd" && option.eq_ignore_ascii_case("/c"));
    if is_shell(&words) {
        return without_wrappers(words.into_iter().skip(2).skip_while(|word| base_name(word) == "cmd").collect());
    }
    let program = words.first().map(|program| base_name(program)).unwrap_or_default();
    let word = |position: usize| words.get(position).map_or("", String::as_str);
    let (program, replaced) = match (program.as_str(), word(1), word(2)) {
        ("uv", "tool", "run") => ("uvx", 3),
        ("pipx", "run", _) => ("uvx", 2),
        ("pnpm" | "yarn", "dlx", _) | ("bun", "x", _) | ("npm", "exec", _) => ("npx", 2),
        ("bunx" | "pnpx", ..) => ("npx", 1),
        (python, ..)
            if python == "py" || python.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit()) == "python" =>
        {
            ("python", 1)
        }
        (known @ ("npx" | "uvx" | "node" | "uv" | "docker" | "bun"), ..) => (known, 1),
        _ => return words,
    };
    [program.to_owned()].into_iter().chain(words.iter().skip(replaced).cloned()).collect()
}

fn base_name(program: &str) -> String {
    let name = program.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    name.trim_end_matches(".exe").trim_end_matches(".cmd").to_owned()
}
