//! The one loop that lets a model use tools, for the assistant, for plugins' agents and for their evals.
//!
//! It keeps nothing in memory that the [`Thread`] has not stored, so it can be dropped at any point
//! and run again. It has no way to change anything: a call is only ever handed to the thread.

mod entry;
mod history;

pub use entry::{Answer, CallRef, Entry, Transcript, Verdict};
pub use history::untrusted;
use serde_json::Value;

use crate::base::{Phrase, Result, refusable};
use crate::models::{Prompt, Reply};
use crate::phrase;

const MAX_CALLS_PER_REPLY: usize = 8;

/// Where a run of the loop is stored, and what its model and its tools are.
pub trait Thread: Send {
    fn transcript(&self) -> &Transcript;

    fn append(&mut self, entry: Entry) -> impl Future<Output = Result<()>> + Send;

    /// Stores what was heard of a reply that will not be finished, and why.
    fn interrupt(&mut self, reason: Phrase, can_retry: bool) -> impl Future<Output = Result<()>> + Send;

    /// As a model is told of them.
    fn tools(&mut self) -> impl Future<Output = Result<Vec<Value>>> + Send;

    fn reply(&mut self, prompt: Prompt) -> impl Future<Output = Result<Reply>> + Send;

    /// `None` while the call waits for a person. An error of any kind but `Internal` is told to the model.
    fn answer(
        &mut self,
        call: CallRef,
        tool: &str,
        input: Value,
    ) -> impl Future<Output = Result<Option<Answer>>> + Send;
}

/// Why the loop returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    TurnOver,
    /// Run it again when a decision is made.
    Undecided,
}

/// How long one turn may go on.
#[derive(Clone, Copy)]
pub struct Limits {
    pub replies: usize,
    pub entries: usize,
    pub tokens: u64,
}

pub struct Agent<'a> {
    pub instructions: &'a str,
    pub limits: Limits,
    /// The same for all requests of one thread.
    pub session: &'a str,
}

impl Agent<'_> {
    pub async fn run(&self, thread: &mut impl Thread) -> Result<Pause> {
        loop {
            for (at, call) in thread.transcript().open_calls() {
                let answer = match serde_json::from_str(&call.arguments) {
                    Ok(input) => told(thread.answer(at, &call.name, input).await)?,
                    Err(error) => Err(phrase!(error_input, cause = error.to_string())),
                };
                if let Some(answer) = answer.unwrap_or_else(|refusal| Some(Answer::Refused(refusal))) {
                    thread.append(Entry::Result { call: at.index, answer }).await?;
                }
            }
            if thread.transcript().is_turn_over() {
                return Ok(Pause::TurnOver);
            }
            if !thread.transcript().open_calls().is_empty() {
                return Ok(Pause::Undecided);
            }
            self.ask_model(thread).await?;
        }
    }

    async fn ask_model(&self, thread: &mut impl Thread) -> Result<()> {
        if self.limits.are_reached(thread.transcript().turn()) {
            return thread.interrupt(phrase!(turn_too_long), false).await;
        }
        let tools = thread.tools().await?;
        let (binding, messages) = history::messages(self.instructions, &tools, thread.transcript());
        let prompt = Prompt { messages, tools, session: self.session.to_owned() };
        match told(thread.reply(prompt).await)? {
            Ok(reply) if reply.calls.len() > MAX_CALLS_PER_REPLY => {
                thread.interrupt(phrase!(turn_too_long), true).await
            }
            Ok(reply) => thread.append(Entry::Reply { reply, binding }).await,
            Err(reason) => thread.interrupt(reason, true).await,
        }
    }
}

impl Limits {
    fn are_reached(self, turn: &[(i64, Entry)]) -> bool {
        let tokens: Vec<u64> = turn.iter().filter_map(|(_, entry)| Some(entry.reply()?.tokens)).collect();
        let total = tokens.iter().copied().fold(0, u64::saturating_add);
        turn.len() >= self.entries || tokens.len() >= self.replies || total >= self.tokens
    }
}

/// A refusal belongs in the thread.
fn told<T>(result: Result<T>) -> Result<Result<T, Phrase>> {
    Ok(refusable(result)?.map_err(|error| error.phrase))
}
