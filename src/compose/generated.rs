//! The values of an app's variables. Those that Coolify's templates ask to have generated all follow from one seed,
//! so they stay the same through restarts, updates and restores.

use std::collections::BTreeMap;

use data_encoding::{BASE64, HEXLOWER};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use url::{Position, Url};

use crate::base::Secret;

const ALPHANUMERIC: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone)]
pub struct Variables {
    /// Where people open the app.
    pub url: Url,
    pub seed: Secret,
    /// Taken as they are.
    pub given: BTreeMap<String, String>,
    /// The recipe's. They may name other variables.
    pub written: BTreeMap<String, String>,
}

impl Variables {
    /// For checking a file before there is an app.
    pub fn sample(written: BTreeMap<String, String>) -> Result<Self, url::ParseError> {
        let given = ["COUNTERSIGN_USER", "COUNTERSIGN_PASSWORD"].map(|name| (name.to_owned(), "sample".to_owned()));
        Ok(Self { url: "https://app.example.com".parse()?, seed: "sample".into(), given: given.into(), written })
    }

    pub fn origin(&self) -> &str {
        &self.url[..Position::AfterPort]
    }

    /// With its port, if it has one.
    pub fn host(&self) -> &str {
        &self.url[Position::BeforeHost..Position::AfterPort]
    }

    pub(super) fn fixed(&self, name: &str) -> Option<String> {
        let own = match name {
            "COUNTERSIGN_HOSTNAME" => self.url.host_str(),
            _ if name == "COUNTERSIGN_URL" || name.starts_with("SERVICE_URL_") => Some(self.origin()),
            _ if name == "COUNTERSIGN_HOST" || name.starts_with("SERVICE_FQDN_") => Some(self.host()),
            _ => self.given.get(name).map(String::as_str),
        };
        own.map(str::to_owned)
    }

    /// For `SERVICE_<KIND>_<ID>` and `SERVICE_<KIND>_<LENGTH>_<ID>`.
    pub(super) fn generate(&self, name: &str) -> Option<String> {
        let (kind, id) = name.strip_prefix("SERVICE_")?.split_once('_')?;
        let length = id.split('_').next()?.parse().ok().filter(|length| [32, 64, 128].contains(length)).unwrap_or(32);
        let keyed = Hmac::<Sha256>::new_from_slice(self.seed.expose().as_bytes()).ok()?.chain_update(name);
        let bytes = (0..4_u8).flat_map(|block| keyed.clone().chain_update([block]).finalize().into_bytes());
        let bytes: Vec<u8> = bytes.take(length).collect();
        let letters = |among: usize| -> String {
            bytes
                .iter()
                .filter_map(|byte| ALPHANUMERIC.get(usize::from(*byte) % among))
                .map(|&c| char::from(c))
                .collect()
        };
        match kind {
            "USER" | "LOWERCASEUSER" => Some(format!("{:.16}", letters(26))),
            // Templates mean any text by `BASE64`.
            "PASSWORD" | "BASE64" => Some(letters(ALPHANUMERIC.len())),
            "PASSWORDWITHSYMBOLS" => Some(format!("{:.1$}-aA1", letters(ALPHANUMERIC.len()), length - 4)),
            "REALBASE64" => Some(BASE64.encode(&bytes)),
            "HEX" => Some(format!("{:.length$}", HEXLOWER.encode(&bytes))),
            _ => None,
        }
    }
}
