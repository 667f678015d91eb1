//! A workspace's own recipes, written by hand or made of a Compose file.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::recipe::{FILE, MAX_PER_WORKSPACE, offer};
use super::{Listing, Recipe};
use crate::base::{Error, Name, Phrase, Result, slug};
use crate::compose::Deployed;
use crate::db::sql;
use crate::net::web_address;
use crate::ops::{
    Access, Context, Credentials, Delta, Excerpt, Nothing, Operation, Outcome, Permission, Prepare, Read, Write,
};
use crate::phrase;
use crate::runners::{Blueprint, Containers};

impl Recipe {
    /// Finds the service that people open, and takes the version from its image.
    pub(super) fn of_compose(
        name: &str,
        mut containers: Containers,
        service: Option<&str>,
        port: Option<u16>,
    ) -> Result<Self> {
        let compose = containers.sample()?;
        (containers.service, containers.port) =
            compose.entrance(service, port).map_err(|problem| Error::invalid("port", problem))?;
        let image = compose.services.get(&containers.service).map_or("", |service| &service.image);
        let tag = image.split('@').next().and_then(|image| image.rsplit('/').next()?.split_once(':'));
        let (name, version) =
            (Name::parse("name", name)?.as_str().to_owned(), tag.map_or("latest", |(_, tag)| tag).to_owned());
        Ok(Self { id: slug(&name), name, version, containers: Some(containers), ..Self::default() })
    }

    /// What it fetches and runs, for whoever agrees to that.
    pub fn parts(&self) -> Result<Phrase> {
        let parts: Vec<String> = match self.blueprint() {
            Blueprint::Containers(containers) => {
                let built = containers.build.as_ref().map(|build| format!("{}#{:.12}", build.repository, build.commit));
                let services = containers.sample()?.services.into_iter();
                services
                    .map(|(name, service)| {
                        built.clone().filter(|_| name == containers.service).unwrap_or(service.image)
                    })
                    .collect()
            }
            Blueprint::Program(program) => vec![program.start.join(" ").replace("{code}/", "")],
        };
        Ok(Phrase::verbatim(&parts.join(", ")))
    }

    /// What its file asks of the machine, if anything.
    pub fn host_access(&self) -> Result<Option<Phrase>> {
        let compose = self.containers.as_ref().map(Containers::sample).transpose()?;
        let asked = compose.map(|compose| compose.host_access()).filter(|asked| !asked.is_empty());
        Ok(asked.map(|asked| Phrase::list(asked.iter().map(|one| Phrase::verbatim(one)))))
    }

    /// A warning, if its file names no place for data.
    pub fn loses_data(&self) -> Result<Option<Phrase>> {
        let compose = self.containers.as_ref().map(Containers::sample).transpose()?;
        Ok(compose.filter(|compose| compose.volumes().is_empty()).map(|_| phrase!(recipe_keeps_nothing)))
    }

    fn check(&self) -> Result<(), Phrase> {
        let is_plain = |name: &String| !name.is_empty() && !name.starts_with('.') && !name.contains('/');
        let wrong = |text: &str| Err(phrase!(compose_invalid, text = format!("{text:.60}")));
        Name::parse("name", &self.name).and(Name::parse("version", &self.version)).map_err(|error| error.phrase)?;
        let (health, user) = match (&self.program, &self.containers) {
            (Some(program), None) => match program.lock.keys().chain(program.files.keys()).find(|name| !is_plain(name))
            {
                Some(name) => return wrong(name),
                None => (Some(&program.health), &program.user),
            },
            (None, Some(Containers { service, port, health, user, build, .. })) => {
                let compose =
                    self.containers.iter().map(Containers::sample).next().transpose().map_err(|error| error.phrase)?;
                compose.map(|compose| compose.entrance(Some(service), Some(*port))).transpose()?;
                if let Some(build) = build.as_ref().filter(|build| !build.is_pinned()) {
                    return wrong(&build.commit);
                }
                (health.as_ref(), user)
            }
            _ => return Err(phrase!(recipe_program_or_containers)),
        };
        match (health, user) {
            (Some(path), _) if !path.starts_with('/') || path.parse::<hyper::Uri>().is_err() => wrong(path),
            (_, Some(user)) if user.is_empty() => wrong("user"),
            _ if !self.homepage.is_empty() && web_address(&self.homepage).is_none() => wrong(&self.homepage),
            _ => Ok(()),
        }
    }

    /// Refuses what it asks of the host, unless a server admin permits that now or has before.
    pub(super) fn admitted(mut self, cx: &Context, permit_host: bool) -> Result<Self> {
        if let Some(containers) = &mut self.containers {
            containers.pins.clear();
            if permit_host {
                cx.actor.authorise(Access::ServerAdmin, Credentials::Consent)?;
                containers.grant_host(&cx.platform, &cx.actor.workspace)?;
            }
            containers.check_host(&containers.sample()?, &cx.platform, &cx.actor.workspace)?;
        }
        Ok(self)
    }

    async fn saved(&self, cx: &mut Context) -> Result<Delta> {
        require_room(cx, 1).await?;
        let before = Self::find(cx, &self.id).await.ok();
        let version = |recipe: &Self| Phrase::verbatim(&format!("{} ({:.8})", recipe.version, recipe.fingerprint()));
        Ok(Delta::new(phrase!(change_recipe_save, name = &self.id))
            .change(phrase!(field_version), before.as_ref().map(version), version(self))
            .change(phrase!(field_parts), before.and_then(|before| before.parts().ok()), self.parts()?)
            .change(phrase!(field_host_access), None, self.host_access()?))
    }

    async fn keep(self, cx: &mut Context) -> Result<Outcome<Listing>> {
        self.store(cx, "").await?;
        Ok(Outcome::done(Listing::new(&self, cx.actor.language, None)))
    }
}

pub(super) async fn require_room(cx: &mut Context, more: usize) -> Result<()> {
    let count: Option<i64> =
        sql!("SELECT COUNT(*) FROM recipes WHERE workspace_id = $1", &cx.actor.workspace).value(&mut cx.conn).await?;
    match usize::try_from(count.unwrap_or_default())? + more {
        ..=MAX_PER_WORKSPACE => Ok(()),
        _ => Err(Error::conflict(phrase!(error_too_many_named, limit = MAX_PER_WORKSPACE))),
    }
}

/// Saves a recipe of the workspace's own. With a built-in recipe's id, it takes that one's place here.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveRecipe {
    /// The recipe, as TOML.
    pub file: String,
    /// Its id. By default, it is made of its name.
    pub recipe: Option<String>,
    /// For a server admin: let it have what it asks of the host, and so the whole machine.
    pub permit_host: Option<bool>,
}

impl Operation for SaveRecipe {
    const NAME: &str = "recipe.save";
    const ACCESS: Access = Access::Permission(Permission::SettingsWrite);

    type Output = Listing;
}

impl Prepare<SaveRecipe> for Recipe {
    async fn prepare(SaveRecipe { file, recipe: id, permit_host }: &SaveRecipe, cx: &mut Context) -> Result<Self> {
        let invalid = |place: String, problem: Phrase| {
            Error::invalid("file", phrase!(error_in_file, file = place, problem = problem))
        };
        let recipe: Self = toml::from_str(file).map_err(|error: toml::de::Error| {
            let before = file.get(..error.span().unwrap_or_default().start).unwrap_or_default();
            invalid(format!("{FILE}:{}", before.matches('\n').count() + 1), Phrase::verbatim(error.message()))
        })?;
        recipe.check().map_err(|problem| invalid(FILE.to_owned(), problem))?;
        let id = Some(slug(id.as_ref().unwrap_or(&recipe.name))).filter(|id| !id.is_empty());
        let id = id.ok_or_else(|| Error::invalid("recipe", phrase!(error_one_word)))?;
        // Finding it would else give a built-in one that has this id as its name.
        let id = Self::find(cx, &id).await.map_or(id, |found| found.id);
        Self { id, ..recipe }.admitted(cx, *permit_host == Some(true))
    }
}

impl Write for SaveRecipe {
    type Prepared = Recipe;

    async fn preview(&self, cx: &mut Context, recipe: &Recipe) -> Result<Delta> {
        recipe.saved(cx).await
    }

    async fn apply(self, cx: &mut Context, recipe: Recipe) -> Result<Outcome<Listing>> {
        recipe.keep(cx).await
    }
}

/// Makes a new recipe of a Compose file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddCompose {
    pub name: String,
    /// The Compose file.
    pub file: String,
    /// The service that people open, if the file does not make that plain.
    pub service: Option<String>,
    /// Its port, likewise.
    pub port: Option<u16>,
    /// For a server admin: let it have what it asks of the host, and so the whole machine.
    pub permit_host: Option<bool>,
}

impl Operation for AddCompose {
    const NAME: &str = "recipe.compose.add";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = Listing;
}

impl Prepare<AddCompose> for Recipe {
    async fn prepare(add: &AddCompose, cx: &mut Context) -> Result<Self> {
        let containers = Containers { compose: add.file.clone(), ..Containers::default() };
        Self::of_compose(&add.name, containers, add.service.as_deref(), add.port)?
            .admitted(cx, add.permit_host == Some(true))
    }
}

impl Write for AddCompose {
    type Prepared = Recipe;

    async fn preview(&self, cx: &mut Context, recipe: &Recipe) -> Result<Delta> {
        // Apps of a recipe that was removed would take this one for their update.
        let used = sql!("SELECT id FROM apps WHERE workspace_id = $1 AND recipe = $2", &cx.actor.workspace, &recipe.id);
        if recipe.id.is_empty() || used.exists(&mut cx.conn).await? || Recipe::find(cx, &recipe.id).await.is_ok() {
            return Err(Error::conflict(phrase!(error_named_taken, name = &recipe.name)).at("name"));
        }
        recipe.saved(cx).await
    }

    async fn apply(self, cx: &mut Context, recipe: Recipe) -> Result<Outcome<Listing>> {
        recipe.keep(cx).await
    }
}

/// Deletes a recipe of the workspace's own. Its apps run on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveRecipe {
    pub recipe: String,
}

impl Operation for RemoveRecipe {
    const NAME: &str = "recipe.remove";
    const ACCESS: Access = Access::Permission(Permission::SettingsWrite);

    type Output = Nothing;
}

impl Write for RemoveRecipe {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let id = Recipe::find(cx, &self.recipe).await?.id;
        match sql!("SELECT id FROM recipes WHERE workspace_id = $1 AND id = $2", &cx.actor.workspace, &id)
            .exists(&mut cx.conn)
            .await?
        {
            true => Ok(Delta::new(phrase!(change_recipe_remove, name = id))),
            false => Err(Error::conflict(phrase!(error_recipe_built_in))),
        }
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let id = Recipe::find(cx, &self.recipe).await?.id;
        sql!("DELETE FROM recipes WHERE workspace_id = $1 AND id = $2", &cx.actor.workspace, &id)
            .execute(&mut cx.conn)
            .await?;
        offer(cx, &id, None).await.map(|()| Outcome::done(Nothing {}))
    }
}

/// Gives a recipe as TOML, to edit and save.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportRecipe {
    pub recipe: String,
}

impl Operation for ExportRecipe {
    const NAME: &str = "recipe.export";
    // Someone may have written a password into it.
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);

    type Output = Excerpt;
}

impl Read for ExportRecipe {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        Ok(Excerpt {
            file: FILE.to_owned(),
            text: toml::to_string_pretty(&Recipe::find(cx, &self.recipe).await?)?,
            next: None,
        })
    }
}

/// Gives the Compose file that Docker would get for a recipe, with samples in place of an app's own values.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportCompose {
    pub recipe: String,
}

impl Operation for ExportCompose {
    const NAME: &str = "recipe.compose.export";
    const ACCESS: Access = ExportRecipe::ACCESS;

    type Output = Excerpt;
}

impl Read for ExportCompose {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        let containers = Recipe::find(cx, &self.recipe).await?.containers;
        let containers = containers.ok_or_else(|| Error::conflict(phrase!(error_recipe_no_compose)))?;
        let (service, port, address) = (&containers.service, containers.port, [127, 0, 0, 1].into());
        let deployed =
            Deployed { project: "sample", volumes: "sample.", service, port, address, labels: &|_| json!({}) };
        Ok(Excerpt { file: "compose.yaml".to_owned(), text: containers.sample()?.render(&deployed), next: None })
    }
}
