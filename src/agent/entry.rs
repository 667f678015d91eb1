use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::{Language, Phrase};
use crate::models::{Reply, ToolCall};
use crate::people::Familiarity;

/// One thing that happened in a thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// What the person wrote. It begins a turn.
    Message {
        text: String,
        /// Of the interface at the time.
        language: Language,
        familiarity: Familiarity,
        /// What they were looking at, such as "the app Calendar".
        about: Option<String>,
        /// A quick command, whose one call follows and is not commented on.
        is_command: bool,
    },
    /// What a plugin's agent is to do. It begins a turn too.
    Task {
        text: String,
    },
    Reply {
        reply: Reply,
        /// Of the instructions, the tools and the start of the history that the model saw. Its reasoning is bound to
        /// those.
        binding: u64,
    },
    /// The answer to a call of the latest reply, by its place in that reply.
    Result {
        call: usize,
        answer: Answer,
    },
    Interrupted {
        text: String,
        reason: Phrase,
        can_retry: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Found(Value),
    Refused(Phrase),
    Decided(Verdict),
    /// The turn ended first.
    NotRun,
}

/// What became of a proposal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Declined,
    /// The person wrote again, or pressed Stop, instead of answering.
    PassedOver,
    Expired,
    InProgress,
    Done,
    Failed(Phrase),
}

/// Names a call without the model's id for it, which may be empty or repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallRef {
    /// The position of the reply.
    pub reply: i64,
    pub index: usize,
}

/// The latest entries of a thread, each with its position.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript(pub Vec<(i64, Entry)>);

impl Entry {
    pub fn reply(&self) -> Option<&Reply> {
        match self {
            Self::Reply { reply, .. } => Some(reply),
            _ => None,
        }
    }

    /// What the person or the model said in it.
    pub fn words(&self) -> &str {
        match self {
            Self::Message { text, .. } | Self::Task { text } | Self::Interrupted { text, .. } => text,
            Self::Reply { reply, .. } => &reply.text,
            Self::Result { .. } => "",
        }
    }

    pub fn is_message(&self) -> bool {
        matches!(self, Self::Message { .. } | Self::Task { .. })
    }
}

impl Transcript {
    pub fn is_turn_over(&self) -> bool {
        self.open_calls().is_empty() && !self.awaits_model()
    }

    pub fn next_position(&self) -> i64 {
        self.0.last().map_or(0, |(position, _)| position + 1)
    }

    /// From the person's latest message on.
    pub fn turn(&self) -> &[(i64, Entry)] {
        self.0
            .iter()
            .rposition(|(_, entry)| entry.is_message())
            .and_then(|start| self.0.get(start..))
            .unwrap_or_default()
    }

    pub fn answer(&self, call: CallRef) -> Option<&Answer> {
        let following = self.0.iter().skip_while(|(position, _)| *position <= call.reply);
        let mut results = following.map_while(|(_, entry)| match entry {
            Entry::Result { call, answer } => Some((*call, answer)),
            _ => None,
        });
        results.find_map(|(index, answer)| (index == call.index).then_some(answer))
    }

    /// The calls of the latest reply that have no answer yet.
    pub fn open_calls(&self) -> Vec<(CallRef, ToolCall)> {
        let latest = self.0.iter().rfind(|(_, entry)| !matches!(entry, Entry::Result { .. }));
        let Some((position, Entry::Reply { reply, .. })) = latest else { return Vec::new() };
        let calls =
            reply.calls.iter().enumerate().map(|(index, call)| (CallRef { reply: *position, index }, call.clone()));
        calls.filter(|(at, _)| self.answer(*at).is_none()).collect()
    }

    pub fn is_command(&self) -> bool {
        matches!(self.turn().first(), Some((_, Entry::Message { is_command: true, .. })))
    }

    fn awaits_model(&self) -> bool {
        !self.is_command()
            && matches!(self.0.last(), Some((_, Entry::Message { .. } | Entry::Task { .. } | Entry::Result { .. })))
    }
}
