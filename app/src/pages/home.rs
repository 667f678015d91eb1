use countersign_domain::apps::{AppStatus, ListApps};
use countersign_domain::audit::ListAudit;
use countersign_domain::base::Result;
use countersign_domain::changes::CountChanges;
use countersign_domain::ops::audit::Record;
use countersign_domain::people::admin;
use countersign_domain::phrase;
use countersign_domain::setup::ShowOverview;
use leptos::prelude::*;

use super::account::done_on_server;
use super::apps::{Apps, is_busy};
use super::audit::Records;
use crate::components::{Notice, PageHeader, Panel, SetupOverview, Tone, TrialWarning};
use crate::web::{Page, Scene, Section, paths};

const APPS_SHOWN: usize = 12;
const RECENT_CHANGES: u8 = 5;
const TOLD_FOR: std::time::Duration = std::time::Duration::from_hours(7 * 24);

struct Alerts {
    waiting: usize,
    intrusion: Option<Record>,
}

pub async fn page(visit: Scene) -> Result<Page> {
    let apps = visit.read(ListApps::default()).await.map(|apps| apps.items).unwrap_or_default();
    let is_busy = is_busy(&apps);
    let alerts = Alerts { waiting: visit.read(CountChanges {}).await?.waiting, intrusion: intrusion(&visit).await? };
    let page = if visit.is_simple() { simple(apps, alerts) } else { detailed(&visit, apps, alerts).await };
    Ok(page.busy(is_busy))
}

/// The latest way into this account that was made on the server's shell. A server admin is taken to have made it.
async fn intrusion(visit: &Scene) -> Result<Option<Record>> {
    if visit.bearer.account.server_admin {
        return Ok(None);
    }
    let latest = done_on_server(visit).await?.into_iter().find(|record| record.op != admin::ADD_USER);
    Ok(latest.filter(|record| visit.now().since(record.at) < TOLD_FOR))
}

fn simple(apps: Vec<AppStatus>, alerts: Alerts) -> Page {
    Page::around_chat(phrase!(nav_home), Section::Home, move |chat| {
        view! {
            <PageHeader title=t!(what_do_you_need) />
            <div class="stack">{alerts.draw()} {warnings(&apps)}</div>
            <div class="hosted" id="hosted">{chat}</div>
            {(!apps.is_empty()).then(|| view! { <section class="stack"><h2>{t!(your_apps)}</h2>{first_apps(apps)}</section> })}
        }
    })
}

async fn detailed(visit: &Scene, apps: Vec<AppStatus>, alerts: Alerts) -> Page {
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
            <div class="stack">{alerts.draw()} {warnings(&apps)}</div>
            <section class="stack">
                <h2><a href=paths::APPS>{t!(your_apps)}</a></h2>
                {first_apps(apps)}
            </section>
            {overview.map(|overview| view! { <Panel id="setup" title=t!(your_setup)><SetupOverview overview /></Panel> })}
            {changes}
        }
    })
}

fn first_apps(mut apps: Vec<AppStatus>) -> impl IntoView {
    let more = (apps.len() > APPS_SHOWN).then(|| view! { <a class="button more" href=paths::APPS>{t!(all_apps)}</a> });
    apps.truncate(APPS_SHOWN);
    view! { <Apps apps /> {more} }
}

pub(super) fn warnings(apps: &[AppStatus]) -> impl IntoView + use<> {
    apps.iter().filter(|app| app.trial_ends_soon()).map(|app| view! { <TrialWarning app=app.clone() /> }).collect_view()
}

impl Alerts {
    fn draw(self) -> impl IntoView {
        let requests = (self.waiting > 0).then(|| {
            view! {
                <Notice tone=Tone::Caution text=t!(requests_waiting, count = self.waiting)>
                    <a class="button" href=paths::APPROVALS>{t!(review)}</a>
                </Notice>
            }
        });
        let intrusion = self.intrusion.map(|record| {
            view! {
                <Notice tone=Tone::Caution text=t!(done_to_account, what = record.delta.title.clone())>
                    <a class="button" href=format!("{}#done-on-server", paths::ACCOUNT)>{t!(nav_account)}</a>
                </Notice>
            }
        });
        (requests, intrusion)
    }
}
