use std::sync::LazyLock;

use anyhow::Context;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::apps::Audience;
use crate::base::{Error, Language, Name, Result};
use crate::phrase;
use crate::runners::Program;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/catalog/recipes");
const FILE: &str = "recipe.toml";

/// What an app is for and how it runs.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The name of its folder.
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub version: String,
    pub homepage: String,
    /// Products that people name when they mean an app like this.
    pub replaces: Vec<String>,
    /// Whether phone or desktop programs connect to it, which cannot sign in to the console.
    #[serde(default)]
    pub has_clients: bool,
    pub text: Translations,
    pub program: Program,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translations {
    en: Text,
    de: Text,
    es: Text,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub summary: String,
    /// The needs it meets, the main ones first.
    pub keywords: Vec<String>,
    pub first_steps: Vec<String>,
}

impl Translations {
    pub fn in_language(&self, language: Language) -> &Text {
        match language {
            Language::English => &self.en,
            Language::German => &self.de,
            Language::Spanish => &self.es,
        }
    }
}

impl Recipe {
    pub fn default_audience(&self) -> Audience {
        if self.has_clients && self.program.user.is_some() { Audience::Anyone } else { Audience::Members }
    }

    /// Every file beside the recipe locks its dependencies.
    fn read(folder: &Dir) -> anyhow::Result<Self> {
        let name_of = |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut files: std::collections::BTreeMap<String, String> =
            folder.files().filter_map(|file| Some((name_of(file.path()), file.contents_utf8()?.to_owned()))).collect();
        let mut recipe: Self = toml::from_str(&files.remove(FILE).context(FILE)?)?;
        (recipe.id, recipe.program.lock) = (name_of(folder.path()), files);
        Ok(recipe)
    }
}

pub(super) fn all() -> &'static [Recipe] {
    // A test shows that none is left out.
    static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| FOLDERS.dirs().flat_map(Recipe::read).collect());
    &RECIPES
}

pub fn find(id: &str) -> Result<&'static Recipe> {
    let key = Name::key(id);
    let recipe = all().iter().find(|recipe| recipe.id == key || Name::key(&recipe.name) == key);
    recipe.ok_or_else(|| Error::not_found(phrase!(error_no_recipe, name = id)).at("recipe"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recipe_reads_and_locks_the_version_it_states() {
        for folder in FOLDERS.dirs() {
            let recipe = Recipe::read(folder).unwrap();
            let pins =
                [format!("{}=={} ", recipe.id, recipe.version), format!(r#""{}": "{}""#, recipe.id, recipe.version)];
            assert!(
                recipe.program.lock.values().any(|file| pins.iter().any(|pin| file.contains(pin))),
                "{}",
                recipe.id
            );
        }
    }
}
