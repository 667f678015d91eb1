use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::app::{App, Desired};
use super::catalog::{self, Recipe};
use super::create::{self, NewApp};
use super::surroundings::Description;
use super::{AppId, AppStatus};
use crate::base::{Error, Name, Phrase, Result};
use crate::db::sql;
use crate::ops::{Access, Command, Context, Delta, Operation, Outcome, Permission, Prepare, Reach, Target, Write};
use crate::phrase;

const TRIAL: Duration = Duration::from_secs(3600);
const MAX_RUNNING_TRIALS: usize = 5;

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
    New(Box<Recipe>, Name),
    Stopped(Box<App>),
}

/// Proof that a runner can run it, with that one's name if it is Docker's.
pub struct Runnable(Option<String>);

impl Operation for StartApp {
    const NAME: &str = "app.start";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::card(Command { name: "start", fields: &["app", "recipe"], label: || phrase!(tool_app_start) });

    type Output = AppStatus;
}

impl Prepare<StartApp> for Runnable {
    async fn prepare(start: &StartApp, cx: &mut Context) -> Result<Self> {
        match start.subject(cx).await? {
            Subject::New(recipe, _) => create::runner_for(cx, &recipe.blueprint(), None).await.map(Self),
            Subject::Stopped(app) => app.require_runner(cx).await.map(|()| Self(app.runner)),
        }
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
            Subject::New(recipe, name) => {
                let is_built_in = catalog::built_in_fingerprint(&recipe.id) == Some(&recipe.fingerprint());
                let unchecked = |fact: Phrase| (!is_built_in).then_some(fact);
                Delta::new(phrase!(change_start, name = name.as_str()))
                    .on(Target { id: recipe.fingerprint(), name: name.as_str().to_owned() })
                    .change(
                        phrase!(field_program),
                        None,
                        Phrase::verbatim(&format!("{} {}", recipe.name, recipe.version)),
                    )
                    .change(phrase!(field_parts), None, unchecked(recipe.parts()?))
                    .change(
                        phrase!(field_homepage),
                        None,
                        unchecked(Phrase::verbatim(&recipe.homepage)).filter(|_| !recipe.homepage.is_empty()),
                    )
                    .change(phrase!(field_host_access), None, recipe.host_access()?)
                    .change(phrase!(field_data), None, recipe.loses_data()?)
                    .change(phrase!(field_audience), None, recipe.default_audience().label())
            }
            Subject::Stopped(app) => app
                .delta(phrase!(change_start, name = &app.name))
                .change(phrase!(field_state), phrase!(state_stopped), phrase!(state_running))
                .change(phrase!(field_term), term(app.trial_ends_at.is_some()), term(is_trial)),
        };
        Ok(delta.asking(effect, button))
    }

    async fn apply(self, cx: &mut Context, Runnable(runner): Runnable) -> Result<Outcome<AppStatus>> {
        let (subject, now) = (self.subject(cx).await?, cx.now());
        let trial_ends_at = self.is_trial(&subject).then(|| now + TRIAL);
        let mut app = match subject {
            Subject::New(recipe, name) => {
                NewApp { name, description: Description::of_new(&recipe)?, runner, audience: recipe.default_audience() }
                    .create(cx)
                    .await?
            }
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
                let recipe = Recipe::find(cx, recipe).await?;
                let name = create::free_name(cx, &recipe.name, name.as_deref()).await?;
                Ok(Subject::New(Box::new(recipe), name))
            }
            (None, Some(app), None) => match App::to_steer(cx, app).await? {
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

/// Starts a new app from a Compose recipe on the Docker runner that you name.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartAppOn {
    pub runner: String,
    /// The `id` of a recipe in the catalog.
    pub recipe: String,
    /// By default, the recipe's.
    pub name: Option<String>,
    /// True to run it for good instead of as a trial.
    pub kept: Option<bool>,
}

impl StartAppOn {
    fn anywhere(&self) -> StartApp {
        StartApp { recipe: Some(self.recipe.clone()), app: None, name: self.name.clone(), kept: self.kept }
    }
}

impl Operation for StartAppOn {
    const NAME: &str = "app.start-on";
    const ACCESS: Access = StartApp::ACCESS;

    type Output = AppStatus;
}

impl Prepare<StartAppOn> for Runnable {
    async fn prepare(start: &StartAppOn, cx: &mut Context) -> Result<Self> {
        let blueprint = Recipe::find(cx, &start.recipe).await?.blueprint();
        create::runner_for(cx, &blueprint, Some(start.runner.trim())).await.map(Self)
    }
}

impl Write for StartAppOn {
    type Prepared = Runnable;

    async fn preview(&self, cx: &mut Context, runnable: &Runnable) -> Result<Delta> {
        let runner = runnable.0.as_deref().map(Phrase::verbatim);
        Ok(self.anywhere().preview(cx, runnable).await?.change(phrase!(field_needs), None, runner))
    }

    async fn apply(self, cx: &mut Context, runnable: Runnable) -> Result<Outcome<AppStatus>> {
        self.anywhere().apply(cx, runnable).await
    }
}
