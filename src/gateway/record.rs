//! What is stored of a call. All that it read or wrote is encrypted, and bound to its row.

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use strum::{Display, EnumString};

use super::open_job::OpenJob;
use super::{CallId, Pass};
use crate::base::{Error, Result, Timestamp};
use crate::db::{Conn, Json, sql, text_column};
use crate::mcp::Object;
use crate::ops::{JobId, WorkspaceId};
use crate::policy::{Call, Caller, Decision, Doubt, Function, History, Origin, Traits};
use crate::vault::Vault;

pub(super) const ROWS_AT_ONCE: usize = 32;
const PAGE_BYTES: usize = 8 << 20;
/// Of a result. Arguments are kept whole, since replay needs them.
const MAX_KEPT_BYTES: usize = 64 << 10;

#[derive(FromRow)]
pub struct Recorded {
    pub id: CallId,
    pub job: JobId,
    pub at: Timestamp,
    pub function: String,
    pub verdict: Json<Verdict>,
    sealed: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    pub decision: Decision,
    /// What a shadow rule would have decided instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow: Option<Decision>,
}

/// All that the policy saw. The function's traits are among it, or replay would take a later
/// change of those for a change of the policy.
#[derive(Serialize, Deserialize)]
pub struct Facts<'a> {
    pub arguments: Cow<'a, Object>,
    /// What the client answered to the plugin's questions, which the policy does not see.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub continuation: Cow<'a, Object>,
    pub caller: Cow<'a, Caller>,
    pub origin: Origin,
    pub history: Cow<'a, History>,
    pub declared: Traits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Done,
    /// The plugin answered with an error.
    Failed,
    /// The plugin wanted to know more first.
    Asked,
    /// It never reached the plugin.
    NotSent,
    /// It was sent, and no answer came.
    Unknown,
}

text_column!(Outcome);

#[derive(FromRow)]
pub(super) struct Ending {
    pub(super) id: CallId,
    pub(super) outcome: Outcome,
    pub(super) millis: i64,
    sealed: Vec<u8>,
}

impl Recorded {
    pub(super) fn new(
        vault: &Vault,
        id: CallId,
        function: &Function,
        call: Call,
        continuation: &Object,
        verdict: Verdict,
    ) -> Result<Self> {
        let facts = Facts {
            arguments: Cow::Borrowed(call.arguments),
            continuation: Cow::Borrowed(continuation),
            caller: Cow::Borrowed(call.caller),
            origin: call.origin,
            history: Cow::Borrowed(call.history),
            declared: function.declared,
            doubt: function.doubt,
        };
        let sealed = vault.seal_bytes(id.as_str(), &serde_json::to_vec(&facts)?)?;
        let (job, function) = (call.job.to_owned().into(), function.name.clone());
        Ok(Self { id, job, at: call.at, function, verdict: Json(verdict), sealed })
    }

    pub(super) async fn find(conn: &mut Conn, workspace: &WorkspaceId, id: &CallId) -> Result<Option<Self>> {
        sql!("SELECT * FROM calls WHERE workspace_id = $1 AND id = $2", workspace, id).optional(conn).await
    }

    /// Some of the calls that came before the one with the id `before`, newest first.
    pub async fn page(conn: &mut Conn, workspace: &WorkspaceId, before: &str) -> Result<Vec<Self>> {
        let query = sql!(
            "SELECT * FROM calls WHERE workspace_id = $1 AND id < $2 ORDER BY id DESC LIMIT 1000",
            workspace,
            before
        );
        query.up_to(conn, PAGE_BYTES, |call: &Self| call.sealed.len()).await
    }

    pub fn facts(&self, vault: &Vault) -> Result<Facts<'static>> {
        vault.open_json(self.id.as_str(), &self.sealed)
    }

    /// The call as the policy saw it.
    pub fn call<'a>(&'a self, facts: &'a Facts) -> Call<'a> {
        let Facts { arguments, caller, origin, history, .. } = facts;
        Call { arguments, caller, origin: *origin, job: self.job.as_str(), history, at: self.at }
    }

    /// Stores up to [`ROWS_AT_ONCE`] calls in one statement, which also checks that the key, the workspace
    /// and the job are still as they were decided on. Answers whether they are.
    pub(super) async fn insert(conn: &mut Conn, pass: &Pass, job: &OpenJob, calls: &[&Self]) -> Result<bool> {
        const PROVISO: &str = "EXISTS (SELECT 1 FROM workspaces, jobs
            WHERE workspaces.id = $1 AND generation = $2 AND jobs.id = $4 AND revision = $5
                AND ($3 = '' OR EXISTS (SELECT 1 FROM credentials WHERE id = $3)))";
        static TEXTS: LazyLock<Inserts> =
            LazyLock::new(|| Inserts::new("calls", &["id", "job", "at", "function", "verdict", "sealed"], 5, PROVISO));
        let query = sql!(
            TEXTS.of(calls),
            &pass.actor.workspace,
            pass.setup.generation,
            pass.key.as_ref().map_or("", |key| key.id.as_str()),
            &job.id,
            job.revision
        );
        let query = calls.iter().fold(query, |query, call| {
            query
                .bind(&call.id)
                .bind(&call.job)
                .bind(call.at)
                .bind(&call.function)
                .bind(&call.verdict)
                .bind(&call.sealed)
        });
        Ok(query.execute(conn).await? > 0)
    }
}

impl Ending {
    pub(super) fn new(vault: &Vault, id: CallId, outcome: Outcome, millis: i64, result: &str) -> Result<Self> {
        let kept = result.get(..result.floor_char_boundary(MAX_KEPT_BYTES)).unwrap_or_default();
        Ok(Self { sealed: vault.seal_bytes(&format!("{id}/result"), kept.as_bytes())?, id, outcome, millis })
    }

    pub(super) fn result(&self, vault: &Vault) -> Result<String> {
        Ok(String::from_utf8(open(vault, &format!("{}/result", self.id), &self.sealed)?)?)
    }

    pub(super) async fn insert(conn: &mut Conn, workspace: &WorkspaceId, endings: &[Self]) -> Result<()> {
        const PROVISO: &str = "EXISTS (SELECT 1 FROM workspaces WHERE id = $1) ON CONFLICT DO NOTHING";
        static TEXTS: LazyLock<Inserts> =
            LazyLock::new(|| Inserts::new("call_results", &["id", "outcome", "millis", "sealed"], 1, PROVISO));
        for chunk in endings.chunks(ROWS_AT_ONCE) {
            let query = chunk.iter().fold(sql!(TEXTS.of(chunk), workspace), |query, ending| {
                query.bind(&ending.id).bind(ending.outcome).bind(ending.millis).bind(&ending.sealed)
            });
            query.execute(conn).await?;
        }
        Ok(())
    }
}

fn open(vault: &Vault, binding: &str, sealed: &[u8]) -> Result<Vec<u8>> {
    vault.open_bytes(binding, sealed).ok_or_else(|| Error::internal(format_args!("cannot decrypt {binding}")))
}

/// The statement for one row, for two, and so on, since each statement is a round trip.
struct Inserts(Vec<String>);

impl Inserts {
    /// The proviso has the first `taken` values, of which `$1` is the workspace.
    fn new(table: &str, columns: &[&str], taken: usize, proviso: &str) -> Self {
        let row = |index: usize| {
            let places = (1..=columns.len()).map(|column| format!("${}", taken + index * columns.len() + column));
            format!("($1, {})", places.collect::<Vec<_>>().join(", "))
        };
        let statement = |count: usize| {
            let (columns, rows) = (columns.join(", "), (0..count).map(row).collect::<Vec<_>>().join(", "));
            format!(
                "INSERT INTO {table} (workspace_id, {columns}) SELECT * FROM (VALUES {rows}) AS added WHERE {proviso}"
            )
        };
        Self((1..=ROWS_AT_ONCE).map(statement).collect())
    }

    fn of<T>(&self, rows: &[T]) -> &str {
        self.0.get(rows.len().saturating_sub(1)).map(String::as_str).unwrap_or_default()
    }
}
