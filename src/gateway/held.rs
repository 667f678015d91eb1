//! A call that waits for a person. It shares its id with its record, which has the arguments.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::{Id, Identified};
use crate::ops::PersonId;
use crate::ops::pending::Body;
use crate::ops::request::Decision;

/// Where a held call's id leads in the console.
pub const PATH: &str = "/dashboard/approvals/calls/{name}";
const HOUR: Duration = Duration::from_secs(3600);

pub type CallId = Id<Held>;

#[derive(Serialize, Deserialize)]
pub struct Held {
    /// Of the function, its plugin's version and its definition.
    pub(super) function_mark: String,
    /// Of those, the arguments, and who may answer. An approval is for this and nothing else.
    pub(super) mark: String,
    pub(super) needs_approver: bool,
    /// Who made the key or started the job.
    pub(super) person: PersonId,
    pub(super) answer: Option<Decision>,
    /// How often its approval was used on a call that did not get done.
    pub(super) rounds: u8,
}

/// Lets one caller call one function for an hour, where only its declared default asks.
#[derive(Serialize, Deserialize)]
pub(super) struct Allowance {
    pub(super) function_mark: String,
    pub(super) who: String,
}

impl Identified for Held {
    const PREFIX: &str = "call";
}

impl Body for Held {
    const LIFETIME: Duration = HOUR;
    const IS_PERSONAL: bool = false;
}

impl Identified for Allowance {
    const PREFIX: &str = "allowance";
}

impl Body for Allowance {
    const LIFETIME: Duration = HOUR;
    const IS_PERSONAL: bool = false;
}
