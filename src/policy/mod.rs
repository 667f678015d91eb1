//! The tool policy. A decision is a pure function of the policy and the call, so live calls, shadow
//! rules, previews and replay all get the same answer.

mod call;
mod compare;
pub mod condition;
mod engine;
mod function;
mod preset;
mod rule;
mod store;

pub use call::{Call, Caller, CallerKind, History, Origin};
pub use compare::{Comparison, compare};
pub use engine::{Basis, Decision, Engine, Plan};
pub use function::{Function, FunctionType, Group, Traits};
pub use preset::Preset;
pub use rule::{Effect, Mode, Policy, Rule, Selector, Selectors};
pub use store::Version;

#[cfg(test)]
mod tests;
