//! What another format leaves to be filled in, or should have, as our settings and secrets.

use serde::Deserialize;
use serde_json::Value;

use super::draft::Draft;
use crate::phrase;
use crate::plugins::values::{SecretSlot, text};
use crate::plugins::{Setting, SettingType};

const SECRET_WORDS: &str = "token secret password passwd pass pwd passphrase key apikey pat credential credentials auth \
    authorization authtoken cookie dsn headers";
/// A name that ends so is about a secret, and holds none.
const PLAIN_ENDINGS: &str = "file path dir url uri type mode method enabled id name user count host port limit";
const TOKEN_PREFIXES: [&str; 9] = ["sk-", "sk_", "ghp_", "gho_", "github_pat_", "glpat-", "xox", "AKIA", "eyJ"];
const SCHEMES: [&str; 3] = ["Bearer ", "Basic ", "Token "];

/// A value that someone must supply, as the registry, Claude Code or VS Code describes it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Input {
    pub(super) description: String,
    #[serde(alias = "isRequired", alias = "is_required")]
    pub(super) required: bool,
    #[serde(rename = "isSecret", alias = "is_secret", alias = "sensitive", alias = "password", alias = "secret")]
    pub(super) is_secret: Option<bool>,
    pub(super) default: Option<Value>,
    pub(super) placeholder: Option<String>,
    pub(super) choices: Vec<Value>,
    pub(super) format: String,
}

impl Input {
    pub(super) fn required() -> Self {
        Self { required: true, ..Self::default() }
    }
}

impl Draft<'_> {
    /// Asks for a value that is this server's alone, and answers its placeholder.
    pub(super) fn ask(&mut self, name: &str, input: Input) -> String {
        self.slot(name, input, false)
    }

    fn slot(&mut self, name: &str, input: Input, is_shared: bool) -> String {
        let name = name.trim_start_matches('-').replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        let name = if name.is_empty() { "value".to_owned() } else { format!("{name:.64}") };
        let (first, may_share) = self.askers.entry(name.clone()).or_insert((self.server.clone(), is_shared));
        // Two servers' `Authorization` headers must not become one token.
        let name = if *first == self.server || (*may_share && is_shared) {
            name
        } else {
            format!("{}_{name:.30}", self.server)
        };
        let Input { description, required, default, placeholder, .. } = input;
        let default = default.map(|default| text(&default)).filter(|default| !default.is_empty());
        let is_secret =
            input.is_secret.unwrap_or_else(|| names_a_secret(&name) || default.as_deref().is_some_and(is_a_secret));
        if is_secret || self.manifest.secrets.contains_key(&name) {
            self.manifest.secrets.entry(name.clone()).or_insert(SecretSlot { description, required });
            return format!("{{secrets.{name}}}");
        }
        let kind = match input.format.as_str() {
            "number" => SettingType::Number,
            "boolean" => SettingType::Boolean,
            _ => SettingType::String,
        };
        let choices = input.choices.iter().map(text).collect();
        let mut setting = Setting { kind, description, required, default: None, example: placeholder, choices };
        setting.default = default.and_then(|default| setting.accept(&name, default.into()).ok()?);
        self.manifest.settings.entry(name.clone()).or_insert(setting);
        format!("{{settings.{name}}}")
    }

    /// The value of a variable, header or option called `name`, as a template of ours.
    pub(super) fn value(&mut self, name: &str, written: &str) -> String {
        if let Some((scheme, rest)) = SCHEMES.iter().find_map(|scheme| Some((scheme, written.strip_prefix(scheme)?))) {
            return format!("{scheme}{}", self.value_as(name, rest, true));
        }
        self.value_as(name, written, names_a_secret(name) && !["true", "false"].contains(&written))
    }

    fn value_as(&mut self, name: &str, written: &str, is_secret: bool) -> String {
        let bare = written
            .strip_prefix('$')
            .filter(|name| name.chars().all(|c| c.is_ascii_uppercase() || "_0123456789".contains(c)));
        if let Some(variable) = bare.filter(|name| name.starts_with(char::is_alphabetic)) {
            return self.variable(variable, is_secret);
        }
        if written.contains("${") && !has_password(written.split("${").next().unwrap_or_default()) {
            return self.expanded(written, is_secret || has_password(&written.replace(['$', '{', '}'], "")));
        }
        let is_blank = written.is_empty() || is_placeholder(written);
        if is_secret || is_a_secret(written) {
            if !is_blank {
                self.note(phrase!(import_secret_dropped, name = name));
            }
            let description = if is_blank { written.to_owned() } else { String::new() };
            return self.ask(
                name,
                Input { is_secret: Some(true), required: !written.is_empty(), description, ..Input::default() },
            );
        }
        // A path on its author's machine is rarely one on the server.
        let is_path = written.starts_with(['/', '~']) || written.get(1..3) == Some(":\\");
        match written {
            _ if is_placeholder(written) => {
                self.ask(name, Input { placeholder: Some(written.to_owned()), ..Input::required() })
            }
            _ if is_path => self.ask(name, Input { default: Some(written.into()), ..Input::default() }),
            _ => written.to_owned(),
        }
    }

    /// Keeps as much of an address as can be, so that its host is known.
    pub(super) fn address(&mut self, written: &str) -> String {
        let (base, query) =
            written.trim().split_once('?').map_or((written.trim(), None), |(base, query)| (base, Some(query)));
        let mut address = match is_placeholder(base) {
            true => self.ask("url", Input { placeholder: Some(base.to_owned()), ..Input::required() }),
            false => self.expanded(base, false),
        };
        for (position, pair) in query.into_iter().flat_map(|query| query.split('&')).enumerate() {
            address.push(if position == 0 { '?' } else { '&' });
            address += &pair
                .split_once('=')
                .map_or(pair.to_owned(), |(name, value)| format!("{name}={}", self.value(name, value)));
        }
        address
    }

    /// With each `${…}` replaced.
    pub(super) fn expanded(&mut self, written: &str, is_secret: bool) -> String {
        let (mut expanded, mut rest) = (String::new(), written);
        while let Some((before, after)) = rest.split_once("${") {
            let mut depth = 1;
            let end = after.find(|c| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth == 0
            });
            let Some((inner, after)) = end.and_then(|end| after.get(..end).zip(after.get(end + 1..))) else { break };
            expanded.extend([before, &self.variable(inner, is_secret)]);
            rest = after;
        }
        expanded + rest
    }

    fn variable(&mut self, inner: &str, is_secret: bool) -> String {
        let (name, default) = inner.split_once(":-").map_or((inner, None), |(name, default)| (name, Some(default)));
        let name =
            ["env:", "input:", "user_config."].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        match name {
            "CLAUDE_PLUGIN_ROOT" | "CLAUDE_PROJECT_DIR" | "workspaceFolder" | "PWD" => return "{code}".to_owned(),
            "CLAUDE_PLUGIN_DATA" | "HOME" | "userHome" => return "{data}".to_owned(),
            _ => {}
        }
        let input = self.declared.get(name).cloned().unwrap_or_else(|| Input {
            required: default.is_none(),
            default: default.filter(|default| !default.contains("${")).map(Value::from),
            ..Input::default()
        });
        self.slot(name, Input { is_secret: input.is_secret.or(is_secret.then_some(true)), ..input }, true)
    }
}

pub(super) fn names_a_secret(name: &str) -> bool {
    let name = heck::ToSnakeCase::to_snake_case(name);
    let is_among = |words: &str, word: &str| words.split_whitespace().any(|known| known == word);
    let is_plain = name.rsplit('_').next().is_some_and(|last| is_among(PLAIN_ENDINGS, last));
    let is_database = ["database_ur", "connection_string", "db_ur", "webhook"].iter().any(|part| name.contains(part));
    is_database
        || (!is_plain
            && !name.starts_with("no_")
            && name.split('_').any(|word| {
                is_among(SECRET_WORDS, word)
                    || ["password", "token", "secret", "pgpass"].iter().any(|ending| word.ends_with(ending))
            }))
}

pub(in crate::plugins) fn is_a_secret(value: &str) -> bool {
    has_password(value)
        || value.contains("Bearer ")
        || (value.len() >= 16 && TOKEN_PREFIXES.iter().any(|prefix| value.starts_with(prefix)))
}

/// In an address, or as a named part of a connection string, of JSON or of a shell's line.
fn has_password(value: &str) -> bool {
    let authority = value.split_once("://").and_then(|(_, rest)| rest.split(['/', '?']).next()?.rsplit_once('@'));
    let before_values = value.rsplit_once(['=', ':']).into_iter().flat_map(|(head, _)| head.split(['=', ':']));
    let names = before_values
        .filter_map(|piece| piece.trim_end_matches(['"', ' ']).rsplit([';', '&', '?', '"', ' ', '/']).next());
    let options =
        value.rsplit_once(' ').into_iter().flat_map(|(head, _)| head.split(' ').filter(|word| word.starts_with("--")));
    authority.is_some_and(|(user, _)| user.contains(':'))
        || names.filter(|name| !name.contains('.')).chain(options).any(names_a_secret)
}

/// Such as `<your token>` or `YOUR_TOKEN_HERE`.
pub(super) fn is_placeholder(value: &str) -> bool {
    let lower = value.to_lowercase();
    lower.split_once('<').is_some_and(|(_, rest)| rest.contains('>'))
        || ["your_", "your-", "_here", "-here", "/path/to", "\\path\\to", "changeme", "replace_", "xxxx"]
            .iter()
            .any(|sign| lower.contains(sign))
}
