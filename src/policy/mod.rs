//! The tool policy. A decision is a pure function of the policy and the call, so live calls, shadow
//! rules, previews and replay all get the same answer.

mod call;
mod compare;
pub mod condition;
mod duty;
mod engine;
mod function;
mod preset;
mod rule;
mod selectors;
mod store;
mod switch;

pub use call::{Call, Caller, CallerKind, History, Origin};
pub use compare::{Comparison, compare};
pub use duty::{Duty, Mark};
pub use engine::{Basis, Decision, Engine, Exceptions, Plan};
pub use function::{Doubt, Function, FunctionType, Group, Traits, plugin_and_tool};
pub use preset::Preset;
pub use rule::{Effect, Mode, Policy, Rule};
pub use selectors::{Selector, Selectors};
pub use store::{Author, Version};
pub use switch::Switch;

#[cfg(test)]
mod tests;
