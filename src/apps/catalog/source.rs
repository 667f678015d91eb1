//! Coolify's template index as a source of recipes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::recipe::MAX_PER_WORKSPACE;
use super::{Recipe, coolify, edit};
use crate::base::{Error, Phrase, Result, refusable, slug};
use crate::db::sql;
use crate::net::web_address;
use crate::ops::{
    Access, Context, Credentials, Delta, Named, Nothing, Operation, Outcome, Permission, Prepare, Write, lists_named,
};
use crate::phrase;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    pub name: String,
    /// Unless it came as a file.
    pub url: Option<String>,
    /// How many recipes it gave.
    pub imported: usize,
    pub refused: Vec<Refusal>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    pub template: String,
    pub cause: Phrase,
}

impl Named for Source {
    const KIND: &str = "catalog_source";
    const MAX_PER_WORKSPACE: usize = 10;

    fn name(&self) -> &str {
        &self.name
    }

    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        vec![
            (phrase!(field_address), self.url.as_deref().map(Phrase::verbatim)),
            (phrase!(field_recipes), Some(Phrase::verbatim(&self.imported.to_string()))),
        ]
    }
}

impl Source {
    /// Those that someone has edited are no longer its own, and stay.
    async fn forget_recipes(&self, cx: &mut Context) -> Result<()> {
        for statement in [
            "UPDATE apps SET offered = NULL
             WHERE workspace_id = $1 AND recipe IN (SELECT id FROM recipes WHERE workspace_id = $1 AND source = $2)",
            "DELETE FROM recipes WHERE workspace_id = $1 AND source = $2",
        ] {
            sql!(statement, &cx.actor.workspace, &self.name).execute(&mut cx.conn).await?;
        }
        Ok(())
    }
}

lists_named! {
    /// Lists the sources that were added to the catalog, each with the templates that it refused and why.
    ListSources, Source, "catalog.source.list", SettingsRead
}

/// Adds Coolify's template index to the catalog. Adding it again reads it anew.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddSource {
    /// The index as JSON, or its address.
    pub file: String,
    /// Begins the id of each of its recipes. By default, `coolify`.
    pub name: Option<String>,
    /// For a server admin: the templates that may have what they ask of the host, and so the whole machine.
    #[serde(default)]
    pub permit_host: Vec<String>,
}

impl AddSource {
    pub const MAX_BYTES: usize = 8 << 20;
}

pub struct Imported(Source, Vec<Recipe>);

impl Operation for AddSource {
    const NAME: &str = "catalog.source.add";
    const ACCESS: Access = Access::Permission(Permission::SettingsWrite);

    type Output = Source;
}

impl Prepare<AddSource> for Imported {
    async fn prepare(add: &AddSource, cx: &mut Context) -> Result<Self> {
        if !add.permit_host.is_empty() {
            cx.actor.authorise(Access::ServerAdmin, Credentials::Consent)?;
        }
        let url = web_address(&add.file);
        let bytes = match &url {
            Some(url) => {
                cx.platform.guard().download(url, AddSource::MAX_BYTES).await.map_err(|error| error.of_input("file"))?
            }
            None => add.file.clone().into(),
        };
        let invalid = |cause: String| Error::invalid("file", phrase!(error_template_index, cause = cause));
        let entries: BTreeMap<String, Value> =
            serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
                .map_err(|error| invalid(format!("{:.200}", error.to_string())))?;
        if entries.len() > MAX_PER_WORKSPACE || entries.values().all(|entry| entry.get("compose").is_none()) {
            return Err(invalid(format!("{} × compose", entries.len())));
        }
        let read = move || Vec::from_iter(entries.into_iter().map(|(id, entry)| (coolify::recipe(&id, entry), id)));
        let name =
            add.name.as_deref().map(slug).filter(|name| !name.is_empty()).unwrap_or_else(|| "coolify".to_owned());
        let (mut recipes, mut refused) = (Vec::new(), Vec::new());
        for (recipe, template) in tokio::task::spawn_blocking(read).await? {
            match refusable(recipe.and_then(|recipe| recipe.admitted(cx, add.permit_host.contains(&template))))? {
                Ok(recipe) => recipes.push(Recipe { id: slug(&format!("{name}-{template}")), ..recipe }),
                Err(error) => refused.push(Refusal {
                    template: format!("{:.100}", template.escape_debug().to_string()),
                    cause: error.phrase,
                }),
            }
        }
        Ok(Self(Source { name, url: url.map(String::from), imported: recipes.len(), refused }, recipes))
    }
}

impl Write for AddSource {
    type Prepared = Imported;

    async fn preview(&self, cx: &mut Context, Imported(source, _): &Imported) -> Result<Delta> {
        let delta = source.stored(cx, phrase!(change_source_add, name = &source.name)).await?;
        let permitted = (!self.permit_host.is_empty()).then(|| Phrase::verbatim(&self.permit_host.join(", ")));
        Ok(delta.change(phrase!(field_host_access), None, permitted))
    }

    async fn apply(self, cx: &mut Context, Imported(source, recipes): Imported) -> Result<Outcome<Source>> {
        source.forget_recipes(cx).await?;
        edit::require_room(cx, recipes.len()).await?;
        let others = Recipe::own(cx).await?;
        let is_taken = |id: &str| others.iter().chain(super::recipe::built_in()).any(|other| other.id == id);
        for recipe in recipes.iter().filter(|recipe| !is_taken(&recipe.id)) {
            recipe.store(cx, &source.name).await?;
        }
        source.put(cx).await.map(|()| Outcome::done(source))
    }
}

/// Takes a source and its recipes off the catalog. Their apps run on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveSource {
    pub name: String,
}

impl Operation for RemoveSource {
    const NAME: &str = "catalog.source.remove";
    const ACCESS: Access = Access::Permission(Permission::SettingsWrite);

    type Output = Nothing;
}

impl Write for RemoveSource {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let source = Source::named(cx, &self.name).await?;
        Ok(source.removed(phrase!(change_source_remove, name = &source.name)))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let source = Source::named(cx, &self.name).await?;
        source.forget_recipes(cx).await?;
        source.delete(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}
