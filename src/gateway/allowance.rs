//! Lets one caller call one function for an hour, where only its declared default asks.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::held::oversees;
use crate::base::{Error, Id, Identified, Phrase, Result, Timestamp};
use crate::ops::pending::{Body, Pending, State};
use crate::ops::{Access, Context, Delta, List, Nothing, Operation, Outcome, PersonId, Read, Write};
use crate::phrase;

#[derive(Serialize, Deserialize)]
pub struct Allowance {
    pub(super) function: String,
    pub(super) function_mark: String,
    pub(super) caller: String,
    /// Who made the key or started the job, if anyone did.
    pub(super) person: Option<PersonId>,
    /// Who gave it.
    pub(super) who: String,
}

impl Identified for Allowance {
    const PREFIX: &str = "allowance";
}

impl Body for Allowance {
    const LIFETIME: Duration = Duration::from_hours(1);
    const IS_PERSONAL: bool = false;
}

async fn current(cx: &mut Context) -> Result<Vec<Pending<Allowance>>> {
    let mut all = Pending::<Allowance>::waiting(cx, None).await?;
    all.retain(|one| oversees(&cx.actor, one.body.person.as_ref()));
    Ok(all)
}

/// Lists the functions that are allowed for an hour: to your own keys and jobs, and with `calls.approve` to anyone's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAllowances {}

#[derive(Serialize, JsonSchema)]
pub struct AllowanceView {
    pub id: Id<Allowance>,
    pub function: String,
    pub caller: String,
    /// Who gave it.
    pub who: String,
    pub expires_at: Timestamp,
}

impl Operation for ListAllowances {
    const NAME: &str = "call.allowance.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<AllowanceView>;
}

impl Read for ListAllowances {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Ok(List::whole(current(cx).await?).map(|Pending { id, body, expires_at, .. }| {
            let Allowance { function, caller, who, .. } = body.0;
            AllowanceView { id, function, caller, who, expires_at }
        }))
    }
}

/// Ends an allowance before its hour is over, so that the next call asks again.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EndAllowance {
    /// Its `id`.
    pub allowance: Id<Allowance>,
}

impl EndAllowance {
    async fn find(&self, cx: &mut Context) -> Result<Pending<Allowance>> {
        let found = current(cx).await?.into_iter().find(|one| one.id == self.allowance);
        found.ok_or_else(|| Error::not_found(phrase!(error_no_allowance)))
    }
}

impl Operation for EndAllowance {
    const NAME: &str = "call.allowance.end";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for EndAllowance {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let Allowance { function, caller, .. } = self.find(cx).await?.body.0;
        let delta = Delta::new(phrase!(change_allowance_end, function = function));
        Ok(delta.change(phrase!(field_caller), Phrase::verbatim(&caller), None))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let now = cx.now();
        self.find(cx).await?.move_on(cx, State::Withdrawn, now).await.map(|()| Outcome::done(Nothing {}))
    }
}
