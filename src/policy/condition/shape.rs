//! As much of a type as the checker can know.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::Phrase;
use crate::phrase;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Any,
    Bool,
    Number,
    /// With the only values that it can have, if there are only some.
    Text(Vec<String>),
    Time,
    Span,
    List(Box<Shape>),
    /// With all of its fields.
    Record(BTreeMap<String, Shape>),
}

impl Shape {
    pub(super) const TEXT: Self = Self::Text(Vec::new());

    pub(super) fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    pub(super) fn record<const N: usize>(fields: [(&str, Self); N]) -> Self {
        Self::Record(fields.into_iter().map(|(name, shape)| (name.to_owned(), shape)).collect())
    }

    pub(super) fn one_of(values: &[impl ToString]) -> Self {
        Self::Text(values.iter().map(ToString::to_string).collect())
    }

    /// A function that names no arguments has none, unless it says that it takes any.
    pub(super) fn of_arguments(schema: &Value) -> Self {
        match Self::of(schema) {
            Self::Any if !is_open(schema) => Self::record([]),
            shape => shape,
        }
    }

    fn of(schema: &Value) -> Self {
        let listed = |key: &str| schema.get(key).and_then(Value::as_array).into_iter().flatten();
        let properties = schema.get("properties").and_then(Value::as_object).filter(|_| !is_open(schema));
        match (schema.get("type").and_then(Value::as_str), properties) {
            (_, Some(fields)) => Self::Record(fields.iter().map(|(name, one)| (name.clone(), Self::of(one))).collect()),
            (Some("string"), _) => Self::Text(listed("enum").filter_map(Value::as_str).map(str::to_owned).collect()),
            (Some("number" | "integer"), _) => Self::Number,
            (Some("boolean"), _) => Self::Bool,
            (Some("array"), _) => Self::list(schema.get("items").map_or(Self::Any, Self::of)),
            _ => Self::Any,
        }
    }

    /// What holds for a value that has either shape.
    pub(super) fn or(self, other: Self) -> Self {
        match (self, other) {
            (one, other) if one == other => one,
            (Self::Text(_), Self::Text(_)) => Self::TEXT,
            (Self::List(one), Self::List(other)) => Self::list(one.or(*other)),
            (Self::Record(mut fields), Self::Record(others)) => {
                for (name, shape) in others {
                    let merged = fields.remove(&name).into_iter().fold(shape, Self::or);
                    fields.insert(name, merged);
                }
                Self::Record(fields)
            }
            _ => Self::Any,
        }
    }

    pub(super) fn fits(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Any, _) | (_, Self::Any))
            || std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub(super) fn label(&self) -> Phrase {
        match self {
            Self::Any | Self::Record(_) => phrase!(shape_record),
            Self::Bool => phrase!(shape_bool),
            Self::Number => phrase!(shape_number),
            Self::Text(_) => phrase!(shape_text),
            Self::Time => phrase!(shape_time),
            Self::Span => phrase!(shape_span),
            Self::List(_) => phrase!(shape_list),
        }
    }
}

fn is_open(schema: &Value) -> bool {
    schema.get("additionalProperties").is_some_and(|more| more != false)
        || ["$ref", "allOf", "anyOf", "oneOf", "patternProperties"].iter().any(|key| schema.get(key).is_some())
}
