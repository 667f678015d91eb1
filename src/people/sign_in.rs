use std::net::IpAddr;
use std::time::Duration;

use super::{Account, NewToken, credential, email, password};
use crate::base::{Error, ErrorKind, Result, Secret};
use crate::ops::Platform;
use crate::ops::throttle::{self, Limit};
use crate::phrase;
use crate::vault::digest;

/// Higher than the limit for one address, so that a stranger cannot lock the owner out cheaply.
const GUESSES_FROM_ANYWHERE: Limit = Limit { attempts: 120, window: Duration::from_secs(3600) };

/// Begins a session. Neither the answer nor the throttling tells whether the account exists.
pub async fn sign_in(platform: &Platform, typed_email: &str, password: &Secret, from: IpAddr) -> Result<NewToken> {
    let email = email::normalise(typed_email).replace('\0', "");
    let account_bucket = format!("sign-in/{}", digest(&email));
    let buckets =
        [(format!("{account_bucket}/{from}"), password::GUESSES), (account_bucket.clone(), GUESSES_FROM_ANYWHERE)];

    // Counted before the check, or parallel guesses would all get through.
    let mut conn = platform.db.write(&account_bucket).await?;
    for (bucket, limit) in &buckets {
        throttle::attempt(&mut conn, platform.clock.now(), bucket, &[*limit], |wait| {
            phrase!(error_too_many_guesses, wait = wait)
        })
        .await?;
    }
    conn.commit().await?;

    let wrong = || Error::new(ErrorKind::Unauthenticated, phrase!(error_sign_in));
    let verified = password::verify(&mut platform.db.read(), &email, password).await?.ok_or_else(wrong)?;
    let mut conn = platform.db.write(&account_bucket).await?;
    let account = Account::by_email(&mut conn, &email).await?.ok_or_else(wrong)?;
    if !verified.still_holds(&mut conn, &account.id).await? {
        return Err(wrong());
    }
    for (bucket, _) in &buckets {
        throttle::forget(&mut conn, bucket).await?;
    }
    let session = credential::begin_session(&mut conn, &account.id, platform.clock.now()).await?;
    conn.commit().await?;
    Ok(session)
}
