//! What Countersign does, with no knowledge of pages, routes or terminals.
//!
//! Each group of subjects below uses only the groups above it; `docs/architecture.md` has the map.

pub mod base;

pub mod db;
pub mod mcp;
pub mod net;
pub mod vault;

pub mod compose;
pub mod queue;
pub mod sandbox;

pub mod ops;

pub mod audit;
pub mod jobs;
pub mod mail;
pub mod manual;
pub mod private_hosts;
pub mod replicas;

pub mod people;

pub mod changes;
pub mod connections;
pub mod policy;
pub mod runners;
pub mod spend;

pub mod backups;
pub mod models;
pub mod notify;

pub mod apps;
pub mod plugins;

pub mod gateway;

pub mod agent;
pub mod deletion;
pub mod governance;
pub mod renewal;

pub mod assistant;

pub mod runs;

pub mod review;
pub mod triggers;

pub mod findings;

pub mod setup;

pub mod registry;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
