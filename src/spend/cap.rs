//! What each person may spend on the server's key in a month, in all their workspaces together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::month_of;
use crate::base::{Cost, Dollars, Error, Phrase, Result, Timestamp};
use crate::db::{Conn, Json, sql};
use crate::ops::{Access, Context, Delta, List, Nothing, Operation, Outcome, PersonId, Read, Write};
use crate::phrase;

const DEFAULT: Dollars = Dollars::whole(10);
/// In place of a person: everyone who has no cap of their own.
const EVERYONE: &str = "";

/// What they may spend, and what they have.
pub(super) async fn of(conn: &mut Conn, person: &str, now: Timestamp) -> Result<(Dollars, Cost)> {
    let cap =
        sql!("SELECT cap FROM server_key_caps WHERE person IN ($1, $2) ORDER BY person DESC LIMIT 1", person, EVERYONE);
    let spent = sql!("SELECT cost FROM server_key_usage WHERE person_id = $1 AND month = $2", person, month_of(now));
    let cap = cap.value::<Json<Dollars>>(conn).await?.map_or(DEFAULT, |cap| cap.0);
    Ok((cap, Cost(spent.value(conn).await?.unwrap_or_default())))
}

/// Shows what people have spent on the server's key this month, and their caps.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowCaps {
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Caps {
    pub default_usd: Dollars,
    /// Those who have spent something, or have a cap of their own.
    #[serde(flatten)]
    pub people: List<PersonCap>,
}

#[derive(Serialize, JsonSchema)]
pub struct PersonCap {
    pub person: String,
    pub monthly_usd: Dollars,
    /// False if it is everyone's.
    pub is_own: bool,
    pub spent_usd: Cost,
}

impl Operation for ShowCaps {
    const NAME: &str = "server.cap.list";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = Caps;
}

impl Read for ShowCaps {
    async fn read(self, cx: &mut Context) -> Result<Caps> {
        let now = cx.now();
        let default_usd = of(&mut cx.conn, EVERYONE, now).await?.0;
        let query = sql!(
            "SELECT email, cap, cost FROM people LEFT JOIN server_key_caps ON person = id
                 LEFT JOIN server_key_usage ON person_id = id AND month = $1
             WHERE (cap IS NOT NULL OR cost IS NOT NULL) AND email > $2 ORDER BY email LIMIT $3",
            month_of(now),
            self.cursor.unwrap_or_default(),
            List::<PersonCap>::LIMIT,
        );
        let rows: Vec<(String, Option<Json<Dollars>>, Option<i64>)> = query.all(&mut cx.conn).await?;
        let people = List::page(rows, |(email, ..)| email.clone()).map(|(person, cap, cost)| PersonCap {
            person,
            is_own: cap.is_some(),
            monthly_usd: cap.map_or(default_usd, |cap| cap.0),
            spent_usd: Cost(cost.unwrap_or_default()),
        });
        Ok(Caps { default_usd, people })
    }
}

/// Caps what one person, or by default everyone, may spend on the server's key in a month.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetCap {
    pub monthly_usd: Dollars,
    /// An email address.
    pub person: Option<String>,
}

/// The id of the one with this email address, or everyone.
async fn person(conn: &mut Conn, typed: Option<&str>) -> Result<String> {
    let Some(email) = typed.map(|email| email.trim().to_lowercase().replace('\0', "")) else {
        return Ok(EVERYONE.to_owned());
    };
    let found: Option<PersonId> = sql!("SELECT id FROM people WHERE email = $1", &email).value(conn).await?;
    found
        .map(|id| id.to_string())
        .ok_or_else(|| Error::not_found(phrase!(unknown_name, name = format!("{email:.100}"))).at("person"))
}

async fn delta(cx: &mut Context, typed: Option<&str>, after: Dollars) -> Result<Delta> {
    let (person, now) = (person(&mut cx.conn, typed).await?, cx.now());
    let amounts = [of(&mut cx.conn, &person, now).await?.0, after];
    let [before, after] = amounts.map(|amount| Phrase::verbatim(&amount.to_string()));
    let whose = typed.map_or(phrase!(everyone), Phrase::verbatim);
    Ok(Delta::new(phrase!(change_cap_set)).change(whose, before, after).personal())
}

impl Operation for SetCap {
    const NAME: &str = "server.cap.set";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = Nothing;
}

impl Write for SetCap {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        delta(cx, self.person.as_deref(), self.monthly_usd).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let query = sql!(
            "INSERT INTO server_key_caps (person, cap) VALUES ($1, $2) ON CONFLICT (person) DO UPDATE SET cap = $2",
            person(&mut cx.conn, self.person.as_deref()).await?,
            Json(self.monthly_usd),
        );
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }
}

/// Takes a person's own cap away, so that everyone's holds for them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResetCap {
    /// An email address.
    pub person: String,
}

impl Operation for ResetCap {
    const NAME: &str = "server.cap.reset";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = Nothing;
}

impl Write for ResetCap {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let now = cx.now();
        let usual = of(&mut cx.conn, EVERYONE, now).await?.0;
        delta(cx, Some(&self.person), usual).await
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let query =
            sql!("DELETE FROM server_key_caps WHERE person = $1", person(&mut cx.conn, Some(&self.person)).await?);
        query.execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }
}
