//! The person's click.

use schemars::JsonSchema;
use serde::Deserialize;

use super::CardId;
use super::card::Card;
use crate::base::Result;
use crate::ops::pending::State;
use crate::ops::{Access, Context, Credentials, Delta, Nothing, Operation, Outcome, Prepare, Staged, Via, Write};

/// Runs exactly what a card shows, once. If the card has a box to tick, `ticked` must be true.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConfirmCard {
    pub card: CardId,
    pub signature: String,
}

impl Operation for ConfirmCard {
    const NAME: &str = "card.confirm";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Nothing;
}

/// Staging the card's own operation checks the person's permissions as they are now.
impl Prepare<ConfirmCard> for Staged {
    async fn prepare(confirm: &ConfirmCard, cx: &mut Context) -> Result<Self> {
        let (card, _) = Card::answerable(cx, &confirm.card, &confirm.signature).await?;
        let (platform, proposal) = (cx.platform.clone(), card.body.0.proposal);
        platform.registry.find(&proposal.op)?.stage(cx, proposal.input).await
    }
}

impl Write for ConfirmCard {
    type Prepared = Staged;

    async fn preview(&self, _: &mut Context, _: &Staged) -> Result<Delta> {
        Ok(Delta::private())
    }

    async fn apply(self, cx: &mut Context, staged: Staged) -> Result<Outcome<Nothing>> {
        let (card, mut conversation) = Card::answerable(cx, &self.card, &self.signature).await?;
        cx.actor.via = Via::Assistant;
        let job = staged.carry_out(cx, Some(&card.body.proposal.delta)).await?.job;
        card.decide(cx, State::Confirmed, job.as_ref()).await?;
        conversation.resume(cx).await?;
        Ok(Outcome { output: Nothing {}, job })
    }
}

/// Declines a card. Nothing changes, and the assistant is told.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeclineCard {
    pub card: CardId,
    pub signature: String,
}

impl Operation for DeclineCard {
    const NAME: &str = "card.decline";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for DeclineCard {
    type Prepared = ();

    async fn preview(&self, _: &mut Context, (): &()) -> Result<Delta> {
        Ok(Delta::private())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let (card, mut conversation) = Card::answerable(cx, &self.card, &self.signature).await?;
        card.decide(cx, State::Declined, None).await?;
        conversation.resume(cx).await?;
        Ok(Outcome::done(Nothing {}))
    }
}
