use countersign_domain::audit::{ExportAudit, Format, ListAudit};
use countersign_domain::base::Result;
use countersign_domain::ops::audit::Record;
use countersign_domain::ops::{Operation, Via};
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{Ago, Changes, Empty, Field, Filter, Glyph, NextPage, PageHeader, Select, via_label};
use crate::web::{Page, Scene, Section, paths, say, scene};

const FILTERS: [&str; 5] = ["op", "who", "via", "from", "to"];

pub async fn page(visit: Scene) -> Result<Page> {
    let records = visit.read_query::<ListAudit>(&[FILTERS.as_slice(), &["cursor"]].concat()).await?;
    Ok(Page::new(phrase!(nav_audit), Section::Audit, move || {
        let filters: Vec<_> =
            FILTERS.into_iter().filter_map(|name| Some((name, visit.query.get(name)?.as_str()))).collect();
        let export = |format: Format| {
            let download = paths::with_query(&paths::named(paths::DOWNLOAD, ExportAudit::NAME), &filters);
            paths::with_query(&download, &[("format", &format.to_string())])
        };
        let (csv, jsonl) = (export(Format::Csv), export(Format::Jsonl));
        let list = if records.items.is_empty() {
            view! {
                <Empty glyph=Glyph::List title=t!(audit_empty_title) text=t!(audit_empty_text)>
                    <a class="button" href=paths::AUDIT>{t!(show_everything)}</a>
                </Empty>
            }
            .into_any()
        } else {
            view! { <Records records=records.items /> }.into_any()
        };
        view! {
            <PageHeader title=t!(nav_audit) lead=t!(audit_lead)>
                <a class="button" href=csv download>{t!(export_as, format = "CSV")}</a>
                <a class="button" href=jsonl download>{t!(export_as, format = "JSON Lines")}</a>
            </PageHeader>
            <Filters />
            {list}
            <NextPage cursor=records.next />
        }
    }))
}

#[component]
fn Filters() -> impl IntoView {
    let visit = scene();
    let [op, who, via, from, to] = FILTERS.map(|name| visit.query.get(name).cloned().unwrap_or_default());
    let any = || [(String::new(), t!(any))].into_iter();
    let ways = any().chain(Via::VARIANTS.iter().map(|via| (via.to_string(), via_label(*via)))).collect();
    view! {
        <Filter>
            <Field name="who" label=t!(field_who) value=who optional=true />
            <Field name="op" label=t!(field_operation) value=op optional=true />
            <Select name="via" label=t!(field_via) options=ways chosen=via />
            <Field name="from" label=t!(field_from) kind="date" value=from optional=true />
            <Field name="to" label=t!(field_to) kind="date" value=to optional=true />
        </Filter>
    }
}

#[component]
pub(super) fn Records(records: Vec<Record>) -> impl IntoView {
    let row = |record: Record| {
        let (more, via) = (record.more_changes, via_label(record.via));
        let request = record
            .change
            .map(|change| view! { " · " <a href=paths::named(paths::CHANGE, change.as_str())>{t!(the_request)}</a> });
        view! {
            <li class="top">
                <div class="grow">
                    <p class="title">{say(&record.delta.title)}</p>
                    <p class="muted">
                        {record.who.map_or(via.clone(), |who| format!("{who} · {via}"))}
                        {(!scene().is_simple()).then(|| view! { " · " <code title=record.job.map(|job| job.to_string())>{record.op}</code> })}
                        {request}
                    </p>
                    <Changes changes=record.delta.0.changes />
                    {(more > 0).then(|| view! { <p class="muted">{t!(audit_more_changes, count = more)}</p> })}
                </div>
                <Ago time=record.at />
            </li>
        }
    };
    view! { <ul class="rows">{records.into_iter().map(row).collect_view()}</ul> }
}
