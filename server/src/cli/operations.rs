//! A command for each operation: its name with spaces for dots, and its fields as arguments.

use std::path::Path;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use countersign_domain::apps::catalog::AddSource;
use countersign_domain::changes::ApproveChange;
use countersign_domain::net::web_address;
use countersign_domain::ops::{Entry, Field, Operation, REASON, Registry, TICKED};
use countersign_domain::plugins::Upload;
use countersign_domain::review::Accepted;
use serde_json::Value;

use super::author;
use super::options::read_secret;

/// `change approve` fetches the digest itself unless it is given.
const DIGEST: &str = "digest";
/// Filled from the folder or file that `source` names.
const FILES: &str = "files";
const SOURCE: &str = "source";
/// Each is given as a path, and sent as that file's text.
const PATHS: [&str; 2] = ["file", "config"];
/// They may hold secrets, which any user of the machine could read on a command line.
const NOT_ARGUMENTS: [&str; 3] = [FILES, "text", "secrets"];

pub fn add(root: Command, entry: &Entry) -> Command {
    insert(root, &entry.name.split('.').collect::<Vec<_>>(), entry)
}

fn insert(parent: Command, words: &[&str], entry: &Entry) -> Command {
    let Some((word, rest)) = words.split_first() else { return leaf(parent, entry) };
    let parent =
        if parent.find_subcommand(word).is_some() { parent } else { parent.subcommand(Command::new(word.to_string())) };
    parent.mut_subcommand(word, |child| match insert(child, rest, entry) {
        leaf if rest.is_empty() => leaf,
        group => {
            let mut names: Vec<&str> = group.get_subcommands().map(Command::get_name).collect();
            names.sort_unstable();
            let about = names.join(", ");
            group.about(about).subcommand_required(true).arg_required_else_help(true)
        }
    })
}

fn leaf(command: Command, entry: &Entry) -> Command {
    let (description, positional) = (entry.description(), positional(entry));
    let parameters = entry.parameters_with(&[TICKED, REASON]);
    let fields = parameters.get("properties").and_then(Value::as_object).into_iter().flatten();
    let fields = fields.map(|(name, schema)| Field {
        name,
        schema,
        is_required: entry.fields().any(|own| own.name == name && own.is_required),
    });
    let argument = |field: Field| {
        // The prefix keeps a field apart from a global flag of the same name.
        let argument =
            Arg::new(format!("field {}", field.name)).value_name(field.name.to_uppercase()).help(field.description());
        let argument = match (field.kind(), field.choices()) {
            ("array", choices) if choices.is_empty() => argument.action(ArgAction::Append),
            ("object", _) => argument
                .action(ArgAction::Append)
                .long_help(format!("{} As JSON, or as NAME=VALUE for each field.", field.description())),
            ("array", choices) => argument
                .value_delimiter(',')
                .action(ArgAction::Append)
                .value_parser(PossibleValuesParser::new(owned(choices))),
            ("boolean", _) => argument.value_parser(["true", "false"]),
            (_, choices) if !choices.is_empty() => argument.value_parser(PossibleValuesParser::new(owned(choices))),
            _ => argument,
        };
        match positional.iter().position(|name| *name == field.name) {
            Some(index) => argument.index(index + 1).required(field.is_required),
            None if field.kind() == "boolean" => argument
                .long(field.name.replace('_', "-"))
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true"),
            None if field.kind() == "array" && field.schema.to_string().contains("boolean") => {
                argument.long(field.name.replace('_', "-")).num_args(0..=1).default_missing_value(Accepted::ALL)
            }
            None if field.name == REASON => argument.long(REASON).env("COUNTERSIGN_REASON"),
            None => argument.long(field.name.replace('_', "-")),
        }
    };
    let is_withheld = |name: &str| takes_source(entry) && NOT_ARGUMENTS.contains(&name);
    let secrets: Vec<&str> = secret_fields(entry);
    let note = (!secrets.is_empty()).then(|| format!("Reads from standard input, a line each: {}", secrets.join(", ")));
    command
        .about(entry.summary())
        .long_about(description)
        .args(
            fields
                .filter(|field| (!field.is_secret() || PATHS.contains(&field.name)) && !is_withheld(field.name))
                .map(argument),
        )
        .after_help(note.unwrap_or_default())
}

/// The required fields, as they were declared; or else the one that the quick command takes.
fn positional(entry: &Entry) -> Vec<&str> {
    let is_given_otherwise =
        |name: &&str| secret_fields(entry).contains(name) || (entry.name == ApproveChange::NAME && *name == DIGEST);
    let required: Vec<&str> = required(entry).filter(|name| !is_given_otherwise(name)).collect();
    if takes_source(entry) {
        vec![SOURCE]
    } else if required.is_empty() {
        entry.command.and_then(|command| command.fields.last().copied()).into_iter().collect()
    } else {
        required
    }
}

fn takes_source(entry: &Entry) -> bool {
    entry.fields().any(|field| field.name == FILES)
}

fn required(entry: &Entry) -> impl Iterator<Item = &str> {
    entry.input_schema().get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// They never stand on the command line, where other users of the machine could read them.
fn secret_fields(entry: &Entry) -> Vec<&str> {
    let is_secret = |name: &&str| entry.fields().any(|field| field.name == *name && field.is_secret());
    required(entry).filter(|name| is_secret(name) && !PATHS.contains(name)).collect()
}

fn owned(choices: Vec<&str>) -> Vec<String> {
    choices.into_iter().map(str::to_owned).collect()
}

/// The operation that was named, with its arguments.
pub fn chosen<'a>(registry: &'a Registry, mut matches: &'a ArgMatches) -> Option<(&'a Entry, &'a ArgMatches)> {
    let mut words = Vec::new();
    while let Some((word, inner)) = matches.subcommand() {
        words.push(word);
        matches = inner;
    }
    Some((registry.find(&words.join(".")).ok()?, matches))
}

pub fn input(entry: &Entry, arguments: &ArgMatches) -> Result<Value> {
    let mut fields = Vec::new();
    for id in arguments.ids() {
        if let Some((name, values)) =
            id.as_str().strip_prefix("field ").zip(arguments.try_get_many::<String>(id.as_str()).ok().flatten())
        {
            let is_record = entry.fields().any(|field| field.name == name && field.kind() == "object");
            let (pairs, whole): (Vec<_>, Vec<_>) = values.partition(|value| is_record && !value.starts_with('{'));
            for pair in pairs {
                let (inner, value) = pair.split_once('=').with_context(|| format!("{pair} is not NAME=VALUE"))?;
                fields.push((format!("{name}.{inner}"), value.to_owned()));
            }
            let whole = whole.into_iter().cloned().reduce(|all, one| format!("{all},{one}"));
            let is_path =
                |whole: &str| PATHS.contains(&name) && !(entry.name == AddSource::NAME && web_address(whole).is_some());
            let text = whole.map(|whole| if is_path(&whole) { read_text(&whole) } else { Ok(whole) }).transpose()?;
            fields.extend(text.map(|text| (name.to_owned(), text)));
        }
    }
    for name in secret_fields(entry) {
        fields.push((name.to_owned(), read_secret(name)?.expose().to_owned()));
    }
    let mut input = entry.input_from_fields(fields.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    let source =
        input.get(SOURCE).and_then(Value::as_str).map(Path::new).filter(|path| takes_source(entry) && path.exists());
    if let Some(path) = source.map(std::path::absolute).transpose()?
        && let Value::Object(fields) = &mut input
    {
        let (label, files) = author::read_source(&path)?;
        fields.extend([
            (FILES.to_owned(), serde_json::to_value(Upload::from(&files))?),
            (SOURCE.to_owned(), label.into()),
        ]);
    }
    Ok(input)
}

/// Standard input for `-`.
fn read_text(path: &str) -> Result<String> {
    let text = if path == "-" { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(path) };
    text.with_context(|| format!("cannot read {path} as UTF-8 text"))
}
