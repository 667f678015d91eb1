//! An agent's job, as a timeline of what it said and called.

use countersign_domain::base::{Result, Timestamp, refusable};
use countersign_domain::gateway::ShowTrace;
use countersign_domain::jobs::{Job, JobState, Step};
use countersign_domain::ops::Operation;
use countersign_domain::runs::{Said, ShowRun, StopJob};
use leptos::prelude::*;

use super::jobs::{badge, step};
use crate::chat::markdown::{self, Links};
use crate::components::{ActionButton, Ago, AskAbout, Facts, Notice, PageHeader, Tone};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub(super) async fn page(visit: &Scene, job: Job) -> Result<Page> {
    let (run, mut calls, mut cursor) = (visit.read(ShowRun { job: job.id.clone() }).await?, Vec::new(), None);
    while let Ok(trace) = refusable(visit.read(ShowTrace { job: job.id.clone(), cursor }).await)? {
        calls.extend(trace.items);
        cursor = trace.next;
        if cursor.is_none() {
            break;
        }
    }
    let (topic, is_busy) = (job.id.to_string(), job.state == JobState::Running);
    let page = Page::new(job.title.0.clone(), Section::Jobs, move || {
        let (is_private, words) = (
            run.said.is_none(),
            run.said.into_iter().flatten().zip(0..).map(|(said, number)| (said.at, words(said, number))),
        );
        let waits = job.steps.iter().map(|Step { at, what }| {
            (*at, view! { <li><p class="muted grow"><Ago time=*at /> " · " {say(what)}</p></li> }.into_any())
        });
        let mut moments: Vec<(Timestamp, AnyView)> =
            words.chain(waits).chain(calls.into_iter().rev().map(|call| (call.at, step(call)))).collect();
        moments.sort_by_key(|(at, _)| *at);
        let (id, state, fixed) = (job.id.to_string(), badge(&job), vec![("job", job.id.to_string())]);
        let stop = job
            .state
            .is_unfinished()
            .then(|| view! { <ActionButton op=StopJob::NAME id="stop-job" label=t!(stop_job) fixed /> });
        let href = paths::named(paths::AGENT, &job.subject);
        let rows = vec![
            (t!(field_agent), view! { <a href=href>{job.subject.clone()}</a> }.into_any()),
            (t!(field_origin), view! { {say(&run.origin.label())} " · " {run.starter.map(|who| who + " · ")} <Ago time=job.started_at /> }.into_any()),
            (
                t!(field_cost),
                t!(cost_and_tokens, cost = job.cost_usd.to_string(), count = job.tokens.unsigned_abs()).into_any(),
            ),
        ];
        view! {
            <PageHeader title=say(&job.title) lead=id>{state}{stop}<AskAbout about=scene().name.clone() /></PageHeader>
            <div class="panel" id="about"><Facts rows /></div>
            {is_private.then(|| view! { <p class="muted">{t!(job_is_private)}</p> })}
            <ol class="rows" id="trace">
                {moments.into_iter().map(|(_, moment)| moment).collect_view()}
                {is_busy.then(|| view! { <li id="working"><span class="spinner"></span><span class="muted">{t!(card_working)}</span></li> })}
            </ol>
            {job.failure.map(|failure| view! { <Notice tone=Tone::Bad text=say(&failure) /> })}
        }
    });
    Ok(page.watching(topic).busy(is_busy))
}

fn words(Said { at, agent, text }: Said, number: usize) -> AnyView {
    let body = match &agent {
        Some(_) => {
            let html =
                markdown::render(&text, &Links::new(&scene().site.platform.config.public_url, std::iter::empty()));
            view! { <div class="prose" inner_html=html></div> }.into_any()
        }
        None => view! { <p class="arguments" tabindex="0">{text}</p> }.into_any(),
    };
    view! {
        <li class="top" id=format!("said-{number}")>
            <div class="grow"><p><span class="title">{agent.unwrap_or_else(|| t!(the_task))}</span> " " <Ago time=at /></p>{body}</div>
        </li>
    }
    .into_any()
}
