//! The recipes that come with Countersign.

mod recipe;
mod search;

pub use recipe::Recipe;
pub(super) use recipe::find;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Audience;
use crate::base::{Phrase, Result};
use crate::ops::{Access, Command, Context, List, Operation, Permission, Reach, Read};
use crate::runners::Runtime;
use crate::{phrase, runners};

/// A recipe as people see it, in their language.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub version: String,
    pub summary: String,
    pub homepage: String,
    pub runtime: Runtime,
    /// Who may open it at first.
    pub audience: Audience,
    /// What to do once it runs.
    pub first_steps: Vec<String>,
    /// Why it cannot run here, if it cannot.
    pub obstacle: Option<Phrase>,
}

impl Listing {
    async fn of(cx: &mut Context, recipe: &Recipe) -> Result<Self> {
        let text = recipe.text.in_language(cx.actor.language);
        Ok(Self {
            id: recipe.id.clone(),
            name: recipe.name.clone(),
            version: recipe.version.clone(),
            summary: text.summary.clone(),
            homepage: recipe.homepage.clone(),
            runtime: recipe.program.runtime,
            audience: recipe.default_audience(),
            first_steps: text.first_steps.clone(),
            obstacle: runners::obstacle(cx, recipe.program.runtime).await?,
        })
    }
}

/// The addresses that the catalog vouches for.
pub fn homepages() -> impl Iterator<Item = &'static str> {
    recipe::all().iter().map(|recipe| recipe.homepage.as_str())
}

/// Finds apps in the catalog for a need, best first. No items means that none fits.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchCatalog {
    /// The need in everyday English, German or Spanish, or a product's name. Empty lists everything.
    #[serde(default)]
    pub query: String,
}

impl Operation for SearchCatalog {
    const NAME: &str = "catalog.search";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "find", fields: &["query"], label: || phrase!(tool_catalog_search) });

    type Output = List<Listing>;
}

impl Read for SearchCatalog {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let mut listings = Vec::new();
        for recipe in search::rank(recipe::all(), &self.query) {
            listings.push(Listing::of(cx, recipe).await?);
        }
        listings.sort_by_key(|listing| listing.obstacle.is_some());
        Ok(List::whole(listings))
    }
}

/// Says what one app in the catalog is for, what it needs, and the first steps after starting it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowRecipe {
    /// The recipe's `id`.
    pub recipe: String,
}

impl Operation for ShowRecipe {
    const NAME: &str = "catalog.show";
    const ACCESS: Access = Access::Permission(Permission::AppsRead);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "about", fields: &["recipe"], label: || phrase!(tool_catalog_show) });

    type Output = Listing;
}

impl Read for ShowRecipe {
    async fn read(self, cx: &mut Context) -> Result<Listing> {
        Listing::of(cx, find(&self.recipe)?).await
    }
}
