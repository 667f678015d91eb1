//! Conversations as their person reads them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::card::Card;
use super::conversation::Conversation;
use super::{CardId, CardView, ConversationId, Drafts, commands};
use crate::agent::{Answer, CallRef, Entry};
use crate::base::Result;
use crate::models::ToolCall;
use crate::ops::{Access, Context, Operation, Read};
use crate::phrase;

/// Shows one of your conversations: its latest messages, its cards, and whether the assistant is at work.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowChat {
    pub conversation: ConversationId,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Chat {
    pub conversation: ConversationId,
    pub title: String,
    pub running: bool,
    pub messages: Vec<Message>,
    /// The reply so far, while one is streaming.
    pub draft: Option<String>,
    pub cards: Vec<CardView>,
    /// Whether `chat.retry` would ask the model again.
    pub can_retry: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Message {
    pub role: Speaker,
    pub text: String,
    /// The operation, for a step or a card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub op: Option<String>,
    /// What a quick command found, the plan that was filed, or as text what a command's form begins with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    User,
    /// The model's words, in Markdown.
    Assistant,
    /// A lookup or a card.
    Tool,
    /// A call that the server refused, and the model was told of.
    Refusal,
    /// The server's word on why a turn or a command ended early.
    Notice,
}

impl Message {
    fn new(role: Speaker, text: String) -> Self {
        Self { role, text, op: None, result: None, card: None }
    }
}

impl Operation for ShowChat {
    const NAME: &str = "chat.show";
    const ACCESS: Access = Access::Oneself;

    type Output = Chat;
}

impl Read for ShowChat {
    async fn read(self, cx: &mut Context) -> Result<Chat> {
        let conversation = Conversation::load(cx, &self.conversation).await?;
        Chat::of(cx, conversation).await
    }
}

impl Chat {
    pub(super) async fn of(cx: &mut Context, conversation: Conversation) -> Result<Self> {
        let Conversation { id, title, running, draft, transcript, .. } = conversation;
        let mut stored_cards = Card::all(cx, &id).await?;
        let language = cx.actor.language;
        let (mut messages, mut cards, mut in_command) = (Vec::new(), Vec::new(), false);
        for (position, entry) in &transcript.0 {
            match entry {
                Entry::Message { text, is_command, .. } => {
                    in_command = *is_command;
                    messages.push(Message::new(Speaker::User, text.clone()));
                    messages.extend(commands::form(&cx.platform.registry, text).map(|(entry, rest)| Message {
                        op: Some(entry.name.to_owned()),
                        result: Some(rest.into()),
                        ..Message::new(Speaker::Tool, phrase!(form_in_console).say(language))
                    }));
                }
                Entry::Reply { reply, .. } => {
                    messages.extend(words(&reply.text));
                    for (index, call) in reply.calls.iter().enumerate() {
                        let at = CallRef { reply: *position, index };
                        if let Some(card) = stored_cards.extract_if(.., |card| card.body.call == at).next() {
                            let card = Card::view(cx, card).await?;
                            let title = Message::new(Speaker::Tool, card.delta.title.say(language));
                            messages.push(Message { op: Some(card.op.clone()), card: Some(card.id.clone()), ..title });
                            cards.push(card);
                        } else {
                            messages
                                .extend(transcript.answer(at).and_then(|answer| step(cx, call, answer, in_command)));
                        }
                    }
                }
                Entry::Interrupted { text, reason, .. } => {
                    messages.extend(words(text));
                    messages.push(Message::new(Speaker::Notice, reason.say(language)));
                }
                Entry::Task { .. } | Entry::Result { .. } => {}
            }
        }
        let can_retry = matches!(transcript.0.last(), Some((_, Entry::Interrupted { can_retry: true, .. })));
        let draft = Drafts::current(&cx.platform, &id).or(draft).filter(|_| running);
        Ok(Chat { conversation: id, title, running, messages, draft, cards, can_retry })
    }
}

fn words(text: &str) -> Option<Message> {
    (!text.trim().is_empty()).then(|| Message::new(Speaker::Assistant, text.to_owned()))
}

fn step(cx: &Context, call: &ToolCall, answer: &Answer, in_command: bool) -> Option<Message> {
    let language = cx.actor.language;
    let entry = cx.platform.registry.find_tool(&call.name).ok()?;
    let label = (entry.command?.label)().say(language);
    let message = match answer {
        Answer::Found(found) => Message {
            result: (in_command || entry.makes_plan()).then(|| found.clone()),
            ..Message::new(Speaker::Tool, label)
        },
        Answer::Refused(reason) if in_command => Message::new(Speaker::Notice, reason.say(language)),
        // The reason can quote the model's input, and must not pass for the server's own words.
        Answer::Refused(_) => Message::new(Speaker::Refusal, label),
        Answer::Decided(_) | Answer::NotRun => return None,
    };
    Some(Message { op: Some(entry.name.to_owned()), ..message })
}
