//! An app's status page, which anyone may see.

use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use countersign_domain::apps::uptime::Uptime;
use countersign_domain::base::{Phrase, Timestamp};
use leptos::prelude::*;

use super::notice;
use crate::components::{Badge, Tone};
use crate::web::{Site, language_of, standalone};

pub async fn show(State(site): State<Site>, Path(label): Path<String>, headers: HeaderMap) -> Response {
    let language = language_of(&headers);
    match Uptime::of(&site.platform, &label).await {
        Ok(uptime) => standalone(&site, language, Phrase::verbatim(&uptime.name), || draw(uptime)).into_response(),
        Err(error) => notice(&site, language, &error),
    }
}

fn draw(Uptime { is_up, days, .. }: Uptime) -> AnyView {
    let (tone, text) = if is_up { (Tone::Good, t!(status_up)) } else { (Tone::Bad, t!(status_down)) };
    let shares: Vec<f64> = days.iter().filter_map(|(_, share)| *share).collect();
    let average = (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64);
    let summary = average
        .map_or_else(|| t!(not_checked), |share| t!(uptime_summary, percent = percent(share), days = days.len()));
    view! {
        <p><Badge tone text /></p>
        <ol class="chart uptime" aria-label=t!(by_day)>{days.into_iter().map(bar).collect_view()}</ol>
        <p class="muted">{summary}</p>
    }
    .into_any()
}

fn bar((day, share): (Timestamp, Option<f64>)) -> impl IntoView {
    let tone = share.map(|share| match share {
        0.99.. => Tone::Good,
        0.9.. => Tone::Caution,
        _ => Tone::Bad,
    });
    let label = format!(
        "{:.10}: {}",
        day.to_string(),
        share.map_or_else(|| t!(not_checked), |share| format!("{} %", percent(share)))
    );
    view! {
        <li title=label.clone()>
            <svg height="32" role="img" aria-label=label.clone()><rect data-tone=tone.map(|tone| tone.to_string()) width="100%" height="32" /></svg>
        </li>
    }
}

/// Rounded down, so that 100 means every check.
fn percent(share: f64) -> String {
    ((share * 1000.0).floor() / 10.0).to_string()
}
