//! The one-time link that creates the first server admin.

use serde::Deserialize;
use strum::{Display, EnumString, VariantArray};

use super::account::ACCOUNTS;
use super::password::PasswordHash;
use super::{Account, NewToken, View, credential, email, workspace};
use crate::base::{Error, Language, Name, Result, Secret};
use crate::db::{Conn, sql};
use crate::ops::audit::Record;
use crate::ops::{Delta, Platform, Via, WorkspaceId};
use crate::phrase;
use crate::vault::{digest, random_secret};

/// Who the server is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Purpose {
    Person,
    Household,
    Company,
}

#[derive(Deserialize)]
pub struct Claim {
    pub token: Secret,
    pub name: String,
    pub email: String,
    pub password: Secret,
    pub purpose: Purpose,
}

/// A fresh token for the link, in place of this server's earlier one, as long as there is no server admin.
pub async fn new_token(platform: &Platform) -> Result<Option<Secret>> {
    let mut conn = platform.db.write(ACCOUNTS).await?;
    if is_claimed(&mut conn).await? {
        return Ok(None);
    }
    let token = random_secret::<20>()?;
    sql!("DELETE FROM first_run_links WHERE machine = $1", &platform.machine).execute(&mut conn).await?;
    sql!("INSERT INTO first_run_links (digest, machine) VALUES ($1, $2)", digest(token.expose()), &platform.machine)
        .execute(&mut conn)
        .await?;
    conn.commit().await?;
    Ok(Some(token))
}

pub async fn is_claimed(conn: &mut Conn) -> Result<bool> {
    sql!("SELECT id FROM people WHERE server_admin = 1 LIMIT 1").exists(conn).await
}

pub async fn require_valid(conn: &mut Conn, token: &Secret) -> Result<()> {
    let is_known =
        sql!("SELECT digest FROM first_run_links WHERE digest = $1", digest(token.expose())).exists(conn).await?;
    if !is_known || is_claimed(conn).await? {
        return Err(Error::not_found(phrase!(error_first_run_link)));
    }
    Ok(())
}

/// Creates the server admin, with a team and a view to suit, and signs them in.
pub async fn claim(platform: &Platform, claim: Claim, language: Language) -> Result<NewToken> {
    require_valid(&mut platform.db.read(), &claim.token).await?;
    let (team, view) = match claim.purpose {
        Purpose::Person => (None, View::Simple),
        Purpose::Household => (Some(phrase!(team_household)), View::Simple),
        Purpose::Company => (Some(phrase!(team_company)), View::Detailed),
    };
    let name = Name::parse("name", &claim.name)?;
    let account =
        Account { server_admin: true, ..Account::new(email::parse(&claim.email)?, name.as_str(), language, view) };
    let password = PasswordHash::new("password", &claim.password).await?;

    let (mut conn, now) = (platform.db.write(ACCOUNTS).await?, platform.clock.now());
    require_valid(&mut conn, &claim.token).await?;
    sql!("DELETE FROM first_run_links").execute(&mut conn).await?;
    account.create(&mut conn, password).await?;
    let created = Delta::new(phrase!(change_add_server_admin, email = &account.email));
    Record::new(now, Via::Console, "server.claim", created)
        .by(&account.email)
        .append(&mut conn, &account.personal_workspace)
        .await?;
    if let Some(team) = team {
        workspace::create(
            &mut conn,
            &WorkspaceId::generate(),
            &account,
            Some(&Name::parse("name", &team.say(language))?),
        )
        .await?;
    }
    let session = credential::begin_session(&mut conn, &account.id, now).await?;
    conn.commit().await?;
    Ok(session)
}
