use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::views_setup;
use crate::base::{Error, Phrase, Result};
use crate::gateway::{HeldState, Outcome, ShowTrace, TracedCall};
use crate::jobs::{self, JobKind, ListJobs, ShowJob};
use crate::ops::{Command, Context, JobId, Read};
use crate::phrase;
use crate::policy::{Basis, Effect};

const MAX_PAGES: usize = 20;
const MAX_STEPS: usize = 20;

/// Lists a job's refused, denied, waiting or failed steps with their reasons.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhyRefused {
    /// Begins with `job-`. By default, the latest that called functions.
    pub job: Option<String>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Explanation {
    pub title: Option<Phrase>,
    /// Where the person can read all of it.
    pub page: String,
    /// Oldest first.
    pub steps: Vec<Phrase>,
    /// How many of its latest calls were looked at.
    pub calls: usize,
    pub failure: Option<Phrase>,
}

views_setup!(WhyRefused => Explanation, "setup.why_refused", Command { name: "why", fields: &["job"], label: || phrase!(tool_setup_why) });

impl WhyRefused {
    async fn look(self, cx: &mut Context) -> Result<Explanation> {
        let (platform, actor) = (cx.platform.clone(), cx.actor.clone());
        let job = match self.job {
            Some(id) => platform.read(&actor, ShowJob { job: JobId::from(id.trim().to_lowercase()) }).await?,
            None => {
                let latest = platform.read(&actor, ListJobs { subject: None, cursor: None }).await?.items;
                latest
                    .into_iter()
                    .find(|job| job.kind != JobKind::Work)
                    .ok_or_else(|| Error::not_found(phrase!(error_no_job)))?
            }
        };
        let (mut steps, mut calls, mut cursor) = (Vec::new(), 0, None);
        for _ in 0..MAX_PAGES {
            let page = ShowTrace { job: job.id.clone(), cursor }.read(cx).await?;
            calls += page.items.len();
            steps.extend(
                page.items
                    .iter()
                    .filter_map(|call| Some(phrase!(why_step, function = &call.function, what = setback(call)?))),
            );
            cursor = page.next.filter(|_| steps.len() < MAX_STEPS);
            if cursor.is_none() {
                break;
            }
        }
        steps.truncate(MAX_STEPS);
        steps.reverse();
        // Only an agent's job fails in our own words. Other work can fail with a program's.
        let failure =
            job.failure.map(|failure| if job.kind == JobKind::Agent { failure.0 } else { phrase!(why_see_page) });
        Ok(Explanation {
            title: Some(job.title.0),
            page: jobs::PATH.replace("{name}", job.id.as_str()),
            steps,
            calls,
            failure,
        })
    }
}

/// A hook's reason, a person's note and a plugin's error can each quote the call, and so are left out.
fn setback(TracedCall { verdict, hold, answer, outcome, .. }: &TracedCall) -> Option<Phrase> {
    let reason = match verdict.decision.basis {
        Basis::Hook => phrase!(why_hook, plugin = verdict.decision.reason.text_of("plugin").unwrap_or_default()),
        Basis::Rule(number) => phrase!(setup_rule, number = number, rule = verdict.decision.reason.clone()),
        _ => verdict.decision.reason.clone(),
    };
    Some(match (verdict.decision.effect, hold, outcome) {
        (Effect::Refuse, ..) => phrase!(why_refused, reason = reason),
        (_, Some(HeldState::Denied), _) => {
            phrase!(why_denied, who = answer.as_ref().map_or("", |answer| &answer.who), reason = reason)
        }
        (_, Some(HeldState::Waiting), _) => phrase!(why_waiting, reason = reason),
        (_, Some(HeldState::Expired | HeldState::Withdrawn), _) => phrase!(why_unanswered, reason = reason),
        (.., Some(Outcome::Failed)) => phrase!(why_failed),
        (.., Some(Outcome::NotSent)) => phrase!(why_not_sent),
        (.., Some(Outcome::Unknown)) => phrase!(why_unknown),
        _ => return None,
    })
}
