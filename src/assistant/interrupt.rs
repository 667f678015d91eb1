//! Stop, and Try again.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ConversationId;
use super::conversation::Conversation;
use super::send::admit_model_turn;
use crate::agent::Entry;
use crate::base::{Error, Result};
use crate::db::sql;
use crate::ops::{Access, Context, Delta, Nothing, Operation, Outcome, Write};
use crate::phrase;

/// Ends the assistant's turn. What it has said stays, and work that was confirmed goes on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StopTurn {
    pub conversation: ConversationId,
}

impl Operation for StopTurn {
    const NAME: &str = "chat.stop";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for StopTurn {
    type Prepared = ();

    async fn preview(&self, _: &mut Context, (): &()) -> Result<Delta> {
        Ok(Delta::private())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut conversation = Conversation::load(cx, &self.conversation).await?;
        if conversation.running {
            conversation.abandon_turn(cx).await?;
            if !conversation.transcript.is_command() {
                conversation.interrupt(cx, phrase!(turn_stopped), true).await?;
            }
            conversation.turn += 1;
            conversation.running = false;
            conversation.save(cx).await?;
        }
        Ok(Outcome::done(Nothing {}))
    }
}

/// Asks the model again after a turn that failed or was stopped.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RetryTurn {
    pub conversation: ConversationId,
}

impl Operation for RetryTurn {
    const NAME: &str = "chat.retry";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for RetryTurn {
    type Prepared = ();

    async fn preview(&self, _: &mut Context, (): &()) -> Result<Delta> {
        Ok(Delta::private())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut conversation = Conversation::load(cx, &self.conversation).await?;
        let Some((position, Entry::Interrupted { can_retry: true, .. })) = conversation.transcript.0.pop() else {
            return Err(Error::conflict(phrase!(error_nothing_to_retry)));
        };
        admit_model_turn(cx).await?;
        sql!(
            "DELETE FROM conversation_entries WHERE conversation_id = $1 AND position = $2",
            &conversation.id,
            position
        )
        .execute(&mut cx.conn)
        .await?;
        conversation.resume(cx).await?;
        Ok(Outcome::done(Nothing {}))
    }
}
