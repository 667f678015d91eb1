//! The Install dialog. Its address names the content that is reviewed, so nothing else can be installed from it.

mod needs;
mod reaches;
mod report;

use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::policy::{Comparison, Effect};
use countersign_domain::review::{Accepted, Choices, InspectPlugin, InstallPlugin, Screen, UpdatePlugin};
use leptos::prelude::*;

use crate::components::{
    Badge, Facts, Form, FormError, Monogram, Notice, Redraw, TickBox, Tone, WhatItMayDo, Why, tone_of,
};
use crate::web::{Page, Scene, Section, paths, say};
use countersign_domain::base::Phrase;

const FORM: &str = "install";
/// The choices that change what the review says.
const SHOWING: [&str; 8] =
    ["settings", "policy", "close", "accept_uses", "accept_provides", "accept_reads", "accept_model", "accept_hooks"];

pub async fn page(visit: Scene) -> Result<Page> {
    let (name, body): (_, Box<dyn FnOnce() -> AnyView + Send>) = match visit.answer::<report::Report>(FORM) {
        Some(report) => (report.name.clone(), Box::new(move || report.view())),
        None => {
            let screen = inspect(&visit).await?;
            (screen.name.clone(), Box::new(move || review(screen)))
        }
    };
    Ok(Page::new(phrase!(review_title, name = name), Section::Plugins, move || {
        view! { <dialog open class="review" id="review" aria-labelledby="review-title" data-keep="">{body()}</dialog> }
    }))
}

async fn inspect(visit: &Scene) -> Result<Screen> {
    let pinned = |choices: Choices| InspectPlugin(Choices { digest: Some(visit.name.clone()), ..choices });
    // What is wrong with a choice is said when Install is pressed, and not while it is being typed.
    for only in [&SHOWING[..], SHOWING.split_at(1).1] {
        if let Some(Ok(InspectPlugin(choices))) = visit.posted_as(FORM, only)
            && let Ok(screen) = visit.read(pinned(choices)).await
        {
            return Ok(screen);
        }
    }
    // An update starts from what is granted now, so that it restores nothing that was revoked.
    let screen = visit.read(pinned(Choices::default())).await?;
    if screen.replaces.is_some() || screen.needs.grants.is_empty() {
        return Ok(screen);
    }
    let [accept_uses, accept_provides, accept_reads] = [(); 3].map(|()| Accepted::all());
    visit
        .read(pinned(Choices { accept_uses, accept_provides, accept_reads, accept_model: true, ..Choices::default() }))
        .await
}

fn review(screen: Screen) -> AnyView {
    let (header, glance) = (header(&screen), glance(&screen, ""));
    let Screen { name, digest, replaces, notes, obstacle, handover, needs, may_do, reaches, .. } = screen;
    let (op, label, back) = match replaces {
        Some(_) => (UpdatePlugin::NAME, t!(update), paths::named(paths::PLUGIN_CONFIGURE, &name)),
        None => (InstallPlugin::NAME, t!(install), paths::HUB.to_owned()),
    };
    let (comparison, waits) = (may_do.comparison, reaches.hosts.iter().any(|host| host.needs_approval));
    let consequence = match comparison {
        _ if waits => Some(t!(install_waits)),
        Some(Comparison::Looser) => Some(t!(switches_looser)),
        Some(_) => Some(t!(switches_stricter)),
        None => None,
    };
    let part = |id: &'static str, title: String, body: AnyView| view! { <section class="part" id=id><h2>{title}</h2>{body}</section> };
    view! {
        {header}
        {glance}
        <Form op id=FORM fixed=vec![("digest", digest)] stays=true class="parts">
            <Redraw />
            <div class="stack" id="notes">
                {obstacle.map(|obstacle| view! { <Notice tone=Tone::Bad text=say(&obstacle) /> })}
                {notes.iter().map(|note| view! { <Notice tone=Tone::Neutral text=say(note) /> }).collect_view()}
            </div>
            {part("needs", t!(needs), needs::view(needs))}
            {part("may-do", t!(may_do), view! { <WhatItMayDo may_do /> }.into_any())}
            {part("reaches", t!(reaches), reaches::view(reaches))}
            <footer id="review-footer">
                <Why wanted=comparison.is_some() />
                {handover.map(|text| view! { <TickBox text /> })}
                <p class="muted" id="consequence" role="status">{consequence}</p>
                <div class="actions" id="review-actions">
                    <a class="button" href=back>{t!(cancel)}</a>
                    <button class="button primary">{label}</button>
                </div>
                <FormError />
            </footer>
        </Form>
    }
    .into_any()
}

fn header(screen: &Screen) -> AnyView {
    let version = screen.replaces.iter().chain([&screen.version]).cloned().collect::<Vec<_>>().join(" → ");
    view! {
        <header class="identity">
            <Monogram recipe=screen.name.clone() />
            <div>
                <h1 id="review-title">{t!(review_title, name = &screen.name)}</h1>
                <p>{screen.description.clone()}</p>
                <p class="muted">{version} " · " {screen.source.clone()}</p>
            </div>
        </header>
    }
    .into_any()
}

/// For a request that installs it. Each section leads to the whole of it.
pub(super) fn in_brief(screen: Screen) -> AnyView {
    let glance = glance(&screen, &paths::named(paths::INSTALL, &screen.digest));
    let decided = [Effect::Allow, Effect::Ask, Effect::Refuse].into_iter().filter_map(|effect| {
        let functions = screen.may_do.functions.iter().filter(|one| one.decision.effect == effect);
        let names: Vec<_> = functions.map(|one| Phrase::verbatim(&one.name)).collect();
        (!names.is_empty()).then(|| (say(&effect.label()), say(&Phrase::first_few(names)).into_any()))
    });
    let rows = decided.collect();
    view! { <p>{screen.description}</p> {glance} <Facts rows /> {reaches::view(screen.reaches)} }.into_any()
}

/// The three sections in a line each, as links into `page`.
fn glance(Screen { needs, may_do, reaches, .. }: &Screen, page: &str) -> AnyView {
    let badge = |tone: Tone, text: String| view! { <Badge tone text /> };
    let counted = |count: usize, tone: Tone, text: String| (count > 0).then(|| badge(tone, text));
    let values = needs.secrets.len() + needs.settings.len() + needs.connections.len() + needs.aliases.len();
    let decided = [Effect::Allow, Effect::Ask, Effect::Refuse].map(|effect| {
        let count = may_do.functions.iter().chain(&may_do.granted).filter(|one| one.decision.effect == effect).count();
        counted(count, tone_of(effect), format!("{count} {}", say(&effect.label())))
    });
    let (flags, hooks) = (may_do.combinations.len() + may_do.duties.len(), may_do.hooks.len());
    let new_hosts = reaches.hosts.iter().filter(|host| host.needs_approval).count();
    let known_hosts = reaches.hosts.len() - new_hosts;
    let card = |id: &str, title: String, badges: Vec<Option<_>>| {
        let badges: Vec<_> = badges.into_iter().flatten().collect();
        let nothing = badges.is_empty().then(|| view! { <span class="muted">{t!(nothing)}</span> });
        view! { <a href=format!("{page}#{id}")><b>{title}</b><span>{badges}{nothing}</span></a> }
    };
    let needed = vec![
        counted(values, Tone::Neutral, t!(count_of_values, count = values)),
        counted(needs.grants.len(), Tone::Caution, t!(count_of_grants, count = needs.grants.len())),
    ];
    let warnings = [
        counted(may_do.unlisted.len(), Tone::Neutral, t!(not_listed_yet)),
        counted(hooks, Tone::Neutral, t!(count_of_hooks, count = hooks)),
        counted(flags, Tone::Bad, t!(count_of_flags, count = flags)),
    ];
    let reached = vec![
        counted(known_hosts, Tone::Neutral, t!(count_of_hosts, count = known_hosts)),
        counted(new_hosts, Tone::Caution, t!(count_of_new_hosts, count = new_hosts)),
        counted(reaches.open_hosts.len(), Tone::Caution, t!(count_of_open_hosts, count = reaches.open_hosts.len())),
        counted(reaches.starts.len(), Tone::Neutral, t!(count_of_starts, count = reaches.starts.len())),
    ];
    view! {
        <div class="glance" id=page.is_empty().then_some("glance")>
            {card("needs", t!(needs), needed)}
            {card("may-do", t!(may_do), decided.into_iter().chain(warnings).collect())}
            {card("reaches", t!(reaches), reached)}
        </div>
    }
    .into_any()
}
