//! What every change to the policy has in common: it is checked, compared, and stored as a new version.

use schemars::JsonSchema;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::check;
use crate::base::{Error, Phrase, Result};
use crate::ops::{Context, Delta, Operation, Outcome, Prepare, Scrutiny, Write, generation};
use crate::phrase;
use crate::plugins::Setup;
use crate::policy::{Comparison, Policy, Rule, Version, compare};

/// An operation that makes a new policy from the one in force.
pub trait Edit: Operation<Output = Saved> + Clone {
    fn edit(&self, cx: &mut Context, setup: &Setup, policy: &mut Policy) -> impl Future<Output = Result<()>> + Send;

    /// The version that the person was looking at, if the edit makes sense for no other.
    fn base(&mut self) -> Option<&mut Option<i64>> {
        None
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    pub version: i64,
    /// To the version before.
    pub comparison: Comparison,
}

/// The policy that an edit makes of one version.
#[derive(Clone)]
pub struct Draft {
    generation: i64,
    base: i64,
    before: Policy,
    pub(super) after: Policy,
    pub(super) comparison: Comparison,
}

impl<E: Edit> Prepare<E> for Draft {
    async fn prepare(edit: &E, cx: &mut Context) -> Result<Self> {
        let setup = Setup::of(cx).await?;
        let (base, before) = (setup.ruling.version, setup.ruling.policy.clone());
        if edit.clone().base().is_some_and(|seen| seen.is_some_and(|seen| seen != base)) {
            return Err(Error::conflict(phrase!(error_policy_moved)));
        }
        let mut after = before.clone();
        edit.edit(cx, &setup, &mut after).await?;
        // A thousand new conditions take a second or two.
        tokio::task::spawn_blocking(move || {
            check::policy(&mut after, &setup)?;
            let decided: Vec<_> = setup.plugins.values().flat_map(|installed| installed.decided()).collect();
            let functions: Vec<_> = decided.iter().map(|offered| &offered.function).collect();
            let hooks = setup.with_hooks.iter().flat_map(|installed| &installed.plugin.manifest.hooks);
            let comparison =
                compare(&before, &after, &functions, &hooks.map(|hook| &hook.functions).collect::<Vec<_>>());
            Ok(Self { generation: setup.generation, base, before, after, comparison })
        })
        .await?
    }
}

impl<E: Edit> Write for E {
    type Prepared = Draft;

    fn pin(&mut self, draft: &Draft) {
        if let Some(base) = self.base().filter(|_| E::NAME.starts_with("policy.rule.")) {
            *base = Some(draft.base);
        }
    }

    async fn preview(&self, cx: &mut Context, draft: &Draft) -> Result<Delta> {
        Ok(draft.clone().refreshed(self, cx).await?.delta())
    }

    async fn apply(self, cx: &mut Context, draft: Draft) -> Result<Outcome<Saved>> {
        let Draft { after, comparison, .. } = draft.refreshed(&self, cx).await?;
        let version = Version::store(cx, &after).await?.version;
        generation::raise(&mut cx.conn, &cx.actor.workspace).await?;
        Ok(Outcome::done(Saved { version, comparison }))
    }
}

impl Draft {
    /// It was made before the transaction began, and is made again if anything has changed since.
    async fn refreshed(self, edit: &impl Edit, cx: &mut Context) -> Result<Self> {
        match generation::of(&mut cx.conn, &cx.actor.workspace).await? {
            Some(generation) if generation == self.generation => Ok(self),
            _ => Self::prepare(edit, cx).await,
        }
    }

    fn delta(&self) -> Delta {
        let Self { before, after, comparison, .. } = self;
        let mut delta = Delta::new(phrase!(change_policy, comparison = comparison.label()));
        let texts = |policy: &Policy| policy.rules.iter().map(|rule| format!("{rule:?}")).collect::<Vec<_>>();
        for step in capture_diff_slices(Algorithm::Myers, &texts(before), &texts(after)) {
            let (tag, mut old, mut new) = step.as_tag_tuple();
            while let (old, new) = (old.next(), new.next())
                && let Some(position) = new.or(old).filter(|_| tag != DiffTag::Equal)
            {
                let sentence = |policy: &Policy, at: Option<usize>| policy.rules.get(at?).map(Rule::sentence);
                delta = delta.change(
                    phrase!(rule_number, number = position + 1),
                    sentence(before, old),
                    sentence(after, new),
                );
            }
        }
        for name in before.labels.keys().chain(after.labels.keys().filter(|name| !before.labels.contains_key(*name))) {
            let label = |policy: &Policy| policy.labels.get(name).map(|traits| traits.label());
            delta = delta.change(Phrase::verbatim(name), label(before), label(after));
        }
        delta.under((*comparison == Comparison::Looser).then_some(Scrutiny::Policy))
    }
}
