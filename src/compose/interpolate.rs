//! `$NAME`, `${NAME:-default}` and their kin.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::Variables;
use crate::base::Phrase;
use crate::phrase;

const MAX_DEPTH: usize = 8;
/// Bounds variables that multiply each other.
const MAX_BYTES_READ: usize = 4 << 20;

pub(super) struct Scope<'a> {
    variables: &'a Variables,
    /// As in Coolify, a default that is given once holds wherever the variable has none.
    defaults: BTreeMap<&'a str, &'a str>,
    /// The present service's variables, which templates name in its commands too.
    pub(super) own: BTreeMap<String, String>,
    pub(super) missing: BTreeSet<String>,
    pub(super) generated: BTreeMap<String, String>,
    /// Whether a variable with no value was named since this was last cleared.
    pub(super) met_unset: bool,
    bytes_read: usize,
}

enum Piece<'a> {
    Text(&'a str),
    /// The name, and whatever follows it within the braces.
    Variable(&'a str, &'a str),
}

impl<'a> Scope<'a> {
    pub(super) fn new(variables: &'a Variables, file: &'a Value) -> Self {
        let (mut defaults, mut values) = (BTreeMap::new(), vec![file]);
        while let Some(value) = values.pop() {
            values.extend(value.as_array().into_iter().flatten());
            values.extend(value.as_object().into_iter().flat_map(|fields| fields.values()));
            for piece in value.as_str().map(pieces).into_iter().flatten().flatten() {
                if let Piece::Variable(name, rest) = piece {
                    defaults.extend(rest.trim_start_matches(':').strip_prefix('-').map(|default| (name, default)));
                }
            }
        }
        let (own, missing, generated) = Default::default();
        Self { variables, defaults, own, missing, generated, met_unset: false, bytes_read: 0 }
    }

    pub(super) fn fill_all(&mut self, value: &mut Value) -> Result<(), Phrase> {
        match value {
            Value::String(text) => *text = self.fill(text)?,
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.fill_all(item))?,
            Value::Object(fields) => fields.values_mut().try_for_each(|field| self.fill_all(field))?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, text: &str) -> Result<String, Phrase> {
        self.fill_at(text, 0)
    }

    fn fill_at(&mut self, text: &str, depth: usize) -> Result<String, Phrase> {
        self.bytes_read += text.len() + 1;
        let pieces = pieces(text).filter(|_| depth <= MAX_DEPTH && self.bytes_read <= MAX_BYTES_READ);
        let pieces = pieces.ok_or_else(|| phrase!(compose_invalid, text = format!("{text:.60}")))?;
        let filled = pieces.into_iter().map(|piece| match piece {
            Piece::Text(text) => Ok(text.to_owned()),
            Piece::Variable(name, rest) => self.substitute(name, rest, depth + 1),
        });
        filled.collect()
    }

    fn substitute(&mut self, name: &str, rest: &str, depth: usize) -> Result<String, Phrase> {
        let (rest, empty_is_unset) = rest.strip_prefix(':').map_or((rest, false), |rest| (rest, true));
        let value = self.value(name, depth)?.filter(|value| !(empty_is_unset && value.is_empty()));
        self.bytes_read += value.as_ref().map_or(0, String::len);
        self.met_unset |= value.is_none() && !rest.starts_with('-');
        match (rest.split_at_checked(1), value) {
            (Some(("+", other)), Some(_)) | (Some(("-", other)), None) => self.fill_at(other, depth),
            (Some(("+", _)), None) => Ok(String::new()),
            (Some(("-" | "?", _)) | None, Some(value)) => Ok(value),
            (Some(("?", _)) | None, None) => match (self.defaults.get(name).copied(), self.own.get(name)) {
                (Some(default), _) if depth < MAX_DEPTH => self.fill_at(default, depth),
                (_, Some(own)) => {
                    self.bytes_read += own.len();
                    Ok(own.clone())
                }
                _ => {
                    self.missing.extend(rest.starts_with('?').then(|| name.to_owned()));
                    Ok(String::new())
                }
            },
            _ => Err(phrase!(compose_invalid, text = format!("${{{name:.30}{rest:.30}}}"))),
        }
    }

    fn value(&mut self, name: &str, depth: usize) -> Result<Option<String>, Phrase> {
        if let Some(fixed) = self.variables.fixed(name) {
            return Ok(Some(fixed));
        }
        if let Some(written) = self.variables.written.get(name) {
            return self.fill_at(written, depth).map(Some);
        }
        let generated = self.variables.generate(name);
        self.generated.extend(generated.clone().map(|value| (name.to_owned(), value)));
        Ok(generated)
    }
}

/// `None` if a brace is left open.
fn pieces(mut text: &str) -> Option<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once('$') {
        let (piece, after) = match (rest.strip_prefix('{'), split_name(rest)) {
            (Some(inner), _) => {
                let mut depth = 1;
                let end = inner.find(|c| {
                    depth += i32::from(c == '{') - i32::from(c == '}');
                    depth == 0
                })?;
                let (name, rest) = split_name(inner.get(..end)?);
                (Piece::Variable(name, rest), inner.get(end + 1..)?)
            }
            (None, ("", _)) => (Piece::Text("$"), rest.strip_prefix('$').unwrap_or(rest)),
            (None, (name, after)) => (Piece::Variable(name, ""), after),
        };
        pieces.extend([Piece::Text(before), piece]);
        text = after;
    }
    pieces.push(Piece::Text(text));
    Some(pieces)
}

fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
    text.split_at(if text.starts_with(|c: char| c.is_ascii_digit()) { 0 } else { end })
}
