use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Phrase, Result};
use crate::db::{Flag, sql};
use crate::ops::{Access, Context, Delta, Nothing, Operation, Outcome, Permission, Reach, Reviewers, Scrutiny, Write};
use crate::phrase;

/// Turns four eyes on or off. While it is on, whatever loosens the policy or changes who may review waits
/// for a second admin, and so does turning it off.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetFourEyes {
    pub on: bool,
}

impl Operation for SetFourEyes {
    const NAME: &str = "policy.four-eyes";
    const ACCESS: Access = Access::Permission(Permission::GovernanceWrite);
    const REACH: Reach<Self> = Reach::request();

    type Output = Nothing;
}

impl Write for SetFourEyes {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let Reviewers { four_eyes, count, .. } = Reviewers::of(&mut cx.conn, &cx.actor.workspace).await?;
        if self.on && count < 2 {
            return Err(Error::conflict(phrase!(error_one_reviewer)));
        }
        let title = if self.on { phrase!(change_four_eyes_on) } else { phrase!(change_four_eyes_off) };
        let delta =
            Delta::new(title).change(phrase!(four_eyes), Phrase::yes_or_no(four_eyes), Phrase::yes_or_no(self.on));
        Ok(delta.under((four_eyes && !self.on).then_some(Scrutiny::Policy)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let query = sql!("UPDATE workspaces SET four_eyes = $1 WHERE id = $2", Flag(self.on), &cx.actor.workspace);
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }
}
