use countersign_domain::apps::{AppStatus, ListApps};
use countersign_domain::audit::ListAudit;
use countersign_domain::base::Result;
use countersign_domain::changes::CountChanges;
use countersign_domain::phrase;
use countersign_domain::setup::ShowOverview;
use leptos::prelude::*;

use super::apps::{Apps, is_busy};
use super::audit::Records;
use crate::components::{AppList, Notice, PageHeader, Panel, SetupOverview, Tone, TrialWarning};
use crate::web::{Page, Scene, Section, paths};

const RECENT_CHANGES: u8 = 5;

pub async fn page(visit: Scene) -> Result<Page> {
    let apps = visit.read(ListApps::default()).await.map(|apps| apps.items).unwrap_or_default();
    let is_busy = is_busy(&apps);
    let waiting = visit.read(CountChanges {}).await?.waiting;
    let page = if visit.is_simple() { simple(apps, waiting) } else { detailed(&visit, apps, waiting).await };
    Ok(page.busy(is_busy))
}

fn simple(apps: Vec<AppStatus>, waiting: usize) -> Page {
    Page::around_chat(phrase!(nav_home), Section::Home, move |chat| {
        view! {
            <PageHeader title=t!(what_do_you_need) />
            <div class="stack">{requests(waiting)} {warnings(&apps)}</div>
            <div class="hosted" id="hosted">{chat}</div>
            {(!apps.is_empty()).then(|| view! { <section class="stack"><h2>{t!(your_apps)}</h2><AppList apps /></section> })}
        }
    })
}

async fn detailed(visit: &Scene, apps: Vec<AppStatus>, waiting: usize) -> Page {
    let name = visit.bearer.account.name.clone();
    let recent = ListAudit { limit: Some(RECENT_CHANGES), ..ListAudit::default() };
    let records = visit.read(recent).await.map(|records| records.items).unwrap_or_default();
    let overview = visit.read(ShowOverview {}).await.ok().map(|view| view.content);
    Page::new(phrase!(nav_home), Section::Home, move || {
        let changes = (!records.is_empty()).then(|| {
            view! {
                <section class="stack">
                    <h2><a href=paths::AUDIT>{t!(recent_changes)}</a></h2>
                    <Records records />
                </section>
            }
        });
        view! {
            <PageHeader title=t!(greeting, name = name) lead=t!(home_lead) />
            <div class="stack">{requests(waiting)} {warnings(&apps)}</div>
            <section class="stack">
                <h2><a href=paths::APPS>{t!(your_apps)}</a></h2>
                <Apps apps />
            </section>
            {overview.map(|overview| view! { <Panel id="setup" title=t!(your_setup)><SetupOverview overview /></Panel> })}
            {changes}
        }
    })
}

pub(super) fn warnings(apps: &[AppStatus]) -> impl IntoView + use<> {
    apps.iter().filter(|app| app.trial_ends_soon()).map(|app| view! { <TrialWarning app=app.clone() /> }).collect_view()
}

fn requests(waiting: usize) -> impl IntoView {
    (waiting > 0).then(|| {
        view! {
            <Notice tone=Tone::Caution text=t!(requests_waiting, count = waiting)>
                <a class="button" href=paths::APPROVALS>{t!(review)}</a>
            </Notice>
        }
    })
}
