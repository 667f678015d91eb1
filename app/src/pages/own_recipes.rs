//! Adding to the catalog, and editing a recipe.

use countersign_domain::apps::catalog::{
    AddCompose, AddSource, ExportRecipe, LinkReading, ListSources, ReadLink, RemoveRecipe, RemoveSource, SaveRecipe,
    ShowRecipe, Source,
};
use countersign_domain::base::{Phrase, Result};
use countersign_domain::ops::{Access, Operation};
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{ActionButton, Check, Facts, Field, Form, Notice, PageHeader, Panel, TextArea, Tone};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let sources = visit.read(ListSources {}).await?.items;
    Ok(Page::new(phrase!(add_your_own), Section::Catalog, move || {
        let reading = visit.answer::<LinkReading>("read-link").map(reading);
        let is_read = reading.is_some();
        view! {
            <PageHeader title=t!(add_your_own) lead=t!(own_lead) />
            <Panel id="link" title=t!(from_a_link)>
                <Form op=ReadLink::NAME id="read-link" stays=true>
                    <Field name="url" label=t!(field_address) hint=t!(link_hint) />
                    <button class="button primary">{t!(read_link)}</button>
                </Form>
                <div id="reading" class="stack" data-keep=is_read>{reading}</div>
            </Panel>
            <Panel id="compose" title=t!(from_compose)>
                <Form op=AddCompose::NAME id="add-compose" next=paths::named_by(paths::RECIPE, "id")>
                    <Field name="name" label=t!(field_name) />
                    <TextArea name="file" label=t!(field_compose) hint=t!(compose_hint) rows=10 />
                    <div class="pairs">
                        <Field name="service" label=t!(optional_field, name = t!(field_service)) optional=true />
                        <Field name="port" label=t!(optional_field, name = t!(field_port)) kind="number" optional=true />
                    </div>
                    {permit()}
                    <button class="button">{t!(add_recipe)}</button>
                </Form>
            </Panel>
            <Panel id="sources" title=t!(sources_panel)>
                <ul class="rows">{sources.into_iter().map(source).collect_view()}</ul>
                <Form op=AddSource::NAME id="add-source">
                    <TextArea name="file" label=t!(field_index) hint=t!(index_hint) />
                    <button class="button">{t!(add_source)}</button>
                </Form>
            </Panel>
        }
    }))
}

pub async fn editor(visit: Scene) -> Result<Page> {
    let recipe = visit.read(ShowRecipe { recipe: visit.name.clone() }).await?;
    let value = visit.read(ExportRecipe { recipe: recipe.id.clone() }).await?.text;
    Ok(Page::new(Phrase::verbatim(&recipe.name), Section::Catalog, move || {
        let [fixed, same] = [(); 2].map(|()| vec![("recipe", recipe.id.clone())]);
        view! {
            <PageHeader title=recipe.name lead=t!(edit_recipe)>
                <a class="button" href=paths::named(paths::MANUAL_PAGE, "recipes")>{t!(nav_manual)}</a>
            </PageHeader>
            <div class="panel">
                <Form op=SaveRecipe::NAME id="save-recipe" fixed next=paths::named(paths::RECIPE, &recipe.id)>
                    <TextArea name="file" label=t!(field_recipe) hint=t!(recipe_hint) rows=24 value />
                    {permit()}
                    <button class="button primary">{t!(save)}</button>
                </Form>
                <ActionButton op=RemoveRecipe::NAME id="remove-recipe" label=t!(remove_recipe) fixed=same next=paths::CATALOG />
            </div>
        }
    }))
}

fn permit() -> Option<AnyView> {
    scene()
        .denial(Access::ServerAdmin)
        .is_none()
        .then(|| view! { <Check name="permit_host" label=t!(permit_host) /> }.into_any())
}

fn reading(LinkReading { recipe, parts, problem, .. }: LinkReading) -> AnyView {
    let Some((recipe, parts)) = recipe.zip(parts) else {
        return problem.map(|problem| view! { <Notice tone=Tone::Caution text=say(&problem) /> }).into_any();
    };
    let name = view! { <a href=paths::named(paths::RECIPE, &recipe.id)>{recipe.name}</a> };
    view! { <Facts rows=vec![(t!(field_recipe), name.into_any()), (t!(field_parts), say(&parts).into_any())] /> }
        .into_any()
}

fn source(Source { name, url, imported, refused }: Source) -> AnyView {
    let again = url.map(|url| {
        view! { <ActionButton op=AddSource::NAME id=format!("read-{name}") label=t!(read_again) fixed=vec![("name", name.clone()), ("file", url)] /> }
    });
    let counts = t!(source_counts, imported = imported, refused = refused.len());
    let rows = refused.into_iter().map(|one| (one.template, say(&one.cause).into_any())).collect();
    view! {
        <li class="top">
            <div class="grow">
                <p class="title">{name.clone()}</p>
                <details><summary>{counts}</summary><Facts rows /></details>
            </div>
            {again}
            <ActionButton op=RemoveSource::NAME id=format!("remove-{name}") label=t!(remove_entry) fixed=vec![("name", name)] />
        </li>
    }
    .into_any()
}
