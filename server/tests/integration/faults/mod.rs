//! Several people do things at random while the server is killed, the database is cut off, the disk fills,
//! and the model and a plugin stall. Afterwards everything must agree.

mod deeds;

use std::collections::BTreeSet;
use std::time::Duration;

use deeds::People;
use fastrand::Rng;
use futures::{StreamExt, stream};
use openrouter_stand_in::{KEY, Script};
use serde_json::{Value, json};
use sqlx::AssertSqlSafe;

use crate::support::agents::clerk;
use crate::support::ledger::{Ledger, Runs};
use crate::support::review::said;
use crate::support::{Desk, Installation, SmallDisk, connect, connect_to, in_time, lacks_root};

const DEEDS_IN_A_ROUND: usize = 40;
const DEEDS_AT_ONCE: usize = 6;
/// A person gives up and hangs up after this long, which is one more fault.
const PATIENCE: Duration = Duration::from_millis(400);

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[tokio::test]
async fn after_any_faults_the_trail_the_state_and_the_apps_agree() {
    let (mut rng, has_root) = (Rng::with_seed(setting("FAULT_SEED", 1)), !lacks_root());
    has_root.then(SmallDisk::prepare);
    let mut installation = Installation::new().await;
    installation
        .env
        .extend([("OPENROUTER_API_KEY", KEY.to_owned()), ("COUNTERSIGN_ALLOW_HOSTS", "127.0.0.1".to_owned())]);
    let disk = has_root.then(|| SmallDisk::at(installation.data()));
    let mut server = installation.serve().await;
    let people = People::join(&installation, &server).await;
    let (desk, app) = (clerk(&people.owner).await, Ledger::start(&people.owner, Runs::BuiltIn).await);
    let (mut kills, mut others, gate) = (0, 0, desk.state().gate.clone());

    while kills < setting("FAULT_KILLS", 12) {
        let deeds = Vec::from_iter((0..DEEDS_IN_A_ROUND).map(|_| people.act(rng.fork(), &app)));
        let mut deeds =
            stream::iter(deeds).map(|deed| tokio::time::timeout(PATIENCE, deed)).buffer_unordered(DEEDS_AT_ONCE);
        deeds.by_ref().take(DEEDS_IN_A_ROUND - rng.usize(2..2 * DEEDS_AT_ONCE)).count().await;
        others += 1;
        match (rng.u8(..8), &disk) {
            (0, _) => {
                let cut = cut_off_database(&installation).await;
                deeds.count().await;
                cut.await;
            }
            (1, Some(disk)) => {
                disk.fill();
                deeds.count().await;
                disk.clear();
            }
            (2, _) => {
                installation.model.play([Script::say("Half a reply").held_after("Half")]);
                let _stalled = gate.write().await;
                deeds.count().await;
            }
            (3, _) => {
                installation.model.release();
                deeds.count().await;
            }
            _ => {
                tokio::join!(server.kill(), deeds.count());
                (server, kills, others) = (installation.serve().await, kills + 1, others - 1);
            }
        }
    }

    server.kill().await;
    let _server = installation.serve().await;
    settle(&installation).await;
    let tally = check(&people, &desk, &app).await;
    println!("{kills} kills and {others} other faults: {tally}");
}

/// Answers the work that ends the outage.
async fn cut_off_database(installation: &Installation) -> impl Future<Output = ()> + use<> {
    let (mut conn, begin, end) = match installation.database.url().and_then(|url| url.rsplit_once('/')) {
        Some((server, name)) => (
            connect_to(&format!("{server}/postgres")).await,
            vec![
                format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false"),
                format!(
                    "SELECT 1 FROM pg_stat_activity WHERE CASE datname WHEN '{name}' THEN pg_terminate_backend(pid) END"
                ),
            ],
            format!("ALTER DATABASE {name} ALLOW_CONNECTIONS true"),
        ),
        None => (connect(&installation.database).await, vec!["BEGIN IMMEDIATE".to_owned()], "ROLLBACK".to_owned()),
    };
    for statement in begin {
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut conn).await.unwrap();
    }
    async move {
        sqlx::raw_sql(AssertSqlSafe(end)).execute(&mut conn).await.unwrap();
    }
}

/// Lets every back-off run out, until no work is left.
async fn settle(installation: &Installation) {
    const SKIP: &str = "UPDATE tasks SET due_at = 0 WHERE owner IS NULL AND due_at > 0;
        UPDATE apps SET changed_at = 0 WHERE state = 'failed'; DELETE FROM reservations";
    const UNFINISHED: &str = "SELECT kind FROM tasks UNION SELECT state FROM apps WHERE state <> desired
        UNION SELECT kind FROM jobs WHERE state = 'running' AND open_until IS NULL
        UNION SELECT 'conversation' FROM conversations WHERE running = 1";
    let (mut conn, mut left) = (connect(&installation.database).await, vec![String::new()]);
    let mut looks = tokio::time::interval(PATIENCE);
    in_time(async {
        while !left.is_empty() {
            looks.tick().await;
            installation.model.release();
            sqlx::raw_sql(SKIP).execute(&mut conn).await.unwrap();
            left = sqlx::query_scalar(UNFINISHED).fetch_all(&mut conn).await.unwrap();
        }
    })
    .await;
    assert_eq!(left, [""; 0]);
}

async fn check(people: &People, desk: &Desk, app: &Ledger) -> String {
    let (owner, acknowledged) = (&people.owner, people.acknowledged.take());
    let trail = owner.all("audit.list", json!({})).await;
    let of = |op: &str| Vec::from_iter(trail.iter().filter(|record| record["op"] == op));
    let amount = |record: &Value| said(&record["delta"]["changes"][0]["after"]).replace(',', "");

    let budgets = Vec::from_iter(of("budget.set").into_iter().map(amount));
    assert_eq!(BTreeSet::from_iter(&budgets).len(), budgets.len());
    assert!(acknowledged.budgets.iter().all(|dollars| budgets.contains(&format!("${dollars}.00"))), "{budgets:?}");
    assert_eq!(
        budgets[0],
        format!("${:.2}", owner.ok("budget.show", json!({})).await["monthly_usd"].as_f64().unwrap())
    );

    for change in
        owner.all("change.list", json!({})).await.iter().filter(|change| change["calls"][0]["op"] == "app.restart")
    {
        let applied = trail.iter().filter(|record| record["change"] == change["id"] && record["op"] == "app.restart");
        assert_eq!(applied.count(), usize::from(change["calls"][0]["outcome"]["state"] == "applied"), "{change:#}");
        assert!(change["state"] == "approved" || !acknowledged.approvals.contains(&change["id"]), "{change:#}");
    }

    let (texts, mut recorded) = (desk.texts(), Vec::new());
    for job in owner.all("job.list", json!({})).await.iter().filter(|job| job["kind"] == "key") {
        recorded.extend(owner.all("job.trace", json!({ "job": job["id"] })).await);
    }
    for text in &texts {
        let is_allowed = |call: &&Value| call["decision"]["effect"] == "allow" || call["hold"] == "used";
        let allowed = recorded.iter().filter(is_allowed).filter(|call| call["content"]["arguments"]["text"] == *text);
        assert!(texts.iter().filter(|other| *other == text).count() <= allowed.count(), "{text} ran too often");
    }
    let posted = desk.called().into_iter().filter(|tool| tool == "post").count();
    assert!(posted <= of("call.approve").len());

    let steered = trail.iter().find(|record| record["op"] == "app.start" || record["op"] == "app.stop").unwrap();
    if steered["op"] == "app.stop" {
        assert_eq!((&owner.app(&app.id).await["state"], app.browser.run("1").await), (&json!("stopped"), Value::Null));
        owner.finish("app.start", app.input()).await;
    }
    let notes = app.state().await;
    assert!(acknowledged.notes.iter().all(|note| notes.split(' ').any(|kept| kept == note)), "{notes}");
    assert!(notes.starts_with("1 first"), "{notes}");
    format!(
        "{} audit records, {} calls, {posted} of them approved, {} approved requests, {} notes in the app",
        trail.len(),
        texts.len(),
        acknowledged.approvals.len(),
        acknowledged.notes.len()
    )
}
