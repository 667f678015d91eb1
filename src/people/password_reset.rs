//! A forgotten password, reset by mail. The link goes to the person's address and to nobody in the console.

use std::time::Duration;

use super::password::PasswordHash;
use super::{ACCOUNTS, Account, NewToken, credential, email};
use crate::base::{Error, Result, Secret};
use crate::db::{Conn, sql};
use crate::mail::Letter;
use crate::ops::audit::Record;
use crate::ops::throttle::{self, Limit};
use crate::ops::{Delta, Platform, Via};
use crate::phrase;
use crate::vault::{digest, random_secret};

pub const PATH: &str = "/reset-password";
const LIFETIME: Duration = Duration::from_secs(3600);
const REQUESTS: Limit = Limit { attempts: 3, window: LIFETIME };

/// Answers the same whether or not the address has an account.
pub async fn request(platform: &Platform, typed_email: &str) -> Result<()> {
    let (email, now, token) = (email::parse(typed_email)?, platform.clock.now(), random_secret::<20>()?);
    let bucket = format!("reset/{}", digest(&email));
    let mut conn = platform.db.write(&bucket).await?;
    throttle::attempt(&mut conn, now, &bucket, &[REQUESTS], |wait| phrase!(error_too_many_guesses, wait = wait))
        .await?;
    if let Some(account) = Account::by_email(&mut conn, &email).await? {
        sql!("DELETE FROM password_resets WHERE expires_at <= $1", now).execute(&mut conn).await?;
        sql!(
            "INSERT INTO password_resets (digest, person_id, expires_at) VALUES ($1, $2, $3)",
            digest(token.expose()),
            &account.id,
            now + LIFETIME
        )
        .execute(&mut conn)
        .await?;
        let link = platform.config.console_url(&format!("{PATH}?token={}", token.expose())).into();
        let letter = Letter {
            to: &email,
            language: account.language,
            subject: phrase!(mail_reset_subject),
            text: phrase!(mail_reset_text),
            link: &link,
        };
        letter.post(platform, &mut conn).await?;
    }
    conn.commit().await
}

/// Whose link it is, if it still works.
pub async fn account(platform: &Platform, conn: &mut Conn, token: &Secret) -> Result<Account> {
    let query = sql!(
        "SELECT people.* FROM password_resets JOIN people ON id = person_id WHERE digest = $1 AND expires_at > $2",
        digest(token.expose().trim()),
        platform.clock.now(),
    );
    query.optional(conn).await?.ok_or_else(|| Error::not_found(phrase!(error_reset_link)))
}

/// Sets the password, ends every session, token and key, and begins a new session.
pub async fn complete(platform: &Platform, token: &Secret, password: &Secret) -> Result<NewToken> {
    account(platform, &mut platform.db.read(), token).await?;
    let password = PasswordHash::new("password", password).await?;
    let (mut conn, now) = (platform.db.write(ACCOUNTS).await?, platform.clock.now());
    let account = account(platform, &mut conn, token).await?;
    password.reset(&mut conn, &account.id).await?;
    let record = Record::new(now, Via::Console, "account.password.reset", Delta::new(phrase!(change_password)));
    record.by(&account.email).append(&mut conn, &account.personal_workspace).await?;
    let session = credential::begin_session(&mut conn, &account.id, now).await?;
    conn.commit().await.map(|()| session)
}
