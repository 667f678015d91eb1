use crate::base::{Error, Result};
use crate::phrase;

/// An address as we store and compare it: without spaces round it, in lower case.
pub fn normalise(typed: &str) -> String {
    typed.trim().to_lowercase()
}

pub fn parse(typed: &str) -> Result<String> {
    let email = normalise(typed);
    let options = email_address::Options::default().without_display_text();
    match email_address::EmailAddress::parse_with_options(&email, options) {
        Ok(_) if !email.contains(char::is_control) => Ok(email),
        _ => Err(Error::invalid("email", phrase!(error_email))),
    }
}
