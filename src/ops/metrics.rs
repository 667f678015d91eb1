//! Figures for Prometheus. No label holds anything that a person, a plugin or a model chose.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::base::Result;
use crate::db::{Db, sql};

type Labels<const N: usize> = [(&'static str, String); N];
type Times = Family<Labels<2>, Histogram>;

/// Counted in the database, and so the same on every replica: the name, what it is, the label and the query.
const TOTALS: [(&str, &str, &str, &str); 3] = [
    ("apps", "Apps", "state", "SELECT state, COUNT(*) FROM apps GROUP BY state"),
    ("tasks", "Work that is queued or running", "kind", "SELECT kind, COUNT(*) FROM tasks GROUP BY kind"),
    (
        "model_microdollars",
        "All that models have cost",
        "by",
        "SELECT CASE plugin WHEN '' THEN 'assistant' ELSE 'agents' END, CAST(SUM(cost) AS BIGINT) FROM model_usage GROUP BY 1",
    ),
];

pub struct Metrics {
    requests: Times,
    operations: Times,
    calls: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        let times = || Times::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 4.0, 8)));
        Self { requests: times(), operations: times(), calls: Family::default() }
    }
}

impl Metrics {
    pub fn request(&self, route: &str, status: u16, took: Duration) {
        let labels = [("route", route.to_owned()), ("status", status.to_string())];
        self.requests.get_or_create(&labels).observe(took.as_secs_f64());
    }

    pub(super) fn operation(&self, name: &str, outcome: &str, took: Duration) {
        let labels = [("op", name.to_owned()), ("outcome", outcome.to_owned())];
        self.operations.get_or_create(&labels).observe(took.as_secs_f64());
    }

    pub fn call(&self, decision: &'static str) {
        self.calls.get_or_create(&[("decision", decision)]).inc();
    }

    pub async fn render(&self, db: &Db) -> Result<String> {
        let (mut registry, mut text) = (Registry::with_prefix("countersign"), String::new());
        registry.register("request_seconds", "Until the console's answer begins", self.requests.clone());
        registry.register("operation_seconds", "Operations", self.operations.clone());
        registry.register("tool_calls", "Calls at the gateway", self.calls.clone());
        for (name, help, label, query) in TOTALS {
            let totals = Family::<Labels<1>, Gauge>::default();
            for (value, total) in sql!(query).all::<(String, i64)>(&mut db.read()).await? {
                totals.get_or_create(&[(label, value)]).set(total);
            }
            registry.register(name, help, totals);
        }
        prometheus_client::encoding::text::encode(&mut text, &registry)?;
        Ok(text)
    }
}
