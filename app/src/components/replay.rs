use countersign_domain::governance::{Example, Replay, Shift};
use countersign_domain::policy::{Basis, Effect};
use leptos::prelude::*;

use super::{Ago, Arguments, EffectBadge, tone_of};
use crate::web::paths;

const BAR_HEIGHT: f64 = 96.0;
const MAX_ROWS: usize = 12;

/// Which decisions would change: by day, function and rule, with examples.
#[component]
pub fn ReplayReport(replay: Replay) -> impl IntoView {
    if replay.calls == 0 {
        return view! { <p class="muted">{t!(replay_no_calls)}</p> }.into_any();
    }
    let by_rule = |basis: &Basis| match basis {
        Basis::Rule(number) => t!(rule_number, number = *number),
        _ => t!(replay_no_rule),
    };
    let example = |example: &Example| {
        view! {
            <li class="top">
                <div class="grow">
                    <a class="title" href=paths::named(paths::JOB, example.job.as_str())>{example.function.clone()}</a>
                    " " <Ago time=example.at />
                    <Arguments arguments=example.arguments.clone() />
                </div>
                <Move from=example.from to=example.to />
            </li>
        }
    };
    let examples = (!replay.examples.is_empty()).then(|| {
        view! { <h3>{t!(replay_examples)}</h3> <ul class="rows">{replay.examples.iter().map(example).collect_view()}</ul> }
    });
    view! {
        <p>{t!(replay_summary, changed = replay.changed, calls = replay.calls)}</p>
        {chart(&replay)}
        {shifts(t!(replay_by_function), &replay.by_function, String::clone)}
        {shifts(t!(replay_by_rule), &replay.by_rule, by_rule)}
        {examples}
    }
    .into_any()
}

/// A bar for each day: all its calls, and at the foot those that would change.
fn chart(replay: &Replay) -> AnyView {
    let most = replay.by_day.iter().map(|day| day.calls).max().unwrap_or(1);
    let height = |count: u64| if count == 0 { 0.0 } else { (count as f64 / most as f64 * BAR_HEIGHT).max(2.0) };
    let bars = replay.by_day.iter().map(|day| {
        let (changed, mut top) = (day.changed.values().sum::<u64>(), BAR_HEIGHT);
        let parts = day.changed.iter().map(|(effect, count)| {
            top -= height(*count);
            view! { <rect data-tone=tone_of(*effect).to_string() width="100%" y=top height=height(*count) /> }
        });
        let parts = parts.collect_view();
        let date = day.begins.to_string().chars().skip(5).take(5).collect::<String>();
        view! {
            <li>
                <svg height=BAR_HEIGHT role="img" aria-label=t!(replay_summary, changed = changed, calls = day.calls)>
                    <rect width="100%" y=BAR_HEIGHT - height(day.calls) height=height(day.calls) />
                    {parts}
                </svg>
                <b>{(day.calls > 0).then(|| format!("{changed}/{}", day.calls))}</b>
                <span>{date}</span>
            </li>
        }
    });
    view! { <ol class="chart" aria-label=t!(replay_by_day)>{bars.collect_view()}</ol> }.into_any()
}

fn shifts<K>(title: String, shifts: &[Shift<K>], label: impl Fn(&K) -> String) -> AnyView {
    let row = |shift: &Shift<K>| {
        view! { <li><span class="grow">{label(&shift.of)}</span> <Move from=shift.from to=shift.to /> <b>{shift.count}</b></li> }
    };
    let rows = shifts.iter().take(MAX_ROWS).map(row).collect_view();
    (!shifts.is_empty()).then(|| view! { <h3>{title}</h3> <ul class="rows">{rows}</ul> }).into_any()
}

#[component]
fn Move(from: Effect, to: Effect) -> impl IntoView {
    view! { <span><EffectBadge effect=from /> " → " <EffectBadge effect=to /></span> }
}
