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
    /// Its JSON type, such as `string`, leaving aside that it may be null.
    pub fn kind(self) -> &'a str {
        let kinds = match self.schema.get("type") {
            Some(Value::Array(kinds)) => kinds.as_slice(),
            kind => kind.map(std::slice::from_ref).unwrap_or_default(),
        };
        kinds.iter().filter_map(Value::as_str).find(|kind| *kind != "null").unwrap_or("string")
    }

    pub fn is_secret(self) -> bool {
        self.schema.get("writeOnly") == Some(&Value::Bool(true))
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
    /// Reads fields that are all text as this operation's input. What does not fit the schema stays
    /// text, for the operation's parser to name.
    pub fn input_from_fields<'a>(&self, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Value {
        let mut input = Map::new();
        for (name, text) in fields {
            let field = self.fields().find(|field| field.name == name);
            let kind = if name == TICKED { "boolean" } else { field.map_or("string", Field::kind) };
            let value = match (kind, text.trim()) {
                (_, "") if field.is_some_and(|field| !field.is_required) => continue,
                ("boolean", "true" | "on") => true.into(),
                ("boolean", "false") => false.into(),
                ("integer", number) => number.parse::<i64>().map_or(text.into(), Value::from),
                ("array", items) => items.split(',').map(str::trim).collect(),
                // Browsers send each line break as two characters.
                _ => text.replace("\r\n", "\n").into(),
            };
            input.insert(name.to_owned(), value);
        }
        input.into()
    }
}
