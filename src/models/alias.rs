//! Agents ask for an alias, never for a vendor's model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Provider, key};
use crate::base::{Error, Phrase, Result};
use crate::ops::{
    Access, Context, Delta, List, Named, Nothing, Operation, Outcome, Permission, Reach, Write, lists_named,
    removes_named,
};
use crate::phrase;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Alias {
    pub alias: String,
    /// One of the workspace's own. Without one, the model is OpenRouter's.
    pub provider: Option<String>,
    pub model: String,
}

impl Named for Alias {
    const KIND: &str = "alias";

    fn name(&self) -> &str {
        &self.alias
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![(phrase!(field_model), Some(Phrase::verbatim(&self.target())))]
    }
}

impl Alias {
    /// Every workspace has this one: until it is set, it is the server's model.
    pub const DEFAULT: &str = "default";
    /// Until they are set, the other two are the same as the first.
    pub const STANDARD: [&str; 3] = [Self::DEFAULT, "fast", "strong"];

    pub fn is_name(text: &str) -> bool {
        (1..=40).contains(&text.len()) && text.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
    }

    /// Whose model it is, is settled now. So no later change of providers sends its data elsewhere.
    pub async fn parse(cx: &mut Context, alias: &str, target: &str) -> Result<Self> {
        let (alias, target) = (alias.trim().to_lowercase(), target.trim());
        if !Self::is_name(&alias) {
            return Err(Error::invalid("alias", phrase!(error_alias, name = format!("{alias:.100}"))));
        }
        let parts = target.split_once('/').filter(|(_, model)| {
            !model.is_empty() && target.len() <= 200 && target.chars().all(|c| c.is_ascii_graphic())
        });
        let (first, rest) = parts.ok_or_else(|| Error::invalid("model", phrase!(error_model_name)))?;
        Ok(match Provider::find(cx, first).await? {
            Some(provider) => Self { alias, provider: Some(provider.name), model: rest.to_owned() },
            None => Self { alias, provider: None, model: target.to_owned() },
        })
    }

    /// What an agent that asks for `name` gets.
    pub(super) async fn resolve(cx: &mut Context, name: &str) -> Result<Self> {
        let all = Self::all(cx).await?;
        let find = |name: &str| all.iter().find(|one| one.alias == name).cloned();
        let of_server =
            || Self { alias: name.to_owned(), provider: None, model: cx.platform.config.model.name.clone() };
        let standard = || Self::STANDARD.contains(&name).then(|| find(Self::DEFAULT).unwrap_or_else(of_server));
        find(name).or_else(standard).ok_or_else(|| Error::conflict(phrase!(error_no_alias, alias = name)))
    }

    /// As people write it.
    pub fn target(&self) -> String {
        self.provider.as_ref().map_or(self.model.clone(), |provider| format!("{provider}/{}", self.model))
    }
}

lists_named! {
    /// Lists the workspace's model aliases.
    ListAliases, Alias, "model.alias.list", SettingsRead
}

removes_named! {
    /// Removes a model alias.
    RemoveAlias { alias }, Alias, "model.alias.remove", ModelsManage, |alias| phrase!(change_alias_remove, alias = alias)
}

/// Says which model an alias stands for. The assistant uses `default`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetAlias {
    pub alias: String,
    /// One of OpenRouter's, such as `anthropic/claude-haiku-5.5`, or `PROVIDER/MODEL`.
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
        let alias = Alias::parse(cx, &self.alias, &self.model).await?;
        alias.stored(cx, phrase!(change_alias_set, alias = &alias.alias)).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        Alias::parse(cx, &self.alias, &self.model).await?.put(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}

/// Sets those of the aliases `default`, `fast` and `strong` that are missing, from the workspace's first provider.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SeedAliases {}

impl SeedAliases {
    async fn missing(cx: &mut Context) -> Result<Vec<Alias>> {
        let mut providers = Provider::all(cx).await?;
        providers.sort_by_key(|provider| provider.added_at);
        let own =
            providers.into_iter().find_map(|provider| Some((standard_among(&provider.models)?, Some(provider.name))));
        let of_openrouter =
            key::own(cx).await?.map(|_| ([(); 3].map(|()| cx.platform.config.model.name.clone()), None));
        let (models, provider) = own.or(of_openrouter).ok_or_else(|| Error::conflict(phrase!(error_no_provider)))?;
        let existing = Alias::all(cx).await?;
        let missing =
            Alias::STANDARD.into_iter().zip(models).filter(|(name, _)| existing.iter().all(|one| one.alias != *name));
        Ok(missing.map(|(alias, model)| Alias { alias: alias.to_owned(), provider: provider.clone(), model }).collect())
    }
}

/// The first, the smallest and the largest, as far as names such as `qwen3:8b` tell.
fn standard_among(models: &[String]) -> Option<[String; 3]> {
    let talking =
        || models.iter().filter(|model| !["embed", "rerank", "whisper", "tts"].iter().any(|kind| model.contains(kind)));
    let size = |model: &str| {
        model.to_lowercase().split([':', '-', '_', '/']).find_map(|part| part.strip_suffix('b')?.parse::<f32>().ok())
    };
    let sized = || talking().filter_map(|model| Some((size(model)?, model)));
    let by_size = |one: &(f32, &String), other: &(f32, &String)| one.0.total_cmp(&other.0);
    let first = talking().next()?;
    Some(
        [None, sized().min_by(by_size), sized().max_by(by_size)]
            .map(|found| found.map_or(first, |(_, model)| model).clone()),
    )
}

impl Operation for SeedAliases {
    const NAME: &str = "model.alias.seed";
    const ACCESS: Access = Access::Permission(Permission::ModelsManage);
    const REACH: Reach<Self> = Reach::request();

    type Output = List<Alias>;
}

impl Write for SeedAliases {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let change = |delta: Delta, one: &Alias| {
            delta.change(Phrase::verbatim(&one.alias), None, Phrase::verbatim(&one.target()))
        };
        Ok(Self::missing(cx).await?.iter().fold(Delta::new(phrase!(change_alias_seed)), change))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Self::Output>> {
        for alias in Self::missing(cx).await? {
            alias.put(cx).await?;
        }
        Ok(Outcome::done(List::whole(Alias::all(cx).await?)))
    }
}
