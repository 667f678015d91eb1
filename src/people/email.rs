use crate::base::{Error, Result};
use crate::phrase;

/// An address as we store and compare it: without spaces round it, in lower case.
pub fn normalise(typed: &str) -> String {
    typed.trim().to_lowercase()
}

/// Judged by the library that sends our mail, so that every account can be written to.
pub fn parse(typed: &str) -> Result<String> {
    let email = normalise(typed);
    match email.parse::<lettre::Address>() {
        Ok(_) if !email.contains(|c: char| c.is_control() || c == '"') => Ok(email),
        _ => Err(Error::invalid("email", phrase!(error_email))),
    }
}
