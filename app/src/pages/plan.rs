//! What a plan is shown with: each install's review, its rule's examples, and its replay.

use countersign_domain::changes::{CallView, ChangeState, ChangeView};
use countersign_domain::governance::{Replay, ReplayPolicy};
use countersign_domain::ops::{Operation, PlanNotes, Sample, parse};
use countersign_domain::review::{InspectPlugin, InstallPlugin, Screen};
use leptos::prelude::*;

use crate::components::{Arguments, Badge, Notice, Remark, ReplayReport, Tone};
use crate::web::{Scene, say};

#[derive(Default)]
pub(super) struct Evidence {
    notes: PlanNotes,
    /// For each call that installs, if the reader may see it.
    pub(super) reviews: Vec<Option<Screen>>,
    replay: Option<countersign_domain::base::Result<Replay>>,
}

impl Evidence {
    /// Read as the visitor, so each sees only the calls that they may.
    pub(super) async fn load(visit: &Scene, change: &ChangeView, replays: bool) -> Self {
        let mut evidence = Self { notes: change.plan.clone().unwrap_or_default(), ..Self::default() };
        for call in change.calls.iter().filter(|_| change.state == ChangeState::Waiting) {
            evidence.reviews.push(review(visit, call).await);
        }
        let is_current = matches!(change.state, ChangeState::Waiting | ChangeState::Approved);
        if let Some(Ok(replay)) =
            evidence.notes.replay.clone().filter(|_| replays && is_current).map(parse::<ReplayPolicy>)
        {
            evidence.replay = Some(visit.read(replay).await);
        }
        evidence
    }

    pub(super) fn view(self) -> AnyView {
        let PlanNotes { remarks, examples, .. } = self.notes;
        let examples = (!examples.is_empty()).then(|| {
            view! { <h3>{t!(plan_examples)}</h3><ul class="rows">{examples.into_iter().map(example).collect_view()}</ul> }
        });
        let replay = self.replay.map(|replay| {
            let report = match replay {
                Ok(replay) => view! { <ReplayReport replay /> }.into_any(),
                Err(error) => view! { <Notice tone=Tone::Neutral text=say(&error.phrase) /> }.into_any(),
            };
            view! { <h3>{t!(plan_replay)}</h3>{report} }
        });
        view! { {remarks.into_iter().map(|remark| view! { <Remark remark /> }).collect_view()} {examples} {replay} }
            .into_any()
    }
}

async fn review(visit: &Scene, call: &CallView) -> Option<Screen> {
    let choices = parse(call.input.clone()).ok().filter(|_| call.op == InstallPlugin::NAME)?;
    visit.read(InspectPlugin(choices)).await.ok()
}

fn example(Sample { function, arguments, matches }: Sample) -> AnyView {
    let (tone, text) =
        if matches { (Tone::Busy, t!(example_matches)) } else { (Tone::Neutral, t!(example_does_not_match)) };
    view! { <li class="top"><div class="grow"><p class="title">{function}</p><Arguments arguments /></div><Badge tone text /></li> }.into_any()
}
