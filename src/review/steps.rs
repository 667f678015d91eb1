//! What follows an install, in order. Each step is an ordinary operation, so it is authorised and audited
//! as one; what is not done comes with the command that does it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::candidate::Candidate;
use super::install::{InstallPlugin, Report, title_of};
use super::{Choices, Configuration, RunGate, Screen, SetConfig, SwitchFunctions};
use crate::base::{Phrase, Result};
use crate::changes::ApproveChange;
use crate::jobs::JobState;
use crate::models::SetAlias;
use crate::ops::{Access, ChangeId, Completion, Context, Operation, Permission, REASON, Sequel};
use crate::phrase;
use crate::plugins::{ConfigurePlugin, ConnectPlugin, Manifest, SetSecret};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub title: Phrase,
    pub state: StepState,
    /// What does it, unless it is done. A secret is read from standard input.
    pub command: Option<String>,
    /// What that command needs.
    pub permission: Option<Permission>,
    /// Why it was not done.
    pub obstacle: Option<Phrase>,
    /// The request in which it waits for approval.
    pub change: Option<ChangeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepState {
    Done,
    Remaining,
}

#[derive(Clone)]
pub(super) struct Planned {
    op: &'static str,
    title: Phrase,
    /// It may hold a secret, and is never stored.
    input: Value,
    /// The same for the command line, without the secret.
    arguments: Vec<String>,
    /// What its input needs besides, and the person lacks.
    lacking: Option<Permission>,
}

pub(super) fn plan(
    cx: &Context,
    choices: &Choices,
    candidate: &Candidate,
    config: &Configuration,
) -> Result<Vec<Planned>> {
    let (plugin, mut planned) = (candidate.installed.plugin.name(), Vec::new());
    let mut add = |op, title, input, arguments: &[&str], options: Vec<String>| {
        let arguments = arguments.iter().map(|word| (*word).to_owned()).chain(options).collect();
        planned.push(Planned { op, title, input, arguments, lacking: None });
    };
    for (alias, model) in &choices.aliases {
        let input = json!({ "alias": alias, "model": model });
        add(SetAlias::NAME, phrase!(change_alias_set, alias = alias), input, &[alias, model], Vec::new());
    }
    if !candidate.settings.is_empty() {
        let input = json!({ "plugin": plugin, "settings": candidate.settings, REASON: cx.reason });
        add(
            ConfigurePlugin::NAME,
            phrase!(change_plugin_configure, name = plugin),
            input.clone(),
            &[plugin],
            options(&input),
        );
    }
    // Someone who may not set a secret cannot have chosen to leave it out.
    let may_set = cx.actor.permissions.contains(&Permission::SecretsWrite);
    let missing =
        candidate.installed.plugin.missing_secrets().filter(|name| !may_set && !choices.secrets.contains_key(*name));
    for name in choices.secrets.keys().chain(missing) {
        let input =
            json!({ "plugin": plugin, "name": name, "value": choices.secrets.get(name).map(|value| value.expose()) });
        add(
            SetSecret::NAME,
            phrase!(change_secret_set, secret = name, name = plugin),
            input,
            &[plugin, name],
            Vec::new(),
        );
    }
    for (name, connection) in &choices.connections {
        let input = json!({ "plugin": plugin, "name": name, "connection": connection });
        add(
            ConnectPlugin::NAME,
            phrase!(change_plugin_connect, name = plugin),
            input,
            &[plugin, name, connection],
            Vec::new(),
        );
    }
    if !candidate.switches.is_empty() {
        let input = json!({ "plugin": plugin, "policy": candidate.switches, REASON: cx.reason });
        add(SwitchFunctions::NAME, phrase!(step_switches, name = plugin), input.clone(), &[plugin], options(&input));
    }
    if let Some(rest) = config.rest(plugin) {
        let needed =
            [(rest.budgets.is_some(), Permission::BudgetsWrite), (!rest.models.is_empty(), Permission::ModelsManage)];
        let lacking =
            needed.into_iter().find(|(is_needed, permission)| *is_needed && !cx.actor.permissions.contains(permission));
        let mut input = serde_json::to_value(rest)?;
        input.as_object_mut().map(|fields| fields.insert(REASON.to_owned(), json!(cx.reason)));
        add(SetConfig::NAME, phrase!(change_plugin_config, name = plugin), input.clone(), &[plugin], options(&input));
        planned.last_mut().into_iter().for_each(|step| step.lacking = lacking.map(|(_, permission)| permission));
    }
    Ok(planned)
}

pub(super) fn sequel(op: &'static str, screen: Screen, planned: Vec<Planned>, is_gated: bool) -> Sequel {
    Box::new(move |mut cx, first| {
        Box::pin(async move {
            let title = title_of(&screen.name, screen.replaces.is_some());
            let mut steps = vec![
                Planned { op, title, input: Value::Null, arguments: Vec::new(), lacking: None }
                    .ended(&cx, Some(Ok(&first)))?,
            ];
            if let (Completion::Started(_, job), Some(step), true) = (&first, steps.first_mut(), is_gated)
                && let Some(job) = RunGate::outcome(&mut cx, job).await?.filter(|job| job.state != JobState::Done)
            {
                let obstacle =
                    job.failure.map_or(phrase!(gate_still_running), |failure| phrase!(gate_stopped, cause = failure.0));
                (step.state, step.obstacle) = (StepState::Remaining, Some(obstacle));
            }
            let is_in_place = steps.iter().all(|step| step.state == StepState::Done);
            let mut is_unconfigured = false;
            for step in planned {
                let entry = cx.platform.registry.find(step.op)?;
                let ended = match is_in_place {
                    false => None,
                    // It would be sent to a host that the settings were meant to replace.
                    _ if is_unconfigured && [SetSecret::NAME, ConnectPlugin::NAME].contains(&step.op) => None,
                    _ => Some(cx.platform.run(&cx.actor, entry, step.input.clone()).await),
                };
                is_unconfigured |= step.op == ConfigurePlugin::NAME && !matches!(ended, Some(Ok(Completion::Done(_))));
                steps.push(step.ended(&cx, ended.as_ref().map(|ended| ended.as_ref().map_err(|error| &error.phrase)))?);
            }
            let output = serde_json::to_value(Report { name: screen.name.clone(), screen: Some(screen), steps })?;
            Ok(match first {
                Completion::Done(_) => Completion::Done(output),
                Completion::Started(_, job) => Completion::Started(output, job),
                Completion::Waiting(_, change) => Completion::Waiting(output, change),
            })
        })
    })
}

impl Planned {
    /// `None` if it was not tried.
    fn ended(self, cx: &Context, ended: Option<Result<&Completion, &Phrase>>) -> Result<Step> {
        let Self { op, title, arguments, lacking, .. } = self;
        let (op, arguments, change) = match ended {
            Some(Ok(Completion::Waiting(_, change))) => {
                (ApproveChange::NAME, vec![change.to_string()], Some(change.clone()))
            }
            Some(Ok(_)) => {
                return Ok(Step {
                    title,
                    state: StepState::Done,
                    command: None,
                    permission: None,
                    obstacle: None,
                    change: None,
                });
            }
            _ => (op, arguments, None),
        };
        let command = command(cx, op, &arguments)?;
        let permission = match cx.platform.registry.find(op)?.access {
            Access::Permission(permission) => lacking.filter(|_| change.is_none()).or(Some(permission)),
            Access::Oneself | Access::ServerAdmin => None,
        };
        let obstacle = ended.and_then(Result::err).cloned();
        Ok(Step { title, state: StepState::Remaining, command: Some(command), permission, obstacle, change })
    }
}

/// A plan grants nothing, so an install that asks for a grant stops there. Answers what to run instead.
pub fn stop_in_plan(cx: &Context, manifest: &Manifest, source: &str, digest: &str) -> Result<Option<Phrase>> {
    let asked = manifest.asked();
    let lists = [("uses", &asked.uses), ("provides", &asked.provides), ("reads", &asked.reads)];
    let lists = lists
        .into_iter()
        .flat_map(|(kind, names)| names.iter().flat_map(move |name| [format!("--accept-{kind}"), name.clone()]));
    let flags = [("--accept-model", asked.model), ("--accept-hooks", asked.hooks)];
    let grants = Vec::from_iter(
        lists.chain(flags.into_iter().filter(|(_, is_asked)| *is_asked).map(|(flag, _)| flag.to_owned())),
    );
    let arguments = [&[source, "--digest", digest].map(str::to_owned)[..], &grants].concat();
    let command = command(cx, InstallPlugin::NAME, &arguments)?;
    Ok((!grants.is_empty()).then(|| phrase!(plan_grants_nothing, name = &manifest.name, command = command)))
}

fn command(cx: &Context, op: &str, arguments: &[String]) -> Result<String> {
    let words = ["countersign"].into_iter().chain(op.split('.')).chain(arguments.iter().map(String::as_str));
    Ok(shlex::try_join(words.chain(["--workspace", cx.actor.workspace.as_str()]))?)
}

/// An input's fields other than `plugin`, as the command line takes them.
fn options(input: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let fields = input.as_object().into_iter().flatten().filter(|(name, value)| *name != "plugin" && !value.is_null());
    let options = fields.flat_map(|(name, value)| {
        let values = match value.as_object().filter(|entries| !entries.is_empty()) {
            Some(entries) => entries
                .iter()
                .map(|(key, value)| format!("{key}={}", if value.is_null() { String::new() } else { text(value) }))
                .collect(),
            None => vec![text(value)],
        };
        values.into_iter().flat_map(move |value| match value.starts_with('-') {
            true => vec![format!("--{name}={value}")],
            false => vec![format!("--{name}"), value],
        })
    });
    options.collect()
}
