use serde_json::{Map, Value};

use super::Entry;

impl Entry {
    /// Reads a form or a query string, where everything is text, as this operation's input.
    /// What does not fit the schema stays text, for the operation's parser to name.
    pub fn input_from_fields<'a>(&self, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Value {
        let mut input = Map::new();
        for (name, text) in fields {
            let kind = self.input_schema().get("properties").and_then(|properties| properties.get(name)?.get("type"));
            let allows = |wanted: &str| match kind {
                Some(Value::Array(kinds)) => kinds.iter().any(|kind| kind == wanted),
                Some(kind) => kind == wanted,
                None => name == super::run::TICKED && wanted == "boolean",
            };
            let value = match text.trim() {
                "" if allows("null") => Value::Null,
                "true" | "on" if allows("boolean") => true.into(),
                "false" if allows("boolean") => false.into(),
                // Browsers send each line break as two characters.
                _ => text.replace("\r\n", "\n").into(),
            };
            input.insert(name.to_owned(), value);
        }
        input.into()
    }
}
