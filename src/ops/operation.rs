//! The traits that each operation implements, beside its logic.

use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Access, Actor, ChangeId, Credentials, Delta, Errand, JobId, Platform, Propose};
use crate::base::{Language, Phrase, Result, Timestamp};
use crate::db::Conn;

/// One thing a person can read or do. The type is its input, and its doc comment is what the API
/// reference and the model read.
pub trait Operation: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    const NAME: &str;
    const ACCESS: Access;
    const REACH: Reach<Self> = Reach::NONE;
    /// By default an API key may use what the assistant may, and nothing else.
    const CREDENTIALS: Credentials = if Self::REACH.command.is_some() { Credentials::Any } else { Credentials::Person };

    type Output: Serialize + JsonSchema + Send;
}

pub trait Read: Operation {
    fn read(self, cx: &mut Context) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// A change, in three phases: [`Prepare`], `preview` and `apply`. The last two share a transaction.
pub trait Write: Operation {
    /// `()` when there is nothing slow to do first.
    type Prepared: Prepare<Self>;

    /// The input that a request stores: one that will mean later just what this one means now.
    fn pin(&mut self, _: &Self::Prepared) {}

    /// What else the same input asks for, once this has been applied or filed. A request does not store that.
    fn sequel(&mut self, _: &Self::Prepared) -> Option<Sequel> {
        None
    }

    /// Says what would change, or why it cannot. It only reads.
    fn preview(&self, cx: &mut Context, prepared: &Self::Prepared) -> impl Future<Output = Result<Delta>> + Send;

    /// Touches only the database, where it may enqueue work.
    fn apply(
        self,
        cx: &mut Context,
        prepared: Self::Prepared,
    ) -> impl Future<Output = Result<Outcome<Self::Output>>> + Send;
}

/// Runs further operations, each by itself, and gives the output anew.
pub type Sequel = Box<dyn FnOnce(Context, Completion) -> BoxFuture<'static, Result<Completion>> + Send + Sync>;

/// What a write fetches, checks or computes outside any transaction.
pub trait Prepare<O>: Sized + Send + Sync + 'static {
    fn prepare(operation: &O, cx: &mut Context) -> impl Future<Output = Result<Self>> + Send;
}

impl<O: Sync> Prepare<O> for () {
    async fn prepare(_: &O, _: &mut Context) -> Result<Self> {
        Ok(())
    }
}

/// What an operation works with.
pub struct Context {
    pub platform: Platform,
    pub actor: Actor,
    pub conn: Conn,
    /// Whether the person ticked the box that an irreversible change shows.
    pub(crate) ticked: bool,
    /// Why the change is made, if the actor said.
    pub(crate) reason: Option<String>,
    /// The change request that is being decided or applied, for the audit trail.
    pub(crate) change: Option<ChangeId>,
    /// The assistant's job that planned the change, for the same.
    pub(crate) planned_in: Option<JobId>,
    /// Present if a model's loop makes the call.
    pub(crate) errand: Option<Errand>,
}

impl Context {
    pub fn now(&self) -> Timestamp {
        self.platform.clock.now()
    }
}

/// What the assistant may do with an operation. Unless it says otherwise: not even name it.
pub struct Reach<O> {
    pub(super) command: Option<Command>,
    pub(super) shorthands: &'static [Shorthand],
    pub(super) store: Option<fn(&O) -> serde_json::Result<Value>>,
}

impl<O> Reach<O> {
    pub const NONE: Self = Self { command: None, shorthands: &[], store: None };

    /// The assistant may call it.
    pub const fn lookup(command: Command) -> Self
    where
        O: Read,
    {
        Self { command: Some(command), ..Self::NONE }
    }

    /// The assistant may call it, and so file a plan. A command with no fields opens a form for it.
    pub const fn propose(command: Command, shorthands: &'static [Shorthand]) -> Self
    where
        O: Propose,
    {
        Self { command: Some(command), shorthands, store: None }
    }

    /// The assistant may ask the person to click. The card stores the input, so it can hold no secret.
    pub const fn card(command: Command) -> Self
    where
        O: Write + Serialize,
    {
        Self { command: Some(command), ..Self::request() }
    }

    /// The assistant may not name it, but it can wait in a change request, which stores the input.
    pub const fn request() -> Self
    where
        O: Write + Serialize,
    {
        Self { store: Some(|operation| serde_json::to_value(operation)), ..Self::NONE }
    }
}

/// How a person calls one of the assistant's tools without the model.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// What follows the slash.
    pub name: &'static str,
    /// The input field that takes the rest of the line; of several, the first in which it names something.
    pub fields: &'static [&'static str],
    /// Describes the tool in the list of commands and as a step of a reply.
    pub label: fn() -> Phrase,
}

/// A command that makes a whole input of the rest of its line.
pub struct Shorthand {
    pub name: &'static str,
    pub label: fn() -> Phrase,
    pub input: fn(&str, Language) -> Value,
}

#[derive(Debug)]
pub struct Outcome<T> {
    pub output: T,
    /// The job that carries the change out, unless it is already complete.
    pub job: Option<JobId>,
}

impl<T> Outcome<T> {
    pub fn done(output: T) -> Self {
        Self { output, job: None }
    }

    pub fn started(output: T, job: JobId) -> Self {
        Self { output, job: Some(job) }
    }
}

/// How running an operation ended.
pub enum Completion {
    Done(Value),
    Started(Value, JobId),
    /// Nothing has changed yet.
    Waiting(Value, ChangeId),
}

impl Completion {
    pub fn into_output(self) -> Value {
        let (Self::Done(output) | Self::Started(output, _) | Self::Waiting(output, _)) = self;
        output
    }
}

/// The output of an operation that has nothing to tell.
#[derive(Serialize, JsonSchema)]
pub struct Nothing {}
