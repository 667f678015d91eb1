//! What a quick command found, as a small list or table.

use countersign_domain::apps::catalog::{LinkReading, Listing, ReadLink, SearchCatalog, ShowRecipe};
use countersign_domain::apps::{
    AppStatus, DiagnoseApp, Diagnosis, Leftovers, ListApps, ListBackups, ListLeftovers, ShowApp,
};
use countersign_domain::assistant::ConversationId;
use countersign_domain::backups::Backup;
use countersign_domain::base::Phrase;
use countersign_domain::manual::{SearchManual, Section};
use countersign_domain::ops::{List, Operation};
use leptos::prelude::*;
use serde_json::{Value, from_value};

use super::CommandButton;
use crate::components::{AppList, FirstSteps, Log, Monogram, Notice, Sections, Timeline, Tone};
use crate::web::{paths, say, scene};

/// The chat shows the end of a long answer, and the best match is the first.
const RECIPES_SHOWN: usize = 3;

#[component]
pub fn CommandResult(op: String, result: Value, index: usize, conversation: ConversationId) -> impl IntoView {
    let recipes = |listings: Vec<Listing>| recipes(listings, index, &conversation);
    let view = match op.as_str() {
        SearchCatalog::NAME => from_value(result).map(|list: List<Listing>| recipes(list.items)),
        ShowRecipe::NAME => from_value(result).map(|listing: Listing| {
            let steps = listing.first_steps.clone();
            view! { {recipes(vec![listing])} <FirstSteps steps /> }.into_any()
        }),
        ReadLink::NAME => from_value(result).map(|LinkReading { recipe, parts, problem, .. }| {
            view! { {recipe.map(|recipe| recipes(vec![recipe]))} <p>{parts.or(problem).as_ref().map(say)}</p> }
                .into_any()
        }),
        ListBackups::NAME => from_value(result).map(|list: List<Backup>| {
            let rows: Vec<_> = list.items.iter().map(|backup| view! { <li>{say(&backup.label())}</li> }).collect();
            if rows.is_empty() {
                view! { <p>{t!(backups_empty)}</p> }.into_any()
            } else {
                view! { <ul class="rows">{rows}</ul> }.into_any()
            }
        }),
        ListLeftovers::NAME => from_value(result).map(|found| leftovers(found, index, &conversation)),
        ListApps::NAME => from_value(result).map(|list: List<AppStatus>| apps(list.items)),
        ShowApp::NAME => from_value(result).map(|app| apps(vec![app])),
        DiagnoseApp::NAME => from_value(result).map(diagnosis),
        SearchManual::NAME => {
            from_value(result).map(|list: List<Section>| view! { <Sections sections=list.items /> }.into_any())
        }
        op => super::setup::result(op, result, index),
    };
    view! { <div class="result">{view.ok()}</div> }
}

fn recipes(listings: Vec<Listing>, index: usize, conversation: &ConversationId) -> AnyView {
    if listings.is_empty() {
        return view! { <p>{t!(catalog_no_match)}</p> }.into_any();
    }
    let row = |listing: Listing| {
        let action = match &listing.obstacle {
            Some(_) if scene().is_simple() => view! { <p class="hint">{t!(cannot_run_yet)}</p> }.into_any(),
            Some(obstacle) => view! { <p class="hint">{say(obstacle)}</p> }.into_any(),
            None => {
                let (id, line) = (format!("try-{index}-{}", listing.id), format!("/start {}", listing.id));
                view! { <CommandButton id label=t!(try_named, name = &listing.name) line conversation=Some(conversation.clone()) /> }.into_any()
            }
        };
        view! {
            <li class="top">
                <Monogram recipe=listing.id.clone() />
                <div class="grow">
                    <a class="title" href=paths::named(paths::RECIPE, &listing.id)>{listing.name}</a>
                    <p class="muted">{listing.summary}</p>
                    {action}
                </div>
            </li>
        }
    };
    let more =
        (listings.len() > RECIPES_SHOWN).then(|| view! { <p><a href=paths::CATALOG>{t!(more_in_catalog)}</a></p> });
    view! { <ul class="rows">{listings.into_iter().take(RECIPES_SHOWN).map(row).collect_view()}</ul> {more} }.into_any()
}

fn leftovers(Leftovers { items, unsearched }: Leftovers, index: usize, conversation: &ConversationId) -> AnyView {
    let row = |one: &countersign_domain::apps::Leftover| {
        let (id, line) = (format!("discard-{index}-{}", one.id), format!("/discard {}", one.id));
        let button = view! { <CommandButton id label=t!(remove_entry) line conversation=Some(conversation.clone()) /> };
        view! { <li><p class="grow">{say(&one.text)} " · " {say(&Phrase::bytes(one.bytes))}</p>{button}</li> }
    };
    let found = match items.is_empty() {
        true => view! { <p>{t!(leftovers_empty)}</p> }.into_any(),
        false => view! { <ul class="rows">{items.iter().map(row).collect_view()}</ul> }.into_any(),
    };
    view! { {found} {unsearched.iter().map(|cause| view! { <Notice tone=Tone::Caution text=say(cause) /> }).collect_view()} }.into_any()
}

fn apps(apps: Vec<AppStatus>) -> AnyView {
    if apps.is_empty() {
        view! { <p>{t!(apps_empty_command)}</p> }.into_any()
    } else {
        view! { <AppList apps /> }.into_any()
    }
}

fn diagnosis(Diagnosis { app, jobs, log, .. }: Diagnosis) -> AnyView {
    let problem = app.problem.as_ref().map(|problem| view! { <Notice tone=Tone::Bad text=say(problem) /> });
    let latest = jobs.into_iter().next().map(|job| view! { <h4>{say(&job.title)}</h4> <Timeline job /> });
    view! { {apps(vec![app])} {problem} {latest} <details class="more" open=!scene().is_simple()><summary>{t!(app_own_words)}</summary><Log lines=log /></details> }.into_any()
}
