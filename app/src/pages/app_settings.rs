use countersign_domain::apps::{Audience, RemoveApp, SetAudience, ShowApp};
use countersign_domain::base::{Phrase, Result};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use leptos::prelude::*;
use strum::VariantArray;

use super::app::AppHeader;
use crate::components::{Choice, Choices, Form, Panel, TickBox};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let app = visit.read(ShowApp { app: visit.name.clone() }).await?;
    Ok(Page::new(Phrase::verbatim(&app.name), Section::Apps, move || {
        // By id, so that a page left open cannot act on a later app of the same name.
        let this = || vec![("app", app.id.to_string())];
        let choice = |audience: &Audience| {
            let hint = match audience {
                Audience::Members => t!(audience_members_hint),
                Audience::Anyone => t!(audience_anyone_hint),
            };
            Choice { value: audience.to_string(), label: say(&audience.label()), hint: Some(hint) }
        };
        let (choices, chosen, fixed, same) =
            (Audience::VARIANTS.iter().map(choice).collect(), app.audience.to_string(), this(), this());
        view! {
            <AppHeader app tab=1 />
            <Panel id="audience" title=t!(access)>
                <Form op=SetAudience::NAME id="set-audience" fixed says_saved=true>
                    <Choices name="audience" label=t!(field_audience) choices chosen />
                    <button class="button">{t!(save)}</button>
                </Form>
            </Panel>
            <Panel id="removal" title=t!(removal)>
                <Form op=RemoveApp::NAME id="remove" fixed=same next=paths::APPS>
                    <p>{t!(effect_remove)}</p>
                    <TickBox text=phrase!(tick_remove) />
                    <button class="button danger">{t!(button_remove)}</button>
                </Form>
            </Panel>
        }
    }))
}
