//! The jobs of plugins' agents: starting one, carrying it on, and rehearsing an agent by its evals.

mod list;
mod rehearsal;
mod run;
mod sampling;
mod show;
mod stage;
mod start;
mod tools;
mod wake;
mod work;

pub use list::{AgentView, ListAgents, TriggerView};
pub use rehearsal::{Rehearsal, rehearse_alone};
pub use run::ReplyTo;
pub use show::{RunView, Said, ShowRun};
pub use start::{Commission, RunAgent, StopJob};
pub use wake::wake_waiting;
pub use work::Work;
