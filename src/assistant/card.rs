//! A proposal in front of a person.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ConversationId;
use super::conversation::Conversation;
use crate::agent::{CallRef, Verdict};
use crate::apps::{AppState, AppStatus, ShowApp};
use crate::base::{Error, Id, Identified, Result, Timestamp};
use crate::jobs::{Job, JobState, Jobs};
use crate::ops::pending::{Body, Pending, State};
use crate::ops::{Actor, Context, Delta, Proposal};
use crate::phrase;

const PURPOSE: &str = "card";

pub type CardId = Id<Card>;

#[derive(Serialize, Deserialize)]
pub struct Card {
    pub(super) call: CallRef,
    pub(super) proposal: Proposal,
}

impl Identified for Card {
    const PREFIX: &str = "card";
}

impl Body for Card {
    const LIFETIME: Duration = Duration::from_secs(3600);
    const IS_PERSONAL: bool = true;
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CardView {
    pub id: CardId,
    pub state: State,
    /// Send it back to confirm or decline.
    pub signature: String,
    pub op: String,
    pub delta: Delta,
    pub expires_at: Timestamp,
    /// The work that confirming it started.
    pub job: Option<Job>,
    /// The app that this work has started, while it runs.
    pub app: Option<AppStatus>,
}

impl Card {
    /// Refuses a change that the person was already asked about since they last wrote.
    pub(super) async fn raise(cx: &mut Context, conversation: &Conversation, card: &Self) -> Result<()> {
        let turn_start = conversation.transcript.turn().first().map_or(0, |(position, _)| *position);
        let is_repeat = |earlier: &Pending<Self>| {
            earlier.body.call.reply > turn_start
                && earlier.state != State::Confirmed
                && earlier.body.proposal.is_same_change(&card.proposal)
        };
        if Self::all(cx, &conversation.id).await?.iter().any(is_repeat) {
            return Err(Error::conflict(phrase!(error_asked_already)));
        }
        Pending::store(cx, conversation.id.as_str(), card).await.map(drop)
    }

    pub(super) async fn all(cx: &mut Context, conversation: &ConversationId) -> Result<Vec<Pending<Self>>> {
        Pending::in_list(cx, conversation.as_str()).await
    }

    pub(super) async fn for_call(
        cx: &mut Context,
        conversation: &ConversationId,
        call: CallRef,
    ) -> Result<Option<Pending<Self>>> {
        Ok(Self::all(cx, conversation).await?.into_iter().find(|card| card.body.call == call))
    }

    /// The actor's own card, if it is waiting and is exactly what `signature` was made for.
    pub(super) async fn answerable(
        cx: &mut Context,
        id: &CardId,
        signature: &str,
    ) -> Result<(Pending<Self>, Conversation)> {
        let absent = || Error::not_found(phrase!(error_no_card));
        let card = Pending::find(cx, id).await?.ok_or_else(absent)?;
        let conversation = Conversation::load(cx, &card.list.clone().into()).await.map_err(|_| absent())?;
        if !cx.platform.vault.verify(PURPOSE, &claim(&cx.actor, &card), signature) {
            return Err(Error::forbidden(phrase!(error_card_signature)));
        }
        card.require_waiting()?;
        Ok((card, conversation))
    }

    /// `None` until the person has decided and any work has ended.
    pub(super) async fn verdict(cx: &mut Context, card: &Pending<Self>) -> Result<Option<Verdict>> {
        Ok(match (card.state, job(cx, card).await?) {
            (State::Waiting, _) => None,
            (State::Declined | State::Withdrawn, _) => Some(Verdict::Declined),
            (State::Expired, _) => Some(Verdict::Expired),
            (State::Confirmed | State::Used, None) => Some(Verdict::Done),
            (State::Confirmed | State::Used, Some(job)) => match job.state {
                JobState::Running | JobState::Waiting => None,
                JobState::Done => Some(Verdict::Done),
                JobState::Failed | JobState::Superseded => {
                    Some(Verdict::Failed(job.failure.map_or(phrase!(job_superseded), |failure| failure.0)))
                }
            },
        })
    }

    pub(super) async fn view(cx: &mut Context, card: Pending<Self>) -> Result<CardView> {
        let signature = cx.platform.vault.sign(PURPOSE, &claim(&cx.actor, &card))?;
        let job = job(cx, &card).await?;
        let app = match job.as_ref().filter(|job| job.state == JobState::Done) {
            Some(job) => cx.platform.read(&cx.actor, ShowApp { app: job.subject.clone() }).await.ok(),
            None => None,
        };
        let app = app.filter(|app| app.state == AppState::Running);
        let Proposal { op, delta, .. } = card.body.0.proposal;
        Ok(CardView { id: card.id, state: card.state, signature, op, delta, expires_at: card.expires_at, job, app })
    }
}

/// All that a confirmation is bound to. The delta holds the identity of the target.
fn claim<'a>(actor: &'a Actor, card: &'a Pending<Card>) -> impl Serialize {
    (&card.id, &actor.person, &actor.workspace, &card.list, &card.body.proposal, card.expires_at)
}

pub(super) async fn job(cx: &mut Context, card: &Pending<Card>) -> Result<Option<Job>> {
    match &card.job {
        Some(job) => Jobs::of(cx).find(job).await,
        None => Ok(None),
    }
}
