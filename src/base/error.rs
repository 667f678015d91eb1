use std::time::Duration;

use super::{Language, Phrase};
use crate::phrase;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was not done: a phrase for the person, kept apart from the cause for the log.
#[derive(Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub phrase: Phrase,
    /// The input field to show the phrase beside.
    pub field: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Invalid,
    Unauthenticated,
    Forbidden,
    NotFound,
    WrongMethod,
    Conflict,
    /// Another replica must answer. Nothing has been recorded or sent.
    Misplaced,
    TooLarge,
    Throttled(Duration),
    /// A service that we depend on failed.
    Upstream,
    Internal,
}

impl Error {
    pub fn new(kind: ErrorKind, phrase: Phrase) -> Self {
        Self { kind, phrase, field: None }
    }

    pub fn invalid(field: &str, phrase: Phrase) -> Self {
        Self::new(ErrorKind::Invalid, phrase).at(field)
    }

    pub fn forbidden(phrase: Phrase) -> Self {
        Self::new(ErrorKind::Forbidden, phrase)
    }

    pub fn not_found(phrase: Phrase) -> Self {
        Self::new(ErrorKind::NotFound, phrase)
    }

    pub fn conflict(phrase: Phrase) -> Self {
        Self::new(ErrorKind::Conflict, phrase)
    }

    /// Logs the cause, which may hold paths or queries, and tells the person only that it failed.
    #[track_caller]
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        let at = std::panic::Location::caller();
        tracing::error!(%at, "{cause:#}");
        Self::new(ErrorKind::Internal, phrase!(error_internal))
    }

    /// Where a person has just typed an address, its not answering is a fault of the input.
    pub fn of_input(self, field: &str) -> Self {
        Self { kind: if self.kind == ErrorKind::Upstream { ErrorKind::Invalid } else { self.kind }, ..self.at(field) }
    }

    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }
}

/// Parts a refusal, which someone is told of, from a failure of our own, after which the work is tried again.
pub fn refusable<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind == ErrorKind::Internal => Err(error),
        result => Ok(result),
    }
}

impl<E: std::error::Error> From<E> for Error {
    #[track_caller]
    fn from(cause: E) -> Self {
        Self::internal(cause)
    }
}

impl From<Error> for anyhow::Error {
    fn from(error: Error) -> Self {
        Self::msg(error.phrase.say(Language::English))
    }
}
