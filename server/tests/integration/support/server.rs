use std::net::SocketAddr;

use countersign::Server;
use countersign_domain::base::{Clock, Config};
use countersign_domain::ops::Platform;
use countersign_domain::people::admin;
use countersign_domain::registry;
use openrouter_stand_in::{KEY, StandIn};
use serde_json::json;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use test_database::TestDatabase;
use tokio::net::TcpListener;

use super::{BINARY, Browser, Client};

pub const PASSWORD: &str = "correct horse battery";

/// A server in the test's own process, so that the test holds its clock.
pub struct TestServer {
    pub platform: Platform,
    pub model: StandIn,
    /// A server admin, in their personal workspace.
    pub owner: Client,
    pub address: SocketAddr,
    pub database: TestDatabase,
    _server: Server,
}

impl TestServer {
    pub async fn start() -> Self {
        Self::start_with(|_| {}).await
    }

    /// The server has a key of its own, unless `configure` takes it away.
    pub async fn start_with(configure: impl FnOnce(&mut Config)) -> Self {
        let (database, model) = (TestDatabase::create().await.unwrap(), StandIn::start().await.unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let mut config = Config::new(database.folder().to_owned(), BINARY.into()).unwrap();
        config.database_url = database.url().map(Into::into);
        config.public_url = format!("http://{address}").parse().unwrap();
        config.model.base_url = model.url.parse().unwrap();
        config.model.key = Some(KEY.into());
        config.allow_hosts = vec!["127.0.0.1".to_owned()];
        configure(&mut config);

        let platform = Platform::open(config, Clock::default(), registry::operations()).await.unwrap();
        let server = Server::start(platform.clone(), listener).await.unwrap();
        let owner = user(&platform, address, "owner@example.com", true).await;
        Self { platform, model, owner, address, database, _server: server }
    }

    pub async fn user(&self, email: &str) -> Client {
        user(&self.platform, self.address, email, false).await
    }

    /// The owner, in a new team.
    pub async fn team(&self) -> Client {
        self.owner.within(self.owner.ok("workspace.create", json!({ "name": "Team" })).await["id"].as_str().unwrap())
    }

    /// Invites `ROLE@example.com`, who joins as a new person.
    pub async fn member(&self, team: &Client, role: &str) -> Client {
        self.invited(team, &format!("{role}@example.com"), role).await
    }

    pub async fn invited(&self, team: &Client, email: &str, role: &str) -> Client {
        let link = team.invite(email, role).await;
        assert_eq!(self.stranger().post(&link, &[("name", role), ("password", PASSWORD)]).await.status(), 303);
        team.with_token(&admin::token(&self.platform, email).await.unwrap().reveal())
    }

    pub fn stranger(&self) -> Browser {
        Browser::new(&format!("http://{}", self.address))
    }

    pub async fn browser(&self, email: &str) -> Browser {
        self.stranger().signed_in(email).await
    }

    /// For states that no operation leads to.
    pub async fn sql(&self, statement: &str, values: &[&str]) {
        sql(&self.database, statement, values).await;
    }

    /// Makes every query on a table fail.
    pub async fn break_table(&self, table: &str) {
        let statement = AssertSqlSafe(format!("ALTER TABLE {table} RENAME TO broken"));
        sqlx::query(statement).execute(&mut connect(&self.database).await).await.unwrap();
    }

    /// Makes writing to a table fail, while reading it still works.
    pub async fn refuse_inserts(&self, table: &str) {
        let statement = match self.database.url() {
            Some(_) => format!("ALTER TABLE {table} ADD CHECK (false) NOT VALID"),
            None => format!("CREATE TRIGGER broken BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'broken'); END"),
        };
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut connect(&self.database).await).await.unwrap();
    }

    /// How many rows these tables hold together.
    pub async fn rows(&self, tables: &[&str]) -> i64 {
        let counts: Vec<String> = tables.iter().map(|table| format!("(SELECT COUNT(*) FROM {table})")).collect();
        sqlx::query_scalar(AssertSqlSafe(format!("SELECT {}", counts.join(" + "))))
            .fetch_one(&mut connect(&self.database).await)
            .await
            .unwrap()
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        let violations: Vec<_> = self.model.requests().into_iter().filter_map(|request| request.violation).collect();
        assert!(
            std::thread::panicking() || violations.iter().all(|text| text.contains("User not found")),
            "{violations:#?}"
        );
    }
}

async fn user(platform: &Platform, address: SocketAddr, email: &str, server_admin: bool) -> Client {
    admin::add_user(platform, email, &PASSWORD.into(), server_admin).await.unwrap();
    Client::new(&format!("http://{address}"), &admin::token(platform, email).await.unwrap().reveal())
}

pub async fn connect(database: &TestDatabase) -> AnyConnection {
    let file = format!("sqlite://{}/countersign.db", database.folder().display());
    connect_to(database.url().unwrap_or(&file)).await
}

pub async fn connect_to(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

pub async fn sql(database: &TestDatabase, statement: &str, values: &[&str]) {
    let mut conn = connect(database).await;
    let query = values.iter().fold(sqlx::query(AssertSqlSafe(statement)), |query, value| query.bind(*value));
    assert!(query.execute(&mut conn).await.unwrap().rows_affected() > 0, "{statement}");
    conn.close().await.unwrap();
}
