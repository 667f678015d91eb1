//! Finding, renaming, exporting and deleting one's own conversations.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use super::ConversationId;
use super::card::Card;
use super::conversation::Conversation;
use crate::agent::Entry;
use crate::base::{Name, Result, Timestamp};
use crate::db::{Json, containing, sql};
use crate::ops::pending::Pending;
use crate::ops::{Access, Context, Delta, Excerpt, List, Nothing, Operation, Outcome, Read, Write};
use crate::phrase;

/// Lists your last 20 conversations in this workspace, or the last 20 that hold some words.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListChats {
    /// Its four longest words are looked for in titles and in what was said, in any order.
    pub query: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema, FromRow)]
pub struct ChatSummary {
    pub id: ConversationId,
    pub title: String,
    pub active_at: Timestamp,
}

impl Operation for ListChats {
    const NAME: &str = "chat.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<ChatSummary>;
}

impl Read for ListChats {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let typed = format!("{:.200}", Name::key(&self.query.unwrap_or_default()));
        let mut words = Vec::from_iter(typed.split_whitespace());
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let word = |place: usize| containing(words.get(place).unwrap_or(&""));
        let query = sql!(
            "WITH wanted (word) AS (VALUES ($3), ($4), ($5), ($6))
             SELECT id, title, active_at FROM conversations WHERE workspace_id = $1 AND person_id = $2
               AND NOT EXISTS (SELECT 1 FROM wanted WHERE title_key NOT LIKE word ESCAPE '!' AND NOT EXISTS
                 (SELECT 1 FROM conversation_entries WHERE conversation_id = id AND words LIKE word ESCAPE '!'))
             ORDER BY active_at DESC, id DESC LIMIT 20",
            &cx.actor.workspace,
            &cx.actor.person,
            word(0),
            word(1),
            word(2),
            word(3),
        );
        query.all(&mut cx.conn).await.map(List::whole)
    }
}

/// Renames one of your conversations.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RenameChat {
    pub conversation: ConversationId,
    pub title: String,
}

impl Operation for RenameChat {
    const NAME: &str = "chat.rename";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for RenameChat {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        Conversation::load(cx, &self.conversation).await.map(|_| Delta::private())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let title = Name::parse("title", &self.title)?;
        sql!(
            "UPDATE conversations SET title = $1, title_key = $2 WHERE id = $3",
            title.as_str(),
            Name::key(title.as_str()),
            self.conversation
        )
        .execute(&mut cx.conn)
        .await?;
        cx.conn.announce(cx.actor.person.as_str());
        Ok(Outcome::done(Nothing {}))
    }
}

/// Deletes one of your conversations for good, with its cards. Work that was confirmed goes on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteChat {
    pub conversation: ConversationId,
}

impl Operation for DeleteChat {
    const NAME: &str = "chat.delete";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Write for DeleteChat {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        Conversation::load(cx, &self.conversation)
            .await
            .map(|_| Delta::private().irreversible(phrase!(tick_delete_chat)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        Pending::<Card>::delete_list(cx, self.conversation.as_str()).await?;
        sql!("DELETE FROM jobs WHERE workspace_id = $1 AND subject = $2", &cx.actor.workspace, &self.conversation)
            .execute(&mut cx.conn)
            .await?;
        sql!("DELETE FROM conversations WHERE id = $1", &self.conversation).execute(&mut cx.conn).await?;
        cx.conn.announce(self.conversation.as_str());
        cx.conn.announce(cx.actor.person.as_str());
        Ok(Outcome::done(Nothing {}))
    }
}

/// Exports the whole of one of your conversations as plain text.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportChat {
    pub conversation: ConversationId,
}

impl Operation for ExportChat {
    const NAME: &str = "chat.export";
    const ACCESS: Access = Access::Oneself;

    type Output = Excerpt;
}

/// Plain text, since a Markdown viewer would load the images that the drawer refuses to.
impl Read for ExportChat {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        let mut conversation = Conversation::load(cx, &self.conversation).await?;
        let query = sql!(
            "SELECT position, entry FROM conversation_entries WHERE conversation_id = $1 ORDER BY position",
            &self.conversation
        );
        let entries: Vec<(i64, Json<Entry>)> = query.all(&mut cx.conn).await?;
        conversation.transcript.0 = entries.into_iter().map(|(position, Json(entry))| (position, entry)).collect();

        let chat = super::Chat::of(cx, conversation).await?;
        let mut text = format!("{}\n", chat.title);
        for message in chat.messages {
            let line = match message.role {
                super::Speaker::User => format!("{}: {}", phrase!(you).say(cx.actor.language), message.text),
                super::Speaker::Assistant => format!("{}: {}", phrase!(assistant).say(cx.actor.language), message.text),
                _ => format!("[{}]", message.text),
            };
            text += &format!("\n{line}\n");
        }
        Ok(Excerpt { file: "conversation.txt".to_owned(), text, next: None })
    }
}
