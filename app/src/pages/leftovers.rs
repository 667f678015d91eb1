use countersign_domain::apps::{Leftover, LeftoverKind, Leftovers, ListLeftovers, RemoveLeftover, RestoreAsNew};
use countersign_domain::base::{Phrase, Result};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{ActionButton, Empty, Form, Glyph, Notice, PageHeader, TickBox, Tone};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let Leftovers { items, unsearched } = visit.read(ListLeftovers {}).await?;
    Ok(Page::new(phrase!(leftovers), Section::Apps, move || {
        let list = match items.is_empty() {
            true => view! {
                <Empty glyph=Glyph::Check title=t!(leftovers_empty) text=String::new()>
                    <a class="button" href=paths::APPS>{t!(nav_apps)}</a>
                </Empty>
            }
            .into_any(),
            false => view! { <ul class="rows">{items.into_iter().map(row).collect_view()}</ul> }.into_any(),
        };
        view! {
            <PageHeader title=t!(leftovers) lead=t!(leftovers_lead) />
            <div class="stack">{unsearched.iter().map(|cause| view! { <Notice tone=Tone::Caution text=say(cause) /> }).collect_view()}</div>
            {list}
        }
    }))
}

fn row(Leftover { id, kind, text, app, bytes }: Leftover) -> AnyView {
    let restore = (kind == LeftoverKind::Backups).then(|| {
        view! { <ActionButton op=RestoreAsNew::NAME id=format!("restore-{id}") label=t!(restore_new) fixed=vec![("app", app)] next=paths::APP /> }
    });
    view! {
        <li class="top">
            <div class="grow">
                <p class="title">{say(&text)}</p>
                <p class="muted">{say(&Phrase::bytes(bytes))}</p>
                <Form op=RemoveLeftover::NAME id=format!("remove-{id}") fixed=vec![("leftover", id)] next=paths::named_by(paths::JOB, "job")>
                    <TickBox text=phrase!(tick_leftover) />
                    <button class="button danger">{t!(button_leftover)}</button>
                </Form>
            </div>
            {restore}
        </li>
    }
    .into_any()
}
