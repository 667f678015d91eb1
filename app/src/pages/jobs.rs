use countersign_domain::base::Result;
use countersign_domain::gateway::{CallRecord, HeldState, Outcome, ShowTrace, TracedCall};
use countersign_domain::jobs::{Job, JobKind, JobState, ListJobs, ShowJob};
use countersign_domain::phrase;
use countersign_domain::policy::Effect;
use leptos::prelude::*;

use super::{agent_job, held_calls};
use crate::components::{
    Ago, Arguments, AskAbout, Badge, EffectBadge, Empty, Glyph, NextPage, PageHeader, Reason, Timeline, Tone,
};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let jobs = visit.read_query::<ListJobs>(&["cursor"]).await?;
    Ok(Page::new(phrase!(nav_jobs), Section::Jobs, move || {
        let list = match jobs.items.is_empty() {
            true => view! {
                <Empty glyph=Glyph::History title=t!(jobs_empty_title) text=t!(jobs_empty_text)>
                    <a class="button" href=paths::CONNECT>{t!(connect_agent)}</a>
                </Empty>
            }
            .into_any(),
            false => rows(jobs.items),
        };
        view! { <PageHeader title=t!(nav_jobs) lead=t!(jobs_lead) /> {list} <NextPage cursor=jobs.next /> }
    }))
}

pub async fn one(visit: Scene) -> Result<Page> {
    let job = visit.read(ShowJob { job: visit.name.clone().into() }).await?;
    let trace = match job.kind {
        JobKind::Agent => return agent_job::page(&visit, job).await,
        JobKind::Key => {
            Some(visit.read(ShowTrace { job: job.id.clone(), cursor: visit.query.get("cursor").cloned() }).await?)
        }
        JobKind::Work | JobKind::Chat => None,
    };
    let (topic, is_busy) = (job.id.to_string(), job.state == JobState::Running && trace.is_none());
    let page = Page::new(job.title.0.clone(), Section::Jobs, move || {
        let (title, lead, state) = (say(&job.title), job.id.to_string(), badge(&job));
        let body = match trace {
            Some(trace) => view! {
                <ol class="rows" id="trace">{trace.items.into_iter().map(step).collect_view()}</ol>
                <NextPage cursor=trace.next />
            }
            .into_any(),
            None => view! { <div class="panel"><Timeline job /></div> }.into_any(),
        };
        view! { <PageHeader title lead>{state}<AskAbout about=scene().name.clone() /></PageHeader> {body} }
    });
    Ok(page.watching(topic).busy(is_busy))
}

pub(super) fn rows(jobs: Vec<Job>) -> AnyView {
    let row = |job: Job| {
        view! {
            <li>
                <div class="grow">
                    <a class="title" href=paths::named(paths::JOB, job.id.as_str())>{say(&job.title)}</a>
                    <p class="muted"><Ago time=job.started_at /> {(job.tokens > 0).then(|| format!(" · {}", job.cost_usd))}</p>
                </div>
                {badge(&job)}
            </li>
        }
    };
    view! { <ul class="rows">{jobs.into_iter().map(row).collect_view()}</ul> }.into_any()
}

pub(super) fn badge(job: &Job) -> impl IntoView + use<> {
    let (tone, text) = match job.state {
        JobState::Running if job.open_until.is_some() => (Tone::Busy, t!(job_open)),
        JobState::Running => (Tone::Busy, t!(card_working)),
        JobState::Waiting => (Tone::Caution, t!(job_held)),
        JobState::Done => (Tone::Good, t!(job_done)),
        JobState::Failed => (Tone::Bad, t!(outcome_failed)),
        JobState::Superseded => (Tone::Neutral, t!(job_replaced)),
    };
    view! { <Badge tone text /> }
}

pub(super) fn step(call: TracedCall) -> AnyView {
    let TracedCall { id, at, function, verdict, hold, answer, outcome, millis, content } = call;
    let effect = verdict.decision.effect;
    let has_left = effect == Effect::Allow || hold == Some(HeldState::Used);
    let ending = match outcome {
        Some(Outcome::Done) => Some(t!(outcome_done, millis = millis.unwrap_or_default().unsigned_abs())),
        Some(Outcome::Failed) => Some(t!(outcome_failed)),
        Some(Outcome::Asked) => Some(t!(outcome_asked)),
        Some(Outcome::NotSent) => Some(t!(outcome_not_sent)),
        Some(Outcome::Unknown) => Some(t!(outcome_unknown)),
        None => has_left.then(|| t!(outcome_none)),
    };
    let content = content.map(|CallRecord { arguments, result }| {
        let result = result.filter(|result| !result.is_empty()).map(|result| readable(&result));
        view! {
            <details>
                <summary>{t!(call_content)}</summary>
                <Arguments arguments />
                {result.map(|result| view! { <pre class="arguments" tabindex="0">{result}</pre> })}
            </details>
        }
    });
    view! {
        <li class="top" id=id.to_string()>
            <div class="grow">
                <p class="title">{function}</p>
                <p class="muted"><Ago time=at /> {ending.map(|ending| format!(" · {ending}"))}</p>
                {hold.map(|state| view! {
                    <p class="muted">
                        <a href=paths::named(paths::CALL, id.as_str())>{held_calls::badge(state)}</a> " " {answer.map(|answer| answer.who)}
                    </p>
                })}
                {verdict.shadow.map(|decision| view! {
                    <p class="muted">{t!(shadow_would)} " " <EffectBadge effect=decision.effect /> " " <Reason decision /></p>
                })}
                {content}
            </div>
            <div class="verdict">
                <EffectBadge effect />
                <p class="muted"><Reason decision=verdict.decision /></p>
            </div>
        </li>
    }
    .into_any()
}

/// The text of a tool's result, if it is all text.
fn readable(result: &str) -> String {
    let parsed: serde_json::Value = serde_json::from_str(result).unwrap_or_default();
    let parts = parsed.get("content").and_then(|content| content.as_array()).filter(|parts| !parts.is_empty());
    let texts: Option<Vec<&str>> =
        parts.and_then(|parts| parts.iter().map(|part| part.get("text")?.as_str()).collect());
    texts.map_or_else(|| result.to_owned(), |texts| texts.join("\n"))
}
