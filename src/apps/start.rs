use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::{App, Desired};
use super::catalog::{self, Recipe};
use super::{AppId, AppState, AppStatus};
use crate::base::{Error, Name, Phrase, Result};
use crate::db::{Json, sql};
use crate::ops::{Access, Command, Context, Delta, Operation, Outcome, Permission, Prepare, Reach, Write, secrets};
use crate::vault::random_secret;
use crate::{phrase, runners};

const TRIAL: Duration = Duration::from_secs(3600);
const MAX_RUNNING_TRIALS: usize = 5;
/// Below the range from which Linux picks ports for outgoing connections.
const PORTS: std::ops::Range<u16> = 20_000..30_000;

/// Starts a new app from a catalog recipe, or starts a stopped app again. Give `recipe` or `app`,
/// not both. A new app is a one-hour trial unless `kept` is true.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartApp {
    /// For a new app: the `id` of a recipe in the catalog.
    pub recipe: Option<String>,
    /// For a stopped app: its name.
    pub app: Option<String>,
    /// What to call a new app. Leave it out for the recipe's name.
    pub name: Option<String>,
    /// True to run it for good instead of as a trial.
    pub kept: Option<bool>,
}

/// What is to be started.
enum Subject {
    New(&'static Recipe, Name),
    Stopped(Box<App>),
}

/// Proof that a runner can run it.
pub struct Runnable;

impl Operation for StartApp {
    const NAME: &str = "app.start";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "start", fields: &["app", "recipe"], label: || phrase!(tool_app_start) });

    type Output = AppStatus;
}

impl Prepare<StartApp> for Runnable {
    async fn prepare(start: &StartApp, cx: &mut Context) -> Result<Self> {
        let runtime = match start.subject(cx).await? {
            Subject::New(recipe, _) => recipe.program.runtime,
            Subject::Stopped(app) => app.program(&mut cx.conn).await?.runtime,
        };
        runners::obstacle(cx, runtime).await?.map_or(Ok(Self), |obstacle| Err(Error::conflict(obstacle)))
    }
}

impl Write for StartApp {
    type Prepared = Runnable;

    async fn preview(&self, cx: &mut Context, _: &Runnable) -> Result<Delta> {
        let subject = self.subject(cx).await?;
        let is_trial = self.is_trial(&subject);
        if is_trial {
            require_room_for_trial(cx).await?;
        }
        let (effect, button) = if is_trial {
            (phrase!(effect_start_trial), phrase!(button_start_trial))
        } else {
            (phrase!(effect_start_kept), phrase!(button_start))
        };
        let delta = match &subject {
            Subject::New(recipe, name) => Delta::new(phrase!(change_start, name = name.as_str()))
                .change(phrase!(field_program), None, Phrase::verbatim(&format!("{} {}", recipe.name, recipe.version)))
                .change(phrase!(field_audience), None, recipe.default_audience().label()),
            Subject::Stopped(app) => app
                .delta(phrase!(change_start, name = &app.name))
                .change(phrase!(field_state), phrase!(state_stopped), phrase!(state_running))
                .change(phrase!(field_term), term(app.trial_ends_at.is_some()), term(is_trial)),
        };
        Ok(delta.asking(effect, button))
    }

    async fn apply(self, cx: &mut Context, _: Runnable) -> Result<Outcome<AppStatus>> {
        let (subject, now) = (self.subject(cx).await?, cx.now());
        let trial_ends_at = self.is_trial(&subject).then(|| now + TRIAL);
        let mut app = match subject {
            Subject::New(recipe, name) => create(cx, recipe, &name).await?,
            Subject::Stopped(app) => *app,
        };
        (app.trial_ends_at, app.failures) = (trial_ends_at, 0);
        let title = phrase!(change_start, name = &app.name);
        let job = app.steer(&mut cx.conn, now, Desired::Running, &title).await?;
        Ok(Outcome::started(AppStatus::new(app, &cx.platform), job))
    }
}

impl StartApp {
    async fn subject(&self, cx: &mut Context) -> Result<Subject> {
        match (&self.recipe, &self.app, &self.name) {
            (Some(recipe), None, name) => {
                let recipe = catalog::find(recipe)?;
                Ok(Subject::New(recipe, free_name(cx, recipe, name.as_deref()).await?))
            }
            (None, Some(app), None) => match App::to_change(cx, app).await? {
                app if app.desired == Desired::Running => {
                    Err(Error::conflict(phrase!(error_already_started, name = app.name)))
                }
                app => Ok(Subject::Stopped(Box::new(app))),
            },
            _ => Err(Error::invalid("recipe", phrase!(error_recipe_or_app))),
        }
    }

    /// A kept app never goes back to being a trial.
    fn is_trial(&self, subject: &Subject) -> bool {
        self.kept != Some(true) && !matches!(subject, Subject::Stopped(app) if app.trial_ends_at.is_none())
    }
}

pub(super) fn term(is_trial: bool) -> Phrase {
    if is_trial { phrase!(term_trial) } else { phrase!(term_kept) }
}

async fn require_room_for_trial(cx: &mut Context) -> Result<()> {
    let query = sql!(
        "SELECT id FROM apps WHERE workspace_id = $1 AND desired = $2 AND trial_ends_at IS NOT NULL",
        &cx.actor.workspace,
        Desired::Running
    );
    if query.all::<(AppId,)>(&mut cx.conn).await?.len() >= MAX_RUNNING_TRIALS {
        return Err(Error::conflict(phrase!(error_too_many_trials, limit = MAX_RUNNING_TRIALS)));
    }
    Ok(())
}

/// The wanted name if it is free. With none wanted, the recipe's, numbered if need be.
async fn free_name(cx: &mut Context, recipe: &Recipe, wanted: Option<&str>) -> Result<Name> {
    let taken: Vec<(String,)> =
        sql!("SELECT name_key FROM apps WHERE workspace_id = $1", &cx.actor.workspace).all(&mut cx.conn).await?;
    let is_free = |name: &str| !taken.contains(&(Name::key(name),));
    match wanted {
        Some(name) if is_free(name) => Name::parse("name", name),
        Some(name) => Err(Error::conflict(phrase!(error_name_taken, name = name.trim())).at("name")),
        None => {
            let mut candidates =
                [recipe.name.clone()].into_iter().chain((2..).map(|number| format!("{} {number}", recipe.name)));
            Name::parse("name", &candidates.find(|name| is_free(name)).unwrap_or_default())
        }
    }
}

async fn create(cx: &mut Context, recipe: &Recipe, name: &Name) -> Result<App> {
    let id = AppId::generate();
    sql!(
        "INSERT INTO apps (id, workspace_id, name, name_key, recipe, version, label, port, machine, audience,
                           desired, state, responding, has_data, failures, changed_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 0, 0, 0, $13)",
        &id,
        &cx.actor.workspace,
        name.as_str(),
        Name::key(name.as_str()),
        &recipe.id,
        &recipe.version,
        label(name)?,
        i64::from(free_port(cx).await?),
        &cx.platform.machine,
        recipe.default_audience(),
        Desired::Stopped,
        AppState::Stopped,
        cx.now(),
    )
    .execute(&mut cx.conn)
    .await?;
    sql!("INSERT INTO app_programs (app_id, program) VALUES ($1, $2)", &id, Json(&recipe.program))
        .execute(&mut cx.conn)
        .await?;
    let app = App::named(cx, id.as_str()).await?;
    if recipe.program.user.is_some() {
        secrets::put(cx, &app.password_name(), &random_secret::<10>()?).await?;
    }
    Ok(app)
}

/// The random end keeps a new app from inheriting what browsers stored for a removed one.
fn label(name: &Name) -> Result<String> {
    let ascii = deunicode::deunicode(name.as_str()).to_lowercase();
    let words: Vec<&str> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let label = format!("{:.30}-{:.6}", words.join("-"), random_secret::<5>()?.expose());
    Ok(label.replace("--", "-").trim_start_matches('-').to_owned())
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
