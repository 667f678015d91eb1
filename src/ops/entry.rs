//! Operations with their types erased, as the interfaces see them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use futures::future::BoxFuture;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::run::Staged;
use super::{
    Access, Actor, Command, Context, Credentials, Field, Operation, Plan, Propose, REASON, Read, Shorthand, TICKED,
    Write,
};
use crate::base::{Dollars, Error, Result};
use crate::phrase;

#[derive(Clone)]
pub struct Entry {
    pub name: &'static str,
    pub access: Access,
    pub credentials: Credentials,
    /// Present if the assistant may use it: a read as a lookup, a write on a card.
    pub command: Option<Command>,
    pub shorthands: &'static [Shorthand],
    /// Whether it can become a change request, and so takes a reason.
    pub can_wait: bool,
    pub(super) start: Start,
    input_schema: (OnceLock<Value>, fn() -> Value),
    output_schema: fn() -> Value,
}

#[derive(Clone, Copy)]
pub(super) enum Start {
    Plan(for<'a> fn(&'a mut Context, Value) -> BoxFuture<'a, Result<Plan>>),
    Read(for<'a> fn(&'a mut Context, Value) -> BoxFuture<'a, Result<Value>>),
    Write(for<'a> fn(&'a mut Context, Value) -> BoxFuture<'a, Result<Staged>>),
}

impl Entry {
    pub fn read<O: Read>() -> Self {
        Self::new::<O>(Start::Read(|cx, input| {
            Box::pin(async { Ok(serde_json::to_value(parse::<O>(input)?.read(cx).await?)?) })
        }))
    }

    pub fn write<O: Write>() -> Self {
        Self::new::<O>(Start::Write(|cx, input| Box::pin(async { Staged::prepare(parse::<O>(input)?, cx).await })))
    }

    pub fn plan<O: Propose>() -> Self {
        Self::new::<O>(Start::Plan(|cx, input| Box::pin(async { parse::<O>(input)?.plan(cx).await })))
    }

    fn new<O: Operation>(start: Start) -> Self {
        Self {
            name: O::NAME,
            access: O::ACCESS,
            credentials: O::CREDENTIALS,
            command: O::REACH.command,
            shorthands: O::REACH.shorthands,
            can_wait: O::REACH.store.is_some(),
            start,
            input_schema: (OnceLock::new(), schema::<O>),
            output_schema: schema::<O::Output>,
        }
    }

    pub fn authorise(&self, actor: &Actor) -> Result<()> {
        actor.authorise(self.access, self.credentials)
    }

    pub fn is_write(&self) -> bool {
        !matches!(self.start, Start::Read(_))
    }

    pub fn makes_plan(&self) -> bool {
        matches!(self.start, Start::Plan(_))
    }

    /// Whether a model gets it only with the grant to read the setup.
    pub fn is_of_setup(&self) -> bool {
        self.name.starts_with("setup.")
    }

    /// Models refuse dots in the names of tools.
    pub fn tool_name(&self) -> String {
        self.name.replace('.', "_")
    }

    pub fn input_schema(&self) -> &Value {
        self.input_schema.0.get_or_init(self.input_schema.1)
    }

    /// The input's fields, each with its schema and whether it is required.
    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        Field::all_in(self.input_schema())
    }

    /// The input's schema without its description, with those of the `beside` fields that it takes.
    pub fn parameters_with(&self, beside: &[&str]) -> Map<String, Value> {
        let extras = [
            (TICKED, matches!(self.start, Start::Write(_)), "boolean", "True to agree to what cannot be undone."),
            (REASON, self.can_wait, "string", "Why, for the audit trail and for whoever reviews it."),
        ];
        let taken = extras.into_iter().filter(|(name, is_taken, ..)| *is_taken && beside.contains(name));
        let mut parameters = self.input_schema().as_object().cloned().unwrap_or_default();
        parameters.remove("description");
        if let Value::Object(properties) = parameters.entry("properties").or_insert(Map::new().into()) {
            properties.extend(taken.map(|(name, _, kind, about)| {
                (name.to_owned(), json!({ "type": [kind, "null"], "description": about }))
            }));
        }
        parameters
    }

    pub fn output_schema(&self) -> Value {
        (self.output_schema)()
    }

    /// The first sentence of the description.
    pub fn summary(&self) -> String {
        self.description().split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
    }

    pub fn description(&self) -> String {
        self.input_schema().get("description").and_then(Value::as_str).unwrap_or_default().replace('\n', " ")
    }
}

/// Every operation, by name.
#[derive(Clone)]
pub struct Registry(BTreeMap<&'static str, Entry>);

impl Registry {
    pub fn find(&self, name: &str) -> Result<&Entry> {
        self.0.get(name).ok_or_else(|| Error::not_found(phrase!(error_no_operation, name = name)))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values()
    }

    pub fn find_tool(&self, name: &str) -> Result<&Entry> {
        let found = self.tools().find(|(entry, _)| entry.tool_name() == name);
        found.map(|(entry, _)| entry).ok_or_else(|| Error::not_found(phrase!(error_no_tool, name = name)))
    }

    /// Those that the assistant may use.
    pub fn tools(&self) -> impl Iterator<Item = (&Entry, Command)> {
        self.entries().filter_map(|entry| Some((entry, entry.command?)))
    }
}

impl FromIterator<Entry> for Registry {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self(entries.into_iter().map(|entry| (entry.name, entry)).collect())
    }
}

fn schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
        // Recursive types cannot be inlined. This is where OpenAPI keeps them.
        settings.definitions_path = "/components/schemas".into();
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// Reads an operation's input, naming the field at fault.
pub fn parse<O: DeserializeOwned>(input: Value) -> Result<O> {
    if !input.is_object() {
        return Err(Error::invalid("", phrase!(error_not_an_object)));
    }
    if holds_nul(&input) {
        return Err(Error::invalid("", phrase!(error_nul)));
    }
    serde_path_to_error::deserialize(&input).map_err(|error| {
        let (path, said) = (error.path().to_string(), error.inner().to_string());
        // A form hands on as text what was meant as JSON and is not.
        let typed = input.get(&path).and_then(Value::as_str).filter(|text| text.trim_start().starts_with(['{', '[']));
        let cause = match typed.and_then(|text| serde_json::from_str::<Value>(text).err()) {
            Some(flaw) => phrase!(error_not_json, line = flaw.line(), column = flaw.column()),
            None if said == Dollars::EXPECTED => phrase!(error_amount),
            None => phrase!(error_input, cause = error.to_string()),
        };
        Error::invalid(path.split('[').next().unwrap_or_default().trim_matches('.'), cause)
    })
}

/// PostgreSQL cannot store the character, and nobody means to type it.
fn holds_nul(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains('\0'),
        Value::Array(items) => items.iter().any(holds_nul),
        Value::Object(fields) => fields.values().any(holds_nul),
        _ => false,
    }
}
