use countersign_domain::jobs::{Job, JobState};
use leptos::prelude::*;

use super::{Glyph, Icon};
use crate::web::say;

/// A job's steps so far, and how it ended.
#[component]
pub fn Timeline(job: Job) -> impl IntoView {
    let mut steps: Vec<(JobState, String)> = job.steps.iter().map(|step| (JobState::Done, say(&step.what))).collect();
    match (job.state, steps.last_mut()) {
        (JobState::Done, _) => steps.push((JobState::Done, t!(job_done))),
        (JobState::Running, None) => steps.push((JobState::Running, t!(job_waiting))),
        (state, Some(last)) => last.0 = state,
        (_, None) => {}
    }
    let ending =
        job.failure.map(|failure| say(&failure)).or((job.state == JobState::Superseded).then(|| t!(job_superseded)));
    let step = |(state, text): (JobState, String)| {
        let mark = match state {
            JobState::Running | JobState::Waiting => view! { <span class="spinner"></span> }.into_any(),
            JobState::Done => view! { <Icon glyph=Glyph::Check /> }.into_any(),
            JobState::Failed | JobState::Superseded => view! { <Icon glyph=Glyph::Close /> }.into_any(),
        };
        view! { <li data-state=state.to_string()>{mark} <span>{text}</span></li> }
    };
    view! {
        <ol class="timeline">{steps.into_iter().map(step).collect_view()}</ol>
        {ending.map(|ending| view! { <p class="ending" data-state=job.state.to_string()>{ending}</p> })}
    }
    .into_any()
}
