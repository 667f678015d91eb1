//! The assistant in the drawer: conversations, quick commands and cards.

mod answer_card;
mod card;
pub mod commands;
mod conversation;
mod drafts;
mod equipment;
mod interrupt;
mod manage;
mod send;
mod show;
mod turn;

pub use answer_card::{ConfirmCard, DeclineCard};
pub use card::{CardId, CardView};
pub use conversation::{ConversationId, chats_topic};
pub use drafts::Drafts;
pub use equipment::{SETUP_ASSISTANT, instructions};
pub use interrupt::{RetryTurn, StopTurn};
pub use manage::{ChatSummary, DeleteChat, ExportChat, ListChats, RenameChat};
pub use send::{MAX_MESSAGE_CHARACTERS, SendMessage};
pub use show::{Chat, Message, ShowChat, Speaker};
pub use turn::Turn;
