use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::conversation::Conversation;
use super::{ConversationId, commands};
use crate::agent::Entry;
use crate::apps::ShowApp;
use crate::base::{Error, Result, mask_text};
use crate::jobs::ShowJob;
use crate::models::{KeySource, Reply, ToolCall};
use crate::ops::throttle::{self, Limit};
use crate::ops::{Access, Context, Delta, Operation, Outcome, Prepare, Write, secrets};
use crate::people::Account;
use crate::phrase;
use crate::plugins::Setup;

pub const MAX_MESSAGE_CHARACTERS: usize = 4000;
const TITLE_CHARACTERS: usize = crate::base::Name::MAX_CHARACTERS;
const MAX_FINDING_CHARACTERS: usize = 500;
const MINUTE: Duration = Duration::from_secs(60);
const MESSAGES: [Limit; 2] =
    [Limit { attempts: 8, window: MINUTE }, Limit { attempts: 60, window: Duration::from_secs(3600) }];
/// Commands cost nothing, so they have a wider limit of their own.
const COMMANDS: [Limit; 1] = [Limit { attempts: 60, window: MINUTE }];
/// OpenRouter's keys, and our own tokens.
const KEY_PREFIXES: [&str; 2] = ["sk-or-", "csign_"];
const MIN_KEY_CHARACTERS: usize = 16;

/// Sends a message or a quick command to the assistant, and declines the cards that still wait.
/// The reply is written on the server; read it with `chat.show`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SendMessage {
    pub text: String,
    /// Leave it out to begin a new conversation.
    pub conversation: Option<ConversationId>,
    /// What the message is about: an app's name, a job's id, `plugin:NAME` or `finding:TEXT`.
    pub about: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Sent {
    pub conversation: ConversationId,
}

/// A message that is fit to store and to send on.
pub struct Checked {
    text: String,
    about: Option<String>,
    command: Option<ToolCall>,
}

impl Operation for SendMessage {
    const NAME: &str = "chat.send";
    const ACCESS: Access = Access::Oneself;

    type Output = Sent;
}

impl Prepare<SendMessage> for Checked {
    async fn prepare(message: &SendMessage, cx: &mut Context) -> Result<Self> {
        let text = message.text.trim();
        match text.chars().count() {
            0 => return Err(Error::invalid("text", phrase!(error_message_empty))),
            1..=MAX_MESSAGE_CHARACTERS => {}
            length => {
                return Err(Error::invalid(
                    "text",
                    phrase!(error_message_long, length = length, limit = MAX_MESSAGE_CHARACTERS),
                ));
            }
        }
        if holds_evident_key(text) {
            return Err(Error::invalid("text", phrase!(error_message_has_key)));
        }
        let secrets = secrets::known(cx).await?;
        let text = mask_text(text, &secrets);
        let about = match message.about.clone() {
            Some(about) => subject(cx, about).await.map(|subject| mask_text(&subject, &secrets)),
            None => None,
        };
        Ok(Self { command: commands::parse(cx, &text).await?, text, about })
    }
}

impl Write for SendMessage {
    type Prepared = Checked;

    async fn preview(&self, _: &mut Context, _: &Checked) -> Result<Delta> {
        Ok(Delta::private())
    }

    async fn apply(self, cx: &mut Context, Checked { text, about, command }: Checked) -> Result<Outcome<Sent>> {
        let mut conversation = match &self.conversation {
            Some(id) => Conversation::load(cx, id).await?,
            None => {
                Conversation::create(cx, format!("{:.TITLE_CHARACTERS$}", text.lines().next().unwrap_or_default()))
                    .await?
            }
        };
        let is_command = command.is_some() || commands::form(&cx.platform.registry, &text).is_some();
        match is_command {
            true => count_attempt(cx, "commands", &COMMANDS).await?,
            false => admit_model_turn(cx).await?,
        }
        conversation.abandon_turn(cx).await?;
        if conversation.draft.is_some() {
            conversation.interrupt(cx, phrase!(turn_stopped), false).await?;
        }
        let Account { language, familiarity, .. } = Account::load(&mut cx.conn, &cx.actor.person).await?;
        conversation.append(cx, Entry::Message { text, language, familiarity, about, is_command }).await?;
        if let Some(call) = command {
            conversation
                .append(cx, Entry::Reply { reply: Reply { calls: vec![call], ..Reply::default() }, binding: 0 })
                .await?;
        }
        conversation.resume(cx).await?;
        Ok(Outcome::done(Sent { conversation: conversation.id }))
    }
}

/// As the model is told of it, if the person can see such a thing.
async fn subject(cx: &mut Context, about: String) -> Option<String> {
    if let Some(text) = about.strip_prefix("finding:") {
        return Some(format!("this finding: {text:.MAX_FINDING_CHARACTERS$}"));
    }
    if let Some(name) = about.strip_prefix("plugin:") {
        return Some(format!("the plugin {}", Setup::of(cx).await.ok()?.plugin(name).ok()?.plugin.name()));
    }
    match cx.platform.read(&cx.actor, ShowJob { job: about.clone().into() }).await {
        Ok(job) => Some(format!("the job {}", job.id)),
        Err(_) => Some(format!("the app {}", cx.platform.read(&cx.actor, ShowApp { app: about }).await.ok()?.name)),
    }
}

/// Refuses a turn if there is no model, or the person has had too many.
pub(super) async fn admit_model_turn(cx: &mut Context) -> Result<()> {
    if KeySource::of(cx).await?.is_none() {
        return Err(Error::conflict(phrase!(error_no_model)).at("text"));
    }
    count_attempt(cx, "messages", &MESSAGES).await
}

async fn count_attempt(cx: &mut Context, kind: &str, limits: &[Limit]) -> Result<()> {
    let (now, bucket) = (cx.now(), format!("{kind}/{}", cx.actor.person));
    let counted =
        throttle::attempt(&mut cx.conn, now, &bucket, limits, |wait| phrase!(error_too_many_messages, wait = wait))
            .await;
    counted.map_err(|error| error.at("text"))
}

fn holds_evident_key(text: &str) -> bool {
    let is_key_character = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
    let is_key = |rest: &str| rest.chars().take_while(is_key_character).count() >= MIN_KEY_CHARACTERS;
    let starts = KEY_PREFIXES.iter().flat_map(|prefix| text.match_indices(prefix));
    // Not in the middle of a word, as in `task-or-project`.
    starts
        .filter_map(|(at, prefix)| Some((text.get(..at)?, text.get(at + prefix.len()..)?)))
        .any(|(before, rest)| !before.ends_with(|c: char| c.is_ascii_alphabetic()) && is_key(rest))
}
