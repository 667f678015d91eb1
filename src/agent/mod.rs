//! The one loop that lets a model use tools.
//!
//! It keeps nothing in memory that the [`Thread`] has not stored, so it can be dropped at any point
//! and run again. It holds only a [`Proposer`], so whatever the model says, nothing changes.

mod entry;
mod history;

use std::time::Duration;

pub use entry::{Answer, CallRef, Entry, Transcript, Verdict};

use crate::base::{Clock, ErrorKind, Phrase, Result};
use crate::models::{Listener, Model, Prompt, ToolCall};
use crate::ops::{Proposal, Proposer, ToolResult};
use crate::phrase;

const MAX_REPLIES_PER_TURN: usize = 10;
const MAX_CALLS_PER_REPLY: usize = 8;
/// With one more reply and its calls, a turn still fits in the history's window.
const MAX_ENTRIES_PER_TURN: usize = 40;
const MAX_TOKENS_PER_TURN: u64 = 300_000;
const MAX_TIME_PER_REPLY: Duration = Duration::from_secs(180);

/// Where a run of the loop is stored, and how its proposals reach a person.
pub trait Thread: Listener {
    fn transcript(&self) -> &Transcript;

    fn append(&mut self, entry: Entry) -> impl Future<Output = Result<()>> + Send;

    /// Stores what was heard of a reply that will not be finished, and why.
    fn interrupt(&mut self, reason: Phrase, can_retry: bool) -> impl Future<Output = Result<()>> + Send;

    /// Puts a proposal before the person. An error of any kind but `Internal` is told to the model.
    fn ask(&mut self, call: CallRef, proposal: Proposal) -> impl Future<Output = Result<()>> + Send;

    fn decision(&mut self, call: CallRef) -> impl Future<Output = Result<Decision>> + Send;
}

pub enum Decision {
    NotAsked,
    Open,
    Made(Verdict),
}

/// Why the loop returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    TurnOver,
    /// Run it again when a decision is made.
    Undecided,
}

pub struct Agent<'a> {
    pub instructions: &'a str,
    pub tools: &'a Proposer,
    /// With none, calls that are already in the thread still run.
    pub model: Option<&'a Model>,
    pub clock: &'a Clock,
    /// The same for all requests of one thread.
    pub session: &'a str,
}

impl Agent<'_> {
    pub async fn run(&self, thread: &mut impl Thread) -> Result<Pause> {
        loop {
            for (at, call) in thread.transcript().open_calls() {
                if let Some(answer) = self.answer(thread, at, &call).await? {
                    thread.append(Entry::Result { call: at.index, answer }).await?;
                }
            }
            if !thread.transcript().open_calls().is_empty() {
                return Ok(Pause::Undecided);
            }
            if !thread.transcript().awaits_model() {
                return Ok(Pause::TurnOver);
            }
            self.ask_model(thread).await?;
        }
    }

    /// `None` while the call waits for a person.
    async fn answer(&self, thread: &mut impl Thread, at: CallRef, call: &ToolCall) -> Result<Option<Answer>> {
        match thread.decision(at).await? {
            Decision::Open => return Ok(None),
            Decision::Made(verdict) => return Ok(Some(Answer::Decided(verdict))),
            Decision::NotAsked => {}
        }
        let input = match serde_json::from_str(&call.arguments) {
            Ok(input) => input,
            Err(error) => return Ok(Some(Answer::Refused(phrase!(error_input, cause = error.to_string())))),
        };
        let answered = match self.tools.call(&call.name, input).await {
            Ok(ToolResult::Found(found)) => Ok(Some(Answer::Found(found))),
            Ok(ToolResult::Proposed(proposal)) => thread.ask(at, *proposal).await.map(|()| None),
            Err(error) => Err(error),
        };
        match answered {
            Err(error) if error.kind != ErrorKind::Internal => Ok(Some(Answer::Refused(error.phrase))),
            answered => answered,
        }
    }

    async fn ask_model(&self, thread: &mut impl Thread) -> Result<()> {
        let Some(model) = self.model else { return thread.interrupt(phrase!(assistant_not_set_up), true).await };
        if is_spent(thread.transcript().turn()) {
            return thread.interrupt(phrase!(turn_too_long), false).await;
        }
        let (window, messages) = history::messages(self.instructions, thread.transcript());
        let prompt = Prompt { messages, tools: self.tools.definitions(), session: self.session.to_owned() };
        let reply = self.clock.timeout(MAX_TIME_PER_REPLY, model.ask(prompt, thread)).await;
        match reply.unwrap_or(Err(crate::models::Failure::TimedOut)) {
            Ok(reply) if reply.calls.len() > MAX_CALLS_PER_REPLY => {
                thread.interrupt(phrase!(turn_too_long), true).await
            }
            Ok(reply) => thread.append(Entry::Reply { reply, window }).await,
            Err(failure) => {
                tracing::info!(%failure, "the model gave no reply");
                thread.interrupt(failure.phrase(), true).await
            }
        }
    }
}

fn is_spent(turn: &[(i64, Entry)]) -> bool {
    let tokens: Vec<u64> = turn.iter().filter_map(|(_, entry)| Some(entry.reply()?.tokens)).collect();
    let total = tokens.iter().copied().fold(0, u64::saturating_add);
    turn.len() >= MAX_ENTRIES_PER_TURN || tokens.len() >= MAX_REPLIES_PER_TURN || total >= MAX_TOKENS_PER_TURN
}
