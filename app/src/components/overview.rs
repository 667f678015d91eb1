//! What the setup looks like, on the home page and in the chat.

use countersign_domain::base::Phrase;
use countersign_domain::setup::{NextStep, Overview, Part};
use leptos::prelude::*;

use super::{Notice, Tone};
use crate::web::say;

#[component]
pub fn SetupOverview(overview: Overview) -> impl IntoView {
    let Overview { parts, risks, next_steps } = overview;
    let step = |NextStep { text, page }| view! { <li><a href=page>{say(&text)}</a></li> };
    let steps = (!next_steps.is_empty()).then(|| {
        view! { <p class="title">{t!(next_steps)}</p><ol class="listing">{next_steps.into_iter().map(step).collect_view()}</ol> }
    });
    let part = |Part { title, lines, needs }| {
        let body = match needs {
            Some(needed) => view! { <p class="muted">{t!(part_needs, permission = needed.to_string())}</p> }.into_any(),
            None if lines.is_empty() => view! { <p class="muted">{t!(nothing)}</p> }.into_any(),
            None => view! { <Lines lines /> }.into_any(),
        };
        view! { <dt>{say(&title)}</dt><dd>{body}</dd> }
    };
    view! {
        <div class="overview">
            {risks.iter().map(|risk| view! { <Notice tone=Tone::Caution text=say(risk) /> }).collect_view()}
            {steps}
            <details class="more"><summary>{t!(what_is_set_up)}</summary><dl>{parts.into_iter().map(part).collect_view()}</dl></details>
        </div>
    }
    .into_any()
}

#[component]
pub fn Lines(lines: Vec<Phrase>) -> impl IntoView {
    (!lines.is_empty()).then(
        || view! { <ul class="listing">{lines.iter().map(|line| view! { <li>{say(line)}</li> }).collect_view()}</ul> },
    )
}

/// What a plan leaves for a person, with its command apart.
#[component]
pub fn Remark(remark: Phrase) -> impl IntoView {
    let (text, command) = (say(&remark), remark.text_of("command").map(str::to_owned));
    let text = command.as_ref().map_or(text.clone(), |command| text.replace(command, ""));
    view! { <p>{text}</p> {command.map(|command| view! { <code class="condition copy">{command}</code> })} }
}
