use countersign_domain::apps::{AppStatus, ListApps};
use countersign_domain::base::Result;
use countersign_domain::phrase;
use leptos::prelude::*;

use super::home::warnings;
use crate::components::{AppList, Empty, Glyph, Icon, NextPage, PageHeader};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let apps = visit.read(ListApps { cursor: visit.query.get("cursor").cloned() }).await?;
    let is_busy = is_busy(&apps.items);
    let page = Page::new(phrase!(nav_apps), Section::Apps, move || {
        view! {
            <PageHeader title=t!(nav_apps)>
                <a class="button" href=paths::CATALOG><Icon glyph=Glyph::Plus />{t!(add_app)}</a>
            </PageHeader>
            <div class="stack">{warnings(&apps.items)}</div>
            <Apps apps=apps.items />
            <NextPage cursor=apps.next />
        }
    });
    Ok(page.busy(is_busy))
}

#[component]
pub(super) fn Apps(apps: Vec<AppStatus>) -> impl IntoView {
    if !apps.is_empty() {
        return view! { <AppList apps /> }.into_any();
    }
    view! {
        <Empty glyph=Glyph::Apps title=t!(apps_empty_title) text=t!(apps_empty_text)>
            <a class="button" href=paths::CATALOG>{t!(browse_catalog)}</a>
        </Empty>
    }
    .into_any()
}

pub(super) fn is_busy(apps: &[AppStatus]) -> bool {
    apps.iter().any(|app| app.job.is_some())
}
