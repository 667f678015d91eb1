//! After an update, a function that has become more consequential gets its stricter default back.
//!
//! A function is compared at the update if the new version has a listing, and again when its server first
//! lists it. Each time the bar is the heaviest that it was before or has been said to be since. So a choice
//! made between the two stays, unless the server reveals more than both had said.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Installed, Listing, Plugin, Setup, listing};
use crate::base::{Language, Result, Timestamp};
use crate::db::Conn;
use crate::phrase;
use crate::policy::{Author, Comparison, Effect, Engine, Function, Policy, Switch, Version, compare};

const AUTHOR: &str = "Countersign";

pub struct Reset {
    /// The policy with the stricter defaults back in it.
    pub policy: Arc<Policy>,
    /// By their full names.
    pub functions: BTreeSet<String>,
}

impl Plugin {
    /// Compares its measured listing, if it takes the place of an earlier version.
    pub fn reset_by_listing(&mut self, setup: &Setup, language: Language) -> Reset {
        let listing = if self.uncompared.is_empty() { Listing::default() } else { self.listing.clone() };
        self.reset(setup, &listing, language)
    }

    /// Compares these definitions with the bar, and raises it.
    pub(super) fn reset(&mut self, setup: &Setup, listed: &Listing, language: Language) -> Reset {
        let suggested = Installed::suggestions(self);
        let mut heavier = Vec::new();
        for (_, tool, definition) in listed.tools() {
            let declared = self.manifest.traits(tool, listing::annotated(definition));
            let bar = self.compared.entry(tool.to_owned()).or_insert(declared);
            if declared.outweighs(*bar) {
                let name = format!("{}.{tool}", self.manifest.name);
                heavier.push(Function { name, declared, doubt: None, suggested: suggested.clone() });
            }
            *bar = bar.heavier(declared);
        }

        let (before, no_rules) = (&setup.ruling.policy, Engine::new(&Policy::default()));
        let switches = heavier.iter().filter_map(|function| {
            let (default, plan) =
                (no_rules.plan(function).usual(None).0.effect.max(Effect::Ask), setup.ruling.engine.plan(function));
            (plan.loosest(None) < default).then(|| Switch {
                function,
                effect: default.max(plan.usual(None).0.effect),
                agents: None,
            })
        });
        let switches: Vec<Switch> = switches.collect();
        let (functions, mut policy) =
            (switches.iter().map(|switch| switch.function.name.clone()).collect(), Arc::clone(before));
        if switches.is_empty() {
            return Reset { policy, functions };
        }
        let reason = phrase!(reason_reset, version = &self.manifest.version).say(language);
        Arc::make_mut(&mut policy).switch(&switches, &reason);
        // Asking first could lift a later rule that refuses. Then these ask without a rule, until they are switched.
        if compare(before, &policy, &heavier.iter().collect::<Vec<_>>(), &[]) == Comparison::Looser {
            self.awaited.extend(BTreeSet::clone(&functions));
            policy = Arc::clone(before);
        }
        Reset { policy, functions }
    }
}

impl Reset {
    /// Whoever updates needs no right to the policy for this, since it is only ever stricter.
    pub async fn store(&self, conn: &mut Conn, setup: &Setup, plugin: &Plugin, at: Timestamp) -> Result<()> {
        if self.policy != setup.ruling.policy {
            let reason = format!("{} {}", plugin.name(), plugin.manifest.version);
            Version::store(conn, &plugin.workspace, &self.policy, Author { who: AUTHOR, at, reason: Some(&reason) })
                .await?;
        }
        Ok(())
    }
}
