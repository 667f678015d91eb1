//! Plugins: their files, what is installed in a workspace, and the servers that run for it.

pub mod author;
mod configure;
mod definitions;
mod hub;
mod install;
mod launch;
mod listing;
mod manifest;
mod package;
mod plugin;
mod reach;
mod remove;
mod setup;
mod show;
mod source;
pub mod supervisor;
mod template;
mod values;

pub use configure::{ConfigurePlugin, RemoveSecret, SetSecret};
pub use definitions::AcceptDefinitions;
pub use hub::{HubEntry, ListHub};
pub use install::{InstallPlugin, StartServers};
pub use listing::Listing;
pub use manifest::{Hook, Manifest};
pub use package::{Package, Upload};
pub use plugin::{Plugin, PluginId};
pub use reach::{ApproveHost, RevokeHost, ShareFolder, UnshareFolder};
pub use remove::{ErasePlugin, RemovePlugin, erase_all};
pub use setup::{Installed, Offered, READS, Setup};
pub use show::{FunctionView, ListFunctions, ListPlugins, PluginLogs, PluginSummary, PluginView, ShowPlugin};
pub use values::{SecretView, Setting, SettingType, SettingView};
