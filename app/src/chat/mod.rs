//! The chat with the assistant, in the drawer or on the simple view's home page.

mod card;
pub(crate) mod markdown;
mod results;
mod setup;
mod transcript;

use countersign_domain::assistant::{
    self, ChatSummary, ConversationId, ListChats, SETUP_ASSISTANT, SendMessage, ShowChat, StopTurn, commands,
};
use countersign_domain::base::{ErrorKind, Phrase, Result};
use countersign_domain::models::{KeyStatus, SetKey, ShowKey};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::ShowPlugin;
use leptos::prelude::*;
use setup::{Offer, SetupAssistant};
pub use transcript::Draft;
use transcript::Transcript;

use crate::components::{ActionButton, Ago, FieldError, Form, Glyph, Icon, typed};
use crate::islands::Composer;
use crate::web::{Visit, paths, say, scene};

#[derive(Default)]
pub struct ChatData {
    chat: Option<assistant::Chat>,
    recent: Vec<ChatSummary>,
    /// Who receives what is written.
    recipient: Option<Phrase>,
    lacks_model: bool,
    setup_assistant: SetupAssistant,
}

impl ChatData {
    /// A closed drawer is drawn empty but for its message box, which is not drawn again when it opens.
    pub async fn load(visit: &Visit, is_visible: bool) -> Result<Self> {
        let lacks_model = |key: &Result<KeyStatus>| key.as_ref().is_ok_and(|key| key.source.is_none());
        if !is_visible {
            return Ok(Self { lacks_model: lacks_model(&visit.read(ShowKey {}).await), ..Self::default() });
        }
        let chat = async {
            let Some(conversation) = visit.conversation.clone() else { return Ok(None) };
            match visit.read(ShowChat { conversation }).await {
                // The cookie is from another workspace or account, or asks for a new chat.
                Err(error) if error.kind == ErrorKind::NotFound => Ok(None),
                chat => chat.map(Some),
            }
        };
        let plugin = visit.read(ShowPlugin { plugin: SETUP_ASSISTANT.to_owned() });
        let (chat, recent, key, plugin) =
            tokio::join!(chat, visit.read(ListChats::default()), visit.read(ShowKey {}), plugin);
        let setup_assistant = match plugin {
            Ok(plugin) if plugin.grants.reads_setup() => SetupAssistant::On,
            Ok(_) => SetupAssistant::Ungranted,
            Err(_) => SetupAssistant::Absent,
        };
        let recipient = Some(match &key {
            Ok(KeyStatus { source: None, .. }) => phrase!(chat_hint_commands),
            Ok(KeyStatus { provider_url: Some(url), .. }) => phrase!(chat_hint_own_provider, url = url),
            Ok(_) => phrase!(chat_hint_provider),
            Err(_) => phrase!(chat_hint_unseen_provider),
        });
        Ok(Self { chat: chat?, recent: recent?.items, recipient, lacks_model: lacks_model(&key), setup_assistant })
    }

    pub fn conversation(&self) -> Option<ConversationId> {
        self.chat.as_ref().map(|chat| chat.conversation.clone())
    }

    pub fn is_busy(&self) -> bool {
        self.chat.as_ref().is_some_and(|chat| chat.running)
    }
}

#[component]
pub fn Chat(data: ChatData, in_drawer: bool) -> impl IntoView {
    let (conversation, is_running) = (data.conversation(), data.is_busy());
    let stop = conversation.as_ref().filter(|_| is_running).map(|conversation| {
        view! { <ActionButton op=StopTurn::NAME id="stop-turn" label=t!(stop_turn) fixed=vec![("conversation", conversation.to_string())] /> }
    });
    let was_missed = |chat: &assistant::Chat| chat.messages.last().is_some_and(|last| last.text == t!(error_setup_off));
    let state = data.setup_assistant;
    let offer = data.chat.as_ref().map_or(!scene().is_simple(), was_missed).then(|| view! { <Offer state /> });
    let content = match data.chat {
        Some(chat) => view! { <Transcript chat /> }.into_any(),
        None => view! { <Welcome lacks_model=data.lacks_model knows_setup={state == SetupAssistant::On} /> }.into_any(),
    };
    view! {
        <section class="chat" id="chat">
            <Toolbar recent=data.recent in_drawer />
            <div class="scroller" tabindex="0" role="group" aria-label=t!(conversation)><div class="stack">{content}{offer}</div></div>
            <footer>
                <div class="stop">{stop}</div>
                <MessageForm conversation lacks_model=data.lacks_model />
                <p class="hint">{data.recipient.as_ref().map(say)}</p>
            </footer>
        </section>
    }
    .into_any()
}

#[component]
fn Toolbar(recent: Vec<ChatSummary>, in_drawer: bool) -> impl IntoView {
    let visit = scene();
    let earlier = |chat: ChatSummary| {
        view! {
            <a href=visit.here_with(&[("chat", chat.id.as_str())]) data-focus="#message">
                <span>{chat.title}</span>
                <Ago time=chat.active_at />
            </a>
        }
    };
    let close = in_drawer.then(|| {
        view! {
            <a id="close-drawer" class="tool" href=visit.here_with(&[("drawer", "closed")]) data-focus="#ask" aria-label=t!(close) title=t!(close)>
                <Icon glyph=Glyph::Close />
            </a>
        }
    });
    view! {
        <header>
            <h2>{t!(assistant)}</h2>
            <details class="menu" hidden=recent.is_empty()>
                <summary class="tool" aria-label=t!(recent_conversations) title=t!(recent_conversations)>
                    <Icon glyph=Glyph::History />
                </summary>
                <div>
                    <a href=paths::CONVERSATIONS><Icon glyph=Glyph::Search />{t!(manage_conversations)}</a>
                    {recent.clone().into_iter().map(earlier).collect_view()}
                </div>
            </details>
            <a class="tool" href=visit.here_with(&[("chat", "new")]) data-focus="#message" aria-label=t!(new_conversation) title=t!(new_conversation)>
                <Icon glyph=Glyph::Plus />
            </a>
            {close}
        </header>
    }
    .into_any()
}

/// An empty chat.
#[component]
fn Welcome(lacks_model: bool, knows_setup: bool) -> impl IntoView {
    let visit = scene();
    let turn_on = (lacks_model && visit.denial(SetKey::ACCESS).is_none())
        .then(|| view! { <a class="button primary" href=paths::AI_SETTINGS>{t!(turn_on_assistant)}</a> });
    let command = |(name, description): (&str, _)| view! { <li><code>{format!("/{name}")}</code> <span>{say(&description)}</span></li> };
    view! {
        <div class="welcome" id="welcome">
            <h3>{if lacks_model { t!(assistant_not_set_up) } else { t!(chat_welcome_title) }}</h3>
            <p class="muted">{if lacks_model { t!(chat_welcome_commands) } else { t!(chat_welcome_text) }}</p>
            {turn_on}
            <div class="actions">
                <CommandButton id="quick-find" label=t!(quick_find) line="/find".to_owned() conversation=None />
                <CommandButton id="quick-status" label=t!(quick_status) line="/status".to_owned() conversation=None />
                {knows_setup.then(|| view! { <CommandButton id="quick-overview" label=t!(what_is_set_up) line="/overview".to_owned() conversation=None /> })}
            </div>
            <details>
                <summary>{t!(quick_commands)}</summary>
                <ul class="command-list">{commands::list(&visit.site.platform.registry).into_iter().map(command).collect_view()}</ul>
            </details>
        </div>
    }
    .into_any()
}

/// Sends a quick command with one click.
#[component]
fn CommandButton(
    #[prop(into)] id: String,
    label: String,
    line: String,
    conversation: Option<ConversationId>,
) -> impl IntoView {
    let fixed = [("text", line)].into_iter().chain(conversation_field(conversation)).collect();
    view! { <ActionButton op=SendMessage::NAME id label fixed next=after_sending() /> }
}

#[component]
fn MessageForm(conversation: Option<ConversationId>, lacks_model: bool) -> impl IntoView {
    let visit = scene();
    let about = visit.query.get("about").cloned();
    let fixed = conversation_field(conversation).into_iter().chain(about.clone().map(|app| ("about", app))).collect();
    let commands = commands::list(&visit.site.platform.registry)
        .iter()
        .map(|(name, label)| ((*name).to_owned(), say(label)))
        .collect();
    // A message that was held back for its key must not return in the page either.
    let held_back = visit.rejected.as_ref().is_some_and(|rejected| rejected.reason == phrase!(error_message_has_key));
    view! {
        <Form op=SendMessage::NAME id="send" fixed next=after_sending()>
            <p class="about" hidden=about.is_none()>{about.as_deref().map(|about| t!(asking_about, name = name_of(about)))}</p>
            <FieldError name="text" />
            <div class="composer">
                <Composer
                    label=t!(message)
                    placeholder=if lacks_model { t!(placeholder_command) } else { t!(placeholder_message) }
                    text=typed("text").filter(|_| !held_back).unwrap_or_default()
                    commands
                    draft_key=format!("draft {}", visit.actor.person)
                    limit=assistant::MAX_MESSAGE_CHARACTERS
                />
                <button class="button primary send" aria-label=t!(send)>
                    <Icon glyph=Glyph::Send />
                </button>
            </div>
        </Form>
    }
    .into_any()
}

fn name_of(about: &str) -> String {
    match about.strip_prefix("finding:") {
        Some(text) => t!(this_finding, text = text),
        None => about.trim_start_matches("plugin:").to_owned(),
    }
}

fn conversation_field(conversation: Option<ConversationId>) -> Option<(&'static str, String)> {
    conversation.map(|conversation| ("conversation", conversation.to_string()))
}

fn after_sending() -> String {
    format!("{}{{conversation}}", scene().here_with(&[("chat", "")]))
}
