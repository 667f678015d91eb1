//! The private hosts that a server admin lists in the console, besides those in the environment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Phrase, Result};
use crate::db::{Conn, sql};
use crate::net::Host;
use crate::ops::{Access, Completion, Context, Delta, Nothing, Operation, Outcome, Platform, Read, Sequel, Write};
use crate::phrase;

const TOPIC: &str = "private hosts";
const MAX_HOSTS: usize = 200;
const REREAD_EVERY: std::time::Duration = std::time::Duration::from_secs(60);

/// Gives the list to the guard. The work that it answers follows other replicas' changes, and runs until dropped.
pub async fn follow(platform: Platform) -> Result<impl Future<Output = ()>> {
    let mut changes = platform.db.watch(TOPIC);
    relist(&platform).await?;
    Ok(async move {
        loop {
            platform.clock.timeout(REREAD_EVERY, changes.changed()).await;
            relist(&platform).await.ok();
        }
    })
}

async fn relist(platform: &Platform) -> Result<()> {
    let listed = stored(&mut platform.db.read()).await?;
    platform.guard().relist(platform.config.allow_hosts.iter().cloned().chain(listed));
    Ok(())
}

async fn stored(conn: &mut Conn) -> Result<Vec<String>> {
    let rows: Vec<(String,)> = sql!("SELECT host FROM private_hosts ORDER BY host").all(conn).await?;
    Ok(rows.into_iter().map(|(host,)| host).collect())
}

/// Shows the private hosts that every workspace may reach.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListHosts {}

#[derive(Serialize, JsonSchema)]
pub struct PrivateHosts {
    pub hosts: Vec<String>,
    /// Those in `COUNTERSIGN_ALLOW_HOSTS`.
    pub fixed: Vec<String>,
}

impl Operation for ListHosts {
    const NAME: &str = "server.host.list";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = PrivateHosts;
}

impl Read for ListHosts {
    async fn read(self, cx: &mut Context) -> Result<PrivateHosts> {
        Ok(PrivateHosts { hosts: stored(&mut cx.conn).await?, fixed: cx.platform.config.allow_hosts.clone() })
    }
}

/// Lets every workspace's plugins, providers, connections, runners and links reach a private host, or takes that back.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AllowHost {
    /// Such as `nas.local` or `192.168.1.20:11434`.
    pub host: String,
    pub allowed: bool,
}

impl AllowHost {
    fn host(&self) -> Result<String> {
        let host = self.host.parse::<Host>().ok().map(|host| host.to_string()).filter(|host| !host.contains('*'));
        host.ok_or_else(|| Error::invalid("host", phrase!(error_private_host)))
    }
}

impl Operation for AllowHost {
    const NAME: &str = "server.host.allow";
    const ACCESS: Access = Access::ServerAdmin;

    type Output = Nothing;
}

impl Write for AllowHost {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let (host, listed) = (self.host()?, stored(&mut cx.conn).await?);
        if self.allowed && listed.len() >= MAX_HOSTS {
            return Err(Error::conflict(phrase!(manifest_too_many, what = "hosts", limit = MAX_HOSTS)));
        }
        let [before, after] =
            [listed.contains(&host), self.allowed].map(|is_listed| is_listed.then(|| Phrase::verbatim(&host)));
        Ok(Delta::new(phrase!(change_private_hosts)).change(phrase!(field_address), before, after).personal())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Nothing>> {
        let text = match self.allowed {
            true => "INSERT INTO private_hosts (host) VALUES ($1) ON CONFLICT DO NOTHING",
            false => "DELETE FROM private_hosts WHERE host = $1",
        };
        cx.conn.announce(TOPIC);
        sql!(text, self.host()?).execute(&mut cx.conn).await.map(|_| Outcome::done(Nothing {}))
    }

    /// So that it holds here by the time the admin is answered.
    fn sequel(&mut self, (): &()) -> Option<Sequel> {
        Some(Box::new(|cx: Context, completion: Completion| {
            Box::pin(async move { relist(&cx.platform).await.map(|()| completion) })
        }))
    }
}
