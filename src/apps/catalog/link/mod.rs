//! Working out how to run an app from a link to it.

mod docker_run;
mod instructions;
mod repository;

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::recipe::LINK;
use super::{Listing, Recipe, edit};
use crate::base::{Error, Name, Phrase, Result, Timestamp, refusable, slug};
use crate::db::sql;
use crate::net::web_address;
use crate::ops::{
    Access, Command, Context, Credentials, Delta, Named, Nothing, Operation, Outcome, Permission, Reach, Read, Write,
};
use crate::{phrase, vault};

const MAX_LINK_CHARACTERS: usize = 500;
const MAX_PAGE_BYTES: usize = 4 << 20;
const SHOWN_CHARACTERS: usize = 2000;
const AGREED_FOR: Duration = Duration::from_secs(3600);

/// What was found at a link: its text, and each way to run the app, the best first.
struct Found {
    text: String,
    recipes: Vec<Result<Recipe>>,
}

/// The links that someone has agreed to lately, each with when.
#[derive(Default, Serialize, Deserialize)]
struct Agreed(Vec<(Url, Timestamp)>);

impl Named for Agreed {
    const KIND: &str = "agreed_links";

    fn name(&self) -> &str {
        ""
    }
}

impl Agreed {
    async fn current(cx: &mut Context) -> Result<Self> {
        let Self(all) = Self::find(cx, "").await?.unwrap_or_default();
        Ok(Self(all.into_iter().filter(|(_, at)| cx.now().since(*at) < AGREED_FOR).collect()))
    }
}

fn address(typed: &str) -> Result<Url> {
    let url =
        if typed.contains("://") { web_address(typed) } else { web_address(&format!("https://{}", typed.trim())) };
    url.filter(|url| url.as_str().len() <= MAX_LINK_CHARACTERS)
        .ok_or_else(|| Error::invalid("url", phrase!(error_web_address)))
}

/// Reads a repository, Hugging Face Space or docs page, and works out a recipe for app_start.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadLink {
    pub url: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct LinkReading {
    pub recipe: Option<Listing>,
    /// What it fetches and runs.
    pub parts: Option<Phrase>,
    /// Why there is none.
    pub problem: Option<Phrase>,
    /// How the page begins.
    pub text: String,
}

impl Operation for ReadLink {
    const NAME: &str = "link.read";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "link", fields: &["url"], label: || phrase!(tool_link_read) });
    const CREDENTIALS: Credentials = Credentials::Person;

    type Output = LinkReading;
}

impl Read for ReadLink {
    async fn read(self, cx: &mut Context) -> Result<LinkReading> {
        let url = address(&self.url)?;
        // What a model has read could make it ask for any address, with any secret in it.
        let is_typed = cx.errand.as_ref().map_or(!cx.actor.is_agent(), |errand| errand.has_typed(&self.url));
        if !is_typed && Agreed::current(cx).await?.0.iter().all(|(agreed, _)| *agreed != url) {
            return Err(Error::forbidden(phrase!(error_link_not_typed)));
        }
        let Found { text, recipes } = find(cx, &url).await.map_err(|error| error.of_input("url"))?;
        let text = format!("{:.SHOWN_CHARACTERS$}", text.replace('\0', ""));
        let mut problem = None;
        for recipe in recipes {
            match refusable(recipe.and_then(|recipe| recipe.admitted(cx, false)))? {
                Ok(recipe) => return offer(cx, recipe, &url, text).await,
                Err(error) => problem = problem.or(Some(error.phrase)),
            }
        }
        Ok(LinkReading { recipe: None, parts: None, problem: problem.or(Some(phrase!(link_no_recipe))), text })
    }
}

async fn find(cx: &mut Context, url: &Url) -> Result<Found> {
    let last = url.path_segments().into_iter().flatten().rfind(|part| !part.is_empty() && !part.contains('.'));
    let name = format!("{:.1$}", last.or(url.host_str()).unwrap_or_default(), Name::MAX_CHARACTERS);
    let refusal = match repository::read(&cx.platform, url).await {
        Some(Ok(found)) => return Ok(found),
        // One that is too large still has its page.
        other => other.and_then(Result::err),
    };
    let page = cx.platform.guard().download(url, MAX_PAGE_BYTES).await.map_err(|error| refusal.unwrap_or(error))?;
    Ok(instructions::read(&name, &String::from_utf8_lossy(&page)))
}

/// Its id follows from its content, so a card for it cannot come to mean anything else.
async fn offer(cx: &mut Context, mut recipe: Recipe, url: &Url, text: String) -> Result<LinkReading> {
    recipe.homepage = url.to_string();
    recipe.id = format!("{:.30}-{:.10}", slug(&recipe.name), vault::digest(recipe.fingerprint() + url.as_str()));
    cx.conn = cx.platform.db.write(cx.actor.workspace.as_str()).await?;
    if edit::require_room(cx, 1).await.is_err() {
        sql!("DELETE FROM recipes WHERE workspace_id = $1 AND source = $2", &cx.actor.workspace, LINK)
            .execute(&mut cx.conn)
            .await?;
    }
    // Someone may have edited it since it was last read.
    if Recipe::find(cx, &recipe.id).await.is_err() {
        recipe.store(cx, LINK).await?;
    }
    std::mem::replace(&mut cx.conn, cx.platform.db.read()).commit().await?;
    let recipe = Recipe::find(cx, &recipe.id).await?;
    let (parts, listing) = (Some(recipe.parts()?), Some(Listing::whole(cx, &recipe).await?));
    Ok(LinkReading { recipe: listing, parts, problem: None, text })
}

/// Asks the person to let link_read fetch a link that they did not type.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AllowLink {
    pub url: String,
}

impl Operation for AllowLink {
    const NAME: &str = "link.allow";
    const ACCESS: Access = ReadLink::ACCESS;
    const REACH: Reach<Self> =
        Reach::card(Command { name: "allow", fields: &["url"], label: || phrase!(tool_link_allow) });
    const CREDENTIALS: Credentials = Credentials::Person;

    type Output = Nothing;
}

impl Write for AllowLink {
    type Prepared = ();

    async fn preview(&self, _: &mut Context, (): &()) -> Result<Delta> {
        let delta = Delta::new(phrase!(change_link)).asking(phrase!(effect_link), phrase!(button_link));
        Ok(delta.change(phrase!(field_address), None, Phrase::verbatim(address(&self.url)?.as_str())))
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let mut agreed = Agreed::current(cx).await?;
        agreed.0.push((address(&self.url)?, cx.now()));
        agreed.put(cx).await.map(|()| Outcome::done(Nothing {}))
    }
}
