//! What `countersign admin` does to accounts. Each act is audited in the personal workspace of the
//! person concerned, where they see it.

use super::account::ACCOUNTS;
use super::credential::Grant;
use super::password::PasswordHash;
use super::{Account, NewToken, View, email};
use crate::base::{Error, Language, Phrase, Result, Secret};
use crate::db::{Conn, sql};
use crate::ops::audit::Record;
use crate::ops::{Credential, Delta, Platform, Via};
use crate::phrase;

pub const ADD_USER: &str = "admin.add_user";

pub async fn add_user(platform: &Platform, typed_email: &str, password: &Secret, server_admin: bool) -> Result<()> {
    let email = email::parse(typed_email)?;
    let password = PasswordHash::new("password", password).await?;
    let title = if server_admin {
        phrase!(change_add_server_admin, email = &email)
    } else {
        phrase!(change_add_account, email = &email)
    };
    let name = email.split('@').next().unwrap_or_default().to_owned();
    let account = Account { server_admin, ..Account::new(email, &name, Language::default(), View::Detailed) };

    let mut conn = platform.db.write(ACCOUNTS).await?;
    account.create(&mut conn, password).await?;
    commit_audited(platform, conn, &account, ADD_USER, title).await
}

/// A personal token that may approve.
pub async fn token(platform: &Platform, typed_email: &str) -> Result<NewToken> {
    let (mut conn, account) = begin(platform, typed_email).await?;
    let token = Grant::new(Credential::ApprovingToken, "countersign admin token", None)?
        .issue(&mut conn, &account.id, platform.clock.now())
        .await?
        .token;
    commit_audited(platform, conn, &account, "admin.token", phrase!(change_admin_token)).await?;
    Ok(token)
}

/// Signs them in with no password, for the demo's link.
pub async fn session(platform: &Platform, typed_email: &str) -> Result<NewToken> {
    let (mut conn, account) = begin(platform, typed_email).await?;
    let session = super::credential::begin_session(&mut conn, &account.id, platform.clock.now()).await?;
    conn.commit().await.map(|()| session)
}

pub async fn reset_password(platform: &Platform, typed_email: &str, password: &Secret) -> Result<()> {
    let password = PasswordHash::new("password", password).await?;
    let (mut conn, account) = begin(platform, typed_email).await?;
    password.reset(&mut conn, &account.id).await?;
    commit_audited(platform, conn, &account, "admin.reset_password", phrase!(change_password)).await
}

/// Tells the server admins of an act that concerns the whole server.
pub async fn record(platform: &Platform, command: &str) -> Result<()> {
    let mut conn = platform.db.write(ACCOUNTS).await?;
    let told = sql!("SELECT personal_workspace FROM people WHERE server_admin = 1").all(&mut conn).await?;
    let (op, title) =
        (format!("admin.{}", command.replace('-', "_")), phrase!(change_admin_command, command = command));
    for (workspace,) in told {
        Record::new(platform.clock.now(), Via::Shell, &op, Delta::new(title.clone()))
            .append(&mut conn, &workspace)
            .await?;
    }
    conn.commit().await
}

async fn begin(platform: &Platform, typed_email: &str) -> Result<(Conn, Account)> {
    let email = email::parse(typed_email)?;
    let mut conn = platform.db.write(ACCOUNTS).await?;
    let account = Account::by_email(&mut conn, &email).await?;
    Ok((conn, account.ok_or_else(|| Error::not_found(phrase!(error_no_account, email = email)))?))
}

async fn commit_audited(platform: &Platform, mut conn: Conn, account: &Account, op: &str, title: Phrase) -> Result<()> {
    Record::new(platform.clock.now(), Via::Shell, op, Delta::new(title))
        .append(&mut conn, &account.personal_workspace)
        .await?;
    conn.commit().await
}
