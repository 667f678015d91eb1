//! The recipes that come with Countersign, and those that a workspace adds.

mod coolify;
mod edit;
mod link;
mod recipe;
mod search;
mod source;

pub use edit::{AddCompose, ExportCompose, ExportRecipe, RemoveRecipe, SaveRecipe};
pub use link::{AllowLink, LinkReading, ReadLink};
pub(super) use recipe::built_in_fingerprint;
pub use recipe::{Outside, Recipe};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use source::{AddSource, ListSources, RemoveSource, Source};
use strum::VariantArray;

use super::Audience;
use crate::base::{Language, Phrase, Result};
use crate::compose::Compose;
use crate::ops::{Access, Command, Context, List, Operation, Permission, Reach, Read};
use crate::runners::Need;
use crate::{phrase, runners};

const MAX_FOUND: usize = 8;

/// A recipe as people see it, in their language.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub version: String,
    pub summary: String,
    pub homepage: String,
    pub runtime: Need,
    /// The outside services that it can use.
    pub uses: Vec<Outside>,
    /// Who may open it at first.
    pub audience: Audience,
    /// What to do once it runs.
    pub first_steps: Vec<String>,
    /// Why it cannot run here, if it cannot.
    pub obstacle: Option<Phrase>,
    /// What of it will not work. A search leaves these out.
    pub remarks: Vec<Phrase>,
}

impl Listing {
    fn new(recipe: &Recipe, language: Language, obstacle: Option<Phrase>) -> Self {
        let text = recipe.text.in_language(language);
        Self {
            id: recipe.id.clone(),
            name: recipe.name.clone(),
            version: recipe.version.clone(),
            summary: text.summary.clone(),
            homepage: recipe.homepage.clone(),
            runtime: recipe.need(),
            uses: recipe.uses.clone(),
            audience: recipe.default_audience(),
            first_steps: text.first_steps.clone(),
            obstacle,
            remarks: Vec::new(),
        }
    }

    async fn whole(cx: &mut Context, recipe: &Recipe) -> Result<Self> {
        let mut listing = Self::new(recipe, cx.actor.language, runners::unmet(cx, recipe.need()).await?);
        if let Some(containers) = &recipe.containers {
            let compose = containers.sample()?;
            let refusal = containers.check(&compose, &cx.platform, &cx.actor.workspace).err();
            listing.obstacle = refusal.map(|error| error.phrase).or(listing.obstacle);
            listing.remarks.extend(recipe.host_access()?.map(|asked| phrase!(recipe_has_host_access, what = asked)));
            listing.remarks.extend(recipe.loses_data()?);
            listing.remarks.extend(out_of_reach(&compose, &containers.service, containers.port));
        }
        Ok(listing)
    }
}

/// An app has one address, whatever more its file asks for.
fn out_of_reach(compose: &Compose, entrance: &str, port: u16) -> Option<Phrase> {
    let others = compose.services.iter().flat_map(|(name, service)| {
        let ports = service.published.iter().filter(move |other| (name.as_str(), **other) != (entrance, port));
        (service.is_routed && name != entrance)
            .then(|| name.clone())
            .into_iter()
            .chain(ports.map(move |port| format!("{name}:{port}")))
    });
    let others: Vec<Phrase> = others.map(|other| Phrase::verbatim(&other)).collect();
    (!others.is_empty()).then(|| phrase!(recipe_one_address, others = Phrase::first_few(others)))
}

/// The addresses that the catalog vouches for.
pub fn homepages() -> impl Iterator<Item = &'static str> {
    recipe::built_in().iter().map(|recipe| recipe.homepage.as_str())
}

/// Finds apps in the catalog for a need, best first. No items means that none fits.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchCatalog {
    /// The need in everyday English, German or Spanish, or a product's name. Empty lists everything.
    #[serde(default)]
    pub query: String,
    pub cursor: Option<String>,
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
        let (own, mut obstacles) = (Recipe::own(cx).await?, Vec::new());
        for &need in Need::VARIANTS {
            obstacles.extend(runners::unmet(cx, need).await?.map(|obstacle| (need, obstacle)));
        }
        let obstacle = |recipe: &Recipe| obstacles.iter().find(|(need, _)| *need == recipe.need()).map(|(_, why)| why);
        let built_in = recipe::built_in().iter().filter(|recipe| own.iter().all(|other| other.id != recipe.id));
        let ranked = search::rank(built_in.chain(&own).collect(), &self.query, |recipe| obstacle(recipe).is_none());
        let limit = if self.query.trim().is_empty() { Self::Output::LIMIT as usize } else { MAX_FOUND };
        let skipped =
            self.cursor.and_then(|id| ranked.iter().position(|recipe| recipe.id == id)).map_or(0, |last| last + 1);
        let page =
            List::page(ranked.into_iter().skip(skipped).take(limit).collect(), |recipe: &&Recipe| recipe.id.clone());
        Ok(page.map(|recipe| Listing::new(recipe, cx.actor.language, obstacle(recipe).cloned())))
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
        let recipe = Recipe::find(cx, &self.recipe).await?;
        Listing::whole(cx, &recipe).await
    }
}
