use countersign_domain::apps::StartApp;
use countersign_domain::apps::catalog::{Listing, ShowRecipe};
use countersign_domain::base::{Phrase, Result};
use countersign_domain::ops::Operation;
use countersign_domain::runners::Runtime;
use leptos::prelude::*;

use crate::components::{Choice, Choices, Facts, Field, FirstSteps, Form, Notice, PageHeader, Panel, Tone};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let recipe = visit.read(ShowRecipe { recipe: visit.name.clone() }).await?;
    Ok(Page::new(Phrase::verbatim(&recipe.name), Section::Catalog, move || {
        let Listing { id, name, version, summary, homepage, runtime, audience, first_steps, obstacle } = recipe;
        let mut rows = vec![
            (t!(field_version), version.into_any()),
            (t!(field_homepage), view! { <a href=homepage.clone() rel="noreferrer">{homepage.clone()}</a> }.into_any()),
            (t!(field_audience), say(&audience.label()).into_any()),
        ];
        rows.extend((!visit.is_simple()).then(|| (t!(field_needs), runtime_name(runtime).into_any())));
        let start = match obstacle {
            Some(obstacle) => view! { <Notice tone=Tone::Caution text=say(&obstacle) /> }.into_any(),
            None => view! { <StartForm recipe=id name=name.clone() /> }.into_any(),
        };
        view! {
            <PageHeader title=name lead=summary />
            <Panel id="start" title=t!(start_panel)>{start}</Panel>
            <Panel id="about" title=t!(about_app)><Facts rows /></Panel>
            <Panel id="first-steps" title=t!(first_steps)><FirstSteps steps=first_steps /></Panel>
        }
    }))
}

pub(super) fn runtime_name(runtime: Runtime) -> &'static str {
    match runtime {
        Runtime::Python => "Python",
        Runtime::Node => "Node.js",
    }
}

#[component]
fn StartForm(recipe: String, name: String) -> impl IntoView {
    let choices = vec![
        Choice { value: false.to_string(), label: t!(term_trial), hint: Some(t!(effect_start_trial)) },
        Choice { value: true.to_string(), label: t!(term_kept), hint: Some(t!(effect_start_kept)) },
    ];
    view! {
        <Form op=StartApp::NAME id="start-app" fixed=vec![("recipe", recipe)] next=paths::APP>
            <Field name="name" label=t!(field_name) hint=t!(app_name_hint, name = name) optional=true />
            <Choices name="kept" label=t!(field_term) choices chosen=false.to_string() />
            <button class="button primary">{t!(button_start)}</button>
        </Form>
    }
}
