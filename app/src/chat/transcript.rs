use countersign_domain::assistant::{Chat, Message, RetryTurn, Speaker};
use countersign_domain::ops::Operation;
use leptos::prelude::*;

use super::card::Card;
use super::markdown::{self, Links};
use super::results::CommandResult;
use crate::components::{ActionButton, Glyph, Icon, Notice, Tone};
use crate::web::scene;

/// Finished messages are in the log, which screen readers announce once. The draft is outside it.
#[component]
pub fn Transcript(chat: Chat) -> impl IntoView {
    let written =
        chat.messages.iter().filter(|message| message.role == Speaker::User).map(|message| message.text.as_str());
    let links = Links::new(&scene().site.platform.config.public_url, written);
    let messages =
        chat.messages.iter().enumerate().map(|(index, message)| entry(&chat, index, message, &links)).collect_view();
    let retry = chat.can_retry.then(|| {
        view! { <ActionButton op=RetryTurn::NAME id="retry-turn" label=t!(try_again) fixed=vec![("conversation", chat.conversation.to_string())] /> }
    });
    view! {
        <div class="transcript" id=chat.conversation.to_string()>
            <div role="log" aria-label=t!(messages)>{messages}</div>
            {chat.running.then(|| view! { <Draft text=chat.draft.clone() /> })}
            {retry}
        </div>
    }
    .into_any()
}

/// The reply while it streams. Its links come alive when it is finished.
#[component]
pub fn Draft(text: Option<String>) -> impl IntoView {
    let html = text.map(|text| markdown::render(&text, &Links::default())).unwrap_or_default();
    view! { <div id="draft" class="reply draft" aria-hidden="true" inner_html=html></div> }
}

fn entry(chat: &Chat, index: usize, message: &Message, links: &Links) -> AnyView {
    let text = message.text.clone();
    if let Some(card) = chat.cards.iter().find(|card| Some(&card.id) == message.card.as_ref()) {
        return view! { <Card card=card.clone() /> }.into_any();
    }
    match (message.role, &message.op, &message.result) {
        (Speaker::User, ..) => view! { <p class="said">{text}</p> }.into_any(),
        (Speaker::Assistant, ..) => {
            view! { <div class="reply" inner_html=markdown::render(&text, links)></div> }.into_any()
        }
        (Speaker::Notice, ..) => view! { <Notice tone=Tone::Neutral text /> }.into_any(),
        (Speaker::Tool, Some(op), Some(result)) => {
            view! { <CommandResult op=op.clone() result=result.clone() index conversation=chat.conversation.clone() /> }
                .into_any()
        }
        (Speaker::Tool, ..) => view! { <p class="step"><Icon glyph=Glyph::Check />{text}</p> }.into_any(),
        (Speaker::Refusal, ..) => {
            view! { <p class="step"><Icon glyph=Glyph::Close />{t!(step_refused, step = text)}</p> }.into_any()
        }
    }
}
