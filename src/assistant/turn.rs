//! Runs the agent loop on a conversation, as durable work.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::card::Card;
use super::conversation::{Conversation, chats_topic};
use super::drafts::{DraftSlot, Drafts};
use super::{ConversationId, equipment};
use crate::agent::{Agent, Answer, CallRef, Entry, Limits, Pause, Thread, Transcript};
use crate::base::{Error, ErrorKind, Phrase, Result, Timestamp};
use crate::db::{Conn, sql};
use crate::jobs::{JobKind, JobState, Jobs, NewJob};
use crate::models::{Alias, Listener, Model, Prompt, Reply};
use crate::ops::{Context, Credential, JobId, PersonId, Platform, Proposer, ToolResult, WorkspaceId};
use crate::people::Account;
use crate::phrase;
use crate::queue::{self, Lease, Task};
use crate::spend::Payer;

/// After this many failures of ours, the person is told instead of kept waiting.
const MAX_TRIES: i64 = 4;

/// With one more reply and its calls, a turn still fits in the history's window.
const LIMITS: Limits = Limits { replies: 10, entries: 40, tokens: 300_000 };

/// Carries a conversation on until it is the person's move, or until they make one anyway.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    conversation: ConversationId,
    number: i64,
    job: JobId,
    person: PersonId,
    workspace: WorkspaceId,
}

impl Task for Turn {
    const KIND: &str = "chat.turn";

    type State = Platform;

    fn lane(&self) -> &str {
        self.conversation.as_str()
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let result = tokio::select! {
            result = self.carry_on(&platform, &lease) => result,
            // Dropping the other branch hangs up on the model.
            overtaken = self.overtaken(&platform) => overtaken,
        };
        match result {
            Err(error) if error.kind == ErrorKind::Internal => Err(error),
            // If the person has left the workspace, nothing else would mark the turn as over.
            _ => {
                let query = sql!(
                    "UPDATE conversations SET running = 0 WHERE id = $1 AND turn = $2 AND running = 1",
                    &self.conversation,
                    self.number
                );
                query.execute(&mut platform.db.read()).await?;
                self.end_job(&mut platform.db.read()).await
            }
        }
    }
}

impl Turn {
    pub(super) async fn enqueue(cx: &mut Context, conversation: &Conversation) -> Result<()> {
        let (now, person, workspace) = (cx.now(), cx.actor.person.clone(), cx.actor.workspace.clone());
        let new = NewJob {
            kind: JobKind::Chat,
            subject: conversation.id.as_str(),
            title: &phrase!(assistant),
            starter: Some(person.clone()),
        };
        let job = Jobs::of(cx).add(new, now).await?;
        queue::enqueue(
            &mut cx.conn,
            now,
            &Self { conversation: conversation.id.clone(), number: conversation.turn, job, person, workspace },
        )
        .await
    }

    async fn carry_on(&self, platform: &Platform, lease: &Lease) -> Result<()> {
        let mut jobs = platform.db.watch(self.workspace.as_str());
        loop {
            // Loaded anew after each wait, since permissions and the key may have changed.
            let conn = &mut platform.db.read();
            let actor =
                Account::load(conn, &self.person).await?.act(conn, &self.workspace, Credential::Delegated).await?;
            let mut cx = platform.context(&actor);
            let conversation = Conversation::load(&mut cx, &self.conversation).await?;
            if conversation.turn != self.number || !conversation.running {
                return Ok(());
            }

            let draft = DraftSlot::new(platform, &self.conversation);
            let mut thread = StoredThread { turn: self, lease, cx, conversation, draft, draft_stored_at: None };
            if thread.conversation.draft.is_some() {
                // The server died in mid-reply. Asking again unbidden would double the text and its cost.
                thread.interrupt(phrase!(model_interrupted), true).await?;
            } else if lease.tries() > MAX_TRIES {
                thread.interrupt(phrase!(error_internal), true).await?;
                return thread.rest().await;
            }

            let instructions = thread.equipment().await?.0;
            let agent = Agent { instructions: &instructions, limits: LIMITS, session: self.conversation.as_str() };
            if agent.run(&mut thread).await? == Pause::TurnOver || !thread.awaits_work().await? {
                return thread.rest().await;
            }
            while thread.has_running_job().await? {
                jobs.changed_or_soon().await;
            }
        }
    }

    async fn end_job(&self, conn: &mut Conn) -> Result<()> {
        let query = sql!("UPDATE jobs SET state = $1 WHERE id = $2 AND state <> $1", JobState::Done, &self.job);
        query.execute(conn).await.map(drop)
    }

    async fn overtaken(&self, platform: &Platform) -> Result<()> {
        let (mut own, mut workspace) =
            (platform.db.watch(self.conversation.as_str()), platform.db.watch(self.workspace.as_str()));
        while self.is_current(&mut platform.db.read()).await? {
            tokio::select! {
                () = own.changed_or_soon() => {}
                () = workspace.changed() => {}
            }
        }
        Ok(())
    }

    /// False once the person has acted again, or has left the workspace.
    async fn is_current(&self, conn: &mut Conn) -> Result<bool> {
        sql!(
            "SELECT id FROM conversations JOIN members USING (workspace_id, person_id) WHERE id = $1 AND turn = $2",
            &self.conversation,
            self.number
        )
        .exists(conn)
        .await
    }
}

struct StoredThread<'a> {
    turn: &'a Turn,
    lease: &'a Lease,
    /// For reading. Each write has a transaction of its own.
    cx: Context,

    conversation: Conversation,
    draft: DraftSlot,
    draft_stored_at: Option<Timestamp>,
}

impl StoredThread<'_> {
    /// Asked for at each call, so that a grant which is revoked ends at once.
    async fn equipment(&mut self) -> Result<(String, Proposer)> {
        let messages = self.conversation.transcript.0.iter().filter(|(_, entry)| entry.is_message());
        let typed = messages.map(|(_, entry)| entry.words()).collect::<Vec<_>>().join("\n");
        equipment::of(&mut self.cx, Some(self.turn.job.clone()), typed).await
    }

    /// A transaction that exists only if the person has not acted since this turn began.
    async fn begin(&mut self) -> Result<Context> {
        let mut cx = self.cx.platform.context(&self.cx.actor);
        cx.conn = self.lease.write(self.turn.workspace.as_str()).await?;
        if !self.turn.is_current(&mut cx.conn).await? {
            return Err(Error::conflict(phrase!(turn_stopped)));
        }
        Ok(cx)
    }

    async fn commit(&mut self, mut cx: Context) -> Result<()> {
        self.conversation.running &= !self.conversation.transcript.is_turn_over();
        if !self.conversation.running {
            self.turn.end_job(&mut cx.conn).await?;
        }
        self.conversation.save(&mut cx).await?;
        self.draft.clear();
        self.draft_stored_at = None;
        cx.conn.commit().await
    }

    async fn rest(&mut self) -> Result<()> {
        if !self.conversation.running {
            return Ok(());
        }
        let cx = self.begin().await?;
        self.conversation.running = false;
        self.commit(cx).await
    }

    /// Whether an open call has been confirmed, so that what it waits for is its job and not the person.
    async fn awaits_work(&mut self) -> Result<bool> {
        Ok(!self.open_jobs().await?.is_empty())
    }

    async fn has_running_job(&mut self) -> Result<bool> {
        Ok(self.open_jobs().await?.contains(&JobState::Running))
    }

    async fn open_jobs(&mut self) -> Result<Vec<JobState>> {
        let mut states = Vec::new();
        for (call, _) in self.conversation.transcript.open_calls() {
            if let Some(card) = Card::for_call(&mut self.cx, &self.conversation.id, call).await? {
                states.extend(super::card::job(&mut self.cx, &card).await?.map(|job| job.state));
            }
        }
        Ok(states)
    }

    async fn store_draft(&mut self, text: &str) -> Result<()> {
        let mut cx = self.begin().await?;
        sql!("UPDATE conversations SET draft = $1 WHERE id = $2", text, &self.conversation.id)
            .execute(&mut cx.conn)
            .await?;
        if self.conversation.draft.replace(text.to_owned()).is_none() {
            cx.conn.announce(&chats_topic(&self.turn.person));
        }
        cx.conn.announce(&Drafts::topic(&self.conversation.id));
        cx.conn.commit().await
    }
}

impl Listener for StoredThread<'_> {
    async fn hear(&mut self, text: &str) {
        self.draft.show(text);
        let now = self.cx.now();
        if self.draft_stored_at.is_none_or(|stored_at| now.since(stored_at) >= self.draft.store_every()) {
            self.draft_stored_at = Some(now);
            // If this fails, so will storing the whole reply, which reports it.
            self.store_draft(text).await.ok();
        }
    }
}

impl Thread for StoredThread<'_> {
    fn transcript(&self) -> &Transcript {
        &self.conversation.transcript
    }

    async fn append(&mut self, entry: Entry) -> Result<()> {
        let mut cx = self.begin().await?;
        self.conversation.append(&mut cx, entry).await?;
        self.commit(cx).await
    }

    async fn interrupt(&mut self, reason: Phrase, can_retry: bool) -> Result<()> {
        let mut cx = self.begin().await?;
        self.conversation.interrupt(&mut cx, reason, can_retry).await?;
        self.commit(cx).await
    }

    async fn tools(&mut self) -> Result<Vec<Value>> {
        Ok(self.equipment().await?.1.definitions(true))
    }

    async fn reply(&mut self, prompt: Prompt) -> Result<Reply> {
        let payer = Payer { actor: self.cx.actor.clone(), job: self.turn.job.clone(), is_attended: true, agent: None };
        Model::of(&mut self.cx, Alias::DEFAULT, payer).await?.ask(prompt, self).await
    }

    async fn answer(&mut self, call: CallRef, tool: &str, input: Value) -> Result<Option<Answer>> {
        if let Some(card) = Card::for_call(&mut self.cx, &self.conversation.id, call).await? {
            return Ok(Card::verdict(&mut self.cx, &card).await?.map(Answer::Decided));
        }
        match self.equipment().await?.1.call(tool, input).await? {
            ToolResult::Found(found) => Ok(Some(Answer::Found(found))),
            ToolResult::Proposed(proposal) => {
                let mut cx = self.begin().await?;
                Card::raise(&mut cx, &self.conversation, &Card { call, proposal: *proposal }).await?;
                self.commit(cx).await.map(|()| None)
            }
        }
    }
}
