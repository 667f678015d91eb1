use serde::de::DeserializeOwned;

use super::Phrase;
use crate::phrase;

/// The library bounds depth and aliases, and refuses a repeated key and a second document.
pub fn yaml<T: DeserializeOwned>(text: &str) -> Result<T, Phrase> {
    serde_saphyr::from_str(text).map_err(|error| phrase!(error_yaml, cause = error.without_snippet().to_string()))
}
