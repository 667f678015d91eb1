use countersign_domain::base::Result;
use countersign_domain::findings::ListFindings;
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Empty, Findings, Glyph, PageHeader};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let findings = visit.read(ListFindings::default()).await?.items;
    Ok(Page::new(phrase!(nav_findings), Section::Findings, move || {
        let empty = findings.is_empty().then(|| {
            view! {
                <Empty glyph=Glyph::Check title=t!(findings_empty_title) text=t!(findings_empty_text)>
                    <a class="button" href=paths::NOTIFICATIONS>{t!(notifications)}</a>
                </Empty>
            }
        });
        view! { <PageHeader title=t!(nav_findings) lead=t!(findings_lead)/> {empty} <Findings findings /> }
    }))
}
