//! What the dialog shows once Install was pressed.

use countersign_domain::review::{Step, StepState};
use leptos::prelude::*;
use serde::Deserialize;

use crate::components::{Badge, Monogram, Tone};
use crate::web::{paths, say};

#[derive(Deserialize)]
pub(super) struct Report {
    pub(super) name: String,
    steps: Vec<Step>,
}

impl Report {
    pub(super) fn view(self) -> AnyView {
        let Self { name, steps } = self;
        let is_done = |step: &Step| step.state == StepState::Done;
        let (title, lead) = match (steps.first().is_some_and(is_done), steps.iter().all(is_done)) {
            (_, true) => (t!(plugin_is_installed, name = &name), None),
            (true, _) => (t!(plugin_is_installed, name = &name), Some(t!(steps_remain))),
            _ if steps.first().is_some_and(|step| step.change.is_none()) => {
                (t!(plugin_not_updated, name = &name), None)
            }
            _ => (t!(plugin_waits, name = &name), Some(t!(steps_after_approval))),
        };
        let (href, label) = match steps.first().and_then(|step| step.change.as_ref()) {
            Some(change) => (paths::named(paths::CHANGE, change.as_str()), t!(see_the_request)),
            None => (paths::named(paths::PLUGIN, &name), t!(open_plugin, name = &name)),
        };
        view! {
            <header class="identity">
                <Monogram recipe=name />
                <div>
                    <h1 id="review-title" tabindex="-1" data-result="">{title}</h1>
                    {lead.map(|lead| view! { <p class="muted">{lead}</p> })}
                </div>
            </header>
            <ol class="rows" id="steps">{steps.into_iter().zip(1..).map(step).collect_view()}</ol>
            <div class="actions"><a class="button primary" href=href>{label}</a></div>
        }
        .into_any()
    }
}

fn step((Step { title, state, command, permission, obstacle, change }, number): (Step, usize)) -> AnyView {
    let (tone, text) = match state {
        StepState::Done => (Tone::Good, t!(step_done)),
        StepState::Remaining => (Tone::Caution, t!(step_remaining)),
    };
    let request = change
        .map(|change| view! { " " <a href=paths::named(paths::CHANGE, change.as_str())>{change.to_string()}</a> });
    view! {
        <li class="top">
            <span class="number">{number}</span>
            <div class="grow stack">
                <p class="title">{say(&title)}</p>
                {obstacle.map(|obstacle| view! { <p class="muted">{say(&obstacle)}</p> })}
                {command.map(|command| view! { <code class="snippet copy">{command}</code> })}
                {permission.map(|permission| view! { <p class="muted">{t!(step_needs, permission = permission.to_string())}{request}</p> })}
            </div>
            <Badge tone text />
        </li>
    }
    .into_any()
}
