//! Text as data. A [`Phrase`] is stored and passed around, and becomes words only for a reader.

mod language;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use fluent_bundle::{FluentArgs, FluentValue};
pub use language::Language;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[doc(hidden)]
#[expect(non_camel_case_types, reason = "named after the message keys")]
pub mod keys {
    include!(concat!(env!("OUT_DIR"), "/keys.rs"));
}

/// Makes a [`Phrase`]. An unknown key, or a missing or unknown variable, fails to compile.
///
/// ```compile_fail
/// countersign_domain::phrase!(error_name, limt = 60_usize);
/// ```
#[macro_export]
macro_rules! phrase {
    ($key:ident $(, $name:ident = $value:expr)* $(,)?) => {{
        let _ = $crate::base::text::keys::$key { $($name: ()),* };
        $crate::base::Phrase::unchecked(stringify!($key), [$((stringify!($name), ($value).into())),*])
    }};
}

/// A message from `app/locales`, with its variables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phrase {
    key: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    args: BTreeMap<Cow<'static, str>, Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Argument {
    Number(u64),
    Text(String),
    List(Vec<Phrase>),
    Phrase(Phrase),
}

impl Phrase {
    #[doc(hidden)]
    pub fn unchecked<const N: usize>(key: &'static str, args: [(&'static str, Argument); N]) -> Self {
        Self { key: key.into(), args: args.into_iter().map(|(name, value)| (name.into(), value)).collect() }
    }

    /// Text that reads the same in every language, such as a name.
    pub fn verbatim(text: &str) -> Self {
        phrase!(verbatim, text = text)
    }

    /// With commas between.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        phrase!(verbatim, text = Argument::List(items.into_iter().collect()))
    }

    /// As a list, of which a long one is cut short.
    pub fn first_few(items: Vec<Self>) -> Self {
        const FEW: usize = 12;
        let more = items.len().checked_sub(FEW).filter(|more| *more > 0).map(|count| phrase!(and_more, count = count));
        Self::list(items.into_iter().take(FEW).chain(more))
    }

    /// A span of time in its largest unit, rounded to the nearest.
    pub fn duration(duration: Duration) -> Self {
        let seconds = duration.as_secs().max(1);
        let rounded = |unit: u64| (seconds + unit / 2) / unit;
        match seconds {
            ..60 => phrase!(duration_seconds, count = seconds),
            60..5400 => phrase!(duration_minutes, count = rounded(60)),
            5400..129_600 => phrase!(duration_hours, count = rounded(3600)),
            _ => phrase!(duration_days, count = rounded(86_400)),
        }
    }

    pub fn bytes(count: u64) -> Self {
        Self::verbatim(&bytesize::ByteSize(count).display().si().to_string())
    }

    pub fn yes_or_no(answer: bool) -> Self {
        if answer { phrase!(yes) } else { phrase!(no) }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// One of its variables, if that is plain text.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        match self.args.get(name)? {
            Argument::Text(text) => Some(text),
            _ => None,
        }
    }

    /// One of its variables, if that is a phrase.
    pub fn phrase_of(&self, name: &str) -> Option<&Self> {
        match self.args.get(name)? {
            Argument::Phrase(phrase) => Some(phrase),
            _ => None,
        }
    }

    pub fn say(&self, language: Language) -> String {
        let bundle = language.bundle();
        let Some(pattern) = bundle.get_message(&self.key).and_then(|message| message.value()) else {
            return self.key.to_string();
        };
        let args: FluentArgs = self.args.iter().map(|(name, value)| (name.as_ref(), value.say(language))).collect();
        bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned()
    }
}

/// An operation's output for a reader who has no translations: each phrase as words, and no nulls.
pub fn in_words(value: &Value, language: Language) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| in_words(item, language)).collect(),
        Value::Object(fields) => match Phrase::deserialize(value) {
            Ok(phrase) => phrase.say(language).into(),
            Err(_) => fields
                .iter()
                .filter(|(_, field)| !field.is_null())
                .map(|(name, field)| (name.clone(), in_words(field, language)))
                .collect(),
        },
        other => other.clone(),
    }
}

impl Argument {
    fn say(&self, language: Language) -> FluentValue<'_> {
        match self {
            Self::Number(number) => number.into(),
            Self::Text(text) => text.into(),
            Self::List(items) => items.iter().map(|item| item.say(language)).collect::<Vec<_>>().join(", ").into(),
            Self::Phrase(phrase) => phrase.say(language).into(),
        }
    }
}

impl From<u64> for Argument {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Argument {
    fn from(number: usize) -> Self {
        Self::Number(number as u64)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Phrase> for Argument {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl From<Duration> for Argument {
    fn from(duration: Duration) -> Self {
        Self::Phrase(Phrase::duration(duration))
    }
}
