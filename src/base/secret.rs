use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// From this length on, a secret seldom turns up in other words by chance.
const DISTINCT_BYTES: usize = 4;
/// A shorter one may well be a field's name or a message's id.
const UNMISTAKABLE_BYTES: usize = 8;
/// What stands where a secret was.
pub const MASK: &str = "••••••";

/// A key or password. It cannot be printed or serialised, so it reaches no log, card or reply.
///
/// ```compile_fail
/// let secret = countersign_domain::base::Secret::from("hunter2");
/// println!("{secret:?}");
/// ```
/// ```compile_fail
/// let secret = countersign_domain::base::Secret::from("hunter2");
/// serde_json::to_string(&secret);
/// ```
#[derive(Clone)]
pub struct Secret(SecretString);

impl Secret {
    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

impl JsonSchema for Secret {
    fn schema_name() -> Cow<'static, str> {
        "Secret".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "password", "writeOnly": true })
    }
}

/// A short one, such as the placeholder key of a local model, is masked only as a whole word.
pub fn mask_text(text: &str, secrets: &[Secret]) -> String {
    let mut present = Vec::from_iter(secrets.iter().map(Secret::expose).filter(|secret| text.contains(secret)));
    // Or one that begins another would leave the rest of that in view.
    present.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    present.into_iter().fold(text.to_owned(), |text, secret| {
        let is_in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
        let mut pieces = text.split(secret);
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |before, after| {
            let is_part = is_in_word(before.chars().next_back()) || is_in_word(after.chars().next());
            before + if is_part && secret.len() < DISTINCT_BYTES { secret } else { MASK } + after
        })
    })
}

pub fn mask_value(value: &mut Value, secrets: &[Secret]) {
    let holds_one = |text: &str| {
        secrets.iter().map(Secret::expose).any(|secret| secret.len() >= UNMISTAKABLE_BYTES && text.contains(secret))
    };
    match value {
        Value::String(text) => *text = mask_text(text, secrets),
        Value::Number(number) if holds_one(&number.to_string()) => *value = MASK.into(),
        Value::Array(items) => items.iter_mut().for_each(|item| mask_value(item, secrets)),
        Value::Object(fields) => {
            if fields.keys().any(|key| holds_one(key)) {
                let masked = |key: String| if holds_one(&key) { mask_text(&key, secrets) } else { key };
                *fields = std::mem::take(fields).into_iter().map(|(key, field)| (masked(key), field)).collect();
            }
            fields.values_mut().for_each(|field| mask_value(field, secrets));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_secret_is_masked_as_a_key_or_a_number_and_a_short_one_leaves_those_alone() {
        let mut value = serde_json::json!({ "id": 7, "limits": [{ "for hunter22": 48151623 }] });
        mask_value(&mut value, &["id", "7", "hunter22", "48151623"].map(Secret::from));
        assert_eq!(value, serde_json::json!({ "id": 7, "limits": [{ format!("for {MASK}"): MASK }] }));
    }

    #[test]
    fn a_short_secret_is_masked_as_a_word_and_a_long_one_anywhere() {
        let secrets = ["x", "hunter22", "hunter22-b"].map(Secret::from);
        let masked = mask_text("/start nextcloud key=x ahunter22-b hunter22s", &secrets);
        assert_eq!(masked, format!("/start nextcloud key={MASK} a{MASK} {MASK}s"));
    }
}
