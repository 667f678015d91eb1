use countersign_domain::base::Result;
use countersign_domain::findings::ListFindings;
use countersign_domain::ops::List;
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Empty, Findings, Glyph, NextPage, PageHeader};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let List { items: findings, next } = visit.read_query::<ListFindings>(&["cursor"]).await?;
    Ok(Page::new(phrase!(nav_findings), Section::Findings, move || {
        let empty = findings.is_empty().then(|| {
            view! {
                <Empty glyph=Glyph::Check title=t!(findings_empty_title) text=t!(findings_empty_text)>
                    <a class="button" href=paths::NOTIFICATIONS>{t!(notifications)}</a>
                </Empty>
            }
        });
        view! { <PageHeader title=t!(nav_findings) lead=t!(findings_lead)/> {empty} <Findings findings /> <NextPage cursor=next /> }
    }))
}
