use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Context as _;
use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::apps::Audience;
use crate::base::{Error, Language, Name, Phrase, Result};
use crate::db::{Conn, Json, sql};
use crate::ops::{Context, WorkspaceId};
use crate::runners::{Blueprint, Containers, Need, Program};
use crate::{phrase, vault};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/catalog/recipes");
pub(super) const FILE: &str = "recipe.toml";
const COMPOSE_FILE: &str = "compose.yaml";
/// The source of a recipe that was worked out from a link. It can be started, and is not listed.
pub(super) const LINK: &str = "(link)";
pub(super) const MAX_PER_WORKSPACE: usize = 2000;

/// What an app is for and how it runs. `docs/recipes.md` has the fields.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub version: String,
    #[serde(default)]
    pub homepage: String,
    #[serde(default)]
    pub topics: Vec<String>,
    /// Products that people name when they mean this app.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// Whether phone or desktop programs connect to it, which cannot sign in to the console.
    #[serde(default)]
    pub has_clients: bool,
    #[serde(default)]
    pub uses: Vec<Outside>,
    #[serde(default)]
    pub text: Translations,
    pub(super) program: Option<Program>,
    pub(super) containers: Option<Containers>,
}

/// What an app can need from elsewhere.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outside {
    Mail,
    Storage,
    Domain,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translations {
    pub(super) en: Text,
    de: Option<Text>,
    es: Option<Text>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Text {
    pub summary: String,
    /// The needs it meets, the main ones first.
    pub keywords: Vec<String>,
    pub first_steps: Vec<String>,
}

impl Outside {
    pub fn label(self) -> Phrase {
        match self {
            Self::Mail => phrase!(outside_mail),
            Self::Storage => phrase!(outside_storage),
            Self::Domain => phrase!(outside_domain),
        }
    }
}

impl Translations {
    pub fn in_language(&self, language: Language) -> &Text {
        let translated = match language {
            Language::English => &None,
            Language::German => &self.de,
            Language::Spanish => &self.es,
        };
        translated.as_ref().unwrap_or(&self.en)
    }
}

impl Recipe {
    pub fn blueprint(&self) -> Blueprint {
        match self.containers.clone() {
            Some(containers) => Blueprint::Containers(containers),
            None => Blueprint::Program(self.program.clone().unwrap_or_default()),
        }
    }

    pub fn need(&self) -> Need {
        self.program.as_ref().map_or(Need::Docker, |program| program.runtime.into())
    }

    /// Differs if and only if the app would run differently.
    pub fn fingerprint(&self) -> String {
        format!("{:.16}", vault::digest(serde_json::json!([self.version, self.program, self.containers]).to_string()))
    }

    pub fn default_audience(&self) -> Audience {
        if self.has_clients && self.blueprint().user().is_some() { Audience::Anyone } else { Audience::Members }
    }

    /// The workspace's own of this id, or else a built-in one by its id or name.
    pub async fn find(cx: &mut Context, id: &str) -> Result<Self> {
        Self::load(&mut cx.conn, &cx.actor.workspace, id).await
    }

    pub async fn load(conn: &mut Conn, workspace: &WorkspaceId, typed: &str) -> Result<Self> {
        let key = Name::key(typed);
        let built_in = built_in().iter().find(|recipe| recipe.id == key || Name::key(&recipe.name) == key);
        let id = built_in.map_or(key, |recipe| recipe.id.clone());
        let own = sql!("SELECT recipe FROM recipes WHERE workspace_id = $1 AND id = $2", workspace, &id);
        let found = own.value::<Json<Self>>(conn).await?.map(|own| Self { id, ..own.0 }).or_else(|| built_in.cloned());
        found.ok_or_else(|| Error::not_found(phrase!(error_no_recipe, name = typed)).at("recipe"))
    }

    pub(super) async fn own(cx: &mut Context) -> Result<Vec<Self>> {
        let query = sql!(
            "SELECT id, recipe FROM recipes WHERE workspace_id = $1 AND source <> $2 ORDER BY id",
            &cx.actor.workspace,
            LINK
        );
        Ok(query.all(&mut cx.conn).await?.into_iter().map(|(id, Json(recipe))| Self { id, ..recipe }).collect())
    }

    /// No app changes by it. Those that came from it are offered an update.
    pub(super) async fn store(&self, cx: &mut Context, source: &str) -> Result<()> {
        let query = sql!(
            "INSERT INTO recipes (workspace_id, id, source, recipe) VALUES ($1, $2, $3, $4)
             ON CONFLICT (workspace_id, id) DO UPDATE SET source = $3, recipe = $4",
            &cx.actor.workspace,
            &self.id,
            source,
            Json(self),
        );
        query.execute(&mut cx.conn).await?;
        offer(cx, &self.id, Some(self.fingerprint())).await
    }

    /// Every other file in its folder locks its dependencies.
    fn read(folder: &Dir) -> anyhow::Result<Self> {
        let name_of = |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut files: BTreeMap<String, String> =
            folder.files().filter_map(|file| Some((name_of(file.path()), file.contents_utf8()?.to_owned()))).collect();
        let mut recipe: Self = toml::from_str(&files.remove(FILE).context(FILE)?)?;
        match (&mut recipe.program, &mut recipe.containers) {
            (Some(program), None) => program.lock = files,
            (None, Some(containers)) => containers.compose = files.remove(COMPOSE_FILE).context(COMPOSE_FILE)?,
            _ => anyhow::bail!("it needs either a program or containers"),
        }
        Ok(Self { id: name_of(folder.path()), ..recipe })
    }
}

pub(super) async fn offer(cx: &mut Context, id: &str, fingerprint: Option<String>) -> Result<()> {
    cx.conn.announce(cx.actor.workspace.as_str());
    let query = sql!(
        "UPDATE apps SET offered = $3 WHERE workspace_id = $1 AND recipe = $2",
        &cx.actor.workspace,
        id,
        fingerprint
    );
    query.execute(&mut cx.conn).await.map(drop)
}

pub(super) fn built_in() -> &'static [Recipe] {
    // A test shows that none is left out.
    static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| FOLDERS.dirs().flat_map(Recipe::read).collect());
    &RECIPES
}

pub fn built_in_fingerprint(id: &str) -> Option<&'static String> {
    static ALL: LazyLock<BTreeMap<&str, String>> =
        LazyLock::new(|| built_in().iter().map(|recipe| (recipe.id.as_str(), recipe.fingerprint())).collect());
    ALL.get(id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recipe_reads_is_translated_and_pins_the_version_it_states() {
        for folder in FOLDERS.dirs() {
            let Recipe { id, version, text, program, containers, .. } = Recipe::read(folder).unwrap();
            assert!(text.de.is_some() && text.es.is_some(), "{id}");
            if let Some(program) = program {
                let pins = [format!("=={version} "), format!("/{id}-{version}-"), format!(r#"": "{version}""#)];
                assert!(program.lock.values().any(|file| pins.iter().any(|pin| file.contains(pin))), "{id}");
            }
            if let Some(containers) = containers {
                let compose = containers.sample().unwrap();
                assert!(compose.services[&containers.service].image.contains(&version), "{id}");
                assert!(
                    compose.services.values().all(|one| one.image.contains(':') && !one.image.ends_with("latest")),
                    "{id}"
                );
                assert!(compose.host_access().is_empty() && compose.missing.is_empty(), "{id}");
            }
        }
        assert!(built_in().len() >= 30 && built_in().iter().filter(|recipe| recipe.program.is_some()).count() >= 8);
    }
}
