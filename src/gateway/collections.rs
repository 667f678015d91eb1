//! The functions that come with grants: records that one plugin fills and others query, and other jobs' answers.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Pass;
use crate::base::{Error, Result, Timestamp};
use crate::db::Conn;
use crate::db::sql;
use crate::jobs::Jobs;
use crate::mcp::{Object, Reply, error_result, object};
use crate::ops::{Context, parse};
use crate::phrase;
use crate::plugins::{BuiltIn, Plugin, PluginId};

const MAX_PER_COLLECTION: i64 = 10_000;
const MAX_RECORD_BYTES: usize = 16 << 10;
const MAX_ANSWERED: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Put {
    collection: String,
    key: String,
    value: Option<Object>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    collection: String,
    #[serde(default, rename = "where")]
    wanted: Object,
    after: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Results {
    plugin: String,
}

#[derive(Serialize, Deserialize)]
struct Record {
    key: String,
    value: Object,
    at: Timestamp,
}

impl Pass {
    /// The gateway has checked the grant.
    pub(super) async fn run_built_in(&self, function: BuiltIn, arguments: &Object) -> Reply {
        let (cx, input) = (&mut self.platform.context(&self.actor), Value::from(arguments.clone()));
        let answered = async {
            let plugin = &self.agent()?.0.plugin;
            match function {
                BuiltIn::RecordsPut => parse::<Put>(input)?.run(cx, plugin).await,
                BuiltIn::RecordsQuery => parse::<Query>(input)?.run(cx, plugin).await,
                BuiltIn::Results => parse::<Results>(input)?.run(cx).await,
            }
        };
        Ok(match answered.await {
            Ok(answer) => object(json!({ "content": [{ "type": "text", "text": answer.to_string() }] })),
            Err(error) => error_result(&error.phrase.say(self.actor.language)),
        })
    }
}

/// Keys are stored as signatures, since they are content too.
fn slot(cx: &Context, collection: &str, key: &str) -> Result<String> {
    cx.platform.vault.sign("record", &(&cx.actor.workspace, collection, key))
}

/// Naming another plugin's collection under `provides` is no way into it.
async fn require_own(conn: &mut Conn, plugin: &Plugin, collection: &str) -> Result<()> {
    let query = sql!(
        "SELECT plugin_id FROM records WHERE workspace_id = $1 AND collection = $2 LIMIT 1",
        &plugin.workspace,
        collection
    );
    match query.value::<PluginId>(conn).await? {
        Some(filler) if filler != plugin.id => Err(Error::conflict(phrase!(error_records_taken, name = collection))),
        _ => Ok(()),
    }
}

impl Put {
    async fn run(self, cx: &mut Context, plugin: &Plugin) -> Result<Value> {
        let (Self { collection, key, value }, workspace) = (self, cx.actor.workspace.clone());
        let (slot, mut conn) = (slot(cx, &collection, &key)?, cx.platform.db.write(workspace.as_str()).await?);
        require_own(&mut conn, plugin, &collection).await?;
        sql!(
            "DELETE FROM records WHERE workspace_id = $1 AND collection = $2 AND slot = $3",
            &workspace,
            &collection,
            &slot
        )
        .execute(&mut conn)
        .await?;
        if let Some(value) = &value {
            let record = serde_json::to_string(&Record { key: key.clone(), value: value.clone(), at: cx.now() })?;
            let count = sql!(
                "SELECT COUNT(*) FROM records WHERE workspace_id = $1 AND collection = $2",
                &workspace,
                &collection
            );
            if record.len() > MAX_RECORD_BYTES || count.value::<i64>(&mut conn).await? >= Some(MAX_PER_COLLECTION) {
                return Err(Error::conflict(phrase!(
                    error_records_limit,
                    count = MAX_PER_COLLECTION.unsigned_abs(),
                    bytes = MAX_RECORD_BYTES
                )));
            }
            let sealed = cx.platform.vault.seal_bytes(&slot, record.as_bytes())?;
            let query = sql!(
                "INSERT INTO records (workspace_id, collection, plugin_id, slot, sealed) VALUES ($1, $2, $3, $4, $5)",
                &workspace,
                &collection,
                &plugin.id,
                &slot,
                sealed
            );
            query.execute(&mut conn).await?;
        }
        conn.commit().await.map(|()| json!({ if value.is_some() { "stored" } else { "deleted" }: key }))
    }
}

impl Query {
    async fn run(self, cx: &mut Context, plugin: &Plugin) -> Result<Value> {
        if !plugin.grants.reads.contains(&format!("records:{}", self.collection)) {
            require_own(&mut cx.conn, plugin, &self.collection).await?;
        }
        let query = sql!(
            "SELECT slot, sealed FROM records WHERE workspace_id = $1 AND collection = $2",
            &cx.actor.workspace,
            &self.collection
        );
        let mut found = Vec::new();
        for (slot, sealed) in query.all::<(String, Vec<u8>)>(&mut cx.conn).await? {
            let record: Record = cx.platform.vault.open_json(&slot, &sealed)?;
            let fits = self.wanted.iter().all(|(field, wanted)| record.value.get(field) == Some(wanted));
            found.extend((fits && Some(&record.key) > self.after.as_ref()).then_some(record));
        }
        found.sort_by(|one, other| one.key.cmp(&other.key));
        let more = found.len().saturating_sub(MAX_ANSWERED);
        found.truncate(MAX_ANSWERED);
        Ok(json!({ "records": found, "more": more }))
    }
}

impl Results {
    async fn run(self, cx: &mut Context) -> Result<Value> {
        let platform = cx.platform.clone();
        let answers = Jobs::of(cx).latest_answers(&platform.vault, &self.plugin).await?;
        Ok(answers
            .into_iter()
            .map(|(job, answer)| json!({ "agent": job.subject, "at": job.started_at, "answer": answer }))
            .collect())
    }
}
