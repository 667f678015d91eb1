//! Telling people what happens: by mail, in a chat channel, or by a signed webhook.

mod channel;
mod delivery;
mod rule;
pub mod signature;

pub use channel::{BindChannel, Channel, ListChannels, UnbindChannel};
pub use delivery::{Deliver, Setback};
pub use rule::{AddNotification, ListNotifications, Notification, RemoveNotification, TestNotification};

pub const PATH: &str = "/dashboard/settings/notifications";
