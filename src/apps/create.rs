//! A new app's record: its name, its address and its runner.

use std::net::{Ipv4Addr, TcpListener};

use super::app::{App, Desired};
use super::catalog::Recipe;
use super::schedule::Upkeep;
use super::surroundings::Description;
use super::{AppId, AppSettings, AppState, Audience};
use crate::base::{Error, Name, Result, closest, slug};
use crate::db::{Json, sql};
use crate::ops::Context;
use crate::runners::{Blueprint, Engine, LOCAL};
use crate::vault::random_secret;
use crate::{phrase, runners};

/// Below the range from which Linux picks ports for outgoing connections.
const PORTS: std::ops::Range<u16> = 20_000..30_000;

pub(super) struct NewApp {
    pub(super) name: Name,
    pub(super) description: Description,
    pub(super) runner: Option<String>,
    pub(super) audience: Audience,
}

impl NewApp {
    /// Stopped, and with no data.
    pub(super) async fn create(self, cx: &mut Context) -> Result<App> {
        let (id, Description { recipe, release, .. }) = (AppId::generate(), &self.description);
        let offered = Recipe::find(cx, recipe).await.ok().map(|recipe| recipe.fingerprint());
        sql!(
            "INSERT INTO apps (id, workspace_id, name, name_key, recipe, version, fingerprint, offered, label, port, machine,
                               runner, audience, settings, desired, state, upkeep, changed_at,
                               responding, has_data, data, has_chore, failures)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, 0, 0, 'data', 0, 0)",
            &id,
            &cx.actor.workspace,
            self.name.as_str(),
            Name::key(self.name.as_str()),
            recipe,
            &release.version,
            &release.fingerprint,
            offered.filter(|offered| super::catalog::built_in_fingerprint(recipe) != Some(offered)),
            label(&self.name)?,
            i64::from(free_port(cx).await?),
            &cx.platform.machine,
            self.runner,
            self.audience,
            Json(AppSettings::default()),
            Desired::Stopped,
            AppState::Stopped,
            Json(Upkeep::since(cx.now())),
            cx.now(),
        )
        .execute(&mut cx.conn)
        .await?;
        let app = App::named(cx, id.as_str()).await?;
        app.set_blueprint(&mut cx.conn, &release.blueprint).await?;
        app.store_secrets(cx, &self.description).await.map(|()| app)
    }
}

/// The Docker runner that is wanted, or else the first; or none, for a program of the built-in one. It refuses what
/// cannot run, and says what is missing.
pub(super) async fn runner_for(
    cx: &mut Context,
    blueprint: &Blueprint,
    wanted: Option<&str>,
) -> Result<Option<String>> {
    let obstacle = match wanted {
        Some(LOCAL) => Engine::local_obstacle(cx).await?,
        _ => runners::unmet(cx, blueprint.need()).await?,
    };
    obstacle.map_or(Ok(()), |obstacle| Err(Error::conflict(obstacle)))?;
    let Blueprint::Containers(containers) = blueprint else {
        return wanted.map_or(Ok(None), |_| Err(Error::invalid("runner", phrase!(error_recipe_no_compose))));
    };
    containers.check(&containers.sample()?, &cx.platform, &cx.actor.workspace)?;
    let names = Engine::names(cx).await?;
    let found = names.iter().find(|name| wanted.is_none_or(|wanted| Name::key(wanted) == Name::key(name)));
    let absent =
        || Error::not_found(closest(wanted.unwrap_or_default(), names.iter().map(String::as_str))).at("runner");
    found.cloned().map(Some).ok_or_else(absent)
}

impl App {
    pub(super) async fn require_runner(&self, cx: &mut Context) -> Result<()> {
        let blueprint = self.blueprint(&mut cx.conn).await?;
        runner_for(cx, &blueprint, self.runner.as_deref()).await.map(drop)
    }
}

/// The wanted name if it is free. With none wanted, the usual one, numbered if need be.
pub(super) async fn free_name(cx: &mut Context, usual: &str, wanted: Option<&str>) -> Result<Name> {
    let taken: Vec<(String,)> =
        sql!("SELECT name_key FROM apps WHERE workspace_id = $1", &cx.actor.workspace).all(&mut cx.conn).await?;
    let is_free = |name: &str| !taken.contains(&(Name::key(name),));
    match wanted {
        Some(name) if is_free(name) => Name::parse("name", name),
        Some(name) => Err(Error::conflict(phrase!(error_name_taken, name = name.trim())).at("name")),
        None => {
            let mut candidates =
                [usual.to_owned()].into_iter().chain((2..).map(|number| format!("{usual:.55} {number}")));
            Name::parse("name", &candidates.find(|name| is_free(name)).unwrap_or_default())
        }
    }
}

/// The random end keeps a new app from inheriting what browsers stored for a removed one.
fn label(name: &Name) -> Result<String> {
    Ok(slug(&format!("{:.30}-{:.6}", slug(name.as_str()), random_secret::<5>()?.expose())))
}

/// Chosen at random, for the same reason.
async fn free_port(cx: &mut Context) -> Result<u16> {
    let taken: Vec<(i64,)> = sql!("SELECT port FROM apps").all(&mut cx.conn).await?;
    let offset = getrandom::u32().map_err(Error::internal)? as usize % PORTS.len();
    let is_free =
        |port: &u16| !taken.contains(&(i64::from(*port),)) && TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok();
    PORTS
        .cycle()
        .skip(offset)
        .take(PORTS.len())
        .find(is_free)
        .ok_or_else(|| Error::internal("no port is left for an app"))
}
