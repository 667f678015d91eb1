//! Signed requests: ours and those sent to us follow Standard Webhooks, and Slack's follow its own scheme.

use std::time::Duration;

use data_encoding::{BASE64, HEXLOWER};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::base::{Error, Result, Secret, Timestamp};
use crate::vault;

/// How far a request's own time may be from ours. Its id must be remembered for longer.
pub const TOLERANCE: Duration = Duration::from_secs(300);
const PREFIX: &str = "whsec_";

pub fn new_secret() -> Result<Secret> {
    Ok(format!("{PREFIX}{}", BASE64.encode(vault::random_secret::<20>()?.expose().as_bytes())).into())
}

/// The value of the header `webhook-signature`.
pub fn sign(secret: &Secret, id: &str, time: &str, body: &[u8]) -> Result<String> {
    let mac = standard(secret, id, time, body).ok_or_else(|| Error::internal("a webhook's secret is damaged"))?;
    Ok(format!("v1,{}", BASE64.encode(&mac.finalize().into_bytes())))
}

/// A sender may give several signatures, of which one must be right.
pub fn verify(secret: &Secret, id: &str, time: &str, body: &[u8], signatures: &str, now: Timestamp) -> bool {
    let mut given = signatures.split(' ').filter_map(|one| BASE64.decode(one.strip_prefix("v1,")?.as_bytes()).ok());
    is_fresh(time, now)
        && standard(secret, id, time, body).is_some_and(|mac| given.any(|one| mac.clone().verify_slice(&one).is_ok()))
}

pub fn verify_slack(secret: &Secret, time: &str, body: &[u8], signature: &str, now: Timestamp) -> bool {
    let given = signature.strip_prefix("v0=").and_then(|hex| HEXLOWER.decode(hex.as_bytes()).ok());
    let mac = mac(secret.expose().as_bytes(), &format!("v0:{time}:"), body);
    is_fresh(time, now) && mac.zip(given).is_some_and(|(mac, given)| mac.verify_slice(&given).is_ok())
}

fn standard(secret: &Secret, id: &str, time: &str, body: &[u8]) -> Option<Hmac<Sha256>> {
    mac(&BASE64.decode(secret.expose().strip_prefix(PREFIX)?.as_bytes()).ok()?, &format!("{id}.{time}."), body)
}

fn mac(key: &[u8], head: &str, body: &[u8]) -> Option<Hmac<Sha256>> {
    Some(Hmac::<Sha256>::new_from_slice(key).ok()?.chain_update(head).chain_update(body))
}

fn is_fresh(seconds: &str, now: Timestamp) -> bool {
    seconds.parse::<i64>().is_ok_and(|seconds| seconds.abs_diff(now.0 / 1000) <= TOLERANCE.as_secs())
}
