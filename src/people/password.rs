use std::time::Duration;

use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};
use argon2::{Algorithm, Argon2, Params, Version};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Semaphore;

use crate::base::{Error, Result, Secret};
use crate::db::{Conn, sql};
use crate::ops::request::Request;
use crate::ops::throttle::{self, Limit};
use crate::ops::{Access, Context, Delta, Nothing, Operation, Outcome, PersonId, Prepare, Write};
use crate::phrase;

const MIN_CHARACTERS: usize = 8;
const MAX_CHARACTERS: usize = 1000;
pub(super) const GUESSES: Limit = Limit { attempts: 8, window: Duration::from_secs(300) };

/// One of OWASP's settings for Argon2id. Above 32 MiB, glibc hands the memory straight back.
const MEMORY_KIB: u32 = 46 * 1024;
/// Bounds the memory that a flood of sign-ins can take.
static HASHING: Semaphore = Semaphore::const_new(2);

pub struct PasswordHash(pub(super) String);

impl PasswordHash {
    pub(super) async fn new(field: &str, password: &Secret) -> Result<Self> {
        if !(MIN_CHARACTERS..=MAX_CHARACTERS).contains(&password.expose().chars().count()) {
            return Err(Error::invalid(
                field,
                phrase!(error_password_length, min = MIN_CHARACTERS, max = MAX_CHARACTERS),
            ));
        }
        hashing(password, |argon2, password| argon2.hash_password(password).map(|hash| Self(hash.to_string())))
            .await?
            .map_err(Error::internal)
    }

    /// For a forgotten password. Whoever had the account until now keeps no token or key either.
    pub(super) async fn reset(self, conn: &mut Conn, person: &PersonId) -> Result<()> {
        self.store(conn, person).await?;
        sql!("DELETE FROM credentials WHERE person_id = $1", person).execute(conn).await?;
        for workspace in super::memberships(conn, person).await? {
            Request::withdraw_orphaned(conn, &workspace.id).await?;
        }
        Ok(())
    }

    /// Whether the password is still this one. It stays so until the transaction ends.
    pub(super) async fn still_holds(&self, conn: &mut Conn, person: &PersonId) -> Result<bool> {
        conn.include(person.as_str()).await?;
        sql!("SELECT id FROM people WHERE id = $1 AND password_hash = $2", person, &self.0).exists(conn).await
    }

    /// Ends the person's sessions and reset links, which the old password's thief may hold.
    async fn store(self, conn: &mut Conn, person: &PersonId) -> Result<()> {
        conn.include(person.as_str()).await?;
        sql!("UPDATE people SET password_hash = $1 WHERE id = $2", self.0, person).execute(conn).await?;
        sql!("DELETE FROM credentials WHERE person_id = $1 AND kind = 'session'", person).execute(conn).await?;
        sql!("DELETE FROM password_resets WHERE person_id = $1", person).execute(conn).await?;
        conn.announce(person.as_str());
        Ok(())
    }
}

/// The stored hash, if the password matches it. It takes as long for an address with no account.
pub(super) async fn verify(conn: &mut Conn, email: &str, password: &Secret) -> Result<Option<PasswordHash>> {
    let stored: Option<String> = sql!("SELECT password_hash FROM people WHERE email = $1", email).value(conn).await?;
    hashing(password, |argon2, password| {
        let Some(stored) = stored else {
            std::hint::black_box(argon2.hash_password(password).ok());
            return None;
        };
        argon2.verify_password(password, &phc::PasswordHash::new(&stored).ok()?).ok().map(|()| PasswordHash(stored))
    })
    .await
}

async fn hashing<T: Send + 'static>(
    password: &Secret,
    work: impl FnOnce(Argon2, &[u8]) -> T + Send + 'static,
) -> Result<T> {
    let params = Params::new(MEMORY_KIB, 1, 1, None).map_err(Error::internal)?;
    let (turn, password) = (HASHING.acquire().await?, password.clone());
    Ok(tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work(Argon2::new(Algorithm::Argon2id, Version::V0x13, params), password.expose().as_bytes())
    })
    .await?)
}

/// Proof that the person has just typed their password again.
pub struct Reauthenticated(());

impl Reauthenticated {
    pub async fn by(cx: &mut Context, field: &str, password: &Secret) -> Result<Self> {
        let bucket = format!("password/{}", cx.actor.person);
        let mut conn = cx.platform.db.write(&bucket).await?;
        throttle::attempt(&mut conn, cx.now(), &bucket, &[GUESSES], |wait| {
            phrase!(error_too_many_guesses, wait = wait)
        })
        .await?;
        conn.commit().await?;
        if verify(&mut cx.conn, &cx.actor.email, password).await?.is_none() {
            return Err(Error::invalid(field, phrase!(error_current_password)));
        }
        Ok(Self(()))
    }
}

/// Changes your password, and signs you out of every browser.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangePassword {
    pub current: Secret,
    pub new: Secret,
}

impl Operation for ChangePassword {
    const NAME: &str = "account.password.set";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Prepare<ChangePassword> for PasswordHash {
    async fn prepare(change: &ChangePassword, cx: &mut Context) -> Result<Self> {
        Reauthenticated::by(cx, "current", &change.current).await?;
        Self::new("new", &change.new).await
    }
}

impl Write for ChangePassword {
    type Prepared = PasswordHash;

    async fn preview(&self, _: &mut Context, _: &PasswordHash) -> Result<Delta> {
        Ok(Delta::new(phrase!(change_password)).personal())
    }

    async fn apply(self, cx: &mut Context, hash: PasswordHash) -> Result<Outcome<Nothing>> {
        hash.store(&mut cx.conn, &cx.actor.person).await?;
        Ok(Outcome::done(Nothing {}))
    }
}
