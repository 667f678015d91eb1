//! The settings, secrets and connections that a plugin asks for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Plugin;
use crate::base::{Phrase, Result};
use crate::connections::{Connection, ConnectionKind};
use crate::ops::{Actor, Context, Named, Permission};
use crate::phrase;

const MAX_CHARACTERS: usize = 4000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    #[serde(rename = "type")]
    pub kind: SettingType,
    pub description: String,
    pub required: bool,
    pub default: Option<Value>,
    /// Shown as the field's hint.
    pub example: Option<String>,
    /// The only values allowed, if there are only some.
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SettingType {
    #[default]
    String,
    Number,
    Boolean,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SecretSlot {
    pub description: String,
    pub required: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConnectionSlot {
    pub kind: ConnectionKind,
    #[serde(default)]
    pub description: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct ConnectionView {
    pub name: String,
    #[serde(flatten)]
    pub slot: ConnectionSlot,
    /// The workspace's connections that would fit. Absent without `connections.manage`.
    pub choices: Option<Vec<String>>,
    /// The one that it has, if that is visible to you.
    pub connection: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct SettingView {
    pub name: String,
    #[serde(flatten)]
    pub setting: Setting,
    /// False without `settings.read`.
    pub is_visible: bool,
    pub value: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct SecretView {
    pub name: String,
    #[serde(flatten)]
    pub slot: SecretSlot,
    /// Absent without `secrets.read`.
    pub is_set: Option<bool>,
}

impl Default for SecretSlot {
    fn default() -> Self {
        Self { description: String::new(), required: true }
    }
}

impl Setting {
    /// The value in this setting's type, from that or from text as it was typed. A blank one is none.
    pub(super) fn accept(&self, name: &str, given: Value) -> Result<Option<Value>, Phrase> {
        let text = text(&given);
        let text = text.trim();
        let value = match self.kind {
            _ if text.is_empty() => return Ok(None),
            _ if given.is_array() || given.is_object() || text.chars().count() > MAX_CHARACTERS => None,
            SettingType::String => Some(text.into()),
            SettingType::Number => text.parse().ok().map(Value::Number),
            SettingType::Boolean => text.to_lowercase().parse().ok().map(Value::Bool),
        };
        let wanted = match self.kind {
            _ if !self.choices.is_empty() => phrase!(one_of, choices = self.choices.join(", ")),
            SettingType::String => phrase!(text_up_to, limit = MAX_CHARACTERS),
            SettingType::Number => phrase!(number_with_point),
            SettingType::Boolean => phrase!(shape_bool),
        };
        let is_choice = self.choices.is_empty() || self.choices.iter().any(|choice| choice == text);
        value.filter(|_| is_choice).map(Some).ok_or_else(|| phrase!(error_setting, name = name, wanted = wanted))
    }
}

impl Plugin {
    /// Its value, else its default, as text.
    pub fn setting(&self, name: &str) -> Option<String> {
        self.settings.get(name).or(self.manifest.settings.get(name)?.default.as_ref()).map(text)
    }

    pub fn missing_settings(&self) -> impl Iterator<Item = &String> {
        let required = self.manifest.settings.iter().filter(|(_, setting)| setting.required);
        required.map(|(name, _)| name).filter(|name| self.setting(name).is_none())
    }

    pub fn missing_secrets(&self) -> impl Iterator<Item = &String> {
        let required = self.manifest.secrets.iter().filter(|(_, slot)| slot.required);
        required.map(|(name, _)| name).filter(|name| !self.secrets.contains(*name))
    }

    pub fn setting_views(&self, reader: &Actor) -> Vec<SettingView> {
        let is_visible = reader.permissions.contains(&Permission::SettingsRead);
        let view = |(name, setting): (&String, &Setting)| SettingView {
            name: name.clone(),
            setting: setting.clone(),
            is_visible,
            value: self.setting(name).filter(|_| is_visible),
        };
        self.manifest.settings.iter().map(view).collect()
    }

    pub fn missing_connections(&self) -> impl Iterator<Item = &String> {
        self.manifest.connections.keys().filter(|name| !self.connections.contains_key(*name))
    }

    /// All that it cannot start without.
    pub fn missing(&self) -> impl Iterator<Item = &String> {
        self.missing_settings().chain(self.missing_secrets()).chain(self.missing_connections())
    }

    /// Of a placeholder that is no secret.
    pub(super) fn value(&self, placeholder: &str) -> Option<String> {
        match placeholder.split_once('.')? {
            ("settings", name) => self.setting(name),
            ("connections", rest) => {
                rest.split_once('.').and_then(|(name, field)| self.connections.get(name)?.field(field))
            }
            _ => None,
        }
    }

    pub async fn connection_views(&self, cx: &mut Context) -> Result<Vec<ConnectionView>> {
        let is_visible =
            cx.actor.permissions.contains(&Permission::ConnectionsManage) && !self.manifest.connections.is_empty();
        let all = if is_visible { Some(Connection::all(cx).await?) } else { None };
        let view = |(name, slot): (&String, &ConnectionSlot)| ConnectionView {
            name: name.clone(),
            slot: slot.clone(),
            choices: all
                .as_ref()
                .map(|all| all.iter().filter(|one| one.kind() == slot.kind).map(|one| one.name.clone()).collect()),
            connection: self.connections.get(name).filter(|_| is_visible).map(|given| given.name.clone()),
        };
        Ok(self.manifest.connections.iter().map(view).collect())
    }

    pub fn secret_views(&self, reader: &Actor) -> Vec<SecretView> {
        let is_visible = reader.permissions.contains(&Permission::SecretsRead);
        let view = |(name, slot): (&String, &SecretSlot)| SecretView {
            name: name.clone(),
            slot: slot.clone(),
            is_set: is_visible.then(|| self.secrets.contains(name)),
        };
        self.manifest.secrets.iter().map(view).collect()
    }
}

pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
