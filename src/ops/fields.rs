//! An operation's input field by field, for forms, query strings and command lines.

use serde_json::{Map, Value};

use super::{Entry, TICKED};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub schema: &'a Value,
    pub is_required: bool,
}

impl<'a> Field<'a> {
    /// The fields of an object's schema.
    pub fn all_in(schema: &'a Value) -> impl Iterator<Item = Self> {
        let required = schema.get("required").and_then(Value::as_array);
        let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
        properties.map(move |(name, schema)| Self {
            name,
            schema,
            is_required: required.is_some_and(|names| names.contains(&name.as_str().into())),
        })
    }

    /// Its JSON type, such as `string`, leaving aside that it may be null.
    pub fn kind(self) -> &'a str {
        let kinds = match self.schema.get("type") {
            Some(Value::Array(kinds)) => kinds.as_slice(),
            kind => kind.map(std::slice::from_ref).unwrap_or_default(),
        };
        kinds.iter().filter_map(Value::as_str).find(|kind| *kind != "null").unwrap_or("string")
    }

    /// Any entry of this field, if it is a map whose values have a type.
    pub fn entry(self) -> Option<Self> {
        let schema = self.schema.get("additionalProperties").filter(|schema| schema.is_object())?;
        Some(Self { schema, is_required: false, ..self })
    }

    pub fn is_secret(self) -> bool {
        self.schema.get("format").is_some_and(|format| format == "password")
    }

    pub fn description(self) -> String {
        self.schema.get("description").and_then(Value::as_str).unwrap_or_default().replace('\n', " ")
    }

    /// The values it allows, if it allows only some.
    pub fn choices(self) -> Vec<&'a str> {
        choices(self.schema)
    }
}

fn choices(schema: &Value) -> Vec<&str> {
    let list = |key: &str| schema.get(key).and_then(Value::as_array).into_iter().flatten();
    let own = list("enum").chain(schema.get("const")).filter_map(Value::as_str);
    own.chain(list("oneOf").chain(list("anyOf")).chain(schema.get("items")).flat_map(choices)).collect()
}

impl Entry {
    /// Reads fields that are all text as this operation's input; `rule.effect` is a field of `rule`. What
    /// does not fit the schema stays text, for the operation's parser to name.
    pub fn input_from_fields<'a>(&self, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Value {
        let mut input = Map::new();
        for (name, text) in fields {
            let (outer, inner) = name.split_once('.').map_or((name, None), |(outer, inner)| (outer, Some(inner)));
            let field = self.fields().find(|field| field.name == outer);
            match (field, inner) {
                // A box for each of a list's possible items.
                (Some(list), Some(item)) if list.kind() == "array" => {
                    input
                        .entry(outer)
                        .or_insert(Vec::<Value>::new().into())
                        .as_array_mut()
                        .into_iter()
                        .for_each(|items| items.push(item.into()));
                }
                (Some(record), Some(inner)) => {
                    let value = from_text(
                        Field::all_in(record.schema).find(|field| field.name == inner).or(record.entry()),
                        text,
                    );
                    if let Value::Object(record) = input.entry(outer).or_insert(Map::new().into()) {
                        record.extend(value.map(|value| (inner.to_owned(), value)));
                    }
                }
                _ if name == TICKED => input.extend([(name.to_owned(), flag(text).unwrap_or(text.into()))]),
                _ => input.extend(from_text(field, text).map(|value| (name.to_owned(), value))),
            }
        }
        input.into()
    }
}

/// `None` for an optional field that was left empty.
fn from_text(field: Option<Field>, text: &str) -> Option<Value> {
    let typed = match (field.map_or("string", Field::kind), text.trim()) {
        (_, "") if field.is_some_and(|field| !field.is_required) => return None,
        ("boolean", word) => flag(word),
        ("integer", number) => number.parse::<i64>().ok().map(Value::from),
        ("number", number) => number.parse().ok().map(Value::Number),
        ("array" | "object", json) if json.starts_with(['[', '{']) => serde_json::from_str(json).ok(),
        ("array", items) => Some(items.split(',').map(str::trim).collect()),
        _ => None,
    };
    // Browsers send each line break as two characters.
    Some(typed.unwrap_or_else(|| text.replace("\r\n", "\n").into()))
}

fn flag(word: &str) -> Option<Value> {
    match word.trim() {
        "true" | "on" => Some(true.into()),
        "false" => Some(false.into()),
        _ => None,
    }
}
