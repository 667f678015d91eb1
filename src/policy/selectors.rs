//! How a rule names functions.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{Group, Traits, plugin_and_tool};
use crate::base::Phrase;
use crate::phrase;

/// Indexed, since one rule may hold the switches of thousands of functions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Typed", into = "Vec<String>")]
pub struct Selectors(Arc<Index>);

#[derive(Debug, Default)]
struct Index {
    all: Vec<Selector>,
    names: HashSet<String>,
    wide: Vec<Selector>,
    plugins: Vec<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    Name(String),
    Pattern(WildMatch),
    Group(Group),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a function, pattern or group, or a list of them")]
enum Typed {
    Line(String),
    List(Vec<String>),
}

impl Selectors {
    pub fn iter(&self) -> std::slice::Iter<'_, Selector> {
        self.0.all.iter()
    }

    pub fn includes(&self, function: &str, traits: Traits) -> bool {
        self.names(function) || self.wide().any(|selector| selector.includes(function, traits))
    }

    /// Whether it has the function by its very name.
    pub(super) fn names(&self, function: &str) -> bool {
        self.0.names.contains(function)
    }

    /// Its patterns and groups.
    pub(super) fn wide(&self) -> impl Iterator<Item = &Selector> {
        self.0.wide.iter()
    }

    /// The plugins whose functions it can include, or only the empty name if that may be any.
    pub(super) fn plugins(&self) -> &[Arc<str>] {
        &self.0.plugins
    }

    pub fn label(&self) -> Phrase {
        // A switch on a group can name thousands, which are quicker to store and to say as one text.
        let runs = self
            .iter()
            .as_slice()
            .chunk_by(|one, next| !matches!((one, next), (Selector::Group(_), _) | (_, Selector::Group(_))));
        Phrase::list(runs.map(|run| match run {
            [Selector::Group(group)] => phrase!(rule_group, group = group.label()),
            names => Phrase::verbatim(&names.iter().map(Selector::to_string).collect::<Vec<_>>().join(", ")),
        }))
    }
}

impl Selector {
    pub fn includes(&self, function: &str, traits: Traits) -> bool {
        match self {
            Self::Name(name) => name == function,
            Self::Pattern(pattern) => pattern.matches(function),
            Self::Group(group) => traits.is_in(*group),
        }
    }

    fn plugin(&self) -> Option<String> {
        let name = match self {
            Self::Name(name) => plugin_and_tool(name).0.to_owned(),
            Self::Pattern(pattern) => pattern.pattern_chars().iter().take_while(|c| **c != '.').collect(),
            Self::Group(_) => return None,
        };
        (!name.is_empty() && !name.contains(['*', '?'])).then_some(name)
    }

    pub(super) fn is_everything(&self) -> bool {
        matches!(self, Self::Pattern(pattern) if pattern.pattern_chars() == ['*'])
    }
}

impl PartialEq for Selectors {
    fn eq(&self, other: &Self) -> bool {
        self.0.all == other.0.all
    }
}

impl Eq for Selectors {}

impl Hash for Selectors {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for selector in self.iter() {
            match selector {
                Selector::Name(name) => name.hash(state),
                Selector::Pattern(pattern) => pattern.pattern_chars().hash(state),
                Selector::Group(group) => std::mem::discriminant(group).hash(state),
            }
        }
    }
}

impl FromIterator<Selector> for Selectors {
    fn from_iter<I: IntoIterator<Item = Selector>>(selectors: I) -> Self {
        let mut index = Index { all: selectors.into_iter().collect(), ..Index::default() };
        for selector in &index.all {
            match selector {
                Selector::Name(name) => drop(index.names.insert(name.clone())),
                _ => index.wide.push(selector.clone()),
            }
        }
        let plugins: Option<BTreeSet<String>> = index.all.iter().map(Selector::plugin).collect();
        index.plugins = plugins.unwrap_or_else(|| [String::new()].into()).into_iter().map(Arc::from).collect();
        Self(index.into())
    }
}

impl From<&str> for Selector {
    fn from(typed: &str) -> Self {
        match typed.parse() {
            Ok(group) => Self::Group(group),
            Err(_) if typed.contains(['*', '?']) => Self::Pattern(WildMatch::new(typed)),
            Err(_) => Self::Name(typed.to_owned()),
        }
    }
}

impl From<&str> for Selectors {
    fn from(line: &str) -> Self {
        line.split(',').map(str::trim).filter(|typed| !typed.is_empty()).map(Selector::from).collect()
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Pattern(pattern) => pattern.fmt(f),
            Self::Group(group) => group.fmt(f),
        }
    }
}

impl fmt::Display for Selectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Vec::from(self.clone()).join(", ").fmt(f)
    }
}

impl TryFrom<Typed> for Selectors {
    type Error = &'static str;

    fn try_from(typed: Typed) -> Result<Self, Self::Error> {
        let selectors = match typed {
            Typed::Line(line) => Self::from(line.as_str()),
            Typed::List(list) => Self::from(list.join(",").as_str()),
        };
        if selectors.0.all.is_empty() { Err("it names no function") } else { Ok(selectors) }
    }
}

impl From<Selectors> for Vec<String> {
    fn from(selectors: Selectors) -> Self {
        selectors.iter().map(ToString::to_string).collect()
    }
}

impl JsonSchema for Selectors {
    fn schema_name() -> Cow<'static, str> {
        "Selectors".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}

/// Whether two patterns differ before either's first wildcard, so that no name fits both.
pub(super) fn begin_differently(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> bool {
    one.zip(other).take_while(|(a, b)| ![a, b].iter().any(|c| matches!(c, '*' | '?'))).any(|(a, b)| a != b)
}
