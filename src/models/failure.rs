use std::time::Duration;

use serde_json::Value;

use crate::base::Phrase;
use crate::phrase;

/// Why a model gave no usable reply. The provider's own words are dropped, since they can quote
/// the conversation or the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Failure {
    WrongKey,
    NoCredit,
    KeyLimit,
    RateLimited(Option<Duration>),
    Unavailable(Option<Duration>),
    Unreachable,
    ModelGone,
    Blocked,
    TooLong,
    /// The provider no longer accepts the reasoning that we passed back.
    StaleReasoning,
    Rejected,
    TimedOut,
    Interrupted,
    CutOff,
    Empty,
}

impl std::error::Error for Failure {}

impl Failure {
    /// Reads an `error` object, from a reply with that `status` or from inside a stream.
    pub(super) fn from_error(status: Option<u64>, error: &Value, retry_after: Option<Duration>) -> Self {
        let text = |pointer: &str| error.pointer(pointer).and_then(Value::as_str);
        let number =
            |pointer: &str| error.pointer(pointer).and_then(Value::as_u64).or_else(|| text(pointer)?.parse().ok());
        let retry_after = retry_after.or_else(|| number("/availability/retry_after").map(Duration::from_secs));
        // A provider's error is often wrapped, as text or as an object.
        let words = format!(
            "{} {}",
            text("/message").unwrap_or_default(),
            error.pointer("/metadata/raw").unwrap_or(&Value::Null)
        );
        let mentions = |fragments: &[&str]| fragments.iter().any(|fragment| words.to_lowercase().contains(fragment));

        match (text("/availability/code"), text("/metadata/limit_source")) {
            (Some("capacity_exhausted" | "temporarily_unavailable" | "model_unavailable_upstream"), _) => {
                return Self::Unavailable(retry_after);
            }
            (Some(_), _) => return Self::ModelGone,
            (_, Some("openrouter_in_flight_budget")) => return Self::RateLimited(retry_after),
            (_, Some("openrouter_key_limit")) => return Self::KeyLimit,
            _ => {}
        }
        let status = match text("/metadata/error_type").or(text("/error_type")).or(text("/type")) {
            Some(
                "context_length_exceeded" | "token_limit_exceeded" | "string_too_long" | "exceed_context_size_error",
            ) => Some(413),
            Some("content_policy_violation" | "refusal" | "permission_denied") => Some(403),
            Some("authentication") => Some(401),
            Some("payment_required") => Some(402),
            Some("rate_limit_exceeded") => Some(429),
            _ => status.or(number("/code")).or(number("/http_status")),
        };
        match status {
            Some(401) => Self::WrongKey,
            Some(402) => Self::NoCredit,
            Some(403) if mentions(&["limit exceeded", "budget"]) => Self::KeyLimit,
            Some(403) => Self::Blocked,
            Some(404) => Self::ModelGone,
            Some(413) => Self::TooLong,
            Some(429) => Self::RateLimited(retry_after),
            Some(400) if mentions(&["not a valid model"]) => Self::ModelGone,
            Some(400) if mentions(&["thinking", "signature"]) => Self::StaleReasoning,
            Some(408 | 500..) | None => Self::Unavailable(retry_after),
            Some(_) => Self::Rejected,
        }
    }

    /// How long to wait before asking again, if that could help.
    pub(super) fn retry_after(self, usual: Duration) -> Option<Duration> {
        match self {
            Self::RateLimited(asked) | Self::Unavailable(asked) => Some(asked.unwrap_or(usual)),
            Self::Unreachable => Some(usual),
            _ => None,
        }
    }

    /// The same for one of the workspace's own providers.
    pub(super) fn at_provider(self, name: &str) -> Phrase {
        match self {
            Self::WrongKey => phrase!(provider_refuses_key, name = name),
            Self::NoCredit | Self::KeyLimit => phrase!(provider_no_credit, name = name),
            Self::Unreachable => phrase!(provider_unreachable, name = name),
            Self::ModelGone => phrase!(provider_lacks_model, name = name),
            _ => self.phrase(),
        }
    }

    /// What happened, and the next step.
    pub fn phrase(self) -> Phrase {
        match self {
            Self::WrongKey => phrase!(model_wrong_key),
            Self::NoCredit => phrase!(model_no_credit),
            Self::KeyLimit => phrase!(model_key_limit),
            Self::RateLimited(wait) => phrase!(model_rate_limited, wait = wait.unwrap_or(Duration::from_secs(60))),
            Self::Unavailable(_) => phrase!(model_unavailable),
            Self::Unreachable => phrase!(model_unreachable),
            Self::ModelGone => phrase!(model_gone),
            Self::Blocked => phrase!(model_blocked),
            Self::TooLong => phrase!(model_too_long),
            Self::StaleReasoning | Self::Rejected => phrase!(model_rejected),
            Self::TimedOut => phrase!(model_timed_out),
            Self::Interrupted => phrase!(model_interrupted),
            Self::CutOff => phrase!(model_cut_off),
            Self::Empty => phrase!(model_empty),
        }
    }
}
