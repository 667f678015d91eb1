//! The one path that every operation takes, whichever interface it came from.

use futures::future::BoxFuture;
use serde_json::Value;

use super::delta::Trail;
use super::entry::Start;
use super::{Actor, Context, Delta, Entry, Outcome, Platform, Prepare, Read, Write, audit};
use crate::base::{Error, Result};
use crate::phrase;

/// The field beside a write's input that says its box was ticked. A model cannot supply it.
pub(super) const TICKED: &str = "ticked";

impl Platform {
    /// Authorises an operation and runs it. A write is previewed, applied and audited in one transaction.
    pub async fn run(&self, actor: &Actor, entry: &Entry, mut input: Value) -> Result<Outcome<Value>> {
        let mut cx = self.context(actor);
        if !entry.is_write() {
            return entry.answer(&mut cx, input).await.map(Outcome::done);
        }
        let ticked = take_ticked(&mut input)?;
        let staged = entry.stage(&mut cx, input).await?;
        cx.conn = self.db.write(actor.workspace.as_str()).await?;
        cx.ticked = ticked;
        let outcome = staged.carry_out(&mut cx, None).await?;
        cx.conn.commit().await?;
        Ok(outcome)
    }

    /// The same for a read whose types the caller knows.
    pub async fn read<O: Read>(&self, actor: &Actor, operation: O) -> Result<O::Output> {
        actor.require(O::ACCESS)?;
        operation.read(&mut self.context(actor)).await
    }

    pub(crate) fn context(&self, actor: &Actor) -> Context {
        Context { platform: self.clone(), actor: actor.clone(), conn: self.db.read(), ticked: false }
    }
}

impl Entry {
    pub(super) async fn answer(&self, cx: &mut Context, input: Value) -> Result<Value> {
        cx.actor.require(self.access)?;
        match self.start {
            Start::Read(read) => read(cx, input).await,
            Start::Write(_) => Err(Error::internal(format_args!("{} is no read", self.name))),
        }
    }

    /// Authorises, parses and prepares a write.
    pub(crate) async fn stage(&self, cx: &mut Context, input: Value) -> Result<Staged> {
        cx.actor.require(self.access)?;
        match self.start {
            Start::Write(stage) => stage(cx, input).await,
            Start::Read(_) => Err(Error::internal(format_args!("{} is no write", self.name))),
        }
    }
}

/// A write that is authorised and prepared.
pub struct Staged {
    name: &'static str,
    /// The checked input, if the operation allows storing it.
    pub(super) input: Option<Value>,
    write: Box<dyn ErasedWrite>,
}

impl Staged {
    pub(super) async fn prepare<O: Write>(operation: O, cx: &mut Context) -> Result<Self> {
        let input = O::REACH.store.map(|store| store(&operation)).transpose()?;
        let prepared = O::Prepared::prepare(&operation, cx).await?;
        Ok(Self { name: O::NAME, input, write: Box::new(Prepared { operation, prepared }) })
    }

    pub(super) async fn preview(&self, cx: &mut Context) -> Result<Delta> {
        self.write.preview(cx).await
    }

    /// Applies and audits the write in the context's transaction. If the person was `shown` a delta
    /// earlier, nothing but that very delta is applied.
    pub(crate) async fn carry_out(self, cx: &mut Context, shown: Option<&Delta>) -> Result<Outcome<Value>> {
        let delta = self.preview(cx).await?;
        if shown.is_some_and(|shown| *shown != delta) {
            return Err(Error::conflict(phrase!(error_stale)));
        }
        if let Some(tick_box) = delta.tick_box.clone().filter(|_| !cx.ticked) {
            return Err(Error::invalid(TICKED, phrase!(error_not_ticked, text = tick_box)));
        }
        let outcome = self.write.apply(cx).await?;
        let trail = match delta.trail {
            Trail::Workspace => &cx.actor.workspace,
            Trail::Personal => &cx.actor.personal_workspace,
            Trail::None => return Ok(outcome),
        };
        let record = audit::Record::new(cx.now(), cx.actor.via, self.name, delta);
        record.by(&cx.actor.email).with_job(outcome.job.clone()).append(&mut cx.conn, trail).await?;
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

fn take_ticked(input: &mut Value) -> Result<bool> {
    match input.as_object_mut().and_then(|fields| fields.remove(TICKED)) {
        None | Some(Value::Null) => Ok(false),
        Some(Value::Bool(ticked)) => Ok(ticked),
        Some(_) => Err(Error::invalid(TICKED, phrase!(error_input, cause = "ticked: expected a boolean"))),
    }
}
