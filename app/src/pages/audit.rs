use countersign_domain::base::Result;
use countersign_domain::ops::Via;
use countersign_domain::ops::audit::{ListAudit, Record};
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Ago, Changes, Empty, Glyph, NextPage, PageHeader};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let records = visit.read(ListAudit { cursor: visit.query.get("cursor").cloned(), via: None }).await?;
    Ok(Page::new(phrase!(nav_audit), Section::Audit, move || {
        let list = if records.items.is_empty() {
            view! {
                <Empty glyph=Glyph::List title=t!(audit_empty_title) text=t!(audit_empty_text)>
                    <a class="button" href=paths::CATALOG>{t!(browse_catalog)}</a>
                </Empty>
            }
            .into_any()
        } else {
            view! { <Records records=records.items /> }.into_any()
        };
        view! {
            <PageHeader title=t!(nav_audit) lead=t!(audit_lead) />
            {list}
            <NextPage cursor=records.next />
        }
    }))
}

#[component]
pub(super) fn Records(records: Vec<Record>) -> impl IntoView {
    let row = |record: Record| {
        let via = match record.via {
            Via::Console => t!(via_console),
            Via::Api => t!(via_api),
            Via::Assistant => t!(via_assistant),
            Via::Shell => t!(via_shell),
            Via::Server => t!(via_server),
        };
        view! {
            <li class="top">
                <div class="grow">
                    <p class="title">{say(&record.delta.title)}</p>
                    <p class="muted">{record.who.map_or(via.clone(), |who| format!("{who} · {via}"))}</p>
                    <Changes changes=record.delta.0.changes />
                </div>
                <Ago time=record.at />
            </li>
        }
    };
    view! { <ul class="rows">{records.into_iter().map(row).collect_view()}</ul> }
}
