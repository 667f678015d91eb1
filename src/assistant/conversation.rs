use sqlx::FromRow;

use super::card::Card;
use super::{Drafts, Turn};
use crate::agent::{Answer, Entry, Transcript, Verdict};
use crate::base::{Error, Id, Identified, Name, Phrase, Result};
use crate::db::{Flag, Json, sql};
use crate::ops::pending::State;
use crate::ops::{Context, PersonId};
use crate::phrase;

/// How much of a conversation is read and shown; more than the model's window can hold.
const LOADED_ENTRIES: i64 = 200;

pub type ConversationId = Id<Conversation>;

/// A conversation with its latest entries. It can be loaded only as the person whose it is.
#[derive(FromRow)]
pub struct Conversation {
    pub(super) id: ConversationId,
    pub(super) title: String,
    pub(super) turn: i64,
    #[sqlx(try_from = "Flag")]
    pub(super) running: bool,
    pub(super) draft: Option<String>,
    #[sqlx(skip)]
    pub(super) transcript: Transcript,
}

impl Identified for Conversation {
    const PREFIX: &str = "chat";
}

/// Announced at each step of any of a person's conversations. A page that shows one watches only its id.
pub fn chats_topic(person: &PersonId) -> String {
    format!("chats/{person}")
}

impl Conversation {
    pub(super) async fn create(cx: &mut Context, title: String) -> Result<Self> {
        let id = ConversationId::generate();
        sql!(
            "INSERT INTO conversations (id, workspace_id, person_id, title, title_key, turn, running, active_at)
             VALUES ($1, $2, $3, $4, $5, 0, 0, $6)",
            &id,
            &cx.actor.workspace,
            &cx.actor.person,
            &title,
            Name::key(&title),
            cx.now(),
        )
        .execute(&mut cx.conn)
        .await?;
        cx.conn.announce(cx.actor.person.as_str());
        Ok(Self { id, title, turn: 0, running: false, draft: None, transcript: Transcript::default() })
    }

    pub(super) async fn load(cx: &mut Context, id: &ConversationId) -> Result<Self> {
        let query = sql!(
            "SELECT * FROM conversations WHERE id = $1 AND workspace_id = $2 AND person_id = $3",
            id,
            &cx.actor.workspace,
            &cx.actor.person
        );
        let conversation: Self =
            query.optional(&mut cx.conn).await?.ok_or_else(|| Error::not_found(phrase!(error_no_conversation)))?;
        let query = sql!(
            "SELECT position, entry FROM conversation_entries WHERE conversation_id = $1
             ORDER BY position DESC LIMIT $2",
            id,
            LOADED_ENTRIES
        );
        let entries: Vec<(i64, Json<Entry>)> = query.all(&mut cx.conn).await?;
        let transcript =
            Transcript(entries.into_iter().rev().map(|(position, Json(entry))| (position, entry)).collect());
        Ok(Self { transcript, ..conversation })
    }

    pub(super) async fn append(&mut self, cx: &mut Context, entry: Entry) -> Result<()> {
        let position = self.transcript.next_position();
        sql!(
            "INSERT INTO conversation_entries (conversation_id, position, entry, words) VALUES ($1, $2, $3, $4)",
            &self.id,
            position,
            Json(&entry),
            Name::key(entry.words())
        )
        .execute(&mut cx.conn)
        .await?;
        self.transcript.0.push((position, entry));
        self.draft = None;
        Ok(())
    }

    /// Makes the part of a reply that had arrived an entry, with the reason why it ends there.
    pub(super) async fn interrupt(&mut self, cx: &mut Context, reason: Phrase, can_retry: bool) -> Result<()> {
        let text = Drafts::current(&cx.platform, &self.id).or(self.draft.take()).unwrap_or_default();
        self.append(cx, Entry::Interrupted { text, reason, can_retry }).await
    }

    /// Ends the turn because the person moved on: declines waiting cards and answers every open call.
    pub(super) async fn abandon_turn(&mut self, cx: &mut Context) -> Result<()> {
        for (call, _) in self.transcript.open_calls() {
            let answer = match Card::for_call(cx, &self.id, call).await? {
                Some(card) if card.state == State::Waiting => {
                    card.decide(cx, State::Declined, None).await?;
                    Answer::Decided(Verdict::PassedOver)
                }
                Some(card) => Answer::Decided(Card::verdict(cx, &card).await?.unwrap_or(Verdict::InProgress)),
                None => Answer::NotRun,
            };
            self.append(cx, Entry::Result { call: call.index, answer }).await?;
        }
        Ok(())
    }

    /// Hands the conversation to a new run of the assistant, which ends any earlier one.
    pub(super) async fn resume(&mut self, cx: &mut Context) -> Result<()> {
        self.turn += 1;
        self.running = true;
        self.save(cx).await?;
        Turn::enqueue(cx, self).await
    }

    pub(super) async fn save(&self, cx: &mut Context) -> Result<()> {
        sql!(
            "UPDATE conversations SET turn = $2, running = $3, draft = $4, active_at = $5 WHERE id = $1",
            &self.id,
            self.turn,
            Flag(self.running),
            self.draft.as_ref(),
            cx.now(),
        )
        .execute(&mut cx.conn)
        .await?;
        cx.conn.announce(self.id.as_str());
        cx.conn.announce(&chats_topic(&cx.actor.person));
        Ok(())
    }
}
