//! The one path that every operation takes, whichever interface it came from.

use std::time::Instant;

use futures::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::delta::Trail;
use super::entry::Start;
use super::request::Request;
use super::{
    Access, Actor, Completion, Context, Delta, Entry, Outcome, Platform, Prepare, Proposal, Read, Reviewers, Rights,
    Scrutiny, Sequel, Write, audit,
};
use crate::base::{Error, ErrorKind, Phrase, Result, note};
use crate::phrase;

/// The field beside a write's input that says its box was ticked. A model cannot supply it.
pub const TICKED: &str = "ticked";
/// The field beside a change's input that says why it is made.
pub const REASON: &str = "reason";

impl Platform {
    /// Authorises an operation and runs it. A write is previewed, applied and audited in one
    /// transaction, unless it comes from an agent or needs a review: then it becomes a request.
    pub async fn run(&self, actor: &Actor, entry: &Entry, input: Value) -> Result<Completion> {
        let started = Instant::now();
        let result = self.perform(actor, entry, input).await;
        let outcome = match &result {
            Ok(Completion::Done(_)) => "done",
            Ok(Completion::Started(..)) => "started",
            Ok(Completion::Waiting(..)) => "waiting",
            Err(error) if error.kind == ErrorKind::Internal => "failed",
            Err(_) => "refused",
        };
        let (op, took) = (entry.name, started.elapsed());
        self.metrics.operation(op, outcome, took);
        tracing::debug!(op, outcome, via = %actor.via, workspace = %actor.workspace, seconds = took.as_secs_f64(), "operation");
        result
    }

    async fn perform(&self, actor: &Actor, entry: &Entry, mut input: Value) -> Result<Completion> {
        let mut cx = self.context(actor);
        if !matches!(entry.start, Start::Write(_)) {
            return entry.answer(&mut cx, input).await;
        }
        cx.ticked = take(&mut input, TICKED)?.unwrap_or(false);
        if entry.can_wait {
            cx.reason = note(REASON, take::<String>(&mut input, REASON)?.as_deref())?;
        }
        let mut staged = entry.stage(&mut cx, input).await?;
        let sequel = staged.sequel.take();

        cx.conn = self.db.write(actor.workspace.as_str()).await?;
        let completion = if let Some(call) = staged.held_back(&mut cx).await? {
            Completion::Waiting(json!({}), Request::file(&mut cx, vec![call], None).await?)
        } else {
            match staged.carry_out(&mut cx, None).await? {
                Outcome { output, job: Some(job) } => Completion::Started(output, job),
                Outcome { output, job: None } => Completion::Done(output),
            }
        };
        std::mem::replace(&mut cx.conn, self.db.read()).commit().await?;
        match sequel {
            Some(sequel) => sequel(cx, completion).await,
            None => Ok(completion),
        }
    }

    /// The same for a read whose types the caller knows.
    pub async fn read<O: Read>(&self, actor: &Actor, operation: O) -> Result<O::Output> {
        actor.authorise(O::ACCESS, O::CREDENTIALS)?;
        operation.read(&mut self.context(actor)).await
    }

    pub(crate) fn context(&self, actor: &Actor) -> Context {
        let (platform, actor, conn) = (self.clone(), actor.clone(), self.db.read());
        Context { platform, actor, conn, ticked: false, reason: None, change: None, planned_in: None, errand: None }
    }
}

impl Entry {
    /// Runs a read, or files a plan. It applies nothing.
    pub(super) async fn answer(&self, cx: &mut Context, input: Value) -> Result<Completion> {
        self.authorise(&cx.actor)?;
        match self.start {
            Start::Read(read) => read(cx, input).await.map(Completion::Done),
            Start::Plan(plan) => {
                let filed = plan(cx, input).await?.file(cx).await?;
                Ok(Completion::Waiting(serde_json::to_value(&filed)?, filed.change))
            }
            Start::Write(_) => Err(Error::internal(format_args!("{} is a write", self.name))),
        }
    }

    /// Authorises, parses and prepares a write.
    pub(crate) async fn stage(&self, cx: &mut Context, input: Value) -> Result<Staged> {
        self.authorise(&cx.actor)?;

        match self.start {
            Start::Write(stage) => stage(cx, input).await,
            Start::Read(_) | Start::Plan(_) => Err(Error::internal(format_args!("{} is no write", self.name))),
        }
    }
}

/// A write that is authorised and prepared.
pub struct Staged {
    name: &'static str,
    access: Access,
    /// The checked input, if the operation allows storing it.
    input: Option<Value>,
    write: Box<dyn ErasedWrite>,
    sequel: Option<Sequel>,
}

impl Staged {
    pub(super) async fn prepare<O: Write>(mut operation: O, cx: &mut Context) -> Result<Self> {
        let prepared = O::Prepared::prepare(&operation, cx).await?;
        operation.pin(&prepared);
        let sequel = operation.sequel(&prepared);
        let input = O::REACH.store.map(|store| store(&operation)).transpose()?;
        Ok(Self { name: O::NAME, access: O::ACCESS, input, sequel, write: Box::new(Prepared { operation, prepared }) })
    }

    /// What it would change, in a form that can be stored and put before a person.
    pub(crate) async fn propose(&self, cx: &mut Context) -> Result<Proposal> {
        let input =
            self.input.clone().ok_or_else(|| Error::internal(format_args!("{} cannot be stored", self.name)))?;
        Ok(Proposal { op: self.name.to_owned(), input, delta: self.write.preview(cx).await? })
    }

    /// Applies it in a draft, so that the next call of a plan sees what it would.
    pub(super) async fn try_out(self, cx: &mut Context) -> Result<()> {
        self.write.apply(cx).await.map(drop)
    }

    /// Its proposal, if the actor may not apply it alone.
    async fn held_back(&self, cx: &mut Context) -> Result<Option<Proposal>> {
        if self.input.is_none() {
            return Ok(None);
        }
        let call = self.propose(cx).await?;
        if call.delta.scrutiny.is_some_and(Scrutiny::needs_reason) && cx.reason.is_none() {
            return Err(Error::invalid(REASON, phrase!(error_reason_needed)));
        }
        let waits = match call.delta.scrutiny {
            _ if cx.actor.is_agent() => true,
            Some(scrutiny) => scrutiny.waits(&Reviewers::of(&mut cx.conn, &cx.actor.workspace).await?, &cx.actor),
            None => false,
        };
        Ok(waits.then_some(call))
    }

    /// Applies and audits the write in the context's transaction. If the person was `shown` a delta
    /// earlier, nothing but that very delta is applied.
    pub(crate) async fn carry_out(self, cx: &mut Context, shown: Option<&Delta>) -> Result<Outcome<Value>> {
        // The actor was loaded before this transaction began, and may have lost rights while it waited.
        let rights = Rights::of(&mut cx.conn, &cx.actor.workspace, &cx.actor.person).await?;
        cx.actor.permissions = &cx.actor.permissions & &rights.permissions();
        cx.actor.require(self.access)?;

        let delta = self.write.preview(cx).await?;
        if shown.is_some_and(|shown| !delta.is_as(shown)) {
            return Err(Error::conflict(phrase!(error_stale)));
        }
        if let Some(tick_box) = delta.tick_box.clone().filter(|_| !cx.ticked) {
            return Err(Error::invalid(TICKED, phrase!(error_not_ticked, text = tick_box)));
        }
        let outcome = self.write.apply(cx).await?;
        let trail = match delta.trail {
            Trail::Workspace => cx.actor.workspace.clone(),
            Trail::Personal => cx.actor.personal_workspace.clone(),
            Trail::None => return Ok(outcome),
        };
        let delta = delta.change(phrase!(field_reason), None, cx.reason.as_deref().map(Phrase::verbatim));
        let job = cx.planned_in.clone().or(outcome.job.clone());
        audit::Record::of(cx, self.name, delta).with_job(job).append(&mut cx.conn, &trail).await?;
        Ok(outcome)
    }
}

trait ErasedWrite: Send + Sync {
    fn preview<'a>(&'a self, cx: &'a mut Context) -> BoxFuture<'a, Result<Delta>>;
    fn apply(self: Box<Self>, cx: &mut Context) -> BoxFuture<'_, Result<Outcome<Value>>>;
}

struct Prepared<O: Write> {
    operation: O,
    prepared: O::Prepared,
}

impl<O: Write> ErasedWrite for Prepared<O> {
    fn preview<'a>(&'a self, cx: &'a mut Context) -> BoxFuture<'a, Result<Delta>> {
        Box::pin(self.operation.preview(cx, &self.prepared))
    }

    fn apply(self: Box<Self>, cx: &mut Context) -> BoxFuture<'_, Result<Outcome<Value>>> {
        Box::pin(async move {
            let Outcome { output, job } = self.operation.apply(cx, self.prepared).await?;
            Ok(Outcome { output: serde_json::to_value(output)?, job })
        })
    }
}

/// Takes out a field that stands beside the operation's own.
fn take<T: DeserializeOwned>(input: &mut Value, field: &str) -> Result<Option<T>> {
    let value = input.as_object_mut().and_then(|fields| fields.remove(field)).unwrap_or_default();
    serde_json::from_value(value)
        .map_err(|error| Error::invalid(field, phrase!(error_input, cause = format!("{field}: {error}"))))
}
