use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

type Bundle = FluentBundle<FluentResource>;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[strum(serialize = "en")]
    English,
    #[serde(rename = "de")]
    #[strum(serialize = "de")]
    German,
    #[serde(rename = "es")]
    #[strum(serialize = "es")]
    Spanish,
}

impl Language {
    /// The first language we speak in an `Accept-Language` header, which browsers sort by preference.
    pub fn preferred(header: &str) -> Self {
        header.split(',').find_map(|range| range.trim().split(['-', ';']).next()?.parse().ok()).unwrap_or_default()
    }

    /// The language's name in itself.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::German => "Deutsch",
            Self::Spanish => "Español",
        }
    }

    pub(super) fn bundle(self) -> &'static Bundle {
        static ENGLISH: LazyLock<Bundle> =
            LazyLock::new(|| Language::English.load(include_str!("../../../app/locales/en.ftl")));
        static GERMAN: LazyLock<Bundle> =
            LazyLock::new(|| Language::German.load(include_str!("../../../app/locales/de.ftl")));
        static SPANISH: LazyLock<Bundle> =
            LazyLock::new(|| Language::Spanish.load(include_str!("../../../app/locales/es.ftl")));
        match self {
            Self::English => &ENGLISH,
            Self::German => &GERMAN,
            Self::Spanish => &SPANISH,
        }
    }

    fn load(self, source: &str) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.to_string().parse().into_iter().collect());
        // Isolation marks would end up in terminals, prompts and copied text.
        bundle.set_use_isolating(false);
        // The build has already refused a file with errors.
        let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(resource, _)| resource);
        bundle.add_resource_overriding(resource);
        bundle
    }
}
