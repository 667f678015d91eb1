use std::borrow::Cow;
use std::ops::{Add, Sub};
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tokio::sync::watch;

const DAY_MILLIS: i64 = 86_400_000;

/// The source of all time and waiting, so that tests can skip ahead instead of sleeping.
#[derive(Clone, Default)]
pub struct Clock {
    behind: Duration,
    skipped: watch::Sender<Duration>,
}

impl Clock {
    /// One that shows the real time once it has skipped this much.
    pub fn behind(behind: Duration) -> Self {
        Self { behind, ..Self::default() }
    }

    pub fn now(&self) -> Timestamp {
        Timestamp(jiff::Timestamp::now().as_millisecond()) - self.behind + *self.skipped.borrow()
    }

    /// Moves this clock and its clones forward, waking whatever waits on them.
    pub fn skip(&self, duration: Duration) {
        self.skipped.send_modify(|skipped| *skipped += duration);
    }

    /// Counts from this call, not from the first poll, and ignores changes to the system's time.
    pub fn sleep(&self, duration: Duration) -> impl Future<Output = ()> + Send + use<> {
        let clock = self.clone();
        let started = tokio::time::Instant::now();
        let end = duration + *clock.skipped.borrow();
        async move {
            let mut skipped = clock.skipped.subscribe();
            loop {
                let deadline = started + end.saturating_sub(*skipped.borrow_and_update());
                if tokio::time::timeout_at(deadline, skipped.changed()).await.is_err() {
                    return;
                }
            }
        }
    }

    /// The output of `work`, or `None` if it takes longer than `limit`.
    pub async fn timeout<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            output = work => Some(output),
            () = self.sleep(limit) => None,
        }
    }
}

/// Milliseconds since 1970 in the database, RFC 3339 everywhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// Counted from 1970, in UTC.
    pub fn day(self) -> i64 {
        self.0.div_euclid(DAY_MILLIS)
    }

    pub fn of_day(day: i64) -> Self {
        Self(day * DAY_MILLIS)
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(u64::try_from(self.0 - earlier.0).unwrap_or(0))
    }
}

fn millis(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(millis(duration)))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(millis(duration)))
    }
}

/// In whole seconds, unless a precision is given.
impl std::fmt::Display for Timestamp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.*}", f.precision().unwrap_or(0), jiff::Timestamp::from_millisecond(self.0).unwrap_or_default())
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:.3}"))
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let time: jiff::Timestamp = String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)?;
        Ok(Self(time.as_millisecond()))
    }
}

impl JsonSchema for Timestamp {
    fn schema_name() -> Cow<'static, str> {
        "Timestamp".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "date-time" })
    }
}
