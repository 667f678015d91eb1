//! Telling people what happens: by mail, in a chat channel, or by a signed webhook. And who may tell us.

mod channel;
mod delivery;
mod event_source;
mod rule;
pub mod signature;

pub use channel::{BindChannel, Channel, ListChannels, UnbindChannel};
pub use delivery::{Deliver, Setback};
pub use event_source::EventSource;
pub use rule::{AddNotification, ListNotifications, Notification, RemoveNotification, TestNotification};

pub const PATH: &str = "/dashboard/settings/notifications";
