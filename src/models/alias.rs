//! Agents ask for an alias, never for a vendor's model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use crate::base::{Error, Phrase, Result};
use crate::db::sql;
use crate::ops::{Access, Context, Delta, List, Nothing, Operation, Outcome, Permission, Read, Write};
use crate::phrase;

const MAX_PER_WORKSPACE: usize = 100;

#[derive(Clone, Serialize, JsonSchema, FromRow)]
pub struct Alias {
    pub alias: String,
    pub model: String,
}

impl Alias {
    /// Every workspace has this one: without a model of its own, it is the server's.
    pub const DEFAULT: &str = "default";

    pub async fn all(cx: &mut Context) -> Result<Vec<Self>> {
        sql!("SELECT * FROM model_aliases WHERE workspace_id = $1 ORDER BY alias", &cx.actor.workspace)
            .all(&mut cx.conn)
            .await
    }

    pub async fn model(cx: &mut Context, alias: &str) -> Result<Option<String>> {
        Ok(Self::all(cx).await?.into_iter().find(|one| one.alias == alias).map(|one| one.model))
    }

    pub fn is_name(text: &str) -> bool {
        (1..=40).contains(&text.len()) && text.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
    }

    pub fn parse(alias: &str, model: &str) -> Result<Self> {
        let (alias, model) = (alias.trim().to_lowercase(), model.trim().to_owned());
        if !Self::is_name(&alias) {
            return Err(Error::invalid("alias", phrase!(error_alias, name = format!("{alias:.100}"))));
        }
        if !model.contains('/') || model.len() > 200 || !model.chars().all(|c| c.is_ascii_graphic()) {
            return Err(Error::invalid("model", phrase!(error_model_name)));
        }
        Ok(Self { alias, model })
    }
}

/// Lists the workspace's model aliases.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAliases {}

impl Operation for ListAliases {
    const NAME: &str = "model.alias.list";
    const ACCESS: Access = Access::Permission(Permission::SettingsRead);

    type Output = List<Alias>;
}

impl Read for ListAliases {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        Alias::all(cx).await.map(List::whole)
    }
}

/// Says which OpenRouter model an alias stands for. With a key of the workspace's own, the assistant uses `default`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetAlias {
    pub alias: String,
    /// Such as `anthropic/claude-haiku-5.5`.
    pub model: String,
}

impl Operation for SetAlias {
    const NAME: &str = "model.alias.set";
    const ACCESS: Access = Access::Permission(Permission::ModelsManage);

    type Output = Nothing;
}

impl Write for SetAlias {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let Alias { alias, model } = Alias::parse(&self.alias, &self.model)?;
        let before = Alias::model(cx, &alias).await?;
        if before.is_none() && Alias::all(cx).await?.len() >= MAX_PER_WORKSPACE {
            return Err(Error::conflict(phrase!(manifest_too_many, what = "aliases", limit = MAX_PER_WORKSPACE)));
        }
        let delta = Delta::new(phrase!(change_alias_set, alias = alias));
        Ok(delta.change(phrase!(field_model), before.as_deref().map(Phrase::verbatim), Phrase::verbatim(&model)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let Alias { alias, model } = Alias::parse(&self.alias, &self.model)?;
        let query = sql!(
            "INSERT INTO model_aliases (workspace_id, alias, model) VALUES ($1, $2, $3)
             ON CONFLICT (workspace_id, alias) DO UPDATE SET model = $3",
            &cx.actor.workspace,
            alias,
            model,
        );
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }
}

/// Removes a model alias.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveAlias {
    pub alias: String,
}

impl Operation for RemoveAlias {
    const NAME: &str = "model.alias.remove";
    const ACCESS: Access = Access::Permission(Permission::ModelsManage);

    type Output = Nothing;
}

impl Write for RemoveAlias {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let model = Alias::model(cx, &self.alias).await?;
        let model = model.ok_or_else(|| Error::not_found(phrase!(unknown_name, name = &self.alias)))?;
        Ok(Delta::new(phrase!(change_alias_remove, alias = &self.alias)).change(
            phrase!(field_model),
            Phrase::verbatim(&model),
            None,
        ))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let query =
            sql!("DELETE FROM model_aliases WHERE workspace_id = $1 AND alias = $2", &cx.actor.workspace, self.alias);
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }
}
