//! Encryption, signatures and randomness.

mod master_key;

use aes_gcm::aead::{Aead, Payload};
use aes_gcm::{Aes256Gcm, KeyInit};
use data_encoding::{BASE32_DNSSEC, BASE64URL_NOPAD, HEXLOWER};
use hmac::{Hmac, Mac};
pub use master_key::MasterKeyFile;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::base::{Error, Result, Secret};

const NONCE_BYTES: usize = 12;

/// Encrypts with AES-256-GCM and signs with HMAC-SHA-256, under two keys derived from one.
pub struct Vault {
    cipher: Aes256Gcm,
    signer: Hmac<Sha256>,
}

impl Vault {
    /// `key` must be random, as from [`random_secret`]; it is not stretched like a password.
    pub fn new(key: &Secret) -> Result<Self> {
        let root = Hmac::<Sha256>::new_from_slice(key.expose().trim().as_bytes())?;
        let derive = |purpose: &str| root.clone().chain_update(purpose).finalize().into_bytes();
        Ok(Self { cipher: Aes256Gcm::new(&derive("encrypt")), signer: Hmac::new_from_slice(&derive("sign"))? })
    }

    /// The result opens only with the same `binding`, so it is useless if copied to another row.
    pub fn seal(&self, binding: &str, secret: &Secret) -> Result<Vec<u8>> {
        self.seal_bytes(binding, secret.expose().as_bytes())
    }

    pub fn open(&self, binding: &str, sealed: &[u8]) -> Option<Secret> {
        String::from_utf8(self.open_bytes(binding, sealed)?).ok().map(Secret::from)
    }

    pub fn seal_bytes(&self, binding: &str, msg: &[u8]) -> Result<Vec<u8>> {
        let nonce = random::<NONCE_BYTES>()?;
        let sealed =
            self.cipher.encrypt(&nonce.into(), Payload { msg, aad: binding.as_bytes() }).map_err(Error::internal)?;
        Ok([nonce.as_slice(), &sealed].concat())
    }

    pub fn open_bytes(&self, binding: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        self.cipher.decrypt(nonce.into(), Payload { msg, aad: binding.as_bytes() }).ok()
    }

    /// For what we sealed ourselves, so that failing is a fault.
    pub fn open_json<T: DeserializeOwned>(&self, binding: &str, sealed: &[u8]) -> Result<T> {
        let bytes = self
            .open_bytes(binding, sealed)
            .ok_or_else(|| Error::internal(format_args!("cannot decrypt {binding}")))?;
        Ok(serde_json::from_slice(&bytes)?)
    }

    /// A signature for one `purpose` is worthless for any other.
    pub fn sign(&self, purpose: &str, claim: &impl Serialize) -> Result<String> {
        Ok(HEXLOWER.encode(&self.mac(purpose, claim)?.finalize().into_bytes()))
    }

    pub fn verify(&self, purpose: &str, claim: &impl Serialize, signature: &str) -> bool {
        match (self.mac(purpose, claim), HEXLOWER.decode(signature.as_bytes())) {
            (Ok(mac), Ok(signature)) => mac.verify_slice(&signature).is_ok(),
            _ => false,
        }
    }

    /// A claim and its signature as one string that fits in an address or a cookie. It is readable.
    pub fn issue(&self, purpose: &str, claim: &impl Serialize) -> Result<String> {
        let claim = BASE64URL_NOPAD.encode(&serde_json::to_vec(claim)?);
        Ok(format!("{claim}.{}", self.sign(purpose, &claim)?))
    }

    pub fn redeem<T: DeserializeOwned>(&self, purpose: &str, issued: &str) -> Option<T> {
        let (claim, _) = issued.split_once('.').filter(|(claim, signature)| self.verify(purpose, claim, signature))?;
        serde_json::from_slice(&BASE64URL_NOPAD.decode(claim.as_bytes()).ok()?).ok()
    }

    fn mac(&self, purpose: &str, claim: &impl Serialize) -> Result<Hmac<Sha256>> {
        Ok(self.signer.clone().chain_update(serde_json::to_vec(&(purpose, claim))?))
    }
}

/// `BYTES` random bytes as lower-case letters and digits, which are easy to type on a phone.
pub fn random_secret<const BYTES: usize>() -> Result<Secret> {
    Ok(BASE32_DNSSEC.encode(&random::<BYTES>()?).into())
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    HEXLOWER.encode(&Sha256::digest(bytes))
}

fn random<const BYTES: usize>() -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vault(key: &str) -> Vault {
        Vault::new(&key.into()).unwrap()
    }

    #[test]
    fn a_sealed_secret_opens_only_with_its_key_and_binding() {
        let sealed = vault("one").seal("ws-a/key", &"hunter2".into()).unwrap();
        assert_eq!(vault("one").open("ws-a/key", &sealed).unwrap().expose(), "hunter2");
        assert!(vault("one").open("ws-b/key", &sealed).is_none());
        assert!(vault("two").open("ws-a/key", &sealed).is_none());
    }

    #[test]
    fn each_sealing_has_a_fresh_nonce() {
        let seal = || vault("one").seal("binding", &"hunter2".into()).unwrap();
        assert_ne!(seal()[..NONCE_BYTES], seal()[..NONCE_BYTES]);
    }

    #[test]
    fn an_issued_claim_is_redeemed_only_unchanged_and_for_its_purpose() {
        let vault = vault("one");
        let issued = vault.issue("pass", &7).unwrap();
        assert_eq!(vault.redeem("pass", &issued), Some(7));
        assert_eq!(vault.redeem::<i32>("card", &issued), None);
        assert_eq!(vault.redeem::<i32>("pass", &issued.replacen("Nw", "OA", 1)), None);
    }
}
