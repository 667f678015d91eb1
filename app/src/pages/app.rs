use countersign_domain::apps::catalog::{Listing, ShowRecipe};
use countersign_domain::apps::{
    AppLogin, AppState, AppStatus, DiagnoseApp, KeepApp, RestartApp, ShowLogin, ShowLogs, StartApp, StopApp, UpdateApp,
};
use countersign_domain::base::{ErrorKind, Phrase, Result};
use countersign_domain::jobs::{Job, JobState};
use countersign_domain::ops::Operation;
use countersign_domain::runners::Home;
use leptos::prelude::*;
use qrcode::QrCode;
use qrcode::render::svg;

use crate::components::{
    ActionButton, Ago, AskAbout, Facts, FirstSteps, Glyph, Icon, LocalOnly, Log, Monogram, Notice, Panel, StateBadge,
    Tabs, Term, Timeline, Tone, TrialWarning,
};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let diagnosis = visit.read(DiagnoseApp { app: visit.name.clone() }).await?;
    let (app, jobs) = (diagnosis.app, diagnosis.jobs);
    let (recipe, login, log) = tokio::join!(
        visit.read(ShowRecipe { recipe: app.recipe.clone() }),
        visit.read(ShowLogin { app: app.id.to_string() }),
        visit.read(ShowLogs { app: app.id.to_string() }),
    );
    let (lines, is_busy) = (log?.items, app.job.is_some());
    let log_topic = Home::of(&visit.site.platform, app.id.as_str()).log_topic();
    let page = Page::new(Phrase::verbatim(&app.name), Section::Apps, move || {
        let progress = jobs.first().filter(|job| job.state == JobState::Running).cloned();
        view! {
            <AppHeader app=app.clone() tab=paths::APP />
            <div class="stack">
                <TrialWarning app=app.clone() />
                {app.problem.as_ref().map(|problem| view! { <Notice tone=Tone::Bad text=say(problem) /> })}
                {app.backup_problem.clone().map(|cause| view! { <Notice tone=Tone::Bad text=t!(finding_backup_failed, name = &app.name, cause = cause) /> })}
                {update(&app)}
            </div>
            {progress.map(|job| view! { <Panel id="progress" title=say(&job.title)><Timeline job /></Panel> })}
            <Access app login recipe=recipe.ok() />
            <History jobs />
            <details class="panel" id="log" open=!visit.is_simple()>
                <summary>{if visit.is_simple() { t!(technical_details) } else { t!(log) }}</summary>
                <Log lines />
            </details>
        }
    });
    Ok(page.busy(is_busy).watching(log_topic))
}

fn update(app: &AppStatus) -> Option<AnyView> {
    let (tone, text) =
        app.update_problem.as_ref().map_or((Tone::Neutral, t!(update_ready)), |problem| (Tone::Caution, say(problem)));
    let fixed = vec![("app", app.id.to_string())];
    (app.update_ready && app.job.is_none()).then(|| {
        view! { <Notice tone text><ActionButton op=UpdateApp::NAME id="update" label=t!(button_update) fixed /></Notice> }.into_any()
    })
}

/// The top of each of an app's tabs.
#[component]
pub(super) fn AppHeader(app: AppStatus, tab: &'static str) -> impl IntoView {
    let tabs =
        [(t!(tab_overview), paths::APP), (t!(backups), paths::APP_BACKUPS), (t!(nav_settings), paths::APP_SETTINGS)];
    let tabs = tabs.map(|(label, pattern)| (label, paths::named(pattern, &app.name))).into();
    let current = paths::named(tab, &app.name);
    view! {
        <header class="page-header">
            <div class="identity">
                <Monogram recipe=app.recipe.clone() />
                <div>
                    <h1>{app.name.clone()}</h1>
                    <p class="muted"><StateBadge app=app.clone() /> " " <Term app=app.clone() /></p>
                </div>
            </div>
            <Actions app />
        </header>
        <Tabs label=t!(app_sections) tabs current />
    }
    .into_any()
}

#[component]
fn Actions(app: AppStatus) -> impl IntoView {
    let button = |op: &'static str, label: String| view! { <ActionButton op id=op.replace('.', "-") label fixed=vec![("app", app.id.to_string())] /> };
    let is_stopped = matches!(app.state, AppState::Stopped | AppState::Stopping);
    let is_started = !is_stopped && app.state != AppState::Removing;
    let open = (app.state == AppState::Running).then(|| {
        view! {
            <a class="button primary" href=app.url.clone() target="_blank" rel="noreferrer">
                {t!(open_app)}
                <Icon glyph=Glyph::Outward />
            </a>
        }
    });
    view! {
        <div class="actions">
            {open}
            {is_stopped.then(|| button(StartApp::NAME, t!(button_start)))}
            {(!app.kept && !app.trial_ends_soon() && app.state != AppState::Removing).then(|| button(KeepApp::NAME, t!(button_keep)))}
            {is_started.then(|| (button(RestartApp::NAME, t!(button_restart)), button(StopApp::NAME, t!(button_stop))))}
            <AskAbout about=app.name.clone() />
        </div>
    }
    .into_any()
}

/// How to get into the app, and what to do there first.
#[component]
fn Access(app: AppStatus, login: Result<AppLogin>, recipe: Option<Listing>) -> impl IntoView {
    let mut rows = vec![
        (
            t!(field_address),
            view! { <a href=app.url.clone() target="_blank" rel="noreferrer">{app.url.clone()}</a> }.into_any(),
        ),
        (t!(field_audience), say(&app.audience.label()).into_any()),
    ];
    match login {
        Ok(AppLogin { user: Some(user), password: Some(password), .. }) => rows.extend([
            (t!(field_user), view! { <code class="copy">{user}</code> }.into_any()),
            (t!(field_password), view! { <details class="reveal"><summary>{t!(show_password)}</summary><code class="copy">{password}</code></details> }.into_any()),
        ]),
        Ok(AppLogin { generated, .. }) if !generated.is_empty() => {
            let values = generated.into_iter().map(|(name, value)| view! { <p><small>{name}</small> " " <code class="copy">{value}</code></p> });
            let values = view! { <details class="reveal"><summary>{t!(show_password)}</summary>{values.collect_view()}</details> };
            rows.push((t!(generated_values), values.into_any()));
        }
        Err(error) if error.kind == ErrorKind::Forbidden => rows.push((t!(field_password), say(&error.phrase).into_any())),
        _ => {}
    }
    rows.push((
        t!(field_last_backup),
        app.last_backup.map_or(t!(no_backup_yet).into_any(), |time| view! { <Ago time /> }.into_any()),
    ));
    rows.extend(
        app.runner
            .clone()
            .filter(|_| !scene().is_simple())
            .map(|name| (t!(field_needs), format!("Docker · {name}").into_any())),
    );
    rows.extend(
        recipe.as_ref().map(|recipe| (t!(field_program), format!("{} {}", recipe.name, app.version).into_any())),
    );
    let code = QrCode::new(&app.url)
        .map(|code| code.render::<svg::Color>().min_dimensions(120, 120).build())
        .unwrap_or_default();
    view! {
        <Panel id="access" title=t!(access)>
            <div class="beside">
                <Facts rows />
                <div class="qr" role="img" aria-label=t!(qr_code) inner_html=code.split_once("?>").map(|(_, svg)| svg.to_owned())></div>
            </div>
            <LocalOnly />
        </Panel>
        {recipe.filter(|recipe| !recipe.first_steps.is_empty()).map(|recipe| view! { <Panel id="first-steps" title=t!(first_steps)><FirstSteps steps=recipe.first_steps /></Panel> })}
    }
    .into_any()
}

#[component]
fn History(jobs: Vec<Job>) -> impl IntoView {
    let row = |job: Job| {
        let glyph = if job.state == JobState::Done { Glyph::Check } else { Glyph::Close };
        view! {
            <li data-state=job.state.to_string()>
                <Icon glyph />
                <span class="grow">{say(&job.title)} {job.failure.map(|failure| view! { <small>{say(&failure)}</small> })}</span>
                <Ago time=job.started_at />
            </li>
        }
    };
    let ended: Vec<_> = jobs.into_iter().filter(|job| job.state != JobState::Running).map(row).collect();
    (!ended.is_empty())
        .then(|| view! { <Panel id="history" title=t!(history)><ul class="timeline">{ended}</ul></Panel> })
}
