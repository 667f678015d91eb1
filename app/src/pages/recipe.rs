use countersign_domain::apps::catalog::{ExportRecipe, Listing, ShowRecipe};
use countersign_domain::apps::{StartApp, StartAppOn};
use countersign_domain::base::{Phrase, Result};
use countersign_domain::ops::Operation;
use countersign_domain::runners::{Need, ShowRunner};
use leptos::prelude::*;

use crate::components::{Choice, Choices, Facts, Field, FirstSteps, Form, Notice, PageHeader, Panel, Select, Tone};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let recipe = visit.read(ShowRecipe { recipe: visit.name.clone() }).await?;
    let chooses = recipe.runtime == Need::Docker && !visit.is_simple();
    let engines = if chooses {
        visit.read(ShowRunner {}).await.map(|status| status.engines).unwrap_or_default()
    } else {
        Vec::new()
    };
    Ok(Page::new(Phrase::verbatim(&recipe.name), Section::Catalog, move || {
        let Listing { id, name, version, summary, homepage, runtime, uses, audience, first_steps, obstacle, remarks } =
            recipe;
        let editor = (!visit.is_simple() && visit.denial(ExportRecipe::ACCESS).is_none())
            .then(|| view! { <a class="button" href=paths::named(paths::RECIPE_EDITOR, &id)>{t!(edit_recipe)}</a> });
        let runners = engines.into_iter().map(|engine| (engine.name.clone(), engine.name)).collect();
        let mut rows =
            vec![(t!(field_version), version.into_any()), (t!(field_audience), say(&audience.label()).into_any())];
        rows.extend((!homepage.is_empty()).then(|| {
            (t!(field_homepage), view! { <a href=homepage.clone() rel="noreferrer">{homepage.clone()}</a> }.into_any())
        }));
        let outside = say(&Phrase::list(uses.iter().map(|one| one.label())));
        let help = view! { {outside} " · " <a href=paths::named(paths::MANUAL_PAGE, "outside-services")>{t!(about_outside_services)}</a> };
        rows.extend((!uses.is_empty()).then(|| (t!(field_uses), help.into_any())));
        rows.extend((!visit.is_simple()).then(|| (t!(field_needs), runtime_name(runtime).into_any())));
        let start = match obstacle {
            Some(obstacle) => view! { <Notice tone=Tone::Caution text=say(&obstacle) /> }.into_any(),
            None => view! { <StartForm recipe=id name=name.clone() runners /> }.into_any(),
        };
        view! {
            <PageHeader title=name lead=summary>{editor}</PageHeader>
            {remarks.iter().map(|remark| view! { <Notice tone=Tone::Caution text=say(remark) /> }).collect_view()}
            <Panel id="start" title=t!(start_panel)>{start}</Panel>
            <Panel id="about" title=t!(about_app)><Facts rows /></Panel>
            {(!first_steps.is_empty()).then(|| view! { <Panel id="first-steps" title=t!(first_steps)><FirstSteps steps=first_steps /></Panel> })}
        }
    }))
}

pub(super) fn runtime_name(need: Need) -> &'static str {
    match need {
        Need::Python => "Python",
        Need::Node => "Node.js",
        Need::Conda => "conda-forge",
        Need::Docker => "Docker",
    }
}

#[component]
fn StartForm(recipe: String, name: String, runners: Vec<(String, String)>) -> impl IntoView {
    let op = if runners.len() > 1 { StartAppOn::NAME } else { StartApp::NAME };
    let choices = vec![
        Choice { value: false.to_string(), label: t!(term_trial), hint: Some(t!(effect_start_trial)) },
        Choice { value: true.to_string(), label: t!(term_kept), hint: Some(t!(effect_start_kept)) },
    ];
    view! {
        <Form op id="start-app" fixed=vec![("recipe", recipe)] next=paths::APP>
            <Field name="name" label=t!(field_name) hint=t!(app_name_hint, name = name) optional=true />
            {(runners.len() > 1).then(|| view! { <Select name="runner" label=t!(field_needs) options=runners /> })}
            <Choices name="kept" label=t!(field_term) choices chosen=false.to_string() />
            <button class="button primary">{t!(button_start)}</button>
        </Form>
    }
}
