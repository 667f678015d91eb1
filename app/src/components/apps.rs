use countersign_domain::apps::{AppState, AppStatus, KeepApp};
use countersign_domain::ops::Operation;
use leptos::prelude::*;

use super::{ActionButton, Ago, Badge, Glyph, Icon, Monogram, Notice, Tone};
use crate::web::paths;

#[component]
pub fn StateBadge(app: AppStatus) -> impl IntoView {
    let (tone, text) = match app.state {
        AppState::Running if app.responding => (Tone::Good, t!(state_running)),
        AppState::Running => (Tone::Caution, t!(state_not_responding)),
        AppState::Starting => (Tone::Busy, t!(state_starting)),
        AppState::Paused => (Tone::Busy, t!(state_paused)),
        AppState::Stopping => (Tone::Busy, t!(state_stopping)),
        AppState::Removing => (Tone::Busy, t!(state_removing)),
        AppState::Stopped => (Tone::Neutral, t!(state_stopped)),
        AppState::Failed => (Tone::Bad, t!(state_failed)),
    };
    view! { <Badge tone text /> }
}

/// Kept, or a trial with its time left.
#[component]
pub fn Term(app: AppStatus) -> impl IntoView {
    match app.trial_left() {
        _ if app.kept => t!(term_kept),
        Some(left) => t!(trial_left, time = left),
        None => t!(trial_over),
    }
}

#[component]
pub fn TrialWarning(app: AppStatus) -> impl IntoView {
    let left = app.trial_left().filter(|_| app.trial_ends_soon())?;
    Some(view! {
        <Notice tone=Tone::Caution text=t!(trial_warning, name = &app.name, time = left)>
            <ActionButton op=KeepApp::NAME id=format!("warning-{}", app.id) label=t!(button_keep) fixed=vec![("app", app.id.to_string())] />
        </Notice>
    })
}

#[component]
pub fn AppList(apps: Vec<AppStatus>) -> impl IntoView {
    let row = |app: AppStatus| {
        let open = (app.state == AppState::Running).then(|| {
            view! {
                <a class="button" href=app.url.clone() target="_blank" rel="noreferrer" aria-label=t!(open_named, name = &app.name)>
                    {t!(open)}
                    <Icon glyph=Glyph::Outward />
                </a>
            }
        });
        view! {
            <li>
                <Monogram recipe=app.recipe.clone() />
                <div class="grow">
                    <a class="title" href=paths::named(paths::APP, &app.name)>{app.name.clone()}</a>
                    <p class="muted">
                        <Term app=app.clone() />
                        {app.last_backup.map(|time| view! { " · " {t!(field_last_backup)} " " <Ago time /> })}
                        {app.update_ready.then(|| format!(" · {}", t!(update_is_ready)))}
                    </p>
                </div>
                <StateBadge app />
                {open}
            </li>
        }
    };
    view! { <ul class="rows">{apps.into_iter().map(row).collect_view()}</ul> }.into_any()
}

/// An app's output, scrolled to its end.
#[component]
pub fn Log(lines: Vec<String>) -> impl IntoView {
    let text = if lines.is_empty() { t!(log_empty) } else { lines.join("\n") };
    view! {
        <div class="log" tabindex="0" role="group" aria-label=t!(log)>
            <pre>{text}</pre>
        </div>
    }
}
