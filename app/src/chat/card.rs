use countersign_domain::assistant::{CardView, ConfirmCard, DeclineCard};
use countersign_domain::jobs::JobState;
use countersign_domain::ops::Operation;
use countersign_domain::ops::pending::State;
use leptos::prelude::*;

use crate::components::{ActionButton, Badge, Changes, Form, Glyph, Icon, TickBox, Timeline, Tone};
use crate::web::{paths, say};

/// A change that waits for the person's click, and afterwards what came of it. Every word is the server's.
#[component]
pub fn Card(card: CardView) -> impl IntoView {
    let title = say(&card.delta.title);
    let (tone, status) = match (card.state, card.job.as_ref().map(|job| job.state)) {
        (State::Waiting, _) => (Tone::Caution, t!(card_waiting)),
        (State::Declined | State::Withdrawn, _) => (Tone::Neutral, t!(card_declined)),
        (State::Expired, _) => (Tone::Neutral, t!(card_expired)),
        (State::Confirmed | State::Used, Some(JobState::Running)) => (Tone::Busy, t!(card_working)),
        (State::Confirmed | State::Used, Some(JobState::Failed)) => (Tone::Bad, t!(state_failed)),
        (State::Confirmed | State::Used, _) => (Tone::Good, t!(card_confirmed)),
    };
    let app = card.app.as_ref().map(|app| {
        view! {
            <div class="actions">
                <a class="button primary" href=app.url.clone() target="_blank" rel="noreferrer">
                    {t!(open_named, name = &app.name)}
                    <Icon glyph=Glyph::Outward />
                </a>
                <a class="button" href=paths::named(paths::APP, &app.name)>{t!(login_and_first_steps)}</a>
            </div>
        }
    });
    view! {
        <article class="card" id=card.id.to_string() aria-label=title.clone() data-state=card.state.to_string()>
            <header>
                <h3>{title.clone()}</h3>
                <Badge tone text=status />
            </header>
            {(card.state == State::Waiting).then(|| view! { <Question card=card.clone() /> })}
            {card.job.clone().map(|job| view! { <Timeline job /> })}
            {app}
        </article>
    }
    .into_any()
}

#[component]
fn Question(card: CardView) -> impl IntoView {
    let fixed = vec![("card", card.id.to_string()), ("signature", card.signature)];
    let (delta, same) = (card.delta, fixed.clone());
    let class = if delta.tick_box.is_some() { "button danger" } else { "button primary" };
    view! {
        <p>{delta.effect.as_ref().map(say)}</p>
        <Changes changes=delta.changes />
        <div class="answers">
            <Form op=ConfirmCard::NAME id=format!("confirm-{}", card.id) fixed>
                {delta.tick_box.map(|text| view! { <TickBox text /> })}
                <button class=class>{delta.button.as_ref().map(say)}</button>
            </Form>
            <ActionButton op=DeclineCard::NAME id=format!("decline-{}", card.id) label=t!(not_now) fixed=same />
        </div>
    }
    .into_any()
}
